//! One line of a chat.

use footlight_story::limits;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::settings::worded;
use super::{ChatSettings, Message, Speaker, Version, mending};
use crate::import::{date, loose};

/// What newer versions write in the header for both names.
const NO_NAME: &str = "unused";
/// The names that the app's own notices go under.
const SYSTEM_NAMES: [&str; 2] = ["System", "SillyTavern System"];

pub(super) enum Line {
    Header(Box<Header>),
    Message(Option<Speaker>, Message),
}

#[derive(Default)]
pub(super) struct Header {
    pub user: Option<String>,
    pub character: Option<String>,
    pub note: Option<String>,
    pub lorebook: Option<String>,
    pub persona: Option<String>,
    pub settings: ChatSettings,
}

impl Header {
    pub fn of(metadata: &Value) -> Self {
        Self {
            note: worded(&metadata["note_prompt"]),
            lorebook: loose::name(&metadata["world_info"]),
            persona: loose::name(&metadata["persona"]),
            settings: ChatSettings::of(metadata),
            ..Self::default()
        }
    }
}

/// The fields that are used. A `Value` takes any type, and its string is moved, not copied.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    name: Value,
    is_user: Value,
    is_system: Value,
    mes: Value,
    send_date: Value,
    extra: Option<Extra>,
    swipes: Value,
    swipe_id: Value,
    swipe_info: Option<Vec<Option<SwipeInfo>>>,
    user_name: Value,
    character_name: Value,
    chat_metadata: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extra {
    #[serde(rename = "type")]
    kind: Value,
    reasoning: Value,
    footlight_narration: Value,
    file: Option<IgnoredAny>,
    image: Option<IgnoredAny>,
    files: Value,
    media: Value,
}

impl Extra {
    fn has_attachment(&self) -> bool {
        let lists = [&self.files, &self.media];
        self.file.is_some() || self.image.is_some() || lists.iter().any(|it| it.get(0).is_some())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SwipeInfo {
    send_date: Value,
    extra: Option<Extra>,
}

impl Line {
    /// `warn` takes the rest of a sentence about the line. A blank line gives nothing.
    pub fn read(bytes: &[u8], warn: &mut impl FnMut(&str)) -> Option<Self> {
        // Files that were joined have a byte-order mark in the middle.
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        // A crash can leave zeros where the end of a file was.
        let end = bytes.iter().rposition(|byte| !b"\0\r\n".contains(byte));
        let bytes = bytes[..end.map_or(0, |last| last + 1)].trim_ascii();
        if bytes.is_empty() {
            return None;
        }
        Written::parse(bytes)
            .and_then(|written| written.into_line(warn))
            .inspect_err(|fault| warn(&format!("{fault}, and was left out")))
            .ok()
    }
}

impl Written {
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        if !bytes.starts_with(b"{") {
            return Err("is not a message".to_owned());
        }
        let read = serde_json::from_slice(bytes);
        let read = read.or_else(|error| serde_json::from_value(mending::mend(bytes).ok_or(error)?));
        read.map_err(|error| match error {
            _ if error.is_eof() => "is incomplete".to_owned(),
            _ if str::from_utf8(bytes).is_err() => "is not in the encoding UTF-8".to_owned(),
            _ => format!("cannot be read at column {}", error.column()),
        })
    }

    fn into_line(mut self, warn: &mut impl FnMut(&str)) -> Result<Line, String> {
        let header = [&self.user_name, &self.character_name, &self.chat_metadata];
        if self.mes.is_null() && header.iter().any(|field| !field.is_null()) {
            return Ok(Line::Header(Box::new(self.header())));
        }
        let (mut versions, shown) = self.versions().ok_or("has no message in \"mes\"")?;
        let fits = |version: &Version| version.text.len() <= limits::REPLY;
        let limit = limits::REPLY >> 20;
        if !fits(&versions[shown]) {
            return Err(format!("has a message longer than {limit} MiB"));
        }
        let shown = versions[..shown]
            .iter()
            .filter(|version| fits(version))
            .count();
        if !versions.iter().all(fits) {
            warn(&format!(
                "has a swipe longer than {limit} MiB, which was left out"
            ));
            versions.retain(fits);
        }
        let sent = date::read(&self.send_date).or(versions[shown].sent);
        versions[shown].sent = sent;
        if loose::flag(&self.is_user) != Some(true) {
            versions.iter_mut().for_each(lift_thinking);
        }
        let message = Message {
            speaker: None,
            hidden: loose::flag(&self.is_system) == Some(true),
            has_attachment: self.extra.as_ref().is_some_and(Extra::has_attachment),
            sent,
            versions,
            shown,
        };
        Ok(Line::Message(self.speaker(message.hidden), message))
    }

    fn header(&self) -> Header {
        let name = |value| loose::name(value).filter(|name| name != NO_NAME);
        Header {
            user: name(&self.user_name),
            character: name(&self.character_name),
            ..Header::of(&self.chat_metadata)
        }
    }

    fn speaker(&self, hidden: bool) -> Option<Speaker> {
        let name = loose::name(&self.name).unwrap_or_default();
        let is_user = loose::flag(&self.is_user) == Some(true);
        let kind = self.extra.as_ref().and_then(|extra| extra.kind.as_str());
        let is_notice = hidden && (kind.is_some() || SYSTEM_NAMES.contains(&name.as_str()));
        let is_narration = kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("narrator"))
            || (self.extra.as_ref()).is_some_and(|extra| extra.footlight_narration == true);
        let is_character = !is_narration && !is_notice && !name.is_empty();
        (is_user || is_character).then_some(Speaker { name, is_user })
    }

    /// Every version and the index of the shown one, whose text is `mes` whatever its swipe says.
    fn versions(&mut self) -> Option<(Vec<Version>, usize)> {
        let swipes = match self.swipes.take() {
            Value::Array(swipes) => swipes,
            _ => Vec::new(),
        };
        let mut details = self.swipe_info.take().into_iter().flatten();
        let mut versions: Vec<Version> = swipes
            .into_iter()
            .map(|swipe| {
                let mut info = details.next().flatten().unwrap_or_default();
                Version {
                    text: message_text(swipe).unwrap_or_default(),
                    shown: None,
                    reasoning: take_reasoning(&mut info.extra).unwrap_or_default(),
                    sent: date::read(&info.send_date),
                }
            })
            .collect();
        let text = message_text(self.mes.take());
        if versions.is_empty() {
            let reasoning = take_reasoning(&mut self.extra).unwrap_or_default();
            return Some((
                vec![Version {
                    text: text?,
                    shown: None,
                    reasoning,
                    sent: None,
                }],
                0,
            ));
        }
        let written = loose::count(&self.swipe_id).map(|index| index as usize);
        let shown = written
            .filter(|index| *index < versions.len())
            .or_else(|| versions.iter().position(|v| Some(&v.text) == text.as_ref()))
            .unwrap_or(written.unwrap_or(0).min(versions.len() - 1));
        if let Some(text) = text {
            versions[shown].text = text;
        }
        if let Some(reasoning) = take_reasoning(&mut self.extra) {
            versions[shown].reasoning = reasoning;
        }
        Some((versions, shown))
    }
}

/// Chub wraps each text in an object.
fn message_text(value: Value) -> Option<String> {
    match value {
        Value::Object(mut wrapper) => loose::into_text(wrapper.remove("message")?),
        text => loose::into_text(text),
    }
}

fn take_reasoning(extra: &mut Option<Extra>) -> Option<String> {
    loose::into_text(extra.as_mut()?.reasoning.take())
}

/// Unless it is told to, SillyTavern leaves a model's thinking at the start of its message.
fn lift_thinking(version: &mut Version) {
    let divided = ["think", "thinking"].into_iter().find_map(|tag| {
        let inside = version
            .text
            .trim_start()
            .strip_prefix(&format!("<{tag}>"))?;
        inside.split_once(&format!("</{tag}>"))
    });
    if let Some((thinking, text)) = divided {
        let reasoning = format!("{}\n\n{}", version.reasoning, thinking.trim());
        version.reasoning = reasoning.trim().to_owned();
        version.text = text.trim_start().to_owned();
    }
}
