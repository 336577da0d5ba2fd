//! One call to one export, in an instance that lives no longer than the call.

use std::sync::Arc;

use wasmtime::{Store, Trap, UpdateDeadline};

use crate::capabilities::Guest;
use crate::component::Linked;
use crate::contract::{
    Advice, Block, Error, Occasion, Person, Segment, actions, actor, ensemble, follow_up, painter,
    pictures, rewrite, search, supplement, tasks, tools, translation, views,
};
use crate::limits;

/// Why a call gave no result. Each reads after the plugin's name.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    #[error("failed: {}", .0.words())]
    Error(Error),
    #[error("crashed: {0}")]
    Crash(String),
    #[error("ran for more than {} seconds and was stopped", limits::TIME.as_secs())]
    Time,
    #[error("used more than {} MiB of memory and was stopped", limits::MEMORY >> 20)]
    Memory,
}

impl Error {
    pub fn words(&self) -> &str {
        match self {
            Self::Denied(words)
            | Self::Refused(words)
            | Self::Limit(words)
            | Self::Model(words)
            | Self::Network(words)
            | Self::Failed(words) => words,
        }
    }
}

/// Dropping a call's future cancels it, wherever the guest has got to.
pub struct Invocation {
    linked: Arc<Linked>,
    store: Store<Guest>,
}

macro_rules! call {
    ($self:ident.$export:ident.$function:ident($($argument:expr),*)) => {{
        let Self { linked, mut store } = $self;
        let _ticking = linked.ticker.hold();
        let clock = store.data().clock.clone();
        let call = async {
            let missing = || wasmtime::format_err!("it does not export {}", stringify!($export));
            let indices = linked.$export.as_ref().ok_or_else(missing)?;
            let instance = linked.pre.instantiate_async(&mut store).await?;
            indices.load(&mut store, &instance)?.$function(&mut store, $($argument),*).await
        };
        let outcome = tokio::select! {
            biased;
            outcome = call => outcome,
            () = clock.run_out() => Err(Trap::Interrupt.into()),
        };
        outcome.map_err(|error| explain(store.data(), &error))
    }};
}

impl Invocation {
    pub(crate) fn new(linked: Arc<Linked>, guest: Guest) -> Self {
        let mut store = Store::new(linked.pre.engine(), guest);
        store.limiter(|guest| &mut guest.memory);
        store.set_epoch_deadline(1);
        store.epoch_deadline_callback(|_| {
            let give_way = Box::pin(tokio::task::yield_now());
            Ok(UpdateDeadline::YieldCustom(1, give_way))
        });
        Self { linked, store }
    }

    pub async fn narrate(self, occasion: &Occasion) -> Result<Advice, Failure> {
        call!(self.narration.call_narrate(occasion))?.map_err(Failure::Error)
    }

    pub async fn format(self, segments: &[Segment]) -> Result<String, Failure> {
        call!(self.narration.call_format(segments))
    }

    pub async fn parse(self, text: &str) -> Result<Vec<Segment>, Failure> {
        call!(self.narration.call_parse(text))
    }

    pub async fn prepare(self, occasion: &Occasion) -> Result<(), Failure> {
        call!(self.prepare.call_prepare(occasion))?.map_err(Failure::Error)
    }

    pub async fn blocks(self, occasion: &Occasion) -> Result<Vec<Block>, Failure> {
        call!(self.context.call_blocks(occasion))?.map_err(Failure::Error)
    }

    pub async fn actor_blocks(self, character: &Person) -> Result<Vec<Block>, Failure> {
        call!(self.actor_context.call_actor_blocks(character))?.map_err(Failure::Error)
    }

    pub async fn supplement(
        self,
        occasion: &Occasion,
        outline: &supplement::Outline,
    ) -> Result<Vec<Block>, Failure> {
        call!(self.supplement.call_supplement(occasion, outline))?.map_err(Failure::Error)
    }

    pub async fn recall(self, text: &str, words: u32) -> Result<Vec<search::Passage>, Failure> {
        call!(self.recall.call_recall(text, words))?.map_err(Failure::Error)
    }

    pub async fn describe(
        self,
        order: &pictures::Order,
        takes_references: bool,
    ) -> Result<painter::Brief, Failure> {
        call!(self.painter.call_describe(order, takes_references))?.map_err(Failure::Error)
    }

    pub async fn next_task(self, request: Option<&str>) -> Result<Option<tasks::Task>, Failure> {
        call!(self.tasks.call_next_task(request))?.map_err(Failure::Error)
    }

    pub async fn run_task(self, task: &tasks::Task) -> Result<(), Failure> {
        call!(self.tasks.call_run_task(task))?.map_err(Failure::Error)
    }

    pub async fn destinations(self) -> Result<Vec<rewrite::Destination>, Failure> {
        call!(self.rewrite.call_destinations())?.map_err(Failure::Error)
    }

    pub async fn rewrite(
        self,
        destination: rewrite::Destination,
        pieces: &[rewrite::Piece],
    ) -> Result<Vec<String>, Failure> {
        call!(self.rewrite.call_rewrite(destination, pieces))?.map_err(Failure::Error)
    }

    pub async fn get_offer(self) -> Result<translation::Offer, Failure> {
        call!(self.translation.call_get_offer())?.map_err(Failure::Error)
    }

    pub async fn translate(
        self,
        surface: translation::Surface,
        pieces: &[translation::Piece],
    ) -> Result<Vec<Option<String>>, Failure> {
        call!(self.translation.call_translate(surface, pieces))?.map_err(Failure::Error)
    }

    pub async fn list_tools(self) -> Result<Vec<tools::Tool>, Failure> {
        call!(self.tools.call_list_tools())?.map_err(Failure::Error)
    }

    pub async fn call_tool(self, name: &str, arguments: &str) -> Result<String, Failure> {
        call!(self.tools.call_call(name, arguments))?.map_err(Failure::Error)
    }

    pub async fn follow_up(self, turns: &[follow_up::Turn]) -> Result<(), Failure> {
        call!(self.follow_up.call_follow_up(turns))?.map_err(Failure::Error)
    }

    pub async fn render(self) -> Result<Vec<views::View>, Failure> {
        call!(self.views.call_render())?.map_err(Failure::Error)
    }

    pub async fn make_plan(
        self,
        request: &ensemble::PlanRequest,
    ) -> Result<ensemble::Plan, Failure> {
        call!(self.planner.call_make_plan(request))?.map_err(Failure::Error)
    }

    pub async fn perform(self, brief: &actor::Brief) -> Result<Vec<actor::Line>, Failure> {
        call!(self.actor.call_perform(brief))?.map_err(Failure::Error)
    }

    pub async fn act(self, request: &actions::Request) -> Result<(), Failure> {
        call!(self.actions.call_act(request))?.map_err(Failure::Error)
    }
}

fn explain(guest: &Guest, error: &wasmtime::Error) -> Failure {
    if guest.memory.exhausted {
        Failure::Memory
    } else if error.downcast_ref() == Some(&Trap::Interrupt) {
        Failure::Time
    } else {
        let trap = || error.root_cause().to_string();
        Failure::Crash(guest.last_words().unwrap_or_else(trap))
    }
}
