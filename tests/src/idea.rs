//! A model's answers when an idea is made into a world.

use serde_json::json;

use crate::{Answer, Server};

impl Server {
    /// The scenario The False Light, with the persona Ada Finch, Tom Reed, Mrs Pell and one entry.
    pub fn answer_idea(&self) {
        let person = |name, title| {
            let description = format!("{name} watches the sea.");
            json!({ "name": name, "title": title, "description": description, "secret": "Cannot swim." })
        };
        for answer in [
            json!({ "title": "The False Light", "summary": "Who keeps it?", "setting": "A rock: bare, and cold." }),
            json!({
                "player": person("Ada Finch", "Inspector"),
                "cast": [person("Tom Reed", "Keeper"), person("Mrs Pell", "Boatwoman")],
            }),
            json!({ "entries": [{ "title": "The lamp", "keys": ["lamp"], "content": "It burns green." }] }),
            json!({ "openings": ["You land at dusk.", "You wake on the stairs."] }),
        ] {
            self.answer_aside(Answer::whole(&answer.to_string()));
        }
    }
}
