//! Settings, layer over layer.

use footlight_content::Mode::{New, Saved};
use footlight_content::SettingValue::{Integer, Text, Toggle};
use footlight_content::{Choices, Layer, Mode, SettingValue};
use insta::assert_snapshot;

use crate::library::{Library, id};

fn library() -> Library {
    let library = Library::new();
    library.plugin(
        "bard",
        "\
core: true
provides: narration
settings:
  mode: {label: Mode, type: choice, choices: [major, minor, off]}
  verses: {label: Verses, type: integer, min: 1, max: 90, default: 3}
  rhyme: {label: Rhyme, type: toggle, default: true}
  motto: {label: Motto, type: text, default: 1.50}
",
    );
    library
}

fn typed(settings: &[(&str, &str, &str)]) -> Choices {
    let mut choices = Choices::default();
    for (plugin, key, value) in settings {
        choices.set(&id(plugin), key, Text((*value).to_owned()));
    }
    choices
}

fn values(library: &Library, choices: &Choices, mode: Mode) -> Vec<(SettingValue, Layer)> {
    let settings = library
        .compose(choices, mode)
        .unwrap()
        .plugins
        .remove(0)
        .settings;
    settings
        .into_iter()
        .map(|setting| (setting.value, setting.layer))
        .collect()
}

#[test]
fn the_strongest_layer_wins_and_text_becomes_the_declared_type() {
    let library = library();
    library.pack("pluginSettings: {bard: {mode: OFF, verses: 5, rhyme: true}}");
    library.world("pluginSettings: {bard: {verses: '70', rhyme: true}}");
    let player = typed(&[("bard", "rhyme", "on"), ("bard", "Rhyme", " off ")]);
    assert_eq!(
        values(&library, &player, New),
        [
            (Text("off".into()), Layer::Pack),
            (Integer(70), Layer::World),
            (Toggle(false), Layer::Player),
            (Text("1.50".into()), Layer::Default),
        ]
    );
}

#[test]
fn choices_survive_storage() {
    let mut player = typed(&[("bard", "motto", "true")]);
    player.set(&id("bard"), "verses", Integer(7));
    player.set(&id("bard"), "rhyme", Toggle(true));
    let stored = serde_json::to_string(&player).unwrap();
    assert_eq!(serde_json::from_str::<Choices>(&stored).unwrap(), player);
}

#[test]
fn a_value_that_does_not_fit() {
    let library = library();
    library.pack("pluginSettings:\n  bard:\n    verses: 5\n    mode: minr");
    library.world("pluginSettings:\n  bard:\n    verses: 91\n    rime: true");
    let player = typed(&[("bard", "rhyme", "sometimes")]);
    assert_snapshot!(library.outcome(&player, New), @r#"
    packs/plain.yaml:6: bard.mode cannot be "minr"
      Fix: Did you mean "minor"?
    worlds/harbour/world.yaml:5: bard.verses cannot be "91"
      Fix: Use a whole number from 1 to 90.
    worlds/harbour/world.yaml:6: bard has no setting "rime"
      Fix: Did you mean "rhyme"?
    bard.rhyme cannot be "sometimes"
      Fix: Use true or false.
    "#);
    assert_snapshot!(library.outcome(&player, Saved), @r#"
    on  bard: On by default (locked)
    ! The pack's value is ignored: bard.mode cannot be "minr".
    ! The world's value is ignored: bard.verses cannot be "91".
    ! The world's value is ignored: bard has no setting "rime".
    ! Your value is ignored: bard.rhyme cannot be "sometimes".
    "#);
    assert_eq!(
        values(&library, &player, Saved)[1],
        (Integer(5), Layer::Pack)
    );
}

#[test]
fn settings_for_a_plugin_that_is_not_installed() {
    let library = library();
    library.world("pluginSettings: {drum: {beat: 4, loud: true}}");
    assert_snapshot!(library.outcome(&Choices::default(), New), @r#"
    on  bard: On by default (locked)
    ! The plugin "drum" is not installed, so the world's settings for it are ignored.
    "#);
    assert_snapshot!(library.outcome(&typed(&[("brad", "verses", "4"), ("brad", "mode", "off")]), New), @r#"
    The plugin "brad" is not installed
      Fix: Did you mean "bard"?
    "#);
}
