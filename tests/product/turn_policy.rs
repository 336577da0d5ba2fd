//! Each strategy, through the turn policy, the dialogue narrator and the bundled actor.

use footlight_engine::views::Element;
use footlight_engine::{Command, actions};
use footlight_tests::{Answer, Outcome, Player, Request, Rig};
use serde_json::{Value, json};

const ODO: &str = "Odo Farrow";
const BRAM: &str = "Bram Oak";
const LIN: &str = "林夏";
const ANN: &str = "Ann Teal";
/// In the scene's order. Ilse is away.
const PRESENT: [&str; 4] = [ODO, BRAM, LIN, ANN];

const CAST: &str = "
- {id: wren, name: Wren Calloway, aliases: [Wren], description: Counts things., playable: true}
- {id: npc-1, name: Odo Farrow, aliases: [Odo], title: Clerk, description: Stamps things., secret: He forged the manifest.}
- {id: npc-2, name: Ilse Marrin, aliases: [Ilse], description: Steers things.}
- {id: npc-3, name: Ann Teal, aliases: [Ann, Skipper], description: Sails things.}
- {id: npc-4, name: Bram Oak, aliases: [Bram, สมชาย], description: Lifts things.}
- {id: npc-5, name: 林夏, description: Mends things.}
";

struct Table {
    rig: Rig,
    player: Player,
}

impl Table {
    async fn new(strategy: &str) -> Self {
        let rig = Rig::new().await;
        let world = rig.copy_quay();
        rig.write("world/characters/characters.yaml", CAST);
        let opening = json!({ "title": "Dawn", "text": "Fog.", "scene": { "present": PRESENT } });
        let manifest = format!("name: The Quay\nsummary: Crowded.\nopenings: [{opening}]");
        rig.write("world/world.yaml", manifest);
        let mut player = rig
            .play_in(&world, &["/pack low-cost", "/with character-agent"])
            .await;
        player
            .enter(&format!("/set turn-policy.strategy={strategy}"))
            .await;
        Self { rig, player }
    }

    async fn enter(&mut self, lines: &[&str]) {
        for line in lines {
            self.player.enter(line).await;
        }
    }

    fn asides(&self) -> Vec<Request> {
        self.rig
            .server
            .requests()
            .into_iter()
            .filter(Request::is_aside)
            .collect()
    }

    /// Has lines ready for `count` actors, and gives the names of those who were asked for them.
    async fn cast(&mut self, command: Command, count: usize) -> (Vec<&'static str>, Outcome) {
        let earlier = self.asides().len();
        let lines = json!({ "lines": [{ "kind": "says", "text": "Well." }] });
        for _ in 0..count {
            self.rig
                .server
                .answer_aside(Answer::text(&lines.to_string()));
        }
        let outcome = self.player.command(command).await;
        assert!(
            outcome.committed(),
            "{:?} {:?}",
            outcome.failure(),
            outcome.notices()
        );
        let actor = |request: &Request| {
            let plays = |name: &&str| request.system().contains(&format!("The Quay: {name}"));
            PRESENT.into_iter().find(plays)
        };
        (
            self.asides()[earlier..].iter().filter_map(actor).collect(),
            outcome,
        )
    }

    async fn expect(&mut self, line: &str, actors: &[&str]) -> Outcome {
        let (asked, outcome) = self.cast(Command::parse(line).unwrap(), actors.len()).await;
        assert_eq!(asked, actors, "{line}: {:?}", outcome.notices());
        outcome
    }

    /// Why nothing was played.
    async fn refusal(&mut self, command: Command) -> String {
        let earlier = self.rig.server.requests().len();
        let outcome = self.player.command(command).await;
        assert!(!outcome.committed());
        assert_eq!(self.rig.server.requests().len(), earlier);
        format!("{:?} {:?}", outcome.notices(), outcome.failure())
    }

    async fn narrator_went_first(&self) -> bool {
        self.player
            .texts()
            .await
            .last()
            .unwrap()
            .starts_with("Reply")
    }

    async fn has_form(&mut self) -> bool {
        self.player.command(Command::ShowViews).await;
        let mut elements = self
            .player
            .views
            .iter()
            .flat_map(|view| &view.view.elements);
        elements.any(|e| matches!(e, Element::Form(form) if form.title == "Choose actors"))
    }

    fn direct(&self, actors: Value, narrator: &str, next: &str) {
        let plan =
            json!({ "reason": "Asked.", "actors": actors, "narrator": narrator, "next": next });
        self.rig
            .server
            .answer_aside(Answer::text(&plan.to_string()));
    }
}

fn form(actors: &str, direction: &str) -> Command {
    let values = [("actors", actors), ("direction", direction)];
    Command::Act {
        plugin: "turn-policy".parse().unwrap(),
        request: actions::Request {
            name: "choose".to_owned(),
            text: String::new(),
            values: values.map(|(k, v)| (k.to_owned(), v.to_owned())).into(),
        },
    }
}

#[tokio::test]
async fn mention_takes_whole_names_of_those_present_in_the_scenes_order() {
    let mut table = Table::new("mention").await;
    table
        .expect(
            "/say SKIPPER, where are Ilse and odo’s papers?",
            &[ODO, ANN],
        )
        .await;
    table
        .expect("/say The annual brambles cannot hide a dodo.", &[])
        .await;
    table
        .expect("/say 我问林夏和Bram一个问题", &[BRAM, LIN])
        .await;
    table.expect("/say ถามสมชายว่าอะไร", &[BRAM]).await;
    table.expect("/think Can Bram be trusted?", &[BRAM]).await;
}

#[tokio::test]
async fn mention_reads_the_last_segment_and_no_earlier_one() {
    let mut table = Table::new("mention").await;
    table.rig.server.reply("Odo yawns.\n\nAnn: “Ask Bram.”");
    table.expect("/say Anyone?", &[]).await;
    table.expect("/say Very well.", &[BRAM, ANN]).await;
    table.enter(&["/seat host"]).await;
    table.expect("/direct Odo sneezes.", &[ODO]).await;
    assert_eq!(
        table.player.entries().await.len(),
        7,
        "it never asks for another round"
    );
}

#[tokio::test]
async fn the_narrator_goes_first_only_when_there_is_an_outcome_to_tell() {
    let mut table = Table::new("mention").await;
    for (line, first) in [
        ("/say Odo.", false),
        ("I trip Odo.", true),
        ("“Odo,” I say.", false),
        ("Odo, where is it?", false),
    ] {
        table.expect(line, &[ODO]).await;
        assert_eq!(table.narrator_went_first().await, first, "{line}");
    }
}

#[tokio::test]
async fn list_puts_the_listed_first_and_skips_the_absent() {
    let mut table = Table::new("list").await;
    table.expect("/say Hello.", &PRESENT).await;
    table
        .enter(&["/set turn-policy.actorOrder=林夏\nIlse\n\n bram \n林夏"])
        .await;
    table.expect("/say Hello.", &[LIN, BRAM, ANN, ODO]).await;
    table.enter(&["/set dialogue-narrator.maxActors=2"]).await;
    table.expect("/say Hello.", &[LIN, BRAM]).await;
}

#[tokio::test]
async fn a_list_with_a_wrong_name_asks_for_a_correction() {
    let mut table = Table::new("list").await;
    let many = "Odo\n".repeat(33);
    for (order, problem) in [
        ("Odo\nZed", "“Zed”"),
        ("npc-1", "“npc-1”"),
        (&many, "at most 32"),
    ] {
        table
            .enter(&[&format!("/set turn-policy.actorOrder={order}")])
            .await;
        let refusal = table.refusal(Command::Send("I wave.".to_owned())).await;
        assert!(
            refusal.contains("Actor order") && refusal.contains(problem),
            "{refusal}"
        );
    }
}

#[tokio::test]
async fn list_and_random_run_on_only_for_a_host_or_a_spectator() {
    for strategy in ["list", "random"] {
        let mut table = Table::new(strategy).await;
        table
            .enter(&["/set dialogue-narrator.maxActors=1", "/rounds 1"])
            .await;
        for (seat, line, rounds) in [
            ("player", "/say Hello.", 1),
            ("player", "I wave.", 1),
            ("host", "/direct It rains.", 2),
            ("host", "/advance", 2),
            ("spectator", "/advance", 2),
        ] {
            table.enter(&[&format!("/seat {seat}")]).await;
            let (asked, _) = table.cast(Command::parse(line).unwrap(), rounds).await;
            assert_eq!(asked.len(), rounds, "{strategy}, {seat}: {line}");
        }
    }
}

#[tokio::test]
async fn random_draws_without_repeats_and_a_retry_draws_the_same() {
    let mut table = Table::new("random").await;
    let mut draws = Vec::new();
    for _ in 0..6 {
        // Having spoken last does not rule Odo out.
        table.enter(&["/edit last Odo: “Next.”"]).await;
        let (mut drawn, _) = table.cast(Command::Send("“Hello.”".to_owned()), 4).await;
        draws.push(drawn.clone());
        drawn.sort_unstable();
        assert_eq!(drawn, [ANN, BRAM, ODO, LIN]);
    }
    table.expect("/retry", &draws[5]).await;
    assert!(draws.iter().any(|draw| *draw != draws[0]));
}

#[tokio::test]
async fn random_leaves_out_whoever_just_acted_even_if_the_scene_lists_them() {
    let mut table = Table::new("random").await;
    table
        .enter(&["/edit last [present: Wren, Odo]\\nFog."])
        .await;
    assert!(
        table
            .player
            .state()
            .await
            .scene()
            .present
            .iter()
            .any(|p| p.name == "Wren Calloway")
    );

    assert!(
        table
            .expect("/say Hello.", &[ODO])
            .await
            .notices()
            .is_empty()
    );
    assert_eq!(table.asides().len(), 1, "nobody played Wren");
}

#[tokio::test]
async fn a_selection_keeps_its_order_and_is_never_replayed() {
    let mut table = Table::new("manual").await;
    let (asked, _) = table.cast(form("skipper\nOdo Farrow\n\nAnn", ""), 2).await;
    assert_eq!(asked, [ANN, ODO]);
    assert_eq!(
        table.player.texts().await[1],
        "The scene turns to Ann Teal, Odo Farrow."
    );
    assert!(!table.narrator_went_first().await);
    table.expect("/retry", &[ANN, ODO]).await;
    table.expect("/say Odo?", &[]).await;

    table.enter(&["/seat host"]).await;
    table
        .expect("/actors Bram, Odo: a quarrel: a loud one", &[BRAM, ODO])
        .await;
    let texts = table.player.texts().await;
    assert_eq!(
        (texts[5].as_str(), texts.len()),
        ("a quarrel: a loud one", 7)
    );
    assert!(table.narrator_went_first().await);
    table.expect("/advance", &[]).await;

    table.enter(&["/set dialogue-narrator.maxActors=1"]).await;
    let outcome = table.expect("/actors Bram, Odo", &[BRAM]).await;
    assert!(outcome.notices()[0].contains("leaves out Odo Farrow"));
}

#[tokio::test]
async fn one_wrong_name_voids_the_selection() {
    let mut table = Table::new("manual").await;
    let many = "Odo\n".repeat(33);
    for (actors, problem) in [
        ("Odo\nZed", "Nobody is called “Zed”"),
        ("Odo\nFarrow", "Nobody is called “Farrow”"),
        ("Odo\nnpc-3", "Nobody is called “npc-3”"),
        ("Odo\nIlse", "Ilse Marrin is not here"),
        ("Odo\nWren", "Wren Calloway is your character"),
        (&many, "at most 32"),
        (" \n", "Name at least one"),
    ] {
        let refusal = table.refusal(form(actors, "Go.")).await;
        assert!(refusal.contains(problem), "{refusal}");
        assert!(refusal.contains("Present: Odo Farrow, Bram Oak, 林夏, Ann Teal."));
    }
    assert_eq!(table.cast(form(&"Odo\n".repeat(32), ""), 1).await.0, [ODO]);
}

#[tokio::test]
async fn someone_without_a_sheet_can_be_chosen() {
    let mut table = Table::new("manual").await;
    table
        .rig
        .server
        .reply("[present: Odo, Nan]\nA woman comes in.");
    table.expect("I wait.", &[]).await;
    table.cast(form("nan", ""), 1).await;
    assert!(table.asides()[0].system().contains("The Quay: Nan"));
}

#[tokio::test]
async fn an_ambiguous_name_voids_the_selection() {
    let mut table = Table::new("manual").await;
    table
        .rig
        .server
        .reply("[present: Odo, Nan]\nA woman comes in.");
    table.expect("I wait.", &[]).await;
    // A name can only be shared by taking it while its owner's arrival is undone.
    table
        .enter(&["/undo", "/character name Nan", "/redo"])
        .await;
    let refusal = table.refusal(form("Odo\nNan", "")).await;
    assert!(refusal.contains("“Nan” could be"), "{refusal}");
}

#[tokio::test]
async fn a_selection_is_checked_again_when_it_is_retried() {
    let mut table = Table::new("manual").await;
    table.expect("/actors Odo, Ann", &[ODO, ANN]).await;
    let request = actions::Request {
        name: "correct".to_owned(),
        text: String::new(),
        values: vec![("present".to_owned(), "Odo".to_owned())],
    };
    let plugin = "dialogue-narrator".parse().unwrap();
    table.player.command(Command::Act { plugin, request }).await;
    let refusal = table.refusal(Command::Retry).await;
    assert!(refusal.contains("Ann Teal is not here"), "{refusal}");
}

#[tokio::test]
async fn actors_are_chosen_only_under_the_manual_strategy_and_never_by_a_spectator() {
    let mut table = Table::new("mention").await;
    assert!(!table.has_form().await);
    assert!(
        table
            .refusal(form("Odo", ""))
            .await
            .contains("manual strategy")
    );
    table.enter(&["/set turn-policy.strategy=manual"]).await;
    assert!(table.has_form().await);
    table.enter(&["/seat spectator"]).await;
    assert!(!table.has_form().await);
    table.refusal(form("Odo", "")).await;
    table.refusal(Command::parse("/actors Odo").unwrap()).await;
}

#[tokio::test]
async fn the_director_plans_in_one_call_without_secrets() {
    let mut table = Table::new("director").await;
    table.direct(json!([ANN, ODO]), "before", "continue");
    table.expect("/say Who has the key?", &[ANN, ODO]).await;
    assert!(table.narrator_went_first().await);
    assert_eq!(
        table.player.entries().await.len(),
        3,
        "speech yields to the player"
    );
    let asides = table.asides();
    assert_eq!(asides.len(), 3);
    let schema = &asides[0].body["response_format"]["json_schema"]["schema"];
    assert_eq!(
        schema["properties"]["actors"]["items"]["enum"],
        json!(PRESENT)
    );
    let prompt = asides[0].text();
    assert!(
        prompt.contains("Fog.") && prompt.contains("says: Who has the key?"),
        "{prompt}"
    );
    assert!(!prompt.contains("forged") && !prompt.contains("gold"));
}

#[tokio::test]
async fn the_director_may_ask_a_host_for_another_round() {
    let mut table = Table::new("director").await;
    table.enter(&["/seat host"]).await;
    table.direct(json!([BRAM]), "none", "continue");
    let lines = json!({ "lines": [{ "kind": "says", "text": "First." }] });
    table
        .rig
        .server
        .answer_aside(Answer::text(&lines.to_string()));
    table.direct(json!([ODO]), "none", "user");
    assert_eq!(table.cast(Command::Advance, 1).await.0, [BRAM, ODO]);
    assert!(table.rig.server.requests().iter().all(Request::is_aside));
}

#[tokio::test]
async fn the_narrator_plays_alone_when_the_director_fails() {
    let mut table = Table::new("director").await;
    let scripts: [fn(&Table); 3] = [
        |table| table.rig.server.answer_aside(Answer::text("{").die()),
        |table| (0..2).for_each(|_| table.direct(json!(["Ilse Marrin"]), "after", "user")),
        |table| table.direct(json!([ODO, ODO]), "after", "user"),
    ];
    for script in scripts {
        script(&table);
        let outcome = table.expect("/say Odo?", &[]).await;
        assert!(outcome.notices()[0].starts_with("Turn Policy failed"));
    }
    // Three in a row would have paused it, had they been its own faults.
    table.direct(json!([ODO]), "after", "user");
    table.expect("/say Odo?", &[ODO]).await;
}

#[tokio::test]
async fn a_director_without_its_role_falls_back_to_mention() {
    let mut table = Table::new("director").await;
    let bundled = |path: &str| {
        let file = footlight_bundled::BUNDLE.get_file(format!("plugins/turn-policy/{path}"));
        file.unwrap().contents()
    };
    for path in [
        "plugin.wasm",
        "prompts/director.liquid",
        "prompts/scene.liquid",
    ] {
        table.rig.write(&format!("mute/{path}"), bundled(path));
    }
    let manifest = String::from_utf8_lossy(bundled("plugin.yaml"));
    let manifest = manifest.replace("  models:\n    - plugin\n", "");
    let manifest = table.rig.write("mute/plugin.yaml", manifest);
    let library = &table.rig.library;
    let plugin = library.inspect_plugin(manifest.parent().unwrap()).await;
    library.install_plugin(&plugin.unwrap()).await.unwrap();
    table
        .enter(&["/with mute", "/set mute.strategy=director"])
        .await;
    let outcome = table.expect("/say Bram?", &[BRAM]).await;
    assert!(outcome.notices()[0].contains("whoever was mentioned acts"));
}

#[tokio::test]
async fn a_director_with_no_calls_left_falls_back_to_mention() {
    let mut table = Table::new("director").await;
    for id in ["one", "two"] {
        table
            .rig
            .install_probe(id, "permissions: {models: [plugin]}")
            .await;
        let spend = format!("/set {id}.prepare=times 16 try ask plugin");
        table.enter(&[&format!("/with {id}"), &spend]).await;
    }
    let outcome = table.expect("/say Hello.", &[]).await;
    let notice = outcome.notices()[0];
    assert!(notice.contains("model calls") && notice.contains("whoever was mentioned acts"));
}
