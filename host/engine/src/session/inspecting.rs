//! The inspector's commands.

use std::sync::Arc;

use super::Driver;
use crate::trace::Which;
use crate::{Error, Event, Result};

impl Driver {
    pub(super) async fn inspect(&self, position: Option<u32>) -> Result<()> {
        let which = position.map_or(Which::Latest, Which::Position);
        let inspection = self
            .library()
            .inspect(self.story.head().story, which)
            .await?;
        self.services
            .outbox
            .send(Event::Inspected(Arc::new(inspection)));
        Ok(())
    }

    pub(super) fn list_jobs(&self) {
        self.services.outbox.send(Event::FailedJobs {
            jobs: self.jobs.failed(&self.services),
            is_asked: true,
        });
    }

    pub(super) fn retry_jobs(&mut self, id: Option<&str>) -> Result<()> {
        if self.library().models().settings().background_paused {
            return Err(Error::request(
                "Background calls are paused. Resume them in Settings, and the work goes again.",
            ));
        }
        self.translating.setbacks.forgive();
        match (self.jobs.retry(id, &self.services), id) {
            (true, _) => Ok(()),
            (false, None) => Err(Error::request("No background work has failed.")),
            (false, Some(id)) => Err(Error::request(format!(
                "No failed work has the id {id:?}. /jobs lists what has failed."
            ))),
        }
    }
}
