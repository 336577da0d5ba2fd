//! `footlight model pictures` and `draw`.

use footlight_scenario::server::png;
use footlight_tests::{Answer, Server};
use serde_json::{Value, json};

use super::{KEY, model, run, set_up};

#[tokio::test]
async fn a_picture_model_is_chosen_examined_tried_and_turned_off() {
    let (rig, easel) = (set_up(KEY).await, Server::start().await);
    let file = rig.write("out/heron.png", "old");
    let draw = format!("model draw Heron --shape portrait -o {}", file.display());
    let unset = run(&rig, &draw, "").await;
    assert!(unset.error.contains("No model is chosen for pictures"));

    let line = format!("model pictures {} --name easel --json", easel.url);
    let chosen = run(&rig, &line, "sk-easel\n").await.json();
    assert_eq!(
        chosen,
        json!({ "profile": "easel pictures", "model": "scripted" })
    );
    let again = model(&rig, "pictures easel --model painter --size 1344x768").await;
    assert_eq!(again["profile"], "easel pictures");
    let listed = model(&rig, "list --pictures").await;
    assert_eq!(
        listed,
        json!([{ "id": "scripted", "sizes": ["1024x1024", "1536x1024"] }])
    );
    let examined = run(&rig, "doctor", "").await;
    assert!(
        examined.out.contains("painter is not among"),
        "{}",
        examined.out
    );
    let nowhere = run(&rig, &format!("{draw}/in/a/file.png"), "").await;
    assert!(nowhere.error.contains("cannot be written"));
    assert!(easel.picture_requests().is_empty());

    easel.answer_picture(Answer::text("Not one"));
    assert_eq!(run(&rig, &draw, "").await.status, 1);
    assert_eq!(std::fs::read(&file).unwrap(), b"old");
    easel.answer_picture(Answer::picture("heron"));
    let drawn = run(&rig, &format!("{draw} --json"), "").await.json();
    assert_eq!(
        (&drawn["format"], &drawn["width"]),
        (&json!("png"), &json!(8))
    );
    assert_eq!(std::fs::read(&file).unwrap(), png("heron"));
    let request = easel.picture_requests().remove(1);
    assert_eq!(request.authorization.as_deref(), Some("Bearer sk-easel"));
    assert_eq!(
        request.body,
        json!({ "model": "painter", "prompt": "Heron", "size": "768x1344" })
    );

    model(&rig, "pictures --off").await;
    assert_eq!(model(&rig, "status").await["roles"]["image"], Value::Null);
}

#[tokio::test]
async fn a_workflow_is_read_from_its_file_and_kept() {
    let rig = set_up(KEY).await;
    let file = rig.write("flow.json", r#"{"nodes": [], "links": []}"#);
    let (address, path) = (&rig.server.url, file.display());
    let line = format!("model pictures comfyui --address {address} --workflow {path}");
    let refused = run(&rig, &line, "").await;
    assert!(refused.error.contains("Export (API)"), "{}", refused.error);

    rig.write(
        "flow.json",
        r#"{"6": {"class_type": "A", "inputs": {"text": "%prompt%"}}}"#,
    );
    assert_eq!(run(&rig, &line, "").await.status, 0);
    std::fs::remove_file(&file).unwrap();
    let status = model(&rig, "status").await;
    let mut profiles = status["profiles"].as_array().unwrap().iter();
    let saved = profiles.find(|it| it["users"] == json!(["image"])).unwrap();
    assert!(
        saved["settings"]["workflow"]
            .as_str()
            .unwrap()
            .contains("%prompt%")
    );
}

#[tokio::test]
async fn going_back_to_a_server_keeps_its_price() {
    let rig = footlight_tests::Rig::new().await;
    let choose = |name: &str| {
        let address = format!("{}/{name}", rig.server.url);
        format!("model pictures {address} --name {name} --model painter --no-key")
    };
    for line in [choose("easel"), choose("slate")] {
        assert_eq!(run(&rig, &line, "").await.status, 0, "{line}");
    }
    let models = rig.library.models();
    let pricing = models.change(|settings| {
        let easel = settings.profiles.get_mut("easel pictures").unwrap();
        Ok(easel.profile.set("picture_price", "0.02")?)
    });
    pricing.await.unwrap();
    assert_eq!(run(&rig, &choose("easel"), "").await.status, 0);
    let settings = rig.reopen().await.models().settings();
    assert_eq!(settings.roles["image"], "easel pictures");
    assert_eq!(settings.profiles.len(), 2);
}
