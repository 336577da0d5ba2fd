//! What one call stages: operations, and values in its plugin's own data.

use std::sync::Arc;

use footlight_sandbox::Export;
use footlight_sandbox::contract::{Error, Result};
use footlight_story::{Batch, Operation, Owner, Refusal, Stored};

use super::Call;

impl Call {
    pub(super) fn owner(&self) -> Owner {
        Owner {
            plugin: self.callee.plugin.id().clone(),
            character: self.callee.playing.clone().unwrap_or_default().id,
        }
    }

    pub(super) fn store(
        &self,
        key: String,
        value: Option<String>,
        searchable: String,
    ) -> Result<()> {
        let version = self.callee.plugin.manifest().version.clone();
        self.stage_batch(vec![Operation::Store {
            owner: self.owner(),
            key,
            value: value.map(|value| Stored {
                value,
                version,
                searchable,
            }),
        }])
    }

    pub(super) fn stage_batch(&self, operations: Vec<Operation>) -> Result<()> {
        self.may_act("stage")?;
        if self.callee.export == Export::Translation {
            return Err(self.out_of_place("a translation cannot stage".to_owned()));
        }
        let plugin = Some(self.callee.plugin.id().clone());
        let batch = Arc::new(Batch { plugin, operations });
        let staged = self.stage.lock().stage(batch.clone());
        let (by, is_private) = (self.callee.plugin.name(), self.playing().is_some());
        self.run
            .trace
            .staged(&batch, by, is_private, staged.as_ref().err());
        staged.map_err(|refusal| match refusal {
            Refusal::OverLimit => Error::Limit(refusal.to_string()),
            _ => Error::Refused(refusal.to_string()),
        })
    }
}
