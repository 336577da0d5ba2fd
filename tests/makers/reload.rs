//! Plugins that change while a story is open.

use footlight_engine::content::{Contents, Source};
use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Gate, Player, Rig};

use crate::install::{probe, rebuild};

async fn next_notice(player: &mut Player) -> String {
    let outcome = player
        .until(|event| matches!(event, Event::Notice(_)))
        .await;
    outcome.notices().concat()
}

/// Installs the probe's package as it now is.
async fn load(rig: &Rig, library: &footlight_engine::Library) {
    let plugin = library
        .inspect_plugin(&rig.home().with_file_name("probe"))
        .await;
    library.install_plugin(&plugin.unwrap()).await.unwrap();
}

#[tokio::test]
async fn what_another_process_installs_reaches_an_idle_story_with_the_data_intact() {
    let rig = Rig::new().await;
    rig.library.watch().await.unwrap();
    let mut player = rig.play(&[]).await;
    let other = rig.reopen().await;
    let package = rig.probe_package("probe", "");
    load(&rig, &other).await;
    assert_eq!(
        next_notice(&mut player).await,
        "probe is installed. `/with probe` turns it on in this story."
    );
    player.enter("/with probe").await;
    player.enter("/set probe.view=scan").await;
    player.act("probe", "count turns").await;

    rebuild(&package);
    load(&rig, &other).await;
    assert_eq!(next_notice(&mut player).await, "probe 1.2.3 was reloaded.");
    assert_eq!(player.probe_view("probe").await, ["turns=1"]);

    other.enable_plugin(&probe(), false).await.unwrap();
    assert!(
        next_notice(&mut player)
            .await
            .starts_with("probe is now off")
    );
}

#[tokio::test]
async fn a_turn_ends_with_the_plugin_that_it_began_with() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig
        .play(&["/with probe", "/set probe.prepare=count turns"])
        .await;
    let gate = Gate::default();
    rig.server
        .answer(Answer::text("The door ").wait(&gate).then("opens."));
    player.session.send(Command::Send("I knock.".to_owned()));
    gate.reached().await;
    rig.library.remove_plugin(&probe()).await.unwrap();
    gate.open();

    let outcome = player.until_ready().await;
    assert!(outcome.committed() && outcome.notices()[0].starts_with("probe is now off"));
    let data = rig.library.plugin_data(player.id, &probe()).await.unwrap();
    assert_eq!(
        (&*data["turns"].value, &*data["turns"].version),
        ("1", "1.2.3")
    );
}

#[tokio::test]
async fn a_new_manifest_takes_effect_and_resumes_a_paused_plugin() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig.play(&["/with probe", "/set probe.context=items"]).await;
    let mut notices = String::new();
    for _ in 0..3 {
        notices += &player.play("I knock.").await.notices().concat();
    }
    assert!(notices.contains("probe is paused"), "{notices}");

    rig.install_probe("probe", "permissions: {story: public}")
        .await;
    assert_eq!(
        player.play("I count.").await.notices(),
        ["probe 1.2.3 was reloaded."]
    );
    assert!(rig.server.last_request().text().contains("Coin=10"));
}

#[tokio::test]
async fn a_new_template_or_default_does_not_wait_for_history_to_be_cut() {
    let rig = Rig::new().await;
    let package = rig.probe_package("probe", "");
    let with_default = |word: &str| {
        let manifest =
            std::fs::read_to_string(rig.probe_package("probe", "").join("plugin.yaml")).unwrap();
        let script = format!("label: Context, type: text, default: block chapter 100 1 {word}");
        rig.write(
            "probe/plugin.yaml",
            manifest.replace(r#"label: Context, type: text, default: """#, &script),
        );
    };
    with_default("Sunshine");
    load(&rig, &rig.library).await;
    let mut player = rig.play(&["/with probe"]).await;
    player.play("I knock.").await;
    assert!(rig.server.last_request().text().contains("Sunshine"));

    with_default("Drizzle");
    load(&rig, &rig.library).await;
    player.play("I wait.").await;
    let sent = rig.server.last_request().text();
    assert!(
        sent.contains("Drizzle") && !sent.contains("Sunshine"),
        "{sent}"
    );

    // Any plugin can be replaced, and a template alone is enough.
    let narrator = footlight_bundled::BUNDLE
        .get_dir("plugins/narrator")
        .unwrap();
    let copy = package.with_file_name("narrator");
    let files = Contents::of(&Source::Embedded(narrator));
    files.unwrap().write_folder(&copy).unwrap();
    rig.write(
        "narrator/prompts/instructions.liquid",
        "Tell it in riddles.",
    );
    let plugin = rig.library.inspect_plugin(&copy).await.unwrap();
    rig.library.install_plugin(&plugin).await.unwrap();
    player.play("I listen.").await;
    assert!(
        rig.server
            .last_request()
            .system()
            .contains("Tell it in riddles.")
    );
}

#[tokio::test]
async fn a_broken_build_is_shown_and_the_last_good_one_runs() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig
        .play(&["/with probe", "/set probe.context=say Still here"])
        .await;
    let error = "error: expected `;`\n --> src/lib.rs:7:2";
    rig.library
        .report_build_error(&probe(), error.to_owned())
        .await
        .unwrap();
    let outcome = player.play("I knock.").await;
    assert_eq!(
        outcome.notices(),
        [format!(
            "probe was not reloaded, so its last good build keeps running.\n{error}"
        )]
    );
    assert!(rig.server.last_request().text().contains("Still here"));
    assert_eq!(
        rig.library.listed_plugin(&probe()).unwrap().error.unwrap(),
        error
    );

    load(&rig, &rig.library).await;
    assert_eq!(
        player.play("I wait.").await.notices(),
        ["probe 1.2.3 was reloaded."]
    );
}

#[tokio::test]
async fn a_reload_cannot_give_a_story_two_narrators() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig
        .play(&["/with probe", "/set probe.narrate=say Mine."])
        .await;
    rig.install_probe("probe", "provides: [narration]").await;
    let outcome = player.play("I knock.").await;
    assert!(
        outcome
            .notices()
            .contains(&"Narrator is now off. The story keeps its data."),
        "{:?}",
        outcome.notices()
    );
    assert_eq!(player.texts().await.last().unwrap(), "Mine.");
    assert!(rig.server.requests().is_empty());
}

#[tokio::test]
async fn a_misspelt_variable_is_traced_to_its_line_in_the_plugins_own_folder() {
    let rig = Rig::new().await;
    let narrator = footlight_bundled::BUNDLE.get_dir("plugins/narrator");
    let files = Contents::of(&Source::Embedded(narrator.unwrap())).unwrap();
    let copy = rig.home().with_file_name("narrator");
    files.write_folder(&copy).unwrap();
    let mut player = rig.play(&[]).await;
    for (template, words) in [
        (
            "{% comment %}{{ tensee }}{% endcomment %}\n{{ tensee }}",
            "there is no variable \"tensee\"\n  Fix: Did you mean \"tense\"?",
        ),
        (
            "{% for n in (1..2) %}\n{{ forloop.lenght }}{% endfor %}",
            "\"forloop\" has no field \"lenght\"\n  Fix: Did you mean \"length\"?",
        ),
    ] {
        rig.write("narrator/prompts/instructions.liquid", template);
        let plugin = rig.library.inspect_plugin(&copy).await.unwrap();
        rig.library.install_plugin(&plugin).await.unwrap();
        let outcome = player.enter("I listen.").await;
        let message = &outcome.failure().unwrap().message;
        let wanted = format!(" prompts/instructions.liquid:2: {words}");
        assert!(message.contains(&wanted), "{message}");
    }
}
