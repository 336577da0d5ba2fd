//! Each hosted provider's route, key, body and answer.

use super::*;

#[tokio::test]
async fn openai_generates_or_edits_and_lists_the_models_that_draw() {
    let server = Server::start().await;
    let usage = json!({ "input_tokens": 12, "output_tokens": 1568, "total_tokens": 1580 });
    let answer = json!({ "data": [{ "b64_json": base64(&png()) }], "usage": usage });
    let names = ["gpt-5", "gpt-image-1", "dall-e-3"].map(|id| json!({ "id": id }));
    server.on(GENERATIONS, Reply::ok(answer));
    server.on("/v1/images/edits", holding(&png()));
    server.on("/v1/models", Reply::ok(json!({ "data": names })));
    let settings = [("model", "gpt-image-1"), ("extra", r#"{"quality":"low"}"#)];
    let model = painter(&server, "openai", &settings);

    let (picture, bill) = model.billed(&request()).await;
    let (picture, usage) = (picture.unwrap(), bill.unwrap().usage.unwrap());
    assert_eq!(
        (picture.width, picture.height, picture.bytes),
        (48, 32, png())
    );
    assert_eq!((usage.prompt, usage.output), (12, 1568));
    assert_eq!(
        server.only(GENERATIONS).with_key().json(),
        json!({ "model": "gpt-image-1", "prompt": "A heron", "size": "1536x1024", "quality": "low" })
    );

    assert!(model.client.connection().takes_references(&model.profile));
    model.draws(&with_references(6)).await;
    let images = &server.only("/v1/images/edits").with_key().json()["images"];
    assert_eq!(*images, json!(vec![json!({ "image_url": data_url() }); 4]));
    assert_eq!(model.picture_models().await, ["gpt-image-1", "dall-e-3"]);
}

#[tokio::test]
async fn openrouter_is_sent_what_its_list_says_a_model_takes() {
    let server = Server::start().await;
    let range = json!({ "type": "range", "min": 0, "max": 2 });
    let takes = json!({ "input_references": range, "seed": { "type": "boolean" } });
    let listed = json!([{ "id": "a/rich", "supported_parameters": takes }, { "id": "a/plain" }]);
    server.on(
        "/api/v1/images/models",
        Reply::ok(json!({ "data": listed })),
    );
    for _ in 0..2 {
        let usage = json!({ "prompt_tokens": 3, "completion_tokens": 9, "cost": 0.04 });
        let answer = json!({ "data": [{ "b64_json": base64(&png()) }], "usage": usage });
        server.on("/api/v1/images", Reply::ok(answer));
    }
    let mut model = painter(&server, "openrouter", &[("model", "a/plain")]);
    let (_, bill) = model.billed(&with_references(3)).await;
    assert_eq!(bill.unwrap().usage.unwrap().cost, Some(0.04));
    model.profile.set("model", "a/rich").unwrap();
    model.profile.set("size", "2K").unwrap();
    assert_eq!(model.draws(&with_references(3)).await.bytes, png());

    let sent = server.received("/api/v1/images").into_iter();
    let reference = json!({ "type": "image_url", "image_url": { "url": data_url() } });
    assert_eq!(
        Vec::from_iter(sent.map(|it| it.with_key().json())),
        [
            json!({ "model": "a/plain", "prompt": "A heron", "aspect_ratio": "3:2" }),
            json!({
                "model": "a/rich", "prompt": "A heron", "aspect_ratio": "3:2", "resolution": "2K",
                "seed": 7, "input_references": [reference, reference],
            }),
        ]
    );
    server.only("/api/v1/images/models");
}

const GEMINI: &str = "/v1beta/models/gemini-3-pro-image:generateContent";

fn gemini(server: &Server) -> Model {
    let settings = [("model", "models/gemini-3-pro-image"), ("size", "4k")];
    painter(server, "google", &settings)
}

#[tokio::test]
async fn google_gives_its_picture_after_any_sketch() {
    let server = Server::start().await;
    let inline = |bytes: &[u8]| json!({ "mimeType": "image/png", "data": base64(bytes) });
    let parts = json!([
        { "thought": true, "inlineData": inline(b"a sketch") },
        { "text": "Here it is." },
        { "inlineData": inline(&png()) },
    ]);
    let answer = json!({
        "candidates": [{ "content": { "parts": parts }, "finishReason": "STOP" }],
        "usageMetadata": { "promptTokenCount": 5, "candidatesTokenCount": 1290 },
    });
    let names = [
        "gemini-3-pro",
        "gemini-3-pro-image",
        "imagen-4.0-generate-001",
    ];
    let names = names.map(|name| json!({ "name": format!("models/{name}") }));
    server.on(GEMINI, Reply::ok(answer));
    server.on("/v1beta/models", Reply::ok(json!({ "models": names })));

    let (picture, bill) = gemini(&server).billed(&with_references(1)).await;
    assert_eq!(picture.unwrap().bytes, png());
    assert_eq!(bill.unwrap().usage.unwrap().output, 1290);
    let sent = server.only(GEMINI);
    assert_eq!(sent.headers["x-goog-api-key"], KEY);
    let parts = json!([{ "inlineData": inline(&png()) }, { "text": "A heron" }]);
    assert_eq!(
        sent.json(),
        json!({
            "contents": [{ "role": "user", "parts": parts }],
            "generationConfig": {
                "responseModalities": ["IMAGE"], "seed": 7,
                "imageConfig": { "aspectRatio": "3:2", "imageSize": "4K" },
            },
        })
    );
    assert_eq!(
        gemini(&server).picture_models().await,
        ["gemini-3-pro-image"]
    );
}

#[tokio::test]
async fn google_says_why_it_drew_nothing() {
    let server = Server::start().await;
    let ending = |reason: &str| json!({ "candidates": [{ "finishReason": reason }] });
    let words = json!({ "parts": [{ "text": "Which heron?" }] });
    for (answer, message) in [
        (
            ending("IMAGE_SAFETY"),
            "filter refused the picture (IMAGE_SAFETY)",
        ),
        (
            json!({ "promptFeedback": { "blockReason": "OTHER" } }),
            "filter refused",
        ),
        (ending("NO_IMAGE"), "No picture was drawn (NO_IMAGE)"),
        (
            json!({ "candidates": [{ "content": words, "finishReason": "STOP" }] }),
            "No picture was drawn (Which heron?)",
        ),
    ] {
        server.on(GEMINI, Reply::ok(answer));
        assert_has(&gemini(&server).fails_to_draw().await, message);
    }
}

#[tokio::test]
async fn nanogpt_is_asked_for_a_size_that_it_lists() {
    const ROUTE: &str = "/api/v1/images/generations";
    let server = Server::start().await;
    let listed = json!({ "data": [
        {
            "id": "bard", "capabilities": { "image_to_image": true },
            "supported_parameters": { "resolutions": ["auto", "512x512", "1024*1024", "768x1024"] },
        },
        { "id": "wordy", "supported_parameters": { "resolutions": ["square_hd"] } },
    ] });
    server.on("/api/v1/image-models", Reply::ok(listed));
    let answer = json!({ "data": [{ "b64_json": base64(&png()) }], "cost": 0.01 });
    server.on(ROUTE, Reply::ok(answer));
    server.on(ROUTE, linking(&data_url()));
    server.on(ROUTE, holding(&png()));
    let mut model = painter(&server, "nanogpt", &[]);
    let (_, bill) = model.billed(&with_references(2)).await;
    assert_eq!(bill.unwrap().usage.unwrap().cost, Some(0.01));
    assert_eq!(
        server.only(ROUTE).with_key().json(),
        json!({
            "model": "bard", "prompt": "A heron", "size": "1024x768", "seed": 7,
            "imageDataUrl": data_url(),
        })
    );
    assert_eq!(
        server.only("/api/v1/image-models").query(),
        json!({ "detailed": "true" })
    );

    model.profile.set("references", "3").unwrap();
    assert_eq!(model.draws(&with_references(2)).await.bytes, png());
    model.profile.set("model", "wordy").unwrap();
    model.draws(&request()).await;
    let sent = server.bodies_at(ROUTE);
    assert_eq!(sent[1]["imageDataUrls"], json!([data_url(), data_url()]));
    assert_eq!(
        sent[2],
        json!({ "model": "wordy", "prompt": "A heron", "seed": 7 })
    );
}

#[tokio::test]
async fn chutes_sends_the_file_itself_from_an_address_of_its_own() {
    let server = Server::start().await;
    server.on("/generate", raw(encoded(ImageFormat::Jpeg)));
    let model = painter(&server, "chutes-pictures", &[]);
    assert!(!model.client.connection().takes_references(&model.profile));
    assert_eq!(model.draws(&with_references(1)).await.extension, "jpg");
    assert_eq!(
        server.only("/generate").with_key().json(),
        json!({
            "model": "bard", "prompt": "A heron", "negative_prompt": "blur",
            "width": 1216, "height": 832, "seed": 7,
        })
    );
    let for_text = painter(&server, "chutes", &[]).fails_to_draw().await;
    assert_has(&for_text, "Add the connection \"Chutes pictures\"");
}

#[tokio::test]
async fn zhipus_link_is_fetched_without_the_key_once_the_file_is_there() {
    const ROUTE: &str = "/api/paas/v4/images/generations";
    for provider in ["zhipu", "z-ai"] {
        let server = Server::start().await;
        server.on(ROUTE, linking(&format!("{}/link", server.origin)));
        server.on(
            "/link",
            Reply::status(302, "").header("location", "/file?sign=1"),
        );
        server
            .on("/file", Reply::status(404, ""))
            .on("/file", raw(png()));
        let model = painter(&server, provider, &[("model", "glm-image")]);
        assert_eq!(model.draws(&request()).await.bytes, png());
        assert_eq!(
            server.only(ROUTE).with_key().json(),
            json!({ "model": "glm-image", "prompt": "A heron", "size": "1568x1056" })
        );
        let fetches = [server.received("/link"), server.received("/file")].concat();
        assert!(
            fetches
                .iter()
                .all(|it| !it.headers.contains_key("authorization"))
        );
        assert_eq!(fetches[2].query(), json!({ "sign": "1" }));
    }
}

#[tokio::test]
async fn pollinations_has_the_prompt_as_one_piece_of_its_path() {
    let server = Server::start().await;
    let model = painter(&server, "pollinations", &[("size", "1536x1536")]);
    for (prompt, path) in [
        (
            "../a/b?key=1#c\n100% \\é",
            "/image/..%2Fa%2Fb%3Fkey=1%23c%20100%25%20%5C%C3%A9",
        ),
        ("models", "/image/models%20"),
        ("..", "/image/..%20"),
    ] {
        server.on(path, raw(encoded(ImageFormat::WebP)));
        let request = ImageRequest {
            prompt: prompt.to_owned(),
            ..request()
        };
        assert_eq!(model.draws(&request).await.extension, "webp");
        let sent = server.only(path).with_key();
        assert_eq!(sent.method, "GET");
        assert_eq!(
            sent.query(),
            json!({
                "model": "bard", "width": "1920", "height": "1280", "seed": "7",
                "negative_prompt": "blur",
            })
        );
    }
}

#[tokio::test]
async fn pollinations_takes_references_in_a_form() {
    let server = Server::start().await;
    let listed = json!([
        { "name": "bard", "input_modalities": ["text", "image"], "output_modalities": ["image"] },
        { "name": "veo", "input_modalities": ["text"], "output_modalities": ["video"] },
    ]);
    server.on("/image/models", Reply::ok(&listed));
    server.on("/image/models", Reply::ok(&listed));
    server.on("/v1/images/edits", holding(&png()));
    let model = painter(&server, "pollinations", &[]);
    assert_eq!(model.picture_models().await, ["bard"]);
    assert_eq!(model.draws(&with_references(2)).await.bytes, png());
    let form = server.only("/v1/images/edits").with_key().body;
    assert_has(&form, "name=\"prompt\"\r\n\r\nA heron\r\n");
    let file = "name=\"image\"; filename=\"reference.png\"\r\nContent-Type: image/png";
    assert_eq!(form.matches(file).count(), 1);
}
