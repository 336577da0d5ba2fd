//! Filling in macros during a run, as far as the one who reads them may know.

use std::time::{Duration, SystemTime};

use footlight_sandbox::contract::cards::{Card, Field};
use footlight_story::macros::{LastMessages, Macros};
use footlight_story::{CardFields, CharacterSheet, Entry, Operation, RecordId, State};

use super::Run;
use crate::Result;
use crate::rewrite::Destination;

/// How far back the last action and the last reply are looked for.
const RECENT: u32 = 12;

/// Someone who reads a text in this run.
pub(super) struct Reader<'a> {
    /// The character whose knowledge is all that they get.
    pub playing: Option<&'a RecordId>,
    /// Where variables are, if they may know them.
    pub state: Option<&'a State>,
    pub messages: Option<&'a LastMessages>,
    pub seed: u64,
}

impl Run {
    /// They come from the path that is being played, so a discarded reply is not among them.
    pub(super) async fn last_messages(&self, witness: Option<&RecordId>) -> Result<LastMessages> {
        let positions = Vec::from_iter(self.length().saturating_sub(RECENT)..self.length());
        let entries = self.entries_at(&positions).await?;
        let entries = self.rewritten(Destination::Model, entries).await?;
        let known = entries.into_iter().filter_map(|entry| match witness {
            Some(character) => entry.witnessed_by(character),
            None => Some(entry),
        });
        let known = Vec::from_iter(known);
        let last = |wanted: fn(&&Entry) -> bool| {
            let found = known.iter().rfind(wanted);
            found.map(Entry::text).unwrap_or_default()
        };
        Ok(LastMessages {
            any: last(|_| true),
            action: last(|entry| entry.reply().is_none()),
            reply: last(|entry| entry.reply().is_some()),
        })
    }

    /// Chance is drawn once for the story.
    pub(super) fn lasting_macros(
        &self,
        owner: Option<&RecordId>,
        playing: Option<&RecordId>,
    ) -> Macros<'_> {
        let mut macros = self.authored.wording().macros(playing.or(owner));
        if let Some(actor) = playing {
            // An actor is given nobody else's sheet, not even one that stands in for their own.
            if macros.sheet.take_if(|sheet| sheet.id != *actor).is_some() {
                macros.name = "";
            }
            macros.persona = "";
            macros.group = vec![macros.name];
        }
        macros
    }

    pub(super) fn macros<'a>(
        &'a self,
        owner: Option<&RecordId>,
        reader: &Reader<'a>,
    ) -> Macros<'a> {
        Macros {
            turn_seed: reader.seed,
            now: crate::wording::now(),
            idle: self.idle().unwrap_or_default(),
            messages: reader.messages,
            state: reader.state,
            ..self.lasting_macros(owner, reader.playing)
        }
    }

    /// A turn's id says when it was made.
    fn idle(&self) -> Option<Duration> {
        let (seconds, _) = self.at?.turn.0.get_timestamp()?.to_unix();
        let made = SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds))?;
        made.elapsed().ok()
    }

    /// The author's note as it reads in this turn.
    pub async fn note(&self, state: &State) -> Result<String> {
        let note = &self.authored.note;
        if !Macros::might_be_in(note) {
            return Ok(note.clone());
        }
        let messages = self.last_messages(None).await?;
        let reader = Reader {
            playing: None,
            state: Some(state),
            messages: Some(&messages),
            seed: self.authored.basis.luck ^ u64::from(self.committed_length() + 1),
        };
        let text = self.macros(None, &reader).expand(note, "note").text;
        Ok(text.trim().to_owned())
    }
}

/// Whether any of the text that [`card`] reads anew in each turn could have macros.
pub(super) fn has_macros(sheet: &CharacterSheet) -> bool {
    let fields = &sheet.card;
    let texts = [
        &sheet.description,
        &fields.personality,
        &fields.scenario,
        &fields.instructions,
        &fields.reminder,
    ];
    let deep = fields.depth_prompt.iter().map(|prompt| &prompt.text);
    let mut texts = texts.into_iter().chain(deep);
    texts.any(|text| Macros::might_be_in(text))
}

/// `lasting` words the examples, which belong to a prompt's prefix whole.
pub(super) fn card<'a>(
    sheet: &CharacterSheet,
    original: &'a str,
    macros: &mut Macros<'a>,
    mut lasting: Macros,
) -> Card {
    let fields = &sheet.card;
    let mut expand = |text: &str, name: &str, original| {
        macros.original = original;
        macros.expand(text, &sheet.label(name))
    };
    let mut field = |text: &str, name: &str, original| {
        let (lasting, changing) = expand(text, name, original).split();
        Field { lasting, changing }
    };
    let instructions = field(&fields.instructions, "instructions", original);
    let description = field(&sheet.description, "description", "");
    let personality = field(&fields.personality, "personality", "");
    let scenario = field(&fields.scenario, "scenario", "");
    let mut whole = |text: &str, name: &str| expand(text, name, "").text.trim().to_owned();
    let deep = fields.depth_prompt.as_ref();
    let examples = lasting.expand(&fields.examples, &sheet.label("examples"));
    let examples = CardFields::conversations(&examples.text).into_iter();
    Card {
        instructions,
        description,
        personality,
        scenario,
        examples: examples.map(str::to_owned).collect(),
        depth_prompt: whole(deep.map_or("", |prompt| &prompt.text), "depth"),
        depth: deep.map_or(0, |prompt| prompt.depth),
        reminder: whole(&fields.reminder, "reminder"),
    }
}

/// What has to be staged for the variables that were set.
pub(crate) fn variables_set(macros: Macros, state: &State) -> Vec<Operation> {
    let changed = macros.variables.into_iter();
    let changed = changed.filter(|(name, value)| state.variable(name).unwrap_or_default() != value);
    Vec::from_iter(changed.map(|(name, value)| Operation::SetVariable { name, value }))
}
