//! Which worlds are taken for Covel's, the descriptor, and pictures.

use footlight_story::Operation;
use insta::assert_snapshot;

use super::{covel, lore, notes};
use crate::library::Library;

#[test]
fn any_sign_of_covel_makes_a_mistake_a_note() {
    for (more, file, text) in [
        ("worldData: data/world.data.yaml", "README", ""),
        ("author: {name: A. Writer}", "README", ""),
        ("accentColor: '#336699'", "README", ""),
        ("", "data/affinity.yaml", "[]"),
        ("", "world.fr.yaml", "name: Port"),
        (
            "",
            "characters/characters.json",
            r#"[{"name": "Tam", "type": "npc"}]"#,
        ),
    ] {
        let library = Library::new();
        library
            .world(&format!("licence: MIT\n{more}"))
            .world_file(file, text);
        let world = library.load_world().unwrap();
        let is_it = |note: &&footlight_content::Problem| note.cause == "unknown key \"licence\"";
        let note = world.notes.iter().find(is_it).unwrap();
        assert_eq!(note.fix, "Did you mean \"license\"?", "{more}{file}");
    }
}

#[test]
fn one_of_ours_stays_strict_despite_a_stray_key_of_covels() {
    let library = Library::new();
    library
        .world("accentColor: red\nopenings: [{text: Fog.}]")
        .world_file("data/time.yaml", "{}")
        .world_file(
            "characters/characters.json",
            r#"[{"name": "Tam", "type": "npc"}]"#,
        );
    let problems = library.world_problems();
    assert!(
        problems.contains("unknown key \"accentColor\"")
            && problems.contains("unknown key \"type\"")
    );
}

#[test]
fn our_own_keys_can_be_added_to_a_covel_world() {
    let library = covel(
        "author: {name: Ana, url: 'https://example.org'}\nopenings: [{text: Fog., scene: {present: [Tam]}}]",
    );
    library
        .world_file(
            "characters/characters.json",
            r#"[{"name": "Tam", "type": "npc", "voice": "Dry", "stats": {"Trust": 2}}]"#,
        )
        .world_file("data/stats.yaml", "- {name: Trust, of: cast, max: 3}");
    let world = library.load_world().unwrap();
    assert_eq!(world.notes, []);
    assert_eq!(world.info.author, "Ana (https://example.org)");
    assert_eq!(
        (world.openings.len(), world.characters[0].sheet.stats.len()),
        (1, 1)
    );
}

#[test]
fn the_descriptor_moves_adds_hides_and_turns_off_files() {
    let library = covel(
        "worldData: ./sources.yaml\nthemeMusic: media/music/theme.mp3\ndefaultViewMode: stage",
    );
    library
        .world_file(
            "sources.yaml",
            "\
schemaVersion: 1
sources:
  extra: {kind: yaml, path: ./more/lore.yaml, to: lorebook, key: id, after: cast}
  truth: {kind: markdown, path: more/truth.md, to: lorebook, visibility: hidden}
  blocks: {kind: yaml, path: more/blocks.yaml, to: 'contract:memory.blocks@1'}
  items: {kind: yaml, path: data/items.yaml, to: 'contract:inventory.items@1', enabled: false}
  quests: {kind: yaml, path: data/quests.yaml, to: 'contract:quests@1', visibility: hidden}
  clocks: {kind: yaml, path: data/clocks.yaml, to: 'contract:check.clocks@1'}
  cast: {kind: json, path: characters/gone.json, to: characters}
  art: {kind: media, path: media/gone, to: media}
",
        )
        .world_file("more/lore.yaml", "- {id: a, content: Moved.}")
        .world_file("more/truth.md", "Tam did it.\n")
        .world_file(
            "more/blocks.yaml",
            "{id: world, blocks: [{label: clues, maxChars: 80}]}",
        )
        .world_file("data/lorebook.yaml", "- {id: b, content: Usual.}")
        .world_file("data/items.yaml", "- {name: Rope}")
        .world_file("data/quests.yaml", "- {name: Betray Tam}")
        .world_file("data/clocks.yaml", "[]")
        .world_file("data/tabletop-rules.json", "{}")
        .world_file("media/music/theme.mp3", "");
    let world = library.load_world().unwrap();
    assert_eq!(
        lore(&world),
        "a (always) Moved.\ntruth (always, secret) Tam did it.\nb (always) Usual."
    );
    assert_eq!(world.seed, []);
    let blocks: serde_json::Value = world.info.data["memory-blocks"].parse().unwrap();
    assert_eq!(blocks["blocks"][0]["maxChars"], 80);
    assert_snapshot!(notes(&library, &world), @r#"
    data/tabletop-rules.json:1: Footlight does not read "data/tabletop-rules.json" or "media/music"
    sources.yaml:7: "data/quests.yaml" is left out, since it could not be kept hidden
    sources.yaml:8: nothing here takes data for "contract:check.clocks@1"
    sources.yaml:9: the world names files that it lacks, and plays without them: "characters/gone.json" and "media/gone"
    world.yaml:5: Footlight has no use for "themeMusic" or "defaultViewMode"
    "#);
}

#[test]
fn a_descriptor_cannot_lead_outside() {
    let library = covel("dimensionSources: {tone: ../outside.yaml}");
    let outside = library.path("worlds/outside.yaml");
    library.write("worlds/outside.yaml", "- {id: a, content: Stolen}");
    let mut paths = vec!["../outside.yaml".to_owned(), outside.display().to_string()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, library.path("worlds/harbour/link.yaml")).unwrap();
        paths.push("link.yaml".to_owned());
    }
    for path in paths {
        let descriptor = format!("sources:\n  lore: {{path: '{path}', to: lorebook}}");
        let problems = library
            .world_file("data/world.data.yaml", descriptor)
            .load_world()
            .unwrap_err();
        let lines: Vec<_> = problems
            .0
            .iter()
            .map(|p| (p.line, p.cause.ends_with("leads outside its package")))
            .collect();
        assert_eq!(lines, [(2, true), (4, true)], "{problems}");
    }
}

#[test]
fn a_file_that_cannot_be_parsed_is_still_an_error() {
    let library = covel("");
    library.world_file("data/quests.yaml", "- {name: [");
    assert!(library.world_problems().contains("not valid YAML"));
    library
        .world_file("data/quests.yaml", "")
        .world_file("world.yaml", "schemaVersion: 1");
    assert!(library.world_problems().contains("the world has no name"));
}

#[test]
fn pictures_are_found_by_hash_or_by_name() {
    const HASH: &str = "d4dc56669143034f31aa309635d4113d9ad76a02b1739da22c965ed2049be9e6";
    let library = covel("");
    library
        .world_file("characters/characters.json", r#"[{"id": "npc-tam", "name": "Tam"}, {"id": "npc-bo", "name": "Bo Reed"}, {"id": "npc-al", "name": "Al"}]"#)
        .world_file("media/portraits/a.svg", "<svg/>")
        .world_file("media/portraits/bo-reed.webp", b"RIFF\0\0\0\0WEBPVP8L")
        .world_file("media/presence.json", format!(
            r#"[{{"schemaVersion": 1, "characterId": "npc-tam", "avatar": {{"id": "{HASH}", "mime": "image/svg+xml", "size": 6}}, "visuals": {{}}}},
            {{"characterId": "npc-al", "sprite": {{"id": "00"}}}}]"#
        ))
        .world_file("media/scenes/quay-day.svg", "<svg id='day'/>")
        .world_file("media/scenes.registry.json", format!(
            r#"{{"registryId": "r", "scenes": [{{"sceneId": "quay", "name": "The Quay", "locationRef": "Dockside", "day": {{"id": "11"}}}},
            {{"sceneId": "inn", "name": "The Inn", "day": {{"id": "{HASH}"}}, "night": {{"id": "22"}}}}]}}"#
        ));
    let world = library.load_world().unwrap();
    let bytes = |id: &Option<String>| id.as_ref().map(|id| &*world.pictures.0[id]);
    let portraits: Vec<_> = world
        .characters
        .iter()
        .map(|c| bytes(&c.sheet.portrait).map(|b| &b[..4]))
        .collect();
    assert_eq!(portraits, [Some(&b"<svg"[..]), Some(b"RIFF"), None]);
    let [Operation::Place(quay), Operation::Place(inn)] = &world.seed[..] else {
        panic!("{:?}", world.seed);
    };
    assert_eq!(quay.aliases, Some(vec!["Dockside".to_owned()]));
    assert_eq!(bytes(&quay.picture), Some(&b"<svg id='day'/>"[..]));
    assert_eq!(bytes(&inn.picture), Some(&b"<svg/>"[..]));
    assert_snapshot!(notes(&library, &world), @r#"
    media/presence.json:1: Footlight has no use for "visuals"
    media/presence.json:2: some pictures named here are not among the world's files
    media/scenes.registry.json:2: Footlight has no use for "night"
    "#);
}
