//! Which entries have rows: those in view and a few on either side, reached a little at a time.

use std::ops::Range;

/// Rows beyond the view on each side, or as many as are in view if that is more.
const NEAR: usize = 6;
/// How many more may stay, so that scrolling to and fro makes none.
const SLACK: usize = 6;
/// Roughly, the bytes of text that are set in one frame of scrolling, and in one after a jump.
const STEP: usize = 700;
const SCREEN: usize = 6000;

/// All ranges are of indexes into `weights`.
pub struct Reach<'a> {
    /// What it costs to make each entry's row.
    pub weights: &'a [usize],
    pub rows: Range<usize>,
    pub seen: Range<usize>,
    pub is_following: bool,
    pub has_jumped: bool,
}

impl Reach<'_> {
    /// The rows for the next frame, and whether more are wanted after that.
    pub fn next(self) -> (Range<usize>, bool) {
        let count = self.weights.len();
        let Some(last) = count.checked_sub(1) else {
            return (0..0, false);
        };
        let (mut rows, first) = (self.rows, self.seen.start.min(last));
        let mut seen = first..self.seen.end.max(first + 1);
        if self.is_following && !rows.is_empty() && rows.end + NEAR >= count {
            (rows.end, seen.end) = (count, count);
        }
        let is_fresh = match self.is_following {
            true => rows.is_empty() || rows.end < count,
            false => seen.end <= rows.start || rows.end <= seen.start,
        };
        if is_fresh {
            let first = if self.is_following { last } else { first };
            (rows, seen) = (first..first + 1, first..first + 1);
        }

        let around = |margin| seen.start.saturating_sub(margin)..count.min(seen.end + margin);
        let margin = seen.len().max(NEAR);
        let kept = around(margin + SLACK);
        // How many rows fill the view is not known until some have been made.
        let wanted = around(if is_fresh { margin + SLACK } else { margin });
        rows = rows.start.max(kept.start)..rows.end.min(kept.end);
        let mut budget = match is_fresh || self.has_jumped {
            true => SCREEN,
            false => STEP,
        };
        loop {
            let (up, down) = (rows.start > wanted.start, rows.end < wanted.end);
            if budget == 0 || !(up || down) {
                return (rows, up || down);
            }
            let is_shorter_above =
                seen.start.saturating_sub(rows.start) < rows.end.saturating_sub(seen.end);
            let added = if up && (is_shorter_above || !down) {
                rows.start -= 1;
                rows.start
            } else {
                rows.end += 1;
                rows.end - 1
            };
            budget = budget.saturating_sub(self.weights[added]);
        }
    }
}
