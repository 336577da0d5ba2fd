//! Telling which macro is written.

use crate::limits;

#[derive(Clone, Copy)]
pub(super) enum Macro<'a> {
    User,
    Char,
    Group,
    Original,
    Field(Field),
    Newline,
    Nothing,
    /// For the player, and not for models.
    Comment(&'a str),
    Trim,
    HiddenKey(&'a str),
    Reverse(&'a str),
    Pick(&'a str),
    Random(&'a str),
    Roll(&'a str),
    /// With its format.
    Clock(&'static str),
    Idle,
    Last(Message),
    Get(&'a str),
    Set(&'a str, &'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Persona,
    Description,
    Personality,
    Scenario,
    Examples,
}

#[derive(Clone, Copy)]
pub(super) enum Message {
    Any,
    Action,
    Reply,
}

impl Macro<'_> {
    /// Whether it can read differently from one turn to the next.
    pub fn changes(self) -> bool {
        use Macro::{Clock, Get, Idle, Last, Random, Roll};
        matches!(
            self,
            Random(_) | Roll(_) | Clock(_) | Idle | Last(_) | Get(_)
        )
    }

    /// Whether what is written inside it has a part in what it becomes.
    pub fn shows_inside(self) -> bool {
        !matches!(
            self,
            Self::Nothing | Self::Comment(_) | Self::HiddenKey(_) | Self::Set(..)
        )
    }
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Self::Persona => "persona",
            Self::Description => "description",
            Self::Personality => "personality",
            Self::Scenario => "scenario",
            Self::Examples => "examples",
        }
    }
}

/// The macro in angle brackets that a text starts with, and its length.
pub(super) fn tag(text: &str) -> Option<(usize, Macro<'static>)> {
    let tags = [
        ("<user>", Macro::User),
        ("<bot>", Macro::Char),
        ("<char>", Macro::Char),
    ];
    tags.into_iter().find_map(|(tag, found)| {
        let is_next = text.get(..tag.len())?.eq_ignore_ascii_case(tag);
        is_next.then_some((tag.len(), found))
    })
}

/// Reads what stands between the braces.
pub(super) fn read(inside: &str) -> Option<Macro<'_>> {
    let inside = inside.trim();
    if inside.starts_with("//") {
        return Some(Macro::Nothing);
    }
    let after = inside.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    let name = inside[..inside.len() - after.len()].to_ascii_lowercase();
    match after.trim_start().strip_prefix(':') {
        Some(argument) => with_argument(&name, argument),
        None if after.is_empty() => plain(&name),
        None => (name == "roll" && after.starts_with(' ')).then_some(Macro::Roll(after)),
    }
}

/// The macro that a condition names without braces, or the variable that it gives as `.name`.
pub(super) fn in_condition(written: &str) -> Option<Macro<'_>> {
    let is_name = |name: &&str| (name.chars()).all(|c| c.is_alphanumeric() || "_-".contains(c));
    match written.strip_prefix('.').filter(is_name) {
        Some(name) => with_argument("getvar", name),
        None => plain(&written.to_ascii_lowercase()),
    }
}

fn plain(name: &str) -> Option<Macro<'static>> {
    Some(match name {
        "user" => Macro::User,
        "char" => Macro::Char,
        "group" | "charifnotgroup" => Macro::Group,
        "original" => Macro::Original,
        "persona" => Macro::Field(Field::Persona),
        "description" => Macro::Field(Field::Description),
        "personality" => Macro::Field(Field::Personality),
        "scenario" => Macro::Field(Field::Scenario),
        "mesexamples" | "mesexamplesraw" => Macro::Field(Field::Examples),
        "newline" => Macro::Newline,
        "noop" => Macro::Nothing,
        "trim" => Macro::Trim,
        "time" => Macro::Clock("%-I:%M %p"),
        "date" => Macro::Clock("%B %-d, %Y"),
        "weekday" => Macro::Clock("%A"),
        "isotime" => Macro::Clock("%H:%M"),
        "isodate" => Macro::Clock("%Y-%m-%d"),
        "idle_duration" | "idleduration" => Macro::Idle,
        "lastmessage" => Macro::Last(Message::Any),
        "lastusermessage" => Macro::Last(Message::Action),
        "lastcharmessage" => Macro::Last(Message::Reply),
        _ => return None,
    })
}

/// `argument` follows the first colon, and may start with a second.
fn with_argument<'a>(name: &str, argument: &'a str) -> Option<Macro<'a>> {
    let bare = argument.strip_prefix(':').unwrap_or(argument);
    let variable =
        |name: &'a str| Some(name.trim()).filter(|name| (1..=limits::NAME).contains(&name.len()));
    Some(match name {
        "random" => Macro::Random(argument),
        "pick" => Macro::Pick(argument),
        "roll" => Macro::Roll(bare),
        "reverse" => Macro::Reverse(bare),
        "comment" => Macro::Comment(bare),
        "hidden_key" => Macro::HiddenKey(bare),
        "getvar" => Macro::Get(variable(bare)?),
        "setvar" => {
            let (name, value) = bare.split_once("::")?;
            Macro::Set(variable(name)?, value)
        }
        _ => return None,
    })
}
