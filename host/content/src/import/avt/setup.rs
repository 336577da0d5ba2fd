//! A story's mode and settings, as a pack and the settings of whichever plugins have them.

use footlight_story::{Seat, StageKind};
use serde_json::{Value, json};

use super::{id, words};
use crate::import::loose;
use crate::wording::quote;
use crate::{Catalog, Choices, Composition, Manifest};

const CREATIVE: &str = "creative-writing";
const ANY_LENGTH: &str = "dynamic";
/// A narrator's settings, and Aventuras's names for them.
const NARRATION: [(&str, &str, &[&str]); 3] = [
    ("perspective", "pov", &["first", "second", "third"]),
    ("tense", "tense", &["past", "present"]),
    ("length", "targetLength", &["short", "medium", "long"]),
];
/// Aventuras's usual chapter length. Footlight's own suits the model's context instead.
const USUAL_THRESHOLD: u32 = 16_000;

#[derive(Debug, Default)]
pub struct AvtSetup {
    /// Whether the player directs the story rather than acts in it.
    pub(super) is_author: bool,
    narration: Vec<(&'static str, String)>,
    chapters: Vec<(&'static str, String)>,
}

impl AvtSetup {
    pub(super) fn read(story: &Value) -> Self {
        let (settings, memory) = (&story["settings"], &story["memoryConfig"]);
        let narration = NARRATION.iter();
        let threshold = loose::count(&memory["tokenThreshold"]).filter(|n| *n != USUAL_THRESHOLD);
        // Aventuras counts entries, of which a turn has two.
        let buffer = loose::count(&memory["chapterBuffer"]).map(|entries| entries.div_ceil(2));
        let chapters = [
            ("automatic", id(&memory["autoSummarize"])),
            ("threshold", threshold.map(|tokens| tokens.to_string())),
            ("buffer", buffer.map(|turns| turns.to_string())),
        ];
        Self {
            is_author: words(&story["mode"]) == CREATIVE,
            narration: narration
                .filter_map(|(key, theirs, _)| Some((*key, id(&settings[theirs])?)))
                .collect(),
            chapters: (chapters.into_iter())
                .filter_map(|(key, value)| Some((key, value?)))
                .collect(),
        }
    }

    /// A story that is being played with these plugins, from this seat.
    pub fn of(composition: &Composition, seat: Seat) -> Self {
        let narrator = composition
            .active()
            .find(|one| one.plugin.manifest.narrates());
        let value = |key: &str| {
            let mut settings = narrator?.settings.iter();
            Some(
                settings
                    .find(|one| one.setting.key == key)?
                    .value
                    .to_string(),
            )
        };
        Self {
            is_author: seat != Seat::Player,
            narration: (NARRATION.iter())
                .filter_map(|(key, ..)| Some((*key, value(key)?)))
                .collect(),
            chapters: Vec::new(),
        }
    }

    /// Sets the mode and the settings in a story's record, over any that it came with.
    pub(crate) fn write(&self, story: &mut Value) {
        story["mode"] = json!(if self.is_author {
            CREATIVE
        } else {
            "adventure"
        });
        if !story["settings"].is_object() {
            story["settings"] = json!({});
        }
        let settings = &mut story["settings"];
        for (key, theirs, choices) in NARRATION {
            let value = self.narration.iter().find(|(own, _)| *own == key);
            let value = value.filter(|(_, value)| choices.contains(&value.as_str()));
            // Here a length that follows the scene is the usual one.
            let stays = |value: &str| value == "medium" && settings[theirs] == ANY_LENGTH;
            if let Some((_, value)) = value.filter(|(_, value)| !stays(value)) {
                settings[theirs] = json!(value);
            }
        }
        // The entries are no longer HTML.
        settings["visualProseMode"] = false.into();
    }

    /// The id of the pack to play it with, unless the usual one suits it.
    pub fn pack<'a>(&self, catalog: &'a Catalog) -> Option<&'a str> {
        let mut packs = catalog.packs.values();
        let pack = packs.find(|pack| self.is_author && pack.seat == Some(Seat::Author));
        pack.map(|pack| pack.id.as_str())
    }

    /// A value that a plugin does not take is left to that plugin's default.
    pub fn choices(&self, catalog: &Catalog, warnings: &mut Vec<String>) -> Choices {
        let mut choices = Choices::default();
        for plugin in catalog.plugins.values() {
            let manifest = &plugin.manifest;
            for (key, text) in self.for_plugin(manifest) {
                let setting = manifest.settings.iter().find(|setting| setting.key == *key);
                if let Some(Ok(value)) = setting.map(|setting| setting.kind.parse(text)) {
                    choices.set(&manifest.id, key, value);
                }
            }
        }
        for (key, text) in self.narration.iter().chain(&self.chapters) {
            let is_taken = choices.settings.values().any(|set| set.contains_key(*key));
            if !is_taken && text != ANY_LENGTH {
                let text = quote(text);
                warnings.push(format!(
                    "The {key} setting cannot be {text} here, so it has its usual value."
                ));
            }
        }
        choices
    }

    fn for_plugin(&self, manifest: &Manifest) -> &[(&'static str, String)] {
        if manifest.narrates() {
            &self.narration
        } else if manifest.permissions.stage.contains(&StageKind::Chapters) {
            &self.chapters
        } else {
            &[]
        }
    }
}
