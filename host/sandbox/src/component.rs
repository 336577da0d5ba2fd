//! Compiling components and finding their exports.

use std::path::Path;
use std::sync::Arc;

use footlight_story::Permissions;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{ComponentNamedList, HasSelf, InstancePre, Lift, Linker, Lower};
use wasmtime::{Cache, CacheConfig, Config, Engine};

use crate::bindings::Everything;
use crate::bindings::exports::footlight::plugin::{
    actions, actor, actor_context, context, follow_up, narration, painter, planner, prepare,
    recall, rewrite, supplement, tasks, tools, translation, views,
};
use crate::capabilities::Guest;
use crate::compatibility::{self, LoadError, PACKAGE, VERSION};
use crate::contract::{self, Advice, Block, Occasion, Segment, ensemble, search};
use crate::limits::{Clock, Ticker};
use crate::{Host, Invocation};

/// How a core module starts, where a component has another version.
const CORE_MODULE: &[u8] = b"\0asm\x01\0\0\0";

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
    ActorContext,
    Supplement,
    Recall,
    Tasks,
    Rewrite,
    Painter,
    Translation,
}

impl Export {
    /// Its interface's name in the contract.
    pub fn name(self) -> &'static str {
        match self {
            Self::Narration => "narration",
            Self::Prepare => "prepare",
            Self::Context => "context",
            Self::Tools => "tools",
            Self::FollowUp => "follow-up",
            Self::Views => "views",
            Self::Actions => "actions",
            Self::Planner => "planner",
            Self::Actor => "actor",
            Self::ActorContext => "actor-context",
            Self::Supplement => "supplement",
            Self::Recall => "recall",
            Self::Tasks => "tasks",
            Self::Rewrite => "rewrite",
            Self::Painter => "painter",
            Self::Translation => "translation",
        }
    }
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
        if bytes.starts_with(CORE_MODULE) {
            return Err(LoadError::CoreModule);
        }
        let compiled = wasmtime::component::Component::from_binary(self.linker.engine(), bytes)
            .map_err(|error| LoadError::Invalid(error.root_cause().to_string()))?;
        let built_for = compatibility::built_for(&compiled)?;
        let pre = self.linker.instantiate_pre(&compiled);
        let pre = pre.map_err(|error| LoadError::of_import(&built_for, &error))?;
        let linked = self.bind(pre).map_err(|error| LoadError::Mismatch {
            built_for,
            difference: error.to_string(),
        })?;
        let linked = linked.ok_or(LoadError::NoExports)?;
        Ok(Component(Arc::new(linked)))
    }

    /// `None` if the component has none of the exports.
    fn bind(&self, pre: InstancePre<Guest>) -> wasmtime::Result<Option<Linked>> {
        use contract::Result;

        let mut has_any = false;
        macro_rules! find {
            ($module:ident, $export:ident, $($function:literal: $takes:ty => $gives:ty),+) => {{
                let name = format!("{PACKAGE}{}@{VERSION}", Export::$export.name());
                match pre.component().get_export_index(None, name.as_str()) {
                    Some(_) => {
                        has_any = true;
                        $(check::<$takes, ($gives,)>(&pre, &name, $function)?;)+
                        Some($module::GuestIndices::new(&pre)?)
                    }
                    None => None,
                }
            }};
        }
        let linked = Linked {
            narration: find!(narration, Narration,
                "narrate": (Occasion,) => Result<Advice>,
                "format": (Vec<Segment>,) => String,
                "parse": (String,) => Vec<Segment>),
            prepare: find!(prepare, Prepare, "prepare": (Occasion,) => Result<()>),
            context: find!(context, Context, "blocks": (Occasion,) => Result<Vec<Block>>),
            tools: find!(tools, Tools,
                "list-tools": () => Result<Vec<tools::Tool>>,
                "call": (String, String) => Result<String>),
            follow_up: find!(follow_up, FollowUp,
                "follow-up": (Vec<follow_up::Turn>,) => Result<()>),
            views: find!(views, Views, "render": () => Result<Vec<views::View>>),
            actions: find!(actions, Actions, "act": (actions::Request,) => Result<()>),
            planner: find!(planner, Planner,
                "make-plan": (ensemble::PlanRequest,) => Result<ensemble::Plan>),
            actor: find!(actor, Actor, "perform": (actor::Brief,) => Result<Vec<actor::Line>>),
            actor_context: find!(actor_context, ActorContext,
                "actor-blocks": (contract::Person,) => Result<Vec<Block>>),
            supplement: find!(supplement, Supplement,
                "supplement": (Occasion, supplement::Outline) => Result<Vec<Block>>),
            recall: find!(recall, Recall,
                "recall": (String, u32) => Result<Vec<search::Passage>>),
            painter: find!(painter, Painter,
                "describe": (contract::pictures::Order, bool) => Result<painter::Brief>),
            tasks: find!(tasks, Tasks,
                "next-task": (Option<String>,) => Result<Option<tasks::Task>>,
                "run-task": (tasks::Task,) => Result<()>),
            rewrite: find!(rewrite, Rewrite,
                "destinations": () => Result<Vec<rewrite::Destination>>,
                "rewrite": (rewrite::Destination, Vec<rewrite::Piece>) => Result<Vec<String>>),
            translation: find!(translation, Translation,
                "get-offer": () => Result<translation::Offer>,
                "translate": (translation::Surface, Vec<translation::Piece>)
                    => Result<Vec<Option<String>>>),
            ticker: self.ticker.clone(),
            pre,
        };
        Ok(has_any.then_some(linked))
    }
}

/// The generated bindings compare an export's types only once the component is running.
fn check<Takes, Gives>(
    pre: &InstancePre<Guest>,
    interface: &str,
    name: &str,
) -> wasmtime::Result<()>
where
    Takes: ComponentNamedList + Lower,
    Gives: ComponentNamedList + Lift,
{
    let within = pre.component().get_export_index(None, interface);
    let Some((ComponentItem::ComponentFunc(function), _)) =
        pre.component().get_export(within.as_ref(), name)
    else {
        wasmtime::bail!("it exports `{interface}` without `{name}`");
    };
    let fit = function.typecheck::<Takes, Gives>(&pre.instance_type());
    fit.map_err(|error| {
        let cause = error.root_cause();
        wasmtime::format_err!("it exports `{name}` of `{interface}` with other types ({cause})")
    })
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
    pub actor_context: Option<actor_context::GuestIndices>,
    pub supplement: Option<supplement::GuestIndices>,
    pub recall: Option<recall::GuestIndices>,
    pub painter: Option<painter::GuestIndices>,
    pub tasks: Option<tasks::GuestIndices>,
    pub rewrite: Option<rewrite::GuestIndices>,
    pub translation: Option<translation::GuestIndices>,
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
            Export::ActorContext => self.0.actor_context.is_some(),
            Export::Supplement => self.0.supplement.is_some(),
            Export::Recall => self.0.recall.is_some(),
            Export::Painter => self.0.painter.is_some(),
            Export::Tasks => self.0.tasks.is_some(),
            Export::Rewrite => self.0.rewrite.is_some(),
            Export::Translation => self.0.translation.is_some(),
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
