//! Pictures: one request and one result, whichever back end draws them.

mod a1111;
mod backend;
mod chutes;
mod comfyui;
mod download;
mod google;
mod listing;
mod nanogpt;
mod openai;
mod openrouter;
mod order;
mod picture;
mod pollinations;
mod reply;
mod size;
mod zhipu;

use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, OnceCell};

pub(crate) use self::backend::Kind;
use self::{backend::Backend, order::Order, reply::Reply};
pub use self::{
    comfyui::Workflow,
    picture::{MAX_PICTURE_BYTES, Picture},
    size::{Shape, Size},
};
use crate::{Client, ListedModel, ModelError, Profile, Usage, complaint::Failure, retry};

#[derive(Clone, Debug, Default)]
pub struct ImageRequest {
    pub prompt: String,
    /// What to keep out of the picture, for the back ends that have a field for it.
    pub negative: Option<String>,
    pub shape: Shape,
    /// `None` means a fresh one.
    pub seed: Option<u32>,
    /// Pictures whose looks it should keep, the most important first. Those that the model
    /// cannot take are left out.
    pub references: Vec<Vec<u8>>,
}

/// What a profile says about pictures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureSettings {
    pub size: Option<Size>,
    /// The most reference pictures to send, instead of what the model is known to take.
    pub references: Option<u32>,
    pub workflow: Option<Workflow>,
    /// In US dollars for one picture.
    pub price: Option<f64>,
}

/// A request that the provider may charge for.
#[derive(Clone, Debug, PartialEq)]
pub struct Bill {
    /// Empty if the choice was left to the server.
    pub model: String,
    /// `None` if no answer was read.
    pub usage: Option<Usage>,
}

/// What a client keeps for its pictures.
#[derive(Default)]
pub(crate) struct Easel {
    /// Apart from the queue for text, so that no reply waits here for a picture.
    queue: Mutex<()>,
    listed: OnceCell<Vec<ListedModel>>,
}

impl Client {
    /// Draws one picture. Dropping the future cancels it.
    ///
    /// `bill` is filled in for as long as a picture may have been made, and so says what is owed
    /// even after a failure or a cancellation.
    pub async fn draw(
        &self,
        profile: &Profile,
        request: &ImageRequest,
        bill: &mut Option<Bill>,
    ) -> Result<Picture, ModelError> {
        let backend = self.connection().backend()?;
        if request.prompt.trim().is_empty() {
            return Err(ModelError::NoPrompt);
        }
        let _turn = match self.one_at_a_time() {
            true => Some(self.easel().queue.lock().await),
            false => None,
        };
        let drawing = async {
            let order = Order::new(self, backend, profile, request).await?;
            let reply = place(backend, &order, bill).await?;
            let bytes = reply.source.fetch(self.http()).await?;
            Ok::<_, Failure>(Picture::check(bytes, self.http()).await?)
        };
        let waited = self.idle_timeout;
        let drawn = tokio::time::timeout(waited, drawing).await;
        let drawn = drawn.map_err(|_| ModelError::Stalled { waited })?;
        drawn.map_err(|failure| self.explain_drawing(backend, &failure, profile.model_name()))
    }

    /// Some of the usual explanations speak of text.
    fn explain_drawing(
        &self,
        backend: &dyn Backend,
        failure: &Failure,
        model: Option<&str>,
    ) -> ModelError {
        match failure.explain(self.http(), model) {
            ModelError::Refused { detail } => ModelError::PictureRefused { detail },
            ModelError::TooLarge => picture::too_large(),
            ModelError::WrongPath { address, .. } => ModelError::NoPictureRoute {
                address,
                fix: backend.route_fix(),
            },
            other => other,
        }
    }
}

/// Asks again only after a server has said that it did not start, so nothing is paid for twice.
async fn place(
    backend: &dyn Backend,
    order: &Order<'_>,
    bill: &mut Option<Bill>,
) -> Result<Reply, Failure> {
    let mut retries = 0;
    loop {
        let owed = bill.insert(Bill {
            model: order.model.clone(),
            usage: None,
        });
        let failure = match backend.draw(order).await {
            Ok(reply) => {
                owed.usage = Some(reply.usage);
                return Ok(reply);
            }
            Err(failure) => failure,
        };
        if !may_have_drawn(&failure) {
            *bill = None;
        }
        let has_credit = !matches!(
            failure.explain(order.http(), None),
            ModelError::NoCredit { .. }
        );
        let delay = match &failure {
            Failure::Complaint(complaint) if matches!(complaint.status, Some(429 | 503)) => {
                retry::delay(complaint, retries).filter(|_| has_credit)
            }
            _ => None,
        };
        tokio::time::sleep(delay.ok_or(failure)?).await;
        retries += 1;
    }
}

fn may_have_drawn(failure: &Failure) -> bool {
    match failure {
        // A gateway gave up waiting, and the work behind it went on.
        Failure::Complaint(complaint) => matches!(complaint.status, Some(504 | 524)),
        Failure::Final(error) => matches!(error, ModelError::Interrupted | ModelError::TooLarge),
    }
}
