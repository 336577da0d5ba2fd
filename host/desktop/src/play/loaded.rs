//! The entries that are in memory: the story's end, and the stretch that the reader is in.

use std::collections::BTreeMap;
use std::ops::Range;

use footlight_engine::domain::Entry;

/// Entries by position, with no gap.
type Run = BTreeMap<u32, Entry>;

#[derive(Default)]
pub struct Loaded {
    /// It ends with the story's last entry.
    end: Run,
    /// Empty, or shown in place of `end` until the two meet.
    earlier: Run,
    /// The position from which the story's last entries are never let go.
    tail: u32,
}

impl Loaded {
    pub fn end(&self) -> &Run {
        &self.end
    }

    pub fn at_end(&self) -> bool {
        self.earlier.is_empty()
    }

    pub fn shown(&self) -> &Run {
        match self.at_end() {
            true => &self.end,
            false => &self.earlier,
        }
    }

    pub fn shown_positions(&self) -> Range<u32> {
        positions(self.shown())
    }

    /// Takes the story's last entries, and returns the positions of any earlier ones that it
    /// kept. Those may have changed too, so they need reading again.
    pub fn replace_end(&mut self, last: &[Entry], keep_earlier: bool) -> Vec<Range<u32>> {
        let first = last.first().map_or(0, |entry| entry.position);
        self.tail = first;
        let joins = first > 0 && self.end.contains_key(&(first - 1));
        self.end
            .retain(|position, _| keep_earlier && joins && *position < first);
        self.end.extend(run(last.to_vec()));
        self.close_gap();
        let kept = [positions(&self.earlier), positions(&self.end).start..first];
        kept.into_iter().filter(|kept| !kept.is_empty()).collect()
    }

    /// Adds a page to what it touches. One that touches nothing was read for a place since left.
    pub fn extend(&mut self, page: Vec<Entry>) {
        let page = run(page);
        let new = positions(&page);
        let touched = [&mut self.earlier, &mut self.end].into_iter().find(|run| {
            let old = positions(run);
            !old.is_empty() && new.start <= old.end && old.start <= new.end
        });
        if let Some(run) = touched {
            run.extend(page);
        }
        self.close_gap();
    }

    /// Shows this page, or the end if it is empty.
    pub fn move_to(&mut self, page: Vec<Entry>) {
        self.earlier = run(page);
        self.close_gap();
    }

    /// Lets go of what is outside these positions, but for the story's last entries.
    pub fn keep(&mut self, wanted: Range<u32>) {
        let last = self.end.split_off(&self.tail);
        let before = std::mem::replace(&mut self.end, last);
        if self.at_end() {
            self.earlier = before;
        }
        self.earlier.retain(|position, _| wanted.contains(position));
        self.close_gap();
    }

    fn close_gap(&mut self) {
        let first = positions(&self.end).start;
        if positions(&self.earlier).end >= first {
            let earlier = std::mem::take(&mut self.earlier).into_iter();
            self.end
                .extend(earlier.filter(|(position, _)| *position < first));
        }
    }
}

fn run(entries: Vec<Entry>) -> Run {
    entries.into_iter().map(|it| (it.position, it)).collect()
}

fn positions(run: &Run) -> Range<u32> {
    let ends = run.first_key_value().zip(run.last_key_value());
    ends.map_or(0..0, |((first, _), (last, _))| *first..last + 1)
}
