//! A tree's rows, as playing it would have written them.

use foldhash::HashMap;
use footlight_story::{StoryId, Tree, TreeTurn, TurnId};
use sqlx::types::Json;
use sqlx::{QueryBuilder, SqliteConnection};
use uuid::Uuid;

use crate::entries::Size;
use crate::path::PointRow;
use crate::state::{self, Phase};
use crate::turns::{self, Placed};
use crate::{Point, ROWS, Result, StoreError, marks, navigation};

/// As much of the stored turns as it takes to place new ones, and new results.
#[derive(Default)]
struct Ground {
    points: HashMap<TurnId, Point>,
    /// Of each turn's entries, by position.
    sizes: HashMap<TurnId, Vec<(u32, Size)>>,
}

/// Stores a checked tree, but for its path. `stored` has an item for each of its first turns that
/// is there already: how many of that turn's results are. Such a turn may be bare.
pub(crate) async fn tree(
    db: &mut SqliteConnection,
    story: StoryId,
    tree: &Tree,
    stored: &[usize],
) -> Result<()> {
    let mut ground = match stored {
        [] => Ground::default(),
        _ => Ground::read(db, story, tree, stored).await?,
    };
    let placed = place(story, tree, stored.len(), &mut ground);
    match turns::insert_placed(db, &placed).await {
        Err(StoreError::Database(sqlx::Error::Database(error))) if error.is_unique_violation() => {
            return Err(StoreError::SharedTurns);
        }
        inserted => inserted?,
    }

    let (mut results, mut writes) = (Vec::new(), Vec::new());
    for (index, node) in tree.turns.iter().enumerate() {
        for result in &node.results[stored.get(index).copied().unwrap_or(0)..] {
            let phase = Phase::Result(&result.plugin, result.step);
            let point = ground.points[&node.turn.id];
            results.push((point, result));
            writes.extend(result.writes.iter().map(|it| (point, phase, it)));
        }
    }
    for results in results.chunks(ROWS) {
        QueryBuilder::new("INSERT INTO results (story, plugin, depth, turn, step, id) ")
            .push_values(results, |mut row, (at, result)| {
                row.push_bind(story.0)
                    .push_bind(result.plugin.as_str())
                    .push_bind(at.depth)
                    .push_bind(at.turn.0)
                    .push_bind(result.step)
                    .push_bind(result.id);
            })
            .build()
            .execute(&mut *db)
            .await?;
    }
    state::insert(db, &writes).await?;

    let visited = tree.turns.iter().filter(|it| it.redo.or(it.tip).is_some());
    let visits = Vec::from_iter(visited.map(|it| (it.turn.id, it.redo, it.tip)));
    navigation::set_visits(db, &visits).await?;
    marks::replace(db, story, &tree.marks).await
}

impl Ground {
    async fn read(
        db: &mut SqliteConnection,
        story: StoryId,
        tree: &Tree,
        stored: &[usize],
    ) -> Result<Self> {
        let (old, new) = tree.turns.split_at(stored.len());
        let old = old.iter().zip(stored);
        let gaining = old.filter_map(|(it, kept)| (it.results.len() > *kept).then_some(it.turn.id));
        let ids = Vec::from_iter(gaining.chain(new.iter().filter_map(|node| node.parent)));
        let points: Vec<PointRow> = sqlx::query_as(
            "SELECT * FROM turns WHERE id IN (SELECT unhex(value, '-') FROM json_each(?))",
        )
        .bind(Json(ids))
        .fetch_all(&mut *db)
        .await?;
        let points = points.into_iter().map(Point::from);
        let points = points.map(|point| (point.turn, point)).collect();

        let read = |node: &TreeTurn| turns::positions_read(&node.turn, u32::MAX);
        let ends = Vec::from_iter(new.iter().flat_map(read));
        let rows: Vec<(Uuid, u32, u32, u32)> = sqlx::query_as(
            "SELECT turn, position, words, running FROM entries
             WHERE story = ? AND position IN (SELECT value - 1 FROM json_each(?))",
        )
        .bind(story.0)
        .bind(Json(ends))
        .fetch_all(db)
        .await?;
        let mut sizes = HashMap::<_, Vec<_>>::default();
        for (turn, position, words, running) in rows {
            let of_turn = sizes.entry(TurnId(turn)).or_default();
            of_turn.push((position, Size { words, running }));
        }
        Ok(Self { points, sizes })
    }
}

/// The place of each turn after the `stored` ones, in the tree's order. It walks the tree depth
/// first, so that it always holds the sizes of one path's entries, and puts back what a turn
/// revised as it leaves that turn.
fn place<'a>(
    story: StoryId,
    tree: &'a Tree,
    stored: usize,
    ground: &mut Ground,
) -> Vec<Placed<'a>> {
    let spans = tree.spans();
    let mut order = Vec::from_iter(tree.turns.iter().enumerate());
    order.sort_by_cached_key(|(_, node)| spans[&node.turn.id].start);

    let mut sizes = HashMap::<u32, Size>::default();
    let mut path = Vec::<(TurnId, Vec<(u32, Size)>)>::new();
    let mut placed = Vec::with_capacity(order.len() - stored);
    for (index, node) in order {
        while let Some((_, revised)) = path.pop_if(|(turn, _)| Some(*turn) != node.parent) {
            sizes.extend(revised);
        }
        let mut written = ground.sizes.remove(&node.turn.id).unwrap_or_default();
        if index >= stored {
            let parent = node.parent.map(|parent| ground.points[&parent]);
            let size_before = |end: u32| {
                end.checked_sub(1)
                    .map_or_else(Size::default, |at| sizes[&at])
            };
            let mut turn = Placed::new(&node.turn, story, parent, size_before);
            if node.imported {
                turn.point.imported = Some(turn.point.depth);
            }
            if node.created_at != 0 {
                turn.created_at = node.created_at;
            }
            let positions = node.turn.entries.iter().map(|entry| entry.position);
            written.extend(positions.zip(turn.sizes.iter().copied()));
            ground.points.insert(node.turn.id, turn.point);
            placed.push((index, turn));
        }
        let revise = |(position, size)| Some((position, sizes.insert(position, size)?));
        path.push((
            node.turn.id,
            written.into_iter().filter_map(revise).collect(),
        ));
    }
    placed.sort_unstable_by_key(|(index, _)| *index);
    placed.into_iter().map(|(_, turn)| turn).collect()
}
