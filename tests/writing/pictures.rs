//! Pictures: when they are drawn, which turn they belong to, and what is kept of them.

mod tags;

use footlight_engine::domain::{Illustration, PictureStatus};
use footlight_engine::{DraftChange, Event};
use footlight_scenario::server::png;
use footlight_tests::{Answer, Gate, Player, Rig};

const ONLY_TAGS: &[&str] = &[
    "/with illustrator",
    "/set illustrator.portraits=false",
    "/set illustrator.backdrops=false",
];
const EVERYTHING: &[&str] = &[
    "/with illustrator",
    "/set illustrator.portraits=true",
    "/set illustrator.backdrops=true",
];
const TAGGED: &str = "A gull lands on the rail.\n\n<pic prompt=\"a herring gull\"/>\n\nIt stares.";

async fn illustrated(setup: &[&str]) -> (Rig, Player) {
    let rig = Rig::new().await;
    rig.bind_image().await;
    let player = rig.play(setup).await;
    (rig, player)
}

async fn pictures(rig: &Rig, player: &mut Player) -> Vec<Illustration> {
    player.enter("/wait").await;
    let all = rig.library.pictures(player.id).await.unwrap();
    all.into_iter().map(|it| it.illustration).collect()
}

async fn is_stored(rig: &Rig, name: &str) -> bool {
    let id = blake3::hash(&png(name)).to_string();
    rig.library.picture(&id).await.unwrap().is_some()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reply_streams_around_a_tag_that_is_kept_nowhere_else() {
    let (rig, mut player) = illustrated(ONLY_TAGS).await;
    rig.server.reply(TAGGED);
    let played = player.play("I wait.").await;
    let texts = played.0.iter().filter_map(|event| match event {
        Event::Draft(DraftChange::Begin(segment)) => Some(segment.text.as_str()),
        Event::Draft(DraftChange::Text(text)) => Some(text.as_str()),
        _ => None,
    });
    let texts = Vec::from_iter(texts);
    assert!(texts.len() > 2, "{texts:?}");
    assert_eq!(texts.concat(), "A gull lands on the rail.It stares.");
    assert_eq!(
        pictures(&rig, &mut player).await[0].anchor,
        "A gull lands on the rail"
    );
    let source = player.entries().await[2].source().to_owned();
    assert_eq!(source, "A gull lands on the rail.\n\nIt stares.");

    let system = rig.server.last_request().system().to_owned();
    player.play("I stare back.").await;
    assert_eq!(rig.server.last_request().system(), system);
    assert!(!rig.server.last_request().text().contains("herring"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rewritten_reply_has_the_tags_of_its_rewrite() {
    let (rig, mut player) = illustrated(ONLY_TAGS).await;
    rig.server
        .reply("I walk to the rail and I lean on it. <pic prompt=\"first\"/>");
    rig.server
        .reply("You walk to the rail. <pic prompt=\"I see my second\"/>");
    player.play("I walk.").await;
    let prompts = pictures(&rig, &mut player)
        .await
        .into_iter()
        .map(|it| it.prompt);
    assert_eq!(Vec::from_iter(prompts), ["I see my second"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_picture_outlasts_later_turns_and_belongs_to_its_own() {
    let (rig, mut player) = illustrated(ONLY_TAGS).await;
    let gate = Gate::default();
    rig.server
        .answer_picture(Answer::picture("gull").wait(&gate));
    rig.server.reply(TAGGED);
    player.play("I wait.").await;
    gate.reached().await;
    assert_eq!(
        player.entries().await[2].illustrations[0].status,
        PictureStatus::Wanted
    );
    player.play("I go on waiting.").await;
    player.play("/retry").await;
    gate.open();
    player.enter("/wait").await;
    player.enter("/undo").await;
    assert_eq!(
        pictures(&rig, &mut player).await[0].status,
        PictureStatus::Drawn
    );
    assert_eq!(rig.server.picture_requests().len(), 1);
    assert!(is_stored(&rig, "gull").await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_picture_of_an_undone_turn_is_not_stored_and_is_drawn_if_it_comes_back() {
    let (rig, mut player) = illustrated(ONLY_TAGS).await;
    let gate = Gate::default();
    rig.server
        .answer_picture(Answer::picture("lost").wait(&gate));
    rig.server.answer_picture(Answer::picture("found"));
    rig.server.reply(TAGGED);
    player.play("I wait.").await;
    gate.reached().await;
    player.enter("/undo").await;
    gate.open();
    assert_eq!(pictures(&rig, &mut player).await, []);
    player.enter("/redo").await;
    player.enter("/wait").await;
    assert!(!is_stored(&rig, "lost").await && is_stored(&rig, "found").await);

    player.play("/retry").await;
    player.enter("/reply 1").await;
    player.enter("/discard").await;
    assert!(!is_stored(&rig, "found").await);
}

#[tokio::test(flavor = "multi_thread")]
async fn undo_brings_back_a_picture_that_was_redrawn_or_removed() {
    let (rig, mut player) = illustrated(ONLY_TAGS).await;
    rig.server.reply(TAGGED);
    player.play("I wait.").await;
    let first = pictures(&rig, &mut player).await;
    assert!(footlight_engine::Command::parse("/redraw").is_err());
    player.enter("/redraw last a tern").await;
    let second = pictures(&rig, &mut player).await;
    assert_ne!(second[0].picture, first[0].picture);
    assert_eq!(
        (&*second[0].prompt, &second[0].anchor),
        ("a tern", &first[0].anchor)
    );
    player.enter("/remove-picture 1").await;
    assert_eq!(player.entries().await[2].illustrations, []);
    for earlier in [second, first] {
        player.enter("/undo").await;
        assert_eq!(pictures(&rig, &mut player).await, earlier);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_portrait_is_drawn_first_and_sent_as_a_reference_and_a_story_file_has_it() {
    let (rig, mut player) = illustrated(EVERYTHING).await;
    rig.server
        .reply("Odo stamps a form. <pic prompt=\"a clerk at work\" characters=\"Odo\"/>");
    player.play("I watch.").await;
    let drawn = pictures(&rig, &mut player).await;
    let requests = rig.server.picture_requests();
    let references = |index: usize| {
        requests[index].body["images"]
            .as_array()
            .map_or(0, Vec::len)
    };
    assert_eq!([0, 1, 2].map(references), [0, 1, 0]);
    assert!(
        requests
            .iter()
            .all(|it| !it.body.to_string().contains("forged"))
    );
    let state = player.state().await;
    assert_eq!(state.places()[0].picture.as_deref(), drawn[1].id());
    let odo = state
        .characters()
        .into_iter()
        .find(|it| it.name == "Odo Farrow");
    assert_eq!(odo.unwrap().portrait.as_deref(), drawn[2].id());

    let file = rig.write("story.footlight", "");
    rig.library.export(player.id, &file).await.unwrap();
    let archive = zip::ZipArchive::new(std::fs::File::open(file).unwrap()).unwrap();
    let is_packed = |it: &Illustration| {
        archive
            .file_names()
            .flatten()
            .any(|name| name.contains(&it.picture))
    };
    assert!(drawn.iter().all(is_packed));
}

#[tokio::test(flavor = "multi_thread")]
async fn what_the_author_supplied_stays_until_the_player_asks_and_comes_back_after() {
    let rig = Rig::new().await;
    rig.bind_image().await;
    let world = rig.copy_quay();
    let write = |path: &str, bytes: &[u8]| {
        std::fs::write(std::path::Path::new(&world).join(path), bytes).unwrap();
    };
    write("quay.png", &png("authored"));
    write("data/places.yaml", b"- {name: The Quay, picture: quay.png}");
    let setup = ["/with illustrator", "/set illustrator.backdrops=true"];
    let mut player = rig.play_in(&world, &setup).await;
    let authored = player.state().await.places()[0].picture.clone();
    player.play("I wait.").await;
    assert_eq!(pictures(&rig, &mut player).await, []);
    player.enter("/backdrop the quay by night").await;
    let drawn = pictures(&rig, &mut player).await;
    assert_eq!(
        player.state().await.places()[0].picture.as_deref(),
        drawn[0].id()
    );
    player.enter("/remove-picture 1").await;
    assert!(authored.is_some());
    assert_eq!(player.state().await.places()[0].picture, authored);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_picture_that_is_not_drawn_yet_is_in_no_reading_export() {
    let (rig, mut player) = illustrated(ONLY_TAGS).await;
    rig.server.answer_picture(Answer::text("not a picture"));
    rig.server.reply(TAGGED);
    player.play("I wait.").await;
    let failed = pictures(&rig, &mut player).await;
    assert!(matches!(failed[0].status, PictureStatus::Failed(_)));
    for name in ["story.md", "story.txt", "story.avt", "story.jsonl"] {
        let file = rig.write(name, "");
        rig.library.export(player.id, &file).await.unwrap();
        let text = std::fs::read_to_string(file).unwrap();
        assert!(
            text.contains("It stares.") && !text.contains("herring"),
            "{name}"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_retry_pays_for_no_picture_twice_but_a_redraw_does() {
    let (rig, mut player) = illustrated(EVERYTHING).await;
    let reply = "Odo stamps a form. <pic prompt=\"a clerk at work\" characters=\"Odo\"/>";
    let ids = |all: Vec<Illustration>| {
        std::collections::BTreeSet::from_iter(all.into_iter().map(|it| it.picture))
    };
    rig.server.reply(reply);
    player.play("I watch.").await;
    let first = ids(pictures(&rig, &mut player).await);
    rig.server.reply(reply);
    player.play("/retry").await;
    assert_eq!(ids(pictures(&rig, &mut player).await), first);

    // They outlast the attempt that they were drawn for.
    player.enter("/reply 1").await;
    player.enter("/discard").await;
    for id in &first {
        assert!(rig.library.picture(id).await.unwrap().is_some());
    }
    assert_eq!(rig.server.picture_requests().len(), 3);
    player.enter("/redraw last").await;
    assert_ne!(ids(pictures(&rig, &mut player).await), first);
    assert_eq!(rig.server.picture_requests().len(), 4);
}

#[tokio::test(flavor = "multi_thread")]
async fn only_a_pack_with_a_stage_pays_for_portraits_and_backdrops() {
    for (setup, count) in [
        (&["/with illustrator"][..], 0),
        (&["/pack dialogue-mode", "/with illustrator"], 2),
    ] {
        let (rig, mut player) = illustrated(setup).await;
        player.play("I wait.").await;
        assert_eq!(pictures(&rig, &mut player).await.len(), count);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_is_a_portrait_with_no_image_model_and_follows_retry_and_undo() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    let portrait = async |player: &Player| {
        let odo = player.state().await.stat_holder(Some("Odo Farrow"));
        odo.unwrap().unwrap().portrait
    };
    let (file, words) = (
        rig.write("a = face.png", ""),
        rig.write("words.png", "Words."),
    );
    std::fs::write(&file, png("face")).unwrap();
    let cut = rig.write("cut.png", "");
    std::fs::write(&cut, &png("face")[..45]).unwrap();
    player.play("I wait.").await;
    for (name, file, cause) in [
        ("Odo Farrow", &cut, "cut.png is damaged"),
        (
            "Odo Farrow",
            &rig.write("cut.svg", "<svg broken"),
            "cut.svg is damaged",
        ),
        ("Odo Farow", &file, "The closest is Odo Farrow"),
        ("Nobody", &file, "no character or place called \"Nobody\""),
        ("Odo Farrow", &words, "words.png is not"),
        ("Odo Farrow", &file.with_extension("jpg"), "face.jpg"),
    ] {
        let line = format!("/pictures add {name} = {}", file.display());
        let outcome = player.enter(&line).await;
        let message = outcome.notices().concat();
        assert!(message.contains(cause), "{message}");
    }
    assert!(!is_stored(&rig, "face").await);

    let line = format!("/pictures ADD odo farrow = '{}'", file.display());
    player.enter(&line).await;
    let id = blake3::hash(&png("face")).to_string();
    assert_eq!(portrait(&player).await.as_ref(), Some(&id));
    assert!(is_stored(&rig, "face").await);
    let listed = rig.library.pictures(player.id).await.unwrap();
    assert_eq!(listed[0].line(), "1. Portrait of Odo Farrow");
    player.enter("/remove-picture 1").await;
    assert_eq!(portrait(&player).await, None);
    player.enter("/undo").await;
    player.play("/retry").await;
    assert_eq!(portrait(&player).await, Some(id));
    player.enter("/undo").await;
    assert_eq!(portrait(&player).await, None);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_portrait_from_a_file_is_not_drawn_over_and_its_subject_is_still_described() {
    let (rig, mut player) = illustrated(&EVERYTHING[..2]).await;
    let file = rig.write("face.png", "");
    std::fs::write(&file, png("face")).unwrap();
    let line = format!("/pictures add Odo Farrow = {}", file.display());
    player.enter(&line).await;
    rig.server
        .reply("He waves. <pic prompt=\"a man waving\" characters=\"Odo Farrow\"/>");
    player.play("I wait.").await;
    let all = pictures(&rig, &mut player).await;
    assert_eq!(all[0].picture, blake3::hash(&png("face")).to_string());
    let asked = format!("{:?}", rig.server.picture_requests());
    assert!(asked.contains("In the picture: Odo Farrow"), "{asked}");
}
