//! The servers of this process: at most one for a model, each watched by a task of its own.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use crate::server::Server;
use crate::{Endpoint, Launch, LocalError, Options, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerState {
    Starting,
    Running,
}

/// Dropping it stops them all.
#[derive(Default)]
pub struct Servers {
    shared: Arc<Shared>,
    tasks: TaskTracker,
}

#[derive(Default)]
struct Shared {
    /// By file, as is `states`.
    started: Mutex<BTreeMap<String, Started>>,
    states: watch::Sender<BTreeMap<String, ServerState>>,
}

struct Started {
    launch: Launch,
    life: watch::Receiver<Life>,
    _stop: DropGuard,
}

#[derive(Clone)]
enum Life {
    Starting,
    Ready(Endpoint),
    /// With the reason.
    Ended(String),
}

const STOPPED: &str = "It was stopped, since the model settings changed. Try again.";

impl Servers {
    /// Starts a server unless it is running just so, and waits until it is ready. If the future
    /// is dropped the server still finishes starting, and the next call finds it.
    pub async fn reach(&self, launch: &Launch, options: &Options) -> Result<Endpoint> {
        let mut life = self.start(launch, options)?;
        let started = life.wait_for(|life| !matches!(life, Life::Starting)).await;
        let why = match started.as_deref() {
            Ok(Life::Ready(endpoint)) => return Ok(endpoint.clone()),
            Ok(Life::Ended(why)) => why,
            _ => STOPPED,
        };
        Err(LocalError::Server {
            file: launch.file.clone(),
            why: why.to_owned(),
        })
    }

    /// By file. One that is not there is not running.
    pub fn states(&self) -> watch::Receiver<BTreeMap<String, ServerState>> {
        self.shared.states.subscribe()
    }

    /// Stops the servers of the other files.
    pub fn keep(&self, is_wanted: impl Fn(&str) -> bool) {
        self.shared.started.lock().retain(|file, _| is_wanted(file));
        self.shared.publish();
    }

    /// Stops them all, and waits until they have gone.
    pub async fn stop(&self) {
        self.keep(|_| false);
        self.tasks.close();
        self.tasks.wait().await;
    }

    fn start(&self, launch: &Launch, options: &Options) -> Result<watch::Receiver<Life>> {
        let mut started = self.shared.started.lock();
        let known = started.get(&launch.file);
        if let Some(known) = known.filter(|it| it.launch == *launch && it.state().is_some()) {
            return Ok(known.life.clone());
        }
        let program = options.find_llama_server()?;
        let server = Server::start(&program, launch).map_err(LocalError::io(&program))?;
        let (tell, life) = watch::channel(Life::Starting);
        let stop = CancellationToken::new();
        let shared = Arc::downgrade(&self.shared);
        self.tasks.spawn(follow(server, tell, stop.clone(), shared));
        let entry = Started {
            launch: launch.clone(),
            life: life.clone(),
            _stop: stop.drop_guard(),
        };
        started.insert(launch.file.clone(), entry);
        drop(started);
        self.shared.publish();
        Ok(life)
    }
}

async fn follow(
    mut server: Server,
    life: watch::Sender<Life>,
    stop: CancellationToken,
    shared: Weak<Shared>,
) {
    let tell = |now| {
        life.send_replace(now);
        if let Some(shared) = shared.upgrade() {
            shared.publish();
        }
    };
    let watching = server.watch(|endpoint| tell(Life::Ready(endpoint)));
    let ended = stop.run_until_cancelled(watching).await;
    if let Some(why) = &ended {
        tracing::warn!(why, "llama-server has ended");
    }
    server.kill().await;
    tell(Life::Ended(ended.unwrap_or_else(|| STOPPED.to_owned())));
}

impl Shared {
    fn publish(&self) {
        let started = self.started.lock();
        let states = started.iter();
        let now = states.filter_map(|(file, it)| Some((file.clone(), it.state()?)));
        let now = BTreeMap::from_iter(now);
        self.states
            .send_if_modified(|before| std::mem::replace(before, now) != *before);
    }
}

impl Started {
    fn state(&self) -> Option<ServerState> {
        match *self.life.borrow() {
            Life::Starting => Some(ServerState::Starting),
            Life::Ready(_) => Some(ServerState::Running),
            Life::Ended(_) => None,
        }
    }
}
