//! Telling `Name: “speech”` from prose that happens to have a colon.

use footlight_sdk::SegmentKind;

use super::head::{Head, undecided_if};
use crate::Names;
use crate::quotes::{is_unspaced, opens_quote};

/// Words that a name may have in lower case, though not first or last.
const PARTICLES: &str = "of the in at de del della di da du la le van von der den al el bin ibn";

/// Words that begin a label or a sentence, and not a name.
const NOT_NAMES: &str = "above act action afterwards again also and answer behind below beneath \
    but caption chapter choice clue day entry eventually example finally goal he headline here \
    hint however important inscription inside instead it item label last later letter location \
    meanwhile message mood next no note notice now objective option outside overleaf p.s. part \
    place postscript present ps question quietly quote reminder reply response result rule scene \
    setting she sign signed silence slowly softly still subject suddenly summary that then there \
    they this time tip title today tonight translation underneath update warning yes";

/// Pronouns, particles and verbs of saying, any of which makes a Chinese label a clause.
const NOT_IN_CHINESE_NAMES: &str = "我你他她它的了着著是说說道问問答喊叫写寫想曰言注";

const MOST_WORDS: usize = 5;
const LONGEST_WORD: usize = 24;
const LONGEST_ASIDE: usize = 60;
const LONGEST_EMPHASIS: usize = 40;

/// Reads the start of a line, before which stood the emphasis `mark`.
pub(super) fn read<'a>(text: &'a str, mark: &str, cast: &Names) -> Head<'a> {
    if !text.starts_with(char::is_alphanumeric) || !["", "**", "__"].contains(&mark) {
        return Head::Prose;
    }
    let Some((label, after)) = text.split_once([':', '：']) else {
        return undecided_if(!text.contains('\n') && could_be_label(text, mark, cast));
    };
    let (name, aside) = split_label(label);
    let after = match after.strip_prefix(mark) {
        _ if label.contains(mark) => after,
        Some(after) => after,
        None => return undecided_if(mark.starts_with(after)),
    };
    let known = cast.contains(name);
    if !(known || aside.is_empty() && is_name(name)) {
        return Head::Prose;
    }
    let rest = after.trim_start();
    let breaks = after[..after.len() - rest.len()].matches('\n').count();
    let speaker = |kind, rest| Head::Speaker {
        name,
        kind,
        marked: true,
        aside,
        rest,
    };
    let mut first = rest.chars();
    match (first.next(), first.next()) {
        _ if breaks > 1 => Head::Prose,
        (None, _) => Head::Undecided,
        (Some(c), _) if opens_quote(c) => speaker(SegmentKind::Dialogue, rest),
        _ if breaks > 0 => Head::Prose,
        (Some('*'), None) => Head::Undecided,
        (Some('*'), Some(c)) if c != '*' && !c.is_whitespace() => match is_emphasis(&rest[1..]) {
            None => Head::Undecided,
            Some(true) => speaker(SegmentKind::Dialogue, rest),
            Some(false) => speaker(SegmentKind::Action, &rest[1..]),
        },
        _ if known => speaker(SegmentKind::Dialogue, rest),
        _ => Head::Prose,
    }
}

/// Whether the words after an asterisk begin a sentence that goes on past the next one, as in
/// `*Marigold* is gone`. `None` if it is too soon to tell.
fn is_emphasis(text: &str) -> Option<bool> {
    let settled = (text.contains('\n') || text.len() > LONGEST_EMPHASIS).then_some(false);
    let Some((words, after)) = text.split_once('*') else {
        return settled;
    };
    let Some(next) = after.trim_start_matches([' ', ',']).chars().next() else {
        return settled;
    };
    let goes_on = next.is_lowercase()
        || after.starts_with(['\'', '’', '?'])
        || after.starts_with(',') && next.is_alphabetic();
    Some(goes_on && words.ends_with(char::is_alphanumeric))
}

/// Splits `Odo** (whispering)` into the name and the aside, without emphasis.
fn split_label(label: &str) -> (&str, &str) {
    let (name, aside) = label.split_at(label.find('(').unwrap_or(label.len()));
    let around = ['*', '_', ' '];
    (name.trim_matches(around), aside.trim_matches(around))
}

fn could_be_label(start: &str, mark: &str, cast: &Names) -> bool {
    let (name, aside) = split_label(start);
    if !aside.is_empty() {
        let went_on = aside.contains(')') && !aside.ends_with(')');
        return cast.contains(name) && aside.len() <= LONGEST_ASIDE && !went_on;
    }
    let stray_emphasis = mark.is_empty() && start.contains('*');
    !stray_emphasis && (cast.has_prefix(name) || could_be_name(name))
}

/// Whether this is how a stranger's name would begin: in capitals, and not for long.
fn could_be_name(start: &str) -> bool {
    if start.starts_with(is_unspaced) {
        let fits = |c: char| c.is_alphabetic() && !NOT_IN_CHINESE_NAMES.contains(c);
        return start.chars().count() <= 4 && start.chars().all(fits);
    }
    let words: Vec<&str> = start.split(' ').collect();
    let fits = |(at, word): (usize, &&str)| {
        let unfinished = at + 1 == words.len();
        let particle = |p: &str| p == *word || unfinished && p.starts_with(word);
        let number = word.bytes().all(|byte| byte.is_ascii_digit());
        is_capitalised(word) || at > 0 && (number || PARTICLES.split(' ').any(particle))
    };
    words.len() <= MOST_WORDS && words.iter().enumerate().all(fits)
}

fn is_capitalised(word: &str) -> bool {
    // A full stop belongs only to a short title or an initial.
    let letters = word.strip_suffix('.').filter(|title| title.len() <= 4);
    let letters = letters.unwrap_or(word);
    let in_name = |c: char| c.is_alphanumeric() || "-'’".contains(c);
    word.starts_with(char::is_uppercase)
        && word.chars().count() <= LONGEST_WORD
        && letters.chars().all(in_name)
}

fn is_name(label: &str) -> bool {
    let first = label.split(' ').next().unwrap_or_default().to_lowercase();
    let last = label.rsplit(' ').next().unwrap_or_default();
    could_be_name(label)
        && !last.starts_with(char::is_lowercase)
        && !last.ends_with('.')
        && !NOT_NAMES.split(' ').any(|word| word == first)
}
