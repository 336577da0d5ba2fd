//! `footlight story`, and the list of stories.

use footlight_tests::{QUAY, Rig};
use serde_json::json;

use crate::run;

#[tokio::test]
async fn a_story_is_renamed_duplicated_deleted_restored_and_purged() {
    let rig = Rig::new().await;
    let id = rig.create(QUAY, &[]).await.unwrap().to_string();
    let ask = async |line: &str| run(&rig, &Vec::from_iter(line.split(' ')), "").await;
    let names = async |options: &str| {
        let listed = ask(&format!("list stories --json {options}")).await.json();
        json!(Vec::from_iter(
            listed.as_array().unwrap().iter().map(|row| &row["name"])
        ))
    };

    let renamed = ask(&format!("story rename {id} Ebb --json")).await.json();
    assert_eq!(renamed, json!({ "story": id, "name": "Ebb" }));
    let copy = ask("story duplicate ebb --title 潮水 --json").await.json();
    assert_eq!(names("--sort title").await, json!(["Ebb", "潮水"]));
    assert_eq!(names("--search 潮").await, json!(["潮水"]));
    assert_eq!(ask("list worlds --deleted").await.status, 2);

    assert!(
        ask("story purge ebb")
            .await
            .error
            .contains("No deleted story")
    );
    assert!(ask("story delete ebb").await.out.contains("story restore"));
    assert_eq!(names("--deleted").await, json!(["Ebb"]));
    let refused = ask("play ebb").await;
    assert!(refused.status == 1 && refused.error.contains("has been deleted"));
    assert_eq!(ask("story restore ebb --json").await.json(), renamed);

    ask("story delete 潮水").await;
    let erased = ask("story purge --all --json").await.json();
    assert_eq!(erased, json!({ "erased": [copy] }));
    assert_eq!(names("--deleted").await, json!([]));
    assert_eq!(names("--sort length").await, json!(["Ebb"]));
}
