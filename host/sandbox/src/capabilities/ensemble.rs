//! Calling the services that plan a round and play its characters.

use footlight_story::Service;

use super::Guest;
use crate::bindings::footlight::plugin::ensemble::Host;
use crate::contract::ensemble::{self, Plan};
use crate::contract::{Result, Segment};

impl Guest {
    fn require_service(&mut self, service: Service) -> Result<()> {
        let granted = self.permissions.services.contains(&service);
        self.require(granted, || format!("services: [{}]", service.as_str()))
    }
}

impl ensemble::Host for Guest {}

/// A provider has a clock of its own.
impl Host for Guest {
    async fn make_plan(&mut self, max_actors: u32) -> Result<Option<Plan>> {
        self.require_service(Service::TurnPlanning)?;
        self.clock
            .stopped_during(self.host.make_plan(max_actors))
            .await
    }

    async fn perform(&mut self, character: String) -> Result<Vec<Segment>> {
        self.require_service(Service::Acting)?;
        self.clock
            .stopped_during(self.host.perform(character))
            .await
    }
}
