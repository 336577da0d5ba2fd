//! A transfer that is cut leaves both libraries sound, and the next goes on from there.

use footlight_engine::domain::StoryId;
use footlight_tests::{Rig, eventually};
use tokio::process::Child;

use super::relay::{Passed, Relay};
use super::{Sharer, arguments, ask, paired, store, turns};
use crate::footlight;

/// Enough turns to travel in several parts.
async fn long_story(rig: &Rig) -> StoryId {
    let messages = (0..1600).map(|number| (number % 2 == 0, format!("Wave {number} breaks.")));
    rig.import_chat(&Vec::from_iter(messages), &[]).await
}

/// Returns the bytes that it took.
async fn complete(laptop: &Rig, sharer: &Sharer, verb: &str) -> usize {
    let line = format!("{verb}|--at|{}", sharer.address);
    let way = if verb == "pull" { "received" } else { "sent" };
    ask(laptop, &line).await[way]["bytes"].as_u64().unwrap() as usize
}

/// Starts a transfer, and holds it once so many bytes have passed.
async fn stall(laptop: &Rig, sharer: &Sharer, verb: &str, after: usize) -> (Child, Passed) {
    let relay = Relay::to(&sharer.address, after).await;
    let line = format!("{verb}|--at|{}", relay.address);
    let process = footlight(laptop, &arguments(&line)).spawn().unwrap();
    let passed = relay.passed().await;
    assert_eq!(passed.bytes.len(), after);
    (process, passed)
}

async fn assert_stops(process: Child, words: &str) {
    let output = eventually(process.wait_with_output()).await.unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{error}");
    assert!(error.contains(words), "{error}");
    // A cause that is given twice comes after the full stop.
    assert!(
        error.trim_end().ends_with('.') && !error.contains(".: "),
        "{error}"
    );
}

async fn assert_sound_without(story: StoryId, giver: &Rig, taker: &Rig) {
    for rig in [giver, taker] {
        store(rig).await.check_sound().await.unwrap();
    }
    let stories = taker.library.all_stories().await.unwrap();
    assert!(stories.iter().all(|row| row.id != story));
}

#[tokio::test]
async fn a_connection_is_cut_in_the_handshake_in_the_offer_and_among_the_turns() {
    let (desk, laptop, sharer) = paired().await;
    long_story(&desk).await;
    let whole = complete(&laptop, &sharer, "pull").await;
    for (verb, giver, taker) in [("pull", &desk, &laptop), ("push", &laptop, &desk)] {
        let story = long_story(giver).await;
        let original = turns(giver, story).await;
        for after in [1, 2000, 3300, 4000, whole / 20, whole / 5, whole * 3 / 5] {
            let (process, passed) = stall(&laptop, &sharer, verb, after).await;
            drop(passed);
            assert_stops(process, "").await;
            assert_sound_without(story, giver, taker).await;
        }
        let rest = complete(&laptop, &sharer, verb).await;
        assert!(rest < whole * 4 / 5, "{rest} of {whole} were sent again");
        for rig in [giver, taker] {
            assert_eq!(turns(rig, story).await, original);
        }
    }
}

#[tokio::test]
async fn either_process_is_killed() {
    let (desk, laptop, mut sharer) = paired().await;
    long_story(&desk).await;
    let whole = complete(&laptop, &sharer, "pull").await;
    for (verb, giver, taker) in [("pull", &desk, &laptop), ("push", &laptop, &desk)] {
        let story = long_story(giver).await;
        let (mut process, _held) = stall(&laptop, &sharer, verb, whole * 3 / 5).await;
        process.kill().await.unwrap();
        sharer.process.kill().await.unwrap();
        assert_sound_without(story, giver, taker).await;

        sharer = Sharer::start(&desk, "").await;
        assert_eq!(sharer.code, None);
        let rest = complete(&laptop, &sharer, verb).await;
        assert!(rest < whole * 4 / 5, "{rest} of {whole} were sent again");
        assert_eq!(turns(taker, story).await, turns(giver, story).await);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn ctrl_c_stops_a_transfer_and_ends_sharing() {
    let interrupt = |process: &Child| {
        let line = format!("kill -INT {}", process.id().unwrap());
        let sent = std::process::Command::new("sh")
            .args(["-c", &line])
            .status();
        assert!(sent.unwrap().success());
    };
    let (desk, laptop, mut sharer) = paired().await;
    let story = long_story(&desk).await;
    let (process, _held) = stall(&laptop, &sharer, "pull", 20_000).await;
    interrupt(&process);
    assert_stops(process, "Stopped. Sync again").await;
    interrupt(&sharer.process);
    assert!(eventually(sharer.process.wait()).await.unwrap().success());
    assert_sound_without(story, &desk, &laptop).await;
}
