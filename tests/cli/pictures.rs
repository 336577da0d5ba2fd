//! Pictures in the terminal.

use footlight_scenario::server::png;
use footlight_tests::{Answer, QUAY, Rig};

use crate::{finish, footlight, run};

#[tokio::test(flavor = "multi_thread")]
async fn a_picture_is_announced_listed_redrawn_and_saved() {
    let rig = Rig::new().await;
    let setup = ["/with illustrator", "/set illustrator.limit=1"];
    let story = rig.create(QUAY, &setup).await.unwrap().to_string();
    rig.server.reply("A gull lands. <pic prompt=\"a gull\"/>");
    for name in ["gull", "tern"] {
        rig.server.answer_picture(Answer::picture(name));
    }
    let mut play = footlight(&rig, &["play", &story]);
    play.env("FOOTLIGHT_IMAGE_MODEL", "painter");
    let played = finish(play, "I wait.\n/wait\n/redraw 1 a tern\n/wait\n/pictures\n").await;
    assert!(
        played.error.contains("Drew picture 1. Entry 2: a gull"),
        "{}",
        played.error
    );
    assert!(played.out.contains("1. Entry 2: a tern") && !played.out.contains("<pic"));

    let listed = run(&rig, &["pictures", &story, "--json"], "").await.json();
    assert_eq!(
        (&listed[0]["number"], &listed[0]["prompt"]),
        (&1.into(), &"a tern".into())
    );
    let folder = rig.write("out/other", "").with_file_name("new");
    let saved = run(
        &rig,
        &["pictures", &story, "--save", folder.to_str().unwrap()],
        "",
    )
    .await;
    assert!(saved.out.trim().ends_with(".png"), "{}", saved.error);
    assert_eq!(std::fs::read(saved.out.trim()).unwrap(), png("tern"));
    let missing = run(&rig, &["pictures", &story, "7"], "").await;
    assert_eq!(
        (missing.status, missing.error.trim()),
        (1, "The story has no such picture.")
    );
}
