//! A story as a SillyTavern chat: a header, and then a message on each line.

use std::io::{self, Write};

use footlight_story::text::greeting_as_shown;
use footlight_story::{ActionKind, Body, Entry};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;
use serde_json::json;

const NARRATOR: &str = "Narrator";

pub struct ChatHeader<'a> {
    pub name: &'a str,
    pub user: &'a str,
    pub note: &'a str,
    /// Whose message a reply is, where the story has one character besides the player's.
    pub character: Option<&'a str>,
}

/// One version of a message.
pub struct Swipe {
    pub entry: Entry,
    /// Milliseconds since 1970, unless it was played in another app.
    pub played_at: Option<i64>,
}

pub struct ChatWriter<W> {
    out: W,
    character: Option<String>,
    /// Once characters have had messages of their own, an imported one without is narration.
    has_authors: bool,
}

#[derive(Serialize)]
struct Message<'a> {
    name: &'a str,
    is_user: bool,
    is_system: bool,
    mes: &'a str,
    #[serde(flatten)]
    details: &'a Details<'a>,
    #[serde(flatten)]
    swipes: Option<Swipes<'a>>,
}

#[derive(Serialize)]
struct Swipes<'a> {
    swipe_id: usize,
    swipes: &'a [String],
    swipe_info: &'a [Details<'a>],
}

#[derive(Serialize)]
struct Details<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    send_date: Option<String>,
    extra: Extra<'a>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Extra<'a> {
    /// SillyTavern sends a narrator's line to the model as the system's.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    /// It is the model's reply there, and still nobody's when it comes back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    footlight_narration: bool,
    #[serde(skip_serializing_if = "str::is_empty")]
    reasoning: &'a str,
}

impl<W: Write> ChatWriter<W> {
    pub fn start(mut out: W, header: &ChatHeader) -> io::Result<Self> {
        let line = json!({
            "user_name": header.user,
            "character_name": header.name,
            "chat_metadata": { "note_prompt": header.note },
        });
        serde_json::to_writer(&mut out, &line)?;
        Ok(Self {
            out,
            character: header.character.map(str::to_owned),
            has_authors: false,
        })
    }

    /// `shown` is an index into `swipes`.
    pub fn message(&mut self, swipes: &[Swipe], shown: usize) -> io::Result<()> {
        let Swipe { entry, played_at } = &swipes[shown];
        let mut extra = Extra::default();
        let name = match (&entry.body, &self.character) {
            (Body::Action(action), _) => &action.actor.name,
            (Body::Reply(reply), character) => match (&reply.author, character) {
                (Some(author), _) => {
                    self.has_authors = true;
                    &author.name
                }
                (None, Some(character)) if played_at.is_some() => character,
                (None, _) => {
                    let is_line = self.has_authors && played_at.is_none();
                    extra.kind = is_line.then_some("narrator");
                    extra.footlight_narration = !is_line;
                    NARRATOR
                }
            },
        };
        let texts = Vec::from_iter(swipes.iter().map(|swipe| text(&swipe.entry)));
        let details = Vec::from_iter(swipes.iter().map(|swipe| Details {
            send_date: date(swipe),
            extra: Extra {
                reasoning: swipe.entry.reply().map_or("", |reply| &reply.reasoning),
                ..extra
            },
        }));
        let message = Message {
            name,
            is_user: entry.reply().is_none(),
            is_system: entry.hidden,
            mes: &texts[shown],
            details: &details[shown],
            swipes: (swipes.len() > 1).then_some(Swipes {
                swipe_id: shown,
                swipes: &texts,
                swipe_info: &details,
            }),
        };
        // SillyTavern's importer takes a line break at the end for a further, broken line.
        self.out.write_all(b"\n")?;
        Ok(serde_json::to_writer(&mut self.out, &message)?)
    }
}

/// A chat has one kind of message for the player, so the others are written as its players do.
fn text(entry: &Entry) -> String {
    match &entry.body {
        // SillyTavern hides a greeting's comments too, and shows its pictures.
        Body::Reply(reply)
            if entry.position == 0 && greeting_as_shown(&reply.source) != reply.source =>
        {
            reply.source.clone()
        }
        Body::Reply(reply) => reply.text(),
        Body::Action(action) => match action.kind {
            ActionKind::Do | ActionKind::Write => action.text.clone(),
            ActionKind::Say => super::reading::spoken(&action.text),
            ActionKind::Think => format!("(Thinking: {})", action.text),
            ActionKind::Direct => format!("(OOC: {})", action.text),
        },
    }
}

fn date(swipe: &Swipe) -> Option<String> {
    let instant = match swipe.entry.sent {
        Some(sent) => TimeZone::UTC.to_timestamp(sent),
        None => Timestamp::from_millisecond(swipe.played_at?),
    };
    Some(format!("{:.3}", instant.ok()?))
}
