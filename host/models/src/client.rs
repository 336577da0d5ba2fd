//! One server, and what has been learnt about it.

use std::{
    collections::HashMap,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use futures::stream::BoxStream;
use parking_lot::Mutex;

use crate::{
    ApiKey, Chunk, Connection, ListedModel, ModelError, Profile, Request, Resolved, ToolMode,
    USUAL_PROMPT_LIMIT,
    address::Address,
    complaint::Failure,
    discovery::{self, Discovery},
    exchange,
    http::Http,
    openai::Dialect,
};

const ASSUMED_CONTEXT: u32 = 8_192;
/// A model on a CPU can read a long prompt for minutes before its first word.
const IDLE_TIMEOUT: Duration = Duration::from_secs(600);

/// Clones share one queue and all that is known about the server.
#[derive(Clone)]
pub struct Client {
    shared: Arc<Shared>,
    pub(crate) idle_timeout: Duration,
}

struct Shared {
    connection: Connection,
    http: Http,
    is_llama_cpp: AtomicBool,
    knowledge: Mutex<Knowledge>,
    /// Tokio's lock serves waiters in the order they came.
    queue: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Knowledge {
    discovery: Option<Arc<Discovery>>,
    /// By model, as overflows have reported them.
    contexts: HashMap<String, u32>,
    dialects: HashMap<String, Dialect>,
}

impl Client {
    /// Checks the settings. Does no IO.
    pub fn new(connection: Connection, key: Option<ApiKey>) -> Result<Client, ModelError> {
        let address = Address::parse(&connection.address)?;
        let shared = Shared {
            connection,
            http: Http::new(address, key),
            is_llama_cpp: AtomicBool::new(false),
            knowledge: Mutex::default(),
            queue: Default::default(),
        };
        Ok(Client {
            shared: Arc::new(shared),
            idle_timeout: IDLE_TIMEOUT,
        })
    }

    /// Sets how long a model may write nothing before it counts as stalled.
    pub fn with_idle_timeout(self, idle_timeout: Duration) -> Client {
        Client {
            idle_timeout,
            ..self
        }
    }

    pub fn connection(&self) -> &Connection {
        &self.shared.connection
    }

    /// Asks the server afresh. Many list their models to anyone, so this does not prove the key.
    pub async fn models(&self) -> Result<Vec<ListedModel>, ModelError> {
        let listed = discovery::listed(self.http()).await;
        listed.map_err(|failure| failure.explain(self.http(), None))
    }

    /// Asks the server once, and again only after it has been found down.
    pub async fn resolve(&self, profile: &Profile) -> Result<Resolved, ModelError> {
        profile.check()?;
        let resolved = self.plan(profile).await;
        Ok(resolved
            .map_err(|failure| failure.explain(self.http(), None))?
            .0)
    }

    /// Whether requests wait their turn. Concurrent ones share one context on a local server,
    /// and can all fail. llama.cpp elsewhere is recognised by the first `resolve` or `chat`.
    pub fn one_at_a_time(&self) -> bool {
        self.http().address().is_this_computer() || self.shared.is_llama_cpp.load(Ordering::Relaxed)
    }

    /// Streams an answer, ending with exactly one [`Chunk::Done`] or one error.
    ///
    /// The request starts on the first poll, and dropping the stream cancels it.
    pub fn chat(
        &self,
        profile: &Profile,
        request: &Request,
    ) -> BoxStream<'static, Result<Chunk, ModelError>> {
        exchange::start(self.clone(), profile.clone(), request.clone())
    }

    pub(crate) fn http(&self) -> &Http {
        &self.shared.http
    }

    /// The profile's model, and how to speak to it.
    pub(crate) async fn plan(&self, profile: &Profile) -> Result<(Resolved, Dialect), Failure> {
        let named = profile.model_name();
        let discovery = self.discover(named.is_none()).await?;
        let model = named.map_or_else(|| discovery.only_model(self.http()), Ok)?;

        let knowledge = self.shared.knowledge.lock();
        let known = profile.context.or(discovery.context(model));
        let expected = known.unwrap_or(ASSUMED_CONTEXT);
        let reported = knowledge
            .contexts
            .get(model)
            .copied()
            .filter(|&size| size <= expected);
        let limit = profile.prompt_limit.unwrap_or(USUAL_PROMPT_LIMIT);
        let resolved = Resolved {
            model: model.to_owned(),
            context: reported.unwrap_or(expected).min(limit),
            context_assumed: known.or(reported).is_none(),
            output_limit: profile.output_limit,
            reasoning_tokens: 0,
            prices: profile.prices,
        };

        let mut dialect = knowledge.dialects.get(model).copied().unwrap_or_default();
        dialect.tools_as_text |= match profile.tools {
            ToolMode::Auto => discovery.lacks_tools(),
            ToolMode::Native => false,
            ToolMode::Text => true,
        };
        Ok((resolved, dialect))
    }

    async fn discover(&self, needs_list: bool) -> Result<Arc<Discovery>, Failure> {
        if let Some(discovery) = self.shared.knowledge.lock().discovery.clone() {
            return Ok(discovery);
        }
        let discovery = Arc::new(Discovery::run(self.http(), needs_list).await?);
        self.shared
            .is_llama_cpp
            .fetch_or(discovery.is_llama_cpp(), Ordering::Relaxed);
        // A list that cannot serve is not kept, so that loading a model on the server is enough.
        if discovery.is_settled && (!needs_list || discovery.only_model(self.http()).is_ok()) {
            self.shared.knowledge.lock().discovery = Some(discovery.clone());
        }
        Ok(discovery)
    }

    pub(crate) async fn wait_for_turn(&self) -> Option<tokio::sync::MutexGuard<'_, ()>> {
        if self.one_at_a_time() {
            Some(self.shared.queue.lock().await)
        } else {
            None
        }
    }

    pub(crate) fn remember_dialect(&self, model: &str, dialect: Dialect) {
        self.shared
            .knowledge
            .lock()
            .dialects
            .insert(model.to_owned(), dialect);
    }

    pub(crate) fn learn_from(&self, model: &str, error: &ModelError) {
        let mut knowledge = self.shared.knowledge.lock();
        match error {
            ModelError::Overflow {
                context: Some(context),
                ..
            } => {
                knowledge.contexts.insert(model.to_owned(), *context);
            }
            // It may come back with another model or another context size.
            ModelError::Unreachable { .. }
            | ModelError::Interrupted
            | ModelError::UnknownModel { .. } => {
                *knowledge = Knowledge::default();
            }
            _ => {}
        }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Client({})", self.http().address())
    }
}
