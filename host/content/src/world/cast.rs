//! `characters/characters.yaml`.

use footlight_story::{CharacterSheet, RecordId};

use super::names::Names;
use super::{Pictures, Stats, read_list};
use crate::source::Folder;

#[derive(Clone, Debug, PartialEq)]
pub struct CastMember {
    /// Its `player` is false: who is played is chosen for each story.
    pub sheet: CharacterSheet,
    pub playable: bool,
}

pub(super) fn read(folder: &Folder, stats: &Stats, pictures: &mut Pictures) -> Vec<CastMember> {
    let (mut names, mut ids) = (Names::default(), Names::default());
    read_list(folder, "characters/characters.yaml", |fields| {
        let written_name = fields.required("name");
        let name = written_name.and_then(|name| names.claim(name));
        let written_id = fields
            .optional("id")
            .or(written_name.filter(|_| name.is_some()));
        let id = written_id.and_then(|id| ids.claim(id));
        let playable = fields.flag("playable");
        let sheet = CharacterSheet {
            aliases: names.aliases(fields, name.as_deref()),
            title: fields.text("title"),
            description: fields.text("description"),
            voice: fields.text("voice"),
            secret: fields.text("secret"),
            portrait: pictures.read(folder, fields, "portrait"),
            stats: stats.values(fields, playable),
            ..CharacterSheet::default()
        };
        let sheet = CharacterSheet {
            id: RecordId::from_name(&id?),
            name: name?,
            ..sheet
        };
        Some(CastMember { sheet, playable })
    })
}
