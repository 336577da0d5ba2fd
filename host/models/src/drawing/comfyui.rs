//! ComfyUI, which queues a graph of nodes and keeps the outcome in its history.

mod workflow;

use std::time::Duration;

use async_trait::async_trait;
use serde_json::{Value, json};
use url::Url;

pub use self::workflow::Workflow;
use super::{
    Size,
    backend::Backend,
    listing,
    order::{Order, Unfinished},
    picture::MAX_PICTURE_BYTES,
    reply::{Reply, Source},
    size::DIFFUSION,
};
use crate::{
    Client, ListedModel, ModelError, Profile,
    complaint::Failure,
    frames,
    http::Http,
    json::{items, string, text},
};

const POLL: Duration = Duration::from_millis(400);
const CHECKPOINTS: &str = "/CheckpointLoaderSimple/input/required/ckpt_name/0";

pub(super) struct ComfyUi;

#[async_trait]
impl Backend for ComfyUi {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        let http = order.http();
        // The profile's `extra` changes these, and can add placeholders.
        let values = order.fields(json!({
            "prompt": order.prompt,
            "negative_prompt": order.negative.unwrap_or_default(),
            "model": order.model,
            "width": order.frame.width,
            "height": order.frame.height,
            "seed": order.seed,
            "steps": 25,
            "scale": 7,
            "sampler": "euler",
            "scheduler": "normal",
            "denoise": 1,
        }));
        let body = json!({ "prompt": Workflow::of(order.profile).fill(&values) });
        let response = http.post_json(order.route("prompt"), body.to_string());
        let queued = http.read_json(response.await?).await?;
        let id =
            text(&queued["prompt_id"]).ok_or_else(|| http.not_an_answer(&queued.to_string()))?;

        let unfinished = Unfinished::new(order, |client| stop(client, id.to_owned()));
        let collected = collect(http, id).await;
        // From here a complaint must not lead to another job.
        let bytes = collected.map_err(|failure| failure.explain(http, None))?;
        unfinished.finish();
        Ok(Source::Bytes(bytes).into())
    }

    async fn list(&self, client: &Client) -> Result<Vec<ListedModel>, Failure> {
        let address = client.http().address();
        let url = address.route("object_info/CheckpointLoaderSimple");
        let model = |name: &Value| text(name).map(ListedModel::named);
        listing::read(client, url, CHECKPOINTS, model).await
    }

    fn sizes(&self, _model: &str) -> &'static [Size] {
        DIFFUSION
    }

    fn needs_model(&self, profile: &Profile) -> bool {
        Workflow::of(profile).takes_model()
    }

    fn route_fix(&self) -> &'static str {
        "Give ComfyUI's address with nothing after the port."
    }
}

async fn collect(http: &Http, id: &str) -> Result<Vec<u8>, Failure> {
    let mut is_expected = true;
    let outcome = loop {
        let history = http.address().route(&format!("history/{id}"));
        if let Some(outcome) = http.get_json(history).await?.get_mut(id) {
            break outcome.take();
        } else if !is_expected {
            return Err(nothing_drawn("the job was taken off its queue").into());
        }
        tokio::time::sleep(POLL).await;
        let queue = http.get_json(http.address().route("queue")).await?;
        is_expected = holds(&queue["queue_running"], id) || holds(&queue["queue_pending"], id);
    };
    let response = http.get(view(http, &outcome)?).await?;
    Ok(frames::read_bytes(response.bytes_stream(), MAX_PICTURE_BYTES).await?)
}

fn holds(jobs: &Value, id: &str) -> bool {
    items(jobs).iter().any(|job| job[1] == id)
}

/// Where the job's picture is: the last that it saved, or else the last that it previewed.
fn view(http: &Http, outcome: &Value) -> Result<Url, ModelError> {
    for message in items(&outcome["status"]["messages"]) {
        if message[0] == "execution_error" {
            let (node, cause) = (&message[1]["node_type"], &message[1]["exception_message"]);
            let detail = http.quote(&format!("{}: {}", string(node), string(cause)));
            return Err(ModelError::ServerFailed { detail });
        } else if message[0] == "execution_interrupted" {
            return Err(nothing_drawn("the job was interrupted in ComfyUI"));
        }
    }
    let outputs = outcome["outputs"].as_object().into_iter().flatten();
    let pictures = outputs.filter_map(|(_, output)| output["images"].get(0));
    let picture = pictures.max_by_key(|picture| picture["type"] == "output");
    let picture = picture.ok_or_else(|| nothing_drawn("the workflow saves no picture"))?;
    let mut url = http.address().route("view");
    let query = ["filename", "subfolder", "type"].map(|key| (key, string(&picture[key])));
    url.query_pairs_mut().extend_pairs(query);
    Ok(url)
}

fn nothing_drawn(why: &str) -> ModelError {
    let detail = why.to_owned();
    ModelError::NothingDrawn { detail }
}

/// Older versions ignore the id and interrupt any job, so ours must be seen running first.
async fn stop(client: Client, id: String) -> Result<(), Failure> {
    let http = client.http();
    let (queue, interrupt) = (
        http.address().route("queue"),
        http.address().route("interrupt"),
    );
    let deletion = json!({ "delete": [id] }).to_string();
    http.post_json(queue.clone(), deletion).await?;
    if holds(&http.get_json(queue).await?["queue_running"], &id) {
        let body = json!({ "prompt_id": id }).to_string();
        http.post_json(interrupt, body).await?;
    }
    Ok(())
}
