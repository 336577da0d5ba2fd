//! Plugins that a world carries, and plugins that the player has disabled.

use footlight_content::{Choices, Mode, compose};
use insta::assert_snapshot;

use crate::library::{Library, choices, id};

const BELL: &str = "name: Bell\nversion: 1\nsummary: Rings\n";
const VOLUME: &str = "settings: {volume: {label: Volume, type: integer, min: 0, max: 9}}\n";

fn carrying() -> Library {
    let library = Library::new();
    library
        .plugin("bard", "core: true\nprovides: [narration]")
        .world("pluginSettings: {bell: {volume: 3}}")
        .world_file("plugins/bell/plugin.yaml", format!("{BELL}{VOLUME}"))
        .world_file("plugins/bell/plugin.wasm", b"\0asm")
        .world_file("plugins/bell/Cargo.toml", "not read")
        .world_file("plugins/bell/src/lib.rs", "not read")
        .world_file("plugins/README.md", "not read");
    library
}

/// The notices of a story in which these plugins are disabled, or its error.
fn disabling(library: &Library, ids: &[&str], choices: &Choices, mode: Mode) -> String {
    let mut catalog = library.catalog();
    for name in ids {
        catalog
            .disabled
            .extend(catalog.plugins.remove_entry(&id(name)));
    }
    let (pack, world) = (
        catalog.pack("plain").unwrap(),
        catalog.world("harbour").unwrap(),
    );
    match compose(&catalog, &pack, &world.info, choices, mode) {
        Ok(composition) => composition.notices.join("\n"),
        Err(error) => library.shown(error),
    }
}

#[test]
fn a_carried_plugin_waits_for_approval_and_is_then_on() {
    let library = carrying();
    let world = library.load_world().unwrap();
    assert_eq!(world.info.carried, [id("bell")]);
    assert_eq!(world.plugins[0].manifest.name, "Bell");
    assert_eq!(world.notes, []);
    assert_snapshot!(library.outcome(&Choices::default(), Mode::New), @r#"
    on  bard: On by default (locked)
    ! The plugin "bell" comes with the world and needs your approval, so the story goes on without it. Approve it on the Plugins screen, or with `footlight plugin install bell`. If the world is not in this library, install the plugin from the world's folder.
    "#);
    let declined = library.compose(&choices(&[], &["bell"]), Mode::New);
    assert!(declined.unwrap().notices.is_empty());

    library.plugin("bell", VOLUME);
    let composition = library.compose(&Choices::default(), Mode::New).unwrap();
    let bell = &composition.plugins[1];
    assert!(bell.on && !bell.locked && composition.notices.is_empty());
    assert_eq!(bell.settings[0].value.to_string(), "3");
}

#[test]
fn a_required_one_needs_approval_before_the_story_starts() {
    let library = carrying();
    library.world("pluginPolicy: {requires: [bell]}");
    assert_snapshot!(library.outcome(&Choices::default(), Mode::New), @r#"
    worlds/harbour/world.yaml:3: The plugin "bell" comes with the world and needs your approval
      Fix: Approve it on the Plugins screen, or with `footlight plugin install bell`. If the world is not in this library, install the plugin from the world's folder.
    "#);
    assert!(library.compose(&Choices::default(), Mode::Saved).is_ok());
}

#[test]
fn its_prompt_overrides_are_not_taken_for_a_misspelling() {
    let library = carrying();
    library
        .plugin("bells", "")
        .world_file("prompts/bell/toll.liquid", "Dong");
    let info = library.load_world().unwrap().info;
    assert_eq!(
        info.check_prompts(&library.catalog(), ("host", Vec::new())),
        Ok(())
    );
}

#[test]
fn a_carried_plugin_is_whole_and_never_core() {
    let library = carrying();
    library
        .world_file("plugins/bell/plugin.yaml", format!("{BELL}core: true\n"))
        .world_file("plugins/gong/plugin.yaml", BELL);
    assert_snapshot!(library.world_problems(), @r#"
    plugins/bell/plugin.yaml:4: a world's plugin cannot be core, which would turn it on in every story
      Fix: Remove "core". It is on in this world anyway.
    plugins/gong/plugin.wasm:1: this file is missing
      Fix: Build the plugin, and put its component beside plugin.yaml.
    "#);
}

#[test]
fn one_that_is_not_built_yet_is_only_noted() {
    let library = carrying();
    std::fs::remove_file(library.path("worlds/harbour/plugins/bell/plugin.wasm")).unwrap();
    let world = library.load_world().unwrap();
    assert!(world.plugins.is_empty() && world.info.carried == [id("bell")]);
    assert!(world.notes[0].cause.contains("is not built"));
}

#[test]
fn one_in_python_may_be_unbuilt_too() {
    let library = Library::new();
    library
        .world_file("plugins/bell/plugin.yaml", BELL)
        .world_file("plugins/bell/app.py", "not read");
    let world = library.load_world().unwrap();
    assert_eq!(world.info.carried, [id("bell")]);
    assert!(world.notes[0].cause.contains("is not built"));
}

#[cfg(unix)]
#[test]
fn a_link_to_a_plugin_elsewhere_is_refused() {
    let library = carrying();
    let link = library.path("worlds/harbour/plugins/bard");
    std::os::unix::fs::symlink(library.path("plugins/bard"), link).unwrap();
    assert!(
        library
            .world_problems()
            .contains("leads outside its package")
    );
}

#[test]
fn a_disabled_plugin_is_missed_only_by_those_who_insist() {
    let library = carrying();
    library
        .plugin("bell", VOLUME)
        .plugin("lute", "")
        .plugin("choir", "requires: [lute]")
        .pack("plugins: [lute]");
    let (none, off) = (Choices::default(), ["bell", "lute"]);
    assert_eq!(disabling(&library, &off, &none, Mode::New), "");
    assert_eq!(
        disabling(&library, &off, &choices(&[], &["lute"]), Mode::New),
        ""
    );

    let mut said = vec![
        disabling(&library, &off, &choices(&["lute"], &[]), Mode::New),
        disabling(&library, &off, &choices(&["lute"], &[]), Mode::Saved),
        disabling(&library, &off, &choices(&["choir"], &[]), Mode::New),
        disabling(&library, &["bard"], &none, Mode::New),
    ];
    library.world("pluginPolicy: {requires: [lute]}");
    said.push(disabling(&library, &off, &none, Mode::New));
    assert_snapshot!(said.join("\n\n"), @r#"
    The plugin "lute" is disabled
      Fix: Turn it back on with `footlight plugin enable lute`, or on the Plugins screen.

    The plugin "lute" is disabled, so the story goes on without it. Turn it back on with `footlight plugin enable lute`, or on the Plugins screen.

    Choir is off: it needs "lute", which is disabled.

    The story has no narrator
      Fix: The plugin "bard" is disabled. Turn it back on with `footlight plugin enable bard`, or on the Plugins screen.

    worlds/harbour/world.yaml:3: The plugin "lute" is disabled
      Fix: Turn it back on with `footlight plugin enable lute`, or on the Plugins screen.
    "#);
}
