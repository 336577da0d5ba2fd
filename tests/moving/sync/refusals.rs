//! What arrives is checked as an import is. The sender's database is spoilt to make it wrong.

use footlight_engine::sync::Outcome;

use super::{Pair, run_sql, say};

#[tokio::test]
async fn a_story_that_does_not_hold_together_is_refused_whole() {
    for (spoil, fault) in [
        (
            "UPDATE entries SET position = 7 WHERE position = 2",
            "leaves a gap",
        ),
        (
            "DELETE FROM authored WHERE kind = 'character'",
            "not among its characters",
        ),
        (
            "INSERT INTO pictures VALUES (lower(hex(zeroblob(32))), CAST('#!/bin/sh' AS BLOB));
             UPDATE stories SET cover = lower(hex(zeroblob(32)))",
            "is not an SVG, PNG",
        ),
        (
            "INSERT INTO pictures VALUES (lower(hex(zeroblob(32))), CAST('<svg/>' AS BLOB));
             UPDATE stories SET cover = lower(hex(zeroblob(32)))",
            "not the one that was asked for",
        ),
    ] {
        let pair = Pair::new().await;
        let mut bad = pair.desk.play(&[]).await;
        say(&pair.desk, &mut bad, "Knock.", "It opens.").await;
        run_sql(&pair.desk, spoil).await;
        let good = pair.desk.play(&[]).await;
        let [first, second] = &pair.pull().await[..] else {
            panic!("both stories are reported");
        };
        assert_eq!(
            [first.outcome, second.outcome],
            [Outcome::New, Outcome::Failed]
        );
        let problem = second.problem.as_deref().unwrap();
        assert!(problem.contains(fault), "{problem}");
        assert!(pair.laptop.library.transcript(good.id).await.is_ok());
        assert!(pair.laptop.library.transcript(bad.id).await.is_err());
    }
}

#[tokio::test]
async fn turns_still_arrive_when_the_records_would_not_fit() {
    let pair = Pair::new().await;
    let (mut desk, mut laptop) = pair.shared_story().await;
    say(&pair.desk, &mut desk, "Enter.", "Dark.").await;
    let spoil =
        "UPDATE authored SET body = json_set(body, '$.current', 'nobody') WHERE kind = 'seating';
                 UPDATE stories SET authored_revision = authored_revision + 1";
    run_sql(&pair.desk, spoil).await;
    let moved = &pair.pull().await[0];
    assert_eq!((moved.turns, moved.records), (1, 0));
    assert!(
        moved
            .problem
            .as_ref()
            .unwrap()
            .contains("not among its characters")
    );
    say(&pair.laptop, &mut laptop, "Leave.", "Rain.").await;
}
