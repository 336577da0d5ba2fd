//! Searching a story's current path, for text as it is written or for what a text refers to.

use std::ops::Range;
use std::sync::Arc;

use footlight_sandbox::Export;
use footlight_store::Point;
use footlight_story::text::{Literal, Passage, runs};
use footlight_story::{Entry, Stage, StoryId};

use crate::embeddings::embed_story;
use crate::error::check_typed;
use crate::models::Embedder;
use crate::run::{Callee, Run, Services, SharedStage, shared};
use crate::story::Story;
use crate::{Error, Event, Events, Library, Result};

/// The name that a manifest provides the service under.
const RECALL: &str = "recall";
/// Bytes of an entry that are shown before its first match, and after it.
const AROUND: (usize, usize) = (100, 200);
/// Entries that are read at a time.
const CHUNK: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SearchOptions {
    pub whole_word: bool,
    /// 0 returns every entry that has the text.
    pub limit: u32,
    pub newest_first: bool,
    /// Leaves the asterisks of emphasis out of the excerpts.
    pub plain: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    pub query: String,
    /// How many entries have it.
    pub total: u32,
    /// The first of them, in the order that was asked for.
    pub passages: Vec<Excerpt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub position: u32,
    pub is_action: bool,
    /// A short entry whole, or else the words around its first match.
    pub text: String,
    /// The matches in `text`, in bytes.
    pub ranges: Vec<Range<usize>>,
}

impl Excerpt {
    fn new(entry: &Entry, literal: &Literal, plain: bool) -> Self {
        let mut text = entry.text();
        // Before it is cut, while each asterisk still has its partner.
        if plain {
            let line = |line| String::from_iter(runs(line).into_iter().map(|run| run.text));
            text = Vec::from_iter(text.lines().map(line)).join("\n");
        }
        let first = literal.locate(&text).next().unwrap_or_default();
        let mut start = text.floor_char_boundary(first.start.saturating_sub(AROUND.0));
        let mut end = text.ceil_char_boundary((first.end + AROUND.1).min(text.len()));
        if text.len() <= AROUND.0 + AROUND.1 {
            (start, end) = (0, text.len());
        }
        if start > 0 {
            start += text[start..first.start].find([' ', '\n']).unwrap_or(0);
        }
        if end < text.len() {
            end = text[first.end..end]
                .rfind([' ', '\n'])
                .map_or(end, |at| first.end + at);
        }
        let text = text[start..end].trim().to_owned();
        Self {
            position: entry.position,
            is_action: entry.is_attempt(),
            ranges: literal.locate(&text).collect(),
            text,
        }
    }
}

impl Library {
    /// Finds text whatever its case and typography. A `limit` of 0 returns every entry that has it.
    pub async fn search(
        &self,
        story: StoryId,
        text: &str,
        whole_word: bool,
        limit: u32,
    ) -> Result<Found> {
        let options = SearchOptions {
            whole_word,
            limit,
            ..SearchOptions::default()
        };
        self.search_with(story, text, options).await
    }

    pub async fn search_with(
        &self,
        story: StoryId,
        text: &str,
        options: SearchOptions,
    ) -> Result<Found> {
        let head = self.store().status(story).await?.head;
        self.search_at(head, text, options).await
    }

    pub(crate) async fn search_at(
        &self,
        head: Point,
        text: &str,
        options: SearchOptions,
    ) -> Result<Found> {
        check_typed("The text to find", text)?;
        let mut found = Found {
            query: text.to_owned(),
            ..Found::default()
        };
        let Some(literal) = Literal::new(text, options.whole_word) else {
            return Ok(found);
        };
        let mut counts = self
            .store()
            .find(head, &literal, 0..head.length, true)
            .await?;
        found.total = counts.len() as u32;
        if options.newest_first {
            counts.reverse();
        }
        let shown = counts.iter().take(match options.limit {
            0 => usize::MAX,
            limit => limit as usize,
        });
        let positions: Vec<u32> = shown.map(|(position, _)| *position).collect();
        for positions in positions.chunks(CHUNK) {
            let entries = self.store().entries_at(head, positions).await?;
            let excerpt = |entry| Excerpt::new(entry, &literal, options.plain);
            found.passages.extend(entries.iter().map(excerpt));
        }
        Ok(found)
    }

    /// Opens the story's recall service. With the `embedding` role bound, this first embeds what
    /// has not been.
    pub async fn recaller(&self, id: StoryId) -> Result<Recaller> {
        let (story, (services, events)) = (Story::load(self, id).await?, Services::apart(self));
        let run = Run::at_head(&services, &story).await;
        let provider = run.provider(RECALL, Export::Recall).ok_or_else(|| {
            Error::request(
                "No plugin that is on in this story provides recall. Turn one on with `play --with`.",
            )
        })?;
        if let Some(embedder) = Embedder::of(self, story.head()).await? {
            embed_story(self, &embedder, id).await?;
        }
        Ok(Recaller {
            stage: shared(Stage::new(story.state, &[])),
            events: events.into(),
            provider,
            run,
        })
    }
}

/// The plugin that provides recall, on the story as it was when this was made.
pub struct Recaller {
    run: Arc<Run>,
    provider: Callee,
    stage: SharedStage,
    events: parking_lot::Mutex<Events>,
}

impl Recaller {
    /// The best passages, best first, with at most this many words in all.
    pub async fn recall(&self, text: &str, words: u32) -> Result<Vec<Passage>> {
        check_typed("The text to recall by", text)?;
        let run = self.run.again();
        let recalled = run.call(&self.provider, &self.stage, |call| call.recall(text, words));
        let passages = recalled.await.map_err(|failure| Error::Plugin {
            plugin: self.provider.plugin.name().to_owned(),
            failure,
        })?;
        // A turn goes on without embeddings, but a measurement must not do so unnoticed.
        while let Ok(event) = self.events.lock().try_recv() {
            if let Event::Notice(notice) = event
                && notice.plugin.is_none()
            {
                return Err(Error::Request(notice.message));
            }
        }
        let mut left = words;
        let fits = |passage: &Passage| {
            left.checked_sub(passage.words)
                .map(|rest| left = rest)
                .is_some()
        };
        Ok(passages
            .into_iter()
            .map(Passage::from)
            .filter(fits)
            .collect())
    }
}
