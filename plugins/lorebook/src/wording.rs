//! Entries as the narrator reads them, and where they go in the prompt.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use footlight_sdk::lore::{self, Kind, LoreEntry, Position, Standing};
use footlight_sdk::macros::InLore;
use footlight_sdk::text::StableHasher;
use footlight_sdk::{Block, Cadence, Result, prompt, story, templates, text};
use serde::Serialize;

use crate::veil::Veil;

/// Below the story's own memory, which has the middling priority and above.
const STABLE_PRIORITY: u8 = 127;
/// Each is rendered in every turn.
const MOST_STABLE_BLOCKS: usize = 16;
const FIRST_PRIORITY: u8 = 120;
/// Lore comes before the turn's other blocks, unless its author wants it close to the action.
const EARLY: i16 = -1_000;
const LATE: i16 = 1_000;

/// An entry with its macros filled in.
pub struct Worded {
    pub entry: LoreEntry,
    title: String,
    pub content: String,
    pub hidden: String,
    /// Words that call up other entries and are not sent.
    pub hidden_keys: Vec<String>,
    keeper: String,
    pub veil: Veil,
}

/// A block, and the entries that it holds.
pub struct Filled {
    pub block: Block,
    pub ids: Vec<String>,
}

#[derive(Serialize)]
struct Variables<'a> {
    entries: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct Shown<'a> {
    title: &'a str,
    content: &'a str,
    hidden: &'a str,
    keeper: &'a str,
    secret: bool,
    revealed: bool,
}

/// Says whose an entry is where the prompt has several characters, since their books may disagree.
#[derive(Default)]
pub struct Attribution {
    has_several: Option<bool>,
}

impl Attribution {
    fn keeper(&mut self, entry: &LoreEntry) -> Result<String> {
        let Ok([keeper]) = <[_; 1]>::try_from(lore::keepers(&entry.id)?) else {
            return Ok(String::new());
        };
        if self.has_several.is_none() {
            let characters = story::all(story::characters)?;
            let cast = characters.iter().filter(|c| c.authored && !c.player);
            self.has_several = Some(cast.count() > 1);
        }
        let named = (self.has_several == Some(true)).then_some(keeper.name);
        Ok(named.unwrap_or_default())
    }
}

impl Worded {
    pub fn new(entry: LoreEntry, veil: Veil, attribution: &mut Attribution) -> Result<Self> {
        let macros = InLore::new(&entry)?;
        let [content, hidden] = macros.expand()?;
        Ok(Self {
            title: macros.title()?,
            content: content.text.trim().to_owned(),
            hidden: hidden.text.trim().to_owned(),
            hidden_keys: content.hidden_keys,
            keeper: attribution.keeper(&entry)?,
            entry,
            veil,
        })
    }

    pub fn is_blank(&self) -> bool {
        self.content.is_empty() && self.hidden.is_empty()
    }

    /// Other apps never send an entry's title, so their authors use it for notes to themselves.
    pub fn heading(&self) -> &str {
        match self.entry.book.is_empty() || self.entry.kind != Kind::Other {
            true => &self.title,
            false => "",
        }
    }

    fn place(&self) -> (u8, Reverse<u32>, i32) {
        let LoreEntry {
            position,
            depth,
            order,
            ..
        } = self.entry;
        let depth = if position == Position::InChat {
            depth
        } else {
            0
        };
        (position as u8, Reverse(depth), order)
    }
}

pub fn render(entries: &[&Worded]) -> Result<String> {
    let entries = entries.iter().map(|worded| Shown {
        title: worded.heading(),
        content: &worded.content,
        hidden: &worded.hidden,
        keeper: &worded.keeper,
        secret: worded.entry.is_secret(),
        revealed: worded.entry.revealed,
    });
    let entries = entries.collect();
    templates::render("lore", &Variables { entries })
}

/// What the player calls an entry, which need not have a title.
pub fn name(entry: &LoreEntry) -> &str {
    let names = [&entry.title].into_iter().chain(&entry.activation.keys);
    let mut names = names.chain(&entry.aliases).chain([&entry.content]);
    let name = names.find(|name| !name.trim().is_empty());
    text::clip(
        name.and_then(|name| name.trim().lines().next())
            .unwrap_or("Untitled"),
        80,
    )
}

/// The entries are given in the order in which the budget took them. They go in several blocks,
/// so that a prompt with no room for all has those that came first.
///
/// What play has worded goes in chapter blocks, so that its next wording waits for a cut. Until
/// then the narrator still rereads the scenes that it came from.
pub fn stable_blocks(entries: &[Worded]) -> Result<Vec<Filled>> {
    let (mut authored, mut played, mut edition) = (Vec::new(), Vec::new(), StableHasher::default());
    for (rank, worded) in entries.iter().enumerate() {
        let entry = &worded.entry;
        match lore::get_standing(&entry.id)? {
            Standing::Authored | Standing::Shielded => authored.push((rank, worded)),
            Standing::Reworded | Standing::Added => {
                // An entry that moves between the two kinds of block must be in exactly one.
                (&entry.id, &entry.hidden, entry.revealed, worded.place()).hash(&mut edition);
                played.push((rank, worded));
            }
        }
    }
    if !played.is_empty() {
        prompt::set_edition(edition.finish());
    }
    let mut blocks = in_blocks(authored, Cadence::Never)?;
    blocks.extend(in_blocks(played, Cadence::Chapter)?);
    Ok(blocks)
}

fn in_blocks(mut entries: Vec<(usize, &Worded)>, cadence: Cadence) -> Result<Vec<Filled>> {
    entries.sort_by_key(|(_, worded)| worded.place());
    let parts = entries.chunks(entries.len().div_ceil(MOST_STABLE_BLOCKS).max(1));
    let rank = |part: &[(usize, &Worded)]| part.iter().map(|(rank, _)| *rank).min();
    let ranks = Vec::from_iter(parts.clone().map(rank));
    let block = |(part, own): (&[(usize, &Worded)], &Option<usize>)| {
        let part = Vec::from_iter(part.iter().map(|(_, worded)| *worded));
        let name = match part.len() - 1 {
            0 => block_name(part[0]),
            more => format!("{} (with {more} more)", block_name(part[0])),
        };
        let earlier = ranks.iter().filter(|other| *other < own).count();
        let block = Block::new(&name, cadence, render(&part)?);
        Ok(Filled {
            block: block.priority(STABLE_PRIORITY - earlier as u8),
            ids: part.iter().map(|worded| worded.entry.id.clone()).collect(),
        })
    };
    parts.zip(&ranks).map(block).collect()
}

/// The host shows the player the names of blocks that it has no room for.
fn block_name(worded: &Worded) -> String {
    match worded.entry.is_secret() || !worded.veil.is_empty() {
        true => "Lore: a secret".to_owned(),
        false => format!("Lore: {}", name(&worded.entry)),
    }
}

/// One block for each entry and its text, given in the order in which the budget took them.
pub fn turn_blocks(entries: Vec<(Worded, String)>) -> Vec<Filled> {
    let priorities = (1..=FIRST_PRIORITY).rev().chain(std::iter::repeat(0));
    let mut entries: Vec<_> = entries.into_iter().zip(priorities).collect();
    entries.sort_by_key(|((worded, _), _)| worded.place());
    let block = |(index, ((worded, text), priority)): (usize, ((Worded, String), u8))| {
        let first = match worded.entry.position {
            Position::AfterNote | Position::InChat => LATE,
            _ => EARLY,
        };
        let block = Block::new(&block_name(&worded), Cadence::Turn, text)
            .priority(priority)
            .order(first + index.min(LATE as usize - 1) as i16);
        let ids = vec![worded.entry.id];
        Filled { block, ids }
    };
    entries.into_iter().enumerate().map(block).collect()
}
