//! Each type of value as text, and back. A refusal ends a sentence that starts with the label.

use footlight_story::vault::{Card, DepthPrompt, MessageRole};
use footlight_story::{KeyLogic, LoreKind, LorePosition, ScanSource, Trigger, is_pattern};

pub type Read<T> = Result<T, String>;

pub trait Value: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Read<Self>;
}

impl Value for String {
    fn write(&self) -> String {
        self.clone()
    }

    fn read(text: &str) -> Read<Self> {
        Ok(text.to_owned())
    }
}

impl Value for bool {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Read<Self> {
        match text.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err("must be true or false".to_owned()),
        }
    }
}

macro_rules! numbers {
    ($($number:ty: $range:expr),*) => {$(
        impl Value for $number {
            fn write(&self) -> String {
                self.to_string()
            }

            fn read(text: &str) -> Read<Self> {
                let (least, most) = $range.into_inner();
                let number = text.parse::<Self>().ok().filter(|number| $range.contains(number));
                number.ok_or_else(|| format!("must be a whole number from {least} to {most}"))
            }
        }
    )*};
}
// The only `u8` is a percentage.
numbers!(u8: 0..=100, u32: 0..=1_000_000, i32: -1_000_000..=1_000_000);

macro_rules! words {
    ($($choice:ty),*) => {$(
        impl Value for $choice {
            fn write(&self) -> String {
                serde_json::json!(self).as_str().unwrap_or_default().to_owned()
            }

            fn read(text: &str) -> Read<Self> {
                serde_json::from_value(text.into()).map_err(|_| format!("cannot be {text:?}"))
            }
        }
    )*};
}
words!(
    KeyLogic,
    LoreKind,
    LorePosition,
    MessageRole,
    ScanSource,
    Trigger
);

impl<T: Value> Value for Option<T> {
    fn write(&self) -> String {
        self.as_ref().map(T::write).unwrap_or_default()
    }

    fn read(text: &str) -> Read<Self> {
        (!text.is_empty()).then(|| T::read(text)).transpose()
    }
}

impl<T: Value> Value for Vec<T> {
    fn write(&self) -> String {
        Vec::from_iter(self.iter().map(T::write)).join("\n")
    }

    fn read(text: &str) -> Read<Self> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(T::read).collect()
    }
}

pub fn write_keys(keys: &[String]) -> String {
    let line = |key: &String| match is_pattern(key) {
        true => key.clone(),
        false => key.replace(',', "\\,"),
    };
    Vec::from_iter(keys.iter().map(line)).join("\n")
}

/// Commas part keys too, except in a line that is one `/pattern/`, and after a backslash.
pub fn read_keys(text: &str) -> Vec<String> {
    let keys = |line: &str| match is_pattern(line.trim()) {
        true => vec![line.trim().to_owned()],
        // No line has a line break of its own.
        false => (line.replace("\\,", "\n").split(','))
            .map(|key| key.replace('\n', ",").trim().to_owned())
            .collect(),
    };
    let all = text.lines().flat_map(keys);
    all.filter(|key| !key.is_empty()).collect()
}

/// With a blank one last.
pub fn write_series(series: &[String]) -> Vec<String> {
    let blank = series.last().is_none_or(|last| !last.is_empty());
    let next = blank.then(String::new);
    series.iter().cloned().chain(next).collect()
}

/// One that is made blank keeps its place, so that the others keep their numbers until it is saved.
pub fn set_in_series(series: &mut Vec<String>, index: usize, text: &str) {
    match series.get_mut(index) {
        Some(old) => text.clone_into(old),
        None => series.push(text.to_owned()),
    }
}

const NO_REMINDER: DepthPrompt = DepthPrompt {
    text: String::new(),
    depth: 4,
    role: MessageRole::System,
};

pub fn reminder(card: &Card) -> DepthPrompt {
    card.depth_prompt.clone().unwrap_or(NO_REMINDER)
}

pub fn set_reminder(card: &mut Card, reminder: DepthPrompt) {
    card.depth_prompt = Some(reminder).filter(|reminder| *reminder != NO_REMINDER);
}
