//! The `@@` lines that may open an entry's content.

use footlight_story::{LoreEntry, LorePosition};

use super::entry::DEEPEST_SCAN;

/// Obeys those that it knows, and moves all of them from the content to the foreign fields.
/// A line with `@@@` is a fallback, which counts only if the one before it was not understood.
pub(super) fn apply(entry: &mut LoreEntry) {
    let lines = entry.content.split_inclusive('\n');
    let length: usize = lines
        .take_while(|line| line.starts_with("@@"))
        .map(str::len)
        .sum();
    if length == 0 {
        return;
    }
    let decorators: String = entry.content.drain(..length).collect();
    let (mut is_forced, mut is_barred, mut understood) = (false, false, true);
    for line in decorators.lines() {
        if line.starts_with("@@@") && understood {
            continue;
        }
        let mut words = line.trim_start_matches('@').split_whitespace();
        understood = true;
        match (words.next(), words.next().map(str::parse::<u32>)) {
            (Some("activate"), _) => is_forced = true,
            (Some("dont_activate"), _) => is_barred = true,
            (Some("depth"), Some(Ok(depth))) => {
                (entry.position, entry.depth) = (LorePosition::InChat, depth);
            }
            (Some("scan_depth"), Some(Ok(depth))) => {
                entry.activation.scan_depth = Some(depth.min(DEEPEST_SCAN));
            }
            _ => understood = false,
        }
    }
    entry.activation.constant |= is_forced;
    entry.activation.enabled &= is_forced || !is_barred;
    let kept = decorators.lines().collect();
    entry.foreign.insert("decorators".to_owned(), kept);
}
