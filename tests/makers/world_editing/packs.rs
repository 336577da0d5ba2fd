use std::fs;

use footlight_engine::content::editing::differences;
use footlight_engine::domain::Seat;
use footlight_engine::{CompositionChange, NewStory};
use footlight_tests::{QUAY, Rig};

fn with_pack(story: &NewStory, pack: &str) -> NewStory {
    NewStory {
        pack: pack.to_owned(),
        ..NewStory::new(story.world.clone())
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_saved_pack_composes_to_the_same_plugins_settings_and_seat() {
    let rig = Rig::new().await;
    let library = &rig.library;
    let mut story = NewStory::new(library.find_world(QUAY).unwrap());
    story.pack = "ensemble".to_owned();
    story.seat = Some(Seat::Host);
    for (plugin, on) in [("memory", false), ("guide", false), ("dice", true)] {
        library.change_new_story(
            &mut story,
            CompositionChange::parse_switch(plugin, on).unwrap(),
        );
    }
    let lorebook = "lorebook".parse().unwrap();
    story.choices.set(
        &lorebook,
        "budget",
        footlight_engine::content::SettingValue::Integer(40),
    );

    let saved = library
        .save_pack(&story, " Off: \"the\" Rails 🎲 ")
        .await
        .unwrap();
    assert_eq!(saved.path, rig.home().join("packs/off-the-rails.yaml"));
    assert_eq!(saved.caveat, None);
    let text = fs::read_to_string(&saved.path).unwrap();
    assert!(text.contains("  lorebook:\n    budget: 40\n"), "{text}");
    assert_eq!(
        library.catalog().pack(&saved.id).unwrap().name,
        "Off: \"the\" Rails 🎲"
    );

    let again = with_pack(&story, &saved.id);
    let (before, after) = (
        library.preview(&story).unwrap(),
        library.preview(&again).unwrap(),
    );
    assert_eq!(differences(&before, &after), [""; 0]);
    assert_eq!(library.seat_of(&again), Seat::Host);
    let usual = library.preview(&with_pack(&story, "ensemble")).unwrap();
    assert_eq!(differences(&before, &usual).len(), 4);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_saved_pack_takes_the_place_of_no_other() {
    let rig = Rig::new().await;
    let library = &rig.library;
    let story = NewStory::new(library.find_world(QUAY).unwrap());
    let theirs = rig.write("home/packs/brisk.yaml", "not: [a pack");

    assert_eq!(
        library.save_pack(&story, "Brisk").await.unwrap().id,
        "brisk-2"
    );
    assert_eq!(fs::read_to_string(theirs).unwrap(), "not: [a pack");
    let refused = library.save_pack(&story, "brisk").await.unwrap_err();
    assert!(refused.to_string().contains("already a pack called Brisk"));
    assert_eq!(
        library.save_pack(&story, "Ensemble!").await.unwrap().id,
        "ensemble-2"
    );
    assert_eq!(
        library.save_pack(&story, "../../夜").await.unwrap().id,
        "夜"
    );
    assert!(library.save_pack(&story, "  ").await.is_err());
}

#[tokio::test(flavor = "multi_thread")]
async fn saving_in_play_says_where_the_file_is_and_what_the_world_overrules() {
    let rig = Rig::new().await;
    rig.write("fen/WORLD.md", "A fen.");
    let world = rig.write(
        "fen/world.yaml",
        "name: The Fen\nsummary: Wet.\npluginSettings: {narrator: {tense: present}}\n",
    );
    let mut player = rig
        .play_in(world.to_str().unwrap(), &["/set narrator.tense=past"])
        .await;
    let outcome = player.enter("/save-pack Plain").await;
    let said = outcome.notices().concat();
    assert!(
        said.contains(
            rig.home()
                .join("packs")
                .join("plain.yaml")
                .to_str()
                .unwrap()
        ),
        "{said}"
    );
    assert!(
        said.contains("The Fen will keep its own choices for: Narrator."),
        "{said}"
    );
}
