//! One server, and what has been learnt about it.

mod planning;

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use futures::stream::BoxStream;
use parking_lot::Mutex;

use self::planning::Knowledge;
use crate::{
    ApiKey, Attempts, Chunk, Connection, ListedModel, ModelError, Profile, Request, Resolved,
    Secrets, address::Address, discovery::Discovery, drawing::Easel, exchange, http::Http,
};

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
    /// It has turned out to be a program that serves one request at a time.
    queues: AtomicBool,
    knowledge: Mutex<Knowledge>,
    /// Tokio's lock serves waiters in the order they came.
    queue: tokio::sync::Mutex<()>,
    easel: Easel,
}

impl Client {
    /// Checks the settings. Does no IO.
    pub fn new(connection: Connection, key: Option<ApiKey>) -> Result<Client, ModelError> {
        let address = Address::parse(&connection.address)?;
        let shared = Shared {
            http: Http::new(address, &connection, key),
            connection,
            queues: AtomicBool::new(false),
            knowledge: Mutex::default(),
            queue: Default::default(),
            easel: Easel::default(),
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
        if self.connection().only_draws() {
            return self.picture_models().await;
        }
        let found = Discovery::run(self.http(), self.connection(), true).await;
        let found = found.map_err(|failure| failure.explain(self.http(), None))?;
        Ok(found.models)
    }

    /// Asks the server once, and again only after it has been found down.
    pub async fn resolve(&self, profile: &Profile) -> Result<Resolved, ModelError> {
        let plan = self.plan(profile).await;
        let plan = plan.map_err(|failure| failure.explain(self.http(), profile.model_name()))?;
        Ok(plan.resolved)
    }

    /// Whether requests wait their turn. Concurrent ones share one context on a local server,
    /// and can all fail. One elsewhere is recognised by the first `resolve` or `chat`.
    pub fn one_at_a_time(&self) -> bool {
        self.http().address().is_this_computer() || self.shared.queues.load(Ordering::Relaxed)
    }

    /// Streams an answer, ending with exactly one [`Chunk::Done`] or one error.
    ///
    /// The request starts on the first poll, and dropping the stream cancels it.
    pub fn chat(
        &self,
        profile: &Profile,
        request: &Request,
    ) -> BoxStream<'static, Result<Chunk, ModelError>> {
        self.chat_noting(profile, request.clone(), None)
    }

    /// The same, adding each request to `attempts` as it goes out.
    pub fn chat_noting(
        &self,
        profile: &Profile,
        request: Request,
        attempts: Option<Attempts>,
    ) -> BoxStream<'static, Result<Chunk, ModelError>> {
        exchange::start(self.clone(), profile.clone(), request, attempts)
    }

    /// The keys that go with this profile's requests.
    pub fn secrets(&self, profile: &Profile) -> Secrets {
        let mut secrets = self.http().secrets().clone();
        for (name, value) in &profile.extra {
            secrets.add_field(name, value);
        }
        secrets
    }

    pub(crate) fn http(&self) -> &Http {
        &self.shared.http
    }

    pub(crate) fn easel(&self) -> &Easel {
        &self.shared.easel
    }

    pub(crate) async fn wait_for_turn(&self) -> Option<tokio::sync::MutexGuard<'_, ()>> {
        if self.one_at_a_time() {
            Some(self.shared.queue.lock().await)
        } else {
            None
        }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Client({})", self.http().address())
    }
}
