//! Characters, lore, dimensions, events and time.

use footlight_content::World;
use footlight_story::{Operation, StatValue};
use insta::assert_snapshot;

use super::{covel, lore, notes};

const SCHEMA: &str = "\
characterSchema:
  types: [npc, companion]
  attributes:
    - {id: nerve, name: Steady Nerve, type: number, min: 0, max: 5, defaultValue: 2, category: abilities}
    - {id: hp, name: Health, type: number, max: 20, category: stats}
    - {id: lamp, name: Lamp, type: enum, options: [off, lit], category: equipment}
    - {id: trade, name: Calling, type: string, category: bio}";

fn stats(world: &World) -> String {
    let lines = world.info.stats.iter().map(|s| {
        let rolled = if s.ability { " rolled" } else { "" };
        let line = format!(
            "{}: {:?} {:?} {:?}{rolled} {}",
            s.name, s.holders, s.scale, s.default, s.description
        );
        line.trim().to_owned()
    });
    Vec::from_iter(lines).join("\n")
}

#[test]
fn fields_become_stats_or_description() {
    let library = covel(SCHEMA);
    library
        .world_file("characters/characters.json", r#"[
  {"id": "npc-tam", "name": "Tam Rook", "aliases": ["Tam"], "type": "companion", "description": "A pilot.",
   "fields": {"nerve": 4, "hp": 25, "lamp": "off", "trade": "Pilot", "favouriteTea": ["mint", "sage"], "secret": "Cannot swim"}},
  {"id": "me", "name": "Wren", "type": "player", "mood": "x"}, {"id": "b", "name": "Bo", "mood": "x"}
]"#)
        .world_file("data/affinity.yaml", "- {id: t, name: tam, score: -20, notes: She is owed money.}\n- {id: g, name: Ghost, score: 1}")
        .world_file("data/items.yaml", "- {id: f, name: Flask, quantity: 1, equipped: true, effects: {check: {attribute: nerve, modifier: 2}}}\n- {id: g, name: Gone, quantity: 0, equipped: true}");
    let world = library.load_world().unwrap();
    assert_snapshot!(stats(&world), @r#"
    Steady Nerve: Everyone Number { min: 0, max: 5 } Number(2) rolled
    Health: Everyone Number { min: 0, max: 20 } Number(0)
    Lamp: Everyone Choice(["off", "lit"]) Text("off")
    Affinity: Cast Number { min: -100, max: 100 } Number(0) How warmly they feel towards the player's character.
    "#);
    let tam = &world.characters[0].sheet;
    assert_eq!(
        (&*tam.title, &*tam.secret),
        ("Companion", "Secret: Cannot swim.")
    );
    assert_snapshot!(format!("{}\n{:?}", tam.description, tam.stats), @r#"
    A pilot.
    Health: 25.
    Calling: Pilot.
    Favourite tea: mint; sage.
    She is owed money.
    {"Affinity": Number(-20), "Lamp": Text("off"), "Steady Nerve": Number(4)}
    "#);
    assert!(world.characters[1].playable);
    let [Operation::Item(flask)] = &world.seed[..] else {
        panic!("{:?}", world.seed);
    };
    assert_eq!(flask.bonuses, Some(vec![("Steady Nerve".to_owned(), 2)]));
    assert_snapshot!(notes(&library, &world), @r#"
    characters/characters.json:4: unknown key "mood"
    data/affinity.yaml:2: "Ghost" has an affinity, and is not in the cast
    data/items.yaml:2: Gone is not carried, so it cannot be equipped
    "#);
}

#[test]
fn a_blueprint_is_the_same_inside_a_character_and_apart() {
    let blueprint = r#""persona": {"summary": "Wary.", "traits": ["dry", "exact"], "voice": "Clipped.",
        "goals": ["Buy the boat"], "fears": ["Deep water"], "secrets": ["She sank it."]},
        "rules": [{"text": "Never apologises."}], "dialogueExamples": [{"user": "Well?", "character": "No."}],
        "scenarioDefaults": {"state": {"wet": true}}"#;
    let inside = covel(SCHEMA);
    inside.world_file("characters/characters.json", format!(
        r#"[{{"id": "npc-tam", "name": "Tam Rook", "aliases": ["Tam"], "fields": {{"nerve": 4, "trade": "Pilot"}}, "blueprint": {{{blueprint}}}}}]"#
    ));
    let apart = covel(SCHEMA);
    apart
        .world_file("characters/characters.json", r#"[{"id": "npc-tam", "name": "Tam Rook", "fields": {"trade": "Pilot"}}]"#)
        .world_file("characters/main-cast.json", format!(
            r#"[{{"schemaVersion": 1, "id": "tam-rook", "name": "Tam Rook", "role": "npc", "aliases": ["Tam"], "attributes": {{"nerve": 4, "trade": "Pilot"}}, {blueprint}}},
            {{"id": "bo", "name": "Bo", "persona": {{"voice": "Loud."}}}}]"#
        ));
    let (inside, apart) = (inside.load_world().unwrap(), apart.load_world().unwrap());
    assert_eq!(inside.characters[0], apart.characters[0]);
    assert_eq!(apart.characters[1].sheet.voice, "Loud.");
    assert!(inside.notes.is_empty() && apart.notes.is_empty());
    let tam = &inside.characters[0].sheet;
    assert_eq!(tam.stats["Steady Nerve"], StatValue::Number(4));
    assert_snapshot!(format!("{}\n--\n{}\n--\n{}", tam.description, tam.voice, tam.secret), @r#"
    Calling: Pilot.
    Wary.
    Traits: dry; exact.
    --
    Clipped.
    For example: User: Well? Character: No.
    --
    She sank it.
    Goals: Buy the boat.
    Fears: Deep water.
    How to play them: Never apologises.
    At the start: State: Wet: true.
    "#);
}

#[test]
fn lore_and_rules_are_always_on_unless_they_say_otherwise() {
    let library = covel("");
    library
        .world_file("data/lorebook.yaml", "- {id: tide, content: Twice a day., keys: [tide]}\n- {id: bell, content: Bronze., strategy: selective, keys: [bell], extra: {scanDepth: 2}}\n- {id: empty}")
        .world_file("data/rules/sea.yaml", "- {schemaVersion: 1, id: tide, title: Tides, content: Boats wait., kind: triggered, keys: [boat], category: world, coordinate: {position: before_plugin}, budgetClass: sticky, insertionOrder: 7}");
    let world = library.load_world().unwrap();
    assert_snapshot!(lore(&world), @r#"
    tide (always) Twice a day.
    bell (bell) Bronze.
    tide-2 (boat) Boats wait.
    "#);
    assert_eq!(
        (world.lore[1].activation.scan_depth, world.lore[2].order),
        (Some(3), 7)
    );
    assert_snapshot!(notes(&library, &world), @r#"
    data/lorebook.yaml:3: "content" is missing
    data/rules/sea.yaml:1: Footlight has no use for "category" or "budgetClass"
    "#);
}

const DIMENSIONS: &str = "\
lighthouse:
  name: Lighthouse
  description: The lamp and its oil.
  schema:
    type: object
    properties:
      oil: {type: integer, title: Oil, minimum: 0, maximum: 9}
      lamp:
        type: object
        properties:
          state: {type: string, enum: [off, low, full], x-enumLabels: {off: Off, low: Low}}
      log: {type: array}
  initialValue: {oil: 6, lamp: {state: off}, log: [Wick trimmed]}
  updateRule: A night burns one measure.
geography:
  name: Coast
  schema: {type: object}
  initialValue:
    overview: Flat and grey.
    regions:
      - {id: r1, name: The Flats, climate: Wet, landmarks: [{name: Gull Post}]}
startingConditions:
  openingScenario: The lamp is out.
  startingLocation: The lamp room
";

#[test]
fn dimensions_become_stats_lore_and_an_opening() {
    let library = covel("");
    let world = library
        .world_file("data/dimensions.yaml", DIMENSIONS)
        .load_world()
        .unwrap();
    assert_snapshot!(stats(&world), @r#"
    Oil (Lighthouse): Story Number { min: 0, max: 9 } Number(6) The lamp and its oil. A night burns one measure.
    State (Lighthouse, Lamp): Story Choice(["off", "low", "full"]) Text("off")
    "#);
    assert_snapshot!(lore(&world), @r#"
    lighthouse (always) Log (Lighthouse), as the story begins: Wick trimmed.
    flats (The Flats, Gull Post) Coast: The Flats. Climate: Wet. Landmarks: Gull Post.
    coast (always) Overview: Flat and grey.
    starting-conditions (always) Opening scenario: The lamp is out. Starting location: The lamp room.
    "#);
    assert_eq!(world.openings[0].text, "The lamp is out.");
    assert_eq!(
        world.openings[0].scene.place.as_deref(),
        Some("The lamp room")
    );
    assert_snapshot!(notes(&library, &world), @r#"data/dimensions.yaml:12: "Log (Lighthouse)" is not kept up to date; the narrator is told how it starts"#);

    let older = covel(
        "dimensions: {tone: {genres: [noir]}}\ndimensionSources: {socialStructure: ./dimensions/social.yaml}",
    );
    let world = older
        .world_file("dimensions/social.yaml", "ranks: [crew, mate]")
        .load_world()
        .unwrap();
    assert_snapshot!(lore(&world), @r#"
    tone (always) Genres: noir.
    social-structure (always) Ranks: crew; mate.
    "#);
}

#[test]
fn more_values_than_there_can_be_stats_are_noted() {
    let properties: String = (0..70)
        .map(|n| format!("p{n}: {{type: boolean}}, "))
        .collect();
    let library = covel(&format!(
        "dimensions: {{d: {{updateRule: R, schema: {{properties: {{{properties}}}}}}}}}"
    ));
    let world = library.load_world().unwrap();
    assert_eq!(world.info.stats.len(), 64);
    assert!(notes(&library, &world).contains("at most 64 stats"));
}

#[test]
fn hidden_events_are_secret_and_no_note_quotes_them() {
    let library = covel("");
    library.world_file("data/dimensions.yaml", DIMENSIONS).world_file("data/hidden/story-events.yaml", "\
- id: wreck
  title: The wreck
  when:
    all:
      - {dimension: lighthouse, path: lamp.state, in: [off, low]}
      - any: [{dimension: lighthouse, path: oil, lte: 2}, {not: {dimension: seaState, equals: calm}}]
  payload: A wreck comes ashore.
  priority: 3
- The keeper caused the wreck
");
    let world = library.load_world().unwrap();
    assert_snapshot!(lore(&world).lines().last().unwrap(), @r#"wreck (always, secret) This has not happened, and must not happen or be hinted at, until State (Lighthouse, Lamp) is off or low and (Oil (Lighthouse) is at most 2 or it is not so that Sea state is calm). It then happens once. A wreck comes ashore."#);
    let notes = notes(&library, &world);
    assert!(
        notes.contains("story-events.yaml:9: part of this hidden file has no effect"),
        "{notes}"
    );
    assert!(!notes.contains("wreck"), "{notes}");
}

#[test]
fn the_calendar_gives_the_starting_time() {
    let library = covel("");
    library.world_file(
        "data/time.yaml",
        "\
id: world
definition:
  kind: calendar
  name: Harbour time
  calendar: {era: Year, months: [{name: Thaw, days: 30}, {name: Bloom, days: 30}], hoursPerDay: 30}
  initial: {year: 12, month: 2, day: 8, hour: 5, minute: 7}
  evolution: {mode: forward, defaultStep: 10, prompt: A crossing takes an hour.}
",
    );
    let world = library.load_world().unwrap();
    assert!(
        matches!(&world.seed[..], [Operation::Scene(s)] if s.time.as_deref() == Some("Day 1, 05:07"))
    );
    assert_snapshot!(format!("{}\n{}", lore(&world), notes(&library, &world)), @r#"
    harbour-time (always) The date on day 1: 8 Bloom Year 12.
    A crossing takes an hour.
    data/time.yaml:5: Footlight has no use for "defaultStep" or "hoursPerDay"
    "#);
}
