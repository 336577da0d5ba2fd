//! What the narrator is told: the blocks, the pinned facts and the related ones.

use footlight_sdk::{Block, Cadence, Result, fit, prompt, story, templates};
use serde::Serialize;
use serde_json::json;

use crate::facts::{self, Fact};
use crate::layout::Layout;
use crate::notes::Notes;

/// Below this, a block would be little more than its name.
const LEAST_TOKENS_EACH: u32 = 30;

#[derive(Serialize)]
struct Shown<'a> {
    name: &'a str,
    first_line: Option<&'a str>,
    text: String,
}

/// The pinned facts and the blocks. The host drops whole blocks that overrun this turn's share of
/// the prompt, so they are shortened to leave part of it for the scene, lore and recall.
pub fn standing() -> Result<Vec<Block>> {
    let context = prompt::context_size("story")?;
    let room = (context / 12).min(900).max(context / 32);
    let pinned = pinned(context / 10)?;
    let taken = pinned.as_ref().map_or(0, |pinned| pinned.tokens);
    let notes = notes(room.saturating_sub(taken).max(room / 3))?;

    let block = |name, fitted: Option<fit::Fitted<1>>, priority, order| {
        let [text] = fitted?.parts;
        Some(
            Block::new(name, Cadence::Turn, text)
                .priority(priority)
                .order(order),
        )
    };
    let blocks = [
        block("story memory", notes, 180, -20),
        block("pinned facts", pinned, 235, -19),
    ];
    Ok(blocks.into_iter().flatten().collect())
}

/// As many of these facts as fit, the first for choice, and the tokens that they take.
pub fn related(mut facts: Vec<Fact>, room: u32) -> Result<Option<(Block, u32)>> {
    while !facts.is_empty() {
        let mut in_order: Vec<&Fact> = facts.iter().collect();
        in_order.sort_by_key(|fact| fact.position);
        let text = render_facts(in_order, false, &str::to_owned)?;
        let tokens = prompt::count_tokens(&text) + Block::FRAME_TOKENS;
        if tokens <= room {
            let block = Block::new("related facts", Cadence::Turn, text).order(-18);
            return Ok(Some((block, tokens)));
        }
        facts.pop();
    }
    Ok(None)
}

fn pinned(room: u32) -> Result<Option<fit::Fitted<1>>> {
    let mut standing = Vec::new();
    for fact in facts::pinned()? {
        if fact.source.stands()? {
            standing.push(fact);
        }
    }
    if standing.is_empty() {
        return Ok(None);
    }
    let lengths = standing.iter().map(|fact| fact.text.len()).collect();
    fit::within(room, lengths, |shorten| {
        Ok([render_facts(&standing, true, shorten)?])
    })
}

fn notes(room: u32) -> Result<Option<fit::Fitted<1>>> {
    let notes = Notes::current()?;
    if notes.is_empty() {
        return Ok(None);
    }
    let (layout, character) = (Layout::load()?, story::get_seating()?.current);
    let mut written = Vec::new();
    for topic in &layout.topics {
        let text = notes.text(&topic.key(&character));
        if !text.is_empty() {
            written.push((topic.name.as_str(), topic.first_line(&character)?, text));
        }
    }
    written.truncate((room / LEAST_TOKENS_EACH) as usize);
    if written.is_empty() {
        return Ok(None);
    }
    let lengths = written.iter().map(|(_, _, text)| text.len()).collect();
    fit::within(room, lengths, |shorten| {
        let shown = written.iter().map(|(name, first_line, text)| Shown {
            name,
            first_line: first_line.as_deref(),
            text: shorten(text),
        });
        let blocks: Vec<Shown> = shown.collect();
        Ok([templates::render("blocks", &json!({ "blocks": blocks }))?])
    })
}

fn render_facts<'a>(
    facts: impl IntoIterator<Item = &'a Fact>,
    pinned: bool,
    shorten: &dyn Fn(&str) -> String,
) -> Result<String> {
    let shown = |fact: &Fact| json!({ "text": shorten(&fact.text), "time": fact.time });
    let facts: Vec<_> = facts.into_iter().map(shown).collect();
    templates::render("facts", &json!({ "facts": facts, "pinned": pinned }))
}
