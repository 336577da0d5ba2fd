//! The latest replies, and what the story knows that bears on them.

use footlight_sdk::lore::{self, Filter, LoreEntry, Matching};
use footlight_sdk::story::{self, Page};
use footlight_sdk::{Body, Result};

use crate::finder::Known;

/// Bytes of replies that are read, which is about 45,000 English words.
const MOST_TEXT: usize = 256 * 1024;
/// Of each action, in bytes.
const MOST_TYPED: usize = 2_048;
const PAGE: u32 = 32;
/// How far back replies are looked for, since hidden entries and actions lie between them.
const MOST_PAGES: u32 = 16;
const LORE_PAGE: u32 = 500;

pub struct Reply {
    pub position: u32,
    /// Without its speakers' names.
    pub text: String,
}

#[derive(Default)]
pub struct Window {
    /// Oldest first.
    pub replies: Vec<Reply>,
    typed: Vec<String>,
    /// Those who speak or are present, who may have no record.
    people: Vec<String>,
}

impl Window {
    /// Up to `count` replies from before a position.
    pub fn before(mut end: u32, count: usize) -> Result<Self> {
        let (mut window, mut room) = (Self::default(), MOST_TEXT);
        'pages: for _ in 0..MOST_PAGES {
            let offset = end.saturating_sub(PAGE);
            let limit = end - offset;
            for entry in story::entries(Page { offset, limit })?.into_iter().rev() {
                let present = entry.scene.present.into_iter();
                window.people.extend(present.map(|person| person.name));
                match entry.body {
                    Body::Action(mut action) => {
                        let kept = action.text.floor_char_boundary(MOST_TYPED);
                        action.text.truncate(kept);
                        window.typed.push(action.text);
                    }
                    Body::Reply(_) if window.replies.len() == count || room == 0 => break 'pages,
                    Body::Reply(segments) => {
                        let mut text = String::new();
                        for segment in segments {
                            text.extend([&segment.text, "\n"]);
                            window.people.extend(segment.speaker);
                        }
                        let over = text.len().saturating_sub(room);
                        room = room.saturating_sub(text.len());
                        text.drain(..text.ceil_char_boundary(over));
                        let position = entry.position;
                        window.replies.push(Reply { position, text });
                    }
                }
            }
            end = offset;
            if end == 0 {
                break;
            }
        }
        window.replies.reverse();
        Ok(window)
    }

    pub fn texts(&self) -> Vec<String> {
        self.replies.iter().map(|it| it.text.clone()).collect()
    }

    pub fn known(&self) -> Result<Known> {
        let mut known = Known {
            people: self.people.clone(),
            things: Vec::new(),
            topics: self.typed.clone(),
        };
        for character in story::all(story::characters)? {
            known.people.push(character.name);
            known.people.extend(character.aliases);
        }
        known.people.sort_unstable();
        known.people.dedup();
        for place in story::all(story::places)? {
            known.things.push(place.name);
            known.things.extend(place.aliases);
        }
        let items = story::all(story::items)?.into_iter();
        known.things.extend(items.map(|item| item.name));
        for entry in self.lore()? {
            known.things.push(entry.title);
            known.things.extend(entry.aliases);
            known.topics.extend(entry.activation.keys);
        }
        Ok(known)
    }

    /// Beyond the first page, only the entries that the replies call up.
    fn lore(&self) -> Result<Vec<LoreEntry>> {
        let all = Filter {
            text: String::new(),
            public_only: true,
        };
        let first = Page::first(LORE_PAGE);
        let (mut entries, count) = lore::browse(&all, first)?;
        if count > LORE_PAGE {
            let matching = Matching {
                case_sensitive: false,
                whole_words: true,
            };
            let called = lore::scan(&[self.texts().concat()], matching)?;
            entries.extend(called.into_iter().map(|candidate| candidate.entry));
        }
        Ok(entries)
    }
}
