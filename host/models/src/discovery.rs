//! Asks a server what models it has and how much room they have.

use std::time::Duration;

use serde_json::Value;
use url::Url;

use crate::{
    ModelError, Prices,
    complaint::Failure,
    http::Http,
    openai::{self, Props},
};

const TIMEOUT: Duration = Duration::from_secs(5);
const MODELS_NAMED_IN_ERROR: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct ListedModel {
    pub id: String,
    pub context: Option<u32>,
    pub prices: Option<Prices>,
    pub(crate) on_llama_cpp: bool,
}

pub(crate) struct Discovery {
    models: Vec<ListedModel>,
    props: Option<Props>,
    /// The server was not busy or starting up, so asking again would tell us no more.
    pub is_settled: bool,
}

impl Discovery {
    /// Without `needs_list`, only a server that cannot be reached is a failure.
    pub async fn run(http: &Http, needs_list: bool) -> Result<Discovery, Failure> {
        let props = probe(http, http.address().root_route(openai::PROPS_ROUTE));
        let (models, props) = tokio::join!(list_models(http), props);
        let (models, list_is_settled) = match models {
            Ok(models) => (models, true),
            Err(Miss::Failed(failure @ Failure::Final(ModelError::Unreachable { .. }))) => {
                return Err(failure);
            }
            Err(miss) if needs_list => return Err(miss.into_failure(http)),
            Err(miss) => (Vec::new(), !miss.may_pass()),
        };
        let has_props = models.iter().any(|model| model.on_llama_cpp);
        Ok(Discovery {
            is_settled: list_is_settled
                && !(has_props && props.as_ref().is_err_and(Miss::may_pass)),
            props: props.ok().as_ref().and_then(openai::props),
            models,
        })
    }

    pub fn only_model(&self, http: &Http) -> Result<&str, ModelError> {
        match self.models.as_slice() {
            [only] => Ok(&only.id),
            [] => Err(ModelError::NoModels {
                address: http.address().to_string(),
            }),
            models => {
                let examples = models.iter().take(MODELS_NAMED_IN_ERROR);
                let examples: Vec<&str> = examples.map(|model| model.id.as_str()).collect();
                let examples = http.quote(&examples.join(", "));
                Err(ModelError::SeveralModels {
                    count: models.len(),
                    examples,
                })
            }
        }
    }

    pub fn context(&self, model: &str) -> Option<u32> {
        // llama.cpp serves its one model under any name.
        let listed = self
            .models
            .iter()
            .find(|listed| listed.id == model || listed.on_llama_cpp && self.models.len() == 1);
        self.props
            .as_ref()
            .and_then(|props| props.context)
            .or(listed.and_then(|listed| listed.context))
    }

    pub fn is_llama_cpp(&self) -> bool {
        self.props.is_some() || self.models.iter().any(|model| model.on_llama_cpp)
    }

    pub fn lacks_tools(&self) -> bool {
        self.props.as_ref().is_some_and(|props| props.lacks_tools)
    }
}

pub(crate) async fn listed(http: &Http) -> Result<Vec<ListedModel>, Failure> {
    list_models(http)
        .await
        .map_err(|miss| miss.into_failure(http))
}

enum Miss {
    TimedOut,
    Failed(Failure),
}

impl Miss {
    fn may_pass(&self) -> bool {
        match self {
            Miss::TimedOut => true,
            Miss::Failed(Failure::Complaint(complaint)) => {
                matches!(complaint.status, Some(408 | 429 | 502..=504))
            }
            Miss::Failed(Failure::Final(error)) => {
                matches!(
                    error,
                    ModelError::Interrupted | ModelError::Unreachable { .. }
                )
            }
        }
    }

    fn into_failure(self, http: &Http) -> Failure {
        match self {
            Miss::TimedOut => http
                .unreachable(&format!("no answer in {} seconds", TIMEOUT.as_secs()))
                .into(),
            Miss::Failed(failure) => failure,
        }
    }
}

async fn list_models(http: &Http) -> Result<Vec<ListedModel>, Miss> {
    let body = probe(http, http.address().route(openai::MODELS_ROUTE)).await?;
    openai::listed_models(&body)
        .ok_or_else(|| Miss::Failed(http.not_an_answer(&body.to_string()).into()))
}

async fn probe(http: &Http, url: Url) -> Result<Value, Miss> {
    let answer = tokio::time::timeout(TIMEOUT, http.get_json(url)).await;
    answer.map_err(|_| Miss::TimedOut)?.map_err(Miss::Failed)
}
