//! The imports. Each module checks its own permission before it asks the host.

mod basics;
mod cards;
mod chapters;
mod data;
mod draft;
mod ensemble;
mod files;
mod lore;
mod models;
pub(crate) mod network;
mod pictures;
mod printing;
mod prompt;
mod search;
mod stage;
mod stats;
mod story;
mod templates;

use std::sync::Arc;

use footlight_story::Permissions;
pub use models::OpenConversation;
use network::Traffic;
use printing::Printed;
use wasmtime::component::ResourceTable;
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};

use crate::Host;
use crate::contract::{Error, Result, log};
use crate::limits::{Clock, Memory};

/// The most that one paged read returns.
const PAGE: u32 = 500;
/// Conversations and WASI handles that are open at once.
const RESOURCES: usize = 256;

/// The state of one instance.
pub(crate) struct Guest {
    permissions: Permissions,
    host: Arc<dyn Host>,
    table: ResourceTable,
    wasi: WasiCtx,
    stdout: Printed,
    stderr: Printed,
    traffic: Traffic,
    log_lines: usize,
    notices: usize,
    /// Bytes handed over for conversations, which the host has to hold.
    prompt_bytes: usize,
    pub clock: Arc<Clock>,
    pub memory: Memory,
    panic: Option<String>,
}

impl Guest {
    pub fn new(permissions: Permissions, host: Arc<dyn Host>, clock: Arc<Clock>) -> Self {
        let mut table = ResourceTable::new();
        table.set_max_capacity(RESOURCES);
        let (stdout, stderr) = (Printed::default(), Printed::default());
        Self {
            permissions,
            host,
            table,
            wasi: WasiCtx::builder()
                .stdout(stdout.clone())
                .stderr(stderr.clone())
                .allow_tcp(false)
                .allow_udp(false)
                .build(),
            stdout,
            stderr,
            traffic: Traffic::default(),
            log_lines: 0,
            notices: 0,
            prompt_bytes: 0,
            clock,
            memory: Memory::default(),
            panic: None,
        }
    }

    /// What the guest said of its own crash.
    pub fn last_words(&self) -> Option<String> {
        self.panic.clone().or_else(|| self.stderr.take_traceback())
    }

    /// `line` gives the manifest line that would have allowed the call.
    fn require(&self, granted: bool, line: impl FnOnce() -> String) -> Result<()> {
        match granted {
            true => Ok(()),
            false => Err(self.deny(needs(&line()))),
        }
    }

    fn deny(&self, reason: String) -> Error {
        self.host.denied(&reason);
        Error::Denied(reason)
    }
}

fn needs(line: &str) -> String {
    format!("it needs `{line}` under `permissions` in its plugin.yaml")
}

/// What it printed is logged however the call ends, even if it is cancelled.
impl Drop for Guest {
    fn drop(&mut self) {
        for (level, printed) in [
            (log::Level::Info, &self.stdout),
            (log::Level::Warning, &self.stderr),
        ] {
            if let Some(text) = printed.text() {
                self.host.log(level, &text);
            }
        }
    }
}

impl WasiView for Guest {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        WasiCtxView {
            ctx: &mut self.wasi,
            table: &mut self.table,
        }
    }
}

impl crate::contract::Host for Guest {}
