//! The candidates under the reply, and what their buttons and the commands do.

use footlight_prose::{Names, markup};
use footlight_sdk::actions::{self, Request};
use footlight_sdk::views::{self, Button, Card, Element, Placement, Tone, View};
use footlight_sdk::{Body, Entry, Error, Result, composer, player};

use crate::ReplyVariants;
use crate::batch::{Batch, Latest};

const USE: &str = "variant";
const REGENERATE: &str = "variants";
const DRAFT: &str = "draft";
const SEND: &str = "send";

impl views::Guest for ReplyVariants {
    fn render() -> Result<Vec<View>> {
        let Some(latest) = Latest::on_offer()? else {
            return Ok(Vec::new());
        };
        let mut elements = Vec::new();
        let mut label = "Write other versions";
        if let Some(batch) = &latest.batch {
            let cards = (0..batch.candidates.len()).map(|index| card(&latest.entry, batch, index));
            elements.extend(cards.map(Element::Card));
            label = "Regenerate";
        }
        elements.push(match player::requested_work() == Some(latest.request()) {
            true => Element::text(Tone::Quiet, "Writing new versions…"),
            false => Element::Buttons(vec![Button::new(label, REGENERATE, "")]),
        });
        let view = View::new("Reply candidates", Placement::Reply, elements);
        Ok(vec![view])
    }
}

fn card(reply: &Entry, batch: &Batch, index: usize) -> Card {
    let number = index + 1;
    let buttons = [("Use", USE), ("Draft", DRAFT), ("Send", SEND)];
    Card {
        tag: if index == batch.in_use { "In use" } else { "" }.to_owned(),
        number: u8::try_from(number).ok(),
        buttons: Vec::from(buttons.map(|(label, action)| Button::new(label, action, number))),
        ..Card::new(title(index), plain(reply, &batch.candidates[index]))
    }
}

fn title(index: usize) -> String {
    match index {
        0 => "Original".to_owned(),
        _ => format!("Version {}", index + 1),
    }
}

/// A candidate as it would read in this reply's place, without cues.
fn plain(reply: &Entry, candidate: &str) -> String {
    let entry = Entry {
        body: Body::Reply(markup::parse(candidate, &Names::default())),
        scene: reply.scene.clone(),
        ..*reply
    };
    entry.text()
}

impl actions::Guest for ReplyVariants {
    fn act(request: Request) -> Result<()> {
        let latest = Latest::needed()?;
        let argument = request.text.trim();
        if request.name == REGENERATE {
            return match argument {
                "" => player::request_work(Some(&latest.request())),
                _ => Err(Error::refused(
                    "/variants asks for new versions. To use one, write /variant N.",
                )),
            };
        }
        let Latest { entry, batch, .. } = latest;
        let none = "This reply has no other versions yet. /variants asks for some.";
        let batch = batch.ok_or_else(|| Error::refused(none))?;
        let index = chosen(&batch, argument)?;
        let candidate = &batch.candidates[index];
        match request.name.as_str() {
            USE if index == batch.in_use => Ok(()),
            USE => {
                player::replace_reply(candidate)?;
                batch.carry_to(index)
            }
            DRAFT => {
                composer::offer(&plain(&entry, candidate));
                Ok(())
            }
            SEND => player::send(&plain(&entry, candidate)),
            other => Err(Error::refused(format!(
                "There is no action called “{other}”."
            ))),
        }
    }
}

fn chosen(batch: &Batch, number: &str) -> Result<usize> {
    let count = batch.candidates.len();
    match number.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(Error::refused(format!(
            "Write it as /variant N, from 1 to {count}."
        ))),
    }
}
