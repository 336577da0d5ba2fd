//! Compiling components and finding their exports.

use std::path::Path;
use std::sync::Arc;

use footlight_story::Permissions;
use wasmtime::component::{HasSelf, InstancePre, Linker};
use wasmtime::{Cache, CacheConfig, Config, Engine};

use crate::bindings::Everything;
use crate::bindings::exports::footlight::plugin::{
    actions, actor, context, follow_up, narration, planner, prepare, recall, rewrite, supplement,
    tasks, tools, views,
};
use crate::capabilities::Guest;
use crate::limits::{Clock, Ticker};
use crate::{Host, Invocation};

const VERSION: &str = "0.1.0";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Export {
    Narration,
    Prepare,
    Context,
    Tools,
    FollowUp,
    Views,
    Actions,
    Planner,
    Actor,
    Supplement,
    Recall,
    Tasks,
    Rewrite,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the plugin sandbox could not start: {0}")]
    Sandbox(String),
    #[error("plugin.wasm is not a WebAssembly component: {0}")]
    Invalid(String),
    #[error("plugin.wasm does not fit version {VERSION} of the plugin contract: {0}")]
    Mismatch(String),
}

pub struct Sandbox {
    linker: Linker<Guest>,
    ticker: Arc<Ticker>,
}

impl Sandbox {
    /// Compiled components are kept in `cache`, keyed by their bytes and the compiler's settings.
    pub fn new(cache: &Path) -> Result<Self, LoadError> {
        Self::link(cache).map_err(|error| LoadError::Sandbox(format!("{error:#}")))
    }

    fn link(cache: &Path) -> wasmtime::Result<Self> {
        let mut cache_config = CacheConfig::new();
        cache_config.with_directory(cache);
        let mut config = Config::new();
        config
            .epoch_interruption(true)
            .cache(Some(Cache::new(cache_config)?));
        let engine = Engine::new(&config)?;

        let mut linker = Linker::new(&engine);
        wasmtime_wasi::p2::add_to_linker_async(&mut linker)?;
        Everything::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)?;
        Ok(Self {
            linker,
            ticker: Arc::new(Ticker::new(engine)),
        })
    }

    /// Compiles a component, or takes it from the cache. This blocks.
    pub fn load(&self, bytes: &[u8]) -> Result<Component, LoadError> {
        let compiled = wasmtime::component::Component::from_binary(self.linker.engine(), bytes)
            .map_err(|error| LoadError::Invalid(error.root_cause().to_string()))?;
        self.bind(&compiled)
            .map_err(|error| LoadError::Mismatch(format!("{error:#}")))
    }

    fn bind(&self, compiled: &wasmtime::component::Component) -> wasmtime::Result<Component> {
        let pre = self.linker.instantiate_pre(compiled)?;
        let has = |interface| {
            let name = format!("footlight:plugin/{interface}@{VERSION}");
            compiled.get_export_index(None, name.as_str()).is_some()
        };
        macro_rules! find {
            ($module:ident, $interface:literal) => {
                has($interface)
                    .then(|| $module::GuestIndices::new(&pre))
                    .transpose()?
            };
        }
        Ok(Component(Arc::new(Linked {
            narration: find!(narration, "narration"),
            prepare: find!(prepare, "prepare"),
            context: find!(context, "context"),
            tools: find!(tools, "tools"),
            follow_up: find!(follow_up, "follow-up"),
            views: find!(views, "views"),
            actions: find!(actions, "actions"),
            planner: find!(planner, "planner"),
            actor: find!(actor, "actor"),
            supplement: find!(supplement, "supplement"),
            recall: find!(recall, "recall"),
            tasks: find!(tasks, "tasks"),
            rewrite: find!(rewrite, "rewrite"),
            ticker: self.ticker.clone(),
            pre,
        })))
    }
}

/// A compiled plugin, ready to be instantiated.
#[derive(Clone)]
pub struct Component(Arc<Linked>);

pub(crate) struct Linked {
    pub pre: InstancePre<Guest>,
    pub ticker: Arc<Ticker>,
    pub narration: Option<narration::GuestIndices>,
    pub prepare: Option<prepare::GuestIndices>,
    pub context: Option<context::GuestIndices>,
    pub tools: Option<tools::GuestIndices>,
    pub follow_up: Option<follow_up::GuestIndices>,
    pub views: Option<views::GuestIndices>,
    pub actions: Option<actions::GuestIndices>,
    pub planner: Option<planner::GuestIndices>,
    pub actor: Option<actor::GuestIndices>,
    pub supplement: Option<supplement::GuestIndices>,
    pub recall: Option<recall::GuestIndices>,
    pub tasks: Option<tasks::GuestIndices>,
    pub rewrite: Option<rewrite::GuestIndices>,
}

impl Component {
    pub fn has(&self, export: Export) -> bool {
        match export {
            Export::Narration => self.0.narration.is_some(),
            Export::Prepare => self.0.prepare.is_some(),
            Export::Context => self.0.context.is_some(),
            Export::Tools => self.0.tools.is_some(),
            Export::FollowUp => self.0.follow_up.is_some(),
            Export::Views => self.0.views.is_some(),
            Export::Actions => self.0.actions.is_some(),
            Export::Planner => self.0.planner.is_some(),
            Export::Actor => self.0.actor.is_some(),
            Export::Supplement => self.0.supplement.is_some(),
            Export::Recall => self.0.recall.is_some(),
            Export::Tasks => self.0.tasks.is_some(),
            Export::Rewrite => self.0.rewrite.is_some(),
        }
    }

    /// Sets up one call.
    pub fn invoke(
        &self,
        permissions: Permissions,
        host: Arc<dyn Host>,
        clock: Arc<Clock>,
    ) -> Invocation {
        Invocation::new(self.0.clone(), Guest::new(permissions, host, clock))
    }
}
