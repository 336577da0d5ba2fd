//! Plugins' changes to the story's text on its way to a model or the screen.

mod relay;

use std::collections::HashMap;
use std::sync::Arc;

use footlight_models::count_tokens;
use footlight_sandbox::Export;
pub(crate) use footlight_sandbox::contract::rewrite::Destination;
use footlight_sandbox::contract::rewrite::Piece;
use footlight_sandbox::{Failure, contract};
use footlight_store::Rewrite;
use footlight_story::{Body, Entry, Stage, State, limits};
pub(crate) use relay::Relay;
use tokio::sync::Mutex;

use crate::Result;
use crate::run::{Callee, Run, Services, shared};
use crate::story::Story;

const REMEMBERED: usize = 4_096;

/// What has been rewritten in this session, or failed to be and is not tried again.
#[derive(Default)]
pub(crate) struct Rewritten(Mutex<HashMap<blake3::Hash, Rewrite>>);

/// The plugins that rewrite text for one destination, in their order.
pub(crate) struct Rewriter {
    run: Arc<Run>,
    destination: Destination,
    callees: Vec<Callee>,
}

impl Services {
    /// Entries as the screen shows them. Unless a plugin rewrites, this waits for none to load.
    pub async fn on_screen(&self, story: &Story, entries: Vec<Entry>) -> Result<Vec<Entry>> {
        let mut active = story.authored.composition.active();
        if !active.any(|choice| choice.plugin.manifest.permissions.rewrite) {
            return Ok(entries);
        }
        let run = Run::at_head(self, story).await;
        run.rewritten(Destination::Screen, entries).await
    }
}

impl Run {
    pub async fn rewriter(&self, destination: Destination) -> Option<Rewriter> {
        let mut offering = self.callees(Export::Rewrite);
        offering.retain(|callee| callee.plugin.manifest().permissions.rewrite);
        if offering.is_empty() || self.is_raw {
            return None;
        }
        let (run, mut callees) = (self.raw(), Vec::new());
        for callee in offering {
            let stage = shared(Stage::new(State::default(), &[]));
            let ask = async || {
                let asked = run.contribute(&callee, &stage, |call| call.destinations());
                asked.await.unwrap_or_default()
            };
            if callee
                .plugin
                .destinations
                .get_or_init(ask)
                .await
                .contains(&destination)
            {
                callees.push(callee);
            }
        }
        (!callees.is_empty()).then_some(Rewriter {
            run,
            destination,
            callees,
        })
    }

    pub async fn rewritten(&self, to: Destination, mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
        if let Some(rewriter) = self.rewriter(to).await {
            rewriter.entries(&mut entries).await?;
        }
        Ok(entries)
    }
}

impl Rewriter {
    async fn entries(&self, entries: &mut [Entry]) -> Result<()> {
        let keys = self.keys(entries);
        // Held throughout, so that calls side by side do not repeat each other's work or failure.
        let mut known = self.run.services.rewritten.0.lock().await;
        if known.len() > REMEMBERED {
            known.clear();
        }
        let store = self.run.services.library.store();
        let stored_in = self
            .run
            .story()
            .filter(|_| self.destination == Destination::Model);
        let unknown = Vec::from_iter(keys.iter().copied().filter(|key| !known.contains_key(key)));
        if let Some(story) = stored_in.filter(|_| !unknown.is_empty()) {
            known.extend(store.rewrites(story, &unknown).await?);
        }

        let new = keys
            .iter()
            .zip(&*entries)
            .filter(|(key, _)| !known.contains_key(key));
        let (new_keys, new): (Vec<blake3::Hash>, Vec<&Entry>) = new.unzip();
        if !new.is_empty() {
            let (made, is_whole) = self.rewrite(&new).await;
            let made = Vec::from_iter(new_keys.into_iter().zip(made));
            if let Some(story) = stored_in.filter(|_| is_whole) {
                store.add_rewrites(story, &made).await?;
            }
            known.extend(made);
        }
        for (entry, key) in entries.iter_mut().zip(&keys) {
            if let Some(Some((body, tokens))) = known.get(key) {
                entry.rewrite(body.clone(), *tokens);
            }
        }
        Ok(())
    }

    /// What each entry's rewrite is kept under: all that could make it come out differently.
    fn keys(&self, entries: &[Entry]) -> Vec<blake3::Hash> {
        let mut rules = blake3::Hasher::new();
        let narrator = self.run.plugins.narrator();
        let narrator = narrator.as_ref().map(|plugin| plugin.id());
        rules.update(format!("{:?} {narrator:?}", self.destination).as_bytes());
        for Callee { plugin, .. } in &self.callees {
            rules.update(format!("{:?} {:?}", plugin.compiled.hash, plugin.settings).as_bytes());
        }
        let key = |entry: &Entry| {
            let body = serde_json::to_vec(&entry.body).unwrap_or_default();
            rules.clone().update(&body).finalize()
        };
        entries.iter().map(key).collect()
    }

    /// Also says whether every plugin did its part.
    async fn rewrite(&self, entries: &[&Entry]) -> (Vec<Rewrite>, bool) {
        let mut bodies = Vec::from_iter(entries.iter().map(|entry| entry.body.clone()));
        let mut texts = Vec::new();
        for body in &mut bodies {
            match body {
                Body::Action(action) => texts.push((true, &mut action.text)),
                Body::Reply(reply) => {
                    let worded = reply.segments.iter_mut().filter(|s| !s.text.is_empty());
                    texts.extend(worded.map(|segment| (false, &mut segment.text)));
                }
            }
        }
        let is_whole = self.texts(texts).await;

        let (mut made, state) = (Vec::new(), self.run.authored.blank_state());
        for (entry, body) in entries.iter().zip(bodies) {
            made.push(match body {
                unchanged if unchanged == entry.body => None,
                // The source stays as it is, for the player to edit.
                shown if self.destination == Destination::Screen => Some((shown, entry.tokens)),
                Body::Action(action) => {
                    let tokens = count_tokens(&action.text);
                    Some((Body::Action(action), tokens))
                }
                Body::Reply(reply) => {
                    let reply = self.run.format_reply(reply, &state).await;
                    let tokens = count_tokens(&reply.source);
                    Some((Body::Reply(reply), tokens))
                }
            });
        }
        (made, is_whole)
    }

    /// Rewrites actions and segments in place. A plugin that fails changes none of them.
    async fn texts(&self, mut texts: Vec<(bool, &mut String)>) -> bool {
        let mut is_whole = true;
        for callee in &self.callees {
            if self.run.services.health.is_paused(callee.plugin.id()) {
                is_whole = false;
                continue;
            }
            let pieces = Vec::from_iter(texts.iter().map(|(is_action, text)| Piece {
                is_action: *is_action,
                text: (*text).clone(),
            }));
            let stage = shared(Stage::new(State::default(), &[]));
            let rewritten = self.run.call(callee, &stage, async |call| {
                check(call.rewrite(self.destination, &pieces).await?, pieces.len())
            });
            let (outcome, services) = (rewritten.await, &self.run.services);
            // A rule that the player has to mend would be named for every segment.
            let is_repeat = matches!(&outcome, Err(Failure::Error(contract::Error::Refused(why)))
                if !services.is_news(why));
            if !is_repeat {
                services.record(callee, outcome.as_ref().err());
            }
            match outcome {
                Ok(new) => texts
                    .iter_mut()
                    .zip(new)
                    .for_each(|((_, text), new)| **text = new),
                Err(_) => is_whole = false,
            }
        }
        is_whole
    }
}

fn check(texts: Vec<String>, pieces: usize) -> Result<Vec<String>, Failure> {
    let fault = if texts.len() != pieces {
        format!("it gave {} texts for {pieces} pieces", texts.len())
    } else if texts.iter().any(|text| text.len() > limits::REPLY) {
        format!("it made a text of more than {} MiB", limits::REPLY >> 20)
    } else {
        return Ok(texts);
    };
    Err(Failure::Error(contract::Error::Failed(fault)))
}
