//! Stats, and what characters, items and quests say about them and their own progress.

use footlight_story::{Holders, Scale, StatValue};

use crate::library::Library;
use crate::world::start;

const STATS: &str = "\
- {name: Wits, description: Noticing., max: 5, default: 2, ability: true}
- {name: Trust, of: Cast, options: [wary, Warm]}
- {name: Tide, of: story, min: -3, max: 3}
- {name: Motto, of: everyone}
";

fn world(files: &[(&str, &str)]) -> Library {
    let library = Library::new();
    library.world("openings: [{text: Rain.}]");
    library.world_file("data/stats.yaml", STATS);
    for (path, content) in files {
        library.world_file(path, content);
    }
    library
}

fn text(text: &str) -> StatValue {
    StatValue::Text(text.to_owned())
}

#[test]
fn a_stat_is_a_number_a_choice_or_text() {
    let stats = world(&[]).load_world().unwrap().info.stats;
    let read = stats.into_iter();
    let read: Vec<_> = read
        .map(|stat| (stat.holders, stat.scale, stat.default, stat.ability))
        .collect();
    let number = |min, max| Scale::Number { min, max };
    let choice = Scale::Choice(vec!["wary".into(), "Warm".into()]);
    let expected = [
        (Holders::Players, number(0, 5), StatValue::Number(2), true),
        (Holders::Cast, choice, text("wary"), false),
        (Holders::Story, number(-3, 3), StatValue::Number(0), false),
        (Holders::Everyone, Scale::Text, text(""), false),
    ];
    assert_eq!(read, expected);
}

#[test]
fn a_characters_stats_take_the_worlds_spelling() {
    let cast = "- {name: Wren, playable: true, stats: {wits: '4', Motto: 007}}\n\
                - {name: Odo, stats: {TRUST: warm, Motto: }}";
    let library = world(&[("characters/characters.yaml", cast)]);
    let cast = library.load_world().unwrap().characters;
    let wren = [
        ("Wits".into(), StatValue::Number(4)),
        ("Motto".into(), text("007")),
    ];
    assert_eq!(cast[0].sheet.stats, wren.into());
    assert_eq!(cast[1].sheet.stats, [("Trust".into(), text("Warm"))].into());
}

#[test]
fn bonuses_and_milestones_are_read_in_covels_spelling_too() {
    let items = "- {name: Glass, bonuses: {wits: +1}}\n\
                 - {id: i2, name: Gin, effects: {check: {attribute: WITS, modifier: -2}}}";
    let quests = "- {name: Ask, milestones: [Knock, {text: Wait, done: yes}]}\n\
                  - {id: q2, name: Buy, giver: Odo, objectives: [{id: o1, text: Pay, done: false}]}";
    let library = world(&[("data/items.yaml", items), ("data/quests.yaml", quests)]);
    let state = start(&library.load_world().unwrap(), 0);
    let bonuses: Vec<_> = state.items().into_iter().flat_map(|i| i.bonuses).collect();
    assert_eq!(bonuses, [("Wits".into(), -2), ("Wits".into(), 1)]);
    let threads = state.threads();
    let steps = threads.iter().flat_map(|thread| &thread.milestones);
    let steps: Vec<_> = steps.map(|step| (&*step.text, step.done)).collect();
    assert_eq!(steps, [("Knock", false), ("Wait", true), ("Pay", false)]);
    assert_eq!(threads[1].description, "From: Odo");
}

/// Each entry is the second line of its file, and is the only mistake in the world.
fn assert_problems(path: &str, cases: &[(&str, &str, &str)]) {
    for (entry, cause, fix) in cases {
        let content = format!("- name: First\n- {{name: Second, {entry}}}");
        let problems = world(&[(path, &content)]).world_problems();
        assert!(
            problems.contains(&format!("{path}:2: {cause}")) && problems.contains(fix),
            "{entry}: {problems}"
        );
        assert_eq!(problems.matches("Fix:").count(), 1, "{problems}");
    }
}

#[test]
fn a_mistake_in_a_stat_names_its_line_cause_and_fix() {
    let many: String = (0..70).map(|n| format!("- name: S{n}\n")).collect();
    let problems = world(&[("data/stats.yaml", &many)]).world_problems();
    assert!(problems.contains("stats.yaml:65: a world can have at most 64"));
    #[rustfmt::skip]
    assert_problems("data/stats.yaml", &[
        ("min: 5, max: 5", "\"max\" cannot be \"5\"", "from 6 to"),
        ("min: 1", "\"max\" is missing", "Add \"max:\""),
        ("max: 3, default: 4", "\"default\" cannot be \"4\"", "from 0 to 3"),
        ("max: 3, options: [a]", "a stat cannot have both", "for a choice"),
        ("options: []", "\"options\" is empty", "List some"),
        ("options: [calm, Calm]", "\"Calm\" is already taken", "Change one"),
        ("options: [calm], default: clam", "\"default\" cannot be", "\"calm\"?"),
        ("of: player", "\"of\" cannot be", "\"players\"?"),
        ("ability: true", "an ability must be a number", "\"max\""),
        ("ability: true, max: 3, of: story", "an ability must be", "other than story"),
    ]);
}

#[test]
fn a_bad_reference_to_a_stat_names_its_line_cause_and_fix() {
    #[rustfmt::skip]
    assert_problems("characters/characters.yaml", &[
        ("playable: true, stats: {Wits: 6}", "\"Wits\" cannot be \"6\"", "from 0 to 5"),
        ("stats: {Trusty: warm}", "there is no stat called \"Trusty\"", "\"Trust\"?"),
        ("stats: {Trust: cold}", "\"Trust\" cannot be \"cold\"", "wary or Warm"),
        ("stats: {Wits: 1}", "this character does not have \"Wits\"", "of: everyone"),
        ("stats: {Tide: 1}", "this character does not have \"Tide\"", "\"default\""),
    ]);
    #[rustfmt::skip]
    assert_problems("data/items.yaml", &[
        ("bonuses: {Tide: 1}", "\"Tide\" is never rolled", "ability: true"),
        ("bonuses: {Wits: 21}", "\"Wits\" cannot be \"21\"", "from -20 to 20"),
        ("effects: {check: {attribute: Wits}}", "\"modifier\" is missing", "Add"),
    ]);
}

#[test]
fn a_broken_stat_is_not_reported_again_where_it_is_used() {
    let library = world(&[
        ("data/stats.yaml", "- {name: Wits, max: lots}"),
        ("data/items.yaml", "- {name: Glass, bonuses: {Wits: 1}}"),
    ]);
    assert_eq!(library.world_problems().matches("Fix:").count(), 1);
}
