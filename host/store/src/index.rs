//! Keeping the search index, in the same transaction as what it covers.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;

use foldhash::HashSet;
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

const PASSAGES: &str = "passage_terms";
const DATA: &str = "data_terms";
/// These tables keep no text, so a row is removed by giving its terms again.
const DELETE: Option<&str> = Some("delete");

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
        let mut pages = BTreeMap::<u32, String>::new();
        for (id, entry) in entries {
            let page = pages.entry(entry.position / PAGE).or_default();
            _ = write!(page, "{BEFORE_ID}{id}{BEFORE_TEXT}{}", fold(&entry.text()));
        }
        QueryBuilder::new("INSERT INTO folded_pages (story, page, text) ")
            .push_values(pages, |mut row, (page, text)| {
                row.push_bind(self.story.0).push_bind(page).push_bind(text);
            })
            .push(" ON CONFLICT DO UPDATE SET text = text || excluded.text")
            .build()
            .execute(&mut *db)
            .await?;
        change_terms(db, PASSAGES, None, &self.of_entries(entries)).await
    }

    pub async fn remove_entries(
        &mut self,
        db: &mut SqliteConnection,
        entries: &[(EntryId, &Entry)],
    ) -> Result<()> {
        let ids: HashSet<String> = entries.iter().map(|(id, _)| id.to_string()).collect();
        for page in BTreeSet::from_iter(entries.iter().map(|(_, entry)| entry.position / PAGE)) {
            let text: String =
                sqlx::query_scalar("SELECT text FROM folded_pages WHERE story = ? AND page = ?")
                    .bind(self.story.0)
                    .bind(page)
                    .fetch_one(&mut *db)
                    .await?;
            let mut kept = String::new();
            for entry in text.split(BEFORE_ID) {
                let id = entry.split_once(BEFORE_TEXT).map(|(id, _)| id);
                if id.is_some_and(|id| !ids.contains(id)) {
                    _ = write!(kept, "{BEFORE_ID}{entry}");
                }
            }
            sqlx::query("UPDATE folded_pages SET text = ? WHERE story = ? AND page = ?")
                .bind(kept)
                .bind(self.story.0)
                .bind(page)
                .execute(&mut *db)
                .await?;
        }
        change_terms(db, PASSAGES, DELETE, &self.of_entries(entries)).await
    }

    /// Indexes the searchable ones among these writes, by their ids.
    pub async fn add_data(
        &mut self,
        db: &mut SqliteConnection,
        writes: &[(i64, &Write)],
    ) -> Result<()> {
        change_terms(db, DATA, None, &self.of_data(writes)).await
    }

    pub async fn remove_data(
        &mut self,
        db: &mut SqliteConnection,
        writes: &[(i64, &Write)],
    ) -> Result<()> {
        change_terms(db, DATA, DELETE, &self.of_data(writes)).await
    }

    fn of_entries(&mut self, entries: &[(EntryId, &Entry)]) -> Vec<(i64, String)> {
        let (tag, mut rows) = (tag(self.story, None), Vec::new());
        for (id, entry) in entries.iter().filter(|(_, entry)| !entry.hidden) {
            for passage in entry.passages().iter().take(1 << PART_BITS) {
                let rowid = id << PART_BITS | i64::from(passage.part);
                rows.push((rowid, self.tagged(&tag, &passage.searchable())));
            }
        }
        rows
    }

    fn of_data(&mut self, writes: &[(i64, &Write)]) -> Vec<(i64, String)> {
        let terms = |(id, write): &(i64, &Write)| {
            let text = write.searchable()?;
            let tag = tag(self.story, Some(&write.key.space));
            Some((*id, self.tagged(&tag, text)))
        };
        writes.iter().filter_map(terms).collect()
    }

    fn tagged(&mut self, tag: &str, text: &str) -> String {
        let mut tagged = String::with_capacity(text.len() * 2);
        self.terms
            .each(text, |term| tagged.extend([tag, term, " "]));
        tagged
    }
}

/// Whether removing a row wipes its terms at once. Otherwise they stay until the index is next
/// merged, which is much quicker.
pub(crate) async fn remove_in_place(db: &mut SqliteConnection, on: bool) -> Result<()> {
    for table in [PASSAGES, DATA] {
        let mut query = QueryBuilder::new(format!(
            "INSERT INTO {table} ({table}, rank) VALUES ('secure-delete', "
        ));
        query
            .push_bind(on)
            .push(")")
            .build()
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

/// Writes the tables of terms afresh, without what has been removed from them.
pub(crate) async fn merge(db: &mut SqliteConnection) -> Result<()> {
    for table in [PASSAGES, DATA] {
        let statement = format!("INSERT INTO {table} ({table}) VALUES ('optimize')");
        let mut query = QueryBuilder::new(statement);
        query.build().execute(&mut *db).await?;
    }
    Ok(())
}

/// Adds rows to a table of terms, or with a command does that to them.
async fn change_terms(
    db: &mut SqliteConnection,
    table: &str,
    command: Option<&str>,
    rows: &[(i64, String)],
) -> Result<()> {
    // The index writes a segment for each statement, so these are as long as they can be.
    for rows in rows.chunks(ROWS * 16) {
        QueryBuilder::new(format!("INSERT INTO {table} ({table}, rowid, terms) "))
            .push_values(rows, |mut row, (rowid, terms)| {
                row.push_bind(command).push_bind(rowid).push_bind(terms);
            })
            .build()
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}
