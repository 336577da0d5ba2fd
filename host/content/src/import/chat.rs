//! SillyTavern's chats: a JSON object on each line, after a header that may be missing.

mod growth;
mod line;
mod mending;
mod other_apps;
mod settings;
mod turns;

use std::collections::HashMap;
use std::io::BufRead;

use jiff::civil::DateTime;
use serde_json::Value;

use self::line::{Header, Line};
pub(super) use self::other_apps::OtherApp;
pub use self::settings::ChatSettings;
pub use self::turns::paragraphs;
use super::{ImportError, Warnings};

#[derive(Debug)]
pub struct Chat {
    /// The name of the character that it was with.
    pub name: String,
    /// The player's name: the one that they used last.
    pub user: Option<String>,
    pub note: Option<String>,
    /// The name of a lorebook that it was played with.
    pub lorebook: Option<String>,
    /// The file name of the player's avatar, which is how SillyTavern knows a persona.
    pub persona: Option<String>,
    pub settings: Box<ChatSettings>,
    /// Everyone who has a message, in order of appearance.
    pub speakers: Vec<Speaker>,
    messages: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Speaker {
    /// Empty if the file gives none.
    pub name: String,
    pub is_user: bool,
}

#[derive(Debug)]
struct Message {
    /// An index into the speakers. Narration and notices have none.
    speaker: Option<usize>,
    hidden: bool,
    has_attachment: bool,
    sent: Option<DateTime>,
    /// There is at least one.
    versions: Vec<Version>,
    shown: usize,
}

#[derive(Debug)]
struct Version {
    text: String,
    /// What the player sees of a greeting, where that is not its text.
    shown: Option<String>,
    reasoning: String,
    sent: Option<DateTime>,
}

impl Chat {
    pub fn messages(&self) -> usize {
        self.messages.len()
    }

    /// How many versions of messages there are besides those that are shown.
    pub fn alternatives(&self) -> usize {
        self.messages
            .iter()
            .map(|message| message.versions.len() - 1)
            .sum()
    }

    /// Whether it has several characters besides the player's.
    pub fn is_group(&self) -> bool {
        self.speakers.iter().filter(|it| !it.is_user).count() > 1
    }

    /// Takes what it lacks from the `chat_metadata` that its group has for it.
    pub fn inherit(&mut self, metadata: &Value) {
        let other = Header::of(metadata);
        self.note = self.note.take().or(other.note);
        self.lorebook = self.lorebook.take().or(other.lorebook);
        self.persona = self.persona.take().or(other.persona);
        *self.settings = std::mem::take(&mut *self.settings).over(other.settings);
    }

    pub(super) fn of_other_app(
        chat: OtherApp,
        fallback_name: &str,
        warnings: &mut Warnings,
    ) -> Result<Self, ImportError> {
        if chat.conversations > 1 {
            warnings.add(format!(
                "The file has {} conversations. They follow each other in one story.",
                chat.conversations
            ));
        }
        let lines = [chat.header].into_iter().chain(chat.messages);
        let lines = String::from_iter(lines.map(|line| format!("{line}\n")));
        Self::read(lines.as_bytes(), fallback_name, warnings)?.ok_or(ImportError::NoMessages(None))
    }

    /// `None` if no line is a header or a message.
    pub(super) fn read(
        mut text: impl BufRead,
        fallback_name: &str,
        warnings: &mut Warnings,
    ) -> Result<Option<Self>, ImportError> {
        let (mut header, mut messages) = (None, Vec::new());
        let (mut speakers, mut indexes) = (Vec::new(), HashMap::new());
        let mut bytes = Vec::new();
        for number in 1_u64.. {
            bytes.clear();
            if text.read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            let mut warn = |what: &str| warnings.add(format!("Line {number} {what}."));
            match Line::read(&bytes, &mut warn) {
                Some(Line::Message(speaker, message)) => {
                    let speaker = speaker.map(|speaker| {
                        *indexes.entry(speaker).or_insert_with_key(|speaker| {
                            speakers.push(speaker.clone());
                            speakers.len() - 1
                        })
                    });
                    messages.push(Message { speaker, ..message });
                }
                Some(Line::Header(first)) if header.is_none() => header = Some(*first),
                Some(Line::Header(_)) => warn("is a second header, and was left out"),
                None => {}
            }
        }
        match messages.iter().filter(|it| it.has_attachment).count() {
            0 => {}
            count => warnings.add(format!(
                "Attached files and pictures were left out. Messages that had any: {count}."
            )),
        }
        match (header, messages.is_empty()) {
            (None, true) => Ok(None),
            (Some(_), true) => Err(ImportError::NoMessages(warnings.first())),
            (header, false) => {
                let header = header.unwrap_or_default();
                Ok(Some(Self::new(header, speakers, messages, fallback_name)))
            }
        }
    }

    fn new(
        header: Header,
        speakers: Vec<Speaker>,
        messages: Vec<Message>,
        fallback_name: &str,
    ) -> Self {
        let name_if = |speaker: &Speaker, is_user: bool| {
            (speaker.is_user == is_user && !speaker.name.is_empty()).then(|| speaker.name.clone())
        };
        let mut latest_first = messages.iter().rev().filter_map(|message| message.speaker);
        Self {
            name: header
                .character
                .or_else(|| speakers.iter().find_map(|speaker| name_if(speaker, false)))
                .unwrap_or_else(|| fallback_name.to_owned()),
            user: latest_first
                .find_map(|index| name_if(&speakers[index], true))
                .or(header.user),
            note: header.note,
            lorebook: header.lorebook,
            persona: header.persona,
            settings: Box::new(header.settings),
            speakers,
            messages,
        }
    }
}
