//! A wiki's HTML as plain text, with its sections.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// What these hold is not part of the article.
const UNSEEN_TAGS: [&str; 5] = ["figure", "noscript", "script", "style", "svg"];
const UNSEEN_CLASSES: [&str; 9] = [
    "gallery",
    "mw-editsection",
    "navbox",
    "noprint",
    "reference",
    "references",
    "thumb",
    "toc",
    "wikia-gallery",
];
const VOID: [&str; 6] = ["br", "hr", "img", "input", "link", "meta"];
const BLOCKS: &str = "aside blockquote br caption dd div dt ol p pre section table tr ul";

#[derive(Default)]
pub struct Text {
    text: String,
    headings: Vec<Heading>,
}

struct Heading {
    level: u8,
    /// Of its line.
    start: usize,
}

impl Text {
    pub fn of(html: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut page = Self::default();
        // The element that is being skipped, and how many of its name are open.
        let mut unseen: Option<(String, usize)> = None;
        // An infobox writes its labels as headings.
        let (mut asides, mut after_label) = (0usize, false);
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            let (name, opens, is_unseen) = match &token {
                Token::StartTag(tag) => {
                    let classes = tag.attributes.get(&b"class"[..]);
                    let classes = classes.map(|classes| String::from_utf8_lossy(classes));
                    let classes = classes.unwrap_or_default();
                    let name = String::from_utf8_lossy(&tag.name);
                    let is_unseen = UNSEEN_TAGS.contains(&&*name)
                        || classes.split(' ').any(|it| UNSEEN_CLASSES.contains(&it));
                    let is_empty = tag.self_closing || VOID.contains(&&*name);
                    (name, true, is_unseen && !is_empty)
                }
                Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false, false),
                Token::String(words) if unseen.is_none() => {
                    let words = String::from_utf8_lossy(words);
                    after_label &= words.trim().is_empty();
                    page.add_words(&words);
                    continue;
                }
                _ => continue,
            };
            if let Some((outer, depth)) = &mut unseen {
                if *outer == name {
                    *depth = if opens { *depth + 1 } else { *depth - 1 };
                }
                unseen.take_if(|(_, depth)| *depth == 0);
                continue;
            }
            if is_unseen {
                unseen = Some((name.into_owned(), 1));
                continue;
            }
            match (name.as_bytes(), opens) {
                (b"aside", true) => asides += 1,
                (b"aside", false) => asides = asides.saturating_sub(1),
                _ => {}
            }
            match (name.as_bytes(), opens) {
                (b"h3", false) if asides > 0 => {
                    page.text += ": ";
                    after_label = true;
                }
                ([b'h', level @ b'1'..=b'6'], true) if asides == 0 => {
                    page.start_heading(level - b'0')
                }
                ([b'h', b'1'..=b'6'], _) => page.end_line(),
                (b"li", true) => {
                    page.end_line();
                    page.text += "- ";
                }
                (b"td" | b"th", true) if !page.is_at_line_start() => page.add_words(" | "),
                _ if !after_label && BLOCKS.split(' ').any(|it| it == name) => page.end_line(),
                _ => {}
            }
        }
        page.end_line();
        page
    }

    pub fn whole(&self) -> &str {
        &self.text
    }

    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.headings.iter().map(|heading| self.title(heading))
    }

    /// The first section with such a heading, and the sections within it.
    pub fn section(&self, is_wanted: impl Fn(&str) -> bool) -> Option<&str> {
        let mut headings = self.headings.iter();
        let found = headings.find(|heading| is_wanted(self.title(heading)))?;
        let next = headings.find(|heading| heading.level <= found.level);
        Some(&self.text[found.start..next.map_or(self.text.len(), |next| next.start)])
    }

    fn title(&self, heading: &Heading) -> &str {
        let line = self.text[heading.start..].lines().next();
        line.unwrap_or_default().trim_start_matches('#').trim()
    }

    fn start_heading(&mut self, level: u8) {
        self.end_line();
        let start = self.text.len();
        self.headings.push(Heading { level, start });
        self.text += &"#".repeat(level.into());
        self.text.push(' ');
    }

    fn add_words(&mut self, words: &str) {
        for letter in words.chars() {
            if !letter.is_whitespace() && !letter.is_control() {
                self.text.push(letter);
            } else if !self.is_at_line_start() && !self.text.ends_with(' ') {
                self.text.push(' ');
            }
        }
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        if !self.is_at_line_start() {
            self.text.push('\n');
        }
    }
}
