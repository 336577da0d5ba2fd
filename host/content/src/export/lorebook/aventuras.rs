//! An entry as Aventuras's record of it.

use footlight_story::{LoreEntry, LoreKind};
use serde_json::{Value, json};

use crate::import::lorebook::{aventuras, supplement};

/// It has every field that Aventuras requires, and belongs to no story or branch.
pub(crate) fn aventuras_entry(entry: &LoreEntry) -> Value {
    let (state, rules) = (blank_state(entry.kind), &entry.activation);
    let mut record = json!({
        "id": entry.id,
        "storyId": "",
        "branchId": null,
        "state": state,
        "adventureState": null,
        "creativeState": null,
        "firstMentioned": null,
        "lastMentioned": null,
        "mentionCount": 0,
        "createdBy": "import",
        "createdAt": 0,
        "updatedAt": 0,
    });
    let kept = entry
        .foreign
        .get(aventuras::KEPT)
        .and_then(Value::as_object);
    for (key, value) in kept.into_iter().flatten() {
        if key != "state" || value["type"] == state["type"] {
            record[key] = value.clone();
        }
    }
    let name = [&entry.title].into_iter().chain(&rules.keys);
    record["name"] = json!(name.chain([&entry.id.0]).find(|name| !name.is_empty()));
    record["type"] = state["type"].clone();
    record["description"] = json!(entry.content);
    record["hiddenInfo"] = json!(Some(&entry.hidden).filter(|text| !text.is_empty()));
    record[aventuras::SHIELDED] = entry.shielded.into();
    record["aliases"] = json!(entry.aliases);

    let mut injection = Value::from(record["injection"].as_object().cloned().unwrap_or_default());
    let keywords = &injection["keywords"];
    if !keywords.is_array() || aventuras::keys(&entry.title, keywords) != rules.keys {
        injection["keywords"] = json!(rules.keys);
    }
    injection["mode"] = json!(match (rules.enabled, rules.constant) {
        (false, _) => "never",
        (true, true) => "always",
        (true, false) => "keyword",
    });
    injection["priority"] = entry.order.into();
    record["injection"] = injection;

    let read = aventuras::entry(record.clone()).unwrap_or_default();
    let mut rest = supplement::between(&read, entry);
    rest.retain(|key, _| !["id", "book", "foreign"].contains(&key.as_str()));
    if !rest.is_empty() {
        record[supplement::KEY] = rest.into();
    }
    record
}

fn blank_state(kind: LoreKind) -> Value {
    match kind {
        LoreKind::Character => json!({
            "type": "character", "isPresent": false, "lastSeenLocation": null,
            "currentDisposition": null, "knownFacts": [], "revealedSecrets": [],
            "relationship": { "level": 0, "status": "unknown", "history": [] },
        }),
        LoreKind::Place => json!({
            "type": "location", "isCurrentLocation": false, "visitCount": 0, "changes": [],
            "presentCharacters": [], "presentItems": [],
        }),
        LoreKind::Item => json!({
            "type": "item", "inInventory": false, "currentLocation": null, "condition": null,
            "uses": [],
        }),
        LoreKind::Faction => json!({
            "type": "faction", "playerStanding": 0, "status": "unknown", "knownMembers": [],
        }),
        LoreKind::Event => json!({
            "type": "event", "occurred": false, "occurredAt": null, "witnesses": [],
            "consequences": [],
        }),
        LoreKind::Concept | LoreKind::Other => json!({
            "type": "concept", "revealed": false, "comprehensionLevel": "unknown",
            "relatedEntries": [],
        }),
    }
}
