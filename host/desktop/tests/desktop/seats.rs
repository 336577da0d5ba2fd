use footlight_engine::NewStory;
use footlight_engine::domain::{ActionKind, Body, RecordId};
use footlight_tests::Rig;

use crate::play::{played, playing};
use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn the_selectors_choose_who_acts_and_how() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    rig.write(
        "world/characters/characters.yaml",
        "- {id: wren, name: Wren, playable: true}\n- {id: ilse, name: Ilse, playable: true}\n\
         - {id: odo, name: Odo Farrow}\n",
    );
    let mut story = NewStory::new(rig.library.find_world(&world).unwrap());
    story.companions = vec![RecordId("ilse".to_owned())];
    let (story, _) = rig.library.create(&story).await.unwrap();
    let window = Window::open(&rig.library, Some(story));

    window.press("Current character").await;
    window.press("Ilse").await;
    window.holds("Current character", "Ilse").await;
    window.press("Kind of input").await;
    window.press("Think").await;
    window.send("He is lying.").await;
    window.sees("Ilse thinks").await;
    window.until_idle().await;

    let entries = rig.library.transcript(story).await.unwrap().entries;
    let Body::Action(action) = &entries[1].body else {
        panic!("the second entry is the action");
    };
    assert_eq!(
        (action.actor.name.as_str(), action.kind),
        ("Ilse", ActionKind::Think)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_host_directs_and_a_spectator_only_advances() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &[]).await;
    window.press("You").await;
    window.press("Fewer automatic rounds").await;
    window.sees("Up to 2").await;
    assert!(!window.can_press("Advance"));

    window.press("Host").await;
    window.sees("Advance").await;
    window.send("A bell rings.").await;
    window.sees("Direction").await;
    window.until_idle().await;

    window.press("Spectator").await;
    window.sees("You watch").await;
    assert!(!window.can_press("Send") && !window.can_press("Edit reply"));
    window.press("Advance").await;
    window.until_idle().await;
    assert_eq!(
        played(&rig, story).await,
        ["A bell rings.", "Reply 1.", "Reply 2."]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn an_author_directs_and_writes() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &[]).await;
    window.press("You").await;
    window.press("Author").await;
    window.holds("Kind of input", "Direct").await;
    window.press("Kind of input").await;
    window.press("Write").await;
    window.send("The bell rang twice.").await;
    window.sees("Written by you").await;
    window.until_idle().await;

    let entries = rig.library.transcript(story).await.unwrap().entries;
    assert!(matches!(&entries[1].body, Body::Action(action) if action.kind == ActionKind::Write));
}
