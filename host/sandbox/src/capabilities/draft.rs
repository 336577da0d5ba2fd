//! The reply being written. The host allows it only during narration.

use super::Guest;
use crate::DraftStep;
use crate::bindings::footlight::plugin::draft::Host;
use crate::contract::{Result, Segment};

impl Host for Guest {
    fn begin(&mut self, segment: Segment) -> Result<()> {
        self.host.draft(DraftStep::Begin(segment))
    }

    fn write(&mut self, text: String) -> Result<()> {
        self.host.draft(DraftStep::Write(text))
    }

    fn mark_omniscient(&mut self) -> Result<()> {
        self.host.draft(DraftStep::MarkOmniscient)
    }

    fn reset(&mut self) -> Result<()> {
        self.host.draft(DraftStep::Reset)
    }
}
