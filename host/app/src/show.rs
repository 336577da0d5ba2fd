//! `footlight show`.

use footlight_engine::domain::{
    ActionKind, Badge, Body, Character, Entry, Illustration, Segment, StatValue, State,
};
use footlight_engine::{Library, ListedMark, Transcript};
use serde::Serialize;
use serde_json::json;

use crate::arguments::Show;
use crate::output;

#[derive(Serialize)]
pub struct ShownEntry<'a> {
    position: u32,
    kind: &'static str,
    text: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<ActionKind>,
    /// What the player typed, where the action is a translation of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    typed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    segments: Option<&'a [Segment]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning: Option<&'a str>,
    #[serde(skip_serializing_if = "<[Badge]>::is_empty")]
    badges: &'a [Badge],
    #[serde(skip_serializing_if = "<[Illustration]>::is_empty")]
    illustrations: &'a [Illustration],
}

#[derive(Serialize)]
struct ShownStat<'a> {
    /// `None` is the story as a whole.
    holder: Option<String>,
    name: &'a str,
    value: StatValue,
}

fn stats(state: &State) -> Vec<ShownStat<'_>> {
    let held = |holder: Option<&Character>| {
        let stats = state.stats(holder).into_iter();
        let shown = stats.map(|(stat, value)| ShownStat {
            holder: holder.map(|character| character.name.clone()),
            name: &stat.name,
            value,
        });
        shown.collect::<Vec<_>>()
    };
    let characters = state.characters();
    let holders = std::iter::once(None).chain(characters.iter().map(Some));
    holders.flat_map(held).collect()
}

impl<'a> ShownEntry<'a> {
    pub fn new(entry: &'a Entry, with_reasoning: bool) -> Self {
        let reasoning = entry.reply().map(|reply| reply.reasoning.as_str());
        let author = entry.reply().and_then(|reply| reply.author.as_ref());
        Self {
            position: entry.position,
            kind: output::kind(entry.reply().is_none()),
            text: entry.text(),
            hidden: entry.hidden,
            author: author.map(|person| person.name.as_str()),
            input: match &entry.body {
                Body::Action(action) => Some(action.kind),
                Body::Reply(_) => None,
            },
            typed: match &entry.body {
                Body::Action(action) => action.original.as_deref(),
                Body::Reply(_) => None,
            },
            segments: entry.reply().map(|reply| reply.segments.as_slice()),
            reasoning: reasoning.filter(|text| with_reasoning && !text.is_empty()),
            badges: &entry.badges,
            illustrations: &entry.illustrations,
        }
    }
}

pub async fn run(library: &Library, options: Show, json: bool) -> anyhow::Result<()> {
    let story = library.find_story(&options.story).await?;
    if options.timeline {
        return crate::timeline::show(library, story, json).await;
    }
    let mut transcript = library.transcript(story).await?;
    if options.translated {
        transcript.entries = library.translated(story, transcript.entries).await?;
    }
    let state = &transcript.state;
    let entries = transcript
        .entries
        .iter()
        .map(|entry| ShownEntry::new(entry, options.reasoning));

    if json {
        #[derive(Serialize)]
        struct Shown<'a> {
            title: &'a str,
            note: &'a str,
            entries: Vec<ShownEntry<'a>>,
            state: serde_json::Value,
            marks: Vec<serde_json::Value>,
        }
        return Ok(output::json(&Shown {
            title: &transcript.title,
            note: &transcript.note,
            entries: entries.collect(),
            state: json!({
                "scene": state.scene(),
                "characters": state.characters(),
                "places": state.places(),
                "items": state.items(),
                "threads": state.threads(),
                "stats": stats(state),
            }),
            marks: transcript.marks.iter().map(shown_mark).collect(),
        })?);
    }

    output::line(output::STRONG, &transcript.title)?;
    for entry in entries {
        let author = entry
            .author
            .map(|name| format!(" {name}"))
            .unwrap_or_default();
        let hidden = if entry.hidden { " (hidden)" } else { "" };
        output::line(
            output::QUIET,
            &format!("\n[{}]{author}{hidden}", entry.position),
        )?;
        if let Some(reasoning) = entry.reasoning {
            output::line(output::QUIET, &format!("Reasoning: {reasoning}\n"))?;
        }
        match entry.input {
            None | Some(ActionKind::Write) => output::prose(&entry.text)?,
            Some(_) => output::line(output::ACCENT, &format!("> {}", entry.text))?,
        }
        if let Some(typed) = entry.typed.filter(|typed| *typed != entry.text) {
            output::line(output::QUIET, &format!("Typed: {typed}"))?;
        }
        for illustration in entry.illustrations {
            output::line(output::QUIET, &output::illustration(illustration))?;
        }
        if !entry.badges.is_empty() {
            let badges = output::badges(entry.badges);
            output::styled(badges.iter().map(|(style, text)| (*style, text.as_str())))?;
        }
    }
    output::plain("")?;
    for (label, values) in summary(&transcript) {
        if !values.is_empty() {
            output::plain(&format!("{label}: {}", values.join(" · ")))?;
        }
    }
    Ok(())
}

fn shown_mark(listed: &ListedMark) -> serde_json::Value {
    json!({
        "name": listed.mark.name,
        "kind": listed.mark.kind.as_str(),
        "turn": listed.mark.turn.to_string(),
        "entries": listed.length,
        "here": listed.is_here,
    })
}

fn summary(transcript: &Transcript) -> [(&'static str, Vec<String>); 6] {
    let Transcript {
        state,
        note,
        player,
        seat,
        ..
    } = transcript;
    let scene = state.scene();
    let carried = state.items().into_iter().filter(|item| item.quantity > 0);
    let threads = state.threads().into_iter();
    [
        ("You", vec![player.clone(), seat.to_string()]),
        (
            "Scene",
            [scene.place, scene.time, scene.mood]
                .into_iter()
                .flatten()
                .collect(),
        ),
        (
            "Present",
            scene
                .present
                .into_iter()
                .map(|person| person.name)
                .collect(),
        ),
        (
            "Items",
            carried
                .map(|item| format!("{} × {}", item.quantity, item.name))
                .collect(),
        ),
        (
            "Threads",
            threads
                .map(|t| format!("{} ({:?})", t.name, t.status))
                .collect(),
        ),
        ("Author's note", note.lines().map(str::to_owned).collect()),
    ]
}
