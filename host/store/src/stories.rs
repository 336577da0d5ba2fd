//! Creating and listing stories.

use footlight_story::{Body, ImportedTurn, StoryId, Turn};
use sqlx::SqliteConnection;
use sqlx::types::Json;
use uuid::Uuid;

use crate::path::PointRow;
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

/// A story as the library lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct StoryRow {
    pub id: StoryId,
    pub title: String,
    /// A picture's hash.
    pub cover: Option<String>,
    /// Milliseconds since 1970.
    pub played_at: i64,
    pub words: u32,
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

    /// Every story, the most recently played first.
    pub async fn stories(&self) -> Result<Vec<StoryRow>> {
        type Row = (Uuid, String, Option<String>, i64, u32, Option<Json<Body>>);
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT s.id, s.title, s.cover, s.played_at, t.words, (
                 SELECT w.body FROM entries e CROSS JOIN path p
                   ON p.story = e.story AND p.depth = e.depth AND p.turn = e.turn
                 CROSS JOIN wordings w ON w.entry = e.id
                 WHERE e.story = s.id AND e.position = t.length - 1 ORDER BY e.depth DESC LIMIT 1)
             FROM stories s CROSS JOIN turns t
               ON t.id = (SELECT turn FROM path WHERE story = s.id ORDER BY depth DESC LIMIT 1)
             ORDER BY s.played_at DESC, s.rowid DESC",
        )
        .fetch_all(&self.readers)
        .await?;
        let story = |(id, title, cover, played_at, words, last): Row| StoryRow {
            id: StoryId(id),
            title,
            cover,
            played_at,
            words,
            last_entry: last.map(|body| body.0),
        };
        Ok(rows.into_iter().map(story).collect())
    }

    pub async fn titles(&self) -> Result<Vec<(StoryId, String)>> {
        let rows: Vec<(Uuid, String)> = sqlx::query_as("SELECT id, title FROM stories")
            .fetch_all(&self.readers)
            .await?;
        Ok(rows
            .into_iter()
            .map(|(id, title)| (StoryId(id), title))
            .collect())
    }

    pub async fn status(&self, story: StoryId) -> Result<Status> {
        sqlx::query_as(
            "SELECT t.*, s.title, s.cover, s.play_revision, s.authored_revision
             FROM stories s CROSS JOIN turns t
               ON t.id = (SELECT turn FROM path WHERE story = s.id ORDER BY depth DESC LIMIT 1)
             WHERE s.id = ?",
        )
        .bind(story.0)
        .fetch_optional(&self.readers)
        .await?
        .ok_or(StoreError::NoStory)
    }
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
