//! Finding the record that an operation names.

use serde_json::Value;

use super::check_length;
use crate::name::{self, Named};
use crate::state::{Fields, Label};
use crate::{Key, RecordId, Refusal, State, Table, Write, fold_name};

/// The record that an operation's name refers to, which may not exist yet.
pub(super) struct Target {
    table: Table,
    pub id: RecordId,
    pub name: String,
    exists: bool,
}

impl Target {
    pub fn find(state: &State, table: Table, name: &str) -> Result<Self, Refusal> {
        check_length(&fold_name(check_length(name.trim())?))?;
        let target = |id, name: &str, exists| Self {
            table,
            id,
            name: name.to_owned(),
            exists,
        };
        let id = RecordId::from_name(name);
        // Most records have the id that their name gives, which spares a search.
        if table != Table::Character
            && let Some(label) = state.record::<Label>(table, &id.0)
            && !label.name.is_empty()
        {
            return Ok(target(id, &label.name, true));
        }
        let labels = state.labels(table);
        let mut matches = name::exact(&labels, name);
        if matches.is_empty() {
            matches.extend(labels.iter().find(|label| label.id == id));
        }
        match matches.as_slice() {
            [] => Ok(target(id, name.trim(), false)),
            [label] => Ok(target(label.id.clone(), &label.name, true)),
            several => Err(Refusal::Ambiguous {
                name: name.to_owned(),
                candidates: several.iter().map(|l| l.name().to_owned()).collect(),
            }),
        }
    }

    pub fn check_aliases(&self, state: &State, aliases: Option<&[String]>) -> Result<(), Refusal> {
        let Some(aliases) = aliases else {
            return Ok(());
        };
        let mut others = state.labels(self.table);
        others.retain(|label| label.id != self.id);
        for alias in aliases {
            if let Some(owner) = name::exact(&others, check_length(alias)?).first() {
                return Err(Refusal::AliasTaken {
                    alias: alias.clone(),
                    owner: owner.name.clone(),
                });
            }
        }
        Ok(())
    }

    /// The name is always written, so that a change stands even where a retry has taken away
    /// the turn that created the record.
    pub fn writes(&self, mut fields: Fields) -> Vec<Write> {
        fields.insert("name".to_owned(), self.name.clone().into());
        let write = |(field, value): (String, Value)| self.write(&field, value);
        fields.into_iter().map(write).collect()
    }

    pub fn removal(self, state: &State) -> Result<Vec<Write>, Refusal> {
        if self.table == Table::Character && state.sheet(&self.id).is_some() {
            return Err(Refusal::Authored(self.name));
        }
        match state.fields(self.table, &self.id.0) {
            Some(fields) if self.exists => {
                Ok(fields.keys().map(|f| self.write(f, Value::Null)).collect())
            }
            _ => Err(Refusal::Unknown(self.name)),
        }
    }

    fn write(&self, field: &str, value: Value) -> Write {
        Write {
            key: Key::shared(self.table, &self.id.0, field),
            value,
        }
    }
}
