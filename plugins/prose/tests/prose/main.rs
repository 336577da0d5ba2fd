//! Tests of all that needs no host.

mod continuation;
mod markup;
mod person;
mod reading;
mod round_trip;
mod setting;

use footlight_prose::{Backdrop, Names, Reading};
use footlight_sdk::models::Finish;
use footlight_sdk::{Cues, Person, Scene, Segment, SegmentKind};

fn cast() -> Names {
    let alias = |alias: &str| [alias.to_owned()];
    Names::new([
        ("Odo Farrow", &alias("Odo")[..]),
        ("Ilse Marrin", &alias("the officer")),
        ("Wren", &[]),
        ("林月", &[]),
    ])
}

fn backdrop() -> Backdrop {
    Backdrop {
        cast: cast(),
        player: Names::new([("Wren", &[][..])]),
        places: Names::new([("The Customs House", &["Long Room".to_owned()][..])]),
        moods: vec!["calm".to_owned(), "tense".to_owned()],
        scene: Scene {
            place: Some("The Customs House".to_owned()),
            mood: Some("calm".to_owned()),
            time: None,
            present: vec![Person {
                id: "odo".to_owned(),
                name: "Odo Farrow".to_owned(),
            }],
        },
        earlier: Vec::new(),
        passage: Vec::new(),
    }
}

fn read(backdrop: &Backdrop, answer: &str) -> Vec<Segment> {
    let mut reading = Reading::new(backdrop);
    reading.push(answer);
    reading.finish(Finish::Complete);
    reading.segments().to_vec()
}

fn tells(text: &str) -> Segment {
    Segment::narration(text)
}

fn says(speaker: &str, text: &str) -> Segment {
    Segment {
        kind: SegmentKind::Dialogue,
        speaker: Some(speaker.to_owned()),
        ..tells(text)
    }
}

fn does(speaker: &str, text: &str) -> Segment {
    Segment {
        kind: SegmentKind::Action,
        ..says(speaker, text)
    }
}

fn cued(
    place: Option<&str>,
    mood: Option<&str>,
    present: Option<&[&str]>,
    segment: Segment,
) -> Segment {
    let cues = Cues {
        place: place.map(str::to_owned),
        mood: mood.map(str::to_owned),
        present: present.map(|names| names.iter().map(|&name| name.to_owned()).collect()),
    };
    Segment { cues, ..segment }
}
