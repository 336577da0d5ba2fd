//! Character cards, and the macros in them and in lore.

use footlight_story::RecordId;

use super::Guest;
use crate::contract::{Result, cards, macros};

impl macros::Host for Guest {
    async fn expand(
        &mut self,
        text: String,
        label: String,
        character: Option<String>,
    ) -> Result<macros::Expansion> {
        self.require_story()?;
        let character = character.map(RecordId);
        let expansion = self.host.expand(&text, &label, character.as_ref()).await?;
        Ok(macros::Expansion {
            text: expansion.text,
            hidden_keys: expansion.hidden_keys,
        })
    }

    fn preview(
        &mut self,
        text: String,
        label: String,
        character: Option<String>,
    ) -> Result<String> {
        self.require_story()?;
        let character = character.map(RecordId);
        Ok(self.host.preview(&text, &label, character.as_ref()).text)
    }

    fn varies(&mut self, text: String, character: Option<String>) -> Result<bool> {
        self.require_story()?;
        let character = character.map(RecordId);
        Ok(self.host.preview(&text, "", character.as_ref()).varies())
    }
}

impl cards::Host for Guest {
    async fn get(&mut self, character: String, original: String) -> Result<Option<cards::Card>> {
        self.require_story()?;
        self.host.card(&RecordId(character), &original).await
    }
}
