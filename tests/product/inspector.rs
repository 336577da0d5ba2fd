//! The inspector: what is recorded of a turn, and finding it again.

mod jobs;
mod keeping;

use footlight_engine::trace::{
    Absence, Bar, BlockKind, Ending, Fate, Inspection, Place, Record, Which, Work,
};
use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Gate, Player, Rig};
use serde_json::json;

const SHOP: &str = "permissions: {story: public, stage: [items], models: [plugin]}";

async fn inspect(player: &mut Player, position: Option<u32>) -> Inspection {
    let outcome = player.command(Command::Inspect(position)).await;
    let found = outcome.0.iter().find_map(|event| match event {
        Event::Inspected(inspection) => Some((**inspection).clone()),
        _ => None,
    });
    found.unwrap_or_else(|| panic!("{:?}", outcome.notices()))
}

async fn latest(player: &mut Player) -> Record {
    inspect(player, None).await.turn.unwrap()
}

fn fates(record: &Record) -> Vec<(&str, Fate)> {
    let items = record.operations.iter().filter(|it| it.kind == "item");
    items.map(|it| (it.subject.as_str(), it.fate)).collect()
}

#[tokio::test]
async fn a_turn_has_its_calls_its_exact_request_and_the_jobs_that_followed() {
    let rig = Rig::new().await;
    rig.install_probe("shop", SHOP).await;
    let setup = [
        "/with shop",
        "/set shop.context=block turn 9 3 weather",
        "/set shop.job=ask plugin; gain Coin 1",
    ];
    let mut player = rig.play(&setup).await;
    for line in ["/note Be brief.", "/wait", "I knock.", "/wait"] {
        player.enter(line).await;
    }
    let answer = Answer::reasoning("Hm.").then("It opens.");
    rig.server.answer(answer.usage(900, 700, 5));
    player.play("I knock again.").await;
    player.enter("/wait").await;

    let inspection = inspect(&mut player, Some(3)).await;
    assert_eq!(inspection.position, 4, "an action leads to its reply");
    let turn = inspection.turn.as_ref().unwrap();
    assert_eq!(
        (turn.ending, turn.label.as_str()),
        (Ending::Committed, "I knock again.")
    );
    let bars = Vec::from_iter(turn.waterfall().into_iter().map(|bar| match bar {
        Bar::Step(step) => step.what.as_str(),
        Bar::Model(call) => call.model.as_str(),
    }));
    assert_eq!(
        bars,
        [
            "prepare",
            "context",
            "narration",
            "tools",
            "tools",
            "scripted",
            "commit",
            "format"
        ]
    );

    let call = &turn.model_calls[0];
    assert_eq!(
        call.attempts[0].body.to_string(),
        rig.server.last_request().raw
    );
    assert_eq!(
        (call.reasoning.as_str(), call.answer.as_str()),
        ("Hm.", "It opens.")
    );
    assert_eq!(call.tokens.map(|it| (it.sent, it.cached)), Some((900, 700)));

    let blocks = &turn.prompt.as_ref().unwrap().blocks;
    let weather = blocks.iter().find(|it| it.name == "weather").unwrap();
    assert_eq!((weather.by.as_str(), weather.place), ("shop", Place::Turn));
    assert_eq!(
        (weather.text.as_str(), weather.left_out_of),
        ("weather weather weather", None)
    );
    assert!(weather.tokens >= 3 && blocks[0].by == "Narrator");
    assert!(
        blocks
            .iter()
            .any(|it| it.kind == BlockKind::Note && it.text.contains("Be brief."))
    );

    // The last request had this turn's blocks where history now has the bare action.
    let difference = inspection.difference.as_ref().unwrap();
    assert!(
        difference.was.contains("The Quay") && difference.now == "I knock.",
        "{difference:?}"
    );
    assert!(difference.shared > 0.5 && difference.shared < 1.0);

    let [job] = &inspection.jobs[..] else {
        panic!("{:?}", inspection.jobs)
    };
    assert_eq!((job.work, job.model_calls.len()), (Work::FollowUp, 1));
    assert_eq!(fates(job), [("Coin", Fate::Committed)]);
}

#[tokio::test]
async fn operations_are_committed_refused_rejected_or_lost_with_their_call() {
    let rig = Rig::new().await;
    for id in ["a", "b", "c"] {
        rig.install_probe(id, SHOP).await;
    }
    let setup = [
        "/with a",
        "/with b",
        "/with c",
        "/set a.prepare=try gain Boat -1",
        "/set a.context=gain Coin -10",
        "/set b.context=gain Coin -1 Rope 1",
        "/set c.prepare=gain Oar 1; fail",
    ];
    let mut player = rig.play(&setup).await;
    player.play("I shop.").await;
    let turn = latest(&mut player).await;
    for expected in [
        ("Boat", Fate::Refused),
        ("Oar", Fate::Staged),
        ("Coin", Fate::Committed),
        ("Rope", Fate::Rejected),
    ] {
        assert!(
            fates(&turn).contains(&expected),
            "{expected:?} in {:?}",
            fates(&turn)
        );
    }
    for change in &turn.operations {
        assert_eq!(
            change.reason.is_some(),
            matches!(change.fate, Fate::Refused | Fate::Rejected)
        );
    }
    let failed = turn.steps.iter().find(|step| step.error.is_some());
    assert_eq!(failed.map(|step| step.by.as_str()), Some("c"));
}

#[tokio::test]
async fn it_says_which_blocks_lore_and_history_were_left_out() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let world = rig.copy_quay();
    let lore = format!(
        "- {{title: Almanac, keys: [tide], content: {}}}",
        "word ".repeat(5000)
    );
    rig.write("world/data/lorebook.yaml", lore);
    let setup = [
        "/with lorebook",
        "/with probe",
        "/set probe.context=block turn 7 4000 gull",
    ];
    let mut player = rig.play_in(&world, &setup).await;
    let mut cuts = Vec::new();
    for _ in 0..4 {
        rig.server
            .answer(Answer::whole(&"Waves roll in. ".repeat(600)));
        player.play("I watch the tide.").await;
        let history = latest(&mut player).await.prompt.unwrap().history;
        cuts.extend(history.cut_from.map(|from| (from, history.start)));
    }
    assert!(matches!(cuts[..], [(0, 1..), ..]), "{cuts:?}");

    let turn = latest(&mut player).await;
    let blocks = &turn.prompt.as_ref().unwrap().blocks;
    let gull = blocks.iter().find(|it| it.name == "gull").unwrap();
    assert!(gull.left_out_of.is_some_and(|room| room < gull.tokens) && gull.priority == 7);
    let notes = Vec::from_iter(turn.prompt_notes().map(|(_, note)| note));
    assert!(
        notes.iter().any(|note| note.contains("Almanac. Too large")),
        "{notes:?}"
    );
}

#[tokio::test]
async fn failed_stopped_and_retried_turns_stay_inspectable() {
    let rig = Rig::new().await;
    let id = rig
        .import_chat(&[(true, "Hello."), (false, "Waves.")], &[])
        .await;
    let mut player = Player::open(&rig.library, id).await;
    assert_eq!(
        inspect(&mut player, None).await.absence,
        Some(Absence::Imported)
    );
    assert!(player.enter("/inspect 9").await.notices()[0].contains("The last is at 2"));

    let refusal = json!({"error": {"message": "No such luck."}});
    rig.server.answer(Answer::status(403, refusal));
    player.enter("I knock.").await;
    let failed = latest(&mut player).await;
    assert_eq!(failed.ending, Ending::Failed);
    assert!(failed.error.is_some() && failed.model_calls[0].attempts[0].error.is_some());

    let gate = Gate::default();
    rig.server
        .answer(Answer::text("The door opens. It creaks.\n\nAnd").wait(&gate));
    player.session.send(Command::parse("I push.").unwrap());
    player
        .until(|event| matches!(event, Event::Draft(footlight_engine::DraftChange::Text(_))))
        .await;
    player.command(Command::Stop).await;
    let stopped = inspect(&mut player, None).await;
    let turn = stopped.turn.unwrap();
    assert!(turn.ending == Ending::Stopped && !stopped.is_on_path);
    assert!(turn.model_calls[0].answer.starts_with('T'));
    player.play("/keep").await;
    assert_eq!(
        inspect(&mut player, Some(4)).await.turn.unwrap().ending,
        Ending::Stopped
    );

    rig.server.reply("It sticks.");
    player.play("/retry").await;
    let retried = inspect(&mut player, Some(4)).await;
    assert_eq!(retried.turn.unwrap().model_calls[0].answer, "It sticks.");
    assert_eq!(retried.difference.unwrap().message, None);
    let before = rig
        .library
        .inspect(id, retried.previous.unwrap())
        .await
        .unwrap();
    assert!(!before.is_on_path && before.previous.is_some() && retried.next.is_none());

    player.enter("/reply 1").await;
    let shown = rig.library.inspect(id, Which::Latest).await.unwrap();
    assert_eq!(shown.turn.unwrap().ending, Ending::Stopped);
}

#[tokio::test]
async fn an_actors_words_and_data_are_not_kept() {
    let rig = Rig::new().await;
    rig.install_probe(
        "third",
        "provides: [turn-planning]\npermissions: {story: public}",
    )
    .await;
    rig.install_probe(
        "actor",
        "provides: [acting]\npermissions: {story: public, models: [plugin]}",
    )
    .await;
    let setup = [
        "/with dialogue-narrator",
        "/with third",
        "/with actor",
        "/set third.plan=cast odo",
        "/set actor.actor=say INTENT; tell plugin; set aim INTENT; line Well.",
    ];
    let mut player = rig.play(&setup).await;
    rig.server
        .answer_asides_with(|_| Some(Answer::text("INTENT")));
    for _ in 0..2 {
        rig.server.reply("[present: Odo]\nOdo: “Yes?”");
        player.play("I knock.").await;
    }
    let inspection = inspect(&mut player, None).await;
    assert!(!inspection.to_json().unwrap().contains("INTENT"));
    let turn = inspection.turn.unwrap();
    assert!(
        turn.model_calls.iter().any(|call| call.is_private),
        "{:?}",
        turn.steps
    );
    assert!(turn.operations.iter().any(|change| change.subject == "aim"));
}
