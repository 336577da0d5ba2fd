//! What a step expects, and how that is held against what happened.

mod phrases;
mod values;

use std::collections::BTreeSet;

use footlight_engine::content::yaml::{Value, quote, suggest};
use phrases::Phrases;
pub(crate) use phrases::contains;
use values::Values;

use crate::model::list_calls;
use crate::player::Seen;
use crate::scenario::{Written, entries, record, require_value};
use crate::{Call, Failure};

/// Something that is checked as text.
#[derive(Clone, Copy)]
struct Subject {
    key: &'static str,
    name: &'static str,
    text: fn(&Seen) -> String,
}

const NOTICES: &str = "notices";

const SUBJECTS: [Subject; 9] = [
    Subject {
        key: "reply",
        name: "the reply",
        text: |seen| seen.reply.clone(),
    },
    Subject {
        key: "badges",
        name: "the badges",
        text: |seen| seen.badges.join("\n"),
    },
    Subject {
        key: "pictures",
        name: "the pictures",
        text: |seen| seen.pictures.join("\n"),
    },
    Subject {
        key: "views",
        name: "the views",
        text: |seen| seen.views.clone(),
    },
    Subject {
        key: "screen",
        name: "the screen",
        text: |seen| seen.screen.clone(),
    },
    Subject {
        key: NOTICES,
        name: "the notices",
        text: |seen| seen.told.notices.join("\n"),
    },
    Subject {
        key: "answer",
        name: "the answer",
        text: |seen| seen.told.answers.join("\n"),
    },
    Subject {
        key: "composer",
        name: "the composer",
        text: |seen| seen.told.composer.clone(),
    },
    Subject {
        key: "log",
        name: "the log",
        text: |seen| seen.log.join("\n"),
    },
];

#[derive(Default)]
pub(crate) struct Expect {
    /// By role.
    prompts: Vec<(Written<String>, Phrases)>,
    texts: Vec<(Subject, Phrases)>,
    state: Values,
    data: Values,
}

impl Expect {
    pub fn read(expect: Value) -> Option<Self> {
        let prompt = |(role, phrases): (Value, Value)| {
            require_value((role, phrases));
            let role = Written::at(role, role.id()?.to_string());
            Some((role, Phrases::read(phrases)?))
        };
        record(expect, |fields| {
            let prompts = entries(fields.optional("prompt"));
            let text = |s: Subject| Some((s, Phrases::read(fields.optional(s.key)?)?));
            Some(Self {
                texts: SUBJECTS.into_iter().filter_map(text).collect(),
                prompts: prompts.into_iter().filter_map(prompt).collect(),
                state: Values::read(fields.optional("state")),
                data: Values::read(fields.optional("data")),
            })
        })
    }

    pub fn is_empty(&self) -> bool {
        self.prompts.is_empty()
            && self.texts.is_empty()
            && self.state.is_empty()
            && self.data.is_empty()
    }

    /// `line` is the step's. Whatever the player was told must have been expected.
    pub fn check(&self, line: u32, seen: &Seen, calls: &[Call]) -> Vec<Failure> {
        let mut failures = Vec::new();
        let notices = self.texts.iter().find(|(s, _)| s.key == NOTICES);
        for notice in &seen.told.notices {
            if !notices.is_some_and(|(_, phrases)| phrases.account_for(notice)) {
                let failure = Failure::new(line, "the player was told something unexpected")
                    .fix("If it is meant, put some of its words under \"expect: {notices: ...}\".");
                failures.push(failure.found(notice));
            }
        }
        let manifests = seen.composition.plugins.iter().map(|c| &c.plugin.manifest);
        let roles = manifests.flat_map(|manifest| &manifest.permissions.models);
        let roles = BTreeSet::from_iter(roles.map(String::as_str));
        for (role, phrases) in &self.prompts {
            let on_role = calls.iter().filter(|call| call.role == role.value);
            let prompts = Vec::from_iter(on_role.map(|call| call.prompt.as_str()));
            let name = quote(&role.value);
            if !roles.contains(&*role.value) {
                let failure = Failure::new(role.line, format!("no plugin may call on {name}"));
                failures.push(failure.fix(suggest(&role.value, roles.iter().copied())));
            } else if prompts.is_empty() && !phrases.expect_nothing() {
                let failure = Failure::new(role.line, format!("expected a call on {name}"));
                failures.push(failure.found(list_calls(calls)));
            } else {
                let subject = format!("the prompt on {name}");
                failures.extend(phrases.check(&subject, &prompts.join("\n\n")));
            }
        }
        for (subject, phrases) in &self.texts {
            failures.extend(phrases.check(subject.name, &(subject.text)(seen)));
        }
        failures.extend(self.state.check_state(&seen.state));
        failures.extend(self.data.check_data(&seen.data));
        failures
    }
}
