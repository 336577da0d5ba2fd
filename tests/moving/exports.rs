//! Exporting stories and what is in the vault, and where a file may go.

mod chats;
mod reading;
mod vault;

use std::fs;
use std::path::PathBuf;

use footlight_engine::domain::{Key, Space, StoryId, Turn, TurnKind, Write};
use footlight_store::Store;
use footlight_tests::{Answer, QUAY, Rig};
use serde_json::{Value, json};

fn sample(name: &str) -> PathBuf {
    PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "samples/imports", name])
}

async fn exported(rig: &Rig, story: StoryId, name: &str) -> String {
    let path = rig.write(name, "What was there.");
    rig.library.export(story, &path).await.unwrap();
    fs::read_to_string(path).unwrap()
}

async fn imported(rig: &Rig, chat: impl AsRef<[u8]>) -> StoryId {
    let path = rig.write("in.jsonl", chat);
    let imported = rig.library.import(&path, None).await.unwrap();
    imported.story.unwrap()
}

#[tokio::test]
async fn a_failed_export_leaves_the_old_file_and_nothing_else() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let path = rig.write("out/story.MD", "What was there.");
    assert!(
        rig.library
            .export(StoryId::generate(), &path)
            .await
            .is_err()
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "What was there.");
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    rig.library.export(story, &path).await.unwrap();
    assert!(
        fs::read_to_string(&path)
            .unwrap()
            .starts_with("# The Quay\n")
    );
}

#[tokio::test]
async fn a_place_that_cannot_take_the_file_is_refused_with_its_cause() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let folder = rig.write("folder.txt/inside", "").with_file_name("");
    let mut cases = vec![
        (folder.join("story.pdf"), ".md or .txt"),
        (folder.join("story"), "no extension"),
        (folder.join("absent/story.md"), "folder does not exist"),
        (folder.clone(), "a folder or a device"),
        (rig.write("home/plugins/notes.md", ""), "its own files"),
    ];
    #[cfg(unix)]
    {
        let link = folder.join("link.txt");
        std::os::unix::fs::symlink(rig.home().join("library.db"), &link).unwrap();
        cases.push((link, "its own files"));
        for secret in ["sync.json", "backup-seal"] {
            let link = folder.join(format!("{secret}.txt"));
            let own = rig.write(&format!("home/{secret}"), "{}");
            std::os::unix::fs::symlink(own, &link).unwrap();
            cases.push((link, "its own files"));
        }
    }
    for (path, cause) in cases {
        let error = rig.library.export(story, &path).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let beside = rig.home().join("story.txt");
    rig.library.export(story, &beside).await.unwrap();
}
