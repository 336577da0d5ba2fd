//! The forms against the loader, and problems against the forms.

use footlight_content::editing::{Action, Input, Section};

use super::Author;
use crate::library::Library;

const LORE: &str = "data/lorebook.yaml";

impl Author {
    fn check(&mut self) -> Vec<String> {
        let problems = self
            .load()
            .err()
            .map(|problems| problems.0)
            .unwrap_or_default();
        self.draft.report(&problems, &[]);
        let findings = self.draft.view().findings.into_iter();
        findings
            .map(|found| format!("{}: {}", found.place, found.cause))
            .collect()
    }
}

#[test]
fn the_loader_knows_every_field_and_every_choice() {
    let mut author = Author::with(&[("media/a.svg", "<svg/>")]);
    for section in Section::ALL
        .into_iter()
        .filter(|section| *section < Section::Packs)
    {
        author.act(Action::Show(section)).act(Action::Add(section));
        for field in author.draft.view().form.fields {
            let values = match field.input {
                Input::One(alternatives) => alternatives.into_iter().map(|one| one.value).collect(),
                Input::Toggle => vec!["true".to_owned()],
                Input::Number if field.label == "Highest" => vec!["2".to_owned()],
                Input::Number => vec!["1".to_owned()],
                Input::Picture(_) => vec!["media/a.svg".to_owned()],
                _ => vec!["en".to_owned()],
            };
            for value in values {
                author.fill(&field.label, &value);
                assert_eq!(author.field(&field.label).value, value);
                // Fields may contradict each other, but none may be a stranger.
                let problems = author.check().join("\n");
                assert!(
                    !problems.contains("Unknown key") && !problems.contains("cannot be \""),
                    "{problems}"
                );
            }
        }
    }
}

#[test]
fn characters_and_items_have_a_field_for_each_stat_that_fits() {
    let stats =
        "- {name: Wits, max: 5, ability: true}\n- {name: Trust, of: cast, options: [low, high]}\n";
    let cast = "- {name: Wren, playable: true, stats: {wits: 2}}\n- name: Odo\n";
    let mut author = Author::with(&[
        ("data/stats.yaml", stats),
        ("characters/characters.yml", cast),
    ]);
    author.at(Section::Cast, 0).fill("Wits", "4");
    author.at(Section::Cast, 1).fill("Trust", "high");
    assert!(
        author
            .draft
            .view()
            .form
            .fields
            .iter()
            .all(|field| field.label != "Wits")
    );
    author.act(Action::Add(Section::Items)).fill("Wits", "-1");
    assert_eq!(author.check(), [""; 0]);
    let expected = cast.replace('2', "4") + "  stats:\n    Trust: high\n";
    assert_eq!(author.saved("characters/characters.yml"), expected);
    assert_eq!(
        author.saved("data/items.yaml"),
        "- name: New item\n  bonuses:\n    Wits: -1\n"
    );
}

#[test]
fn packs_plugins_and_settings_come_from_the_library() {
    let library = Library::new();
    library.plugin(
        "tides",
        "settings:\n  height: {type: integer, label: Height, min: 0, max: 9, default: 3}\n",
    );
    library.write(
        "worlds/harbour/world.yaml",
        "name: Harbour\nsummary: Wet.\n",
    );
    let mut author = Author::of(library);
    author
        .at(Section::Packs, 0)
        .fill("Recommended pack", "plain");
    let required = author.field("Required plugins").target;
    author.act(Action::Tick(required, "tides".to_owned(), true));
    author.at(Section::PluginSettings, 0).fill("Height", "7");
    let expected = "name: Harbour\nsummary: Wet.\npluginPolicy:\n  preset: plain\n  requires: [tides]\npluginSettings:\n  tides:\n    height: 7\n";
    assert_eq!(author.saved("world.yaml"), expected);
}

#[test]
fn a_problem_leads_to_its_field_or_else_to_its_line() {
    let lore = "- {title: Bell, content: Loud., probability: 900}\n- title: Rope\n- title: Tar\n  content: Black.\n  kyes: tar\n";
    let mut author = Author::with(&[(LORE, lore)]);
    let expected = [
        "Lore › Bell › Chance: \"probability\" cannot be \"900\".",
        "Lore › Rope › Content: Content is empty.",
        "data/lorebook.yaml, line 5: Unknown key \"kyes\".",
    ];
    assert_eq!(author.check(), expected);
    let findings = author.draft.view().findings;
    let form = author
        .act(Action::GoTo(findings[1].clone()))
        .draft
        .view()
        .form;
    let field = &form.fields[form.focus.unwrap().field];
    assert_eq!(
        (&*form.title, &*field.label, field.finding.as_ref()),
        ("Rope", "Content", Some(&findings[1]))
    );
    let form = author
        .act(Action::GoTo(findings[2].clone()))
        .draft
        .view()
        .form;
    assert_eq!(
        &form.fields[0].value[form.focus.unwrap().selection],
        "  kyes: tar"
    );
}

#[test]
fn a_world_that_cannot_be_parsed_opens_and_can_be_mended() {
    let mut author = Author::with(&[("world.yaml", "name: \"Harbour\nsummary: [\n")]);
    assert!(
        author
            .draft
            .view()
            .form
            .obstacle
            .unwrap()
            .contains("not valid YAML")
    );
    author
        .act(Action::ShowText)
        .fill("Text of world.yaml", "name: Harbour\n");
    assert_eq!(author.check(), ["About › Summary: Summary is empty."]);
    author.at(Section::About, 0).fill("Summary", "Wet.");
    assert_eq!(author.load().unwrap().info.summary, "Wet.");
}

#[test]
fn one_of_two_thousand_entries_is_found_and_changed() {
    let entry = |number| {
        format!(
            "- title: Entry {number}\n  keys: [key{number}]\n  content: >-\n    Fact number {number}.\n"
        )
    };
    let lore: String = (0..2000).map(entry).collect();
    let mut author = Author::with(&[(LORE, &lore)]);
    author
        .at(Section::Lore, 0)
        .act(Action::Filter("NUMBER 1234".to_owned()));
    let rows = author.draft.view().rows;
    assert_eq!(rows.len(), 1);
    author
        .act(Action::Choose(rows[0].index))
        .fill("Title", "The bell");
    let expected = lore
        .replace("Entry 1234", "The bell")
        .replace("number 1234.\n", "number 1234.\n  id: entry-1234\n");
    assert!(author.saved(LORE) == expected);
}

#[test]
fn commas_part_keys_except_in_a_pattern() {
    let mut author = Author::with(&[(LORE, "- {title: Bell, content: Brass.}\n")]);
    let typed = "bell, summit,tower,\n/a{1,2}/";
    author.at(Section::Lore, 0).fill("Keys", typed);
    let keys = &author.load().unwrap().lore[0].activation.keys;
    assert_eq!(*keys, ["bell", "summit", "tower", "/a{1,2}/"]);
}

#[test]
fn a_renamed_record_keeps_its_id_and_the_openings_follow() {
    let manifest = "name: H\nsummary: S\nopenings:\n  - scene: {present: [Ida, old tam]}\n    \
                    text: |\n      Old Tam waits.\n      Old Tam: “Well?”\n";
    let mut author = Author::with(&[
        ("world.yaml", manifest),
        (
            "characters/characters.yaml",
            "- name: Old Tam\n- name: Ida\n",
        ),
        (LORE, "- {title: Bell, content: Brass.}\n"),
    ]);
    author.at(Section::Cast, 0).fill("Name", "Old Ta");
    author.fill("Name", "Old Tam");
    assert!(!author.saved("characters/characters.yaml").contains("id"));
    for typed in ["Old", "", "B", "Bryn"] {
        author.fill("Name", typed);
    }
    author.act(Action::Add(Section::Cast)).fill("Name", "Cole");
    author.at(Section::Lore, 0).fill("Title", "Gong");

    let world = author.load().unwrap();
    let cast = world
        .characters
        .iter()
        .map(|it| (&*it.sheet.id.0, &*it.sheet.name));
    assert_eq!(
        Vec::from_iter(cast),
        [("old-tam", "Bryn"), ("ida", "Ida"), ("cole", "Cole")]
    );
    assert_eq!(world.lore[0].id.0, "bell");
    let opening = &world.openings[0];
    assert_eq!(opening.scene.present.as_ref().unwrap(), &["Ida", "Bryn"]);
    assert_eq!(opening.text, "Old Tam waits.\nBryn: “Well?”");
}
