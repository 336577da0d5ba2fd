//! Checking changes to lore: the player's own, and those that play lays over it.

use std::collections::BTreeSet;

use footlight_story::{self as domain, LoreLayer, LoreWords, Operation, RecordId, limits};

use super::Reader;
use crate::Effect;
use crate::bindings::footlight::plugin::lore::{Change, LoreEntry, Words};
use crate::contract::{Error, Result};

/// Keys and aliases of an entry that play words, unless it already had more.
const NAMES: usize = 200;

impl Reader {
    /// What the player's entry is to be, given what they were shown.
    pub(super) fn saving(&self, entry: LoreEntry) -> Result<Effect> {
        let shown = match entry.id.is_empty() {
            true => domain::LoreEntry {
                id: RecordId::generate(),
                ..domain::LoreEntry::default()
            },
            false => self.find(entry.id)?.clone(),
        };
        let shown_words = shown.words();
        let mut new = domain::LoreEntry {
            // What it was not shown, it cannot have meant to clear.
            hidden: match self.knows_secrets_of(&shown) {
                true => entry.hidden,
                false => shown.hidden,
            },
            title: entry.title,
            kind: entry.kind.into(),
            book: entry.book,
            aliases: entry.aliases,
            content: entry.content,
            secret: entry.secret,
            order: entry.order,
            position: entry.position.into(),
            depth: entry.depth,
            activation: entry.activation.into(),
            ..shown
        };
        match self.book.authored.get(&new.id) {
            // Words that the player left alone stay play's, so undo can still take them back.
            Some(authored) if new.words() == shown_words => new = new.with_words(authored.words()),
            Some(_) => new.revision = new.revision.wrapping_add(1),
            None => {}
        }
        check_size(&new)?;
        Ok(Effect::Lore(new.id.clone(), Some(Box::new(new))))
    }

    /// No layer holds over a shielded entry, so the words that the player sees become their own.
    pub(super) fn shielding(&self, id: String, shielded: bool) -> Result<Effect> {
        let mut entry = self.find(id)?.clone();
        entry.shielded = shielded;
        entry.revision = entry.revision.wrapping_add(1);
        Ok(Effect::Lore(entry.id.clone(), Some(Box::new(entry))))
    }

    pub(super) fn layers(&self, batch: Vec<Change>) -> Result<Vec<Operation>> {
        let mut seen = BTreeSet::new();
        let operation = |change| {
            let (lore, layer) = self.layer(change)?;
            match seen.insert(lore.clone()) {
                true => Ok(Operation::LayerLore { lore, layer }),
                false => Err(refused("a batch can change a lore entry only once")),
            }
        };
        batch.into_iter().map(operation).collect()
    }

    fn layer(&self, change: Change) -> Result<(RecordId, Option<LoreLayer>)> {
        let (entry, words) = match change {
            Change::Add(new) => {
                let words = checked(new.words, &domain::LoreEntry::default())?;
                let id = self.free_id(&words.title)?;
                let layer = LoreLayer {
                    over: None,
                    words: Some(words),
                    constant: new.constant,
                    secret: new.secret,
                };
                return Ok((id, Some(layer)));
            }
            Change::Restore(id) => {
                let authored = self.book.authored.get(&RecordId(id));
                let authored = authored.filter(|entry| self.knows(entry));
                let authored =
                    authored.ok_or_else(|| refused("no author wrote that lore entry"))?;
                return Ok((authored.id.clone(), None));
            }
            Change::Reword((id, words)) => {
                let entry = self.unshielded(id)?;
                (entry, Some(checked(words, entry)?))
            }
            Change::Withdraw(id) => {
                let entry = self.unshielded(id)?;
                if !entry.hidden.is_empty() && !self.knows_secrets_of(entry) {
                    return Err(refused("that lore entry cannot be withdrawn"));
                }
                (entry, None)
            }
        };
        let authored = self.book.authored.get(&entry.id);
        let layer = (authored.is_some() || words.is_some()).then(|| LoreLayer {
            over: authored.map(domain::LoreEntry::fingerprint),
            words,
            constant: entry.activation.constant,
            secret: entry.secret,
        });
        Ok((entry.id.clone(), layer))
    }

    fn unshielded(&self, id: String) -> Result<&domain::LoreEntry> {
        let entry = self.find(id)?;
        match entry.shielded {
            true => Err(refused("that lore entry is shielded from changes in play")),
            false => Ok(entry),
        }
    }

    fn free_id(&self, title: &str) -> Result<RecordId> {
        let (book, id) = (&self.book, domain::LoreEntry::added_id(title));
        if domain::fold_name(title).is_empty() {
            Err(refused("a new lore entry needs a title"))
        } else if book.removed.0.contains(&id) {
            Err(refused("a lore entry of that title was removed for good"))
        } else if book.get(&id).or(book.authored.get(&id)).is_some() {
            Err(refused("a lore entry of that title was already added"))
        } else {
            Ok(id)
        }
    }
}

/// An imported entry may be past the limits, and is not held to them for what it already has.
fn checked(words: Words, old: &domain::LoreEntry) -> Result<LoreWords> {
    let had = || old.activation.keys.iter().chain(&old.aliases);
    let most = NAMES.max(had().count());
    if words.keys.len() + words.aliases.len() > most {
        let why = format!("a lore entry can have at most {most} keys and aliases");
        return Err(refused(&why));
    }
    let is_unfit = |name: &String| {
        (name.chars().nth(limits::NAME).is_some() || name.contains(char::is_control))
            && !had().chain([&old.title]).any(|own| own == name)
    };
    let names = words.keys.iter().chain(&words.aliases);
    if names.chain([&words.title]).any(is_unfit) {
        return Err(refused(&format!(
            "a title, key or alias can have at most {} characters, on one line",
            limits::NAME
        )));
    }
    let words = LoreWords {
        title: words.title,
        kind: words.kind.into(),
        keys: words.keys,
        aliases: words.aliases,
        content: words.content,
    };
    check_size(&old.clone().with_words(words.clone()))?;
    Ok(words)
}

fn check_size(entry: &domain::LoreEntry) -> Result<()> {
    if serde_json::to_vec(entry).map_or(true, |json| json.len() > limits::REPLY) {
        let why = format!("a lore entry may be at most {} MiB", limits::REPLY >> 20);
        return Err(refused(&why));
    }
    Ok(())
}

fn refused(why: &str) -> Error {
    Error::Refused(why.to_owned())
}
