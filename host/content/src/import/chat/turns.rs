//! A chat as a story's turns, and the world that they are played in.

use std::collections::HashSet;

use footlight_story::macros::Macros;
use footlight_story::text::greeting_as_shown;
use footlight_story::{
    Action, Body, CharacterSheet, Entry, ImportedTurn, Operation, Person, RecordId, Reply, Scene,
    SceneChange, Segment, limits,
};

use super::{Chat, Message, Speaker, Version};
use crate::{CastMember, World};

/// The player's name where the chat gives none.
const UNNAMED_USER: &str = "You";

impl Chat {
    /// The player's character, and the other speakers as a cast that is present, as many as a
    /// scene holds. It has no opening.
    pub fn world(&self) -> World {
        let user = (self.user.as_deref().unwrap_or(UNNAMED_USER), true);
        let others = self.speakers.iter().filter(|speaker| !speaker.is_user);
        let mut ids = HashSet::new();
        let characters: Vec<CastMember> = std::iter::once(user)
            .chain(others.map(|speaker| (speaker.name.as_str(), false)))
            .map(|(name, playable)| CastMember {
                sheet: CharacterSheet {
                    id: RecordId::from_name(name),
                    name: name.to_owned(),
                    ..CharacterSheet::default()
                },
                playable,
            })
            .filter(|member| ids.insert(member.sheet.id.clone()))
            .take(limits::PRESENT)
            .collect();
        let present = characters[1..]
            .iter()
            .map(|member| member.sheet.name.clone());
        World {
            seed: vec![Operation::Scene(SceneChange {
                present: Some(present.collect()),
                ..SceneChange::default()
            })],
            characters,
            ..World::named(&self.name)
        }
    }

    /// SillyTavern fills in a greeting's macros as it shows it, so a file may still have them.
    /// `macros` says what they stand for, given who speaks.
    pub fn fill_greeting<'a>(&mut self, macros: impl FnOnce(Option<&str>) -> Macros<'a>) {
        let Some(first) = self.messages.first_mut() else {
            return;
        };
        let speaker = first.speaker.map(|index| &self.speakers[index]);
        if speaker.is_some_and(|speaker| speaker.is_user) {
            return;
        }
        let macros = macros(speaker.map(|speaker| speaker.name.as_str()));
        for version in &mut first.versions {
            let [text, shown] = [false, true].map(|shows_comments| {
                let mut macros = Macros {
                    shows_comments,
                    ..macros.clone()
                };
                macros.expand(&version.text, "greeting").text
            });
            (version.text, version.shown) = (text, Some(greeting_as_shown(&shown)));
        }
    }

    /// One entry for each message, without positions, scenes or token counts. `identify` says who
    /// a speaker is in the story.
    pub fn into_turns(self, identify: impl FnMut(&Speaker) -> Person) -> Vec<ImportedTurn> {
        let in_group = self.is_group();
        let people: Vec<Person> = self.speakers.iter().map(identify).collect();
        let is_action =
            |message: &Message| message.speaker.is_some_and(|i| self.speakers[i].is_user);
        let entries = |message: Message| {
            let person = message.speaker.map(|index| &people[index]);
            let actor = person.filter(|_| is_action(&message));
            message.versions.into_iter().map(move |version| Entry {
                position: 0,
                sent: version.sent.or(message.sent),
                body: match actor {
                    Some(actor) => action(version, actor),
                    None => reply(version, person, in_group),
                },
                scene: Scene::default(),
                tokens: 0,
                hidden: message.hidden,
                badges: Vec::new(),
                illustrations: Vec::new(),
            })
        };

        let mut turns = Vec::new();
        let mut messages = self.messages.into_iter().peekable();
        while let Some(first) = messages.next() {
            // An action with versions of its own is a turn by itself.
            let can_be_answered = is_action(&first) && first.versions.len() == 1;
            let (action, last) = match messages.next_if(|next| can_be_answered && !is_action(next))
            {
                Some(answer) => (entries(first).next(), answer),
                None => (None, first),
            };
            let shown = last.shown;
            let actions = std::iter::repeat_n(action, last.versions.len());
            let attempts = actions
                .zip(entries(last))
                .map(|(action, entry)| action.into_iter().chain([entry]).collect())
                .collect();
            turns.push(ImportedTurn { attempts, shown });
        }
        turns
    }
}

fn action(version: Version, actor: &Person) -> Body {
    Body::Action(Action {
        actor: actor.clone(),
        text: version.text,
        ..Action::default()
    })
}

fn reply(version: Version, author: Option<&Person>, in_group: bool) -> Body {
    Body::Reply(Reply {
        segments: paragraphs(version.shown.as_ref().unwrap_or(&version.text)),
        source: version.text,
        reasoning: version.reasoning,
        author: author.cloned(),
        in_group: in_group && author.is_some(),
        ..Reply::default()
    })
}

/// Spare blank lines stay with a paragraph, so that the segments add up to the text exactly.
pub fn paragraphs(text: &str) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    let mut has_words = false;
    for piece in text.split("\n\n") {
        let is_blank = piece.trim().is_empty();
        match segments.last_mut() {
            Some(last) if is_blank || !has_words => last.text.extend(["\n\n", piece]),
            _ => segments.push(Segment {
                text: piece.to_owned(),
                ..Segment::default()
            }),
        }
        has_words |= !is_blank;
    }
    segments.retain(|segment| !segment.text.is_empty());
    segments
}
