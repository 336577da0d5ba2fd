//! The activation cases of the sample lorebooks, from their import to the narrator's request.

use std::fs;
use std::path::Path;

use footlight_tests::{Player, QUAY, Rig};
use serde_json::Value;

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[tokio::test]
async fn every_activation_case_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/imports");
    let expected = read(&folder.join("expected.json"));
    let (rig, mut cases) = (Rig::new().await, 0);
    for (file, facts) in expected["files"].as_object().unwrap() {
        let Some(activation) = facts["activation"].as_array() else {
            continue;
        };
        let setup = [
            "/with lorebook",
            "/set lorebook.scanDepth=1",
            "/set lorebook.includeNames=off",
        ];
        let id = rig.create(QUAY, &setup).await.unwrap();
        rig.library
            .import(&folder.join(file), Some(id))
            .await
            .unwrap();
        let book = read(&folder.join(file));
        let mut player = Player::open(&rig.library, id).await;
        for case in activation {
            player
                .enter(&format!("/set lorebook.recursion={}", case["recursion"]))
                .await;
            player.play(case["text"].as_str().unwrap()).await;
            let request = rig.server.last_request().text();
            let entries = book["entries"].as_object().unwrap().values();
            let sent = entries.filter(|entry| request.contains(entry["content"].as_str().unwrap()));
            let uids: Value = sent.map(|entry| entry["uid"].clone()).collect();
            assert_eq!(uids, case["uids"], "{file}: {}", case["text"]);
            player.enter("/undo").await;
            cases += 1;
        }
    }
    assert_eq!(cases, 13);
}
