//! A tree's rows, as playing it would have written them.

use foldhash::HashMap;
use footlight_story::{StoryId, Tree, TurnId};
use sqlx::{QueryBuilder, SqliteConnection};

use crate::entries::Size;
use crate::state::{self, Phase};
use crate::turns::{self, Placed};
use crate::{Point, ROWS, Result, StoreError, marks, navigation};

/// Stores a checked tree, but for its path. `stored` has an item for each of its first turns that
/// is there already: how many of that turn's results are.
pub(crate) async fn tree(
    db: &mut SqliteConnection,
    story: StoryId,
    tree: &Tree,
    stored: &[usize],
) -> Result<()> {
    let placed = place(story, tree);
    match turns::insert_placed(db, &placed[stored.len()..]).await {
        Err(StoreError::Database(sqlx::Error::Database(error))) if error.is_unique_violation() => {
            return Err(StoreError::SharedTurns);
        }
        inserted => inserted?,
    }

    let (mut results, mut writes) = (Vec::new(), Vec::new());
    for (index, (node, placed)) in tree.turns.iter().zip(&placed).enumerate() {
        for result in &node.results[stored.get(index).copied().unwrap_or(0)..] {
            let phase = Phase::Result(&result.plugin, result.step);
            results.push((placed.point, result));
            writes.extend(result.writes.iter().map(|it| (placed.point, phase, it)));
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

/// Each turn's place, in the tree's order. It walks the tree depth first, so that it always holds
/// the sizes of one path's entries, and puts back what a turn revised as it leaves that turn.
fn place(story: StoryId, tree: &Tree) -> Vec<Placed<'_>> {
    let spans = tree.spans();
    let mut order = Vec::from_iter(tree.turns.iter().enumerate());
    order.sort_by_cached_key(|(_, node)| spans[&node.turn.id].start);

    let mut sizes = HashMap::<u32, Size>::default();
    let mut path = Vec::<(Point, Vec<(u32, Size)>)>::new();
    let mut placed = Vec::with_capacity(order.len());
    for (index, node) in order {
        let is_parent = |turn: TurnId| Some(turn) == node.parent;
        while let Some((_, revised)) = path.pop_if(|(point, _)| !is_parent(point.turn)) {
            sizes.extend(revised);
        }
        let parent = path.last().map(|(point, _)| *point);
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
        let written = node.turn.entries.iter().zip(&turn.sizes);
        let revised = written.filter_map(|(entry, size)| {
            Some((entry.position, sizes.insert(entry.position, *size)?))
        });
        path.push((turn.point, revised.collect()));
        placed.push((index, turn));
    }
    placed.sort_unstable_by_key(|(index, _)| *index);
    placed.into_iter().map(|(_, turn)| turn).collect()
}
