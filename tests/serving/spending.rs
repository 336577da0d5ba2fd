//! Tokens and cost, the cap, and pausing background calls.

use footlight_engine::models::{Prices, Profile, User};
use footlight_engine::{Command, DraftChange, Event};
use footlight_tests::{Answer, Gate};

use crate::routing::{bind, change, model, saved};

/// A dollar for a thousand tokens sent, a tenth of that from the cache, and two for those received.
fn priced(name: &str) -> Profile {
    Profile {
        prices: Some(Prices {
            input: 1000.0,
            output: 2000.0,
            cached: Some(100.0),
            cache_write: None,
        }),
        ..model(name)
    }
}

fn cents(dollars: Option<f64>) -> Option<i64> {
    dollars.map(|dollars| (dollars * 100.0).round() as i64)
}

#[tokio::test]
async fn calls_add_up_by_turn_plugin_and_story_whatever_is_undone() {
    let rig = saved(priced("teller")).await;
    bind(
        &rig,
        User::Role("fast".to_owned()),
        &rig.server,
        model("aside"),
    )
    .await;
    let mut player = rig
        .play(&["/with probe", "/set probe.prepare=ask fast"])
        .await;
    for (line, cached) in [("One.", 0), ("/retry", 300), ("Two.", 400)] {
        rig.server
            .answer(Answer::text("So it goes.").usage(400, cached, 50));
        rig.server
            .answer_aside(Answer::text("Yes.").usage(20, 0, 5));
        player.play(line).await;
    }
    player.enter("/undo").await;
    rig.play(&[]).await.play("Elsewhere.").await;

    let spent = rig.library.models().spending(player.id, 10).await.unwrap();
    let total = spent.total;
    assert_eq!(
        (total.calls, total.sent, total.cached, total.received),
        (6, 1260, 700, 165)
    );
    assert_eq!(
        (cents(total.cost), total.unpriced, total.estimated),
        (Some(87), 3, 0)
    );
    let turns = Vec::from_iter(
        spent
            .turns
            .iter()
            .map(|(at, turn)| (*at, turn.calls, cents(turn.cost))),
    );
    assert_eq!(turns, [(4, 2, Some(14)), (2, 4, Some(73))]);
    let plugins = Vec::from_iter(
        spent
            .plugins
            .iter()
            .map(|(id, own)| (&**id, own.sent, cents(own.cost))),
    );
    assert_eq!(plugins, [("narrator", 1200, Some(87)), ("probe", 60, None)]);

    let month = rig
        .reopen()
        .await
        .models()
        .spending_this_month()
        .await
        .unwrap();
    assert_eq!((month.calls, month.estimated), (7, 1));
}

#[tokio::test]
async fn a_stopped_reply_is_counted_too() {
    let rig = saved(priced("teller")).await;
    let (mut player, gate) = (rig.play(&[]).await, Gate::default());
    rig.server
        .answer(Answer::text("The door opens on a long dark hall, and you go in. ").wait(&gate));
    player.session.send(Command::Send("I knock.".to_owned()));
    player
        .until(|event| matches!(event, Event::Draft(DraftChange::Text(_))))
        .await;
    player.command(Command::Stop).await;
    let total = rig
        .library
        .models()
        .spending(player.id, 1)
        .await
        .unwrap()
        .total;
    assert_eq!((total.calls, total.estimated), (1, 1));
    assert!(
        total.sent > 100 && total.received > 0 && total.cost > Some(0.1),
        "{total:?}"
    );
}

#[tokio::test]
async fn the_cap_stops_calls_that_cost_money_and_no_others() {
    let rig = saved(priced("teller")).await;
    change(&rig, |settings| settings.spending_cap = Some(0.5))
        .await
        .unwrap();
    let mut player = rig.play(&[]).await;
    for _ in 0..2 {
        rig.server
            .answer(Answer::text("So it goes.").usage(200, 0, 50));
        player.play("I knock.").await;
    }
    let outcome = player.enter("Again.").await;
    let failed = outcome.failure().unwrap();
    assert!(
        failed.message.contains("cost $0.60, and your cap is $0.50"),
        "{}",
        failed.message
    );
    assert_eq!(
        (failed.action.as_deref(), rig.server.requests().len()),
        (Some("Again."), 2)
    );

    rig.save_model(&rig.server.url, model("at home"), None)
        .await;
    player.play("Again.").await;
}

#[tokio::test]
async fn paused_background_work_makes_no_call_and_catches_up() {
    let rig = saved(model("teller")).await;
    rig.install_probe("quiet", "").await;
    change(&rig, |settings| settings.background_paused = true)
        .await
        .unwrap();
    let setup = [
        "/with probe",
        "/set probe.job=ask fast; count jobs",
        "/with quiet",
        "/set quiet.job=count jobs",
    ];
    let mut player = rig.play(&setup).await;
    player.play("One.").await;
    player.play("Two.").await;
    player.enter("/wait").await;
    let story = player.id;
    let jobs = async |plugin: &str| {
        let data = rig
            .library
            .plugin_data(story, &plugin.parse().unwrap())
            .await
            .unwrap();
        data.get("jobs").map(|stored| stored.value.clone())
    };
    assert_eq!(rig.server.requests().len(), 2);
    assert_eq!(
        (jobs("probe").await, jobs("quiet").await),
        (None, Some("3".to_owned()))
    );

    change(&rig, |settings| settings.background_paused = false)
        .await
        .unwrap();
    player.enter("/wait").await;
    assert_eq!(
        (jobs("probe").await.unwrap(), rig.server.requests().len()),
        ("3".to_owned(), 5)
    );
}

#[tokio::test]
async fn embeddings_are_counted_and_capped() {
    let rig = saved(model("teller")).await;
    rig.server.know_meanings(&[&["fog"]]);
    bind(
        &rig,
        User::Role("embedding".to_owned()),
        &rig.server,
        priced("vectors"),
    )
    .await;
    let mut player = rig.play(&["/with probe"]).await;
    player.enter("/wait").await;
    let spent = rig.library.models().spending(player.id, 1).await.unwrap();
    assert!(
        spent.plugins[0].0 == "host" && spent.total.cost > Some(0.0),
        "{spent:?}"
    );

    change(&rig, |settings| settings.spending_cap = Some(0.0))
        .await
        .unwrap();
    let embedded = rig.server.embedded();
    player.play("I knock.").await;
    player.enter("/wait").await;
    assert_eq!(rig.server.embedded(), embedded);
}

#[tokio::test]
async fn a_call_that_ends_without_an_answer_and_a_test_are_paid_for() {
    let rig = saved(priced("teller")).await;
    let mut player = rig.play(&[]).await;
    for answer in [
        Answer::text("").finish("content_filter"),
        Answer::reasoning("Hm").finish("length"),
    ] {
        rig.server.answer(answer.usage(200, 0, 50));
        assert!(player.enter("I knock.").await.failure().is_some());
    }
    let models = rig.library.models();
    rig.server.answer(Answer::text("Hello.").usage(10, 0, 5));
    models
        .test(&models.route("story", None).unwrap(), None)
        .await
        .unwrap();
    let month = models.spending_this_month().await.unwrap();
    assert_eq!(
        (month.calls, cents(month.cost), month.estimated),
        (3, Some(62), 0)
    );

    rig.server.answer(Answer::text("Hello."));
    let route = models.route("story", None).unwrap();
    models.test(&route, None).await.unwrap();
    let month = models.spending_this_month().await.unwrap();
    assert_eq!((month.calls, month.estimated), (4, 1));
}

#[tokio::test]
async fn prices_are_neither_lost_by_setting_up_again_nor_half_given() {
    let rig = saved(priced("teller")).await;
    let mut bare = Profile::default();
    bare.set("model", "teller").unwrap();
    rig.save_model(&rig.server.url, bare, Some("sk-new")).await;
    let route = rig.library.models().route("story", None).unwrap();
    assert_eq!(route.profile, priced("teller"));

    let cleared = change(&rig, |settings| {
        let profile = &mut settings.profiles.get_mut("Saved").unwrap().profile;
        profile.set("output_price", "").unwrap();
    });
    assert!(
        cleared
            .await
            .unwrap_err()
            .to_string()
            .contains("both an input and an output price")
    );
}

#[tokio::test]
async fn a_price_for_the_cache_alone_does_not_make_a_model_free() {
    let rig = saved(model("teller")).await;
    for key in ["cached_price", "cache_write_price"] {
        let alone = change(&rig, move |settings| {
            let profile = &mut settings.profiles.get_mut("Saved").unwrap().profile;
            profile.set(key, "0.3").unwrap();
        });
        let refused = alone.await.unwrap_err().to_string();
        assert!(refused.contains("a price for the cache"), "{refused}");
    }
}
