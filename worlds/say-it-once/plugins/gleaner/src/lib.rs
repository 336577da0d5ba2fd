//! Takes any word that the player says twice, and tells the narrator how near that has brought it.

mod hoard;
mod speech;

use footlight_sdk::actions::{self, Request};
use footlight_sdk::story::{self, Badge, BadgeTone, Seat};
use footlight_sdk::views::{
    self, Card, Element, Field, Form, Input, Look, Meter, Placement, Tone, View,
};
use footlight_sdk::{Block, Cadence, Error, Occasion, Result, context, settings, stage, templates};
use serde::Deserialize;
use serde_json::json;

use crate::hoard::{Gleaning, Hoard, WHOLE_VOICE};

const COIN: &str = "coin";
const BY_WORD: &str = "by-word";
/// Where it is once it holds so many words. The template describes the same steps.
const NEARNESS: [(usize, &str); 5] = [
    (0, "It hardly knows your voice."),
    (3, "It has begun to follow you."),
    (8, "It is always just outside."),
    (15, "It is in the room."),
    (WHOLE_VOICE, "It has your voice."),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    warm_turns: u32,
}

struct Gleaner;
footlight_sdk::plugin!(Gleaner: context, views, actions);

impl context::Guest for Gleaner {
    fn blocks(occasion: Occasion) -> Result<Vec<Block>> {
        let seating = story::get_seating()?;
        // From any other seat the narrator does all the talking, and so keeps its own count.
        if seating.seat != Seat::Player {
            return Ok(Vec::new());
        }
        let Settings { warm_turns } = settings::load()?;
        let mut hoard = Hoard::load()?;
        let now = match occasion {
            Occasion::Action(action) => hoard.listen(speech::spoken(&action), warm_turns)?,
            Occasion::Advance => hoard.listen(Vec::new(), warm_turns)?,
            Occasion::Continuation(_) => Gleaning::default(),
        };
        let badges: Vec<Badge> = now.taken.iter().map(|word| loss(word)).collect();
        if !badges.is_empty() {
            stage::propose_with(&[], &badges)?;
        }
        let held = hoard.held();
        let variables = json!({
            "player": seating.current.name,
            "hoard": held,
            "nearness": nearness(held.len()),
            "by_words": hoard.by_words(),
            "taken": now.taken,
            "missing": now.missing,
        });
        let text = templates::render("gleaned", &variables)?;
        let block = Block::new("gleaned words", Cadence::Turn, text);
        Ok(vec![block.priority(240).order(900)])
    }
}

fn loss(word: &str) -> Badge {
    Badge {
        text: format!("Gleaned: {word}"),
        tone: BadgeTone::Loss,
    }
}

fn nearness(held: usize) -> usize {
    NEARNESS.partition_point(|(least, _)| *least <= held) - 1
}

impl views::Guest for Gleaner {
    fn render() -> Result<Vec<View>> {
        let hoard = Hoard::load()?;
        let (held, warm) = (hoard.held(), hoard.warm());
        let mut elements = vec![
            Element::text(Tone::Strong, NEARNESS[nearness(held.len())].1),
            Element::Meter(Meter {
                label: "Words that it holds".to_owned(),
                value: held.len() as i64,
                min: 0,
                max: WHOLE_VOICE as i64,
            }),
            Element::Heading("Still warm".to_owned()),
            match warm.is_empty() {
                true => Element::text(
                    Tone::Quiet,
                    "Nothing. It hears what you Say, and whatever you put in double quotation marks.",
                ),
                false => Element::text(Tone::Plain, warm.join(", ")),
            },
        ];
        if !held.is_empty() {
            elements.push(Element::Heading("Gleaned".to_owned()));
            elements.extend(held.into_iter().map(card).map(Element::Card));
        }
        if !hoard.by_words().is_empty() {
            let fields = hoard.by_words().iter().map(|coinage| Field {
                label: coinage.word.clone(),
                value: coinage.by_word.clone(),
            });
            elements.push(Element::Heading("By-words".to_owned()));
            elements.push(Element::Fields(fields.collect()));
        }
        Ok(vec![View::new("Voice", Placement::Panel, elements)])
    }
}

fn card(word: &str) -> Card {
    let input = Input::new(BY_WORD, "What you will say instead", "");
    Card {
        look: Look::Line,
        forms: vec![Form::new("Coin a by-word", COIN, word, vec![input])],
        ..Card::new(
            word,
            "A by-word will not bring it back, but sends the Gleaner further off.",
        )
    }
}

impl actions::Guest for Gleaner {
    fn act(request: Request) -> Result<()> {
        let text = request.text.trim();
        let from_form = request.value(BY_WORD).map(|by_word| (text, by_word));
        let Some((word, by_word)) = from_form.or_else(|| text.split_once(' ')) else {
            let usage = "Give the lost word and then the new one, as in /coin door keep-out.";
            return Err(Error::Refused(usage.to_owned()));
        };
        Hoard::load()?.coin(word, by_word)
    }
}
