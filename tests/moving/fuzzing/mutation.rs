//! Changing an input at the innermost layer that can be made out: a zip's part, a picture's card, a
//! JSON or YAML value, or text. So most inputs get past a parser's first check.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use fastrand::Rng;
use serde_json::{Value, json};

use super::seeds;

/// Bytes that one repetition may add.
const GROWTH: usize = 16 << 10;
/// Just either side of the limit on nesting, and well past it.
const TIMES: [usize; 8] = [2, 2, 3, 3, 20, 120, 130, 3000];

/// Marks that mean something to some parser, and characters that change length with their case or
/// their normal form.
const PIECES: &str = "\n|\n\n|\r\n|\r| |\t|\0|\u{a0}|\u{feff}|\u{2028}|\u{200b}|\u{301}|\u{fffc}|İ|ß|ẞ|Σ|K|ﷺ|ｆ|é|林|：|。|🏮|\
    👩‍👩‍👧|“|”|’|\"|'|\\|\\ud83d|/|*|**|_|`|#|:|: |,|.|..|-|- |=|&|&a |*a|!!|?|$|%|@@|(|)|[|]|{|}|{{|}}|{%|%}|<|>|</|/>|<!--|-->";
const NUMBERS: &str = "0 -1 1 2 0.5 255 256 65536 2147483647 -2147483648 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 1e308 -1e308 1e-320";
const YAML_VALUES: &str = "|~|[]|{}|true|.nan|.inf|0x10|''|*a|&a [*a]|!x y|>|[[a]]|{a: {b: c}}|? a";

pub struct Mutator<'a> {
    seeds: &'a [Vec<u8>],
    random: Rng,
}

impl<'a> Mutator<'a> {
    pub fn new(seeds: &'a [Vec<u8>], random: Rng) -> Self {
        Self { seeds, random }
    }

    pub fn next_input(&mut self) -> Vec<u8> {
        let mut input = self.random.choice(self.seeds).unwrap().clone();
        for _ in 0..self.random.choice([1, 1, 2, 3, 6]).unwrap() {
            match self.random.u8(..10) {
                0 => self.bytes(&mut input),
                _ => self.file(&mut input),
            }
        }
        input
    }

    fn file(&mut self, file: &mut Vec<u8>) {
        if let Ok(text) = str::from_utf8(file) {
            let mut text = text.to_owned();
            self.document(&mut text);
            *file = text.into();
        } else if self.zip(file).or_else(|| self.png(file)).is_none() {
            self.bytes(file);
        }
    }

    fn bytes(&mut self, bytes: &mut Vec<u8>) {
        let span = self.span(bytes.len());
        match self.random.u8(..5) {
            0 => bytes.truncate(span.start),
            1 => drop(bytes.drain(span)),
            2 => bytes[span].fill(self.random.choice([0, 0x7f, 0x80, 0xff]).unwrap()),
            3 => bytes.insert(span.start, self.random.u8(..)),
            _ => {
                if let Some(byte) = bytes.get_mut(span.start) {
                    *byte ^= 1 << self.random.u8(..8);
                }
            }
        }
    }

    fn zip(&mut self, file: &mut Vec<u8>) -> Option<()> {
        let mut parts = seeds::unzip(file)?;
        let index = self.random.choice(0..parts.len())?;
        match self.random.u8(..20) {
            0 => drop(parts.remove(index)),
            _ => self.file(&mut parts[index].1),
        }
        *file = seeds::zip(&parts);
        Some(())
    }

    /// The checksum is left wrong, which a card's reader forgives.
    fn png(&mut self, file: &mut Vec<u8>) -> Option<()> {
        let kinds = file.windows(4).enumerate().filter(|(_, it)| it == b"tEXt");
        let kind = self.random.choice(Vec::from_iter(kinds))?.0;
        let header = kind.checked_sub(4)?;
        let end = kind + 4 + u32::from_be_bytes(*file[header..].first_chunk()?) as usize;
        let start = kind + file.get(kind..end)?.iter().position(|byte| *byte == 0)? + 1;
        let mut inside = BASE64_STANDARD.decode(&file[start..end]).ok()?;
        self.file(&mut inside);
        let text = BASE64_STANDARD.encode(inside);
        let length = (start - kind - 4 + text.len()) as u32;
        file[header..kind].copy_from_slice(&length.to_be_bytes());
        file.splice(start..end, text.into_bytes());
        Some(())
    }

    fn document(&mut self, text: &mut String) {
        if self.random.u8(..5) == 0 || !(self.json(text) || self.line(text)) {
            self.text(text);
        }
    }

    fn json(&mut self, text: &mut String) -> bool {
        let Ok(mut top @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(text) else {
            return false;
        };
        let places = pointers(&top);
        let place = self.random.choice(&places).unwrap();
        // An id that is copied from elsewhere makes twins and circles.
        let key = place.rsplit('/').next().unwrap().to_lowercase();
        let is_akin = |other: &&String| match key.ends_with("id") {
            true => other.to_lowercase().ends_with("id"),
            false => self.random.bool() || other.ends_with(&key),
        };
        let akin = Vec::from_iter(places.iter().filter(is_akin));
        let other = self.random.choice(akin).and_then(|it| top.pointer(it));
        let other = other.cloned().unwrap_or_default();
        self.value(top.pointer_mut(place).unwrap(), other);
        *text = top.to_string();
        true
    }

    fn value(&mut self, value: &mut Value, other: Value) {
        match (self.random.u8(..10), &mut *value) {
            (0..5, Value::String(text)) => self.document(text),
            (0..5, Value::Number(_)) | (5, _) => *value = self.number().parse().unwrap(),
            (0..5, Value::Bool(flag)) => *flag = !*flag,
            (0..2, Value::Array(items)) => drop(items.drain(self.span(items.len()))),
            (2..5, Value::Array(items)) => {
                items.extend_from_within(self.span(items.len()));
                self.random.shuffle(items);
            }
            (0..5, Value::Object(fields)) => fields.retain(|_, _| self.random.u8(..4) > 0),
            (6, _) => {
                for _ in 0..self.random.choice([1, 1, 1, 2, 120, 130]).unwrap() {
                    *value = match self.random.bool() {
                        true => Value::Array(vec![value.take()]),
                        false => Value::from_iter([("data", value.take())]),
                    };
                }
            }
            (7, _) => {
                let plain = [json!(null), json!(""), json!([]), json!({}), json!(true)];
                *value = self.random.choice(plain).unwrap();
            }
            _ => *value = other,
        }
    }

    /// A line of JSON, an event's `data:`, or YAML's `key: value`.
    fn line(&mut self, text: &mut String) -> bool {
        let mut lines = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
        let worded = (0..lines.len()).filter(|at| !lines[*at].trim().is_empty());
        let Some(index) = self.random.choice(Vec::from_iter(worded)) else {
            return false;
        };
        let line = lines[index].clone();
        let start = match line.starts_with('{') {
            true => Some(0),
            false => line.find(": ").map(|colon| colon + 2),
        };
        match (self.random.u8(..8), start) {
            (0, _) => drop(lines.remove(index)),
            (1, _) => lines.insert(self.random.usize(..lines.len()), line),
            (choice, Some(start)) => {
                let mut value = line[start..].trim_end().to_owned();
                match choice {
                    _ if self.json(&mut value) => {}
                    2 => value = self.number().to_owned(),
                    3 => value = self.one_of(YAML_VALUES, '|').to_owned(),
                    4 => {
                        let other = self.random.choice(&lines).unwrap().split_once(": ");
                        value = other.map_or("", |it| it.1.trim_end()).to_owned();
                    }
                    _ => {
                        self.text(&mut value);
                        if self.random.bool() {
                            value = json!(value).to_string();
                        }
                    }
                }
                lines[index] = format!("{}{value}\n", &line[..start]);
            }
            (_, None) => return false,
        }
        *text = lines.concat();
        true
    }

    fn text(&mut self, text: &mut String) {
        let span = self.span_of(text);
        let (span, new) = match self.random.u8(..12) {
            0 => (span.start..text.len(), String::new()),
            1 => (span, String::new()),
            2 => (span.clone(), self.repeated(&text[span])),
            3 => {
                let piece = self.one_of(PIECES, '|');
                (span.start..span.start, self.repeated(piece))
            }
            4 => (digits_from(text, span.start), self.number().to_owned()),
            5 => (span, self.one_of(PIECES, '|').to_owned()),
            6..9 => (span.start..span.start, self.one_of(PIECES, '|').to_owned()),
            _ => {
                let seed = self.random.choice(self.seeds).unwrap();
                let source = str::from_utf8(seed).unwrap_or(text);
                let taken = source[self.span_of(source)].to_owned();
                (span.start..span.start, taken)
            }
        };
        text.replace_range(span, &new);
    }

    fn repeated(&mut self, piece: &str) -> String {
        let times = self.random.choice(TIMES).unwrap();
        piece.repeat(times.min(GROWTH / piece.len().max(1)))
    }

    fn number(&mut self) -> &'static str {
        self.one_of(NUMBERS, ' ')
    }

    fn one_of(&mut self, list: &'static str, between: char) -> &'static str {
        let items = Vec::from_iter(list.split(between));
        self.random.choice(items).unwrap()
    }

    fn span(&mut self, length: usize) -> Range<usize> {
        let start = self.random.usize(..length.max(1));
        let longest = self.random.choice([1, 4, 16, 64]).unwrap();
        start..length.min(start + self.random.usize(1..=longest))
    }

    fn span_of(&mut self, text: &str) -> Range<usize> {
        let span = self.span(text.len() + 1);
        text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end)
    }
}

/// The next number in a text, or else its end.
fn digits_from(text: &str, from: usize) -> Range<usize> {
    let rest = text[from..].trim_start_matches(|c: char| !c.is_ascii_digit());
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    text.len() - rest.len()..text.len() - after.len()
}

/// The JSON pointer of every value in a document.
fn pointers(top: &Value) -> Vec<String> {
    let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), top)]);
    while let Some((place, value)) = waiting.pop() {
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            waiting.push((format!("{place}/{index}"), item));
        }
        for (key, field) in value.as_object().into_iter().flatten() {
            let key = key.replace('~', "~0").replace('/', "~1");
            waiting.push((format!("{place}/{key}"), field));
        }
        found.push(place);
    }
    found
}
