//! What plugins have logged and spent.

use footlight_story::PluginId;
use serde::Serialize;

use crate::{ModelCall, Result, Spending, Store, now, spending};

/// The lines that are kept of each plugin's log.
pub const LOG_LINES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(rename_all = "lowercase")]
pub enum LogLevel {
    Debug,
    Info,
    Warning,
    Error,
}

impl LogLevel {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, sqlx::FromRow)]
pub struct LogLine {
    /// Later lines have higher numbers. It is zero until the line is stored.
    #[serde(skip)]
    pub id: i64,
    /// Milliseconds since 1970.
    pub at: i64,
    /// The same by the local clock, for reading.
    #[serde(skip)]
    pub time: String,
    pub level: LogLevel,
    pub message: String,
}

impl LogLine {
    pub fn new(level: LogLevel, message: String) -> Self {
        Self {
            id: 0,
            at: now(),
            time: String::new(),
            level,
            message,
        }
    }
}

/// What a plugin has used, over all stories.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, sqlx::FromRow)]
pub struct Usage {
    pub calls: i64,
    /// Its own time, without the wait for models.
    pub microseconds: i64,
    #[sqlx(skip)]
    pub models: Spending,
}

/// One plugin's news since it was last stored.
#[derive(Default)]
pub struct Activity {
    pub calls: i64,
    pub microseconds: i64,
    pub model_calls: Vec<ModelCall>,
    pub log: std::collections::VecDeque<LogLine>,
}

impl Store {
    pub async fn add_activity(
        &self,
        news: impl IntoIterator<Item = (PluginId, Activity)>,
    ) -> Result<()> {
        let mut write = self.write().await?;
        for (plugin, news) in news {
            sqlx::query(
                "INSERT INTO plugin_usage VALUES (?1, ?2, ?3)
                 ON CONFLICT DO UPDATE SET calls = calls + ?2, microseconds = microseconds + ?3",
            )
            .bind(plugin.as_str())
            .bind(news.calls)
            .bind(news.microseconds)
            .execute(&mut *write)
            .await?;
            for call in &news.model_calls {
                spending::insert(&mut write, &plugin, call).await?;
            }
            let log = news.log;
            if log.is_empty() {
                continue;
            }
            sqlx::QueryBuilder::new("INSERT INTO plugin_log (plugin, at, level, message) ")
                .push_values(&log, |mut row, line| {
                    row.push_bind(plugin.as_str())
                        .push_bind(line.at)
                        .push_bind(line.level)
                        .push_bind(&line.message);
                })
                .build()
                .execute(&mut *write)
                .await?;
            sqlx::query(
                "DELETE FROM plugin_log WHERE plugin = ?1 AND id <=
                 (SELECT id FROM plugin_log WHERE plugin = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
            )
            .bind(plugin.as_str())
            .bind(LOG_LINES as i64)
            .execute(&mut *write)
            .await?;
        }
        Ok(write.commit().await?)
    }

    /// The lines after the one with this id, oldest first.
    pub async fn plugin_log(&self, plugin: &PluginId, after: i64) -> Result<Vec<LogLine>> {
        let query = "SELECT *, strftime('%m-%d %T', at / 1000, 'unixepoch', 'localtime') AS time
                     FROM plugin_log WHERE plugin = ? AND id > ? ORDER BY id";
        let lines = sqlx::query_as(query).bind(plugin.as_str()).bind(after);
        Ok(lines.fetch_all(&self.readers).await?)
    }

    pub async fn plugin_usage(&self, plugin: &PluginId) -> Result<Usage> {
        let usage = sqlx::query_as("SELECT * FROM plugin_usage WHERE plugin = ?")
            .bind(plugin.as_str())
            .fetch_optional(&self.readers);
        Ok(Usage {
            models: self.plugin_spending(plugin).await?,
            ..usage.await?.unwrap_or_default()
        })
    }
}
