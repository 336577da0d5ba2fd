//! A counter of the changes that the narrator is told of at once, rather than at the next cut.

use footlight_sdk::{Result, data};

const KEY: &str = "edition";

pub fn current() -> Result<u64> {
    Ok(data::get(KEY)?.unwrap_or(0))
}

pub fn advance() -> Result<()> {
    data::set(KEY, &(current()? + 1))
}
