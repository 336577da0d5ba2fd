//! A story as Markdown and as text.

use footlight_engine::domain::{Chapter, Illustration};
use footlight_engine::vault::{VaultKind, blank_item, read_picture};

use super::*;

#[tokio::test]
async fn a_reader_gets_the_story_and_nothing_from_behind_it() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.enter("/note Odo is lying.").await;
    let reply = "[mood: grim]\nThe door *sticks*.\n\nOdo: Come in.";
    rig.server
        .answer(Answer::reasoning("He is the forger.").then(reply));
    player.play("I knock.\nTwice.").await;
    rig.server.reply("He nods.");
    player.play("/say Thanks.").await;
    player.enter("/seat host").await;
    rig.server.reply("It rains.");
    player.play("/direct Make it rain.").await;
    insta::assert_snapshot!(exported(&rig, player.id, "out.txt").await, @r"
    The Quay
    ========

    Fog lies on the quay.

    > Wren Calloway: I knock.
    > Twice.

    The door *sticks*.

    Odo Farrow: Come in.

    > Wren Calloway: “Thanks.”

    He nods.

    It rains.
    ");
    let markdown = exported(&rig, player.id, "out.md").await;
    let expected = "> **Wren Calloway:** I knock.  \n> Twice.\n\nThe door *sticks*.\n\n\
                    **Odo Farrow:** Come in.\n";
    assert!(markdown.contains(expected), "{markdown}");
}

#[tokio::test]
async fn markdown_has_chapters_and_pictures_and_no_markup_of_the_storys_own() {
    let rig = Rig::new().await;
    let text = "# <script>\u{1b}\n1. [a](b)\n\n* `c` &amp;\n\n    ---";
    let lines = [
        json!({ "name": "[Orla]", "mes": text }),
        json!({ "name": "[Orla]", "mes": "Hidden.", "is_system": true }),
        json!({ "name": "[Orla]", "mes": "A lamp.\n\nA door." }),
    ];
    let story = imported(&rig, lines.map(|line| line.to_string()).join("\n")).await;
    let (picture, bytes) = read_picture(&sample("10_no_card.png")).await.unwrap();
    let mut holder = blank_item(VaultKind::Persona, "Holder");
    holder.picture = Some(picture.clone());
    rig.library
        .vault()
        .save_one(holder.into(), &[bytes])
        .await
        .unwrap();

    let store = Store::open(&rig.home().join("library.db")).await.unwrap();
    let head = store.status(story).await.unwrap().head;
    let write = |space, key: String, value| Write {
        key: Key::stored(&space, &key),
        value,
    };
    let turn = Turn {
        corrections: vec![
            write(
                Space::Chapters,
                Chapter::key(0),
                json!({ "start": 0, "end": 1, "title": "Low\n#tide", "summary": "Unread." }),
            ),
            write(
                Space::Illustrations,
                Illustration::key(2, 0),
                json!({ "picture": picture, "prompt": "A [lamp]", "anchor": "a LAMP" }),
            ),
        ],
        ..Turn::new(TurnKind::Corrected)
    };
    store.commit(head, head, &turn).await.unwrap();

    let markdown = exported(&rig, story, "out.md").await;
    let (text, data) = markdown.split_once("base64,").unwrap();
    assert!(data.starts_with("iVBOR"));
    insta::assert_snapshot!(text.replace("  \n", "⏎\n"), @r"
    # \[Orla\]

    ## Chapter 1: Low \#tide

    **\[Orla\]:** \# \<script>⏎
    1\. \[a\](b)

    \* \`c\` \&amp;

    \---

    ## Chapter 2

    **\[Orla\]:** A lamp.

    ![A \[lamp\]][picture-1]

    A door.

    [picture-1]: data:image/png;
    ");
}
