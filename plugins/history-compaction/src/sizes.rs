//! How long chapters and summaries may be, given the settings and the models' contexts.

use footlight_sdk::{Result, prompt, settings};
use serde::Deserialize;

pub const ROLE: &str = "fast";
/// The words around the summaries in the narrator's prompt.
const BLOCK_FRAME: u32 = 32;
/// What the host adds to a call: the schema, and its complaint if it has to ask again.
const CALL_FRAME: u32 = 280;
const INSTRUCTIONS: u32 = 420;
const SHORTEST_CHAPTER: u32 = 64;
/// However large the context, a longer chapter would lose too much in one summary.
const LONGEST_AUTOMATIC_CHAPTER: u32 = 16_000;

/// The room for summaries in the narrator's prompt.
#[derive(Clone, Copy)]
pub struct Budget {
    pub tokens: u32,
}

impl Budget {
    pub fn new(story_context: u32) -> Self {
        let tokens = (story_context / 25 * 2).clamp(128, 8_192);
        Self { tokens }
    }

    /// What the summaries have between them.
    pub fn room(self) -> u32 {
        self.tokens - BLOCK_FRAME
    }

    /// How many summaries there may be. A small budget has fewer, so that each says something.
    pub fn slots(self) -> usize {
        (self.room() / 64).clamp(5, 8) as usize
    }

    /// What each can count on, with its heading.
    pub fn share(self) -> u32 {
        self.room() / self.slots() as u32
    }
}

/// The room in a call on the `fast` role.
#[derive(Clone, Copy)]
pub struct Call {
    /// Far more than a summary needs, because a reasoning model's thinking counts against it.
    pub answer: u32,
    pub prompt: u32,
}

impl Call {
    fn new(context: u32) -> Self {
        let answer = (context / 4).min(4_096);
        // An answer that does not fit the schema is sent back for correction.
        let prompt = (context - answer - answer / 2).saturating_sub(CALL_FRAME);
        Self { answer, prompt }
    }
}

#[derive(Deserialize)]
struct Settings {
    automatic: bool,
    threshold: u32,
    buffer: u32,
}

/// In tokens, unless it says otherwise.
pub struct Sizes {
    pub automatic: bool,
    /// A chapter ends with the reply that makes it this long.
    pub threshold: u32,
    /// The highest threshold that leaves the call room for that reply.
    pub longest: u32,
    /// How many turns must follow a chapter before it is closed.
    pub buffer: u32,
    /// Once this much is in no chapter, one turn is buffer enough.
    pub most_unsummarised: Option<u32>,
    pub budget: Budget,
    pub call: Call,
}

impl Sizes {
    /// Fails while no server is connected.
    pub fn now() -> Result<Self> {
        let settings: Settings = settings::load()?;
        let (story, fast) = (prompt::context_size("story")?, prompt::context_size(ROLE)?);
        let call = Call::new(fast);
        let longest = (call.prompt.saturating_sub(INSTRUCTIONS) / 4 * 3).max(SHORTEST_CHAPTER);
        // A little less than the history that outlasts a cut, so that nothing falls between the two.
        let kept = (story / 20 * 9).saturating_sub(600).max(story / 4);
        let suited = (story.min(fast) / 4)
            .min(kept / 4 * 3)
            .min(LONGEST_AUTOMATIC_CHAPTER);
        let (threshold, most_unsummarised) = match settings.threshold {
            0 => (suited, Some(kept)),
            chosen => (chosen, None),
        };
        Ok(Self {
            automatic: settings.automatic,
            threshold: threshold.clamp(SHORTEST_CHAPTER, longest),
            longest,
            buffer: settings.buffer,
            most_unsummarised,
            budget: Budget::new(story),
            call,
        })
    }

    /// How many words to ask for, as the summary of this many tokens.
    pub fn summary_words(&self, source: u32) -> u32 {
        // Models run over, and the heading needs room too.
        let most = (self.budget.share() / 2).min(self.call.answer / 6);
        (source / 5).max(30).min(most).clamp(12, 400)
    }
}
