//! Dividing a model's context between a prompt and its answer.

use crate::room::Room;
use crate::{Result, prompt};

pub struct Budget {
    pub prompt: Room,
    /// The call's `max-tokens`.
    pub answer: u32,
}

impl Budget {
    /// The answer gets up to `most` tokens, and never more than a third.
    pub fn of(role: &str, most: u32) -> Result<Self> {
        let size = prompt::context_size(role)?;
        let answer = most.min(size / 3);
        let prompt = Room(size - answer);
        Ok(Self { prompt, answer })
    }
}
