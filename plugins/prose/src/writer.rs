//! Streams a reply into the draft, checks it, and has it rewritten if its person is wrong.

use footlight_sdk::models::{Conversation, Event, Finish};
use footlight_sdk::{Cues, Error, Result, Segment, SegmentKind, draft, player};
use serde::Serialize;

use crate::prompt::Style;
use crate::{Backdrop, Names, PersonCheck, Reading, TakenBack};

const REWRITES: usize = 2;

/// How a reply is to be read and checked.
pub struct Brief<'a> {
    pub backdrop: Backdrop,
    pub check: PersonCheck,
    /// Instructions, which are left out of the reply if the model repeats them.
    pub told: Vec<String>,
    pub style: &'a Style,
    /// What this call has already put in the draft, which outlasts any rewrite.
    pub so_far: &'a [Segment],
    /// Characters whose words are not the narrator's to write.
    pub voiced: Names,
}

impl Brief<'_> {
    /// The segment as the story keeps it: of speech that is someone else's to write, only the cues.
    fn kept(&self, segment: &Segment) -> Option<Segment> {
        if !self.is_voiced(segment) {
            return Some(segment.clone());
        }
        (segment.cues != Cues::NONE).then(|| Segment {
            cues: segment.cues.clone(),
            ..Segment::narration("")
        })
    }

    fn is_voiced(&self, segment: &Segment) -> bool {
        let speaker = segment.speaker.as_deref();
        segment.kind == SegmentKind::Dialogue && speaker.is_some_and(|s| self.voiced.contains(s))
    }

    fn is_continuing(&self) -> bool {
        !self.backdrop.earlier.is_empty() || !self.so_far.is_empty()
    }

    fn all_kept(&self, segments: &[Segment]) -> Vec<Segment> {
        segments.iter().filter_map(|s| self.kept(s)).collect()
    }
}

/// Takes the draft back to these segments.
pub fn restore_draft(so_far: &[Segment]) -> Result<()> {
    draft::reset()?;
    so_far.iter().try_for_each(draft::begin)
}

#[derive(Serialize)]
struct Rewrite<'a> {
    slips: &'a [String],
    continuing: bool,
}

#[derive(Serialize)]
struct Afresh {
    continuing: bool,
}

struct Attempt {
    segments: Vec<Segment>,
    finish: Finish,
    slips: Vec<String>,
}

/// How a model begins when it answers the request for a rewrite instead of carrying it out.
const APOLOGIES: [&str; 11] = [
    "understood",
    "sorry",
    "apologies",
    "my apologies",
    "i apologi",
    "certainly",
    "of course",
    "you're right",
    "you’re right",
    "here is the",
    "here's the",
];

impl Attempt {
    /// A rewrite without a first line that is addressed to us. If that is all there is, it failed.
    fn without_apology(mut self, original: &Self, brief: &Brief) -> Result<Self> {
        let apologises = |attempt: &Self| {
            let first = attempt
                .segments
                .first()
                .filter(|first| first.speaker.is_none());
            let text = first
                .map(|first| first.text.to_lowercase())
                .unwrap_or_default();
            APOLOGIES.iter().any(|words| text.starts_with(words))
        };
        // A continuation starts with the earlier reply's words, which its original has too.
        if !apologises(&self) || apologises(original) {
            return Ok(self);
        }
        let text = &mut self.segments[0].text;
        text.drain(..text.find('\n').map_or(text.len(), |end| end + 1));
        if self.segments.iter().all(|segment| segment.text.is_empty()) {
            return Err(Error::Model(
                "the model answered without the story".to_owned(),
            ));
        }
        Shown::afresh(brief)?.catch_up(&self.segments, brief)?;
        self.slips = brief
            .check
            .slips(&self.segments, "", self.finish == Finish::CutOff);
        Ok(self)
    }
}

/// Leaves the conversation's answer in the draft, and tells the player of any flaw left in it.
pub fn write_reply(conversation: &Conversation, mut brief: Brief) -> Result<Vec<Segment>> {
    let mut kept = attempt(conversation, &mut brief)?;
    let mut outcome = "It stays as it was after two rewrites.".to_owned();
    for _ in 0..REWRITES {
        if kept.slips.is_empty() {
            break;
        }
        let rewrite = Rewrite {
            slips: &kept.slips,
            continuing: brief.is_continuing(),
        };
        let request = brief.style.render("rewrite", rewrite)?;
        restore_draft(brief.so_far)?;
        conversation.say(&request);
        brief.told.push(request);
        let rewritten = attempt(conversation, &mut brief);
        match rewritten.and_then(|rewritten| rewritten.without_apology(&kept, &brief)) {
            Ok(rewritten) => kept = rewritten,
            Err(Error::Model(cause) | Error::Limit(cause)) => {
                Shown::afresh(&brief)?.catch_up(&kept.segments, &brief)?;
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
    Ok(kept.segments)
}

fn attempt(conversation: &Conversation, brief: &mut Brief) -> Result<Attempt> {
    let backdrop = &brief.backdrop;
    let mut reading = Reading::new(backdrop);
    brief.told.iter().for_each(|told| reading.ignore(told));
    let mut shown = Shown::new(backdrop);
    let finish = loop {
        let event = conversation.next().or_else(|error| {
            // The player may keep the draft, so it gets the words that were being held back.
            if reading.finish(Finish::CutOff) {
                shown = Shown::afresh(brief)?;
            }
            shown.catch_up(reading.segments(), brief).and(Err(error))
        });
        match event? {
            Event::Text(text) => {
                if reading.push(&text) {
                    shown = Shown::afresh(brief)?;
                }
            }
            Event::Withdrawn => {
                reading.withdraw();
                shown = Shown::afresh(brief)?;
            }
            Event::Tool(tool) => {
                let taken_back = reading.tool(&tool);
                if taken_back != TakenBack::Nothing {
                    shown = Shown::afresh(brief)?;
                }
                if taken_back == TakenBack::Story {
                    let continuing = brief.is_continuing();
                    let request = brief.style.render("afresh", Afresh { continuing })?;
                    conversation.say(&request);
                    reading.ignore(&request);
                    brief.told.push(request);
                }
                // A rewrite can still see it.
                brief.told.push(tool.outcome);
            }
            Event::Done(finish) => break finish,
        }
        shown.catch_up(reading.segments(), brief)?;
    };
    if reading.finish(finish) {
        shown = Shown::afresh(brief)?;
    }
    let segments = brief.all_kept(reading.segments());
    if !reading.has_words() || segments.iter().all(|segment| segment.text.is_empty()) {
        return Err(Error::Model(
            "The model added no story text. Try again, or choose another model.".to_owned(),
        ));
    }
    shown.catch_up(reading.segments(), brief)?;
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

    fn afresh(brief: &Brief) -> Result<Self> {
        restore_draft(brief.so_far)?;
        Ok(Self::new(&brief.backdrop))
    }

    fn catch_up(&mut self, segments: &[Segment], brief: &Brief) -> Result<()> {
        let (shown, new) = segments.split_at(self.segments);
        let grew = |last: &&Segment| last.text.len() > self.bytes && !brief.is_voiced(last);
        if let Some(last) = shown.last().filter(grew) {
            draft::write(&last.text[self.bytes..])?;
        }
        brief.all_kept(new).iter().try_for_each(draft::begin)?;
        self.segments = segments.len();
        self.bytes = segments.last().map_or(0, |last| last.text.len());
        Ok(())
    }
}
