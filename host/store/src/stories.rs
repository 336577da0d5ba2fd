//! Creating, listing, renaming and deleting stories.

use footlight_story::{Body, ImportedTurn, StoryId, Turn};
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::path::{self, PointRow};
use crate::{AuthoredRecord, Pictures, Point, Result, Store, StoreError, authored, now, turns};

pub struct NewStory<'a> {
    pub id: StoryId,
    pub title: &'a str,
    pub pictures: Pictures<'a>,
    pub authored: Vec<AuthoredRecord>,
    pub opening: Turn,
    /// What follows the opening.
    pub imported: Vec<ImportedTurn>,
}

/// A story as the library lists it. Times are in milliseconds since 1970.
#[derive(Clone, Debug, PartialEq, sqlx::FromRow)]
pub struct StoryRow {
    #[sqlx(try_from = "Uuid")]
    pub id: StoryId,
    pub title: String,
    /// Its world's name.
    pub world: String,
    /// The names of the characters that were written for it, the player's among them.
    #[sqlx(json)]
    pub characters: Vec<String>,
    /// A picture's hash.
    pub cover: Option<String>,
    pub created_at: i64,
    pub played_at: i64,
    pub deleted_at: Option<i64>,
    pub words: u32,
    #[sqlx(json(nullable))]
    pub last_entry: Option<Body>,
}

/// What tells a reader whether the story has changed.
#[derive(Clone, Debug, PartialEq, sqlx::FromRow)]
pub struct Status {
    pub title: String,
    pub cover: Option<String>,
    #[sqlx(flatten, try_from = "PointRow")]
    pub head: Point,
    pub play_revision: i64,
    pub authored_revision: i64,
}

impl Store {
    pub async fn create_story(&self, story: NewStory<'_>) -> Result<StoryId> {
        let id = story.id;
        let mut write = self.write().await?;
        insert(&mut write, id, story.title, None).await?;
        set_pictures(&mut write, id, &story.pictures).await?;
        authored::insert(&mut write, id, &story.authored).await?;
        let root = turns::insert(&mut write, id, None, &story.opening).await?;
        turns::insert_imported(&mut write, root, story.imported).await?;
        write.commit().await?;
        Ok(id)
    }

    /// Changes authored records as `set_authored` does, and the story's pictures with them.
    pub async fn set_world(
        &self,
        story: StoryId,
        revision: i64,
        records: &[AuthoredRecord],
        pictures: Pictures<'_>,
    ) -> Result<()> {
        let mut write = self.write().await?;
        authored::revise(&mut write, story, revision, records).await?;
        set_pictures(&mut write, story, &pictures).await?;
        Ok(write.commit().await?)
    }

    /// Every story, deleted or not, the most recently played first.
    pub async fn stories(&self) -> Result<Vec<StoryRow>> {
        let query = sqlx::query_as(
            "SELECT s.id, s.title, s.cover, s.created_at, s.played_at, s.deleted_at, t.words, (
                 SELECT coalesce(min(name), '') FROM authored INDEXED BY authored_names
                 WHERE story = s.id AND kind = 'world' AND name IS NOT NULL
             ) AS world, (
                 SELECT json_group_array(name) FROM authored INDEXED BY authored_names
                 WHERE story = s.id AND kind = 'character' AND name IS NOT NULL
             ) AS characters, (
                 SELECT w.body FROM entries e CROSS JOIN path p
                   ON p.story = e.story AND p.depth = e.depth AND p.turn = e.turn
                 CROSS JOIN wordings w ON w.entry = e.id
                 WHERE e.story = s.id AND e.position = t.length - 1 ORDER BY e.depth DESC LIMIT 1
             ) AS last_entry
             FROM stories s CROSS JOIN turns t
               ON t.id = (SELECT turn FROM path WHERE story = s.id ORDER BY depth DESC LIMIT 1)
             ORDER BY s.played_at DESC, s.rowid DESC",
        );
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Of the stories that have not been deleted.
    pub async fn titles(&self) -> Result<Vec<(StoryId, String)>> {
        self.titles_where(false).await
    }

    pub async fn deleted_titles(&self) -> Result<Vec<(StoryId, String)>> {
        self.titles_where(true).await
    }

    async fn titles_where(&self, deleted: bool) -> Result<Vec<(StoryId, String)>> {
        let rows: Vec<(Uuid, String)> =
            sqlx::query_as("SELECT id, title FROM stories WHERE (deleted_at IS NOT NULL) = ?")
                .bind(deleted)
                .fetch_all(&self.readers)
                .await?;
        Ok(rows
            .into_iter()
            .map(|(id, title)| (StoryId(id), title))
            .collect())
    }

    pub async fn status(&self, story: StoryId) -> Result<Status> {
        let mut db = self.readers.acquire().await?;
        let query = sqlx::query_as(
            "SELECT t.*, s.title, s.cover, s.play_revision, s.authored_revision
             FROM stories s CROSS JOIN turns t
               ON t.id = (SELECT turn FROM path WHERE story = s.id ORDER BY depth DESC LIMIT 1)
             WHERE s.id = ? AND s.deleted_at IS NULL",
        );
        match query.bind(story.0).fetch_optional(&mut *db).await? {
            Some(status) => Ok(status),
            None => Err(absence(&mut db, story).await?),
        }
    }

    pub async fn set_title(&self, story: StoryId, title: &str) -> Result<()> {
        let mut write = self.write().await?;
        path::head(&mut write, story).await?;
        sqlx::query("UPDATE stories SET title = ? WHERE id = ?")
            .bind(title)
            .bind(story.0)
            .execute(&mut *write)
            .await?;
        Ok(write.commit().await?)
    }

    /// A deleted story is kept whole, and cannot be read or played until it is brought back.
    pub async fn set_deleted(&self, story: StoryId, deleted: bool) -> Result<()> {
        let changed = sqlx::query("UPDATE stories SET deleted_at = ? WHERE id = ?")
            .bind(deleted.then(now))
            .bind(story.0)
            .execute(self.writer().await?)
            .await?;
        match changed.rows_affected() {
            0 => Err(StoreError::NoStory),
            _ => Ok(()),
        }
    }
}

pub(crate) async fn is_deleted(db: &mut SqliteConnection, story: StoryId) -> Result<bool> {
    let query = sqlx::query_scalar(
        "SELECT EXISTS (SELECT 1 FROM stories WHERE id = ? AND deleted_at IS NOT NULL)",
    );
    Ok(query.bind(story.0).fetch_one(db).await?)
}

/// Why a story was not found.
pub(crate) async fn absence(db: &mut SqliteConnection, story: StoryId) -> Result<StoreError> {
    Ok(match is_deleted(db, story).await? {
        true => StoreError::Deleted(story),
        false => StoreError::NoStory,
    })
}

/// `dates` are when it was created and last played, if not now.
pub(crate) async fn insert(
    db: &mut SqliteConnection,
    id: StoryId,
    title: &str,
    dates: Option<(i64, i64)>,
) -> Result<()> {
    let (created_at, played_at) = dates.unwrap_or((now(), now()));
    sqlx::query("INSERT INTO stories (id, title, created_at, played_at) VALUES (?, ?, ?, ?)")
        .bind(id.0)
        .bind(title)
        .bind(created_at)
        .bind(played_at)
        .execute(db)
        .await?;
    Ok(())
}

/// Adds pictures to a story, and takes their cover, or lack of one, as its own.
pub(crate) async fn set_pictures(
    db: &mut SqliteConnection,
    story: StoryId,
    pictures: &Pictures<'_>,
) -> Result<()> {
    sqlx::query("UPDATE stories SET cover = ? WHERE id = ?")
        .bind(pictures.give_to(db, story).await?)
        .bind(story.0)
        .execute(db)
        .await?;
    Ok(())
}
