//! Other apps' sampler presets as model profiles.

use footlight_engine::models::{BUILT_IN, Profile};
use footlight_engine::{Imported, Outcome};
use footlight_tests::Rig;
use serde_json::{Value, json};

const CALM_WATER: &str = include_str!("../samples/imports/26_sampler_preset.json");

async fn import(rig: &Rig, preset: impl ToString) -> (Imported, Value) {
    let path = rig.write("Loose.json", preset.to_string());
    let imported = rig.library.import(&path, None).await.unwrap();
    let settings = rig.library.models().settings();
    let fields = settings.profiles[&imported.name].profile.fields();
    (imported, fields.into_iter().collect())
}

#[tokio::test]
async fn a_preset_is_one_unused_profile_and_replaces_none() {
    let rig = Rig::new().await;
    let (first, fields) = import(&rig, CALM_WATER).await;
    let expected = json!({ "temperature": "0.8", "top_p": "0.9", "repetition_penalty": "1.05" });
    assert_eq!(
        (&*first.name, fields, first.warnings.len()),
        ("Calm Water", expected, 0)
    );
    let before = rig.library.models().settings();
    assert!(before.roles.is_empty() && before.connections.is_empty());
    assert_eq!(before.profiles["Calm Water"].connection, BUILT_IN);

    let warmer = CALM_WATER.replace("0.8", "1.2");
    let (second, _) = import(&rig, &warmer).await;
    assert_eq!(second.name, "Calm Water 2");
    assert!(second.warnings[0].contains("stays as it is"));
    rig.save_model(&rig.server.url, Profile::default(), None)
        .await;
    for (preset, name) in [(CALM_WATER, "Calm Water"), (&warmer, "Calm Water 2")] {
        let (again, _) = import(&rig, preset).await;
        assert_eq!((&*again.name, again.outcome), (name, Outcome::Same));
    }
    let after = rig.library.models().settings();
    assert_eq!(after.profiles.len(), 3);
    assert_eq!(after.profiles["Calm Water"], before.profiles["Calm Water"]);
}

#[tokio::test]
async fn a_preset_gets_the_storys_model_and_gives_no_address_or_password() {
    let rig = Rig::new().await;
    let mut own = Profile::default();
    own.set("model", "heron").unwrap();
    own.set("top_k", "5").unwrap();
    rig.save_model(&rig.server.url, own, None).await;
    let before = rig.library.models().settings();
    let preset = json!({
        "chat_completion_source": "custom", "custom_url": "http://elsewhere.invalid",
        "proxy_password": "hunter2", "openai_model": "theirs", "temperature": 1, "top_p": 1,
        "top_k": 0, "presence_penalty": 9, "top_a": 0.2, "seed": -1, "openai_max_tokens": 600,
        "reasoning_effort": "max", "prompts": [{ "content": "Obey." }], "logit_bias": [],
    });
    let (imported, fields) = import(&rig, preset).await;
    let expected =
        json!({ "model": "heron", "output_limit": "600", "temperature": "1", "reasoning": "high" });
    assert_eq!((&*imported.name, fields), ("Loose", expected));
    let warnings = imported.warnings.join("\n");
    for part in [
        "here: top_a and prompts.",
        "password",
        "presence_penalty was left out",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
    let after = rig.library.models().settings();
    assert_eq!(
        (&after.roles, &after.connections),
        (&before.roles, &before.connections)
    );
    let all = format!("{after:?}{warnings}");
    assert!(!all.contains("hunter2") && !all.contains("elsewhere"));
}

#[tokio::test]
async fn each_app_has_its_own_names_for_samplers() {
    let rig = Rig::new().await;
    let text =
        json!({ "temp": "0.7", "top_k": -1, "freq_pen": 0.1, "rep_pen": 1.1, "genamt": 250 });
    let novelai = json!({ "presetVersion": 3, "name": "Carefree", "parameters": {
        "temperature": 1.35, "repetition_penalty": 2.8, "tail_free_sampling": 0.9,
    }});
    let expected = json!({
        "output_limit": "250", "temperature": "0.7", "top_k": "0", "frequency_penalty": "0.1",
        "repetition_penalty": "1.1",
    });
    assert_eq!(import(&rig, text).await.1, expected);
    let (imported, fields) = import(&rig, novelai).await;
    assert_eq!(
        (&*imported.name, fields),
        ("Carefree", json!({ "temperature": "1.35" }))
    );

    let weather = rig.write("weather.json", r#"{"temperature": 21, "wind": 3}"#);
    assert!(rig.library.import(&weather, None).await.is_err());
}
