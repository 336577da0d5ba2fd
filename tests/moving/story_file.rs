//! The `.footlight` file.

mod round_trip;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use footlight_engine::Arrival;
use footlight_engine::domain::{StoryId, Tree, TreeTurn, Turn, TurnKind};
use footlight_tests::{Player, Rig};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

async fn export(rig: &Rig, story: StoryId) -> PathBuf {
    let path = rig.write("out/story.footlight", "");
    rig.library.export(story, &path).await.unwrap();
    path
}

/// A copy of a file in which one part has been changed.
fn altered(path: &Path, part: &str, change: impl Fn(&str) -> String) -> PathBuf {
    let to = path.with_file_name("altered.footlight");
    let mut from = ZipArchive::new(File::open(path).unwrap()).unwrap();
    let mut zip = ZipWriter::new(File::create(&to).unwrap());
    for index in 0..from.len() {
        let (mut file, mut bytes) = (from.by_index(index).unwrap(), Vec::new());
        let name = file.name().unwrap().into_owned();
        file.read_to_end(&mut bytes).unwrap();
        if name == part {
            bytes = change(str::from_utf8(&bytes).unwrap()).into();
        }
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
    to
}

#[tokio::test]
async fn a_story_that_is_there_gains_only_what_it_lacks() {
    let (here, there) = (Rig::new().await, Rig::new().await);
    let mut player = here.play(&[]).await;
    let id = player.id;
    let carry = async |copy: bool| {
        let file = export(&here, id).await;
        there
            .library
            .import_archive(&file, copy.then_some(footlight_tests::COPY))
            .await
            .unwrap()
    };
    assert_eq!(carry(false).await.outcome, Arrival::New);
    let again = carry(false).await;
    assert_eq!((again.outcome, again.warnings), (Arrival::Same, vec![]));

    here.server.reply("It opens.");
    player.play("Knock.").await;
    assert_eq!(carry(false).await.outcome, Arrival::Added { turns: 1 });
    let mut other = Player::open(&there.library, id).await;
    assert_eq!(other.texts().await, player.texts().await);

    here.server.reply("Dark.");
    player.play("Enter.").await;
    there.server.reply("Rain.");
    other.play("Leave.").await;
    assert_eq!(carry(false).await.outcome, Arrival::Added { turns: 1 });
    assert_eq!(other.texts().await[4], "Rain.");
    other.enter("/goto From the file").await;
    assert_eq!(other.texts().await, player.texts().await);

    let copy = carry(true).await;
    assert!(copy.story != id && copy.title.ends_with("(copy)"));
    let copy = Player::open(&there.library, copy.story).await;
    assert_eq!(copy.texts().await, player.texts().await);
}

#[tokio::test]
async fn a_file_neither_carries_nor_sets_a_path() {
    let (here, there) = (Rig::new().await, Rig::new().await);
    let world = here.copy_quay();
    let id = here.create(&world, &[]).await.unwrap();
    let file = altered(&export(&here, id).await, "authored.jsonl", |text| {
        assert!(!text.contains(&world) && text.contains(r#""source":null"#));
        text.replace(r#""source":null"#, r#""source":"/planted""#)
            .replace(r#""prompts":null"#, r#""prompts":"elsewhere""#)
    });
    there.library.import_archive(&file, None).await.unwrap();
    let store = crate::wandering::store(&there).await;
    let records = store.all_authored(id).await.unwrap();
    assert!(records.iter().all(|it| !it.body.contains("/planted")));
    let opened = Player::open(&there.library, id).await.opening;
    assert!(opened.notices().concat().contains("“elsewhere” is missing"));
}

#[tokio::test]
async fn a_bad_file_is_refused_with_its_fault_and_leaves_nothing() {
    let (here, there) = (Rig::new().await, Rig::new().await);
    let mut player = here.play(&[]).await;
    here.server.reply("It opens.");
    player.play("Knock.").await;
    let file = export(&here, player.id).await;
    let refusal = async |file: PathBuf| {
        let refused = there.library.import_archive(&file, None).await;
        refused.unwrap_err().to_string()
    };
    let (head, bomb) = (player.story.head.turn.0.to_string(), " ".repeat(33 << 20));
    let cycle = format!(r#""parent":"{head}""#);
    let unknown = StoryId::generate().to_string();
    for (part, from, to, fault) in [
        (
            "footlight.json",
            r#""version": 1"#,
            r#""version": 7"#,
            "version 7",
        ),
        ("footlight.json", &head, &unknown, "its head is not"),
        (
            "turns.jsonl",
            r#""parent":null"#,
            &cycle,
            "turn 1 is out of place",
        ),
        (
            "turns.jsonl",
            r#""position":2"#,
            r#""position":9"#,
            "leaves a gap",
        ),
        (
            "turns.jsonl",
            r#"{"shared":"scene"}"#,
            r#""badges""#,
            "wrong form",
        ),
        ("turns.jsonl", r#""played""#, "3", "line 2 of turns.jsonl"),
        ("turns.jsonl", "\n", &bomb, "unpacks to more"),
        (
            "authored.jsonl",
            r#""seating""#,
            r#""grant""#,
            "story's seating",
        ),
    ] {
        let said = refusal(altered(&file, part, |text| text.replacen(from, to, 1))).await;
        assert!(said.contains(fault), "{fault}: {said}");
    }
    let bytes = fs::read(&file).unwrap();
    let short = here.write("out/short", &bytes[..bytes.len() / 2]);
    assert!(footlight_engine::is_archive(&short));
    assert!(refusal(short).await.contains("cut short"));
    assert_eq!(there.library.stories().await.unwrap(), []);
}

#[tokio::test]
async fn a_refused_file_leaves_a_deleted_story_deleted() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let deleted = rig.create(&world, &[]).await.unwrap();
    let other = rig.create(&world, &[]).await.unwrap();
    rig.library.delete_story(deleted).await.unwrap();
    let file = altered(&export(&rig, other).await, "footlight.json", |text| {
        text.replace(&other.0.to_string(), &deleted.0.to_string())
    });
    rig.library.import_archive(&file, None).await.unwrap_err();
    assert_eq!(rig.library.stories().await.unwrap().len(), 1);
}

#[tokio::test]
async fn pictures_travel_with_the_story() {
    let (here, there) = (Rig::new().await, Rig::new().await);
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;
    let opening = TreeTurn::new(Turn::new(TurnKind::Opening), None);
    let tree = Tree {
        head: opening.turn.id,
        turns: vec![opening],
        marks: Vec::new(),
    };
    let new = here.new_story(&here.copy_quay(), &[]).unwrap();
    let pictures = vec![here.write("out/picture", svg)];
    let created = here.library.create_from_tree(&new, tree, vec![], pictures);
    let id = created.await.unwrap();
    let file = export(&here, id).await;
    there.library.import_archive(&file, None).await.unwrap();

    let mut arrived = Vec::new();
    for hash in crate::wandering::store(&there)
        .await
        .pictures_of(id)
        .await
        .unwrap()
    {
        arrived.extend(there.library.picture(&hash).await.unwrap());
    }
    assert!(arrived.contains(&svg.into()));
}
