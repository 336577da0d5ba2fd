//! Cards, chats and lorebooks as other apps write them.

mod cards;
mod chats;
mod dialects;
mod lorebook_exports;
mod lorebooks;
mod stories;

use std::fs;
use std::path::{Path, PathBuf};

use footlight_content::{Chat, ImportContent, ImportFile, ImportedBook, Spool};
use footlight_story::{
    Activation, Entry, ImportedTurn, KeyLogic, LoreEntry, LorePosition, Lorebook, Matching, Person,
    RecordId, ScanSource, Trigger, limits,
};
use serde_json::{Value, json};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/samples/imports")
        .join(name)
}

fn read(bytes: impl AsRef<[u8]>) -> Result<ImportFile, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Marsh.txt");
    fs::write(&path, bytes).unwrap();
    read_path(&path)
}

fn spool() -> Spool {
    Spool::new(&std::env::temp_dir()).unwrap()
}

fn read_path(path: &Path) -> Result<ImportFile, String> {
    ImportFile::read(path, &mut spool()).map_err(|error| error.to_string())
}

fn read_sample(name: &str) -> Vec<u8> {
    fs::read(sample(name)).unwrap()
}

fn book(bytes: impl AsRef<[u8]>) -> (ImportedBook, Vec<String>) {
    let file = read(bytes).unwrap();
    match file.content {
        ImportContent::Lorebook(book) => (book, file.warnings),
        other => panic!("{other:?}"),
    }
}

fn lore(document: &Value) -> Vec<LoreEntry> {
    book(document.to_string()).0.book.entries
}

fn chat(bytes: impl AsRef<[u8]>) -> (Chat, Vec<String>) {
    let file = read(bytes).unwrap();
    match file.content {
        ImportContent::Chat(chat) => (chat, file.warnings),
        other => panic!("{other:?}"),
    }
}

fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

fn turns(chat: Chat) -> Vec<ImportedTurn> {
    chat.into_turns(|speaker| Person {
        id: RecordId::from_name(&speaker.name),
        name: speaker.name.clone(),
    })
}

fn shown(turns: &[ImportedTurn]) -> Vec<&Entry> {
    turns
        .iter()
        .flat_map(|turn| &turn.attempts[turn.shown])
        .collect()
}

fn texts(chat: Chat) -> Vec<String> {
    shown(&turns(chat)).into_iter().map(Entry::text).collect()
}

fn has_key_in(entry: &LoreEntry, text: &str) -> bool {
    let usual = Matching {
        case_sensitive: false,
        whole_words: true,
    };
    let index = Lorebook::new(vec![entry.clone()], "", "");
    !index.scan(&[text.to_owned()], usual).is_empty()
}

fn card_book(name: &str) -> Value {
    let text = String::from_utf8(read_sample(name)).unwrap();
    let card: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap();
    card["data"]["character_book"].clone()
}

#[test]
fn every_sample_chat_and_lorebook_is_read_as_expected() {
    let expected: Value = serde_json::from_slice(&read_sample("expected.json")).unwrap();
    for (name, expected) in expected["files"].as_object().unwrap() {
        if expected["kind"] != "chat" && expected["kind"] != "lorebook" {
            continue;
        }
        let file = read_path(&sample(name)).unwrap();
        assert_eq!(
            file.warnings.len(),
            usize::from(expected["warning"].is_string()),
            "{name}"
        );
        let found = match file.content {
            ImportContent::Chat(chat) => json!({
                "kind": "chat", "name": chat.name, "messages": chat.messages(),
                "alternatives": chat.alternatives(), "user_name": chat.user,
            }),
            ImportContent::Lorebook(ImportedBook { name, book }) => {
                let entries = book.entries;
                let rules = entries.iter().map(|entry| &entry.activation);
                json!({
                    "kind": "lorebook", "name": name, "lore_entries": entries.len(),
                    "enabled_entries": rules.clone().filter(|rules| rules.enabled).count(),
                    "constant_entries": rules.clone().filter(|rules| rules.constant).count(),
                    "keys": rules.map(|rules| &rules.keys).collect::<Vec<_>>(),
                })
            }
            other => panic!("{name}: {other:?}"),
        };
        for (key, value) in found.as_object().unwrap() {
            if let Some(wanted) = expected.get(key).or(expected["checks"].get(key)) {
                assert_eq!(value, wanted, "{name}: {key}");
            }
        }
    }
}

#[test]
fn utf_16_and_byte_order_marks_change_nothing() {
    let forms = |name: &str| {
        let text = format!("\u{feff}{}", String::from_utf8(read_sample(name)).unwrap())
            .replace('\n', "\r\n");
        let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        [
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
            text.clone().into_bytes(),
        ]
    };
    let (lorebook, swipes) = ("16_world_info_cjk_regex.json", "21_chat_swipes.jsonl");
    for bytes in forms(lorebook) {
        assert_eq!(
            book(bytes).0.book.entries,
            book(read_sample(lorebook)).0.book.entries
        );
    }
    for bytes in forms(swipes) {
        assert_eq!(turns(chat(bytes).0), turns(chat(read_sample(swipes)).0));
    }
}
