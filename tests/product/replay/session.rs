//! A whole session with real components. Each reply says what it changed, so the transcript alone
//! gives the state that the plugins must see.

use footlight_engine::Command;
use footlight_tests::{Answer, Gate, Player, Rig};
use proptest::prelude::*;
use serde_json::json;

#[derive(Clone, Debug)]
enum Step {
    /// A line that asks for a reply, and how many coins its tool calls find.
    Narrate(&'static str, usize),
    FailedTurn,
    Move(&'static str),
    Edit(usize),
    /// The next job is held up at the server.
    HoldJob,
    ReleaseJobs,
    Restart,
}

fn steps() -> impl Strategy<Value = Step> {
    let narrate = prop::sample::select(&["Dig.", "Dig.", "/retry", "/continue"][..]);
    let moves = prop::sample::select(&["/undo", "/undo", "/redo", "/reply 1", "/reply 2"][..]);
    prop_oneof![
        8 => (narrate, 0..3usize).prop_map(|(line, coins)| Step::Narrate(line, coins)),
        1 => Just(Step::FailedTurn),
        5 => moves.prop_map(Step::Move),
        2 => any::<usize>().prop_map(Step::Edit),
        3 => Just(Step::HoldJob),
        2 => Just(Step::ReleaseJobs),
        1 => Just(Step::Restart),
    ]
}

/// With `settled`, every job has finished, so each entry must have been seen as it now reads.
async fn assert_equals_replay(player: &mut Player, settled: bool) {
    let texts = player.texts().await;
    let coins = 10 + texts.concat().matches("Clink").count() as u32;
    let view = player.probe_view("probe").await;
    assert_eq!(view[0], format!("Coin={coins}"), "as the session holds it");
    assert_eq!(
        player.quantity("Coin").await,
        coins,
        "as the database holds it"
    );

    let squashed = |text: &str| text.replace(['\n', '"'], "");
    let seen: Vec<String> = view[1..].iter().map(|line| squashed(line)).collect();
    let entries = texts
        .iter()
        .enumerate()
        .map(|(at, text)| format!("seen/{at:03}={}", squashed(text)));
    match settled {
        true => assert_eq!(seen, entries.collect::<Vec<_>>()),
        false => assert!(seen.len() <= texts.len()),
    }
}

async fn check(steps: Vec<Step>) {
    let rig = Rig::new().await;
    let manifest =
        "permissions: {story: public, stage: [items], models: [plugin]}\nfollowUp: {batch: 2}";
    rig.install_probe("probe", manifest).await;
    let setup = [
        "/with probe",
        "/set probe.tool=gain Coin 1",
        "/set probe.job=ask plugin",
        "/set probe.view=items; scan",
    ];
    let mut player = rig.play(&setup).await;
    let mut gate = Gate::default();

    for (number, step) in steps.into_iter().chain([Step::ReleaseJobs]).enumerate() {
        let find_coin = || rig.server.answer(Answer::tool("probe", json!({})));
        match step {
            Step::Narrate("/retry", _) if player.story.navigation.attempts == 0 => {}
            Step::Narrate(line, coins) => {
                (0..coins).for_each(|_| find_coin());
                rig.server
                    .reply(&format!("Step {number}.{}", " Clink.".repeat(coins)));
                player.play(line).await;
            }
            Step::FailedTurn => {
                find_coin();
                rig.server.answer(Answer::text("Clink.").die());
                assert!(!player.enter("Dig.").await.committed());
            }
            Step::Move(line) => drop(player.enter(line).await),
            Step::Edit(index) => {
                let entries = player.entries().await;
                let entry = &entries[index % entries.len()];
                let text = format!("Edit {number}. {}", entry.source());
                player
                    .command(Command::Edit {
                        position: Some(entry.position),
                        text,
                    })
                    .await;
            }
            Step::HoldJob => rig.server.answer_aside(Answer::text("Late.").wait(&gate)),
            Step::ReleaseJobs => {
                std::mem::take(&mut gate).open();
                assert_eq!(player.enter("/wait").await.notices(), [""; 0]);
            }
            Step::Restart => {
                let id = player.id;
                player.quit().await;
                player = Player::open(&rig.reopen().await, id).await;
            }
        }
        assert_equals_replay(&mut player, matches!(step, Step::ReleaseJobs)).await;
    }
}

#[test]
fn what_plugins_see_equals_a_replay_of_the_transcript() {
    super::for_any(16, steps(), check);
}
