//! The pictures that play has added or ordered, and storing one that has been drawn.

use footlight_story::{Illustration, PictureStatus, PluginId, Subject, Write};
use sqlx::types::Json;
use uuid::Uuid;

use crate::path::PointRow;
use crate::state::{self, ILLUSTRATIONS, Phase, current};
use crate::{Point, Result, Store, path, pictures};

#[derive(sqlx::FromRow)]
struct Row {
    record: String,
    value: Json<Illustration>,
    #[sqlx(flatten)]
    source: PointRow,
}

impl Store {
    /// Each with the turn that last changed it, in the order in which they first came about.
    pub async fn illustrations(
        &self,
        at: Point,
        only_wanted: bool,
    ) -> Result<Vec<(Point, Illustration)>> {
        let mut db = self.read_at(at).await?;
        let rows: Vec<Row> = sqlx::query_as(concat!(
            "SELECT f.record, last.value, t.* FROM fields f CROSS JOIN writes last ON last.id = ",
            current!("id"),
            " CROSS JOIN turns t ON t.id = last.turn
             WHERE f.story = ?1 AND f.owner = ?3 AND last.value IS NOT NULL
               AND (NOT ?4 OR last.value ->> 'status' = 'wanted') ORDER BY f.id"
        ))
        .bind(at.story.0)
        .bind(at.depth)
        .bind(ILLUSTRATIONS)
        .bind(only_wanted)
        .fetch_all(&mut *db)
        .await?;
        let keyed = |row: Row| {
            let (key, Json(stored)) = (row.record, row.value);
            (row.source.into(), Illustration { key, ..stored })
        };
        Ok(rows.into_iter().map(keyed).collect())
    }

    /// What has been drawn for this order in another attempt or branch of the story. A portrait
    /// from another attempt at the same turn counts whatever its words, so that the face stays.
    pub async fn drawn_before(
        &self,
        source: Point,
        order: &Illustration,
    ) -> Result<Option<Illustration>> {
        let subject = order.subject();
        let (start, is_entry) = (subject.key(), matches!(subject, Subject::Entry(_)));
        let end = format!("{start}{}", if is_entry { char::MAX } else { '\u{1}' });
        let rows: Vec<(Json<Illustration>, bool)> = sqlx::query_as(
            "SELECT w.value, t.depth = ?2 FROM fields f
             CROSS JOIN writes w ON w.field = f.id CROSS JOIN turns t ON t.id = w.turn
             WHERE f.story = ?1 AND f.owner = ?3 AND f.record >= ?4 AND f.record < ?5
               AND w.value ->> 'picture' != '' ORDER BY w.id",
        )
        .bind(source.story.0)
        .bind(source.depth)
        .bind(ILLUSTRATIONS)
        .bind(start)
        .bind(end)
        .fetch_all(&self.readers)
        .await?;
        let is_portrait = matches!(subject, Subject::Portrait(_));
        let mut same = rows.into_iter().filter_map(|(Json(old), is_sibling)| {
            let is_same = old.prompt == order.prompt
                && old.order.plugin == order.order.plugin
                && old.order.characters == order.order.characters;
            let is_face = is_portrait && is_sibling && !old.order.is_asked;
            (old.status == PictureStatus::Drawn && (is_same || is_face)).then_some(old)
        });
        // A retry leaves the Redo of its reply's picture behind. It carries any other that stands.
        Ok(if is_entry {
            same.next_back()
        } else {
            same.next()
        })
    }

    /// Attaches what came of an order to its turn, after the plugin's other results there. The
    /// picture is stored with the writes that refer to it, or not at all.
    pub async fn add_drawing(
        &self,
        source: Point,
        plugin: &PluginId,
        picture: Option<&[u8]>,
        writes: &[Write],
    ) -> Result<()> {
        let mut write = self.write().await?;
        let step: Option<u32> = sqlx::query_scalar(
            "INSERT INTO results (story, plugin, depth, turn, step, id)
             SELECT t.story, ?1, t.depth, t.id, 1 + coalesce((
                 SELECT max(r.step) FROM results r WHERE r.turn = t.id AND r.plugin = ?1), 0), ?2
             FROM turns t WHERE t.id = ?3 RETURNING step",
        )
        .bind(plugin.as_str())
        .bind(Uuid::now_v7())
        .bind(source.turn.0)
        .fetch_optional(&mut *write)
        .await?;
        if let Some(step) = step {
            pictures::give_one(&mut write, source.story, picture).await?;
            let placed = |write| (source, Phase::Result(plugin, step), write);
            state::insert(&mut write, &Vec::from_iter(writes.iter().map(placed))).await?;
            path::revise(&mut write, source.story).await?;
        }
        Ok(write.commit().await?)
    }
}
