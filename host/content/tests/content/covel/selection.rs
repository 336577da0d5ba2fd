//! Plugins, packs and settings under Covel's names. The shipped aliases are tested in play.

use footlight_content::{Choices, Mode, compose};
use insta::assert_snapshot;

use super::notes;
use crate::library::Library;

const SETTINGS: &str = "
settings:
  person:
    label: Person
    type: choice
    aliases: [oldPerson]
    choices: [second, {value: first, aliases: [character-first]}, third]
  verses: {label: Verses, type: integer, min: 1, max: 9}";

fn library(world: &str) -> Library {
    let library = Library::new();
    let pack = |id: &str, more: &str| {
        library.write(
            &format!("packs/{id}.yaml"),
            format!("name: A\nsummary: B\n{more}"),
        );
    };
    pack("traditional-story", "plugins: [hints]");
    pack("talk", "aliases: [chat]\nplugins: [talker, hints]");
    library
        .plugin(
            "bard",
            &format!("core: true\nprovides: [narration]\naliases: [engine]{SETTINGS}"),
        )
        .plugin(
            "talker",
            &format!("provides: [narration]\naliases: [chat-bard, engine]{SETTINGS}"),
        )
        .plugin("hints", "")
        .plugin("dice", "aliases: [dice-check, action-check]")
        .plugin("bag", "aliases: [inventory-items]")
        .world(world);
    library
}

/// The pack, what is on, the settings that are not at their defaults, and the notes.
fn outcome(library: &Library, pack: Option<&str>) -> String {
    let catalog = library.catalog();
    let world = catalog.world("harbour").unwrap();
    let pack = catalog
        .pack(pack.unwrap_or(world.info.recommended_pack()))
        .unwrap();
    let composed = compose(&catalog, &pack, &world.info, &Choices::default(), Mode::New).unwrap();
    let on = composed.active().map(|choice| {
        let set = choice
            .settings
            .iter()
            .filter(|s| s.value != s.setting.default);
        let set: String = set
            .map(|s| format!(" {}={}", s.setting.key, s.value))
            .collect();
        let lock = if choice.locked { " (locked)" } else { "" };
        format!("{}{lock}{set}", choice.plugin.manifest.id)
    });
    let on = Vec::from_iter(on).join(", ");
    format!("{}: {on}\n{}", pack.id, notes(library, &world))
        .trim()
        .to_owned()
}

#[test]
fn a_pack_of_the_worlds_own_becomes_the_nearest_of_ours() {
    let library = library(
        "\
pluginPolicy:
  presetId: delve
  packs:
    - {id: delve, label: Delve, requested: [bard, hints, dice-check, almanac], recommended: [bag]}
    - {id: stroll, requested: [bard]}
  requested: [almanac, character-blueprint]
  recommended: [hints, atlas]
  preferredTags: ['mode:x']",
    );
    assert_snapshot!(outcome(&library, None), @r#"
    traditional-story: bard, dice, hints
    world.yaml:6: Footlight has no plugin like "almanac" or "atlas"
    world.yaml:6: the world also recommends "bag"
    world.yaml:7: the world's own pack "stroll" is not offered
    world.yaml:10: Footlight has no use for "preferredTags"
    "#);
    let talking = outcome(&library, Some("talk"));
    assert!(
        talking.starts_with("talk: talker, dice, hints\n"),
        "{talking}"
    );

    library.world("pluginPolicy: {packs: [{id: cafe, requested: [chat-bard], excluded: [hints]}]}");
    assert_snapshot!(outcome(&library, None), @r#"
    talk: talker, hints
    world.yaml:3: the world would leave out "hints"
    "#);
}

#[test]
fn a_preset_with_additions_and_allowed_packs() {
    let library = library(
        "\
pluginPolicy:
  preset: chat
  plus: [bag]
  packs: [chat, plain, opera]
  requires: [action-check@1, engine@2, weather@1]
  pitch: {label: Talk}",
    );
    assert_snapshot!(outcome(&library, None), @r#"
    talk: talker, bag, dice (locked), hints
    world.yaml:6: Footlight has no pack like "opera"
    world.yaml:7: Footlight has no plugin like "weather"
    world.yaml:8: Footlight has no use for "pitch"
    "#);
    let info = &library.catalog().world("harbour").unwrap().info;
    assert!(info.allows_pack("plain") && !info.allows_pack("traditional-story"));
}

#[test]
fn one_list_of_packs_plugins_and_contracts() {
    let library = library(
        "plugins: ['pack:chat', 'pack:plain', 'plugin:almanac', 'contract:action-check@1']\npluginPitch: {label: Talk}",
    );
    library.world_file("data/items.yaml", "- {id: rope, name: Rope, quantity: 1}");
    assert_snapshot!(outcome(&library, None), @r#"
    talk: talker, bag, dice, hints
    world.yaml:3: Footlight has no plugin like "almanac"
    world.yaml:4: Footlight has no use for "pluginPitch"
    "#);
}

#[test]
fn settings_by_their_old_and_new_names() {
    let library = library(
        "\
pluginPolicy: {presetId: chat}
pluginSettings:
  chat-bard: {person: character-first, oldPerson: third, verses: 70, tempo: 3}
  almanac: {planner: off}",
    );
    assert_snapshot!(outcome(&library, None), @r#"
    talk: talker person=first, hints
    world.yaml:5: talker.verses cannot be "70", so that is ignored
    world.yaml:5: Footlight has no setting like "almanac.planner" or "talker.tempo"
    "#);
}

#[test]
fn one_of_ours_may_use_an_alias_and_nothing_unknown() {
    let library = library(
        "pluginPolicy: {preset: chat, requested: [dice-check]}\npluginSettings: {chat-bard: {oldPerson: third}}",
    );
    assert_eq!(
        outcome(&library, None),
        "talk: talker person=third, dice, hints"
    );
    library.world("pluginPolicy: {requested: [almanac]}");
    let error = library.outcome(&Choices::default(), Mode::New);
    assert!(error.contains("\"almanac\" is not installed"), "{error}");
}
