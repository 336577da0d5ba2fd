//! Filling in the macros of a story's authored text, where no turn is being played.

use footlight_content::WorldInfo;
use footlight_story::macros::Macros;
use footlight_story::{CharacterSheet, KnownTo, LoreEntry, Lorebook, RecordId};
use jiff::civil::DateTime;

use crate::story::Authored;

/// What macros stand for all through a story.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub world: &'a str,
    pub sheets: &'a [CharacterSheet],
    pub player: &'a RecordId,
    pub luck: u64,
    /// When the story was read, so that text in a prompt's prefix does not follow the clock.
    pub time: DateTime,
}

pub(crate) fn now() -> DateTime {
    jiff::ZonedDateTime::now().datetime()
}

impl Authored {
    pub fn wording(&self) -> Wording<'_> {
        Wording {
            world: &self.world.name,
            sheets: &self.sheets,
            player: &self.seating.current,
            luck: self.basis.luck,
            time: self.read_at,
        }
    }
}

impl<'a> Wording<'a> {
    /// Chance is drawn once for the story.
    pub fn macros(self, owner: Option<&RecordId>) -> Macros<'a> {
        Macros {
            story_seed: self.luck,
            turn_seed: self.luck,
            now: self.time,
            ..Macros::new(self.world, self.sheets, self.player, owner)
        }
    }

    /// The sheets as play state has them.
    pub fn sheets(self) -> impl Iterator<Item = CharacterSheet> {
        self.sheets.iter().map(move |sheet| {
            let mut worded = sheet.clone();
            for (field, text) in [
                ("title", &mut worded.title),
                ("description", &mut worded.description),
                ("voice", &mut worded.voice),
                ("secret", &mut worded.secret),
            ] {
                self.fill(text, &sheet.label(field), Some(&sheet.id));
            }
            worded
        })
    }

    pub fn fill_setting(self, world: &mut WorldInfo) {
        for (index, passage) in world.setting.iter_mut().enumerate() {
            self.fill(&mut passage.text, &format!("setting/{index}"), None);
        }
    }

    fn fill(self, text: &mut String, label: &str, owner: Option<&RecordId>) {
        if Macros::might_be_in(text) {
            *text = self.macros(owner).expand(text, label).text;
        }
    }

    /// In an actor's keys, `{{char}}` is the character who is played.
    pub fn lorebook(self, mut entries: Vec<LoreEntry>, actor: Option<&RecordId>) -> Lorebook {
        // A filter may name a card's file, where plugins know only characters' names.
        for rules in entries.iter_mut().map(|entry| &mut entry.activation) {
            for name in rules.only_with.iter_mut().chain(&mut rules.never_with) {
                if let Some(sheet) = self.sheets.iter().find(|sheet| sheet.card.file == *name) {
                    name.clone_from(&sheet.name);
                }
            }
        }
        Lorebook::with_macros(entries, |known_to: &KnownTo| {
            let owner = actor.or(known_to.keepers().first());
            // A key has no use for a whole description.
            Macros {
                sheet: None,
                persona: "",
                ..self.macros(owner)
            }
        })
    }
}
