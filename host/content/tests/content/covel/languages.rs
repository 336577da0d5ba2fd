//! Text in several languages: maps within a file, and files that overlay another.

use footlight_content::World;
use footlight_story::Operation;

use super::{lore, notes};
use crate::library::Library;

fn load(library: &Library, languages: &[&str]) -> World {
    let languages: Vec<String> = languages.iter().map(|tag| (*tag).to_owned()).collect();
    World::load_for(&library.source("worlds/harbour"), &languages).unwrap()
}

#[test]
fn maps_give_the_players_language_or_else_the_worlds() {
    let library = Library::new();
    library
        .world_file(
            "world.yaml",
            "name: {zh-CN: 港口, en-US: Harbour}\nsummary: {zh-CN: 雾}\ndefaultLocale: zh-CN",
        )
        .world_file(
            "characters/characters.json",
            r#"[{"name": {"zh": "谭", "en": "Tam"}, "fields": {"hp": "low"}}]"#,
        );
    let said = |languages: &[&str]| {
        let world = load(&library, languages);
        let (info, tam) = (&world.info, &world.characters[0].sheet);
        format!(
            "{} {} {} {} {}",
            info.locale, info.name, info.summary, tam.name, tam.description
        )
    };
    assert_eq!(
        said(&["de-DE", "en-GB", "zh-CN"]),
        "en-US Harbour 雾 Tam Hp: low."
    );
    assert_eq!(said(&["zh-TW", "en"]), "zh-CN 港口 雾 谭 Hp: low.");
    assert_eq!(said(&["C"]), said(&["zh-CN"]));
    assert_eq!(
        notes(&library, &load(&library, &["en"])),
        "world.yaml:1: the world is played in en-US, and is also written in zh-CN"
    );
}

#[test]
fn overlays_change_text_and_nothing_else() {
    let library = Library::new();
    library
        .world("defaultLocale: en-US\ntags: [sea, fog]")
        .world_file("world.fr-FR.yaml", "name: Le Port\ntags: [mer]\nlicense: Added")
        .world_file("WORLD.fr.md", "Un port.\n<!-- narrator-only -->\nTam l'a coulé.\n")
        .world_file("data/lorebook.yaml", "- {id: a, content: A, kind: triggered, keys: [bell, gong]}\n- {id: b, content: B}")
        .world_file("data/lorebook.fr-FR.yaml", "- {id: c, content: Stray}\n- {id: a, content: Ä, keys: [cloche]}")
        .world_file("data/items.yaml", "- {id: rope, name: Rope, quantity: 2}")
        .world_file("data/items.fr-FR.yaml", "- {name: Corde, quantity: 99}")
        .world_file("data/rules/sea.yaml", "- {id: r, content: Wait}")
        .world_file("data/rules/sea.fr-FR.yaml", "- {id: r, content: Attendez}")
        .world_file("data/memory-blocks.json", r#"{"blocks": [{"label": "a", "displayName": "A"}, {"label": "b", "displayName": "Clues"}]}"#)
        .world_file("data/memory-blocks.fr-FR.json", r#"{"blocks": [{"label": "b", "displayName": "Indices"}]}"#);

    let french = load(&library, &["fr_CA"]);
    let info = &french.info;
    assert_eq!(
        (&*info.locale, &*info.name, &*info.summary, &*info.license),
        ("fr", "Le Port", "A world", "")
    );
    assert_eq!(info.tags, ["mer"]);
    let passages: Vec<_> = info
        .setting
        .iter()
        .map(|p| (p.text.trim(), p.secret))
        .collect();
    assert_eq!(passages, [("Un port.", false), ("Tam l'a coulé.", true)]);
    assert_eq!(
        lore(&french),
        "a (cloche) Ä\nb (always) B\nr (always) Attendez"
    );
    assert!(
        matches!(&french.seed[..], [Operation::Item(item)] if item.name == "Corde" && item.gain == 2)
    );
    let blocks = &info.data["memory-blocks"];
    assert!(
        blocks.contains("Indices") && blocks.contains("\"A\""),
        "{blocks}"
    );
    assert_eq!(french.notes.len(), 1);

    let english = load(&library, &["en-GB"]);
    assert_eq!(english.info.setting[0].text, "A harbour.\n");
    assert_eq!(
        lore(&english),
        "a (bell, gong) A\nb (always) B\nr (always) Wait"
    );
}

#[test]
fn an_old_copy_is_no_translation_and_no_sign_of_covel() {
    let library = Library::new();
    library.world_file("WORLD.old.md", "A pier.\n");
    assert!(!notes(&library, &load(&library, &["en"])).contains("also written"));
    library.world("colour: red");
    assert!(library.world_problems().contains("colour"));
}
