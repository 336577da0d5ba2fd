//! The last blocks of a prompt, from plugins that need to know what it already holds.

use std::sync::Arc;

use footlight_sandbox::Export;
use footlight_story::StoryAccess;

use super::{Narration, Run, SharedStage};
use crate::prompt::Layout;

/// Asks each plugin in turn. The layout must have settled its history.
pub(super) async fn gather(
    layout: &mut Layout,
    run: &Arc<Run>,
    narration: &Narration,
    stage: &SharedStage,
) {
    let mut is_complete = !narration.lacks_blocks();
    let mut callees = run.callees(Export::Supplement);
    // The core's come first, so that a plugin that is added on sees what they found.
    callees.sort_by_key(|callee| !callee.plugin.manifest().core);
    let mut waiting = callees.len() as u32;
    for callee in callees {
        let mut outline = layout.outline(waiting);
        waiting -= 1;
        if callee.plugin.manifest().permissions.story < StoryAccess::Secrets {
            outline.blocks = Some(Vec::new());
        }
        outline.blocks = outline.blocks.filter(|_| is_complete);
        let occasion = narration.occasion_for(&callee);
        let blocks = run.contribute(&callee, stage, |call| call.supplement(&occasion, &outline));
        match blocks.await {
            Some(blocks) => layout.supplement(blocks, callee.plugin.id(), outline.room, run),
            None => is_complete = false,
        }
    }
}
