//! The tools' names, descriptions and arguments. The instructions list the fields.

use footlight_models::{Schema, Tool};
use serde_json::{Value, json};

use crate::vault::VaultKind;

pub(super) fn all(has_wiki: bool) -> Vec<Tool> {
    let (text, number) = (json!({ "type": "string" }), json!({ "type": "integer" }));
    let names = json!({ "type": "array", "items": text });
    let kind = json!({ "type": "string", "enum": VaultKind::ALL });
    let fields = json!({ "type": "object", "additionalProperties": text });
    let writing = |mut properties: Value| {
        properties["fields"] = fields.clone();
        if has_wiki {
            properties["source"] = text.clone();
        }
        properties
    };
    let mut tools = vec![
        tool(
            "search_vault",
            "Lists the items that have all of the words, or every item.",
            json!({ "words": text, "kind": kind }),
            &[],
        ),
        tool(
            "read_item",
            "Reads an item's fields and lists its lore, or reads one lore entry by title or number.",
            json!({ "item": text, "entry": text, "part": number }),
            &["item"],
        ),
        tool(
            "create_item",
            "Proposes a new item, linked to the items named in link.",
            writing(json!({ "kind": kind, "name": text, "link": names })),
            &["kind", "name", "fields"],
        ),
        tool(
            "edit_item",
            "Proposes new values for some fields, and tags or links to add or remove.",
            writing(json!({
                "item": text, "tag": names, "untag": names, "link": names, "unlink": names,
            })),
            &["item"],
        ),
        tool(
            "delete_item",
            "Proposes deleting an item.",
            json!({ "item": text }),
            &["item"],
        ),
        tool(
            "add_entry",
            "Proposes a lore entry for a lorebook or a character.",
            writing(json!({ "item": text })),
            &["item", "fields"],
        ),
        tool(
            "edit_entry",
            "Proposes new values for some fields of a lore entry.",
            writing(json!({ "item": text, "entry": text })),
            &["item", "entry", "fields"],
        ),
        tool(
            "remove_entry",
            "Proposes removing a lore entry.",
            json!({ "item": text, "entry": text }),
            &["item", "entry"],
        ),
    ];
    if has_wiki {
        tools.push(tool(
            "search_wiki",
            "Finds pages in the player's wiki.",
            json!({ "words": text }),
            &["words"],
        ));
        tools.push(tool(
            "read_wiki",
            "Reads a page of that wiki by its title, or one of its sections.",
            json!({ "page": text, "section": text, "part": number }),
            &["page"],
        ));
    }
    tools
}

fn tool(name: &str, description: &str, properties: Value, required: &[&str]) -> Tool {
    let schema = json!({ "type": "object", "properties": properties, "required": required });
    Tool {
        name: name.to_owned(),
        description: description.to_owned(),
        parameters: Schema::new(&schema.to_string()).expect("the tools' schemas are valid"),
    }
}
