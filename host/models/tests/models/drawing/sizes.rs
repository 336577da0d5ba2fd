//! What a shape and a chosen size come to.

use footlight_models::Size;

use super::*;

#[tokio::test]
async fn a_shape_takes_the_chosen_size_or_the_models_nearest() {
    use Shape::{Landscape, Portrait, Square};
    let server = Server::start().await;
    for (name, size, shape, expected) in [
        ("gpt-image-1", "", Square, "1024x1024"),
        ("gpt-image-1", "", Portrait, "1024x1536"),
        ("gpt-image-1", "2K", Square, "1024x1024"),
        ("gpt-image-2", "2560x1440", Portrait, "1440x2560"),
        ("gpt-image-2", "2560x1440", Square, "1024x1024"),
        ("gpt-image-2", "2048 × 2048", Square, "2048x2048"),
        ("dall-e-3", "1024x1024", Landscape, "1792x1024"),
        ("dall-e-2", "512x512", Landscape, "512x512"),
    ] {
        server.on(GENERATIONS, holding(&png()));
        let model = painter(&server, "openai", &[("model", name), ("size", size)]);
        model.draws(&ImageRequest { shape, ..request() }).await;
        let sent = server.bodies_at(GENERATIONS).pop().unwrap();
        assert_eq!(sent["size"], expected, "{name} {size} {shape:?}");
    }
}

#[tokio::test]
async fn a_model_with_no_sizes_to_choose_still_gets_the_shape() {
    const ROUTE: &str = "/v1beta/models/gemini-2.5-flash-image:generateContent";
    let server = Server::start().await;
    let model = painter(&server, "google", &[("model", "gemini-2.5-flash-image")]);
    model.fails_to_draw().await;
    let config = &server.only(ROUTE).json()["generationConfig"];
    assert_eq!(config["imageConfig"], json!({ "aspectRatio": "3:2" }));
}

#[test]
fn a_size_out_of_bounds_is_refused() {
    for text in [
        "big",
        "3K",
        "0x512",
        "512",
        "-512x512",
        "8192x8192",
        "99999999999x64",
    ] {
        assert_has(
            &text.parse::<Size>().unwrap_err().to_string(),
            "such as 1024x1024",
        );
    }
}

#[tokio::test]
async fn without_a_seed_each_picture_gets_its_own() {
    let server = Server::start().await;
    let model = painter(&server, "chutes-pictures", &[]);
    for seed in [None, None, None, Some(u32::MAX)] {
        server.on("/generate", raw(png()));
        model.draws(&ImageRequest { seed, ..request() }).await;
    }
    let sent = server.bodies_at("/generate");
    assert!(sent[0]["seed"] != sent[1]["seed"] || sent[1]["seed"] != sent[2]["seed"]);
    assert_eq!(sent[3]["seed"], i32::MAX);
}
