//! Reading and staging the world's stats.

use footlight_story::{self as domain, Operation, StatChange, StatValue};

use super::Guest;
use crate::bindings::footlight::plugin::stats::{Bounds, Host, Scale, Stat, Value};
use crate::contract::{Error, Result};

impl From<&domain::Stat> for Stat {
    fn from(stat: &domain::Stat) -> Self {
        Self {
            name: stat.name.clone(),
            description: stat.description.clone(),
            holders: stat.holders.into(),
            scale: match stat.scale.clone() {
                domain::Scale::Number { min, max } => Scale::Number(Bounds { min, max }),
                domain::Scale::Choice(choices) => Scale::Choice(choices),
                domain::Scale::Text => Scale::Text,
            },
            ability: stat.ability,
        }
    }
}

impl Host for Guest {
    fn all(&mut self) -> Result<Vec<Stat>> {
        Ok(self.state()?.all_stats().iter().map(Into::into).collect())
    }

    fn of(&mut self, character: Option<String>) -> Result<Vec<(Stat, Value)>> {
        let state = self.state()?;
        let holder = state.stat_holder(character.as_deref());
        let holder = holder.map_err(|refusal| Error::Refused(refusal.to_string()))?;
        let convert = |(stat, value): (&domain::Stat, StatValue)| match value {
            StatValue::Number(number) => (stat.into(), Value::Number(number)),
            StatValue::Text(text) => (stat.into(), Value::Text(text)),
        };
        Ok(state
            .stats(holder.as_ref())
            .into_iter()
            .map(convert)
            .collect())
    }

    fn set(&mut self, character: Option<String>, stat: String, value: Value) -> Result<()> {
        let value = match value {
            Value::Number(number) => StatValue::Number(number),
            Value::Text(text) => StatValue::Text(text),
        };
        self.stage(vec![Operation::Stat(StatChange {
            character,
            stat,
            value,
        })])
    }
}
