//! What a world loses in a small context, and the prompts of its own that fail on the way.

use footlight_content::{Origin, Survey, WorldDraft, entry_name};
use footlight_models::count_tokens;
use footlight_story::LoreEntry;

use super::rehearsal::{Outcome, Prompt, rehearse};
use crate::Library;

/// The most tokens that one keyed entry can have in the rehearsal's context: see docs/lore.md.
const LARGEST_KEYED: u32 = 890;
const MOST_NAMED: usize = 12;
const CORRECT_LIQUID: &str =
    "Correct the Liquid here. docs/prompts.md lists each template's variables and the limits.";

pub(super) fn find_oversized_lore(draft: &WorldDraft, survey: &mut Survey) {
    for entry in &draft.world.lore {
        let rules = &entry.activation;
        // A token is at least a byte, so most entries need not be counted.
        let is_short = entry.content.len() + entry.hidden.len() <= LARGEST_KEYED as usize;
        if is_short || rules.constant || rules.ignore_budget || !rules.enabled {
            continue;
        }
        let tokens = count_tokens(&entry.content) + count_tokens(&entry.hidden);
        if tokens > LARGEST_KEYED {
            survey.warnings.push(draft.origin_of(entry).clone().problem(
                format!(
                    "{} can never activate in an 8k context: it has {tokens} tokens, and one entry has room for about {LARGEST_KEYED}",
                    entry_name(entry)
                ),
                "Split it into several entries, or shorten it.",
            ));
        }
    }
}

/// Returns the size of the first prompt, for a world with no problem.
pub(super) async fn check(
    library: &Library,
    draft: &WorldDraft,
    survey: &mut Survey,
) -> Option<u32> {
    let mut world = draft.world.clone();
    let is_sound = |file: &String| survey.problems.iter().all(|found| found.file != *file);
    world.info.prompts.retain(|_, own| is_sound(&own.file));
    let (prompt, mut said) = match rehearse(library, world).await {
        Ok(Outcome { prompt, notices }) => (prompt, notices),
        Err(error) => (Err(error), Vec::new()),
    };
    said.extend(prompt.as_ref().err().map(ToString::to_string));
    for template in draft.world.info.prompts.values() {
        let named = format!("{}:", template.file);
        if let Some((_, rest)) = said.iter().find_map(|words| words.split_once(&named)) {
            let numbered = rest.split_once(':');
            let numbered = numbered.and_then(|(line, why)| Some((line.parse().ok()?, why)));
            let (line, why) = numbered.unwrap_or((1, rest));
            let (why, fix) = why.split_once("Fix: ").unwrap_or((why, CORRECT_LIQUID));
            let (file, why) = (template.file.clone(), why.trim());
            survey.problems.push(
                Origin { file, line }
                    .problem(format!("this prompt fails in the first turn: {why}"), fix),
            );
        }
    }
    match prompt {
        Ok(prompt) => {
            find_dropped(&prompt, draft, survey);
            find_unsent_lore(&prompt, draft, survey);
            // The size of a world that was read only in part would mislead.
            survey.problems.is_empty().then_some(prompt.tokens)
        }
        // Then one of the problems is the likely reason.
        Err(_) if !survey.problems.is_empty() => None,
        Err(error) => {
            survey.warnings.push(draft.origin.clone().problem(
                format!("the first turn fails in an 8k context: {error}"),
                "Try it with `footlight play --world`. If it is too large, shorten the opening and the playable characters.",
            ));
            None
        }
    }
}

fn find_dropped(prompt: &Prompt, draft: &WorldDraft, survey: &mut Survey) {
    if prompt.dropped.is_empty() {
        return;
    }
    let over: u32 = prompt.dropped.iter().map(|piece| piece.tokens).sum();
    let named = prompt.dropped.iter().take(MOST_NAMED);
    let mut names = Vec::from_iter(named.map(|piece| format!("{}, {}", piece.name, piece.tokens)));
    let more = prompt.dropped.len() - names.len();
    names.extend((more > 0).then(|| format!("and {more} more")));
    survey.warnings.push(draft.setting.clone().problem(
        format!(
            "the world is too large for an 8k context. Its first prompt keeps {} tokens and leaves out {over}: {}",
            prompt.tokens,
            names.join("; ")
        ),
        "Shorten WORLD.md and the cast's sheets, or move detail into lore entries with keys.",
    ));
}

/// The lore budget leaves entries out before the prompt is laid out, and says nothing.
fn find_unsent_lore(prompt: &Prompt, draft: &WorldDraft, survey: &mut Survey) {
    let is_sent = |entry: &LoreEntry| {
        let mut pieces = prompt.kept.iter().chain(&prompt.dropped);
        pieces.any(|piece| piece.text.contains(&entry.content))
    };
    for entry in draft.world.lore.iter().filter(|entry| is_certain(entry)) {
        if !is_sent(entry) {
            survey.warnings.push(draft.origin_of(entry).clone().problem(
                format!(
                    "{} is always on, but an 8k context has no room left for it",
                    entry_name(entry)
                ),
                "Give it keys, shorten the entries that are always on, or raise its \"order\".",
            ));
        }
    }
}

/// Whether the first turn sends it, word for word, if there is room.
fn is_certain(entry: &LoreEntry) -> bool {
    let rules = &entry.activation;
    let has_macros = entry.content.contains("{{") || entry.content.contains('<');
    let waits = rules.delay > 0 || rules.recursion_level > 0;
    let may_lose = rules.probability < 100 || !rules.groups.is_empty();
    rules.enabled && rules.constant && !(has_macros || waits || may_lose)
}
