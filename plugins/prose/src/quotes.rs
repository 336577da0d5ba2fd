//! Quotation marks and other punctuation, in the styles that stories use.

/// Stands in for each character of what is quoted.
pub(crate) const BLANK: char = '•';

pub(crate) fn is_quote(c: char) -> bool {
    "\"'“”‘’„‚«»‹›「」『』＂".contains(c)
}

pub(crate) fn ends_sentence(c: char) -> bool {
    ".!?…。！？".contains(c)
}

/// Whether this is from a script that puts no spaces between words, or is its punctuation.
pub(crate) fn is_unspaced(c: char) -> bool {
    footlight_sdk::words::is_unspaced(c)
        || matches!(c, '\u{3000}'..='\u{3004}' | '\u{ff00}'..='\u{ffef}')
}

/// Whether text read so far stops inside double quotes. Single ones look like apostrophes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Speech {
    closer: Option<&'static str>,
}

impl Speech {
    pub fn after(text: &str) -> Self {
        let mut speech = Self::default();
        text.chars().for_each(|c| speech.read(c));
        speech
    }

    pub fn read(&mut self, c: char) {
        self.closer = match self.closer {
            Some(closers) => Some(closers).filter(|closers| !closers.contains(c)),
            None => closers(c).filter(|closers| !closers.contains('’')),
        };
    }

    pub fn is_open(self) -> bool {
        self.closer.is_some()
    }
}

/// The marks that may close a quotation opened by this one.
fn closers(opener: char) -> Option<&'static str> {
    Some(match opener {
        '"' | '“' => "\"”",
        '\'' | '‘' => "'’",
        '„' => "“”\"",
        '‚' => "‘’",
        '«' => "»",
        '»' => "«",
        '‹' => "›",
        '「' => "」",
        '『' => "』",
        '＂' => "＂",
        _ => return None,
    })
}

pub(crate) fn opens_quote(c: char) -> bool {
    closers(c).is_some()
}

/// The paragraph with all that is quoted blanked out, character for character.
///
/// A quotation that is never closed counts only if `runs_on` says that it goes past the end.
pub(crate) fn blank_speech(paragraph: &str, runs_on: bool) -> Vec<char> {
    let mut text: Vec<char> = paragraph.chars().collect();
    // Each kind is searched for to the end only once.
    let mut unclosed = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let mark = text[at];
        let line_start = at == 0 || text[at - 1] == '\n';
        let end = if line_start && "—―".contains(mark) {
            let length = text[at..].iter().take_while(|&&c| c != '\n').count();
            Some(at + length - 1)
        } else if opens_at(&text, at) && !unclosed.contains(&mark) {
            let end = closing(&text, at).or(runs_on.then_some(text.len() - 1));
            unclosed.extend(end.is_none().then_some(mark));
            end
        } else {
            None
        };
        if let Some(end) = end {
            text[at..=end].fill(BLANK);
            at = end;
        }
        at += 1;
    }
    text
}

pub(crate) fn in_word(text: &[char], at: Option<usize>) -> bool {
    let c = at.and_then(|at| text.get(at));
    c.is_some_and(|&c| c.is_alphanumeric() && !is_unspaced(c))
}

fn opens_at(text: &[char], at: usize) -> bool {
    opens_quote(text[at]) && !in_word(text, at.checked_sub(1))
}

fn closing(text: &[char], opened: usize) -> Option<usize> {
    let closers = closers(text[opened])?;
    let mut marks = (opened + 1..text.len()).filter(|&at| closers.contains(text[at]));
    if !closers.contains('’') {
        return marks.next();
    }
    // A mark straight after a letter may be an apostrophe, as in "the sailors' boat".
    let first = marks.find(|&at| !in_word(text, Some(at + 1)))?;
    let certain = (first..text.len())
        .take_while(|&at| text[at] != text[opened] || !text[at - 1].is_whitespace())
        .find(|&at| closers.contains(text[at]) && !in_word(text, Some(at - 1)));
    Some(certain.unwrap_or(first))
}
