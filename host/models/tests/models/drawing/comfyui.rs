//! ComfyUI's queue, history and workflows.

use footlight_models::Profile;

use super::*;

const HISTORY: &str = "/history/job-1";

fn accept(server: &Server) {
    let queued = json!({ "prompt_id": "job-1", "number": 3, "node_errors": {} });
    server.on("/prompt", Reply::ok(queued));
}

fn queue(running: &str) -> Reply {
    Reply::ok(json!({ "queue_running": [[3, running, {}, {}, []]], "queue_pending": [] }))
}

fn outcome(outputs: Value, messages: Value) -> Reply {
    Reply::ok(json!({ "job-1": { "outputs": outputs, "status": { "messages": messages } } }))
}

fn finish(server: &Server) {
    let file =
        |name, kind| json!({ "images": [{ "filename": name, "subfolder": "a&b", "type": kind }] });
    let outputs = json!({ "9": file("done 1.png", "output"), "12": file("glimpse.png", "temp") });
    server.on(HISTORY, outcome(outputs, json!([])));
    server.on("/view", raw(png()));
}

#[tokio::test]
async fn the_usual_graph_is_queued_awaited_and_fetched() {
    let server = Server::start().await;
    let inputs = json!({ "required": { "ckpt_name": [["xl.safetensors"], {}] } });
    let loader = json!({ "CheckpointLoaderSimple": { "input": inputs } });
    server.on("/object_info/CheckpointLoaderSimple", Reply::ok(loader));
    accept(&server);
    server
        .on(HISTORY, Reply::ok("{}"))
        .on("/queue", queue("job-1"));
    finish(&server);
    let model = painter(
        &server,
        "comfyui",
        &[("model", ""), ("extra", r#"{"steps":8}"#)],
    );
    assert_eq!(model.draws(&request()).await.bytes, png());

    let graph = &server.only("/prompt").json()["prompt"];
    let input = |node: &str, name: &str| &graph[node]["inputs"][name];
    let linked = |name| input(input("sampler", name)[0].as_str().unwrap(), "text");
    assert_eq!(
        [linked("positive"), linked("negative")],
        ["A heron", "blur"]
    );
    assert_eq!(input("checkpoint", "ckpt_name"), "xl.safetensors");
    assert_eq!(
        [input("canvas", "width"), input("canvas", "height")],
        [1216, 832]
    );
    assert_eq!(
        [input("sampler", "seed"), input("sampler", "steps")],
        [7, 8]
    );
    assert!(!graph.to_string().contains('%'));
    assert_eq!(
        server.only("/view").query(),
        json!({ "filename": "done 1.png", "subfolder": "a&b", "type": "output" })
    );
}

#[tokio::test]
async fn in_a_players_workflow_the_prompt_stays_text_and_the_seed_changes() {
    let server = Server::start().await;
    accept(&server);
    finish(&server);
    let graph = |text: &str, seed: u32, width: Value| {
        json!({
            "6": { "class_type": "CLIPTextEncode", "inputs": { "text": text, "clip": ["4", 1] } },
            "7": { "class_type": "Own", "inputs": { "noise_seed": seed, "width": width, "name": "%date%" } },
        })
    };
    let workflow = graph("100% ink, %prompt%, 5%", 1, "%width%".into()).to_string();
    let model = painter(
        &server,
        "comfyui",
        &[("model", ""), ("workflow", &workflow)],
    );
    let prompt = r#""}, "8": {"class_type": "Evil"} %seed% \"#;
    let request = ImageRequest {
        prompt: prompt.to_owned(),
        ..request()
    };
    model.draws(&request).await;
    let expected = graph(&format!("100% ink, {prompt}, 5%"), 7, 1216.into());
    assert_eq!(server.only("/prompt").json(), json!({ "prompt": expected }));
}

#[test]
fn a_workflow_that_cannot_work_is_refused_with_its_fix() {
    for (text, fix) in [
        (
            r#"{"last_node_id": 9, "nodes": [{"id": 1}], "links": []}"#,
            "Export (API)",
        ),
        ("PNG", "not a JSON object"),
        (
            r#"{"1": {"class_type": "A", "inputs": {"text": "a cat"}}}"#,
            "Type %prompt%",
        ),
        (&"x".repeat(2 << 20), "over 1 MiB"),
    ] {
        assert_has(
            &Profile::default()
                .set("workflow", text)
                .unwrap_err()
                .to_string(),
            fix,
        );
    }
}

#[tokio::test]
async fn a_job_that_comes_to_nothing_says_why() {
    let server = Server::start().await;
    let model = painter(&server, "comfyui", &[]);
    let fault = json!({ "message": "Value not in list", "details": "ckpt_name: 'bard' not in []" });
    let invalid = json!({
        "error": { "type": "prompt_outputs_failed_validation", "message": "Prompt outputs failed validation" },
        "node_errors": { "checkpoint": { "errors": [fault] } },
    });
    server.on("/prompt", Reply::status(400, invalid));
    assert_has(&model.fails_to_draw().await, "ckpt_name: 'bard' not in []");

    let error = json!({ "node_type": "KSampler", "exception_message": "Out of memory" });
    for (messages, message) in [
        (
            json!([["execution_error", error]]),
            "KSampler: Out of memory",
        ),
        (
            json!([["execution_interrupted", {}]]),
            "interrupted in ComfyUI",
        ),
        (json!([]), "saves no picture"),
    ] {
        accept(&server);
        server.on(HISTORY, outcome(json!({}), messages));
        assert_has(&model.fails_to_draw().await, message);
    }

    let server = Server::start().await;
    accept(&server);
    server
        .on(HISTORY, Reply::ok("{}"))
        .on(HISTORY, Reply::ok("{}"));
    server.on("/queue", queue("another"));
    let lost = painter(&server, "comfyui", &[]).fails_to_draw().await;
    assert_has(&lost, "taken off its queue");
}

#[tokio::test]
async fn cancelling_takes_back_our_job_and_no_other() {
    let server = Server::start().await;
    let model = painter(&server, "comfyui", &[]);
    for (round, running) in [(1, "another"), (2, "job-1")] {
        accept(&server);
        server.on(HISTORY, Reply::never());
        server
            .on("/queue", Reply::ok(""))
            .on("/queue", queue(running));
        model.cancel_at(server.has_received(HISTORY, round)).await;
        server.has_received("/queue", 2 * round).await;
    }
    server.has_received("/interrupt", 1).await;
    assert_eq!(
        server.received("/queue")[0].json(),
        json!({ "delete": ["job-1"] })
    );
    assert_eq!(
        server.only("/interrupt").json(),
        json!({ "prompt_id": "job-1" })
    );
}
