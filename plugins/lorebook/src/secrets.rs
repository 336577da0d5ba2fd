//! What the player may not know yet, and letting it out.

use footlight_sdk::lore::{self, Filter, LoreEntry};
use footlight_sdk::story::{self, Page};
use footlight_sdk::text::counted;
use footlight_sdk::{Error, Result, player};

/// The host takes 1,000 operations from one action.
const MOST_AT_ONCE: usize = 900;

/// An entry that the player may know of, with its hidden part.
pub fn known(id: &str) -> Result<LoreEntry> {
    let entry = lore::get(&[id.to_owned()])?
        .pop()
        .filter(|entry| !entry.is_secret());
    entry.ok_or_else(|| Error::refused("That entry is no longer in the lorebook."))
}

/// The entries with this title, key or alias, or with none given every entry.
pub fn named(name: Option<&str>) -> Result<Vec<LoreEntry>> {
    let filter = Filter {
        text: name.unwrap_or_default().to_owned(),
        public_only: false,
    };
    let mut entries = story::all(|page: Page| Ok(lore::browse(&filter, page)?.0))?;
    if let Some(name) = name.map(fold) {
        entries.retain(|entry| {
            let names = [&entry.title].into_iter().chain(&entry.activation.keys);
            names.chain(&entry.aliases).any(|own| fold(own) == name)
        });
    }
    Ok(entries)
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace('’', "'")
}

/// Reveals the secrets of these entries, or hides them again.
pub fn set_revealed(mut entries: Vec<LoreEntry>, revealed: bool) -> Result<()> {
    entries.retain(|entry| entry.has_secrets() && entry.revealed != revealed);
    let verb = if revealed { "reveal" } else { "hide" };
    if entries.is_empty() {
        return Err(Error::Refused(format!(
            "There is no such secret to {verb}."
        )));
    }
    let (now, later) = entries.split_at(entries.len().min(MOST_AT_ONCE));
    for entry in now {
        lore::set_revealed(&entry.id, revealed)?;
    }
    let mut notice = format!(
        "{}: {}.",
        if revealed { "Revealed" } else { "Hidden again" },
        count(now.len())
    );
    if !later.is_empty() {
        notice += &format!(" Do it again to {verb} the other {}.", later.len());
    }
    player::notify(&notice);
    Ok(())
}

pub fn count(secrets: usize) -> String {
    counted(secrets, "secret", "secrets")
}
