//! Variables that a world's prompts read, and will not be given. Most are not tried in a first turn.

use footlight_content::{Origin, Survey, WorldDraft};

use crate::Library;
use crate::prompt_sets::Original;

/// Prompts that cannot be parsed must have been reported.
pub(super) fn find_unknown(library: &Library, draft: &WorldDraft, survey: &mut Survey) {
    let prompts = &draft.world.info.prompts;
    if prompts.is_empty() {
        return;
    }
    let carried = draft.plugins.iter().flat_map(|plugin| {
        let templates = plugin.templates.iter();
        templates.filter_map(|(name, it)| Original::read(&plugin.name, "", name, &it.text))
    });
    let originals = Vec::from_iter(carried.chain(library.prompts().originals()));
    for (key, own) in prompts {
        let is_sound = survey.problems.iter().all(|found| found.file != own.file);
        let original = originals.iter().find(|it| it.key.to_string() == *key);
        let Some(original) = original.filter(|_| is_sound) else {
            continue;
        };
        for remark in original.unknown_in(&own.text) {
            let origin = Origin {
                file: own.file.clone(),
                line: remark.line,
            };
            let fix = format!("Correct it. `footlight prompt show {key}` lists the variables.");
            survey.warnings.push(origin.problem(remark.message, fix));
        }
    }
}
