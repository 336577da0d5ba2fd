//! Seeded properties of the markup, over text made of its own most awkward parts.

use fastrand::Rng;
use footlight_prose::Reading;
use footlight_prose::markup::{format, parse};
use footlight_sdk::Segment;
use footlight_sdk::models::Finish;

use crate::{backdrop, cast, cued, does, read, says, tells};

const SEEDS: u64 = 5_000;

const INLINE: &str = "Odo|Odo: |**Odo:** |Nan: |Note: |林月：|老人|The |rain|I|:|: | | |*|**|_|\\|“|”|Odo: “|.” |Odo: *|\"|'|.|,|\
    (|)|[|]|<|[scene: Quay]|[mood: tense]|[present: Nan, Odo]|[says: old man] |[does: Odo]|[scene: |🏮";

fn soup(rng: &mut Rng, breaks: &[&str]) -> String {
    let parts: Vec<&str> = INLINE.split('|').chain(breaks.iter().copied()).collect();
    let length = rng.usize(1..16);
    (0..length)
        .map(|_| parts[rng.usize(..parts.len())])
        .collect()
}

fn any_text(rng: &mut Rng) -> String {
    soup(rng, &["\n", "\n", "\n", "\n\n", "\r\n"])
}

fn any_segment(rng: &mut Rng) -> Segment {
    let text = format!("{}x", soup(rng, &[]).trim_start());
    let names = ["Odo", "Nan", "old man", "Note", "Smith, Jr.", "Unit: 7"];
    let name = names[rng.usize(..names.len())];
    let segment = match rng.u8(..3) {
        0 => tells(&text),
        1 => says(name, &text),
        _ => does(name, &text),
    };
    let place = (rng.u8(..4) == 0).then_some("Cell [B], north: upper");
    let present = (rng.u8(..4) == 0).then_some(&names[..rng.usize(..names.len())]);
    cued(place, rng.bool().then_some("odd"), present, segment)
}

#[test]
fn any_segments_are_read_back() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let segments: Vec<Segment> = (0..rng.usize(..4)).map(|_| any_segment(rng)).collect();
        let written = format(&segments, &cast());
        assert_eq!(
            parse(&written, &cast()),
            segments,
            "seed {seed}: {written:?}"
        );
    }
}

#[test]
fn whatever_was_parsed_is_read_back() {
    for seed in 0..SEEDS {
        let text = any_text(&mut Rng::with_seed(seed));
        let segments = parse(&text, &cast());
        let written = format(&segments, &cast());
        assert_eq!(parse(&written, &cast()), segments, "seed {seed}: {text:?}");
    }
}

#[test]
fn parsing_loses_no_words() {
    for seed in 0..SEEDS {
        let text = any_text(&mut Rng::with_seed(seed));
        // A cue's value gives way to a later one.
        let text = text.replace("[scene: ", "[");
        let written = format(&parse(&text, &cast()), &cast());
        for word in ["rain", "Note", "老人", "林月", "old man", "🏮"] {
            let count = |text: &str| text.matches(word).count();
            assert!(count(&written) >= count(&text), "seed {seed}: {text:?}");
        }
    }
}

#[test]
fn chunk_boundaries_change_nothing_and_shown_text_is_never_taken_back() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let mut backdrop = backdrop();
        if rng.bool() {
            backdrop.earlier = parse(&any_text(rng), &cast());
        }
        let text = any_text(rng);
        let whole = read(&backdrop, &text);
        let mut reading = Reading::new(&backdrop);
        for chunk in text.split_inclusive(|_| rng.u8(..3) == 0) {
            reading.push(chunk);
            assert!(reading.segments().len() <= whole.len(), "seed {seed}");
            for (shown, last) in reading.segments().iter().zip(&whole) {
                assert!(last.text.starts_with(&shown.text), "seed {seed}: {text:?}");
            }
        }
        reading.finish(Finish::Complete);
        assert_eq!(reading.segments(), whole, "seed {seed}: {text:?}");
    }
}
