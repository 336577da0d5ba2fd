//! Moving the head: undo, redo, flipping between attempts at a reply, and going to any turn.

use footlight_story::{Turn, TurnId, TurnKind};
use sqlx::SqliteConnection;
use sqlx::types::Json;
use uuid::Uuid;

use crate::{MarkError, Point, Result, Store, Transaction, marks, path, turns};

/// Where the player can go from the head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Navigation {
    pub can_undo: bool,
    pub can_redo: bool,
    /// Which attempt at the last reply is showing, from 1. Zero before any has been played.
    pub attempt: u32,
    pub attempts: u32,
}

impl Store {
    pub async fn navigation(&self, head: Point) -> Result<Navigation> {
        let mut db = self.read_at(head).await?;
        let mut navigation = Navigation {
            can_undo: head.depth > 0,
            can_redo: redo_target(&mut db, head).await?.is_some(),
            ..Navigation::default()
        };
        if let Some((played, _)) = turns::last_played(&mut db, head).await? {
            let attempts = attempts(&mut db, played.turn).await?;
            navigation.attempts = attempts.len() as u32;
            navigation.attempt =
                1 + attempts.iter().take_while(|a| a.0 != played.turn.0).count() as u32;
        }
        Ok(navigation)
    }

    /// The attempts at the last reply that the player added nothing to, each with its number.
    pub async fn untouched_attempts(&self, head: Point) -> Result<Vec<(u32, Turn)>> {
        let mut db = self.read_at(head).await?;
        let mut untouched = Vec::new();
        if let Some((played, _)) = turns::last_played(&mut db, head).await? {
            for (number, (id, tip)) in (1..).zip(attempts(&mut db, played.turn).await?) {
                let tip = if id == played.turn.0 {
                    head.turn.0
                } else {
                    tip
                };
                if id == tip {
                    untouched.push((
                        number,
                        turns::read(&mut db, TurnId(id), TurnKind::Played).await?,
                    ));
                }
            }
        }
        Ok(untouched)
    }

    /// Returns whether there was anything to undo.
    pub async fn undo(&self, head: Point) -> Result<bool> {
        let mut write = self.write_at(head).await?;
        if head.depth == 0 {
            return Ok(false);
        }
        sqlx::query(
            "INSERT INTO visits (turn, redo) SELECT parent, id FROM turns WHERE id = ?
             ON CONFLICT DO UPDATE SET redo = excluded.redo",
        )
        .bind(head.turn.0)
        .execute(&mut *write)
        .await?;
        path::truncate(&mut write, head.story, head.depth).await?;
        finish(write, head).await
    }

    /// Returns whether there was anything to redo.
    pub async fn redo(&self, head: Point) -> Result<bool> {
        let mut write = self.write_at(head).await?;
        let Some(target) = redo_target(&mut write, head).await? else {
            return Ok(false);
        };
        path::extend_to(&mut write, target).await?;
        finish(write, head).await
    }

    /// Shows another attempt at the last reply, counting from 1, as the player last left it.
    /// Returns whether there is such an attempt.
    pub async fn show_attempt(&self, head: Point, number: u32) -> Result<bool> {
        let mut write = self.write_at(head).await?;
        let Some((played, _)) = turns::last_played(&mut write, head).await? else {
            return Ok(false);
        };
        leave(&mut write, head, played.depth).await?;
        let attempts = attempts(&mut write, played.turn).await?;
        let Some((_, tip)) = number.checked_sub(1).and_then(|i| attempts.get(i as usize)) else {
            return Ok(false);
        };
        path::extend_to(&mut write, TurnId(*tip)).await?;
        marks::follow(&mut write, head).await?;
        finish(write, head).await
    }

    /// Makes any turn of the story the head. If no mark leads back to the line that is left, it
    /// becomes a branch, whose name is returned.
    pub async fn go_to(&self, head: Point, turn: TurnId) -> Result<Option<String>> {
        let mut write = self.write_at(head).await?;
        let left = go_to(&mut write, head, turn).await?;
        finish(write, head).await?;
        Ok(left)
    }
}

pub(crate) async fn go_to(
    db: &mut SqliteConnection,
    head: Point,
    turn: TurnId,
) -> Result<Option<String>> {
    let fork = path::fork(db, head.story, turn).await?;
    let fork = fork.ok_or_else(|| MarkError::Missing(turn.to_string()))?;
    let mut left = None;
    if fork < head.depth {
        left = marks::keep(db, head.story, head.turn, head.turn).await?;
        remember(db, head, fork).await?;
    }
    path::switch(db, head.story, fork, turn).await?;
    Ok(left)
}

/// Has redo retrace the path below `depth`, and each reply on it come back as it was left.
async fn remember(db: &mut SqliteConnection, head: Point, depth: u32) -> Result<()> {
    let left: Vec<(Uuid, bool)> = sqlx::query_as(
        "SELECT t.id, t.kind = 'played' FROM path p CROSS JOIN turns t ON t.id = p.turn
         WHERE p.story = ? AND p.depth >= ? ORDER BY p.depth DESC",
    )
    .bind(head.story.0)
    .bind(depth)
    .fetch_all(&mut *db)
    .await?;
    let (mut child, mut tip) = (None, None);
    let visit = |(id, is_played): (Uuid, bool)| {
        let id = TurnId(id);
        tip = tip.or(Some(id));
        (id, child.replace(id), tip.take_if(|_| is_played))
    };
    set_visits(db, &Vec::from_iter(left.into_iter().map(visit))).await
}

/// A turn, the child that redo goes to, and where its reply was left.
pub(crate) type Visit = (TurnId, Option<TurnId>, Option<TurnId>);

/// What is `None` stays as it is.
pub(crate) async fn set_visits(db: &mut SqliteConnection, visits: &[Visit]) -> Result<()> {
    sqlx::query(
        "INSERT INTO visits (turn, redo, tip)
         SELECT unhex(value ->> 0, '-'), unhex(value ->> 1, '-'), unhex(value ->> 2, '-')
         FROM json_each(?) WHERE coalesce(value ->> 1, value ->> 2) IS NOT NULL
         ON CONFLICT DO UPDATE
         SET redo = coalesce(excluded.redo, redo), tip = coalesce(excluded.tip, tip)",
    )
    .bind(Json(visits))
    .execute(db)
    .await?;
    Ok(())
}

/// Takes the played turn at `depth` off the path, remembering how far the player had got with it.
pub(crate) async fn leave(db: &mut SqliteConnection, head: Point, depth: u32) -> Result<()> {
    sqlx::query(
        "INSERT INTO visits (turn, tip) SELECT turn, ? FROM path WHERE story = ? AND depth = ?
         ON CONFLICT DO UPDATE SET tip = excluded.tip",
    )
    .bind(head.turn.0)
    .bind(head.story.0)
    .bind(depth)
    .execute(&mut *db)
    .await?;
    path::truncate(db, head.story, depth).await
}

/// Each attempt at a turn, oldest first, with the head that flipping to it restores.
pub(crate) async fn attempts(db: &mut SqliteConnection, turn: TurnId) -> Result<Vec<(Uuid, Uuid)>> {
    Ok(sqlx::query_as(
        "SELECT t.id, coalesce(v.tip, t.id) FROM turns own
         CROSS JOIN turns t ON t.parent = own.parent AND t.first_attempt = own.first_attempt
         LEFT JOIN visits v ON v.turn = t.id WHERE own.id = ? ORDER BY t.rowid",
    )
    .bind(turn.0)
    .fetch_all(db)
    .await?)
}

async fn redo_target(db: &mut SqliteConnection, head: Point) -> Result<Option<TurnId>> {
    let redo: Option<Uuid> =
        sqlx::query_scalar("SELECT redo FROM visits WHERE turn = ? AND redo IS NOT NULL")
            .bind(head.turn.0)
            .fetch_optional(db)
            .await?;
    Ok(redo.map(TurnId))
}

pub(crate) async fn finish(mut write: Transaction, head: Point) -> Result<bool> {
    path::revise(&mut write, head.story).await?;
    write.commit().await?;
    Ok(true)
}
