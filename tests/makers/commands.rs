//! Plugins' slash commands: whose they are, and why one is not carried out.

use std::fs;

use footlight_engine::content::{Plugin, Source};
use footlight_engine::{Command, Event};
use footlight_tests::{Player, QUAY, Rig};

use crate::install::probe;

const CLASH: &str = "clock and World Tracker each have a command /time. \
                     Type /clock:time or /world-tracker:time.";

/// A probe called clock, whose command has this name.
fn clock(rig: &Rig, command: &str) -> Source {
    let package = rig.probe_package("clock", "");
    let manifest = fs::read_to_string(package.join("plugin.yaml")).unwrap();
    let renamed = manifest.replace("{name: clock,", &format!("{{name: {command},"));
    rig.write("clock/plugin.yaml", renamed);
    Source::Disk(package)
}

async fn install_clock(rig: &Rig, command: &str) {
    let plugin = Plugin::load(&clock(rig, command)).unwrap();
    rig.library.install_plugin(&plugin.into()).await.unwrap();
}

async fn help(player: &mut Player) -> Vec<(String, String)> {
    let mut events = player.enter("/help").await.0.into_iter();
    let listed = events.find_map(|event| match event {
        Event::Help(listed) => Some(listed),
        _ => None,
    });
    listed.unwrap()
}

#[tokio::test]
async fn a_shared_name_goes_to_neither_plugin_and_both_can_be_reached() {
    let rig = Rig::new().await;
    install_clock(&rig, "time").await;
    let mut player = rig.play(&["/with world-tracker"]).await;
    assert_eq!(player.enter("/with clock").await.notices(), [CLASH]);
    assert_eq!(player.enter("/time notify Tick").await.notices(), [CLASH]);
    let ticked = player.enter("/clock:time notify Tick").await;
    assert!(ticked.notices().concat().ends_with("Tick"));
    let told = player.enter("/world-tracker:time Dusk").await;
    assert!(told.notices().is_empty(), "{:?}", told.notices());
    let stray = player.enter("/clock:thread").await;
    assert!(stray.notices()[0].starts_with("There is no command /clock:thread."));

    let listed = help(&mut player).await;
    assert!(listed.contains(&("/clock:time".into(), "Run a script (clock)".into())));
    for (form, times) in [("/time", 0), ("/world-tracker:time", 1), ("/scene", 1)] {
        assert_eq!(listed.iter().filter(|(f, _)| f == form).count(), times);
    }

    let id = player.id;
    player.quit().await;
    let mut player = Player::open(&rig.library, id).await;
    assert!(player.opening.notices().is_empty());
    player.enter("/without world-tracker").await;
    let ticked = player.enter("/time notify Tock").await;
    assert!(ticked.notices().concat().ends_with("Tock"));
}

#[tokio::test]
async fn a_clash_is_told_of_when_a_reload_or_a_new_story_brings_it() {
    let (rig, setup) = (Rig::new().await, ["/with world-tracker", "/with clock"]);
    install_clock(&rig, "hour").await;
    let mut player = rig.play(&setup).await;
    install_clock(&rig, "time").await;
    assert_eq!(
        player.enter("/help").await.notices(),
        ["clock 1.2.3 was reloaded.", CLASH]
    );
    let story = rig.new_story(QUAY, &setup).unwrap();
    let (_, notices) = rig.library.create(&story).await.unwrap();
    assert_eq!(Vec::from_iter(notices.iter().map(|n| &*n.message)), [CLASH]);
}

#[tokio::test]
async fn a_manifest_cannot_have_any_of_the_hosts_commands() {
    let rig = Rig::new().await;
    let listed = help(&mut rig.play(&[]).await).await;
    let words = listed.iter().flat_map(|(form, _)| form.split([' ', ',']));
    let is_own = |word: &&str| !matches!(Command::parse(word), Ok(Command::Slash { .. }));
    let own = words.filter(is_own).filter_map(|w| w.strip_prefix('/'));
    let own = Vec::from_iter(own.filter(|name| !name.starts_with('/')));
    assert!(own.contains(&"undo"));
    for name in own.into_iter().chain(["press"]) {
        let refusal = Plugin::load(&clock(&rig, name)).expect_err(name);
        let cause = format!("/{name} is one of Footlight's own commands");
        assert_eq!(refusal.0[0].cause, cause);
    }
}

#[tokio::test]
async fn a_paused_plugin_and_one_without_actions_are_told_apart() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig.play(&["/with probe"]).await;
    for _ in 0..3 {
        player.enter("/probe panic").await;
    }
    assert_eq!(
        player.enter("/probe log hello").await.notices(),
        ["probe is paused after its faults. `/with probe` starts it again."]
    );

    let views_only = footlight_bundled::BUNDLE.get_file("plugins/scene-stage/plugin.wasm");
    let component = rig.write("probe/plugin.wasm", views_only.unwrap().contents());
    let plugin = rig
        .library
        .inspect_plugin(component.parent().unwrap())
        .await;
    rig.library.install_plugin(&plugin.unwrap()).await.unwrap();
    let said = player.enter("/probe log hello").await.notices().concat();
    assert!(said.contains("does not export `actions`"), "{said}");
}

#[tokio::test]
async fn turning_on_a_disabled_plugin_is_refused_though_the_story_already_asks_for_it() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig.play(&["/with probe"]).await;
    rig.library.enable_plugin(&probe(), false).await.unwrap();
    player.enter("/help").await;
    let said = player.enter("/with probe").await.notices().concat();
    assert!(said.contains("footlight plugin enable probe"), "{said}");
}

#[tokio::test]
async fn a_command_is_not_taken_for_a_characters_name() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    assert_eq!(
        player.enter("/character name /sky snow").await.notices(),
        ["A name cannot start with a slash, which marks a command."]
    );
}
