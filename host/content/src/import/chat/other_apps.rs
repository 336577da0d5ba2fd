//! Other apps' chats, which are one JSON document, as the lines that SillyTavern would write.

use serde_json::{Value, json};

const KOBOLD_USER: &str = "{{[INPUT]}}";
const KOBOLD_MODEL: &str = "{{[OUTPUT]}}";
/// What oobabooga has in place of a user's message before the greeting.
const NOBODY: &str = "<|BEGIN-VISIBLE-CHAT|>";

#[derive(Default)]
pub(in crate::import) struct OtherApp {
    pub(super) header: Value,
    pub(super) messages: Vec<Value>,
    /// How many conversations they are from, where a file can hold several.
    pub(super) conversations: usize,
}

impl OtherApp {
    /// `None` unless it is a chat that has a message.
    pub fn read(document: &Value) -> Option<Self> {
        let mut chat = Self::default();
        let (mut note, mut scenario) = (&Value::Null, &Value::Null);
        if document["type"] == "risuChat" {
            note = &document["data"]["note"];
            for it in items(&document["data"]["message"]) {
                chat.add(it["role"] == "user", &it["name"], &it["data"], &it["time"]);
            }
        } else if document["savedsettings"].is_object() {
            (note, scenario) = (&document["authorsnote"], &document["memory"]);
            chat.read_kobold(document);
        } else if document["data_visible"].is_array() {
            chat.read_oobabooga(document);
        } else if !document["histories"].is_null() {
            for history in items(&document["histories"]["histories"]) {
                chat.conversations += 1;
                for it in items(&history["msgs"]) {
                    let is_user = it["src"]["is_human"] == true;
                    chat.add(is_user, &it["src"]["name"], &it["text"], &Value::Null);
                }
            }
        } else {
            scenario = &document["scenario"];
            for it in items(&document["messages"]) {
                let is_user = it["userId"].as_str().is_some_and(|id| !id.is_empty());
                let name = it.get("handle").unwrap_or(&it["name"]);
                chat.add(is_user, name, &it["msg"], &it["createdAt"]);
            }
        }
        chat.header = json!({ "chat_metadata": { "note_prompt": note, "scenario": scenario } });
        (!chat.messages.is_empty()).then_some(chat)
    }

    /// Each row is what the user said, and the answer. The visible copy is escaped for HTML.
    fn read_oobabooga(&mut self, document: &Value) {
        let rows = Some(&document["data"]).filter(|rows| rows.is_array());
        for row in items(rows.unwrap_or(&document["data_visible"])) {
            for (is_user, text) in [(true, &row[0]), (false, &row[1])] {
                if text != NOBODY {
                    self.add(is_user, &Value::Null, text, &Value::Null);
                }
            }
        }
    }

    /// Marks within the text say whose turn begins.
    fn read_kobold(&mut self, document: &Value) {
        let settings = &document["savedsettings"];
        let others = settings["chatopponent"].as_str().unwrap_or_default();
        let names = [
            json!(others.split("||$||").next()),
            settings["chatname"].clone(),
        ];
        let texts = [&document["prompt"]]
            .into_iter()
            .chain(items(&document["actions"]));
        for text in texts.filter_map(Value::as_str) {
            for (turn, exchange) in text.split(KOBOLD_USER).enumerate() {
                for (part, words) in exchange.split(KOBOLD_MODEL).enumerate() {
                    let is_user = turn > 0 && part == 0;
                    let name = &names[usize::from(is_user)];
                    self.add(is_user, name, &words.trim().into(), &Value::Null);
                }
            }
        }
    }

    fn add(&mut self, is_user: bool, name: &Value, text: &Value, sent: &Value) {
        if text.as_str().is_some_and(|text| !text.is_empty()) {
            let line = json!({ "name": name, "is_user": is_user, "mes": text, "send_date": sent });
            self.messages.push(line);
        }
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
