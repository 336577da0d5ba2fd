//! Reading a run's entries, and making new ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_sandbox::{Export, Failure, Invocation};
use footlight_story::{Body, Entry, Reply, Scene, Segment, Stage, State};

use super::{Callee, Run, shared};
use crate::Result;

const KEPT_ENTRIES: usize = 512;

impl Run {
    pub(super) fn committed_length(&self) -> u32 {
        self.at.map_or(0, |at| at.length)
    }

    pub fn length(&self) -> u32 {
        let last = self
            .uncommitted
            .last()
            .map_or(0, |entry| entry.position + 1);
        last.max(self.committed_length())
    }

    /// The entries at these positions that are not hidden, in story order and not yet rewritten.
    pub async fn entries_at(&self, positions: &[u32]) -> Result<Vec<Entry>> {
        let mut entries = BTreeMap::new();
        let mut unread = Vec::new();
        for &position in positions {
            let newer = self.uncommitted.iter().find(|e| e.position == position);
            match newer
                .cloned()
                .or_else(|| self.read.lock().get(&position).cloned())
            {
                Some(entry) => _ = entries.insert(position, entry),
                None => unread.extend((position < self.committed_length()).then_some(position)),
            }
        }
        if let Some(at) = self.at.filter(|_| !unread.is_empty()) {
            let found = self
                .services
                .library
                .store()
                .entries_at(at, &unread)
                .await?;
            let mut read = self.read.lock();
            for entry in found {
                if read.len() < KEPT_ENTRIES {
                    read.insert(entry.position, entry.clone());
                }
                entries.insert(entry.position, entry);
            }
        }
        Ok(entries
            .into_values()
            .filter(|entry| !entry.hidden)
            .collect())
    }

    /// Reads authored or edited text by the narrator's markup. With no working narrator it is
    /// plain narration, so that no text is lost.
    pub async fn parse_reply(self: &Arc<Self>, text: &str, state: &State) -> Reply {
        let text = text.trim();
        let segments = match self.ask_narrator(state, |call| call.parse(text)).await {
            Some(parsed) => parsed.into_iter().map(|s| s.resolve(state)).collect(),
            None => vec![Segment {
                text: text.to_owned(),
                ..Segment::default()
            }],
        };
        Reply {
            segments,
            source: text.to_owned(),
            ..Reply::default()
        }
    }

    /// Gives a reply its source: the narrator's markup or, failing that, plain text.
    pub async fn format_reply(self: &Arc<Self>, mut reply: Reply, state: &State) -> Reply {
        let outgoing: Vec<_> = reply.segments.iter().cloned().map(Into::into).collect();
        let formatted = self
            .ask_narrator(state, |call| call.format(&outgoing))
            .await;
        reply.source = formatted.unwrap_or_else(|| reply.text());
        reply
    }

    async fn ask_narrator<T, F>(
        self: &Arc<Self>,
        state: &State,
        invoke: impl FnOnce(Invocation) -> F,
    ) -> Option<T>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let callee = Callee {
            is_read_only: true,
            ..Callee::new(&self.plugins.narrator()?, Export::Narration)
        };
        self.contribute(&callee, &shared(Stage::new(state.clone(), &[])), invoke)
            .await
    }
}

/// An entry with its size in tokens.
pub(crate) async fn new_entry(position: u32, body: Body, scene: Scene) -> Entry {
    let mut entry = Entry {
        position,
        body,
        scene,
        tokens: 0,
        hidden: false,
        sent: None,
        badges: Vec::new(),
        illustrations: Vec::new(),
    };
    // The first count loads the tokenizer, which is too slow for an async thread.
    let source = entry.source().to_owned();
    let bytes = source.len() as u32;
    let count = tokio::task::spawn_blocking(move || footlight_models::count_tokens(&source));
    entry.tokens = count.await.unwrap_or(bytes);
    entry
}
