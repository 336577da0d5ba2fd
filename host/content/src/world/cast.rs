//! `characters/characters.yaml`.

use footlight_story::{CardFields, CharacterSheet, RecordId};

use super::names::Names;
use super::{Pictures, Stats};
use crate::source::Folder;
use crate::yaml::{Document, Fields};

pub(super) const FILE: &str = "characters/characters.yaml";

#[derive(Clone, Debug, PartialEq)]
pub struct CastMember {
    /// Its `player` is false: who is played is chosen for each story.
    pub sheet: CharacterSheet,
    pub playable: bool,
}

/// `None` if the file cannot be parsed.
pub(super) fn read(
    folder: &Folder,
    stats: &Stats,
    pictures: &mut Pictures,
) -> Option<Vec<CastMember>> {
    let (mut roll, mut cast) = (Roll::default(), Vec::new());
    if let Some(path) = folder.find(FILE) {
        Document::open(folder, &path)?
            .top(folder.report)
            .records(&mut |fields| {
                cast.extend(roll.member(fields, folder, stats, pictures));
            });
    }
    Some(cast)
}

/// The names and ids that the cast has so far.
#[derive(Default)]
pub(super) struct Roll {
    names: Names,
    ids: Names,
}

impl Roll {
    pub fn member(
        &mut self,
        fields: &mut Fields,
        folder: &Folder,
        stats: &Stats,
        pictures: &mut Pictures,
    ) -> Option<CastMember> {
        let written_name = fields.required("name");
        let name = written_name.and_then(|name| self.names.claim(name));
        let written_id = fields
            .optional("id")
            .or(written_name.filter(|_| name.is_some()));
        let id = written_id.and_then(|id| self.ids.claim(id));
        let playable = fields.flag("playable");
        let sheet = CharacterSheet {
            aliases: self.names.aliases(fields, name.as_deref()),
            title: fields.text("title"),
            description: fields.text("description"),
            voice: fields.text("voice"),
            secret: fields.text("secret"),
            portrait: pictures.read(folder, fields, "portrait"),
            stats: stats.values(fields, playable),
            card: CardFields {
                personality: fields.text("personality"),
                examples: fields.text("examples"),
                reminder: fields.text("reminder"),
                ..CardFields::default()
            },
            ..CharacterSheet::default()
        };
        let sheet = CharacterSheet {
            id: RecordId::from_name(&id?),
            name: name?,
            ..sheet
        };
        Some(CastMember { sheet, playable })
    }
}
