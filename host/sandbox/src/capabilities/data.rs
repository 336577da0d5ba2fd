//! The plugin's own data.

use super::{Guest, PAGE};
use crate::KeyRange;
use crate::bindings::footlight::plugin::data::{Host, Stored};
use crate::contract::Result;

/// The first key that sorts after this one.
fn successor(key: &str) -> String {
    format!("{key}\0")
}

impl Guest {
    async fn read(&mut self, keys: KeyRange, limit: u32) -> Result<Vec<Stored>> {
        let found = self.host.own_data(keys, limit).await?;
        let stored = |(key, stored): (String, footlight_story::Stored)| Stored {
            key,
            value: stored.value,
            version: stored.version,
        };
        Ok(found.into_iter().map(stored).collect())
    }
}

impl Host for Guest {
    async fn get(&mut self, key: String) -> Result<Option<Stored>> {
        let end = successor(&key);
        Ok(self.read(key..end, 1).await?.pop())
    }

    async fn scan(
        &mut self,
        prefix: String,
        after: Option<String>,
        limit: u32,
    ) -> Result<Vec<Stored>> {
        let end = format!("{prefix}{}", char::MAX);
        let start = after.as_deref().map(successor).unwrap_or_default();
        self.read(start.max(prefix)..end, limit.min(PAGE)).await
    }

    fn set(&mut self, key: String, value: Option<String>) -> Result<()> {
        self.host.set_own_data(key, value)
    }
}
