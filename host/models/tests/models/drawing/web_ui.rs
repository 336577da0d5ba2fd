//! A1111.

use super::*;

const TXT2IMG: &str = "/sdapi/v1/txt2img";
const PROGRESS: &str = "/internal/progress";
const INTERRUPT: &str = "/sdapi/v1/interrupt";

#[tokio::test]
async fn it_draws_with_a_name_and_password_and_lists_its_checkpoints() {
    let server = Server::start().await;
    let answer = json!({ "images": [base64(&png())], "parameters": {}, "info": "{}" });
    let listed = json!([{ "title": "bard.safetensors [6ce0161689]", "model_name": "bard" }]);
    server.on(TXT2IMG, Reply::ok(answer));
    server.on("/sdapi/v1/sd-models", Reply::ok(listed));
    let connection = painter(&server, "a1111", &[]).client.connection().clone();
    let model = server.client_with(|setup| {
        (setup.connection, setup.key) = (connection, Some("wren:sesame"));
        setup.profile.set("size", "512x512").unwrap();
        setup.profile.set("extra", r#"{"steps":8}"#).unwrap();
    });
    assert_eq!(model.draws(&request()).await.bytes, png());
    let sent = server.only(TXT2IMG);
    assert_eq!(
        sent.headers["authorization"],
        format!("Basic {}", base64(b"wren:sesame"))
    );
    let body = sent.json();
    assert_eq!(
        body,
        json!({
            "prompt": "A heron", "negative_prompt": "blur", "width": 768, "height": 512,
            "seed": 7, "steps": 8, "override_settings": { "sd_model_checkpoint": "bard" },
            "override_settings_restore_afterwards": false, "force_task_id": body["force_task_id"],
        })
    );
    assert_eq!(model.client.models().await.unwrap()[0].id, "bard");
    assert_has(
        &model.resolve().await.unwrap_err().to_string(),
        "only draws",
    );
    assert!(server.received(PROGRESS).is_empty());
}

#[tokio::test]
async fn its_errors_name_their_cause() {
    let server = Server::start().await;
    let model = painter(&server, "a1111", &[("model", "")]);
    let error = |name, detail, errors| json!({ "error": name, "detail": detail, "errors": errors });
    for (status, body, message) in [
        (
            404,
            json!({ "detail": "Not Found" }),
            "Start A1111 with --api",
        ),
        (
            404,
            error("HTTPException", "Sampler not found", ""),
            "Sampler not found",
        ),
        (
            500,
            error("OutOfMemoryError", "", "CUDA out of memory"),
            "CUDA out of memory",
        ),
        (
            401,
            json!({ "detail": "Not authenticated" }),
            "wants an API key",
        ),
    ] {
        server.on(TXT2IMG, Reply::status(status, body));
        assert_has(&model.fails_to_draw().await, message);
    }
    assert_eq!(server.bodies_at(TXT2IMG)[0].get("override_settings"), None);
}

#[tokio::test]
async fn cancelling_interrupts_only_once_our_task_is_the_one_running() {
    let server = Server::start().await;
    server.on(TXT2IMG, Reply::never());
    server.on(
        PROGRESS,
        Reply::ok(json!({ "active": false, "queued": true })),
    );
    let (progress, held) = Reply::open();
    server.on(PROGRESS, held).on(INTERRUPT, Reply::ok("{}"));
    let model = painter(&server, "a1111", &[]);
    model.cancel_at(server.has_received(TXT2IMG, 1)).await;

    server.has_received(PROGRESS, 2).await;
    assert!(server.received(INTERRUPT).is_empty());
    progress
        .unbounded_send(json!({ "active": true }).to_string())
        .unwrap();
    drop(progress);
    server.has_received(INTERRUPT, 1).await;
    let task = &server.only(TXT2IMG).json()["force_task_id"];
    assert_eq!(
        server.bodies_at(PROGRESS)[0]["id_task"].as_str().unwrap(),
        task
    );
}
