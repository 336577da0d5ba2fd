//! Branches and checkpoints: names for places in the tree.

use footlight_story::{Mark, MarkKind, StoryId, TurnId, fold_name, is_valid_name, limits};
use sqlx::{QueryBuilder, SqliteConnection};
use uuid::Uuid;

use crate::navigation::{self, finish};
use crate::{Point, ROWS, Result, Store, path};

/// What a line is called when the player leaves it without naming it.
pub const UNNAMED_LINE: &str = "Unnamed line";

#[derive(Debug, thiserror::Error)]
pub enum MarkError {
    #[error("This story has no branch or checkpoint called {0:?}.")]
    Missing(String),
    #[error("This story already has a branch or checkpoint called {0:?}. Choose another name.")]
    Taken(String),
    #[error("Give it a name of up to {} characters, on one line.", limits::NAME)]
    Name,
    #[error("{0:?} is a checkpoint. Only a branch can be erased.")]
    NotABranch(String),
    #[error(
        "{0:?} has no turns of its own: they are on the line that you are on, or lead to another \
         branch or checkpoint. Go elsewhere first, or only remove its name."
    )]
    Shared(String),
    #[error("{0:?} goes on from this attempt. Erase or remove that first.")]
    InTheWay(String),
    #[error("The last reply has no other attempt to show in its place. Undo takes a turn back.")]
    OnlyAttempt,
    #[error(
        "Your own line goes through that turn. Go elsewhere first, or erase its entries singly."
    )]
    OnPath,
    #[error("There is no entry at position {0}.")]
    NoEntry(u32),
}

/// A mark as the player sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedMark {
    pub mark: Mark,
    /// Entries on the path to it.
    pub length: u32,
    /// Whether it is on the head. Of several branches there, only the one that would move on is.
    pub is_here: bool,
}

#[derive(sqlx::FromRow)]
struct MarkRow {
    name: String,
    kind: String,
    turn: Uuid,
}

impl From<MarkRow> for Mark {
    fn from(row: MarkRow) -> Self {
        let is_branch = row.kind == MarkKind::Branch.as_str();
        Self {
            name: row.name,
            kind: match is_branch {
                true => MarkKind::Branch,
                false => MarkKind::Checkpoint,
            },
            turn: TurnId(row.turn),
        }
    }
}

/// The id of the branch that is being played, where turn `?2` is the head.
macro_rules! followed {
    () => {
        "(SELECT max(id) FROM marks WHERE turn = ?2 AND kind = 'branch')"
    };
}

impl Store {
    /// In the order of how far into the story they are.
    pub async fn marks(&self, head: Point) -> Result<Vec<ListedMark>> {
        #[derive(sqlx::FromRow)]
        struct Row {
            #[sqlx(flatten)]
            mark: MarkRow,
            length: u32,
            is_here: bool,
        }
        let rows: Vec<Row> = sqlx::query_as(concat!(
            "SELECT m.name, m.kind, m.turn, t.length,
                    m.turn = ?2 AND (m.kind = 'checkpoint' OR m.id = ",
            followed!(),
            ") AS is_here FROM marks m CROSS JOIN turns t ON t.id = m.turn
             WHERE m.story = ?1 ORDER BY t.length, m.folded"
        ))
        .bind(head.story.0)
        .bind(head.turn.0)
        .fetch_all(&self.readers)
        .await?;
        let listed = |row: Row| ListedMark {
            mark: row.mark.into(),
            length: row.length,
            is_here: row.is_here,
        };
        Ok(rows.into_iter().map(listed).collect())
    }

    /// Names any turn. A new branch is also gone to, as by [`Store::go_to`].
    pub async fn add_mark(&self, head: Point, mark: Mark) -> Result<Option<String>> {
        let mut write = self.write_at(head).await?;
        check_name(&mut write, head.story, &mark.name).await?;
        let (kind, turn) = (mark.kind, mark.turn);
        let fork = path::fork(&mut write, head.story, turn).await?;
        fork.ok_or_else(|| MarkError::Missing(turn.to_string()))?;
        insert(&mut write, head.story, &[mark]).await?;
        let left = match kind {
            MarkKind::Branch => navigation::go_to(&mut write, head, turn).await?,
            MarkKind::Checkpoint => None,
        };
        finish(write, head).await?;
        Ok(left)
    }

    pub async fn rename_mark(&self, head: Point, name: &str, new: &str) -> Result<()> {
        let mut write = self.write_at(head).await?;
        let mark = take(&mut write, head.story, name).await?;
        check_name(&mut write, head.story, new).await?;
        // Under its old id, so that it does not count as the latest.
        sqlx::query("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)")
            .bind(mark.0)
            .bind(head.story.0)
            .bind(new)
            .bind(fold_name(new))
            .bind(mark.1.kind.as_str())
            .bind(mark.1.turn.0)
            .execute(&mut *write)
            .await?;
        finish(write, head).await.map(drop)
    }

    /// Its turns stay.
    pub async fn remove_mark(&self, head: Point, name: &str) -> Result<()> {
        let mut write = self.write_at(head).await?;
        take(&mut write, head.story, name).await?;
        finish(write, head).await.map(drop)
    }

    /// As [`Store::go_to`], for a mark's turn.
    pub async fn go_to_mark(&self, head: Point, name: &str) -> Result<Option<String>> {
        let mut write = self.write_at(head).await?;
        let (_, mark) = take(&mut write, head.story, name).await?;
        let turn = mark.turn;
        insert(&mut write, head.story, &[mark]).await?;
        let left = navigation::go_to(&mut write, head, turn).await?;
        finish(write, head).await?;
        Ok(left)
    }
}

async fn check_name(db: &mut SqliteConnection, story: StoryId, name: &str) -> Result<()> {
    if !is_valid_name(name) {
        return Err(MarkError::Name.into());
    }
    let taken = sqlx::query_scalar("SELECT name FROM marks WHERE story = ? AND folded = ?")
        .bind(story.0)
        .bind(fold_name(name))
        .fetch_optional(db)
        .await?;
    taken.map_or(Ok(()), |name| Err(MarkError::Taken(name).into()))
}

/// Removes a mark, and returns it with its id.
pub(crate) async fn take(
    db: &mut SqliteConnection,
    story: StoryId,
    name: &str,
) -> Result<(i64, Mark)> {
    let row = sqlx::query_as(
        "DELETE FROM marks WHERE story = ? AND folded = ? RETURNING id, name, kind, turn",
    )
    .bind(story.0)
    .bind(fold_name(name))
    .fetch_optional(db)
    .await?;
    let (id, name, kind, turn) = row.ok_or_else(|| MarkError::Missing(name.to_owned()))?;
    Ok((id, MarkRow { name, kind, turn }.into()))
}

/// The one that was last made or gone to is last.
pub(crate) async fn all(db: &mut SqliteConnection, story: StoryId) -> Result<Vec<Mark>> {
    let rows: Vec<MarkRow> =
        sqlx::query_as("SELECT name, kind, turn FROM marks WHERE story = ? ORDER BY id")
            .bind(story.0)
            .fetch_all(db)
            .await?;
    Ok(rows.into_iter().map(Mark::from).collect())
}

pub(crate) async fn replace(
    db: &mut SqliteConnection,
    story: StoryId,
    marks: &[Mark],
) -> Result<()> {
    sqlx::query("DELETE FROM marks WHERE story = ?")
        .bind(story.0)
        .execute(&mut *db)
        .await?;
    insert(db, story, marks).await
}

async fn insert(db: &mut SqliteConnection, story: StoryId, marks: &[Mark]) -> Result<()> {
    for marks in marks.chunks(ROWS) {
        QueryBuilder::new("INSERT INTO marks (story, name, folded, kind, turn) ")
            .push_values(marks, |mut row, mark| {
                row.push_bind(story.0)
                    .push_bind(&mark.name)
                    .push_bind(fold_name(&mark.name))
                    .push_bind(mark.kind.as_str())
                    .push_bind(mark.turn.0);
            })
            .build()
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

/// Moves the branch that was being played from the old head to the new one.
pub(crate) async fn follow(db: &mut SqliteConnection, old: Point) -> Result<()> {
    sqlx::query(concat!(
        "UPDATE marks SET turn = (SELECT turn FROM path WHERE story = ?1 ORDER BY depth DESC LIMIT 1)
         WHERE id = ",
        followed!()
    ))
    .bind(old.story.0)
    .bind(old.turn.0)
    .execute(db)
    .await?;
    Ok(())
}

/// Names the line that ends at `end`, unless the way to some mark leads through `through`.
pub(crate) async fn keep(
    db: &mut SqliteConnection,
    story: StoryId,
    through: TurnId,
    end: TurnId,
) -> Result<Option<String>> {
    let is_kept: bool = sqlx::query_scalar(
        "WITH RECURSIVE marked (id) AS (
             SELECT turn FROM marks WHERE story = ?1
             UNION
             SELECT t.parent FROM marked m JOIN turns t ON t.id = m.id
             WHERE t.depth > (SELECT depth FROM turns WHERE id = ?2)
         )
         SELECT EXISTS (SELECT 1 FROM marked WHERE id = ?2)",
    )
    .bind(story.0)
    .bind(through.0)
    .fetch_one(&mut *db)
    .await?;
    if is_kept {
        return Ok(None);
    }
    let mark = Mark {
        name: Mark::free_name(&all(db, story).await?, UNNAMED_LINE),
        kind: MarkKind::Branch,
        turn: end,
    };
    insert(db, story, std::slice::from_ref(&mark)).await?;
    Ok(Some(mark.name))
}

/// Before playing on from a checkpoint, names what was undone to get back to it.
pub(crate) async fn keep_undone(db: &mut SqliteConnection, head: Point) -> Result<()> {
    let undone: Vec<Uuid> = sqlx::query_scalar(
        "WITH RECURSIVE undone (id) AS (
             SELECT redo FROM visits WHERE turn = ?1
               AND EXISTS (SELECT 1 FROM marks WHERE turn = ?1 AND kind = 'checkpoint')
             UNION ALL
             SELECT v.redo FROM undone u JOIN visits v ON v.turn = u.id
         )
         SELECT id FROM undone WHERE id IS NOT NULL",
    )
    .bind(head.turn.0)
    .fetch_all(&mut *db)
    .await?;
    if let Some((first, last)) = undone.first().zip(undone.last()) {
        keep(db, head.story, TurnId(*first), TurnId(*last)).await?;
    }
    Ok(())
}
