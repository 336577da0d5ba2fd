//! The plugin's own data.

use footlight_story::Direction;

use super::{Guest, PAGE};
use crate::KeyRange;
use crate::bindings::footlight::plugin::data::{Host, Stored};
use crate::contract::Result;

/// The first key that sorts after this one.
fn successor(key: &str) -> String {
    format!("{key}\0")
}

impl From<(String, footlight_story::Stored)> for Stored {
    fn from((key, stored): (String, footlight_story::Stored)) -> Self {
        Self {
            key,
            value: stored.value,
            version: stored.version,
        }
    }
}

impl Guest {
    async fn read(&mut self, keys: KeyRange, way: Direction, limit: u32) -> Result<Vec<Stored>> {
        let found = self.host.own_data(keys, way, limit.min(PAGE)).await?;
        Ok(found.into_iter().map(Into::into).collect())
    }
}

impl Host for Guest {
    async fn get(&mut self, key: String) -> Result<Option<Stored>> {
        let end = successor(&key);
        Ok(self.read(key..end, Direction::Forward, 1).await?.pop())
    }

    async fn scan(
        &mut self,
        prefix: String,
        after: Option<String>,
        limit: u32,
    ) -> Result<Vec<Stored>> {
        let end = format!("{prefix}{}", char::MAX);
        let start = after.as_deref().map(successor).unwrap_or_default();
        self.read(start.max(prefix)..end, Direction::Forward, limit)
            .await
    }

    async fn scan_back(
        &mut self,
        prefix: String,
        before: Option<String>,
        limit: u32,
    ) -> Result<Vec<Stored>> {
        let last = format!("{prefix}{}", char::MAX);
        let end = before.filter(|before| *before < last).unwrap_or(last);
        self.read(prefix..end, Direction::Backward, limit).await
    }

    fn set(&mut self, key: String, value: Option<String>) -> Result<()> {
        self.host.set_own_data(key, value, String::new())
    }

    fn set_searchable(&mut self, key: String, value: String, text: String) -> Result<()> {
        self.host.set_own_data(key, Some(value), text)
    }
}
