//! The plugin that translates a story, and what it has made so far.

use std::sync::Arc;

use footlight_content::Composition;
use footlight_sandbox::contract::translation::{Offer, Piece};
use footlight_sandbox::{Export, Failure, contract};
use footlight_story::{Entry, Stage, State, StoryId, limits};

use super::{Surface, Translations, Wanted, wanted_of_entry};
use crate::run::{Callee, Run, Services, shared};
use crate::story::Story;
use crate::{Library, Result};

/// Entries whose translations are read in one query.
const PAGE: usize = 256;

#[derive(Clone)]
pub(crate) struct Translator {
    pub callee: Callee,
    offer: Offer,
}

impl Translator {
    /// Unless a plugin may translate, this waits for none to load.
    pub async fn of(services: &Services, story: &Story) -> Option<Self> {
        if !Self::is_in(&story.authored.composition) {
            return None;
        }
        Self::in_run(&Run::at_head(services, story).await, story.state.clone()).await
    }

    pub(super) fn is_in(composition: &Composition) -> bool {
        let mut active = composition.active();
        active.any(|choice| choice.plugin.manifest.permissions.translate)
    }

    pub(super) async fn in_run(run: &Arc<Run>, state: State) -> Option<Self> {
        let mut offering = run.callees(Export::Translation).into_iter();
        let callee = offering.find(|callee| callee.plugin.manifest().permissions.translate)?;
        let asked = Callee {
            is_read_only: true,
            ..callee.clone()
        };
        let stage = shared(Stage::new(state, &[]));
        let offer = run.contribute(&asked, &stage, |call| call.get_offer());
        let offer = offer.await.filter(|offer| !offer.surfaces.is_empty())?;
        Some(Self { callee, offer })
    }

    /// Whether what one has made will do for the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let [one, two] = [self, other].map(|it| &it.callee.plugin);
        one.id() == two.id() && one.compiled.hash == two.compiled.hash && self.offer == other.offer
    }

    pub fn nothing_yet(&self) -> Translations {
        Translations {
            surfaces: self.offer.surfaces.clone(),
            ..Translations::default()
        }
    }

    /// Only the plugin knows which of its settings matter, and a translation may have cost money.
    pub fn key(&self, text: &str) -> blake3::Hash {
        let parts = (self.callee.plugin.id(), &self.offer.edition, text);
        blake3::hash(&serde_json::to_vec(&parts).unwrap_or_default())
    }

    /// Adds what has been stored of these texts, and returns whether any of it is new.
    pub async fn recall(
        &self,
        library: &Library,
        story: StoryId,
        wanted: &[Wanted],
        known: &mut Translations,
    ) -> Result<bool> {
        let covered = wanted.iter().filter(|it| known.covers(it.surface));
        let texts = covered.map(|it| &it.piece.text);
        let unknown = Vec::from_iter(texts.filter(|text| !known.texts.contains_key(*text)));
        if unknown.is_empty() {
            return Ok(false);
        }
        let keys = Vec::from_iter(unknown.iter().map(|text| self.key(text)));
        let found = library.store().translations(story, &keys).await?;
        let is_news = !found.is_empty();
        for (index, translated) in found {
            known.texts.insert(unknown[index].clone(), translated);
        }
        Ok(is_news)
    }

    /// A blank answer counts as none. It is up to the caller to tell the player of a failure.
    pub async fn translate(
        &self,
        run: &Arc<Run>,
        state: State,
        surface: Surface,
        pieces: &[Piece],
    ) -> Result<Vec<Option<String>>, Failure> {
        let stage = shared(Stage::new(state, &[]));
        let call = run.call(&self.callee, &stage, async |call| {
            let limit = match surface {
                Surface::Input => limits::ACTION,
                _ => limits::REPLY,
            };
            check(call.translate(surface, pieces).await?, pieces.len(), limit)
        });
        let outcome = call.await;
        if !run.is_overtaken() {
            run.services.judge(&self.callee, outcome.as_ref().err());
        }
        let trimmed = |text: String| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        Ok(outcome?
            .into_iter()
            .map(|it| it.and_then(trimmed))
            .collect())
    }
}

fn check(
    texts: Vec<Option<String>>,
    pieces: usize,
    limit: usize,
) -> Result<Vec<Option<String>>, Failure> {
    let fault = if texts.len() != pieces {
        format!("it gave {} answers for {pieces} pieces", texts.len())
    } else if texts.iter().flatten().any(|text| text.len() > limit) {
        format!("it made a text of more than {} KiB", limit >> 10)
    } else {
        return Ok(texts);
    };
    Err(Failure::Error(contract::Error::Failed(fault)))
}

impl Library {
    /// Entries as a player last had them translated. No model is called.
    pub async fn translated(&self, id: StoryId, entries: Vec<Entry>) -> Result<Vec<Entry>> {
        let (services, _) = Services::apart(self);
        let story = Story::load(self, id).await?;
        let translator = Translator::of(&services, &story).await;
        let (mut entries, mut translated) = (entries.into_iter(), Vec::new());
        while entries.len() > 0 {
            let mut page = Vec::from_iter(entries.by_ref().take(PAGE));
            let mut known = Translations::default();
            if let Some(translator) = &translator {
                page = services.on_screen(&story, page).await?;
                known = translator.nothing_yet();
                let wanted = Vec::from_iter(page.iter().flat_map(wanted_of_entry));
                translator.recall(self, id, &wanted, &mut known).await?;
            }
            translated.extend(
                page.into_iter()
                    .map(|entry| known.entry(&entry).unwrap_or(entry)),
            );
        }
        Ok(translated)
    }
}
