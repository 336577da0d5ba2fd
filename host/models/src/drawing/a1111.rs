//! AUTOMATIC1111's web UI, and the programs that share its API.

use std::time::Duration;

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{
    Size,
    backend::Backend,
    listing,
    order::{Order, Unfinished},
    reply::{self, Reply, Source},
    size::DIFFUSION,
};
use crate::{Client, ListedModel, Profile, complaint::Failure, json::text};

const POLL: Duration = Duration::from_secs(1);

pub(super) struct A1111;

#[async_trait]
impl Backend for A1111 {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure> {
        let task = format!("task(footlight-{:016x})", fastrand::u64(..));
        let checkpoint = |name| json!({ "sd_model_checkpoint": name });
        let body = json!({
            "prompt": order.prompt,
            "negative_prompt": order.negative,
            "width": order.frame.width,
            "height": order.frame.height,
            "seed": order.seed,
            // Its own default is 50.
            "steps": 25,
            "override_settings": order.named_model().map(checkpoint),
            // Otherwise two checkpoints are loaded for each picture.
            "override_settings_restore_afterwards": false,
            "force_task_id": task,
        });
        let unfinished = Unfinished::new(order, |client| stop(client, task));
        let response = order.post(order.route("sdapi/v1/txt2img"), body).await;
        unfinished.finish();
        let find = |answer: &Value| {
            let picture = text(&answer["images"][0]);
            Ok(picture.map(|picture| Source::Text(picture.to_owned()).into()))
        };
        reply::read(response.map_err(as_rejection)?, find).await
    }

    async fn list(&self, client: &Client) -> Result<Vec<ListedModel>, Failure> {
        let url = client.http().address().route("sdapi/v1/sd-models");
        let model = |listed: &Value| text(&listed["model_name"]).map(ListedModel::named);
        listing::read(client, url, "", model).await
    }

    fn sizes(&self, _model: &str) -> &'static [Size] {
        DIFFUSION
    }

    fn needs_model(&self, _profile: &Profile) -> bool {
        false
    }

    fn route_fix(&self) -> &'static str {
        "Start A1111 with --api, and give its address with nothing after the port."
    }
}

/// Its API answers 404 to an unknown sampler too.
fn as_rejection(mut failure: Failure) -> Failure {
    if let Failure::Complaint(complaint) = &mut failure
        && complaint.status == Some(404)
        && complaint.mentions(&["sampler", "upscaler", "script"])
    {
        complaint.status = Some(400);
    }
    failure
}

/// Its interrupt stops whatever is running, so it is sent only while that is our task.
async fn stop(client: Client, task: String) -> Result<(), Failure> {
    let http = client.http();
    let question = json!({ "id_task": task, "live_preview": false });
    loop {
        let url = http.address().route("internal/progress");
        let response = http.post_json(url, question.to_string()).await?;
        let progress = http.read_json(response).await?;
        if progress["active"] == true {
            let url = http.address().route("sdapi/v1/interrupt");
            return http.post_json(url, "{}".to_owned()).await.map(drop);
        } else if progress["queued"] != true {
            return Ok(());
        }
        tokio::time::sleep(POLL).await;
    }
}
