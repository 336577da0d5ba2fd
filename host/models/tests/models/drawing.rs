//! Pictures, from a server that answers as each provider's documents say it does.

mod comfyui;
mod failures;
mod hosted;
mod refusing;
mod sizes;
mod web_ui;

use std::io::Cursor;

use base64::{Engine, prelude::BASE64_STANDARD};
use footlight_models::{Bill, ImageRequest, ModelError, Picture, Shape, providers};
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};
use url::Url;

use crate::{
    server::{Received, Reply, Server},
    support::Model,
};

const KEY: &str = "sk-planted-41d7";
const GENERATIONS: &str = "/v1/images/generations";

fn encoded(format: ImageFormat) -> Vec<u8> {
    let pixels = RgbImage::from_fn(48, 32, |x, y| [(x * y) as u8, x as u8 * 5, y as u8].into());
    let mut file = Cursor::new(Vec::new());
    match format {
        ImageFormat::WebP => image_webp::WebPEncoder::new(&mut file)
            .encode(&pixels, 48, 32, image_webp::ColorType::Rgb8)
            .unwrap(),
        _ => pixels.write_to(&mut file, format).unwrap(),
    }
    file.into_inner()
}

fn png() -> Vec<u8> {
    encoded(ImageFormat::Png)
}

fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

fn data_url() -> String {
    format!("data:image/png;base64,{}", base64(&png()))
}

fn raw(bytes: Vec<u8>) -> Reply {
    Reply::streaming(futures::stream::iter([bytes]))
}

/// OpenAI's answer.
fn holding(bytes: &[u8]) -> Reply {
    Reply::ok(json!({ "created": 1, "data": [{ "b64_json": base64(bytes) }] }))
}

fn linking(url: &str) -> Reply {
    Reply::ok(json!({ "created": 1, "data": [{ "url": url }] }))
}

/// A preset with its own path, moved to the test's server.
fn painter(server: &Server, provider: &str, settings: &[(&str, &str)]) -> Model {
    let preset = providers().iter().find(|it| it.id == provider).unwrap();
    server.client_with(|setup| {
        let path = Url::parse(&preset.address).unwrap().path().to_owned();
        setup.connection = preset.connection();
        setup.connection.address = format!("{}{path}", server.origin);
        setup.key = (!preset.local).then_some(KEY);
        for (key, value) in settings {
            setup.profile.set(key, value).unwrap();
        }
    })
}

fn request() -> ImageRequest {
    ImageRequest {
        prompt: "A heron".to_owned(),
        negative: Some("blur".to_owned()),
        shape: Shape::Landscape,
        seed: Some(7),
        references: Vec::new(),
    }
}

fn with_references(count: usize) -> ImageRequest {
    let drawing = b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec();
    ImageRequest {
        references: [vec![drawing], vec![png(); count]].concat(),
        ..request()
    }
}

impl Model {
    async fn billed(&self, request: &ImageRequest) -> (Result<Picture, ModelError>, Option<Bill>) {
        let mut bill = None;
        let drawn = self.client.draw(&self.profile, request, &mut bill).await;
        (drawn, bill)
    }

    async fn draws(&self, request: &ImageRequest) -> Picture {
        self.billed(request).await.0.unwrap()
    }

    async fn fails_to_draw(&self) -> String {
        self.billed(&request()).await.0.unwrap_err().to_string()
    }

    async fn picture_models(&self) -> Vec<String> {
        let listed = self.client.picture_models().await.unwrap();
        listed.into_iter().map(|model| model.id).collect()
    }

    /// Drops a drawing once `moment` has come.
    async fn cancel_at(&self, moment: impl Future<Output = ()>) {
        let request = request();
        tokio::select! {
            drawn = self.billed(&request) => panic!("it ended by itself: {drawn:?}"),
            () = moment => {}
        }
    }
}

impl Server {
    fn only(&self, path: &str) -> Received {
        let mut received = self.received(path);
        assert_eq!(received.len(), 1, "{path}");
        received.remove(0)
    }

    async fn has_received(&self, path: &str, count: usize) {
        let polling = async {
            while self.received(path).len() < count {
                tokio::time::sleep(std::time::Duration::from_millis(10)).await;
            }
        };
        let outcome = tokio::time::timeout(std::time::Duration::from_secs(120), polling).await;
        outcome.expect(path);
    }
}

impl Received {
    fn json(&self) -> Value {
        assert_eq!(self.method, "POST");
        assert_eq!(self.headers["content-type"], "application/json");
        serde_json::from_str(&self.body).unwrap()
    }

    fn with_key(self) -> Self {
        assert_eq!(self.headers["authorization"], format!("Bearer {KEY}"));
        self
    }

    fn query(&self) -> Value {
        let query = self.uri.query().unwrap_or_default().as_bytes();
        Value::from_iter(url::form_urlencoded::parse(query).into_owned())
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} lacks {part:?}");
    assert!(!text.contains(KEY), "{text:?} has the key");
}
