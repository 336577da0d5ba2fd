//! Making lore act as it did under one user's settings.

use std::collections::{BTreeSet, HashMap};

use footlight_story::LoreEntry;
use serde_json::Value;

use super::settings::{fields, text, texts};
use super::stem;
use crate::import::loose;
use crate::import::lorebook::Fields;
use crate::import::lorebook::entry::DEEPEST_SCAN;

/// A fresh installation's, which is Footlight's too.
const USUAL_DEPTH: u32 = 2;

/// Only what differs from the usual is set.
#[derive(Debug, Default)]
pub struct LoreSettings {
    scan_depth: Option<u32>,
    whole_words: Option<bool>,
    case_sensitive: Option<bool>,
    group_scoring: Option<bool>,
    prevent_recursion: bool,
    /// The cards' keys, by the id of a tag.
    tagged: HashMap<String, Vec<String>>,
}

impl LoreSettings {
    /// `lore` is the part of `settings` that is about World Info.
    pub(super) fn of(settings: &Value, lore: &Value) -> Self {
        let unusual = |key: &str, usual| lore[key].as_bool().filter(|it| *it != usual);
        let mut tagged = HashMap::<_, Vec<_>>::new();
        for (file, tags) in fields(&settings["tag_map"]) {
            for tag in texts(tags) {
                tagged.entry(tag).or_default().push(stem(file));
            }
        }
        let depth = loose::count(&lore["world_info_depth"]).map(|depth| depth.min(DEEPEST_SCAN));
        Self {
            scan_depth: depth.filter(|depth| *depth != USUAL_DEPTH),
            whole_words: unusual("world_info_match_whole_words", true),
            case_sensitive: unusual("world_info_case_sensitive", false),
            group_scoring: unusual("world_info_use_group_scoring", false),
            prevent_recursion: unusual("world_info_recursive", true).is_some(),
            tagged,
        }
    }

    /// Gives an entry the settings that it left to the app, and its filter the cards' file names.
    pub fn apply_to(&self, entry: &mut LoreEntry) {
        let tags = tags_of(entry);
        let rules = &mut entry.activation;
        rules.scan_depth = rules.scan_depth.or(self.scan_depth);
        rules.whole_words = rules.whole_words.or(self.whole_words);
        rules.case_sensitive = rules.case_sensitive.or(self.case_sensitive);
        rules.group_scoring = rules.group_scoring.or(self.group_scoring);
        rules.prevent_recursion |= self.prevent_recursion;
        if let Some((tags, is_exclude)) = tags {
            let tagged = tags.iter().filter_map(|tag| self.tagged.get(tag));
            let tagged = BTreeSet::from_iter(tagged.flatten().cloned());
            if is_exclude {
                rules.never_with.extend(tagged);
            } else if rules.only_with.is_empty() {
                rules.only_with.extend(tagged);
            } else {
                rules.only_with.retain(|name| tagged.contains(name));
            }
            // It is for nobody, and an empty list would mean everybody.
            rules.enabled &= is_exclude || !rules.only_with.is_empty();
        }
        for name in rules.only_with.iter_mut().chain(&mut rules.never_with) {
            name.push_str(".png");
        }
    }
}

pub fn filters_by_tag(entry: &LoreEntry) -> bool {
    tags_of(entry).is_some()
}

/// The tags in an entry's filter, and whether it is for all but them.
fn tags_of(entry: &LoreEntry) -> Option<(Vec<String>, bool)> {
    Fields::new(entry.foreign.clone()).peek(&["characterfilter"], |filter| {
        let tags = Vec::from_iter(filter["tags"].as_array()?.iter().map(text));
        (!tags.is_empty()).then(|| (tags, filter["isExclude"] == true))
    })
}
