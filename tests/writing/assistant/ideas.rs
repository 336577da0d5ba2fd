//! From one line to a world.

use footlight_engine::assistant::Event;
use footlight_engine::vault::VaultKind;
use footlight_tests::{Answer, Player, Rig};
use serde_json::json;

use super::{Client, add, field, has, names};

#[tokio::test]
async fn an_idea_becomes_one_batch_that_can_be_refined_and_played() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Character, "Orla", &[]).await;
    let mut client = Client::start(&rig).await;
    rig.server.answer_idea();
    client.send("/idea A replaced keeper").await.unwrap();
    assert_eq!(client.shown.pending[4].needs, [1, 2, 3, 4]);
    assert_eq!(names(&rig).await, ["Orla"]);
    has(&client.differences(1).join("\n"), "Secret:  -> (Not shown");
    assert!(!format!("{:?}{:?}", client.shown, client.seen).contains("Cannot swim"));
    let last = rig.server.requests().pop().unwrap();
    has(&last.text(), "The player is Ada Finch");
    assert_eq!(last.body["response_format"]["type"], "json_schema");

    client.send("/reject 3").await.unwrap();
    let older = json!({ "item": "Tom Reed", "fields": { "description": "Tom is ninety." } });
    let delete = ("delete_item", json!({ "item": "Orla" }));
    client.calls([("edit_item", older), delete]).await;
    client.send("/play").await.unwrap();
    assert_eq!(client.numbers(), [7]);
    assert_eq!(field(&rig, "Tom Reed", "secret").await, "Cannot swim.");
    let Some(&Event::Story(story, _)) = client.seen.last() else {
        panic!("{:?}", client.seen);
    };
    rig.server.answer_asides_with(|_| Some(Answer::text("{}")));
    let mut player = Player::open(&rig.library, story).await;
    player.play("I look at the lamp.").await;
    let prompt = rig.server.last_request().text();
    for part in [
        "A rock",
        "You land at dusk.",
        "Ada Finch",
        "Tom is ninety.",
        "It burns green.",
    ] {
        has(&prompt, part);
    }
    assert!(!prompt.contains("Mrs Pell"));
}

#[tokio::test]
async fn it_can_be_written_as_a_world() {
    let rig = Rig::new().await;
    let mut client = Client::start(&rig).await;
    has(
        &client.send("/world").await.unwrap_err(),
        "Start from an idea",
    );
    rig.server.answer_idea();
    client.send("/idea A replaced keeper").await.unwrap();
    client.send("/world").await.unwrap();
    let Some(Event::World(folder)) = client.seen.last() else {
        panic!("{:?}", client.seen);
    };
    let id = folder.file_name().unwrap().to_str().unwrap();
    let world = rig.library.find_world(id).unwrap();
    assert_eq!(world.info.name, "The False Light");
    has(&world.info.setting[0].text, "A rock: bare, and cold.");
    assert_eq!((world.openings.len(), world.characters.len()), (2, 3));
    let mut playable = world.characters.iter().filter(|it| it.playable);
    assert_eq!(playable.next().unwrap().sheet.name, "Ada Finch");
    assert_eq!(world.lore[0].activation.keys, ["lamp"]);
    assert!(world.notes.is_empty());
}

#[tokio::test]
async fn the_sound_part_of_flawed_answers_is_kept() {
    let rig = Rig::new().await;
    let mut client = Client::start(&rig).await;
    let answer = |answer| rig.server.answer_aside(answer);
    answer(Answer::whole("I would love to help."));
    answer(
        Answer::whole(r#"{"title": "Salt", "setting": "A pan. It is wide and"#).finish("length"),
    );
    let cast = json!({ "player": 7, "cast": [
        { "name": "Tom", "description": "Tall." },
        { "name": "tom", "description": "Again." },
        { "name": "Blank" },
        { "name": "Echo", "description": "A secret that only the narrator will know." },
        "Someone",
    ] });
    answer(Answer::whole(&format!("Here:\n```json\n{cast}\n```")));
    answer(Answer::status(
        400,
        json!({ "error": { "message": "No such lodger" } }),
    ));
    answer(Answer::whole(r#"{"openings": "You wake."}"#));
    client.send("/idea salt").await.unwrap();
    client.noticed("goes without the lore");
    client.send("/approve all").await.unwrap();
    assert_eq!(names(&rig).await, ["Salt", "Tom"]);
    assert_eq!(field(&rig, "Salt", "setting").await, "A pan.");
    assert_eq!(field(&rig, "Salt", "opening").await, "You wake.");

    rig.server.answer_asides_with(|_| Some(Answer::text("{}")));
    has(
        &client.send("/idea sand").await.unwrap_err(),
        "twice gave no usable answer",
    );
    assert!(client.shown.pending.is_empty());
}
