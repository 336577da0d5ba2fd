//! Lifting plugins' tags from the narrating model's answers, and keeping them with the reply.

use std::sync::Arc;

use footlight_story::{
    Badge, Batch, Operation, Owner, PluginId, RecordId, Segment, Stored, Tag, TagLifter,
};
use parking_lot::Mutex;

use super::{Run, SharedStage};

/// The tags of the last whole answer in each of the narrator's conversations. So a rewrite's tags
/// take the place of the first answer's, unless the rewrite fails.
#[derive(Clone, Default)]
pub(super) struct Lifted(Arc<Mutex<Vec<Vec<Tag>>>>);

/// One conversation's share of that.
pub(super) struct Lifting {
    pub lifter: TagLifter,
    lifted: Lifted,
    index: usize,
}

pub(super) fn owner(plugin: &PluginId) -> Owner {
    Owner {
        plugin: plugin.clone(),
        character: RecordId(Owner::TAGS.to_owned()),
    }
}

impl Lifted {
    /// `None` if no plugin has tags.
    pub fn start(&self, run: &Run) -> Option<Lifting> {
        let plugins = run.plugins.0.iter();
        let names = plugins.flat_map(|plugin| plugin.manifest().permissions.tags.clone());
        let names = Some(Vec::from_iter(names)).filter(|names| !names.is_empty())?;
        let mut all = self.0.lock();
        all.push(Vec::new());
        Some(Lifting {
            lifter: TagLifter::new(names),
            lifted: self.clone(),
            index: all.len() - 1,
        })
    }

    /// Stages each tag for the plugins that named it.
    pub fn stage(&self, run: &Run, stage: &SharedStage, segments: &[Segment]) {
        let mut tags = self.0.lock().concat();
        tags.iter_mut().for_each(|tag| tag.anchor_in(segments));
        for plugin in run.plugins.0.iter().filter(|_| !tags.is_empty()) {
            let manifest = plugin.manifest();
            let store = |tag: &Tag| Operation::Store {
                owner: owner(plugin.id()),
                key: Badge::new_key(run.reply_position()),
                value: Some(Stored {
                    value: serde_json::json!(tag).to_string(),
                    version: manifest.version.clone(),
                    searchable: String::new(),
                }),
            };
            let is_own = |tag: &&Tag| manifest.permissions.tags.contains(&tag.name);
            let batch = Arc::new(Batch {
                plugin: Some(plugin.id().clone()),
                operations: tags.iter().filter(is_own).map(store).collect(),
            });
            let refusal = stage.lock().stage(batch.clone()).err();
            run.report_rejections(Vec::from_iter(refusal.map(|refusal| (batch, refusal))));
        }
    }
}

impl Lifting {
    /// Returns the text that was still held back. An answer that calls tools is not whole yet.
    pub fn finish(&mut self, is_whole: bool) -> String {
        let text = self.lifter.finish();
        if is_whole {
            self.lifted.0.lock()[self.index] = self.lifter.found().to_vec();
            self.lifter.reset();
        }
        text
    }
}
