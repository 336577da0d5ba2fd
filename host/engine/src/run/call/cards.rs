//! What one call is given of cards and macros, and what other plugins add to an actor's prompt.

use footlight_sandbox::contract::cards::Card;
use footlight_sandbox::contract::{Block, Result};
use footlight_sandbox::{Export, Host};
use footlight_story::macros::{Expansion, Macros};
use footlight_story::{RecordId, StoryAccess};

use super::Call;
use crate::run::Callee;
use crate::run::macros::{self, Reader};

impl Call {
    pub(super) fn playing(&self) -> Option<&RecordId> {
        self.callee.playing.as_ref().map(|character| &character.id)
    }

    pub(super) async fn expand_text(
        &self,
        text: &str,
        label: &str,
        owner: Option<&RecordId>,
    ) -> Result<Expansion> {
        let has_macros = Macros::might_be_in(text);
        self.with_macros(owner, has_macros, "", |macros, _| {
            macros.expand(text, label)
        })
        .await
    }

    pub(super) async fn card_of(&self, id: &RecordId, original: &str) -> Result<Option<Card>> {
        let sheet = self.run.authored.sheets.iter().find(|it| it.id == *id);
        let Some(sheet) = sheet.filter(|_| self.playing().is_none_or(|own| own == id)) else {
            return Ok(None);
        };
        let lasting = self.run.lasting_macros(Some(id), self.playing());
        let has_macros = macros::has_macros(sheet);
        let card = self.with_macros(Some(id), has_macros, original, |macros, original| {
            macros::card(sheet, original, macros, lasting)
        });
        card.await.map(Some)
    }

    /// Stages the variables that `read` sets.
    async fn with_macros<T>(
        &self,
        owner: Option<&RecordId>,
        wants_messages: bool,
        original: &str,
        read: impl for<'a> FnOnce(&mut Macros<'a>, &'a str) -> T,
    ) -> Result<T> {
        if wants_messages {
            let last = || self.run.last_messages(self.playing());
            let last = self
                .clock
                .stopped_during(self.messages.get_or_try_init(last));
            last.await.map_err(|error| self.run.read_failed(error))?;
        }
        // Secret lore can set a variable.
        let access = self.callee.plugin.manifest().permissions.story;
        let has_variables = access == StoryAccess::Secrets && self.playing().is_none();
        let state = self.state();
        let reader = Reader {
            playing: self.playing(),
            state: has_variables.then_some(&state),
            messages: self.messages.get(),
            seed: self.roll("macros"),
        };
        let mut macros = self.run.macros(owner, &reader);
        let found = read(&mut macros, original);
        let changes = macros::variables_set(macros, &state);
        if has_variables && !self.callee.is_read_only && !changes.is_empty() {
            self.stage(changes)?;
        }
        Ok(found)
    }

    /// The plugins are asked once, however often the actor asks.
    pub(super) async fn blocks_for_actor(&self) -> Result<Vec<Block>> {
        let is_actor = |_: &_| self.callee.export == Export::Actor;
        let Some(character) = self.callee.playing.clone().filter(is_actor) else {
            return Err(self.out_of_place("only `perform` can ask for those blocks".to_owned()));
        };
        let gather = async || {
            let mut all = Vec::new();
            for callee in self.run.callees(Export::ActorContext) {
                let callee = Callee {
                    playing: Some(character.clone()),
                    ..callee
                };
                let person = character.clone().into();
                let blocks = self
                    .run
                    .contribute(&callee, &self.stage, |call| call.actor_blocks(&person));
                all.extend(blocks.await.unwrap_or_default());
            }
            all
        };
        Ok(self.actor_blocks.get_or_init(gather).await.clone())
    }
}
