//! Chooses the context that Ollama is to load a model with.

use serde_json::{Value, json};

use super::{Miss, probe, promptly};
use crate::{
    catalogue::{Facts, Reasons},
    complaint::Failure,
    http::Http,
    json::{items, size, string},
};

pub(super) const LOADED_ROUTE: &str = "api/ps";
/// Ollama's own default can be half of this, which is little for a story. More would push a
/// model out of a small graphics card.
const USUAL_CONTEXT: u32 = 8_192;

#[derive(Clone)]
pub(crate) struct Shown {
    /// For a profile that gives none.
    usual: u32,
    /// Ollama gives no more than this, whatever it is asked for.
    trained: Option<u32>,
    pub facts: Facts,
}

impl Shown {
    pub async fn ask(http: &Http, model: &str) -> Result<Shown, Failure> {
        let route = |route| http.address().root_route(route);
        let show = async {
            let body = json!({ "model": model }).to_string();
            let response = http.post_json(route("api/show"), body).await?;
            http.read_json(response).await
        };
        let (shown, loaded) = tokio::join!(promptly(show), probe(http, route(LOADED_ROUTE)));
        let shown = match shown {
            Err(miss @ Miss::Failed(Failure::Final(_))) if miss.may_pass() => {
                return Err(miss.into_failure(http));
            }
            Err(Miss::Failed(Failure::Complaint(complaint))) if complaint.mentions(&["model"]) => {
                return Err(Failure::Complaint(complaint));
            }
            // A proxy may pass on nothing but chat, which is safe without this.
            shown => shown.unwrap_or_default(),
        };
        Ok(Shown::read(model, &shown, &loaded.unwrap_or_default()))
    }

    /// It never depends on the request, since each change makes Ollama load the model again.
    pub fn context(&self, typed: Option<u32>) -> u32 {
        let wanted = typed.unwrap_or(self.usual);
        wanted.min(self.trained.unwrap_or(wanted))
    }

    fn read(model: &str, shown: &Value, loaded: &Value) -> Shown {
        let own = string(&shown["parameters"]).lines().find_map(|line| {
            let size = line.strip_prefix("num_ctx")?.trim().parse().ok();
            size.filter(|&size| size > 0)
        });
        let tagged = format!("{model}:latest");
        let is_it = |entry: &&Value| entry["name"] == model || entry["name"] == tagged;
        let loaded = items(&loaded["models"]).iter().find(is_it);
        let loaded = loaded.and_then(|entry| size(entry, "/context_length"));

        let info = &shown["model_info"];
        let family = string(&info["general.architecture"]);
        let capabilities = shown["capabilities"].as_array();
        let can = |what: &str| capabilities.map(|all| all.iter().any(|one| one == what));
        Shown {
            usual: own.unwrap_or(loaded.unwrap_or(0).max(USUAL_CONTEXT)),
            trained: size(info, &format!("/{family}.context_length")),
            facts: Facts {
                lacks_tools: can("tools") == Some(false),
                reasons: can("thinking").map(|can| match can {
                    true => Reasons::ByDefault,
                    false => Reasons::Never,
                }),
                ..Facts::default()
            },
        }
    }
}
