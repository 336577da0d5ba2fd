//! Lorebooks that are exported, and imported again.

use fastrand::Rng;
use footlight_content::export::{LoreFormat, write_lorebook};
use footlight_story::LoreKind;
use footlight_story::vault::Book;

use super::*;

fn written(name: &str, book: &Book, format: LoreFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_lorebook(name, book, format, &mut bytes).unwrap();
    bytes
}

fn world_info(book: &Book) -> Value {
    serde_json::from_slice(&written("Marsh", book, LoreFormat::SillyTavern)).unwrap()
}

/// Each of these means something to JSON, YAML or one of the dialects.
fn text(rng: &mut Rng) -> String {
    let pieces = [
        "fog",
        "灯塔",
        "🏮",
        " ",
        "\n",
        "\n\n",
        "\t",
        ": ",
        " #4",
        "- ",
        "\"",
        "'",
        "\\",
        ", ",
        "@@activate\n",
        "{{user}}",
        "/a,b/i",
        "null",
        "~",
        "no",
        "1.10",
        "0x1F",
        "1e3",
        "*a",
        "&a",
        "---\n",
        "\u{2028}",
        "\u{85}",
        "\u{1b}",
        "\u{feff}",
        "|",
        "<<",
        "=",
    ];
    String::from_iter((0..rng.usize(..4)).map(|_| rng.choice(pieces).unwrap()))
}

fn some<T>(rng: &mut Rng, make: impl Fn(&mut Rng) -> T) -> Vec<T> {
    Vec::from_iter((0..rng.usize(..3)).map(|_| make(rng)))
}

fn any_entry(rng: &mut Rng, number: usize) -> LoreEntry {
    let toggle = |rng: &mut Rng| rng.bool().then(|| rng.bool());
    let count = |rng: &mut Rng| rng.choice([0, 1, 7, 1000]).unwrap();
    let (mut sources, mut triggers) = (
        vec![ScanSource::Player, ScanSource::Cast, ScanSource::Setting],
        vec![Trigger::Reply, Trigger::Continuation],
    );
    sources.retain(|_| rng.bool());
    triggers.retain(|_| rng.bool());
    let positions = [
        "before_characters",
        "after_note",
        "before_examples",
        "in_chat",
        "outlet",
    ];
    LoreEntry {
        id: RecordId(format!(
            "{}{number}",
            rng.choice(["marsh/", "bell-"]).unwrap()
        )),
        title: text(rng).replace(char::is_control, "").trim().into(),
        kind: rng
            .choice([LoreKind::Other, LoreKind::Place, LoreKind::Event])
            .unwrap(),
        book: rng.choice(["Marsh", "", "Other"]).unwrap().into(),
        aliases: some(rng, |rng| format!("a{}a", text(rng))),
        content: text(rng),
        hidden: text(rng),
        secret: rng.bool(),
        order: rng.i32(..),
        position: serde_json::from_value(json!(rng.choice(positions))).unwrap(),
        depth: rng.u32(..),
        activation: Activation {
            enabled: rng.bool(),
            constant: rng.bool(),
            keys: some(rng, text),
            secondary_keys: some(rng, text),
            logic: rng
                .choice([KeyLogic::Any, KeyLogic::NotAll, KeyLogic::All])
                .unwrap(),
            plurals: rng.bool(),
            case_sensitive: toggle(rng),
            whole_words: toggle(rng),
            scan_depth: rng.bool().then(|| count(rng)),
            sources,
            triggers: rng.bool().then_some(triggers),
            only_with: some(rng, text),
            never_with: some(rng, text),
            probability: rng.u8(..=100),
            exclude_recursion: rng.bool(),
            prevent_recursion: rng.bool(),
            recursion_level: count(rng),
            groups: some(rng, text),
            group_override: rng.bool(),
            group_weight: rng.u32(..),
            group_scoring: toggle(rng),
            sticky: rng.bool().then(|| count(rng)),
            cooldown: count(rng),
            delay: count(rng),
            ignore_budget: rng.bool(),
        },
        foreign: [(
            "mine".into(),
            json!([text(rng), rng.i64(..), 0.5, null, {}]),
        )]
        .into_iter()
        .collect(),
        ..LoreEntry::default()
    }
}

fn any_book(seed: u64) -> Book {
    let rng = &mut Rng::with_seed(seed);
    Book {
        description: text(rng),
        entries: Vec::from_iter((0..rng.usize(..4)).map(|number| any_entry(rng, number))),
        foreign: [("theirs".into(), json!({ text(rng): text(rng) }))]
            .into_iter()
            .collect(),
    }
}

#[test]
fn any_book_comes_back_from_every_format() {
    for seed in 0..200 {
        let original = any_book(seed);
        for format in LoreFormat::ALL {
            let bytes = written("Marsh", &original, format);
            let file = format!("seed {seed}:\n{}", String::from_utf8_lossy(&bytes));
            let (mut read, warnings) = book(bytes);
            if format == LoreFormat::SillyTavern {
                let entries = read.book.entries.iter_mut();
                entries.for_each(|entry| entry.foreign.retain(|key, _| key == "mine"));
            }
            assert_eq!(read.book, original, "{file}");
            assert_eq!((&*read.name, warnings.len()), ("Marsh", 0), "{file}");
        }
    }
}

#[test]
fn a_world_takes_any_export_as_its_lorebook() {
    let library = crate::world::full();
    for seed in 0..30 {
        let original = any_book(seed);
        for format in [LoreFormat::Yaml, LoreFormat::Json] {
            if !original.entries.is_empty() {
                let text = String::from_utf8(written("Marsh", &original, format)).unwrap();
                library.world_file("data/lorebook.yaml", &text);
                let lore = library.load_world().unwrap().lore;
                let ids = original.entries.iter().map(|entry| &entry.id);
                assert!(lore.iter().map(|entry| &entry.id).eq(ids), "{text}");
            }
        }
    }
}

#[test]
fn world_info_goes_back_with_every_field_as_it_was() {
    for name in ["15_world_info_map.json", "16_world_info_cjk_regex.json"] {
        let original: Value = serde_json::from_slice(&read_sample(name)).unwrap();
        let exported = world_info(&book(read_sample(name)).0.book);
        for entry in original["entries"].as_object().unwrap().values() {
            let again = &exported["entries"][entry["uid"].to_string()];
            assert!(again.get("extensions").is_none(), "{again}");
            for (key, value) in entry.as_object().unwrap() {
                // SillyTavern writes "off" in several ways.
                let plain = |value: &Value| match value {
                    Value::Null => json!(0),
                    Value::Bool(flag) => json!(u8::from(*flag)),
                    other => other.clone(),
                };
                assert_eq!(plain(&again[key]), plain(value), "{key} of {entry}");
            }
        }
    }
}

#[test]
fn other_apps_books_mean_the_same_as_world_info() {
    let files = ["18_novelai.lorebook", "19_agnai.json", "20_risu.json"].map(read_sample);
    let cards = ["04_v2_bom_loose_types.json", "05_v3_book.json"];
    let cards = cards.map(|name| card_book(name).to_string().into_bytes());
    for file in files.into_iter().chain(cards) {
        let original = book(file).0.book;
        let without_foreign = |mut entries: Vec<LoreEntry>| {
            entries.iter_mut().for_each(|entry| entry.foreign.clear());
            entries
        };
        let again = lore(&world_info(&original));
        assert_eq!(without_foreign(again), without_foreign(original.entries));
    }
}

#[test]
fn secrets_and_aliases_work_in_sillytavern_and_edits_there_stand() {
    let own =
        "- {title: Bell, content: Brass., hidden: Cracked., keys: [bell], aliases: [Margery]}";
    let original = book(own).0.book;
    let warnings = write_lorebook("Marsh", &original, LoreFormat::SillyTavern, &mut Vec::new());
    assert!(warnings.unwrap()[0].contains("for the narrator only"));
    let mut file = world_info(&original);
    let row = &mut file["entries"]["0"];
    assert_eq!(
        json!([row["key"], row["content"]]),
        json!([["bell", "Margery"], "Brass.\n\nCracked."])
    );
    (row["key"], row["content"]) = (json!(["gong"]), json!("Iron.\n\nCracked."));
    let entry = &lore(&file)[0];
    assert_eq!(
        json!([
            entry.activation.keys,
            entry.aliases,
            entry.content,
            entry.hidden
        ]),
        json!([["gong"], [], "Iron.", "Cracked."])
    );
}

#[test]
fn an_edit_here_outranks_what_the_file_had() {
    let file = json!({ "entries": { "4": {
        "uid": 4, "key": ["gate"], "content": "@@activate\n@@role user\nText",
        "triggers": ["quiet"], "characterFilter": { "names": ["Orla"], "tags": ["x"] },
    }}});
    let mut edited = book(file.to_string()).0.book;
    let rules = &mut edited.entries[0].activation;
    (rules.constant, rules.triggers, rules.only_with) = (false, None, vec!["Wick".into()]);
    let row = &world_info(&edited)["entries"]["4"];
    assert_eq!(
        json!([
            row["content"],
            row["triggers"],
            row["characterFilter"]["names"]
        ]),
        json!(["@@role user\nText", [], ["Wick"]])
    );
}

#[test]
fn a_supplement_is_held_to_the_same_limits() {
    let with = |supplement: Value| {
        let row =
            json!({ "key": ["a"], "content": "A", "extensions": { "footlight": supplement } });
        book(json!({ "entries": [row] }).to_string())
    };
    let (read, _) =
        with(json!({ "id": "", "activation": { "probability": 200, "scan_depth": 9999 } }));
    let entry = &read.book.entries[0];
    assert_eq!(
        (entry.activation.probability, entry.activation.scan_depth),
        (100, Some(1000))
    );
    assert!(!entry.id.0.is_empty());
    let (read, warnings) = with(json!({ "kind": 7 }));
    assert_eq!((&*read.book.entries[0].content, warnings.len()), ("A", 1));
}
