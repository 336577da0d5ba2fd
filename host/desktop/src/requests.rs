//! Telling the latest request's answer from one that it has overtaken.

/// Counts requests of one kind, so that a slow answer never replaces a later one.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Requests(u32);

impl Requests {
    /// What this stays equal to until the next.
    pub fn another(&mut self) -> Self {
        self.0 = self.0.wrapping_add(1);
        *self
    }
}
