//! A story for people to read: what was said and done, and nothing from behind the scenes.

use std::collections::HashMap;
use std::io::{self, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use footlight_story::text::escape_markdown;
use footlight_story::{Action, ActionKind, Body, Entry, Illustration, Reply, SegmentKind};

use crate::PictureFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typesetting {
    Markdown,
    Plain,
}

pub struct ReadingWriter<W> {
    out: W,
    is_markdown: bool,
    /// It is written with the first entry that a reader sees under it.
    heading: Option<String>,
    /// The number that the text refers to each picture's id by.
    pictures: HashMap<String, usize>,
}

impl<W: Write> ReadingWriter<W> {
    pub fn start(out: W, typesetting: Typesetting, title: &str) -> io::Result<Self> {
        let mut writer = Self {
            out,
            is_markdown: typesetting == Typesetting::Markdown,
            heading: None,
            pictures: HashMap::new(),
        };
        writer.heading(title, "#", "=")?;
        Ok(writer)
    }

    /// `number` counts from 1.
    pub fn chapter(&mut self, number: usize, title: &str) {
        self.heading = Some(match title.trim() {
            "" => format!("Chapter {number}"),
            title => format!("Chapter {number}: {title}"),
        });
    }

    pub fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        let is_direction = matches!(&entry.body, Body::Action(it) if it.kind == ActionKind::Direct);
        if entry.hidden || is_direction {
            return Ok(());
        }
        if let Some(heading) = self.heading.take() {
            writeln!(self.out)?;
            self.heading(&heading, "##", "-")?;
        }
        let is_shown = |it: &&Illustration| self.is_markdown && it.id().is_some();
        let mut waiting = Vec::from_iter(entry.illustrations.iter().filter(is_shown));
        match &entry.body {
            Body::Action(action) => self.action(action)?,
            Body::Reply(reply) => self.reply(reply, &mut waiting)?,
        }
        waiting.into_iter().try_for_each(|it| self.illustration(it))
    }

    /// The ids of the pictures that the text refers to, in order. Give each to `picture`.
    pub fn pictures(&self) -> Vec<String> {
        let mut ids = Vec::from_iter(self.pictures.keys().cloned());
        ids.sort_by_key(|id| self.pictures[id]);
        ids
    }

    /// Pictures go at the end of the file, so that it is one file and its text can be read as it is.
    pub fn picture(&mut self, id: &str, format: PictureFormat, bytes: &[u8]) -> io::Result<()> {
        let (number, kind) = (self.pictures[id], format.media_type());
        let data = Base64Display::new(bytes, &BASE64_STANDARD);
        writeln!(self.out, "\n[picture-{number}]: data:{kind};base64,{data}")
    }

    fn heading(&mut self, text: &str, marks: &str, rule: &str) -> io::Result<()> {
        let text = self.label(text);
        match self.is_markdown {
            true => writeln!(self.out, "{marks} {text}"),
            false => writeln!(self.out, "{text}\n{}", rule.repeat(text.chars().count())),
        }
    }

    fn action(&mut self, action: &Action) -> io::Result<()> {
        let name = action.actor.name.as_str();
        match action.kind {
            ActionKind::Do => self.passage("> ", name, &action.text),
            ActionKind::Say => self.passage("> ", name, &spoken(&action.text)),
            ActionKind::Think => self.passage("> ", &format!("{name} (thinking)"), &action.text),
            ActionKind::Write | ActionKind::Direct => self.passage("", "", &action.text),
        }
    }

    fn reply(&mut self, reply: &Reply, waiting: &mut Vec<&Illustration>) -> io::Result<()> {
        let mut last = None;
        for segment in reply.segments.iter().filter(|s| !s.text.trim().is_empty()) {
            let speaker = segment.speaker.as_ref().or(reply.author.as_ref());
            // An author is named once, and a speaker for each line.
            let named = speaker.filter(|_| segment.speaker.is_some() || speaker != last);
            last = speaker;
            let (name, text) = (named.map_or("", |it| &it.name), segment.text.trim());
            if self.is_markdown
                && segment.kind == SegmentKind::Action
                && !text.contains(['*', '\n'])
            {
                self.passage("", name, &format!("*{text}*"))?;
            } else {
                self.passage("", name, text)?;
            }
            let is_here = |it: &mut &Illustration| {
                !it.anchor.is_empty() && text.to_lowercase().contains(&it.anchor.to_lowercase())
            };
            for illustration in waiting.extract_if(.., is_here) {
                self.illustration(illustration)?;
            }
        }
        Ok(())
    }

    fn illustration(&mut self, illustration: &Illustration) -> io::Result<()> {
        let next = self.pictures.len() + 1;
        let number = *(self.pictures.entry(illustration.picture.clone())).or_insert(next);
        let words = self.label(&illustration.prompt);
        writeln!(self.out, "\n![{words}][picture-{number}]")
    }

    /// Each line comes after `margin`, and the first after the name.
    fn passage(&mut self, margin: &str, name: &str, text: &str) -> io::Result<()> {
        let text = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "");
        let mut lead = match self.label(name) {
            name if name.is_empty() => name,
            name if self.is_markdown => format!("**{name}:** "),
            name => format!("{name}: "),
        };
        let mut lines = text.trim().lines().peekable();
        if lines.peek().is_some() {
            writeln!(self.out)?;
        }
        while let Some(line) = lines.next() {
            let lead = std::mem::take(&mut lead);
            if line.trim().is_empty() {
                writeln!(self.out, "{}", margin.trim_end())?;
            } else if self.is_markdown {
                let goes_on = lines.peek().is_some_and(|next| !next.trim().is_empty());
                let line_break = if goes_on { "  " } else { "" };
                writeln!(self.out, "{margin}{lead}{}{line_break}", as_text(line))?;
            } else {
                writeln!(self.out, "{margin}{lead}{line}")?;
            }
        }
        Ok(())
    }

    /// On one line, and without any Markdown of its own.
    fn label(&self, text: &str) -> String {
        let text = text.replace(char::is_control, " ");
        match self.is_markdown {
            true => escape_markdown(text.trim(), |mark| {
                INLINE.contains(mark) || "*#".contains(mark)
            }),
            false => text.trim().to_owned(),
        }
    }
}

/// The marks that mean something anywhere in a line of Markdown, but for the asterisk.
const INLINE: &str = "\\`_[]<&|~$";

/// A line in which only emphasis is Markdown, as on the screen.
fn as_text(line: &str) -> String {
    let mut line = escape_markdown(line.trim(), |mark| INLINE.contains(mark));
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_bullet = line.split_whitespace().next() == Some("*") && line != "* * *";
    if is_bullet || line.starts_with(['#', '>', '-', '+', '=', ':']) {
        line.insert(0, '\\');
    } else if after_number.len() < line.len() && after_number.starts_with(['.', ')']) {
        line.insert(line.len() - after_number.len(), '\\');
    }
    line
}

/// In quotation marks, unless it has its own.
pub(super) fn spoken(words: &str) -> String {
    match words.trim_start().starts_with(['"', '“', '«', '„', '「']) {
        true => words.to_owned(),
        false => format!("“{words}”"),
    }
}
