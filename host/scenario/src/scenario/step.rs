//! One step: what the player does, what the models answer, and what should follow.

use footlight_engine::Command;
use footlight_engine::content::yaml::{Fields, Value, quote};

use super::{Answer, entries, record, text};
use crate::expect::Expect;

const MOST_TIMES: u32 = 200;

pub(crate) struct Step {
    pub line: u32,
    pub action: Action,
    pub times: u32,
    pub answers: Vec<Answer>,
    pub expect: Expect,
}

pub(crate) enum Action {
    Open,
    Restart,
    /// The line, and what it means.
    Type(String, Command),
    Use(Control),
}

/// A button or a form in the plugin's views.
pub(crate) struct Control {
    pub is_form: bool,
    pub label: String,
    /// The title of its card or view, or its card's text.
    pub within: Option<String>,
    pub values: Vec<(String, String)>,
}

impl Step {
    pub fn plain_opening() -> Self {
        Self {
            line: 1,
            action: Action::Open,
            times: 1,
            answers: Vec::new(),
            expect: Expect::default(),
        }
    }

    pub fn read_opening(opening: Value) -> Option<Self> {
        record(opening, |fields| {
            Some(Self::read_response(opening.line(), fields))
        })
    }

    pub fn read(step: Value) -> Option<Self> {
        record(step, |fields| {
            let times = fields.optional("times");
            let times = times.and_then(|times| times.integer(1..=MOST_TIMES));
            let response = Self::read_response(step.line(), fields);
            Some(Self {
                action: Action::read(step, fields)?,
                times: times.unwrap_or(1),
                ..response
            })
        })
    }

    fn read_response(line: u32, fields: &mut Fields) -> Self {
        let roles = entries(fields.optional("model"));
        Self {
            line,
            answers: roles.into_iter().flat_map(Answer::read_all).collect(),
            expect: fields
                .optional("expect")
                .and_then(Expect::read)
                .unwrap_or_default(),
            ..Self::plain_opening()
        }
    }
}

impl Action {
    fn read(step: Value, fields: &mut Fields) -> Option<Self> {
        let actions = ["type", "press", "submit", "restart"].map(|key| fields.optional(key));
        match actions {
            [Some(line), None, None, None] => Self::read_line(line),
            [None, Some(label), None, None] => Control::read(label, false, fields).map(Self::Use),
            [None, None, Some(title), None] => Control::read(title, true, fields).map(Self::Use),
            [None, None, None, Some(restart)] => match restart.toggle()? {
                true => Some(Self::Restart),
                false => restart.unfit("false", "Write true, or leave the step out."),
            },
            _ => {
                fields.skip(&["in", "values"]);
                step.refuse(
                    "a step does exactly one thing",
                    "Give it one of \"type\", \"press\", \"submit\" and \"restart\".",
                )
            }
        }
    }

    fn read_line(line: Value) -> Option<Self> {
        line.parsed(|line| match Command::parse(line) {
            Ok(Command::Quit) => Err("Use the step \"restart: true\".".to_owned()),
            Ok(command) => Ok(Self::Type(line.to_owned(), command)),
            Err(error) => Err(error.to_string()),
        })
    }

    /// As a report names it.
    pub fn describe(&self) -> String {
        match self {
            Self::Open => "the opening".to_owned(),
            Self::Restart => "restart".to_owned(),
            Self::Type(line, _) => format!("type {}", quote(line)),
            Self::Use(control) if control.is_form => format!("submit {}", quote(&control.label)),
            Self::Use(control) => format!("press {}", quote(&control.label)),
        }
    }
}

impl Control {
    fn read(label: Value, is_form: bool, fields: &mut Fields) -> Option<Self> {
        let value = |(name, value): (Value, Value)| {
            Some((name.text()?.to_owned(), value.text()?.to_owned()))
        };
        let values = entries(is_form.then(|| fields.optional("values")).flatten());
        Some(Self {
            is_form,
            within: fields.optional("in").and_then(text).map(|t| t.value),
            values: values.into_iter().filter_map(value).collect(),
            label: label.text()?.to_owned(),
        })
    }
}
