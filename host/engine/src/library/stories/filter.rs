//! Searching and sorting a list of stories.

use std::cmp::Reverse;

use footlight_store::StoryRow;
use footlight_story::fold_name;
use footlight_story::text::fold;
use serde::{Deserialize, Serialize};

use crate::Habit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoryOrder {
    /// The latest first. Deleted stories go by when they were deleted.
    #[default]
    Played,
    Title,
    /// The newest first.
    Started,
    /// The longest first.
    Length,
}

impl StoryOrder {
    pub const ALL: [Self; 4] = [Self::Played, Self::Title, Self::Started, Self::Length];
}

impl Habit for StoryOrder {
    const NAME: &'static str = "story-order";
}

#[derive(Clone, Debug, Default)]
pub struct StoryFilter {
    /// Words that its title, world or characters have, in any order and any case.
    pub words: String,
    pub order: StoryOrder,
    /// Picks from the deleted stories instead.
    pub deleted: bool,
}

impl StoryFilter {
    /// The places of those that it finds, in its order. Ties stay as they were given.
    pub fn pick(&self, stories: &[StoryRow]) -> Vec<usize> {
        let words = fold(&self.words);
        let is_found = |story: &StoryRow| {
            let names = story.characters.join(" ");
            let text = fold(&format!("{} {} {names}", story.title, story.world));
            words.split_whitespace().all(|word| text.contains(word))
        };
        let mut found = Vec::from_iter(0..stories.len());
        found.retain(|at| stories[*at].deleted_at.is_some() == self.deleted);
        found.retain(|at| words.is_empty() || is_found(&stories[*at]));
        let greatest_first: fn(&StoryRow) -> i64 = match self.order {
            StoryOrder::Played => |story| story.deleted_at.unwrap_or(story.played_at),
            StoryOrder::Started => |story| story.created_at,
            StoryOrder::Length => |story| story.words.into(),
            StoryOrder::Title => {
                found.sort_by_cached_key(|at| title_key(&stories[*at].title));
                return found;
            }
        };
        found.sort_by_key(|at| Reverse(greatest_first(&stories[*at])));
        found
    }
}

/// Stories from one world are numbered, and the tenth comes after the second.
fn title_key(title: &str) -> (String, u64) {
    let folded = fold_name(title);
    let stem = folded.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = folded[stem.len()..].parse().unwrap_or_default();
    (stem.trim_end().to_owned(), number)
}
