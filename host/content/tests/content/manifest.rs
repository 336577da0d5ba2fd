//! `plugin.yaml` and the files beside it.

use footlight_content::{Backlog, FollowUp, SettingKind, SettingValue};
use footlight_story::{StageKind, StoryAccess};
use insta::assert_snapshot;

use crate::library::Library;

fn problems(more: &str) -> String {
    let library = Library::empty();
    library.plugin("bard", more);
    library
        .shown(library.load_plugin("bard").unwrap_err())
        .replace("plugins/bard/", "")
}

#[test]
fn every_field_is_read() {
    let library = Library::empty();
    library.write("plugins/bard/prompts/system.liquid", "Sing {{ song }}\n");
    library.write("plugins/bard/prompts/._system.liquid", [0, 5, 22]);
    library.write("plugins/bard/prompts/notes.txt", "Not a template");
    library.plugin("bard", "\
core: true
provides: [narration, verse]
requires: [lute]
conflicts: [drum]
permissions: {story: secrets, stage: [scene, items], models: [story]}
callsPerTurn: 2
followUp: {batch: 4, backlog: skip}
commands: [{name: /Sing, help: Start a song}]
settings:
  verses: {label: Verses, type: integer, min: 1, max: 9, default: 3}
  rhyme: {label: Rhyme, help: Whether it rhymes, type: toggle}
  mode: {label: Mode, type: choice, default: MINOR, choices: [{value: major, label: Major key}, minor]}
  chorus: {label: Chorus, type: text, multiline: true}
");
    let plugin = library.load_plugin("bard").unwrap();
    assert_eq!(&*plugin.component, b"\0asm");
    assert_eq!(plugin.templates.keys().collect::<Vec<_>>(), ["system"]);
    assert_eq!(plugin.templates["system"].text, "Sing {{ song }}\n");

    let manifest = plugin.manifest;
    assert_eq!(
        (manifest.id.as_str(), &*manifest.name, &*manifest.version),
        ("bard", "Bard", "1.0")
    );
    assert!(manifest.core && manifest.narrates());
    assert_eq!(
        (manifest.requires, manifest.conflicts),
        (vec!["lute".into()], vec!["drum".into()])
    );
    assert_eq!(manifest.permissions.story, StoryAccess::Secrets);
    assert_eq!(
        manifest.permissions.stage,
        [StageKind::Items, StageKind::Scene].into()
    );
    assert_eq!(manifest.permissions.models, ["story".to_owned()].into());
    assert_eq!(manifest.calls_per_turn, 2);
    assert_eq!(
        manifest.follow_up,
        FollowUp {
            batch: 4,
            backlog: Backlog::Skip
        }
    );
    assert_eq!(manifest.commands[0].name, "sing");
    let defaults: Vec<_> = manifest
        .settings
        .iter()
        .map(|s| (&*s.key, s.default.clone()))
        .collect();
    assert_eq!(
        defaults,
        [
            ("verses", SettingValue::Integer(3)),
            ("rhyme", SettingValue::Toggle(false)),
            ("mode", SettingValue::Text("minor".into())),
            ("chorus", SettingValue::Text(String::new())),
        ]
    );
    assert_eq!(
        manifest.settings[3].kind,
        SettingKind::Text { multiline: true }
    );
}

#[test]
fn a_condition_names_an_earlier_setting_and_a_value_that_fits_it() {
    assert_snapshot!(problems("\
settings:
  rhyme: {label: Rhyme, type: toggle}
  scheme: {label: Scheme, type: text, onlyWhen: {Rhyme: [yes, often], metre: 4}}
"), @r#"
    plugin.yaml:6: "Rhyme" cannot be "often"
      Fix: Use true or false.
    plugin.yaml:6: there is no setting "metre" above this one
      Fix: Name one of the plugin's settings, and put that one first.
    "#);
}

#[test]
fn a_bare_manifest_asks_for_nothing() {
    let manifest = Library::empty()
        .plugin("bard", "")
        .load_plugin("bard")
        .unwrap()
        .manifest;
    assert!(!manifest.core && !manifest.narrates());
    assert_eq!(manifest.permissions, Default::default());
    assert_eq!(manifest.calls_per_turn, 0);
    assert_eq!(
        manifest.follow_up,
        FollowUp {
            batch: 1,
            backlog: Backlog::All
        }
    );
}

#[test]
fn every_mistake_is_reported_at_once() {
    assert_snapshot!(problems("\
core: maybe
provide: [narration]
requires: [lute, two words]
conflicts: [lute]
permissions: {story: secret, stage: [weather], keys: true}
callsPerTurn: 17
followUp: {batch: 0}
commands:
  - {name: sing, help: Sing}
  - {name: SING}
"), @r#"
    plugin.yaml:4: "core" cannot be "maybe"
      Fix: Use true or false.
    plugin.yaml:5: unknown key "provide"
      Fix: Did you mean "provides"?
    plugin.yaml:6: "two words" is not an id
      Fix: Use up to 64 letters (a to z), digits and hyphens, starting with a letter.
    plugin.yaml:7: "lute" is under both "requires" and "conflicts"
      Fix: Keep it under one of them.
    plugin.yaml:8: "story" cannot be "secret"
      Fix: Did you mean "secrets"?
    plugin.yaml:8: "stage" cannot be "weather"
      Fix: Use characters, places, items, threads, scene, chapters, lore, stats, replies or pictures.
    plugin.yaml:8: unknown key "keys"
      Fix: Use story, stage, models, services, rewrite, translate, tags, files or network.
    plugin.yaml:9: "callsPerTurn" cannot be "17"
      Fix: Use a whole number from 0 to 16.
    plugin.yaml:10: "batch" cannot be "0"
      Fix: Use a whole number from 1 to 32.
    plugin.yaml:13: the command /sing appears twice
      Fix: Keep one of them.
    plugin.yaml:13: "help" is missing
      Fix: Add "help:" and its value.
    "#);
}

#[test]
fn settings_must_make_sense() {
    assert_snapshot!(problems("\
settings:
  a: {label: A, type: number, min: 1}
  b: {label: B, type: integer, min: 9, max: 1}
  c: {label: C, type: integer, min: 1, max: 9, default: 10}
  d: {label: D, type: choice, choices: []}
  e: {label: E, type: choice, choices: [x, X], default: y}
  f: {label: F, type: toggle, max: 3}
  F: {label: F, type: toggle}
  g.h: toggle
"), @r#"
    plugin.yaml:5: "type" cannot be "number"
      Fix: Use toggle, integer, text or choice.
    plugin.yaml:6: "max" is 1, which is below "min", 9
      Fix: Swap them.
    plugin.yaml:7: "default" cannot be "10"
      Fix: Use a whole number from 1 to 9.
    plugin.yaml:8: there is nothing to choose from
      Fix: List at least one choice.
    plugin.yaml:9: the choice "X" appears twice
      Fix: Keep one of them.
    plugin.yaml:9: "default" cannot be "y"
      Fix: Use x or X.
    plugin.yaml:10: unknown key "max"
      Fix: Use label, help, aliases, default, onlyWhen or type.
    plugin.yaml:11: there is already a setting "F"
      Fix: Use keys that differ by more than letter case.
    plugin.yaml:12: "g.h" cannot be a setting's key
      Fix: Use letters (a to z), digits, hyphens and underscores.
    plugin.yaml:12: "g.h" has "toggle" in place of keys with values
      Fix: Write each as "key: value", with a space after the colon.
    "#);
}

#[test]
fn missing_files_and_reserved_names() {
    let library = Library::empty();
    library.write("plugins/host/readme.txt", "");
    assert_snapshot!(library.shown(library.load_plugin("host").unwrap_err()), @r#"
    plugins/host/plugin.wasm:1: this file is missing
      Fix: Build the plugin, and put its component beside plugin.yaml.
    plugins/host/plugin.yaml:1: the folder's name, "host", cannot be a plugin's id
      Fix: Rename the folder. Use up to 64 letters (a to z), digits and hyphens, starting with a letter, other than "host".
    plugins/host/plugin.yaml:1: this file is missing
      Fix: Add it, with the plugin's name, version and summary.
    "#);
    assert_snapshot!(library.shown(library.load_plugin("absent").unwrap_err()), @r#"
    plugins/absent:1: there is no such folder
      Fix: Give the path of a folder that you can read.
    "#);
}

#[test]
fn broken_yaml_names_its_line() {
    let all = [
        "core: true\ncore: false\n",
        "provides: [a\ncore: true\n",
        "settings:\n\ta: b\n",
        "note: a: b\n",
        "---\nname: Two\n",
        "core: !include other.yaml\n",
        "core: *nowhere\n",
    ];
    assert_snapshot!(all.map(problems).join("\n"), @r#"
    plugin.yaml:5: the key "core" appears twice
      Fix: Keep one of them. In a list, start each item with "- ".
    plugin.yaml:5: this is not valid YAML: illegal placement of ':' indicator
      Fix: Indent with spaces, close every quote and bracket, and put quotes around text that holds ": " or starts with a symbol.
    plugin.yaml:5: this is not valid YAML: tabs disallowed within this context (block indentation)
      Fix: Indent with spaces, close every quote and bracket, and put quotes around text that holds ": " or starts with a symbol.
    plugin.yaml:4: this is not valid YAML: mapping values are not allowed in this context
      Fix: Indent with spaces, close every quote and bracket, and put quotes around text that holds ": " or starts with a symbol.
    plugin.yaml:5: a second YAML document starts here
      Fix: Remove the "---" line above it.
    plugin.yaml:4: this is not valid YAML: unsupported tag `!include`
      Fix: Indent with spaces, close every quote and bracket, and put quotes around text that holds ": " or starts with a symbol.
    plugin.yaml:4: this is not valid YAML: reference to unknown value
      Fix: Indent with spaces, close every quote and bracket, and put quotes around text that holds ": " or starts with a symbol.
    "#);
}
