//! Which plugins are on, and what the player is told.

use footlight_content::Mode::{New, Saved};
use footlight_content::{Choices, compose, compose_change};
use insta::assert_snapshot;

use crate::library::{Library, choices, id};

/// A core narrator, a rival to it, and a core plugin that does not narrate.
fn library() -> Library {
    let library = Library::new();
    library
        .plugin("prose", "core: true\nprovides: narration\ncallsPerTurn: 1")
        .plugin("script", "provides: narration\ncallsPerTurn: 2")
        .plugin("memory", "core: true\ncallsPerTurn: 4");
    library
}

fn none() -> Choices {
    Choices::default()
}

#[test]
fn each_layer_gives_its_reason() {
    let library = library();
    for id in ["guide", "bag", "dice", "map", "music"] {
        library.plugin(id, "");
    }
    library.plugin("actor", "requires: [script, music]");
    library
        .pack("plugins: [guide]\nwithout: [memory]")
        .world("pluginPolicy: {requested: dice, requires: bag}");
    assert_snapshot!(library.outcome(&choices(&["map"], &[]), New), @r#"
    on  prose: On by default
    off script: Turning this on replaces Prose
    off actor: Needs Script and Music
    on  bag: Required by the world (locked)
    on  dice: From the world
    on  guide: From the pack
    on  map: Your choice
    off memory: Left out by the pack
    off music: Optional
    "#);
}

#[test]
fn a_stronger_layer_displaces_the_narrator() {
    let library = library();
    library.pack("plugins: [script]");
    assert_snapshot!(library.outcome(&none(), New), @r#"
    on  script: From the pack
    off prose: Turning this on replaces Script
    on  memory: On by default
    ! Script replaces Prose, because the pack asks for it.
    "#);
    let narrator = |choices: Choices| {
        let composition = library.compose(&choices, New).unwrap();
        (
            composition.narrator.unwrap().to_string(),
            composition.calls_per_turn,
        )
    };
    assert_eq!(narrator(none()), ("script".into(), 6));
    assert_eq!(
        narrator(choices(&[], &["script", "memory"])),
        ("prose".into(), 1)
    );
    library.world("pluginPolicy: {requested: prose}");
    assert_eq!(narrator(none()), ("prose".into(), 5));
    assert_eq!(narrator(choices(&["script"], &[])), ("script".into(), 6));
}

#[test]
fn two_narrators_in_one_layer_are_refused_by_name() {
    let library = library();
    assert_snapshot!(library.outcome(&choices(&["prose", "script"], &[]), New), @r#"
    Prose (prose) and Script (script) each provide narration, and you asked for both
      Fix: Keep only one of them.
    "#);
    library.pack("plugins:\n  - script\n  - prose");
    assert_snapshot!(library.outcome(&none(), New), @r#"
    packs/plain.yaml:5: Script (script) and Prose (prose) each provide narration, and the pack asks for both
      Fix: Keep only one of them.
    "#);
    assert_snapshot!(library.outcome(&none(), Saved), @r#"
    on  script: From the pack
    off prose: Turning this on replaces Script
    on  memory: On by default
    ! Script (script) and Prose (prose) each provide narration, and the pack asks for both. Prose is off.
    "#);
}

#[test]
fn a_story_without_a_narrator_opens_but_cannot_be_made() {
    let library = library();
    let silent = choices(&[], &["prose"]);
    assert_snapshot!(library.outcome(&silent, New), @r#"
    The story has no narrator
      Fix: Turn on Prose (prose) or Script (script).
    "#);
    assert_eq!(library.compose(&silent, Saved).unwrap().narrator, None);
    assert_snapshot!(Library::new().plugin("prose", "cor: true").outcome(&none(), New), @r#"
    The story has no narrator
      Fix: Install one, or correct the plugin that is broken.
    plugins/prose/plugin.yaml:4: unknown key "cor"
      Fix: Did you mean "core"?
    "#);
}

#[test]
fn the_only_narrator_cannot_be_switched() {
    let library = Library::new();
    library.plugin("prose", "core: true\nprovides: narration");
    assert_snapshot!(library.outcome(&none(), New), @r#"on  prose: On by default (locked)"#);
}

#[test]
fn switching_on_a_narrator_drops_the_earlier_choice() {
    let catalog = library().catalog();
    let mut player = choices(&["script", "memory"], &["prose"]);
    player.switch(&catalog, &id("prose"), true);
    assert_eq!(player, choices(&["prose", "memory"], &[]));
    player.switch(&catalog, &id("memory"), false);
    assert_eq!(player, choices(&["prose"], &["memory"]));
}

#[test]
fn what_the_world_requires_stays_on() {
    let library = library();
    library.world("pluginPolicy: {requires: [prose, memory]}");
    let defiant = choices(&["script"], &["memory"]);
    assert_snapshot!(library.outcome(&defiant, New), @r#"
    Memory cannot be turned off, because the world requires it
      Fix: Leave it on.
    Script cannot replace Prose, which the world requires
      Fix: Leave Script off.
    "#);
    assert_snapshot!(library.outcome(&defiant, Saved), @r#"
    on  prose: Required by the world (locked)
    off script: The world requires Prose instead (locked)
    on  memory: Required by the world (locked)
    ! Memory cannot be turned off, because the world requires it. Leave it on.
    ! Script cannot replace Prose, which the world requires. Leave Script off.
    "#);
}

#[test]
fn a_sole_provider_is_pulled_in_with_what_it_needs() {
    let library = library();
    library
        .plugin("actor", "requires: [policy]")
        .plugin("turns", "provides: policy\nrequires: script");
    assert_snapshot!(library.outcome(&choices(&["actor"], &[]), New), @r#"
    on  script: Needed by Turns
    off prose: Turning this on replaces Script
    on  actor: Your choice
    on  memory: On by default
    on  turns: Needed by Actor
    ! Script replaces Prose, because Turns needs it.
    "#);
    assert_snapshot!(library.outcome(&choices(&["actor"], &["script"]), New), @r#"
    on  prose: On by default
    off script: Turning this on replaces Prose
    off actor: Needs Turns
    on  memory: On by default
    off turns: Needs Script
    ! Actor is off: it needs Turns, which is off.
    ! Turns is off: it needs Script, which is off.
    "#);
}

#[test]
fn the_player_chooses_among_several_providers() {
    let library = library();
    library
        .plugin("actor", "requires: policy")
        .plugin("turns", "provides: policy")
        .plugin("lots", "provides: policy");
    assert_snapshot!(library.outcome(&choices(&["actor"], &[]), New), @r#"
    Actor needs "policy", which several plugins provide
      Fix: Turn on Lots (lots) or Turns (turns).
    "#);
    let on = |choices: Choices| -> Vec<String> {
        let composition = library.compose(&choices, New).unwrap();
        composition
            .active()
            .map(|choice| choice.plugin.manifest.id.to_string())
            .collect()
    };
    assert_eq!(
        on(choices(&["actor", "lots"], &[])),
        ["prose", "actor", "lots", "memory"]
    );
    assert_eq!(
        on(choices(&["actor"], &["lots"])),
        ["prose", "actor", "memory", "turns"]
    );
}

#[test]
fn a_narrator_that_cannot_run_displaces_nobody() {
    let library = library();
    library
        .plugin("script", "provides: narration\nrequires: [cues, stage]")
        .plugin("cues", "");
    assert_snapshot!(library.outcome(&choices(&["script"], &[]), New), @r#"
    on  prose: On by default
    off script: Needs Cues and "stage"
    off cues: Optional
    on  memory: On by default
    ! Script is off: it needs "stage", which is not installed.
    "#);
    library.world("pluginPolicy: {requires: script}");
    assert_snapshot!(library.outcome(&none(), New), @r#"
    worlds/harbour/world.yaml:3: The world requires Script, but that needs "stage", which is not installed
      Fix: Install a plugin that provides "stage".
    "#);
}

#[test]
fn a_plugin_that_cannot_run_costs_no_other_its_place() {
    let library = library();
    library
        .plugin("script", "provides: narration\nrequires: cues")
        .plugin("cues", "core: true\nrequires: stage")
        .plugin("guide", "requires: prose")
        .pack("plugins: guide");
    let composition = library.compose(&choices(&["script"], &[]), New).unwrap();
    let on: Vec<_> = composition
        .active()
        .map(|choice| choice.plugin.manifest.id.as_str())
        .collect();
    assert_eq!(on, ["prose", "guide", "memory"]);
}

#[test]
fn conflicts_work_like_narration() {
    let library = library();
    library.plugin("diary", "conflicts: memory");
    assert_snapshot!(library.outcome(&choices(&["diary"], &[]), New), @r#"
    on  prose: On by default
    off script: Turning this on replaces Prose
    on  diary: Your choice
    off memory: Turning this on replaces Diary
    ! Diary replaces Memory, because you turned it on.
    "#);
    assert_snapshot!(library.outcome(&choices(&["diary", "memory"], &[]), New), @r#"
    Diary (diary) and Memory (memory) conflict, and you asked for both
      Fix: Keep only one of them.
    "#);
}

#[test]
fn a_missing_plugin_is_an_error_when_new_and_a_notice_when_saved() {
    let library = library();
    library.pack("plugins: [guide]");
    let player = choices(&["scrpit"], &["memroy"]);
    assert_snapshot!(library.outcome(&player, New), @r#"
    packs/plain.yaml:3: The plugin "guide" is not installed
      Fix: Install it, or leave it out.
    The plugin "memroy" is not installed
      Fix: Did you mean "memory"?
    The plugin "scrpit" is not installed
      Fix: Did you mean "script"?
    "#);
    assert_snapshot!(library.outcome(&player, Saved), @r#"
    on  prose: On by default
    off script: Turning this on replaces Prose
    on  memory: On by default
    ! The plugin "guide" is not installed, so the story goes on without it. Its data is kept.
    ! The plugin "scrpit" is not installed, so the story goes on without it. Its data is kept.
    "#);
    assert_eq!(
        library
            .compose(&choices(&[], &["guide"]), New)
            .unwrap()
            .notices,
        [""; 0]
    );
}

#[test]
fn a_broken_plugin_is_never_passed_over_in_silence() {
    let library = library();
    library.plugin("memory", "core: perhaps");
    assert_snapshot!(library.outcome(&none(), New), @r#"
    on  prose: On by default
    off script: Turning this on replaces Prose
    ! The plugin "memory" is off, because it is broken:
    plugins/memory/plugin.yaml:4: "core" cannot be "perhaps"
      Fix: Use true or false.
    "#);
    assert_snapshot!(library.outcome(&choices(&["memory"], &[]), New), @r#"
    The plugin "memory" is broken
      Fix: Correct its files.
    plugins/memory/plugin.yaml:4: "core" cannot be "perhaps"
      Fix: Use true or false.
    "#);
}

#[test]
fn a_world_limits_its_packs() {
    let library = library();
    library.world("pluginPolicy: {packs: [low-cost, ensemble]}");
    assert_snapshot!(library.outcome(&none(), New), @r#"
    Harbour cannot be played with the pack "plain"
      Fix: Use low-cost or ensemble.
    "#);
}

#[test]
fn a_change_answers_only_for_what_it_breaks() {
    let library = library();
    let catalog = library.pack("plugins: [uninstalled]").catalog();
    let (pack, world) = (
        catalog.pack("plain").unwrap(),
        catalog.world("harbour").unwrap(),
    );
    let change =
        |after: Choices| compose_change(&catalog, &world.info, (&pack, &none()), (&pack, &after));
    assert_eq!(
        change(choices(&["script"], &[])).unwrap().narrator,
        Some(id("script"))
    );
    assert_snapshot!(change(choices(&["typo"], &[])).unwrap_err(), @r#"
    The plugin "typo" is not installed
      Fix: Install it, or leave it out.
    "#);
}

/// Circular requirements, services and conflicts, under every choice that a player can make.
#[test]
fn every_choice_gives_a_composition_that_can_run() {
    let library = library();
    library
        .plugin("a", "requires: [b, script]")
        .plugin("b", "requires: [a, service]")
        .plugin("c", "provides: service\nconflicts: memory")
        .plugin(
            "d",
            "provides: service\nrequires: prose\nconflicts: service",
        )
        .pack("plugins: [d]")
        .world("pluginPolicy: {requested: b}");
    let catalog = library.catalog();
    let (pack, world) = (
        catalog.pack("plain").unwrap(),
        catalog.world("harbour").unwrap(),
    );
    for case in 0..3_usize.pow(catalog.plugins.len() as u32) {
        let mut player = none();
        for (place, id) in (0..).zip(catalog.plugins.keys()) {
            match case / 3_usize.pow(place) % 3 {
                1 => player.with.insert(id.clone()),
                2 => player.without.insert(id.clone()),
                _ => false,
            };
        }
        let composition = compose(&catalog, &pack, &world.info, &player, Saved).unwrap();
        let on: Vec<_> = composition
            .active()
            .map(|choice| &choice.plugin.manifest)
            .collect();
        let givers = |name: &String| -> Vec<_> {
            on.iter()
                .filter(|m| m.id.as_str() == name || m.provides.contains(name))
                .map(|m| &m.id)
                .collect()
        };
        assert!(givers(&"narration".into()).len() <= 1, "{player:?}");
        for manifest in &on {
            assert!(!player.without.contains(&manifest.id), "{player:?}");
            assert!(
                manifest
                    .requires
                    .iter()
                    .all(|name| !givers(name).is_empty()),
                "{player:?}"
            );
            assert!(
                manifest
                    .conflicts
                    .iter()
                    .flat_map(givers)
                    .all(|id| *id == manifest.id),
                "{player:?}"
            );
        }
    }
}
