//! Asks a server what it is, what models it has and how much room they have.

pub(crate) mod ollama;
mod programs;

use std::time::Duration;

use serde_json::Value;
use url::Url;

use self::programs::Signs;
use crate::{
    Connection, Format, ListedModel, ModelError,
    complaint::Failure,
    http::Http,
    provider::{self, Provider, Quirks},
};

const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_PAGES: usize = 50;
const MODELS_NAMED_IN_ERROR: usize = 5;

pub(crate) struct Discovery {
    pub models: Vec<ListedModel>,
    /// The connection's own, unless the server turned out to be Ollama.
    pub format: Format,
    /// The program that the server was recognised as, or else the connection's provider.
    provider: Option<&'static Provider>,
    signs: Signs,
    /// The server was not busy or starting up, so asking again would tell us no more.
    pub is_settled: bool,
}

impl Discovery {
    /// Without `needs_list`, only a server that cannot be reached is a failure.
    pub async fn run(
        http: &Http,
        connection: &Connection,
        needs_list: bool,
    ) -> Result<Discovery, Failure> {
        let preset = connection.preset();
        if let Some(preset) = preset.filter(|preset| preset.only_draws) {
            let provider = &preset.name;
            return Err(ModelError::OnlyDraws { provider }.into());
        }
        let may_be_a_program = preset.is_none_or(|preset| preset.local)
            && matches!(connection.format, Format::OpenAi | Format::Anthropic);
        let signs = async {
            match may_be_a_program {
                true => Signs::read(http).await,
                false => Signs::default(),
            }
        };
        let listing = list(http, connection.format, Quirks::of(preset));
        let (mut models, signs) = tokio::join!(listing, signs);

        let program = signs.program(models.as_deref().unwrap_or_default());
        let provider = program
            .filter(|_| may_be_a_program)
            .and_then(provider::find);
        let provider = provider.or(preset);
        let format = match provider {
            Some(provider) if provider.format == Format::Ollama => Format::Ollama,
            _ => connection.format,
        };
        if models.is_err() && format != connection.format {
            models = list(http, format, Quirks::of(provider)).await;
        }
        let (mut models, list_is_settled) = match models {
            Ok(models) => (models, true),
            Err(Miss::Failed(failure @ Failure::Final(ModelError::Unreachable { .. }))) => {
                return Err(failure);
            }
            Err(miss) if needs_list => return Err(miss.into_failure(http)),
            Err(miss) => (Vec::new(), !miss.may_pass()),
        };
        models.iter_mut().for_each(|model| signs.amend(model));
        Ok(Discovery {
            is_settled: list_is_settled && !(program.is_some() && signs.may_change),
            models,
            format,
            provider,
            signs,
        })
    }

    pub fn only_model(&self, http: &Http) -> Result<&str, ModelError> {
        only_model(&self.models, http)
    }

    /// What is known of a model, which may be nothing.
    pub fn model(&self, name: &str) -> ListedModel {
        // llama.cpp serves its one model under any name.
        let is_only = self.is_llama_cpp() && self.models.len() == 1;
        let is_named = |id: &str| id == name || Some(id) == name.strip_prefix("models/");
        let listed = self
            .models
            .iter()
            .find(|model| is_only || is_named(&model.id));
        listed.cloned().unwrap_or_else(|| {
            let mut model = ListedModel::named(name);
            self.signs.amend(&mut model);
            model
        })
    }

    pub fn quirks(&self) -> &'static Quirks {
        Quirks::of(self.provider)
    }

    pub fn is_llama_cpp(&self) -> bool {
        self.signs.program(&self.models) == Some(programs::LLAMA_CPP)
    }
}

pub(crate) fn only_model<'a>(
    models: &'a [ListedModel],
    http: &Http,
) -> Result<&'a str, ModelError> {
    match models {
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

enum Miss {
    TimedOut,
    Failed(Failure),
}

impl Miss {
    fn may_pass(&self) -> bool {
        match self {
            Miss::TimedOut => true,
            Miss::Failed(Failure::Complaint(complaint)) => {
                matches!(complaint.status, Some(408 | 429 | 502..=504 | 529))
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

async fn list(http: &Http, format: Format, quirks: &Quirks) -> Result<Vec<ListedModel>, Miss> {
    let (mut models, mut next) = (Vec::new(), None);
    for _ in 0..MAX_PAGES {
        let mut url = format.wire().models_url(http.address());
        let preset = quirks.list_query.iter();
        let preset = preset.map(|(key, value)| (key.as_str(), value.clone()));
        for (key, value) in preset.chain(next.clone()) {
            url.query_pairs_mut().append_pair(key, &value);
        }
        let body = probe(http, url).await?;
        let unreadable = || Miss::Failed(http.not_an_answer(&body.to_string()).into());
        let page = format.wire().page(&body).ok_or_else(unreadable)?;
        models.extend(page.models);
        if page.next.is_none() || page.next == next {
            break;
        }
        next = page.next;
    }
    Ok(models)
}

async fn probe(http: &Http, url: Url) -> Result<Value, Miss> {
    promptly(http.get_json(url)).await
}

async fn promptly(asking: impl Future<Output = Result<Value, Failure>>) -> Result<Value, Miss> {
    let answer = tokio::time::timeout(TIMEOUT, asking).await;
    answer.map_err(|_| Miss::TimedOut)?.map_err(Miss::Failed)
}
