//! Reading the story.

use crate::Result;
pub use crate::bindings::footlight::plugin::story::*;

/// Every page of a list, as in `story::all(story::characters)`.
pub fn all<T>(read: impl Fn(Page) -> Result<Vec<T>>) -> Result<Vec<T>> {
    const LIMIT: u32 = 500;
    let mut all = Vec::new();
    loop {
        let page = read(Page {
            offset: all.len() as u32,
            limit: LIMIT,
        })?;
        let last = page.len() < LIMIT as usize;
        all.extend(page);
        if last {
            return Ok(all);
        }
    }
}
