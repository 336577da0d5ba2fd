//! A model that translates by putting each text in guillemets.

use serde_json::{Map, Value};

use crate::{Answer, Gate, Request, Server};

/// The numbered texts of one of the translator's requests.
fn texts(request: &Request) -> Option<Map<String, Value>> {
    let (_, json) = request
        .last()
        .split_once("Translate into")?
        .1
        .split_once('\n')?;
    // What the host says of the answer's form follows it.
    serde_json::Deserializer::from_str(json)
        .into_iter()
        .next()?
        .ok()
}

impl Server {
    pub fn translate(&self) {
        let gate = Gate::default();
        gate.open();
        self.translate_after(gate, |text| format!("«{text}»"));
    }

    pub fn translate_after(&self, gate: Gate, translation: fn(&str) -> String) {
        self.answer_asides_with(move |request| {
            let mut texts = texts(request)?;
            for text in texts.values_mut() {
                *text = translation(text.as_str()?).into();
            }
            Some(Answer::whole(&Value::from(texts).to_string()).wait(&gate))
        });
    }

    /// Every text that it has been asked to translate.
    pub fn translated(&self) -> Vec<String> {
        let requests = self.requests();
        let asked = requests.iter().filter_map(texts).flat_map(Map::into_values);
        asked
            .map(|text| text.as_str().unwrap().to_owned())
            .collect()
    }
}
