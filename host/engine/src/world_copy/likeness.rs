//! Recognising a world, and its characters, by more than their ids.

use std::collections::{BTreeMap, HashMap, HashSet};

use footlight_content::{CastMember, World, WorldInfo};
use footlight_story::{CharacterSheet, RecordId, fold_name};

use super::{Originals, hash, key};
use crate::story::Story;
use crate::{Library, Result};

/// In bytes. Unrelated worlds may well share a heading or a short line.
const TELLING_LINE: usize = 24;

/// Texts, any of which two versions of a world are likely to share and two worlds are not.
fn marks<'a>(
    info: &WorldInfo,
    sheets: impl Iterator<Item = &'a CharacterSheet>,
) -> HashSet<String> {
    let lines = info.setting.iter().flat_map(|passage| passage.text.lines());
    let lines = lines.filter(|line| line.len() >= TELLING_LINE);
    let cast = sheets.flat_map(|sheet| [sheet.name.as_str(), &sheet.description]);
    let texts = [info.name.as_str(), &info.summary].into_iter();
    let mut marks: HashSet<String> = texts.chain(lines).map(fold_name).collect();
    marks.extend(cast.map(fold_name));
    marks.remove("");
    marks
}

fn name(sheet: &CharacterSheet) -> Option<String> {
    Some(fold_name(&sheet.name))
}

/// What a new name leaves as it was, if there is enough of it to go by.
fn portrayal(sheet: &CharacterSheet) -> Option<String> {
    let parts = [
        &sheet.title,
        &sheet.description,
        &sheet.voice,
        &sheet.secret,
    ];
    (!sheet.description.is_empty()).then(|| hash(&parts))
}

type Sign = fn(&CharacterSheet) -> Option<String>;

/// The ids of the sheets that share their sign with no other, by that sign.
fn unique(sheets: &[&CharacterSheet], sign: Sign) -> HashMap<String, RecordId> {
    let mut all: HashMap<String, Option<RecordId>> = HashMap::new();
    for (sign, id) in sheets.iter().filter_map(|it| Some((sign(it)?, &it.id))) {
        let shared = all.entry(sign).and_modify(|only| *only = None);
        shared.or_insert_with(|| Some(id.clone()));
    }
    let alone = all.into_iter().filter_map(|(sign, id)| Some((sign, id?)));
    alone.collect()
}

impl Story {
    /// Whether a world could be another version of the story's. An id alone does not say so.
    pub async fn is_from(&self, library: &Library, world: &World) -> Result<bool> {
        let own = marks(&self.authored.world, self.authored.sheets.iter());
        let cast = world.characters.iter().map(|member| &member.sheet);
        if !own.is_disjoint(&marks(&world.info, cast)) {
            return Ok(true);
        }
        let stored = library.store().authored(self.head().story).await?.pop();
        let Originals(originals) = stored.unwrap_or_default();
        let mut lore = world.lore.iter();
        Ok(lore.any(|entry| originals.get(&key(entry)) == Some(&hash(entry))))
    }

    /// Gives a newcomer the id of a character who has just left the world, if each is plainly the
    /// other. Returns all such ids so far, by those that the world has.
    pub(super) fn keep_ids(
        &self,
        cast: &mut [CastMember],
        Originals(originals): &Originals,
    ) -> BTreeMap<RecordId, RecordId> {
        let written: HashSet<RecordId> = cast.iter().map(|it| it.sheet.id.clone()).collect();
        let mut renamed = self.authored.basis.renamed.clone();
        renamed.retain(|new, old| written.contains(new) && !written.contains(old));
        let sheets = &self.authored.sheets;
        for sign in [name as Sign, portrayal] {
            let has_left = |sheet: &&CharacterSheet| {
                let is_found =
                    written.contains(&sheet.id) || renamed.values().any(|id| *id == sheet.id);
                !is_found && originals.contains_key(&key(*sheet))
            };
            let is_new = |sheet: &&CharacterSheet| {
                !renamed.contains_key(&sheet.id)
                    && !originals.contains_key(&key(*sheet))
                    && sheets.iter().all(|known| known.id != sheet.id)
            };
            let left = unique(&Vec::from_iter(sheets.iter().filter(has_left)), sign);
            let newcomers = cast.iter().map(|member| &member.sheet).filter(is_new);
            for (sign, new) in unique(&Vec::from_iter(newcomers), sign) {
                renamed.extend(left.get(&sign).map(|old| (new, old.clone())));
            }
        }
        for member in cast {
            if let Some(old) = renamed.get(&member.sheet.id) {
                member.sheet.id = old.clone();
            }
        }
        renamed
    }
}
