//! Why an exchange did not happen, in words for the model.

use footlight_sdk::{Result, bag, templates};
use serde::Serialize;
use serde_json::json;

use crate::listing::Line;

const MOST_LISTED: usize = 15;

/// `prompts/refused.liquid` words each of these.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Refusal {
    Size {
        most: usize,
    },
    Op,
    Name,
    Quantity {
        item: String,
    },
    Price,
    Missing {
        item: String,
    },
    Several {
        item: String,
        names: Vec<String>,
    },
    Short {
        item: String,
        needed: u32,
        held: u32,
    },
}

impl Refusal {
    pub fn several(item: &str, names: &[&str]) -> Self {
        let names = names.iter().take(MOST_LISTED);
        Self::Several {
            item: item.to_owned(),
            names: names.map(|&name| name.to_owned()).collect(),
        }
    }

    pub fn explain(&self) -> Result<String> {
        let carried = bag::carried()?;
        let listed = carried.iter().take(MOST_LISTED).map(Line::brief);
        let variables = json!({
            "why": self,
            "items": listed.collect::<Vec<_>>(),
            "more": carried.len().saturating_sub(MOST_LISTED),
        });
        templates::render("refused", &variables)
    }
}
