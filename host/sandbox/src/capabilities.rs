//! The imports. Each module checks its own permission before it asks the host.

mod basics;
mod chapters;
mod data;
mod draft;
mod ensemble;
mod lore;
mod models;
mod prompt;
mod search;
mod stage;
mod stats;
mod story;
mod templates;

use std::sync::Arc;

use footlight_story::Permissions;
pub use models::OpenConversation;
use wasmtime::component::ResourceTable;
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};

use crate::Host;
use crate::contract::{Error, Result};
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
    was_denied: bool,
    notices: usize,
    /// Bytes handed over for conversations, which the host has to hold.
    prompt_bytes: usize,
    pub clock: Arc<Clock>,
    pub memory: Memory,
    pub panic: Option<String>,
}

impl Guest {
    pub fn new(permissions: Permissions, host: Arc<dyn Host>, clock: Arc<Clock>) -> Self {
        let mut table = ResourceTable::new();
        table.set_max_capacity(RESOURCES);
        Self {
            permissions,
            host,
            table,
            wasi: WasiCtx::builder().allow_tcp(false).allow_udp(false).build(),
            was_denied: false,
            notices: 0,
            prompt_bytes: 0,
            clock,
            memory: Memory::default(),
            panic: None,
        }
    }

    /// `needs` gives the manifest line that would have allowed the call.
    fn require(&mut self, granted: bool, needs: impl FnOnce() -> String) -> Result<()> {
        if granted {
            return Ok(());
        }
        let reason = format!(
            "it needs `{}` under `permissions` in its plugin.yaml",
            needs()
        );
        if !std::mem::replace(&mut self.was_denied, true) {
            self.host.denied(&reason);
        }
        Err(Error::Denied(reason))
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
