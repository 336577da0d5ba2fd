//! `data/lorebook.yaml`.

use footlight_story::{LoreEntry, RecordId};

use super::names::Names;
use super::read_list;
use crate::source::Folder;
use crate::yaml::Value;

pub(super) fn read(folder: &Folder) -> Vec<LoreEntry> {
    let mut ids = Names::default();
    read_list(folder, "data/lorebook.yaml", |fields| {
        let written_id = fields.optional("id");
        // Either will do, since a title gives an id.
        let written_title = match written_id {
            Some(_) => fields.optional("title"),
            None => fields.required("title"),
        };
        let id = written_id.or(written_title).and_then(|id| ids.claim(id));
        let title = written_title
            .and_then(Value::name)
            .unwrap_or_default()
            .to_owned();
        let content = fields.required_text("content");
        let keys = fields.names("keys");
        let secret = fields.flag("secret");
        Some(LoreEntry {
            id: RecordId::from_name(&id?),
            title,
            content,
            keys,
            secret,
        })
    })
}
