//! Recalling old passages, by their words and by their meaning.

use footlight_engine::domain::text::Passage;
use footlight_engine::domain::{RecordId, StoryId};
use footlight_tests::{Answer, Player, Request, Rig};

const MEMORY: &str = "/with memory";

/// A chat in which nothing is said twice, though all of it is much the same.
fn chatter(messages: usize) -> Vec<(bool, String)> {
    let things = [
        "door", "rope", "lantern", "ledger", "key", "barrel", "stair",
    ];
    let message = |n: usize| {
        let (first, second) = (things[n % 7], things[n / 7 % 7]);
        match n % 2 {
            0 => (
                true,
                format!("I ask about the {first} and {second} of lot {n}."),
            ),
            _ => (
                false,
                format!("Odo finds the {first} under the {second} in shed {n}."),
            ),
        }
    };
    (0..messages).map(message).collect()
}

fn with(mut chat: Vec<(bool, String)>, index: usize, text: &str) -> Vec<(bool, String)> {
    text.clone_into(&mut chat[index].1);
    chat
}

async fn rig(context: u32) -> Rig {
    let rig = Rig::with_context(context).await;
    let nothing_new = r#"{"blocks": {}, "facts": []}"#;
    rig.server
        .answer_asides_with(move |_| Some(Answer::text(nothing_new)));
    rig
}

async fn recall(rig: &Rig, story: StoryId, text: &str, words: u32) -> Vec<Passage> {
    let recaller = rig.reopen().await.recaller(story).await.unwrap();
    recaller.recall(text, words).await.unwrap()
}

/// The lines of the block of passages.
fn recalled(request: &Request) -> Vec<&str> {
    request
        .last()
        .lines()
        .filter(|line| line.starts_with("- ["))
        .collect()
}

#[tokio::test]
async fn a_detail_from_the_start_of_ten_thousand_messages_reaches_the_narrator() {
    const DETAIL: &str = "Ilse sews a brass heron into the lining of her coat.";
    let rig = rig(32_768).await;
    let chat = with(chatter(10_000), 5, DETAIL);
    let chat = with(chat, 8, "I bury my spare compass under the stair.");
    let mut player = Player::open(&rig.library, rig.import_chat(&chat, &[MEMORY]).await).await;

    player
        .play("I open the door, take the lantern and ask where Ilse hid the herons.")
        .await;
    assert_eq!(
        rig.server.requests()[0].body["model"],
        "scripted",
        "no call comes first"
    );
    let request = rig.server.last_request();
    assert!(recalled(&request).contains(&&*format!("- [Narration] {DETAIL}")));
    let words: usize = recalled(&request)
        .iter()
        .map(|line| line.split_once("] ").unwrap().1.split(' ').count())
        .sum();
    assert!((250..=300).contains(&words), "{words}");
    let history = request.text().replace(request.last(), "");
    for line in recalled(&request) {
        assert!(
            !history.contains(line.split_once("] ").unwrap().1),
            "{line} is in history"
        );
    }

    player.play("Where was that compass buried?").await;
    let request = rig.server.last_request();
    let action = "- [Player action, Wren Calloway] I bury my spare compass under the stair.";
    assert!(recalled(&request).contains(&action), "{}", request.last());
}

#[tokio::test]
async fn one_rare_word_is_not_crowded_out_by_all_else_that_an_action_names() {
    const DETAIL: &str = "The ferryman’s daughter is called Pimpernel, and she is afraid of geese.";
    let rig = rig(4_096).await;
    let mut chat = with(chatter(2_000), 7, DETAIL);
    for index in (100..2_000).step_by(30) {
        chat[index].1 = format!("Corifell weighs book {index} before dawn, troubled by the debt.");
    }
    let id = rig.import_chat(&chat, &[MEMORY]).await;
    let action = "Take me to Corifell. The debt troubles me, so we weigh the book before dawn. \
                  I ask after Pimpernel.";
    let found = recall(&rig, id, action, 100).await;
    assert!(
        found.iter().any(|passage| passage.text == DETAIL),
        "{found:?}"
    );
    assert!(
        found
            .iter()
            .any(|passage| passage.text.contains("Corifell"))
    );
}

#[tokio::test]
async fn nothing_is_recalled_while_the_whole_story_is_in_the_prompt() {
    let rig = rig(32_768).await;
    let mut player =
        Player::open(&rig.library, rig.import_chat(&chatter(20), &[MEMORY]).await).await;
    player.play("I ask about the lantern and the ledger.").await;
    assert!(recalled(&rig.server.last_request()).is_empty());
}

#[tokio::test]
async fn a_passage_carries_the_time_that_it_happened() {
    let rig = rig(4_096).await;
    let mut player = Player::open(
        &rig.library,
        rig.import_chat(&chatter(400), &[MEMORY]).await,
    )
    .await;
    player.play("Is there still fog about?").await;
    let request = rig.server.last_request();
    assert_eq!(
        recalled(&request)[0],
        "- [Narration; Dawn] Fog lies on the quay."
    );
}

#[tokio::test]
async fn the_current_characters_name_is_no_match_and_a_companions_is() {
    let rig = rig(4_096).await;
    let world = rig.copy_quay();
    let cast = "- {name: Wren Calloway, aliases: [Birdie], playable: true}\n\
                - {name: Juno, playable: true}\n- {name: Odo Farrow}";
    rig.write("world/characters/characters.yaml", cast);
    let mut story = rig
        .new_story(&world, &[MEMORY, "/set narrator.perspective=dm"])
        .unwrap();
    story.companions = vec![RecordId::from_name("Juno")];
    let id = rig.library.create(&story).await.unwrap().0;
    let mut player = Player::open(&rig.library, id).await;
    for reply in ["Wren Calloway, or Birdie, sneezes.", "Juno yawns."] {
        rig.server.reply(reply);
        player.play("Time passes.").await;
    }

    assert!(
        recall(&rig, id, "Wren? Birdie Calloway?", 50)
            .await
            .is_empty()
    );
    assert_eq!(recall(&rig, id, "Juno", 50).await[0].text, "Juno yawns.");
    player.enter("/as Juno").await;
    assert!(recall(&rig, id, "Juno", 50).await.is_empty());
    assert!(
        recall(&rig, id, "Wren", 50).await[0]
            .text
            .ends_with("sneezes.")
    );
}

#[tokio::test]
async fn chinese_japanese_korean_and_english_endings_are_matched() {
    let rig = rig(4_096).await;
    let details = [
        (
            "她把一枚银戒指藏在灯塔的第三级台阶下面。",
            "那枚戒指到底藏在哪里？",
        ),
        (
            "彼女は赤い傘を駅のベンチに忘れた。",
            "ベンチの傘を探しに行く。",
        ),
        (
            "선장은 등대에서 나침반을 잃어버렸다.",
            "나침반이 어디 있지?",
        ),
        ("Zoë’s children swam across.", "Can a child of ZOE swim?"),
    ];
    let mut chat = with(
        chatter(200),
        151,
        "我们在码头上等了很久，她说这里的天气不好。",
    );
    chat = with(chat, 171, "彼はこれから港に行くと言った。");
    for (index, (detail, _)) in details.iter().enumerate() {
        chat = with(chat, 1 + 20 * index, detail);
    }
    let id = rig.import_chat(&chat, &[MEMORY]).await;
    for (detail, action) in details {
        let found = recall(&rig, id, action, 32).await;
        assert!(
            found.iter().any(|passage| passage.text == detail),
            "{found:?}"
        );
    }
}

#[tokio::test]
async fn a_rare_word_counts_as_much_in_a_long_chinese_passage() {
    let rig = rig(4_096).await;
    let (people, places) = (
        ["船长", "商人", "水手", "铁匠"],
        ["港口", "市场", "城门", "河边", "酒馆"],
    );
    let line = |n: usize| {
        format!(
            "{}在{}拿起了地图，然后离开了。",
            people[n % 4],
            places[n % 5]
        )
    };
    let mut chat = Vec::from_iter((0..600).map(|n| (n % 2 == 0, format!("{}{n}", line(n / 2)))));
    chat[5].1 = format!("{0}老船夫把翡翠戒指藏在钟楼下面。{0}", line(3).repeat(3));
    let id = rig.import_chat(&chat, &[MEMORY]).await;
    let found = recall(
        &rig,
        id,
        "我在港口问船长地图的事，又想起那枚戒指，然后去市场找商人。",
        300,
    )
    .await;
    assert!(found[0].text.contains("戒指"), "{found:?}");
}

#[tokio::test]
async fn an_answer_comes_with_the_question_that_has_the_words() {
    let rig = rig(4_096).await;
    let chat = with(chatter(200), 50, "What is the password?");
    let id = rig
        .import_chat(&with(chat, 51, "“Marmalade,” he whispers."), &[MEMORY])
        .await;
    let found = recall(&rig, id, "I give the password.", 30).await;
    assert!(
        found
            .iter()
            .any(|passage| passage.text.contains("Marmalade")),
        "{found:?}"
    );
    assert!(found.iter().map(|passage| passage.words).sum::<u32>() <= 30);
}

#[tokio::test]
async fn a_long_entry_gives_only_the_passage_that_matters() {
    let rig = rig(4_096).await;
    let filler = "The tide drags at the piles. ".repeat(300);
    let long = format!("{filler}A walrus signs the manifest. {filler}");
    let id = rig.import_chat(&[(false, &long)], &[MEMORY]).await;
    let found = recall(&rig, id, "walrus", 110).await;
    assert!(found[0].text.contains("A walrus signs the manifest.") && found[0].words <= 110);
    assert!(found[0].text.starts_with(char::is_uppercase) && found[0].text.ends_with('.'));
}

#[tokio::test]
async fn an_edit_that_a_retry_carries_is_recalled_in_its_new_words() {
    let rig = rig(4_096).await;
    let chat = with(chatter(400), 5, "The safe opens to the word OLDWORD.");
    let mut player = Player::open(&rig.library, rig.import_chat(&chat, &[MEMORY]).await).await;
    player.play("I try to open the safe.").await;
    assert!(rig.server.last_request().last().contains("OLDWORD"));
    player
        .enter("/edit 6 The safe opens to the word NEWWORD.")
        .await;
    for line in ["/retry", "I try to open the safe again."] {
        player.play(line).await;
        let request = rig.server.last_request().text();
        assert!(
            request.contains("NEWWORD") && !request.contains("OLDWORD"),
            "{line}"
        );
    }
}

#[tokio::test]
async fn embeddings_find_what_shares_no_word_and_each_passage_is_embedded_once() {
    const DETAIL: &str = "A mastiff sleeps by the stove.";
    let mut rig = rig(4_096).await;
    rig.server
        .know_meanings(&[&["mastiff", "hound"], &["door"]]);
    let id = rig
        .import_chat(&with(chatter(400), 5, DETAIL), &[MEMORY])
        .await;
    assert!(recall(&rig, id, "hound", 50).await.is_empty());
    assert!(
        rig.server.embedded().is_empty(),
        "the role is off until it is bound"
    );

    rig.environment.embedding_model = Some("meanings".to_owned());
    let mut player = Player::open(&rig.reopen().await, id).await;
    player.enter("/wait").await;
    rig.server.reply("The mastiff is RETRIED.");
    player.play("I whistle for the hound.").await;
    assert!(rig.server.last_request().last().contains(DETAIL));
    player.enter("/wait").await;
    player.play("/retry").await;

    let found = recall(&rig, id, "hound", 200).await;
    assert!(found.iter().any(|passage| passage.text == DETAIL));
    assert!(
        found
            .iter()
            .all(|passage| !passage.text.contains("RETRIED"))
    );
    assert_eq!(
        rig.server
            .embedded()
            .iter()
            .filter(|text| *text == DETAIL)
            .count(),
        1
    );
}

#[tokio::test]
async fn a_failing_embedding_server_costs_a_notice_and_not_the_recall() {
    let mut rig = rig(4_096).await;
    let id = rig
        .import_chat(&with(chatter(400), 5, "A mastiff sleeps."), &[MEMORY])
        .await;
    rig.environment.embedding_model = Some("meanings".to_owned());
    let library = rig.reopen().await;
    let mut player = Player::open(&library, id).await;
    let outcome = player.play("I wake the mastiff.").await;
    assert!(
        outcome
            .notices()
            .iter()
            .any(|notice| notice.contains("does not embed"))
    );
    assert!(
        rig.server
            .last_request()
            .last()
            .contains("A mastiff sleeps.")
    );
    assert!(library.recaller(id).await.is_err());
}
