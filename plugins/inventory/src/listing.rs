//! What is carried, as a list for the narrator or the player.

use footlight_sdk::bag::{self, Found};
use footlight_sdk::story::Item;
use footlight_sdk::text::clip;
use footlight_sdk::{Result, templates};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::change::whole_number;

pub const PARAMETERS: &str = r#"{"type":"object","properties":{"query":{"type":["string","null"]},"offset":{"type":["integer","string","null"]}}}"#;
const PAGE_SIZE: usize = 50;
/// A longer list has no descriptions, so that it fits a small context.
const MOST_DESCRIBED: usize = 8;
const LONGEST_NAME: usize = 60;
const LONGEST_DESCRIPTION: usize = 200;

#[derive(Deserialize)]
struct Arguments {
    query: Option<String>,
    #[serde(default)]
    offset: Value,
}

#[derive(Serialize)]
pub struct Line<'a> {
    name: &'a str,
    quantity: u32,
    equipped: bool,
    money: bool,
    description: &'a str,
}

impl<'a> Line<'a> {
    pub fn brief(item: &'a Item) -> Self {
        Self {
            name: &item.name,
            quantity: item.quantity,
            equipped: item.equipped,
            money: item.is_money(),
            description: "",
        }
    }

    fn described(item: &'a Item) -> Self {
        Self {
            description: clip(&item.description, LONGEST_DESCRIPTION),
            ..Self::brief(item)
        }
    }
}

pub fn for_narrator(arguments: &str) -> Result<String> {
    let Arguments { query, offset } = serde_json::from_str(arguments)?;
    let query = query.unwrap_or_default();
    let mut items = matching(&query)?;
    items.sort_by_key(|item| !item.equipped);
    let offset = whole_number(&offset).unwrap_or(0);
    let page = items.split_at(offset.clamp(0, items.len() as i64) as usize);
    let (before, page) = (page.0.len(), &page.1[..page.1.len().min(PAGE_SIZE)]);
    let lines = page.iter().map(|item| match page.len() > MOST_DESCRIBED {
        true => Line::brief(item),
        false => Line::described(item),
    });
    let next = before + page.len();
    let variables = json!({
        "searched": !query.trim().is_empty(),
        "total": items.len(),
        "items": lines.collect::<Vec<_>>(),
        "next": (next < items.len()).then_some(next),
    });
    templates::render("bag", &variables)
}

pub fn for_player(query: &str) -> Result<String> {
    let items = matching(query)?;
    let line = |item: &Item| {
        let equipped = if item.equipped { ", equipped" } else { "" };
        let name = clip(&item.name, LONGEST_NAME);
        format!("{name}: {}{equipped}", item.quantity)
    };
    let mut lines: Vec<String> = items.iter().take(PAGE_SIZE).map(line).collect();
    match items.len() {
        0 if query.trim().is_empty() => lines.push("You carry nothing.".to_owned()),
        0 => lines.push("Nothing that you carry matches that.".to_owned()),
        1..=PAGE_SIZE => {}
        all => lines.push(format!(
            "There are {} more. /bag WORD narrows the list.",
            all - PAGE_SIZE
        )),
    }
    Ok(lines.join("\n"))
}

/// What is carried and has the query in its name or a tag, or answers to it as a name.
fn matching(query: &str) -> Result<Vec<Item>> {
    let query = query.trim().to_lowercase();
    let has_query = |text: &String| text.to_lowercase().contains(&query);
    let mut items = bag::carried()?;
    items.retain(|item| {
        has_query(&item.name)
            || item.tags.iter().any(has_query)
            || bag::find_held(std::slice::from_ref(item), &query) != Found::Nothing
    });
    Ok(items)
}
