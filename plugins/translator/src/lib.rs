//! Translates what the player sees into their language, and what they send into the story's.

mod answer;
mod batch;
mod language;

use footlight_sdk::translation::{self, Offer, Piece, Surface};
use footlight_sdk::{Result, player, settings, story};
use serde::Deserialize;

use crate::batch::Task;

struct Translator;
footlight_sdk::plugin!(Translator: translation);

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Settings {
    language: String,
    story_language: String,
    narration: bool,
    input: bool,
    suggestions: bool,
    panels: bool,
    guidance: String,
}

impl Settings {
    /// With both languages as a model is told of them.
    fn load() -> Result<Self> {
        let given: Self = settings::load()?;
        let story_language = match given.story_language.trim() {
            "" => story::get_world()?.locale,
            named => named.to_owned(),
        };
        Ok(Self {
            language: language::name(&given.language),
            story_language: language::name(&story_language),
            guidance: given.guidance.trim().to_owned(),
            ..given
        })
    }
}

impl translation::Guest for Translator {
    fn get_offer() -> Result<Offer> {
        let settings = Settings::load()?;
        let (theirs, storys) = (&settings.language, &settings.story_language);
        if theirs.is_empty() {
            player::notify(
                "Say which language you read, in the Plugins tab or as in \
                 /set translator.language=Spanish",
            );
        }
        let switches = [
            (Surface::Narration, settings.narration),
            (Surface::Input, settings.input),
            (Surface::Suggestions, settings.suggestions),
            (Surface::Panels, settings.panels),
        ];
        let is_needed = !theirs.is_empty() && !language::covers(theirs, storys);
        let on = switches.into_iter().filter(|(_, on)| *on && is_needed);
        Ok(Offer {
            surfaces: on.map(|(surface, _)| surface).collect(),
            edition: [storys, theirs, &settings.guidance]
                .map(|part| part.to_lowercase())
                .join("\n"),
        })
    }

    fn translate(surface: Surface, pieces: Vec<Piece>) -> Result<Vec<Option<String>>> {
        let settings = Settings::load()?;
        let (theirs, storys) = (&*settings.language, &*settings.story_language);
        let (surface, from, to) = match surface {
            Surface::Narration => ("narration", storys, theirs),
            Surface::Suggestions => ("suggestions", storys, theirs),
            Surface::Panels => ("panels", storys, theirs),
            Surface::Input => ("input", theirs, storys),
        };
        let task = Task {
            surface,
            from,
            to,
            guidance: &settings.guidance,
        };
        task.translate(&pieces)
    }
}
