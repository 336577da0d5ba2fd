//! Translating what is shown of a story that has not begun. Nothing is stored.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Surface, Translator, Wanted};
use crate::run::{Run, Services};
use crate::{Error, Library, NewStory, Result};

/// A card can have hundreds of greetings, and one press must not pay for them all.
const MOST_TEXTS: usize = 96;

impl Library {
    /// Whether a plugin that translates would be on.
    pub fn has_translator(&self, story: &NewStory) -> bool {
        self.preview(story).is_ok_and(|it| Translator::is_in(&it))
    }

    /// Those of the texts that the story's translator puts into the player's language, as panels.
    pub async fn translate_setup(
        &self,
        story: &NewStory,
        texts: &[String],
    ) -> Result<HashMap<String, String>> {
        let (services, _) = Services::apart(self);
        let authored = Arc::new(self.authored_of(story)?.1);
        let run = Run::new(&services, &authored, None, Vec::new()).await;
        let translator = Translator::in_run(&run, authored.blank_state()).await;
        let Some(translator) = translator.filter(|it| it.nothing_yet().covers(Surface::Panels))
        else {
            return Err(Error::request(
                "The translator needs your language, other than the story's, and panels turned on.",
            ));
        };
        let wanted = (texts.iter()).filter_map(|it| Wanted::new(Surface::Panels, it, None, None));
        let pieces = Vec::from_iter(wanted.map(|it| it.piece).take(MOST_TEXTS));
        let name = translator.callee.plugin.name();
        let answers = translator
            .translate(&run, authored.blank_state(), Surface::Panels, &pieces)
            .await
            .map_err(|failure| Error::request(format!("{name} {failure}")))?;
        let pairs = pieces.into_iter().zip(answers);
        Ok(pairs
            .filter_map(|(piece, answer)| Some((piece.text, answer?)))
            .collect())
    }
}
