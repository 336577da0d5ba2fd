//! A card's JSON: version 3, with the fields of version 1 at the top as well for older readers.

use footlight_story::vault::{Asset, Card, Foreign, VaultItem};
use serde_json::{Value, json};

use crate::export::character_book;

pub(in crate::export) fn card(
    item: &VaultItem,
    card: &Card,
    assets: Vec<Value>,
    warnings: &mut Vec<String>,
) -> Value {
    let mut document = json!({
        "name": item.name,
        "description": card.description,
        "personality": card.personality,
        "scenario": card.scenario,
        "first_mes": card.greetings.first().map_or("", String::as_str),
        "mes_example": card.examples,
        "tags": item.tags,
    });
    let mut data = json!({
        "creator": card.creator,
        "creator_notes": card.creator_notes,
        "character_version": card.version,
        "system_prompt": card.system_prompt,
        "post_history_instructions": card.post_history,
        "alternate_greetings": card.greetings.get(1..).unwrap_or_default(),
        "group_only_greetings": card.group_greetings,
        "extensions": extensions(card),
        "assets": assets,
    });
    if !card.nickname.is_empty() {
        data["nickname"] = json!(card.nickname);
    }
    if let Some(book) = &card.book {
        let (book, left_out) = character_book(&item.name, book);
        data["character_book"] = book;
        warnings.extend(left_out);
    }
    if let Value::Object(shared) = &document {
        fill(&mut data, shared);
    }
    document["creatorcomment"] = json!(card.creator_notes);
    label(&mut document, 3);
    document["data"] = data;
    fill(&mut document, &card.foreign);
    document
}

/// Version 3 only adds fields, which readers of version 2 pass over.
pub(super) fn label(document: &mut Value, version: u8) {
    document["spec"] = format!("chara_card_v{version}").into();
    document["spec_version"] = format!("{version}.0").into();
}

pub(super) fn asset(asset: &Asset, address: &str) -> Value {
    let mut row = json!({
        "type": asset.kind,
        "uri": address,
        "name": asset.name,
        "ext": asset.extension,
    });
    fill(&mut row, &asset.foreign);
    row
}

fn extensions(card: &Card) -> Value {
    let mut extensions = json!({});
    if !card.linked_book.is_empty() {
        extensions["world"] = json!(card.linked_book);
    }
    if let Some(reminder) = &card.depth_prompt {
        extensions["depth_prompt"] =
            json!({ "prompt": reminder.text, "depth": reminder.depth, "role": reminder.role });
    }
    let own = [
        ("title", &card.title),
        ("voice", &card.voice),
        ("secret", &card.secret),
    ];
    for (key, text) in own.into_iter().filter(|(_, text)| !text.is_empty()) {
        extensions["footlight"][key] = json!(text);
    }
    if !card.aliases.is_empty() {
        extensions["footlight"]["aliases"] = json!(card.aliases);
    }
    extensions
}

/// Adds what `object` lacks, at any depth, and replaces nothing.
fn fill(object: &mut Value, more: &Foreign) {
    let Value::Object(object) = object else {
        return;
    };
    for (key, value) in more {
        match (object.get_mut(key), value) {
            (Some(own), Value::Object(inner)) => fill(own, inner),
            (Some(_), _) => {}
            (None, _) => drop(object.insert(key.clone(), value.clone())),
        }
    }
}
