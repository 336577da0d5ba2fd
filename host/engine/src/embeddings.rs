//! Finding passages by meaning, when the player has bound the `embedding` role.

use std::collections::HashMap;
use std::time::Duration;

use footlight_store::{Embedded, EntryId, Point};
use footlight_story::StoryId;
use footlight_story::text::Passage;
use tokio::sync::Mutex;

use crate::models::Embedder;
use crate::{Library, Result};

/// Entries that are stored together, and passages in one request.
const BATCH: u32 = 32;
/// Small embedding models refuse more than 512 tokens.
const LONGEST_BYTES: usize = 1_000;
/// A turn waits for the action's embedding, and goes on without it after this long.
const QUERY_PATIENCE: Duration = Duration::from_secs(10);
const BATCH_PATIENCE: Duration = Duration::from_secs(300);
/// Passages that are checked against the path, beyond those that were asked for.
const SPARE: usize = 1_000;

/// One story's vectors, read once and then only added to.
#[derive(Default)]
pub(crate) struct Embeddings(Mutex<Loaded>);

#[derive(Default)]
struct Loaded {
    model: String,
    last: EntryId,
    vectors: Vec<Vector>,
}

struct Vector {
    entry: EntryId,
    part: u32,
    values: Box<[u8]>,
    length: f32,
}

pub(crate) struct Near {
    pub position: u32,
    pub part: u32,
    pub cosine: f32,
}

impl Embeddings {
    /// The passages on the path that are nearest to a text, best first.
    pub async fn nearest(
        &self,
        library: &Library,
        at: Point,
        text: &str,
        before: u32,
        limit: u32,
    ) -> Result<Vec<Near>> {
        let embedder = Embedder::of(library, at).await?;
        let Some(embedder) = embedder.filter(|_| before > 0 && !text.trim().is_empty()) else {
            return Ok(Vec::new());
        };
        let query = embed(&embedder, &[clip(text)], QUERY_PATIENCE)
            .await?
            .concat();
        let query_length = dot(&query, &query).sqrt();

        let mut loaded = self.0.lock().await;
        loaded.catch_up(library, at.story, embedder.model()).await?;
        // Another model may have been put behind the same name.
        let comparable = loaded
            .vectors
            .iter()
            .filter(|v| v.values.len() == query.len());
        let cosine = |v: &Vector| dot(&query, &v.values) / (query_length * v.length).max(1.0);
        let mut ranked: Vec<_> = comparable.map(|v| (cosine(v), v)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.truncate(limit as usize + SPARE);

        let ids: Vec<EntryId> = ranked.iter().map(|(_, vector)| vector.entry).collect();
        let found = library.store().on_path(at, &ids, before, limit).await?;
        let near = |(index, position): (usize, u32)| Near {
            position,
            part: ranked[index].1.part,
            cosine: ranked[index].0,
        };
        Ok(found.into_iter().map(near).collect())
    }
}

impl Loaded {
    async fn catch_up(&mut self, library: &Library, story: StoryId, model: &str) -> Result<()> {
        if self.model != model {
            *self = Self::default();
            model.clone_into(&mut self.model);
        }
        for embedded in library.store().embeddings(story, model, self.last).await? {
            let size = embedded.vectors.len() / embedded.passages.max(1) as usize;
            let vectors = (0..).zip(embedded.vectors.chunks(size.max(1)));
            self.vectors.extend(vectors.map(|(part, values)| Vector {
                entry: embedded.entry,
                part,
                values: values.into(),
                length: dot(values, values).sqrt(),
            }));
            self.last = embedded.entry;
        }
        Ok(())
    }
}

/// Embeds the entries that have not been. What is done stays done if it is cancelled.
pub(crate) async fn embed_story(
    library: &Library,
    embedder: &Embedder,
    story: StoryId,
) -> Result<()> {
    let (store, model) = (library.store(), embedder.model());
    loop {
        let entries = store.unembedded(story, model, BATCH).await?;
        if entries.is_empty() {
            return Ok(());
        }
        let mut passages = Vec::new();
        for (id, entry) in &entries {
            passages.extend(entry.passages().iter().map(|p| (*id, with_speaker(p))));
        }
        let mut vectors = HashMap::<EntryId, Vec<Vec<u8>>>::new();
        for passages in passages.chunks(BATCH as usize) {
            let (ids, texts): (Vec<EntryId>, Vec<String>) = passages.iter().cloned().unzip();
            for (id, vector) in ids
                .iter()
                .zip(embed(embedder, &texts, BATCH_PATIENCE).await?)
            {
                vectors.entry(*id).or_default().push(vector);
            }
        }
        let embedded = entries.iter().map(|(id, _)| {
            let vectors = vectors.remove(id).unwrap_or_default();
            Embedded {
                entry: *id,
                passages: vectors.len() as u32,
                vectors: vectors.concat(),
            }
        });
        store
            .add_embeddings(story, model, &Vec::from_iter(embedded))
            .await?;
    }
}

/// "I" means little without a name.
fn with_speaker(passage: &Passage) -> String {
    match passage.speakers.as_slice() {
        [speaker] if !passage.text.contains(speaker) => {
            clip(&format!("{speaker}: {}", passage.text))
        }
        _ => clip(&passage.text),
    }
}

fn clip(text: &str) -> String {
    text[..text.floor_char_boundary(LONGEST_BYTES)].to_owned()
}

/// Vectors as signed bytes, which rank as well as floats in a quarter of the room.
async fn embed(embedder: &Embedder, texts: &[String], patience: Duration) -> Result<Vec<Vec<u8>>> {
    let bytes = |vector: Vec<f32>| {
        let largest = vector
            .iter()
            .fold(f32::MIN_POSITIVE, |most, x| most.max(x.abs()));
        let byte = |x: &f32| ((x / largest * 127.0).round() as i8).cast_unsigned();
        vector.iter().map(byte).collect()
    };
    let vectors = embedder.embed(texts, patience).await?;
    Ok(vectors.into_iter().map(bytes).collect())
}

fn dot(a: &[u8], b: &[u8]) -> f32 {
    let product = |(a, b): (&u8, &u8)| i32::from(a.cast_signed()) * i32::from(b.cast_signed());
    a.iter().zip(b).map(product).fold(0, i32::wrapping_add) as f32
}
