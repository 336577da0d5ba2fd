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
    ApiKey, Chunk, Connection, ModelError, Profile, Request, ToolMode,
    address::Address,
    complaint::Failure,
    discovery::{self, Discovery},
    exchange,
    http::Http,
    openai::Dialect,
};

/// A huge context must not mean a surprise bill.
const MAX_DISCOVERED_CONTEXT: u32 = 32_768;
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
        let address = Address::parse(&connection.base_url)?;
        if connection.context == Some(0) {
            return Err(ModelError::InvalidContext);
        }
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
    pub async fn models(&self) -> Result<Vec<String>, ModelError> {
        let names = discovery::model_names(self.http()).await;
        names.map_err(|failure| failure.explain(self.http(), None))
    }

    /// Asks the server once, and again only after it has been found down.
    pub async fn profile(&self, role: &str) -> Result<Profile, ModelError> {
        let resolved = self.resolve(role).await;
        Ok(resolved
            .map_err(|failure| failure.explain(self.http(), None))?
            .0)
    }

    /// Whether requests wait their turn. Concurrent ones share one context on a local server,
    /// and can all fail. llama.cpp elsewhere is recognised by the first `profile` or `chat`.
    pub fn one_at_a_time(&self) -> bool {
        self.http().address().is_this_computer() || self.shared.is_llama_cpp.load(Ordering::Relaxed)
    }

    /// Streams an answer, ending with exactly one [`Chunk::Done`] or one error.
    ///
    /// The request starts on the first poll, and dropping the stream cancels it.
    pub fn chat(
        &self,
        role: &str,
        request: &Request,
    ) -> BoxStream<'static, Result<Chunk, ModelError>> {
        exchange::start(self.clone(), role.to_owned(), request.clone())
    }

    pub(crate) fn http(&self) -> &Http {
        &self.shared.http
    }

    /// The role's model, and how to speak to it.
    pub(crate) async fn resolve(&self, role: &str) -> Result<(Profile, Dialect), Failure> {
        let connection = self.connection();
        let named = connection.model_for(role);
        let discovery = self.discover(named.is_none()).await?;
        let model = named.map_or_else(|| discovery.only_model(self.http()), Ok)?;

        let knowledge = self.shared.knowledge.lock();
        let discovered = discovery
            .context(model)
            .map(|size| size.min(MAX_DISCOVERED_CONTEXT));
        let known = connection.context.or(discovered);
        let expected = known.unwrap_or(ASSUMED_CONTEXT);
        let reported = knowledge
            .contexts
            .get(model)
            .copied()
            .filter(|&size| size <= expected);
        let profile = Profile {
            model: model.to_owned(),
            context: reported.unwrap_or(expected),
            context_assumed: known.or(reported).is_none(),
        };

        let mut dialect = knowledge.dialects.get(model).copied().unwrap_or_default();
        dialect.tools_as_text |= match connection.tools {
            ToolMode::Auto => discovery.lacks_tools(),
            ToolMode::Native => false,
            ToolMode::Text => true,
        };
        Ok((profile, dialect))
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
