//! Reading a story whole, and storing one that was played elsewhere.

mod copy;
pub(crate) mod read;
pub(crate) mod write;

use foldhash::HashSet;
use footlight_story::{StoryId, Tree};
use sqlx::SqliteConnection;

use crate::{AuthoredRecord, Pictures, Result, Store, StoreError, authored, path, stories};

pub struct NewTree<'a> {
    pub id: StoryId,
    pub title: &'a str,
    /// When it was created and last played, if not now.
    pub dates: Option<(i64, i64)>,
    pub pictures: Pictures<'a>,
    pub authored: Vec<AuthoredRecord>,
    pub tree: Tree,
}

/// All that a story is, but for its pictures' bytes.
#[derive(Debug, PartialEq)]
pub struct WholeStory {
    pub title: String,
    /// When it was created and last played, in milliseconds since 1970.
    pub dates: (i64, i64),
    /// Pictures' hashes.
    pub cover: Option<String>,
    pub pictures: Vec<String>,
    pub authored: Vec<StoredRecord>,
    pub tree: Tree,
}

#[derive(Debug, PartialEq, sqlx::FromRow)]
pub struct StoredRecord {
    pub kind: String,
    pub id: String,
    /// JSON.
    pub body: String,
}

impl Store {
    /// Every turn, as of one moment.
    pub async fn tree(&self, story: StoryId) -> Result<Tree> {
        read::tree(&mut *self.readers.begin().await?, story).await
    }

    /// The same, with all that is not on the timeline.
    pub async fn whole_story(&self, story: StoryId) -> Result<WholeStory> {
        let mut db = self.readers.begin().await?;
        let tree = read::tree(&mut db, story).await?;
        let (title, cover, created_at, played_at) =
            sqlx::query_as("SELECT title, cover, created_at, played_at FROM stories WHERE id = ?")
                .bind(story.0)
                .fetch_one(&mut *db)
                .await?;
        let pictures = sqlx::query_scalar("SELECT hash FROM story_pictures WHERE story = ?");
        Ok(WholeStory {
            title,
            dates: (created_at, played_at),
            cover,
            pictures: pictures.bind(story.0).fetch_all(&mut *db).await?,
            authored: records(&mut db, story).await?,
            tree,
        })
    }

    /// Checks the tree, and stores all of the story or none.
    pub async fn create_tree(&self, story: NewTree<'_>) -> Result<StoryId> {
        story.tree.check()?;
        let mut db = self.write().await?;
        stories::insert(&mut db, story.id, story.title, story.dates).await?;
        write::tree(&mut db, story.id, &story.tree, &[]).await?;
        path::extend_to(&mut db, story.tree.head).await?;
        stories::set_pictures(&mut db, story.id, &story.pictures).await?;
        authored::insert(&mut db, story.id, &story.authored).await?;
        db.commit().await?;
        Ok(story.id)
    }

    /// Adds what another copy of a story has and this one lacks, as [`Tree::unite`] does, and
    /// returns how many turns that is. If it is none, nothing changes.
    pub async fn unite_tree(&self, other: NewTree<'_>, branch: &str) -> Result<usize> {
        other.tree.check()?;
        let (story, mut db) = (other.id, self.write().await?);
        let mut tree = read::tree(&mut db, story).await?;
        let stored = Vec::from_iter(tree.turns.iter().map(|node| node.results.len()));
        tree.unite(other.tree, branch);
        let added = tree.turns.len() - stored.len();
        if added == 0 {
            return Ok(0);
        }
        tree.check()?;
        write::tree(&mut db, story, &tree, &stored).await?;
        let fork = path::fork(&mut db, story, tree.head).await?;
        path::switch(&mut db, story, fork.ok_or(StoreError::NoStory)?, tree.head).await?;
        other.pictures.give_to(&mut db, story).await?;

        let own = records(&mut db, story).await?;
        let own: HashSet<_> = own.iter().map(|it| (&*it.kind, &*it.id)).collect();
        let mut lacking = other.authored;
        lacking.retain(|record| !own.contains(&record.key()));
        authored::insert(&mut db, story, &lacking).await?;
        sqlx::query(
            "UPDATE stories SET played_at = max(played_at, ?), play_revision = play_revision + 1,
             authored_revision = authored_revision + 1 WHERE id = ?",
        )
        .bind(other.dates.map_or(0, |(_, played_at)| played_at))
        .bind(story.0)
        .execute(&mut *db)
        .await?;
        db.commit().await?;
        Ok(added)
    }

    /// A story's authored records of every kind, in the order in which they were first written.
    pub async fn all_authored(&self, story: StoryId) -> Result<Vec<StoredRecord>> {
        records(&mut *self.readers.acquire().await?, story).await
    }
}

pub(crate) async fn records(
    db: &mut SqliteConnection,
    story: StoryId,
) -> Result<Vec<StoredRecord>> {
    let all = sqlx::query_as("SELECT kind, id, body FROM authored WHERE story = ? ORDER BY rowid");
    Ok(all.bind(story.0).fetch_all(db).await?)
}
