//! A world in Covel's layout, played with the plugins and packs that ship.

use footlight_engine::NewStory;
use footlight_engine::content::World;
use footlight_tests::{Player, Rig};

const FILES: [(&str, &str); 6] = [
    ("WORLD.md", "A lighthouse on a grey coast."),
    (
        "characters/characters.json",
        r#"[{"id": "npc-tam", "name": "Tam Rook", "type": "npc", "description": "The keeper.", "fields": {"nerve": 4},
            "blueprint": {"persona": {"voice": "Clipped.", "secrets": ["She sold the oil."]}}}]"#,
    ),
    ("data/items.yaml", "- {id: wick, name: Wick, quantity: 3}"),
    (
        "data/rules/coast.yaml",
        "- {id: fog, kind: constant, content: Fog comes at dusk.}",
    ),
    (
        "data/time.yaml",
        "{id: world, definition: {initial: {hour: 6, minute: 5}}}",
    ),
    (
        "data/hidden/story-events.yaml",
        "- {id: e, title: The smugglers land, when: {dimension: lamp, equals: off}, payload: Smugglers row in.}",
    ),
];
const SCHEMA: &str = "characterSchema: {attributes: [{id: nerve, name: Nerve, type: number, min: 0, max: 5, defaultValue: 2, category: abilities}]}";

fn write(rig: &Rig, selection: &str) -> String {
    for (path, text) in FILES {
        rig.write(&format!("light/{path}"), text);
    }
    let manifest = format!("name: The Light\nsummary: Keep it lit.\n{SCHEMA}\n{selection}");
    let path = rig.write("light/world.yaml", manifest);
    path.parent().unwrap().display().to_string()
}

/// The pack, and the plugins other than the core with the settings that the world gives them.
fn composed(rig: &Rig, selection: &str) -> String {
    let story = NewStory::new(rig.library.find_world(&write(rig, selection)).unwrap());
    let composition = rig.library.preview(&story).unwrap();
    let mut words = vec![format!("{}:", story.pack)];
    for choice in composition.active() {
        let manifest = &choice.plugin.manifest;
        words.extend((!manifest.core).then(|| manifest.id.to_string()));
        let changed = choice
            .settings
            .iter()
            .filter(|s| s.value != s.setting.default);
        words.extend(changed.map(|s| format!("{}={}", s.setting.key, s.value)));
    }
    words.join(" ")
}

fn causes(world: &World) -> Vec<&str> {
    world.notes.iter().map(|note| note.cause.as_str()).collect()
}

#[tokio::test]
async fn covels_names_reach_the_plugins_that_ship() {
    let rig = Rig::new().await;
    for (selection, expected) in [
        (
            "pluginPolicy: {presetId: own, packs: [{id: own, requested: [pregame, world-init, narrator, guide, dice-check, inventory]}]}
pluginSettings: {narrator: {narrativePerson: first}}",
            "traditional-story: perspective=first dice guide inventory world-tracker",
        ),
        (
            "pluginPolicy: {preset: ensemble-dialogue, requires: [narrative-engine@2, character-actor@1, turn-policy@1, history.compact@2]}
pluginSettings:
  chat-mode-narrator: {perspective: character-third, dialogueRatio: 80, proseLength: short}
  scene-stage: {activeSpeakerCount: 2}
  turn-policy: {strategy: list}",
            "ensemble: dialogue-narrator perspective=third dialogueRatio=80 length=short character-agent guide \
             reply-variants scene-stage figures=2 turn-policy strategy=list world-tracker",
        ),
        (
            "plugins: ['pack:narrative-only', 'plugin:branch-reply', 'contract:action-check@1']",
            "low-cost: length=short dice inventory reply-variants world-tracker",
        ),
    ] {
        assert_eq!(composed(&rig, selection), expected);
    }
}

#[tokio::test]
async fn it_plays_and_keeps_its_secrets_from_the_player() {
    let rig = Rig::new().await;
    let path = write(&rig, "pluginPolicy: {requested: [dice-check, codex]}");
    let world = rig.library.find_world(&path).unwrap();
    assert!(causes(&world).contains(&"Footlight has no plugin like \"codex\""));

    let id = rig
        .create(&path, &["/with lorebook", "/without guide"])
        .await
        .unwrap();
    let mut player = Player::open(&rig.library, id).await;
    assert_eq!(player.quantity("Wick").await, 3);
    rig.server.answer_aside(footlight_tests::Answer::text("{}"));
    rig.server.reply("The stairs are cold.");
    let outcome = player.play("I climb to find Tam Rook.").await;
    assert!(outcome.committed());

    let requests = rig.server.requests();
    let prompt = requests
        .iter()
        .find(|request| !request.is_aside())
        .unwrap()
        .text();
    for expected in [
        "A lighthouse on a grey coast.",
        "Fog comes at dusk.",
        "Day 1, 06:05",
        "Traveller; Nerve 2",
        "Manner of speaking: Clipped.",
        "Secret, for the narrator only: She sold the oil.",
        "until Lamp is off. It then happens once. Smugglers row in.",
    ] {
        assert!(prompt.contains(expected), "{expected} is not in {prompt}");
    }

    let lore = player.enter("/lore").await;
    let seen = format!("{:?} {:?} {:?}", player.views, lore.notices(), world.notes);
    assert!(
        seen.contains("Tam Rook") && seen.contains("1 secret"),
        "{seen}"
    );
    assert!(
        !seen.contains("mugglers") && !seen.contains("sold the oil"),
        "{seen}"
    );
}
