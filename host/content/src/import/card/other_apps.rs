//! Characters from Agnai, oobabooga and Character.AI's exporters, under a card's names.

use serde_json::{Value, json};

use super::fields::{prose, take};

const RENAMED: [(&str, &str); 11] = [
    ("greeting", "first_mes"),
    ("context", "description"),
    ("sampleChat", "mes_example"),
    ("definition", "mes_example"),
    ("alternateGreetings", "alternate_greetings"),
    ("systemPrompt", "system_prompt"),
    ("postHistoryInstructions", "post_history_instructions"),
    ("characterVersion", "character_version"),
    ("characterBook", "character_book"),
    // Agnai's description is a note for players, and its persona is what the model reads.
    ("description", "creator_notes"),
    ("persona", "description"),
];

/// Any other document is returned as it is.
pub(super) fn as_card(document: Value) -> Value {
    let is_card = |key: &&str| document.get(key).is_some();
    let is_card = ["spec", "data", "first_mes"].iter().any(is_card);
    let mut fields = match document {
        Value::Object(fields) if !is_card => fields,
        other => return other,
    };
    let persona = fields.get_mut("persona");
    let persona = persona.filter(|persona| persona["attributes"].is_object());
    let is_agnai = persona.is_some();
    if let Some(persona) = persona {
        *persona = described(persona["attributes"].take()).into();
    }
    let renamed = &RENAMED[..RENAMED.len() - if is_agnai { 0 } else { 2 }];
    for (theirs, own) in renamed {
        let is_free = fields.get(*own).is_none_or(|value| value == "");
        if is_free && let Some(value) = fields.shift_remove(*theirs) {
            fields.insert((*own).to_owned(), value);
        }
    }
    if is_agnai && fields.get("insert").is_some_and(Value::is_object) {
        let reminder = take(&mut fields, "insert");
        let extensions = fields.entry("extensions").or_insert(json!({}));
        if let Value::Object(extensions) = extensions {
            extensions.insert("depth_prompt".to_owned(), reminder);
        }
    }
    fields.into()
}

/// A line for each attribute. Plain text is the one that is called `text`.
fn described(attributes: Value) -> String {
    let Value::Object(attributes) = attributes else {
        return String::new();
    };
    let lines = attributes.into_iter().map(|(name, values)| match values {
        text if name == "text" => prose(text),
        values => format!("{name}: {}", prose(values).replace('\n', ", ")),
    });
    Vec::from_iter(lines).join("\n")
}
