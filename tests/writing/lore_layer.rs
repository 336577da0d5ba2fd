//! Lore that play writes over the story's own, staged by a probe and read by the lorebook.

use footlight_engine::domain::{LoreEntry, RecordId};
use footlight_engine::export::StoryFormat;
use footlight_engine::vault::{Namesake, Piece, SavedBack};
use footlight_engine::{Command, panels};
use footlight_tests::{Player, Rig};

const LORE: &str = "
- {id: bell, title: Bell, keys: [bell], content: The bell is brass., hidden: It is cracked.}
- {id: fog, title: Fog, content: The fog is thin.}
- {id: law, title: Law, keys: [law], content: The law is old., shielded: true}
- {id: net, title: Net, keys: [net], content: The net is torn.}
";

struct Game {
    rig: Rig,
    player: Player,
}

impl Game {
    async fn new() -> Self {
        let rig = Rig::new().await;
        let manifest = "permissions: {story: public, stage: [lore]}";
        rig.install_probe("scribe", manifest).await;
        let world = rig.copy_quay();
        rig.write("world/data/lorebook.yaml", LORE);
        let setup = ["/with lorebook", "/with scribe"];
        let player = rig.play_in(&world, &setup).await;
        Self { rig, player }
    }

    async fn stage(&mut self, script: &str) {
        let outcome = self.player.act("scribe", script).await;
        assert_eq!(outcome.notices(), [""; 0], "{script}");
    }

    async fn refusal(&mut self, script: &str) -> String {
        self.player.act("scribe", script).await.notices().concat()
    }

    async fn press(&mut self, action: &str, id: &str, values: &[(&str, &str)]) {
        let outcome = self.player.press("lorebook", action, id, values).await;
        assert_eq!(outcome.notices(), [""; 0], "{action}");
    }

    /// What the narrator would be sent for a line, which is then taken back.
    async fn prompt(&mut self, line: &str) -> String {
        self.player.play(line).await;
        self.player.enter("/undo").await;
        self.rig.server.last_request().text()
    }

    async fn panel(&mut self) -> String {
        self.player.command(Command::ShowViews).await;
        panels::describe(&self.player.views, |_| true).unwrap()
    }
}

#[tokio::test]
async fn a_layer_is_scanned_and_listed_on_its_own_path_only() {
    let mut game = Game::new().await;
    game.stage("add-lore Gull A gull nests here.; reword bell chime It is iron.; withdraw net")
        .await;
    let prompt = game.prompt("Two gulls, a chime and a net.").await;
    assert!(prompt.contains("A gull nests here."), "{prompt}");
    assert!(prompt.contains("It is iron.") && prompt.contains("It is cracked."));
    assert!(!prompt.contains("The net is torn."));
    assert!(!game.prompt("A bell.").await.contains("Lore (Bell)"));
    let panel = game.panel().await;
    for part in [
        "of 4.",
        "Added in play",
        "Changed in play",
        "WITHDRAWN IN PLAY\n- Net",
    ] {
        assert!(panel.contains(part), "{part} in {panel}");
    }

    game.press("restore", "net", &[]).await;
    assert!(game.prompt("A net.").await.contains("The net is torn."));
    game.player.enter("/undo").await;
    game.player.enter("/undo").await;
    let prompt = game.prompt("A gull and a bell.").await;
    assert!(prompt.contains("The bell is brass.") && !prompt.contains("nests"));
}

#[tokio::test]
async fn the_host_refuses_what_is_shielded_or_would_lose_a_secret() {
    let mut game = Game::new().await;
    for script in ["reword law law It is new.", "withdraw law"] {
        assert!(game.refusal(script).await.contains("shielded"));
    }
    assert!(game.refusal("withdraw bell").await.contains("cannot be"));
    let twice = "add-lore Gull One.; add-lore gull Two.";
    assert!(game.refusal(twice).await.contains("already added"));

    game.stage("reword net net It is mended.").await;
    game.press("shield", "net", &[]).await;
    assert!(game.refusal("withdraw net").await.contains("shielded"));
    game.player.enter("/undo").await;
    assert!(game.prompt("A net.").await.contains("It is mended."));
}

#[tokio::test]
async fn the_players_words_prevail_over_a_layer() {
    let mut game = Game::new().await;
    game.stage("reword net net It is mended.").await;
    game.press("rules", "net", &[("order", "7")]).await;
    assert!(game.prompt("A net.").await.contains("It is mended."));
    game.player.enter("/undo").await;
    assert!(game.prompt("A net.").await.contains("The net is torn."));

    // Even if they are the very words that the layer was made for.
    game.stage("reword net net It is mended.").await;
    game.press("edit", "net", &[("content", "The net is torn.")])
        .await;
    assert!(game.prompt("A net.").await.contains("The net is torn."));

    game.stage("add-lore Gull It nests.; reword bell bell It is iron.")
        .await;
    game.press("edit", "played:gull", &[("content", "It dives.")])
        .await;
    assert!(game.prompt("A gull.").await.contains("It dives."));
    for id in ["played:gull", "bell"] {
        game.press("ask-remove", id, &[]).await;
        game.press("remove", id, &[]).await;
    }
    let prompt = game.prompt("A gull and a bell.").await;
    assert!(!prompt.contains("Lore (Gull)") && !prompt.contains("Lore (Bell)"));
    assert!(
        game.refusal("add-lore Gull Again.")
            .await
            .contains("removed")
    );
}

#[tokio::test]
async fn only_an_always_on_entry_changes_the_prefix() {
    let mut game = Game::new().await;
    let prefix = async |game: &mut Game| {
        game.player.play("I wait.").await;
        game.rig.server.last_request().system().to_owned()
    };
    let first = prefix(&mut game).await;
    game.stage("add-lore Gull It nests.; reword net net It is mended.")
        .await;
    assert_eq!(prefix(&mut game).await, first);
    for text in ["It is thick.", "It is yellow."] {
        game.stage(&format!("reword fog fog {text}")).await;
        let now = prefix(&mut game).await;
        assert!(now.contains(text) && now.matches("Lore (Fog)").count() == 1);
    }
    game.press("restore", "fog", &[]).await;
    assert_eq!(prefix(&mut game).await, first);
}

#[tokio::test]
async fn exports_and_the_vault_get_the_lore_as_it_reads() {
    let mut game = Game::new().await;
    game.stage("add-lore Gull It nests.; add-lore Crab It bites.; reword bell bell It is iron.")
        .await;
    game.stage("withdraw net").await;
    game.press("ask-remove", "played:crab", &[]).await;
    game.press("remove", "played:crab", &[]).await;
    let (library, id) = (&game.rig.library, game.player.id);
    let wanted = [
        "It is iron.",
        "The fog is thin.",
        "The law is old.",
        "It nests.",
    ];
    let saved = async |library: &footlight_engine::Library, story| {
        let vault = library.vault();
        let saved = vault.save_back(story, &Piece::AllLore, Namesake::KeepBoth);
        let SavedBack::Saved(saved) = saved.await.unwrap() else {
            panic!("not saved");
        };
        let item = vault.get(saved[0].id).await.unwrap().item;
        let lore: &[LoreEntry] = item.lore();
        assert_eq!(Vec::from_iter(lore.iter().map(|it| &it.content)), wanted);
        let shielded = lore.iter().filter(|it| it.shielded).map(|it| &it.id);
        assert_eq!(Vec::from_iter(shielded), [&RecordId("law".into())]);
    };
    saved(library, id).await;

    let book = game.rig.write("book.yaml", "");
    library.export_lore(id, &book, None).await.unwrap();
    let text = std::fs::read_to_string(book).unwrap();
    assert!(wanted.iter().all(|it| text.contains(it)) && !text.contains("torn"));
    assert!(text.contains("shielded"));

    for format in [StoryFormat::Footlight, StoryFormat::Aventuras] {
        let file = game.rig.write(&format!("story.{}", format.extension()), "");
        library.export(id, &file).await.unwrap();
        let other = Rig::new().await;
        let imported = other.library.import(&file, None).await.unwrap();
        saved(&other.library, imported.story.unwrap()).await;
    }
}
