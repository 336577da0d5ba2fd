//! Streams a reply into the draft, checks it, and has it rewritten if its person is wrong.

use footlight_sdk::models::{Conversation, Event, Finish};
use footlight_sdk::{Error, Result, Segment, draft, player, templates};
use serde::Serialize;

use crate::{Backdrop, PersonCheck, Reading};

const REWRITES: usize = 2;

/// How a reply is to be read and checked.
pub struct Brief<'a, V> {
    pub backdrop: Backdrop,
    pub check: PersonCheck,
    /// Instructions, which are left out of the reply if the model repeats them.
    pub told: Vec<String>,
    /// The `rewrite` template's variables, to which `slips` and `continuing` are added.
    pub variables: &'a V,
}

#[derive(Serialize)]
struct Rewrite<'a, V> {
    #[serde(flatten)]
    variables: &'a V,
    slips: &'a [String],
    continuing: bool,
}

struct Attempt {
    segments: Vec<Segment>,
    finish: Finish,
    slips: Vec<String>,
}

/// Leaves the conversation's answer in the draft, and tells the player of any flaw left in it.
pub fn write_reply<V: Serialize>(conversation: &Conversation, mut brief: Brief<V>) -> Result<()> {
    let mut kept = attempt(conversation, &mut brief)?;
    let mut outcome = "It stays as it was after two rewrites.".to_owned();
    for _ in 0..REWRITES {
        if kept.slips.is_empty() {
            break;
        }
        let rewrite = Rewrite {
            variables: brief.variables,
            slips: &kept.slips,
            continuing: !brief.backdrop.earlier.is_empty(),
        };
        let request = templates::render("rewrite", &rewrite)?;
        draft::reset()?;
        conversation.say(request.trim());
        brief.told.push(request);
        match attempt(conversation, &mut brief) {
            Ok(rewritten) => kept = rewritten,
            Err(Error::Model(cause) | Error::Limit(cause)) => {
                Shown::afresh(&brief.backdrop)?.catch_up(&kept.segments)?;
                outcome = format!("The rewrite failed: {}.", cause.trim_end_matches('.'));
                break;
            }
            Err(error) => return Err(error),
        }
    }
    if !kept.slips.is_empty() {
        player::notify(&format!(
            "The narration slips out of the chosen perspective (“{}”). {outcome} \
             You can retry or edit it.",
            kept.slips.join("”, “")
        ));
    }
    if kept.finish == Finish::CutOff {
        player::notify("The reply was cut off at the token limit. Continue will go on from there.");
    }
    Ok(())
}

fn attempt<V>(conversation: &Conversation, brief: &mut Brief<V>) -> Result<Attempt> {
    let backdrop = &brief.backdrop;
    let mut reading = Reading::new(backdrop);
    brief.told.iter().for_each(|told| reading.ignore(told));
    let mut shown = Shown::new(backdrop);
    let finish = loop {
        let event = conversation.next().or_else(|error| {
            // The player may keep the draft, so it gets the words that were being held back.
            reading.finish(Finish::CutOff);
            shown.catch_up(reading.segments()).and(Err(error))
        });
        match event? {
            Event::Text(text) => reading.push(&text),
            Event::Withdrawn => {
                reading.withdraw();
                shown = Shown::afresh(backdrop)?;
            }
            Event::Tool(tool) => {
                if reading.tool(&tool) {
                    shown = Shown::afresh(backdrop)?;
                }
                // A rewrite can still see it.
                brief.told.push(tool.outcome);
            }
            Event::Done(finish) => break finish,
        }
        shown.catch_up(reading.segments())?;
    };
    reading.finish(finish);
    if !reading.has_words() {
        return Err(Error::Model(
            "The model added no story text. Try again, or choose another model.".to_owned(),
        ));
    }
    let segments = reading.segments().to_vec();
    shown.catch_up(&segments)?;
    let settled = backdrop.earlier.last().map_or("", |last| &last.text);
    let cut_off = finish == Finish::CutOff;
    Ok(Attempt {
        slips: brief.check.slips(&segments, settled, cut_off),
        segments,
        finish,
    })
}

/// How much of a reading's segments the draft holds.
struct Shown {
    segments: usize,
    /// Bytes of the last of them.
    bytes: usize,
}

impl Shown {
    fn new(backdrop: &Backdrop) -> Self {
        let last = backdrop.earlier.last();
        Self {
            segments: usize::from(last.is_some()),
            bytes: last.map_or(0, |last| last.text.len()),
        }
    }

    fn afresh(backdrop: &Backdrop) -> Result<Self> {
        draft::reset()?;
        Ok(Self::new(backdrop))
    }

    fn catch_up(&mut self, segments: &[Segment]) -> Result<()> {
        let (shown, new) = segments.split_at(self.segments);
        if let Some(last) = shown.last().filter(|last| last.text.len() > self.bytes) {
            draft::write(&last.text[self.bytes..])?;
        }
        new.iter().try_for_each(draft::begin)?;
        self.segments = segments.len();
        self.bytes = segments.last().map_or(0, |last| last.text.len());
        Ok(())
    }
}
