//! Every model call, with its tokens and its cost.

use footlight_story::{PluginId, StoryId};
use serde::Serialize;
use sqlx::SqliteConnection;

use crate::{Result, Store};

#[derive(Clone, Debug)]
pub struct ModelCall {
    pub story: Option<StoryId>,
    /// Of the reply that it wrote or followed.
    pub position: u32,
    pub model: String,
    /// The whole prompt, `cached` included.
    pub sent: u32,
    pub cached: u32,
    pub received: u32,
    /// In US dollars, where the provider or the player gives prices.
    pub cost: Option<f64>,
    /// The server gave no count, as when the call was cut short.
    pub estimated: bool,
}

/// Some calls, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, sqlx::FromRow)]
pub struct Spending {
    pub calls: i64,
    pub sent: i64,
    pub cached: i64,
    pub received: i64,
    /// Of the calls whose price is known. `None` if there are none.
    pub cost: Option<f64>,
    /// How many of the calls have no price, and how many have estimates for their tokens.
    pub unpriced: i64,
    pub estimated: i64,
}

impl Spending {
    /// From 0 to 1.
    pub fn cached_share(&self) -> f64 {
        self.cached as f64 / self.sent.max(1) as f64
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct StorySpending {
    pub total: Spending,
    /// By id, the most tokens first.
    pub plugins: Vec<(String, Spending)>,
    /// By the reply's position, the latest first. Each includes its retries and follow-ups.
    pub turns: Vec<(u32, Spending)>,
}

#[derive(sqlx::FromRow)]
struct Group<T> {
    name: T,
    #[sqlx(flatten)]
    spending: Spending,
}

macro_rules! added_up {
    ($name:literal, $($rest:expr),+) => {
        concat!(
            "SELECT ", $name, " AS name, count(*) AS calls, ifnull(sum(sent), 0) AS sent,
             ifnull(sum(cached), 0) AS cached, ifnull(sum(received), 0) AS received,
             sum(cost) AS cost, count(*) - count(cost) AS unpriced,
             ifnull(sum(estimated), 0) AS estimated FROM model_calls WHERE ", $($rest),+
        )
    };
}

macro_rules! this_month {
    () => {
        "at >= unixepoch('now', 'localtime', 'start of month', 'utc') * 1000"
    };
}

pub(crate) async fn insert(
    db: &mut SqliteConnection,
    plugin: &PluginId,
    call: &ModelCall,
) -> Result<()> {
    sqlx::query("INSERT INTO model_calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
        .bind(crate::now())
        .bind(call.story.map(|story| story.0))
        .bind(call.position)
        .bind(plugin.as_str())
        .bind(&call.model)
        .bind(call.sent)
        .bind(call.cached)
        .bind(call.received)
        .bind(call.cost)
        .bind(call.estimated)
        .execute(db)
        .await?;
    Ok(())
}

impl Store {
    pub async fn story_spending(&self, story: StoryId, turns: u32) -> Result<StorySpending> {
        let total = sqlx::query_as(added_up!("0", "story = ?")).bind(story.0);
        let plugins = sqlx::query_as(added_up!(
            "plugin",
            "story = ? GROUP BY plugin ORDER BY sum(sent + received) DESC"
        ));
        let latest = sqlx::query_as(added_up!(
            "position",
            "story = ? GROUP BY position ORDER BY position DESC LIMIT ?"
        ));
        fn pairs<T>(groups: Vec<Group<T>>) -> Vec<(T, Spending)> {
            Vec::from_iter(groups.into_iter().map(|group| (group.name, group.spending)))
        }
        Ok(StorySpending {
            total: total.fetch_one(&self.readers).await?,
            plugins: pairs(plugins.bind(story.0).fetch_all(&self.readers).await?),
            turns: pairs(
                latest
                    .bind(story.0)
                    .bind(turns)
                    .fetch_all(&self.readers)
                    .await?,
            ),
        })
    }

    pub async fn plugin_spending(&self, plugin: &PluginId) -> Result<Spending> {
        let all = sqlx::query_as(added_up!("0", "plugin = ?")).bind(plugin.as_str());
        Ok(all.fetch_one(&self.readers).await?)
    }

    pub async fn spending_this_month(&self) -> Result<Spending> {
        Ok(sqlx::query_as(added_up!("0", this_month!()))
            .fetch_one(&self.readers)
            .await?)
    }

    /// The same figure alone, from an index, since a turn may wait for it.
    pub async fn cost_this_month(&self) -> Result<f64> {
        let cost = sqlx::query_scalar(concat!(
            "SELECT total(cost) FROM model_calls WHERE ",
            this_month!()
        ));
        Ok(cost.fetch_one(&self.readers).await?)
    }
}
