//! The light line markup in which replies are written, reread and edited.

mod cues;
mod head;
mod parser;
mod speaker;

use footlight_sdk::{Cues, Segment, SegmentKind};

pub(crate) use self::cues::{KEYS as CUE_KEYS, merge as merge_cues};
pub use self::cues::{join_names, split_names};
pub(crate) use self::parser::{Parser, Piece};
use crate::Names;

/// Reads markup, losing no text.
pub fn parse(text: &str, cast: &Names) -> Vec<Segment> {
    let mut parser = Parser::new(cast);
    let mut pieces = Vec::new();
    let mut segments = Vec::new();
    for c in text.chars() {
        parser.push(c, &mut pieces);
        pieces.drain(..).for_each(|p| p.add_to(&mut segments));
    }
    parser.finish(&mut pieces);
    pieces.drain(..).for_each(|p| p.add_to(&mut segments));
    segments
}

/// Writes markup that [`parse`] reads back as the same segments.
///
/// A segment that holds several paragraphs comes back as one segment for each.
pub fn format(segments: &[Segment], cast: &Names) -> String {
    let paragraphs = segments.iter().map(|segment| {
        let mut lines = cues::write(&segment.cues);
        lines.extend((!segment.text.is_empty()).then(|| paragraph(segment, cast)));
        lines.join("\n")
    });
    let paragraphs: Vec<String> = paragraphs.filter(|text| !text.is_empty()).collect();
    paragraphs.join("\n\n")
}

fn paragraph(segment: &Segment, cast: &Names) -> String {
    let text = &segment.text;
    let name = match &segment.speaker {
        Some(name) if segment.kind != SegmentKind::Narration => name,
        _ => return escaped(text, 0, cast),
    };
    let body = escaped(text, 1, cast);
    let (usual, label) = match segment.kind {
        SegmentKind::Action => (format!("{name}: *{body}*"), head::DOES),
        _ => (format!("{name}: {body}"), head::SAYS),
    };
    let explicit = |text: &str| format!("[{label}: {name}] {text}");
    let wanted = [Segment {
        cues: Cues::NONE,
        ..segment.clone()
    }];
    [usual, explicit(&body)]
        .into_iter()
        .find(|written| parse(written, cast) == wanted)
        .unwrap_or_else(|| {
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            lines.map(explicit).collect::<Vec<_>>().join("\n\n")
        })
}

/// The text with a backslash before each line, from line `first` on, that would read as markup.
fn escaped(text: &str, first: usize, cast: &Names) -> String {
    let mut written = String::new();
    let mut rest = text;
    for (number, line) in text.split_inclusive('\n').enumerate() {
        let (indent, words) = line.split_at(line.len() - line.trim_start().len());
        written += indent;
        if number >= first && !words.is_empty() && head::is_markup(&rest[indent.len()..], cast) {
            written.push('\\');
        }
        written += words;
        rest = &rest[line.len()..];
    }
    written
}
