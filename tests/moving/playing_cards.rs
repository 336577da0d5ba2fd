//! Stories that start from the vault, through the real narrators, actor and lorebook.

mod as_written;
mod ensembles;
mod macros;
mod prompts;
mod starting;

use footlight_engine::NewStory;
use footlight_engine::domain::{Activation, LoreEntry, RecordId, VaultId};
use footlight_engine::vault::{Book, Card, Material, Persona, VaultItem};
use footlight_tests::{Player, Request, Rig};

/// Each makes model calls of its own.
const QUIET: [&str; 5] = [
    "memory",
    "history-compaction",
    "guide",
    "world-tracker",
    "reply-variants",
];

fn character(name: &str, card: Card) -> VaultItem {
    VaultItem::new(name, Material::Character(Box::new(card)))
}

fn greeting(text: &str) -> Card {
    Card {
        greetings: vec![text.to_owned()],
        ..Card::default()
    }
}

fn persona(name: &str, description: &str) -> VaultItem {
    let persona = Persona {
        description: description.to_owned(),
        ..Persona::default()
    };
    VaultItem::new(name, Material::Persona(persona))
}

/// Each entry has its key for an id. One without a key is always on.
fn book(entries: &[(&str, &str)]) -> Book {
    let entry = |&(key, content): &(&str, &str)| LoreEntry {
        id: RecordId(key.to_owned()),
        content: content.to_owned(),
        activation: Activation {
            keys: vec![key.to_owned()],
            constant: key.is_empty(),
            ..Activation::default()
        },
        ..LoreEntry::default()
    };
    Book {
        entries: entries.iter().map(entry).collect(),
        ..Book::default()
    }
}

fn lorebook(name: &str, entries: &[(&str, &str)]) -> VaultItem {
    VaultItem::new(name, Material::Lorebook(book(entries)))
}

async fn save<const N: usize>(rig: &Rig, items: [VaultItem; N]) -> [VaultId; N] {
    let ids = items.each_ref().map(|item| item.id);
    let items = items.map(Into::into).to_vec();
    rig.library.vault().save(items, &[]).await.unwrap();
    ids
}

async fn begin(rig: &Rig, mut story: NewStory) -> Player {
    for plugin in QUIET {
        let plugin = plugin.parse().unwrap();
        story.choices.switch(&rig.library.catalog(), &plugin, false);
    }
    let (id, _) = rig.library.create(&story).await.unwrap();
    Player::open(&rig.library, id).await
}

/// Saves the items, and starts a story from all of them.
async fn play<const N: usize>(rig: &Rig, items: [VaultItem; N]) -> Player {
    let ids = save(rig, items).await;
    begin(rig, rig.library.vault().new_story(&ids).await.unwrap()).await
}

/// Plays a turn, and returns its last request.
async fn turn(rig: &Rig, player: &mut Player, line: &str) -> Request {
    player.play(line).await;
    rig.server.last_request()
}

#[track_caller]
pub fn has(text: &str, all: &[&str]) {
    for words in all {
        assert!(text.contains(words), "{words:?} is not in {text}");
    }
}

#[track_caller]
pub fn lacks(text: &str, all: &[&str]) {
    for words in all {
        assert!(!text.contains(words), "{words:?} is in {text}");
    }
}
