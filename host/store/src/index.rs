//! Keeping the search index, in the same transaction as what it covers.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use footlight_story::text::{Terms, fold};
use footlight_story::{Entry, Space, StoryId, Write};
use sqlx::{QueryBuilder, SqliteConnection};

use crate::{EntryId, ROWS, Result, state};

/// Positions on one page of folded text.
pub(crate) const PAGE: u32 = 32;
pub(crate) const BEFORE_ID: char = '\u{1}';
pub(crate) const BEFORE_TEXT: char = '\u{2}';
/// A passage's number takes this many of its rowid's bits. No entry has room for more passages.
pub(crate) const PART_BITS: u32 = 16;

/// What a story's terms start with, or those of one owner's data in it. Two that share a tag only
/// blur each other's ranking, since what is found is checked.
pub(crate) fn tag(story: StoryId, space: Option<&Space>) -> String {
    let owner = space.map(state::columns).unwrap_or_default();
    let hash = blake3::hash(format!("{story}/{}/{}", owner.0, owner.1).as_bytes());
    hash.to_hex()[..5].to_owned()
}

pub(crate) struct Indexer {
    story: StoryId,
    terms: Terms,
}

impl Indexer {
    pub fn new(story: StoryId) -> Self {
        Self {
            story,
            terms: Terms::default(),
        }
    }

    pub async fn add_entries(
        &mut self,
        db: &mut SqliteConnection,
        entries: &[(EntryId, &Entry)],
    ) -> Result<()> {
        let tag = tag(self.story, None);
        let (mut pages, mut passages) = (BTreeMap::<u32, String>::new(), Vec::new());
        for (id, entry) in entries {
            let page = pages.entry(entry.position / PAGE).or_default();
            _ = write!(page, "{BEFORE_ID}{id}{BEFORE_TEXT}{}", fold(&entry.text()));
            for passage in entry.passages().iter().filter(|_| !entry.hidden) {
                let rowid = id << PART_BITS | i64::from(passage.part);
                passages.push((rowid, self.tagged(&tag, &passage.searchable())));
            }
        }
        QueryBuilder::new("INSERT INTO folded_pages (story, page, text) ")
            .push_values(pages, |mut row, (page, text)| {
                row.push_bind(self.story.0).push_bind(page).push_bind(text);
            })
            .push(" ON CONFLICT DO UPDATE SET text = text || excluded.text")
            .build()
            .execute(&mut *db)
            .await?;
        insert_terms(db, "passage_terms", &passages).await
    }

    fn tagged(&mut self, tag: &str, text: &str) -> String {
        let mut tagged = String::with_capacity(text.len() * 2);
        self.terms
            .each(text, |term| tagged.extend([tag, term, " "]));
        tagged
    }
}

/// Indexes the searchable ones among these writes, by their ids.
pub(crate) async fn add_data(
    db: &mut SqliteConnection,
    story: StoryId,
    writes: impl Iterator<Item = (i64, &Write)>,
) -> Result<()> {
    let mut indexer = Indexer::new(story);
    let terms = |(id, write): (i64, &Write)| {
        let text = write.searchable()?;
        Some((
            id,
            indexer.tagged(&tag(story, Some(&write.key.space)), text),
        ))
    };
    let rows: Vec<_> = writes.filter_map(terms).collect();
    insert_terms(db, "data_terms", &rows).await
}

async fn insert_terms(
    db: &mut SqliteConnection,
    table: &str,
    rows: &[(i64, String)],
) -> Result<()> {
    // The index writes a segment for each statement, so these are as long as they can be.
    for rows in rows.chunks(ROWS * 16) {
        QueryBuilder::new(format!("INSERT INTO {table} (rowid, terms) "))
            .push_values(rows, |mut row, (rowid, terms)| {
                row.push_bind(rowid).push_bind(terms);
            })
            .build()
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}
