//! A story as a SillyTavern chat.

use super::*;

fn messages(chat: &str) -> Vec<Value> {
    let lines = chat.split('\n');
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[tokio::test]
async fn an_imported_chat_comes_back_the_same() {
    let line = |number: usize| {
        let swipes = [format!("{number}a"), format!("{number}b\n\n\nc")];
        json!({
            "name": if number.is_multiple_of(3) { "Ada" } else { "Orla" }, "is_user": number.is_multiple_of(3),
            "mes": swipes[number % 2], "swipes": swipes, "swipe_id": number % 2,
            "swipe_info": [{ "send_date": number, "extra": { "reasoning": "tide" } }],
        })
    };
    // It is longer than a page.
    let long = String::from_iter((0..520).map(|number| format!("{}\n", line(number))));
    let samples = ["21_chat_swipes.jsonl", "22_chat_bom_crlf_dates.jsonl"];
    let samples = samples.map(|name| fs::read(sample(name)).unwrap());
    let (here, there) = (Rig::new().await, Rig::new().await);
    let mut chat = String::new();
    for file in samples.into_iter().chain([long.into_bytes()]) {
        let story = imported(&here, file).await;
        chat = exported(&here, story, "out.jsonl").await;
        let again = imported(&there, &chat).await;
        assert_eq!(exported(&there, again, "out.jsonl").await, chat);
        let first = here.library.transcript(story).await.unwrap();
        let second = there.library.transcript(again).await.unwrap();
        assert_eq!(first.entries, second.entries);
        assert_eq!((first.note, first.player), (second.note, second.player));
    }
    for (number, message) in messages(&chat)[1..].iter().enumerate() {
        for key in ["name", "is_user", "mes", "swipes", "swipe_id"] {
            assert_eq!(message[key], line(number)[key], "{number}");
        }
    }
}

#[tokio::test]
async fn hidden_lines_narration_and_the_note_are_as_sillytavern_writes_them() {
    let rig = Rig::new().await;
    let story = imported(&rig, fs::read(sample("21_chat_swipes.jsonl")).unwrap()).await;
    let chat = messages(&exported(&rig, story, "out.jsonl").await);
    let header = json!({
        "user_name": "Traveller", "character_name": "Orla Quillfen",
        "chat_metadata": { "note_prompt": "Keep the fog close." },
    });
    assert_eq!(chat[0], header);
    assert_eq!(
        chat[3]["swipes"],
        json!(["No.", "Maybe.", "For two coins."])
    );
    let hidden = chat[1..].iter().map(|message| message["is_system"] == true);
    assert!(hidden.eq([false, false, false, true, false, false]));
    assert_eq!(chat[5]["extra"]["type"], "narrator");
}

#[tokio::test]
async fn attempts_at_any_turn_are_swipes_as_the_player_left_them() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    for (thought, text) in [("tide", "No."), ("wind", "Maybe."), ("moon", "Yes.")] {
        rig.server.answer(Answer::reasoning(thought).then(text));
    }
    player.play("/say May I?").await;
    player.enter("/edit last Never.").await;
    player.play("/retry").await;
    player.play("/retry").await;
    player.enter("/reply 2").await;
    rig.server.reply("It rains.");
    player.enter("/seat host").await;
    player.play("/direct Make it rain.").await;
    player.enter("/edit 2 Perhaps.").await;

    let file = exported(&rig, player.id, "out.jsonl").await;
    let chat = messages(&file);
    let texts = [
        "Fog lies on the quay.",
        "“May I?”",
        "Perhaps.",
        "(OOC: Make it rain.)",
        "It rains.",
    ];
    assert!(
        chat[1..]
            .iter()
            .map(|it| it["mes"].as_str().unwrap())
            .eq(texts),
        "{file}"
    );
    let reply = &chat[3];
    assert_eq!(
        json!([reply["swipes"], reply["swipe_id"], reply["name"]]),
        json!([["Never.", "Perhaps.", "Yes."], 1, "Narrator"])
    );
    assert_eq!(reply["swipe_info"][2]["extra"]["reasoning"], "moon");
    assert!(
        reply["swipe_info"][0]["send_date"]
            .as_str()
            .unwrap()
            .ends_with('Z')
    );
    assert!(reply["extra"]["type"].is_null() && chat[5]["swipes"].is_null());

    let again = imported(&rig, &file).await;
    assert_eq!(exported(&rig, again, "again.jsonl").await, file);
}
