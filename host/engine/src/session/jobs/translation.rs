//! Translating one batch of texts, and remembering what not to ask for again.

use std::collections::HashSet;
use std::sync::Arc;

use footlight_store::{StoreError, Translation};
use footlight_story::text::counted;
use parking_lot::Mutex;

use super::{Failure, Job, Jobs, Outcome, Worker};
use crate::Surface;
use crate::run::Run;
use crate::story::Story;
use crate::trace::{Recording, Work};
use crate::translation::{Translator, Wanted};

#[derive(Clone, Default)]
pub struct Setbacks(Arc<Mutex<Noted>>);

#[derive(Default)]
struct Noted {
    /// Texts that the plugin has answered for, even if with nothing.
    answered: HashSet<blake3::Hash>,
    /// Surfaces on which a call has failed since the last turn.
    resting: Vec<Surface>,
    /// Whether the player has been told of a setback since then.
    is_told: bool,
}

impl Setbacks {
    pub fn allow(&self, surface: Surface, key: &blake3::Hash) -> bool {
        let noted = self.0.lock();
        !noted.resting.contains(&surface) && !noted.answered.contains(key)
    }

    /// A turn has been played, so calls that failed may be made again.
    pub fn forgive(&self) {
        let mut noted = self.0.lock();
        noted.resting.clear();
        noted.is_told = false;
    }

    pub fn clear(&self) {
        *self.0.lock() = Noted::default();
    }
}

impl Jobs {
    pub fn is_translating(&self) -> bool {
        let mut workers = self.running.keys();
        workers.any(|worker| matches!(worker, Worker::Translation(_)))
    }

    pub fn stop_translating(&mut self) {
        self.running
            .retain(|worker, _| !matches!(worker, Worker::Translation(_)));
    }

    /// The texts are all of one surface.
    pub fn translate(
        &mut self,
        run: Arc<Run>,
        story: &Story,
        translator: Translator,
        batch: Vec<Wanted>,
        setbacks: Setbacks,
    ) {
        let (services, plugin) = (run.services.clone(), translator.callee.plugin.clone());
        let (head, state) = (story.head(), story.state.clone());
        let surface = batch.first().map_or(Surface::Panels, |it| it.surface);
        let worker = Worker::Translation(plugin.id().clone());
        if !self.is_free(&worker) {
            return;
        }
        let label = Some(plugin.name().to_owned());
        let recording = Recording::of_job(&run, head, Work::Translation, plugin.name());
        let work = async move {
            let pieces = Vec::from_iter(batch.iter().map(|it| it.piece.clone()));
            let keys = Vec::from_iter(pieces.iter().map(|it| translator.key(&it.text)));
            let missing = match translator.translate(&run, state, surface, &pieces).await {
                Err(_) if run.is_overtaken() => return Ok(Outcome::Overtaken),
                Err(failure) => Err(failure.to_string()),
                Ok(texts) => {
                    let answers = texts.into_iter().zip(&keys).zip(&batch);
                    let made = Vec::from_iter(answers.filter_map(|((text, key), wanted)| {
                        Some(Translation {
                            key: *key,
                            position: wanted.position,
                            text: text?,
                        })
                    }));
                    let store = run.services.library.store();
                    match store.add_translations(head, &made).await {
                        Err(StoreError::Moved) => return Ok(Outcome::Overtaken),
                        Err(error) => Err(format!("failed: {error}")),
                        Ok(()) => Ok(batch.len() - made.len()),
                    }
                }
            };

            let mut noted = setbacks.0.lock();
            match missing {
                Ok(_) => noted.answered.extend(keys),
                Err(_) => noted.resting.push(surface),
            }
            let has_failed = missing.is_err();
            if !has_failed {
                run.trace.committed(None);
            }
            let cause = match missing {
                Ok(0) => return Ok(Outcome::Done),
                Ok(count) => {
                    let texts = counted(batch.len(), "text", "texts");
                    format!("had no translation for {count} of {texts}")
                }
                Err(cause) => cause,
            };
            if !std::mem::replace(&mut noted.is_told, true) {
                let message = format!(
                    "{} {}. The original is shown, and /retranslate tries again.",
                    plugin.name(),
                    cause.trim_end_matches('.')
                );
                run.services.outbox.notice(Some(plugin.id()), message);
            }
            Ok(match has_failed {
                true => Outcome::Untranslated(Failure::new(format!("{} {cause}", plugin.name()))),
                false => Outcome::Done,
            })
        };
        let job = Job {
            label,
            source: Some(head),
            ..Job::spawn(&services, &worker, Some(recording), work)
        };
        self.reader_waits = surface == Surface::Narration;
        self.running.insert(worker, job);
        self.announce(&services);
    }
}
