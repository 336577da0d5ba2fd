//! What happened in each turn and in the jobs that followed it, kept for the inspector.
//!
//! A [`Run`](crate::run::Run) notes what it does in memory. Keys are taken out, and the record is
//! compressed and stored, only once the turn is over.

mod difference;
mod inspection;
mod keeper;
mod model_call;
mod operations;
mod record;
mod recording;

pub use difference::Difference;
pub use footlight_models::{Part, Sent};
pub use footlight_store::{TRACED_BYTES, TRACED_TURNS};
pub use inspection::{Absence, Inspection, Which};
pub(crate) use keeper::Keeper;
pub(crate) use model_call::Asker;
pub use record::{
    Bar, Block, BlockKind, Change, Ending, Fate, History, ModelCall, Place, Prompt, Record, Span,
    Step, Tokens, ToolUse, Work, duration,
};
pub(crate) use recording::{Recording, StepId, Trace};
