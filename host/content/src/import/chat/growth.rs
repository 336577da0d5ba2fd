//! Telling whether a chat is one that was seen before, or has grown from one.

use jiff::tz::Offset;

use super::Chat;

impl Chat {
    /// A hash of its first messages, which does not depend on how the file was saved.
    pub fn digest(&self, messages: usize) -> String {
        let mut hasher = blake3::Hasher::new();
        for message in self.messages.iter().take(messages) {
            let speaker = message.speaker.map(|index| &self.speakers[index]);
            let speaker = speaker.map(|speaker| (&speaker.name, speaker.is_user));
            let head = (speaker, message.hidden, message.sent, message.shown);
            hasher.update(&serde_json::to_vec(&head).unwrap_or_default());
            for version in &message.versions {
                hasher.update(&(version.text.len() as u64).to_le_bytes());
                hasher.update(version.text.as_bytes());
            }
        }
        hasher.finalize().to_string()
    }

    /// The version of a message that is shown.
    pub fn text(&self, index: usize) -> Option<&str> {
        let message = self.messages.get(index)?;
        Some(&message.versions[message.shown].text)
    }

    pub fn skip(&mut self, messages: usize) {
        self.messages.drain(..messages.min(self.messages.len()));
    }

    /// Milliseconds since 1970. Few dates name their zone, so each is taken as UTC.
    pub fn last_sent(&self) -> Option<i64> {
        let sent = self
            .messages
            .iter()
            .rev()
            .find_map(|message| message.sent)?;
        Some(Offset::UTC.to_timestamp(sent).ok()?.as_millisecond())
    }
}
