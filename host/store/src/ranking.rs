//! Candidates for a ranked search: what has the rarest of some terms.
//!
//! Only so many of a term's latest uses are read, so the cost does not grow with the story. A term
//! with more is too common to single anything out, and the caller still scores candidates on it.

use foldhash::{HashMap, HashSet};
use footlight_story::text::distinction;
use footlight_story::{Space, Stored};
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::index::{self, PART_BITS};
use crate::state::{self, current};
use crate::{Point, Result, Store, entries};

/// Uses that are read for all terms together, and the least and most for one.
const USES: usize = 16_000;
const USES_OF_ONE: (usize, usize) = (128, 2_000);
/// Candidates that are checked against the path, beyond those that were asked for.
const SPARE: usize = 500;

pub struct Candidates<T> {
    /// The likeliest first.
    pub found: Vec<T>,
    /// Each term's inverse document frequency.
    pub rarity: Vec<f32>,
}

/// One of the two tables of terms.
struct Index {
    uses: &'static str,
    depths: &'static str,
    /// The bits of a rowid that are not the id of the entry or write.
    part_bits: u32,
}

macro_rules! index {
    ($terms:literal, $rows:literal, $part_bits:expr) => {
        Index {
            uses: concat!(
                "SELECT (SELECT json_group_array(rowid) FROM (SELECT rowid FROM ",
                $terms,
                "(term.value) ORDER BY rowid DESC LIMIT ?2)) FROM json_each(?1) term"
            ),
            depths: concat!(
                "SELECT (SELECT depth FROM ",
                $rows,
                " WHERE id = wanted.value) FROM json_each(?) wanted"
            ),
            part_bits: $part_bits,
        }
    };
}

const PASSAGES: Index = index!("passage_terms", "entries", PART_BITS);
const DATA: Index = index!("data_terms", "writes", 0);

impl Store {
    /// The positions of entries before `before`.
    pub async fn likely_entries(
        &self,
        at: Point,
        terms: &[(String, f32)],
        before: u32,
        limit: u32,
    ) -> Result<Candidates<u32>> {
        let mut db = self.read_at(at).await?;
        let tag = index::tag(at.story, None);
        let Candidates { found, rarity } = PASSAGES.rank(&mut db, at, &tag, terms, limit).await?;
        let found = entries::on_path(&mut db, at, &found, 0..before, false, limit).await?;
        Ok(Candidates {
            found: found.into_iter().map(|(_, position)| position).collect(),
            rarity,
        })
    }

    /// A plugin's own searchable values, with their keys.
    pub async fn likely_data(
        &self,
        at: Point,
        space: &Space,
        terms: &[(String, f32)],
        limit: u32,
    ) -> Result<Candidates<(String, Stored)>> {
        let mut db = self.read_at(at).await?;
        let tag = index::tag(at.story, Some(space));
        let Candidates { found, rarity } = DATA.rank(&mut db, at, &tag, terms, limit).await?;
        let (owner, kind) = state::columns(space);
        let rows: Vec<(String, Json<Stored>)> = sqlx::query_as(concat!(
            "SELECT f.record, x.value FROM json_each(?3) wanted
             CROSS JOIN writes x ON x.id = wanted.value CROSS JOIN fields f ON f.id = x.field
             WHERE f.story = ?1 AND f.owner = ?4 AND f.kind = ?5 AND x.id = ",
            current!("id"),
            " LIMIT ?6"
        ))
        .bind(at.story.0)
        .bind(at.depth)
        .bind(Json(found))
        .bind(owner)
        .bind(kind)
        .bind(limit)
        .fetch_all(&mut *db)
        .await?;
        Ok(Candidates {
            found: rows.into_iter().map(|(key, json)| (key, json.0)).collect(),
            rarity,
        })
    }
}

impl Index {
    /// The ids of entries or writes anywhere in the tree.
    async fn rank(
        &self,
        db: &mut SqliteConnection,
        at: Point,
        tag: &str,
        terms: &[(String, f32)],
        limit: u32,
    ) -> Result<Candidates<i64>> {
        let most = (USES / terms.len().max(1)).clamp(USES_OF_ONE.0, USES_OF_ONE.1);
        // A term has only letters and digits, so in quotes it cannot be read as syntax.
        let quoted = terms.iter().map(|(term, _)| format!("\"{tag}{term}\""));
        let uses: Vec<Json<Vec<i64>>> = sqlx::query_scalar(self.uses)
            .bind(Json(Vec::from_iter(quoted)))
            .bind(most as u32)
            .fetch_all(&mut *db)
            .await?;

        // How far back the uses that were read reach tells how many there are in all.
        let oldest = uses.iter().map(|uses| uses.get(most - 1));
        let oldest: Vec<_> = oldest.map(|id| Some(id? >> self.part_bits)).collect();
        let depths: Vec<Option<u32>> = sqlx::query_scalar(self.depths)
            .bind(Json(oldest))
            .fetch_all(&mut *db)
            .await?;
        let documents = at.length.max(at.words / 50) as f32;
        let rarity = uses.iter().zip(depths).map(|(uses, depth)| {
            let reach = (at.depth + 1).saturating_sub(depth.unwrap_or(0)).max(1);
            let count = (uses.len() as f32 * (at.depth + 1) as f32 / reach as f32).min(documents);
            (1.0 + (documents - count + 0.5) / (count + 0.5)).ln()
        });
        let rarity: Vec<f32> = rarity.collect();

        let mut scores = HashMap::<i64, [f32; 2]>::default();
        scores.reserve(uses.iter().map(|uses| uses.len()).sum());
        for ((uses, rarity), (_, weight)) in uses.iter().zip(&rarity).zip(terms) {
            let (score, distinct) = (rarity * weight, distinction(rarity * weight));
            for rowid in uses.iter() {
                let sums = scores.entry(*rowid).or_default();
                *sums = [sums[0] + score, sums[1] + distinct];
            }
        }
        let kept = limit as usize + SPARE;
        let [by_score, by_distinction] = [0, 1].map(|sum| {
            best(
                scores
                    .iter()
                    .map(|(rowid, sums)| (*rowid, sums[sum]))
                    .collect(),
                kept,
            )
        });
        let mut seen = HashSet::default();
        let ranked = by_distinction
            .into_iter()
            .zip(by_score)
            .flat_map(<[i64; 2]>::from);
        let ids = ranked.map(|rowid| rowid >> self.part_bits);
        Ok(Candidates {
            found: ids.filter(|id| seen.insert(*id)).collect(),
            rarity,
        })
    }
}

/// The rowids with the highest scores, best first. Of two with the same, the later is first.
fn best(mut scored: Vec<(i64, f32)>, count: usize) -> Vec<i64> {
    let best_first = |a: &(i64, f32), b: &(i64, f32)| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0));
    if scored.len() > count {
        scored.select_nth_unstable_by(count, best_first);
        scored.truncate(count);
    }
    scored.sort_unstable_by(best_first);
    scored.into_iter().map(|(rowid, _)| rowid).collect()
}
