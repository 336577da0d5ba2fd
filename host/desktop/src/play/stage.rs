//! The stage: the set that a plugin offers, and the reader's place in what is played on it.

use std::collections::HashMap;
use std::rc::Rc;

use footlight_engine::domain::{Entry, Person, Segment, SegmentKind};
use footlight_engine::views::{self, Element, Placement};
use footlight_engine::{PluginView, Started, Translations};
use footlight_screens::{self as screens, BlockKind, Figure, Passage};
use slint::{ComponentHandle, Image};

use super::blocks::{chip, paragraphs, styled};
use super::transcript::Transcript;
use crate::app::App;
use crate::labels;
use crate::pictures::{self, Source};
use crate::rows::refill;

#[derive(Default)]
pub struct Stage {
    set: Option<views::Stage>,
    pub translations: Translations,
    /// The set's pictures by id. One is blank until it has loaded.
    pictures: HashMap<String, Image>,
    /// The position of the first reply that is played. Automatic rounds follow on from it, so that
    /// they do not interrupt the reader. `None` means the last reply.
    from: Option<u32>,
    /// The segment in the text box, counting from 0.
    place: usize,
    /// Counts the replies that were begun, to tell one's first segment from the next one's.
    readings: u32,
}

impl Stage {
    /// Takes the first stage that is offered, and returns whether there is one.
    pub fn dress(&mut self, app: &Rc<App>, offered: &[PluginView]) -> bool {
        let mut elements = offered
            .iter()
            .filter(|it| it.view.placement == Placement::Stage)
            .flat_map(|it| &it.view.elements);
        self.set = elements.find_map(|element| match element {
            Element::Stage(set) => Some(set.clone()),
            _ => None,
        });

        let mut loaded = std::mem::take(&mut self.pictures);
        if let Some(set) = &self.set {
            let portraits = set.figures.iter().flat_map(|figure| &figure.portrait);
            for id in set.backdrop.iter().chain(portraits) {
                self.pictures.entry(id.clone()).or_insert_with(|| {
                    loaded.remove(id).unwrap_or_else(|| {
                        load(app, id.clone());
                        Image::default()
                    })
                });
            }
        }
        self.set.is_some()
    }

    /// Goes to the start of a new reply, or to where a continued one left off.
    pub fn follow(&mut self, started: &Started) {
        self.rewind();
        self.from = Some(started.position);
        self.place = started.draft.segments.len().saturating_sub(1);
    }

    /// Goes to the start of the last reply.
    pub fn rewind(&mut self) {
        self.from = None;
        self.place = 0;
        self.readings = self.readings.wrapping_add(1);
    }

    pub fn step(&mut self, screen: &screens::Stage, step: i32) {
        let number = screen.get_number() + step;
        if (1..=screen.get_count()).contains(&number) {
            self.place = number as usize - 1;
        }
    }

    pub fn show(&mut self, screen: &screens::Stage, transcript: &Transcript) {
        screen.set_offered(self.set.is_some());
        let Some(set) = &self.set else {
            return;
        };
        let mut script = transcript.segments(self.from);
        if script.is_empty() && self.from.is_some() && transcript.draft().is_none() {
            // The reply came to nothing, so the story stands at the end of the one before.
            self.from = None;
            script = transcript.segments(None);
            self.place = script.len().saturating_sub(1);
        }
        let place = self.place.min(script.len().saturating_sub(1));
        let segment = script.get(place).copied();
        screen.set_count(script.len() as i32);
        screen.set_number(place as i32 + 1);
        screen.set_page(slint::format!("{}/{place}", self.readings));
        screen.set_draft(transcript.draft().is_some());
        let drafted = transcript
            .draft()
            .map_or(0, |it| transcript.segments(Some(it.position)).len());
        screen.set_unsaved(place + drafted >= script.len());
        let action = transcript.draft().and_then(|it| it.action.as_ref());
        let action = action.map(Entry::text).unwrap_or_default();
        screen.set_passage(passage(segment, &action, screen.get_passage()));
        screen.set_badges(refill(
            screen.get_badges(),
            transcript.badges(self.from),
            chip,
        ));

        let picture = |id: &Option<String>| {
            let picture = id.as_ref().and_then(|id| self.pictures.get(id));
            picture.cloned().unwrap_or_default()
        };
        let speaker = segment.and_then(|segment| segment.speaker.as_ref());
        screen.set_caption(
            self.translations
                .label(Placement::Stage, &set.caption)
                .into(),
        );
        screen.set_backdrop(picture(&set.backdrop));
        screen.set_figures(refill(screen.get_figures(), &set.figures, |figure, _| {
            Figure {
                name: figure.name.as_str().into(),
                badge: labels::badge(&figure.name, false),
                portrait: picture(&figure.portrait),
                lit: speaker.is_some_and(|speaker| stands_for(figure, speaker)),
            }
        }));
    }
}

/// A plugin knows only the name of a speaker who has no record.
fn stands_for(figure: &views::Figure, speaker: &Person) -> bool {
    figure.id == speaker.id.0 || figure.name == speaker.name
}

/// `action` stands in while there is no segment.
fn passage(segment: Option<&Segment>, action: &str, old: Passage) -> Passage {
    let (text, kind) = segment.map_or((action, SegmentKind::Action), |it| (&it.text, it.kind));
    let speaker = segment.and_then(|it| it.speaker.as_ref());
    let speaker = speaker.map_or("", |person| &person.name);
    let style = match kind {
        SegmentKind::Action => BlockKind::Action,
        SegmentKind::Narration | SegmentKind::Dialogue => BlockKind::Prose,
    };
    Passage {
        speaker: speaker.into(),
        badge: labels::badge(speaker, false),
        spoken: kind == SegmentKind::Dialogue && !speaker.is_empty(),
        is_action: segment.is_none(),
        blocks: refill(old.blocks, paragraphs(text, style), styled),
    }
}

fn load(app: &Rc<App>, id: String) {
    pictures::load(
        app,
        Source::Stored(id.clone()),
        move |app, window, image| {
            if let Some(playing) = &mut *app.playing.borrow_mut()
                && let Some(picture) = playing.stage.pictures.get_mut(&id)
            {
                *picture = image;
                playing.stage.show(&window.global(), &playing.transcript);
            }
        },
    );
}
