//! Reading the changes that a model asks for. A slip is forgiven where its meaning is sure.

use footlight_sdk::bag::{self, Found};
use footlight_sdk::story::Item;
use serde::Deserialize;
use serde_json::Value;

use crate::refusal::Refusal;

/// It has no list of ops and no bounds, since the host would turn away what can be forgiven.
pub const PARAMETERS: &str = r#"{"type":"object","properties":{"changes":{"type":"array","items":{"type":"object","properties":{"op":{"type":"string","description":"add, remove, equip or unequip"},"item":{"type":"string"},"quantity":{"type":["integer","string","null"],"default":1},"description":{"type":["string","null"],"description":"For a new item"}},"required":["op","item"]}}},"required":["changes"]}"#;
const MOST_CHANGES: usize = 50;

#[derive(Deserialize)]
pub struct Arguments {
    changes: Vec<Written>,
}

#[derive(Deserialize)]
struct Written {
    op: String,
    item: String,
    #[serde(default)]
    quantity: Value,
    description: Option<String>,
}

/// In the order in which they are carried out, so that the cost comes before the goods.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Op {
    Unequip,
    Remove,
    Add,
    Equip,
}

pub struct Change {
    pub op: Op,
    pub item: String,
    pub quantity: u32,
    pub description: Option<String>,
    /// The model called it a purchase, so it must have a price.
    pub bought: bool,
}

impl Arguments {
    pub fn read(self, items: &[Item]) -> Result<Vec<Change>, Refusal> {
        if !(1..=MOST_CHANGES).contains(&self.changes.len()) {
            return Err(Refusal::Size { most: MOST_CHANGES });
        }
        let changes = self.changes.into_iter().map(|change| change.read(items));
        let mut changes = changes.collect::<Result<Vec<_>, _>>()?;
        changes.sort_by_key(|change| change.op);
        Ok(changes)
    }
}

impl Written {
    fn read(self, items: &[Item]) -> Result<Change, Refusal> {
        let verb = self.op.trim().to_lowercase().replace(['_', '-'], " ");
        let bought = matches!(verb.as_str(), "buy" | "purchase");
        let op = match verb.as_str() {
            "add" | "buy" | "purchase" | "gain" | "get" | "receive" | "acquire" | "obtain"
            | "earn" | "find" | "loot" | "pick up" => Op::Add,
            "remove" | "pay" | "spend" | "give" | "sell" | "lose" | "drop" | "discard"
            | "subtract" | "consume" | "eat" | "drink" => Op::Remove,
            "equip" | "wear" | "wield" | "put on" => Op::Equip,
            "unequip" | "take off" | "stow" | "sheathe" => Op::Unequip,
            _ => return Err(Refusal::Op),
        };
        let (counted, item) = split_count(self.item.trim(), items);
        if !item.contains(char::is_alphanumeric) || item.chars().nth(200).is_some() {
            return Err(Refusal::Name);
        }
        let unclear = || Refusal::Quantity { item: item.into() };
        let given = match &self.quantity {
            _ if matches!(op, Op::Equip | Op::Unequip) => 1,
            Value::Null => 1,
            given => whole_number(given).ok_or_else(unclear)?,
        };
        let signed = match counted {
            Some(counted) if given == 1 => counted,
            Some(counted) if counted != given.saturating_abs() => return Err(unclear()),
            _ => given,
        };
        let op = match op {
            Op::Add if signed < 0 && verb == "add" => Op::Remove,
            Op::Add if signed < 0 => return Err(unclear()),
            op => op,
        };
        let quantity = u32::try_from(signed.unsigned_abs()).ok();
        Ok(Change {
            op,
            quantity: quantity.filter(|n| *n > 0).ok_or_else(unclear)?,
            item: item.to_owned(),
            description: self.description.filter(|text| !text.trim().is_empty()),
            bought,
        })
    }
}

/// "5 crowns" is five of a known item, unless it is an item's whole name.
fn split_count<'a>(name: &'a str, items: &[Item]) -> (Option<i64>, &'a str) {
    let is_known = |name| bag::find(items, name) != Found::Nothing;
    if let Some((count, rest)) = name.split_once(' ')
        && let Ok(count) = count.parse::<u32>()
        && is_known(rest)
        && !is_known(name)
    {
        return (Some(count.into()), rest);
    }
    (None, name)
}

/// 2, 2.0 or "2".
pub fn whole_number(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) => text.trim().replace('−', "-").parse().ok(),
        number => number.as_f64().map(|whole| whole as i64),
    }
}
