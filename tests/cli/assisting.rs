//! `footlight assist` and `footlight idea`.

use footlight_tests::{Answer, Rig, Wiki};
use serde_json::json;

use crate::{run, show, texts};

#[tokio::test]
async fn changes_are_printed_kept_between_runs_and_approved() {
    let rig = Rig::new().await;
    let wiki = Wiki::start(&[("Orla", "<p>She rows.</p>")]).await;
    run(
        &rig,
        &["vault", "new", "character", "Orla", "title=Ferry pilot"],
        "",
    )
    .await;
    let fields = json!({ "title": "Ferry captain", "voice": "Low.\u{1b}[2J\n#9 Fake" });
    for answer in [
        Answer::tool("read_wiki", json!({ "page": "Orla" })),
        Answer::tool("edit_item", json!({ "item": "Orla", "fields": fields })),
        Answer::text("I have proposed it."),
    ] {
        rig.server.answer_aside(answer);
    }
    let first = run(&rig, &["assist", "--wiki", &wiki.api()], "Promote Orla.\n").await;
    assert_eq!(first.status, 0, "{}", first.error);
    let expected = "I have proposed it.\n\n#1 Edit the character Orla\n  \
                    Title or role: Ferry [-pilot-]{+captain+}\n  Voice: {+Low.[2J\n    #9 Fake+}\n  Credit: ";
    assert!(first.out.starts_with(expected), "{}", first.out);
    assert!(first.error.contains("Read “Orla” in the wiki"));

    let second = run(&rig, &["assist", "--json"], "/approve\n/approve 1\n").await;
    let events = second.events();
    let kinds = Vec::from_iter(events.iter().map(|it| it["event"].as_str().unwrap()));
    assert_eq!(
        kinds,
        [
            "pending", "ready", "failed", "ready", "line", "pending", "ready"
        ]
    );
    assert_eq!(
        events[0]["changes"][0]["differences"][0]["before"],
        "Ferry pilot"
    );
    assert_eq!(second.status, 1);
    let shown = run(&rig, &["vault", "show", "Orla"], "").await;
    assert!(shown.out.contains("Ferry captain"));
}

#[tokio::test]
async fn an_idea_waits_or_is_played_and_a_failure_plays_no_earlier_one() {
    let rig = Rig::new().await;
    rig.server.answer_idea();
    let waiting = run(&rig, &["idea", "a", "replaced", "keeper"], "").await;
    assert!(waiting.out.contains("#5 New scenario: The False Light"));
    assert_eq!(
        run(&rig, &["vault", "list", "--json"], "").await.json(),
        json!([])
    );

    let refusal = json!({ "error": { "message": "No such lodger" } });
    rig.server.answer_aside(Answer::status(400, refusal));
    let failed = run(&rig, &["idea", "sand", "--play"], "").await;
    assert!(failed.status == 1 && failed.error.contains("No such lodger"));
    assert!(rig.library.stories().await.unwrap().is_empty());

    rig.server.answer_idea();
    let played = run(&rig, &["idea", "again", "--play"], "").await;
    assert_eq!(played.status, 0, "{}", played.error);
    assert_eq!(
        texts(&show(&rig, "The False Light").await),
        ["You land at dusk."]
    );
}
