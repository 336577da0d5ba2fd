//! Making sure that each name or id in a file means one thing.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use footlight_story::RecordId;

use crate::wording::quote;
use crate::yaml::{Fields, Value};

/// The names given out so far, compared as play compares them.
#[derive(Default)]
pub(super) struct Names {
    taken: HashMap<RecordId, Claim>,
    records: usize,
}

struct Claim {
    record: usize,
    owner: String,
    line: u32,
}

impl Names {
    /// Starts a new record with this name. It is `None` if the name is bad or taken.
    pub fn claim(&mut self, written: Value) -> Option<String> {
        self.records += 1;
        let name = written.name()?;
        self.take(written, name, name)
    }

    /// Reads and claims the aliases of the record that was started last.
    pub fn aliases(&mut self, fields: &mut Fields, owner: Option<&str>) -> Vec<String> {
        fields.list("aliases", |written| self.alias(written, owner?))
    }

    pub fn alias(&mut self, written: Value, owner: &str) -> Option<String> {
        self.take(written, written.name()?, owner)
    }

    fn take(&mut self, written: Value, name: &str, owner: &str) -> Option<String> {
        match self.taken.entry(RecordId::from_name(name)) {
            Entry::Vacant(free) => {
                free.insert(Claim {
                    record: self.records,
                    owner: owner.to_owned(),
                    line: written.line(),
                });
            }
            Entry::Occupied(own) if own.get().record == self.records => {}
            Entry::Occupied(other) => {
                let Claim { owner, line, .. } = other.get();
                return written.refuse(
                    format!("{} is already taken by {} on line {line}", quote(name), quote(owner)),
                    "Change one of them. Letter case, spacing, quotes and a leading \"the\" make no difference.",
                );
            }
        }
        Some(name.to_owned())
    }
}
