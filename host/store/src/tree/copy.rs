//! Duplicating a story.

use footlight_story::{StoryId, Tree};
use uuid::Uuid;

use super::{read, write};
use crate::{Result, Store, path, stories};

/// These take the original, the copy, and a JSON list that pairs each turn with its copy.
/// Embeddings and translations come along, since they would be paid for again. Receipts do not: a
/// file that is imported again belongs to the original.
const BESIDE_THE_TREE: [&str; 6] = [
    "UPDATE stories SET cover = (SELECT cover FROM stories WHERE id = ?1) WHERE id = ?2",
    "INSERT INTO story_pictures SELECT ?2, hash FROM story_pictures WHERE story = ?1",
    "INSERT INTO authored (story, kind, id, body)
     SELECT ?2, kind, id, body FROM authored WHERE story = ?1 AND kind != 'receipt' ORDER BY rowid",
    "INSERT INTO rewrites (story, key, value) SELECT ?2, key, value FROM rewrites WHERE story = ?1",
    "INSERT INTO translations (story, key, turn, of_view, text)
     SELECT ?2, t.key, unhex(pair.value ->> 1, '-'), t.of_view, t.text
     FROM json_each(?3) pair CROSS JOIN translations t ON t.turn = unhex(pair.value ->> 0, '-')
     ORDER BY t.id",
    "INSERT INTO embeddings (story, model, entry, passages, vectors)
     SELECT ?2, m.model, copy.id, m.passages, m.vectors
     FROM json_each(?3) pair CROSS JOIN entries own ON own.turn = unhex(pair.value ->> 0, '-')
     CROSS JOIN embeddings m ON m.entry = own.id
     CROSS JOIN entries copy ON copy.story = ?2 AND copy.position = own.position
       AND copy.depth = own.depth AND copy.turn = unhex(pair.value ->> 1, '-')",
];

impl Store {
    /// Stores all of a story again under new ids, or none of it.
    pub async fn copy_story(&self, original: StoryId, title: &str) -> Result<StoryId> {
        let (copy, mut db) = (StoryId::generate(), self.write().await?);
        let mut tree = read::tree(&mut db, original).await?;
        let before = turn_ids(&tree);
        tree.renumber();
        let pairs = serde_json::to_string(&Vec::from_iter(before.iter().zip(turn_ids(&tree))))?;

        stories::insert(&mut db, copy, title, None).await?;
        write::tree(&mut db, copy, &tree, &[]).await?;
        path::extend_to(&mut db, tree.head).await?;
        for statement in BESIDE_THE_TREE {
            let query = sqlx::query(statement).bind(original.0).bind(copy.0);
            query.bind(&pairs).execute(&mut *db).await?;
        }
        db.commit().await?;
        Ok(copy)
    }
}

fn turn_ids(tree: &Tree) -> Vec<Uuid> {
    tree.turns.iter().map(|node| node.turn.id.0).collect()
}
