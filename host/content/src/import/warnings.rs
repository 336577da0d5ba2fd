//! Warnings, kept to a number that a person would read.

const MOST: usize = 50;

#[derive(Default)]
pub(super) struct Warnings {
    kept: Vec<String>,
    further: usize,
}

impl Warnings {
    pub fn add(&mut self, warning: String) {
        match self.kept.len() < MOST {
            true => self.kept.push(warning),
            false => self.further += 1,
        }
    }

    pub fn first(&self) -> Option<String> {
        self.kept.first().cloned()
    }

    pub fn finish(mut self) -> Vec<String> {
        if self.further > 0 {
            self.kept
                .push(format!("Further warnings, not shown: {}.", self.further));
        }
        self.kept
    }
}
