//! Cutting text into sentences, with all that is not prose blanked out.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_segmentation::UnicodeSegmentation;

use crate::Caret;
use crate::vocabulary::is_apostrophe;

/// Stands for a stretch that is not checked. No rule of Harper's reaches across it.
pub(crate) const BLANK: char = '\u{fffc}';
/// Characters. A longer sentence is cut at a space, so that no one step takes long.
const LONGEST: usize = 400;

/// A macro or block that has not been closed yet runs to the end.
const NOT_PROSE: &str = r"(?x)
      (?m: ^ [\ \t]* / [^/\s] .* )                 # a slash command
    | \{\{ (?s:.*?) (?: \}\} | \z )                # a macro, or Liquid
    | \{%  (?s:.*?) (?: %\} | \z )
    | <!-- (?s:.*?) (?: --> | \z )
    | ```  (?s:.*?) (?: ``` | \z )
    | ` [^`\n]+ `
    | </? [A-Za-z] [^<>\n]* >
    | & \#? [A-Za-z0-9]+ ;
    | \]\( [^()\n]* \)                             # a link's address
    | [A-Za-z]+ :// \S+
    | [A-Za-z0-9]+ (?: [_\\@] [A-Za-z0-9]+ )+      # an identifier, path or mail address
    | [@\#$] [A-Za-z] [A-Za-z0-9_]*
    | \p{Latin}+ \p{M} [\p{Latin}\p{M}]*           # a word with a combining accent
    | [^\p{Latin}\p{P}\s\x20-\x7e]+                # other scripts, emoji and controls
";

static PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(NOT_PROSE).expect("the pattern is a constant"));

#[derive(Clone)]
struct Letter {
    letter: char,
    /// Its bytes in the text.
    place: Range<usize>,
    quoted: bool,
}

pub(crate) struct Sentence(Vec<Letter>);

impl Sentence {
    pub fn text(&self) -> String {
        self.0.iter().map(|it| it.letter).collect()
    }

    pub fn overlaps(&self, bytes: &Range<usize>) -> bool {
        let ends = self.0.first().zip(self.0.last());
        ends.is_some_and(|(first, last)| {
            first.place.start < bytes.end && bytes.start < last.place.end
        })
    }

    /// The bytes of some of its characters, unless any of them is blank.
    pub fn place(&self, characters: Range<usize>) -> Option<Range<usize>> {
        let letters = self.0.get(characters)?;
        let is_prose = letters.iter().all(|it| it.letter != BLANK);
        is_prose.then_some(letters.first()?.place.start..letters.last()?.place.end)
    }

    pub fn is_quoted(&self, character: usize) -> bool {
        self.0.get(character).is_some_and(|it| it.quoted)
    }
}

/// The sentences of each line that is mostly in the Latin alphabet.
pub(crate) fn paragraphs(text: &str, caret: Option<Caret>) -> Vec<Vec<Sentence>> {
    let mut letters = letters(text, caret.and_then(|caret| unfinished(text, caret)));
    let lines = letters.split_mut(|it| it.letter == '\n');
    lines
        .filter(|line| is_latin(text, line))
        .map(|line| {
            mark_quotes(line);
            sentences(line)
        })
        .collect()
}

/// The word that is being typed.
fn unfinished(text: &str, caret: Caret) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(caret.at).filter(|_| caret.typing)?;
    let in_word = |letter: char| letter.is_alphanumeric() || is_apostrophe(letter);
    let start = before.trim_end_matches(in_word).len();
    let end = text.len() - after.trim_start_matches(in_word).len();
    (start < caret.at).then_some(start..end)
}

fn letters(text: &str, unfinished: Option<Range<usize>>) -> Vec<Letter> {
    let mut blanks = PATTERN.find_iter(text).map(|it| it.range()).peekable();
    let mut letters = Vec::<Letter>::new();
    for (at, letter) in text.char_indices() {
        blanks.next_if(|blank| blank.end <= at);
        let mut covering = blanks.peek().into_iter().chain(&unfinished);
        let letter = match covering.any(|blank| blank.contains(&at)) {
            true => BLANK,
            false => letter,
        };
        let end = text.ceil_char_boundary(at + 1);
        match letters.last_mut() {
            Some(last) if letter == BLANK && last.letter == BLANK => last.place.end = end,
            _ => letters.push(Letter {
                letter,
                place: at..end,
                quoted: false,
            }),
        }
    }
    letters
}

fn is_latin(text: &str, line: &[Letter]) -> bool {
    let (blanks, prose): (Vec<_>, Vec<_>) = line.iter().partition(|it| it.letter == BLANK);
    let blanked = blanks.iter().flat_map(|it| text[it.place.clone()].chars());
    let others = blanked.filter(|letter| letter.is_alphabetic() && !letter.is_ascii());
    prose.iter().filter(|it| it.letter.is_alphabetic()).count() > others.count()
}

/// Speech runs from an opening quote to a closing one, or to the end of the line.
fn mark_quotes(line: &mut [Letter]) {
    let (mut double, mut single, mut before) = (false, false, ' ');
    for index in 0..line.len() {
        let after = line.get(index + 1).map_or(' ', |it| it.letter);
        let opens = (before.is_whitespace() || "([*_:—".contains(before)) && !after.is_whitespace();
        match line[index].letter {
            '“' | '«' => double = true,
            '”' | '»' => double = false,
            '"' => double = opens && !double,
            // Anything less could be an apostrophe.
            '‘' | '\'' if opens && after.is_uppercase() => single = true,
            '’' | '\'' if ".,!?—…".contains(before) => single = false,
            _ => {}
        }
        line[index].quoted = double || single;
        before = line[index].letter;
    }
}

fn sentences(mut line: &[Letter]) -> Vec<Sentence> {
    let text: String = line.iter().map(|it| it.letter).collect();
    let mut sentences = Vec::new();
    for sentence in text.split_sentence_bounds() {
        let mut letters;
        (letters, line) = line.split_at(sentence.chars().count());
        while letters.len() > LONGEST {
            let is_space = |it: &Letter| it.letter.is_whitespace();
            let space = letters[..LONGEST].iter().rposition(is_space);
            let piece;
            (piece, letters) = letters.split_at(space.map_or(LONGEST, |at| at + 1));
            sentences.push(Sentence(piece.to_vec()));
        }
        sentences.push(Sentence(letters.to_vec()));
    }
    sentences
}
