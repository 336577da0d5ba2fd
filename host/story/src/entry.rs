//! What the transcript is made of: actions, and replies in segments.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use crate::{Badge, Illustration, PluginId, RecordId, Scene, SceneChange};

/// Someone named in the story, who need not have a character record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: RecordId,
    /// The character's name or, where none matched, the name as it was written.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Counts entries on the path from 0. A deeper turn revises an entry by repeating its position.
    pub position: u32,
    pub body: Body,
    /// The scene as the entry began, which fixes who witnessed it.
    pub scene: Scene,
    /// The size of [`Entry::source`].
    pub tokens: u32,
    /// Whether it is kept from models and plugins. The player still sees it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// When an imported message was sent, in the real world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent: Option<DateTime>,
    /// These two are play state, and are filled in only for the player.
    #[serde(skip)]
    pub badges: Vec<Badge>,
    #[serde(skip)]
    pub illustrations: Vec<Illustration>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Body {
    Action(Action),
    Reply(Reply),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub actor: Person,
    #[serde(rename = "input")]
    pub kind: ActionKind,
    pub text: String,
    /// What the plugin that made this action wants to know of it later.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attachment: Option<(PluginId, String)>,
    /// What the player typed, where `text` is its translation into the story's language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original: Option<String>,
    /// What was typed, where `text` has been rewritten for the screen.
    #[serde(skip)]
    pub typed: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    #[default]
    Do,
    Say,
    Think,
    /// Steers the story from outside it.
    Direct,
    /// A passage of the story by its author.
    Write,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub segments: Vec<Segment>,
    /// The segments in the narrator's markup: what the model rereads and the player edits.
    pub source: String,
    /// The model's thinking, which never returns to a prompt.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reasoning: String,
    /// Whether its narration knows more than those present, who therefore did not witness it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub omniscient: bool,
    /// In an imported chat, the character whose message it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<Person>,
    /// Whether that chat had other characters, so that the narrator has to be told whose it was.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_group: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub kind: SegmentKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<Person>,
    /// Empty only where cues follow the reply's last words.
    pub text: String,
    /// What changes as this segment begins.
    #[serde(default, skip_serializing_if = "Cues::is_empty")]
    pub cues: Cues,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SegmentKind {
    #[default]
    Narration,
    Dialogue,
    Action,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cues {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mood: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub present: Option<Vec<Person>>,
}

impl Cues {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These cues, and those of `earlier` that they do not replace.
    pub fn over(self, earlier: Self) -> Self {
        Self {
            place: self.place.or(earlier.place),
            mood: self.mood.or(earlier.mood),
            present: self.present.or(earlier.present),
        }
    }

    pub(crate) fn apply_to(&self, scene: &mut Scene) {
        if let Some(place) = &self.place {
            scene.place = Some(place.clone());
        }
        if let Some(mood) = &self.mood {
            scene.mood = Some(mood.clone());
        }
        if let Some(present) = &self.present {
            scene.present.clone_from(present);
        }
    }
}

impl Scene {
    /// The scene after these segments' cues.
    pub fn after(&self, segments: &[Segment]) -> Self {
        let mut scene = self.clone();
        segments
            .iter()
            .for_each(|segment| segment.cues.apply_to(&mut scene));
        scene
    }
}

impl Segment {
    /// What plain text puts before this segment's words.
    pub fn lead_in(&self, first: bool) -> String {
        let gap = if first { "" } else { "\n\n" };
        match &self.speaker {
            Some(speaker) => format!("{gap}{}: ", speaker.name),
            None => gap.to_owned(),
        }
    }
}

impl Reply {
    /// In a chat with several characters, what has no speaker of its own is the author's.
    pub fn into_attributed(mut self) -> Vec<Segment> {
        if let Some(author) = self.author.filter(|_| self.in_group) {
            for segment in &mut self.segments {
                segment.speaker.get_or_insert_with(|| author.clone());
            }
        }
        self.segments
    }

    /// The reply as plain text, with speakers and without cues.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for segment in self.segments.iter().filter(|s| !s.text.is_empty()) {
            text += &segment.lead_in(text.is_empty());
            text += &segment.text;
        }
        text
    }
}

impl Entry {
    /// The entry as a reader sees it, in plain text.
    pub fn text(&self) -> String {
        match &self.body {
            Body::Action(action) => action.text.clone(),
            Body::Reply(reply) => reply.text(),
        }
    }

    /// The entry as the model rereads it and the player edits it.
    pub fn source(&self) -> &str {
        match &self.body {
            Body::Action(action) => action.typed.as_ref().unwrap_or(&action.text),
            Body::Reply(reply) => &reply.source,
        }
    }

    /// The same, but that an action is edited in the language that it was typed in.
    pub fn editable(&self) -> &str {
        match &self.body {
            Body::Action(action) => action.original.as_deref().unwrap_or(self.source()),
            Body::Reply(_) => self.source(),
        }
    }

    pub fn reply(&self) -> Option<&Reply> {
        match &self.body {
            Body::Action(_) => None,
            Body::Reply(reply) => Some(reply),
        }
    }

    /// Gives it other words. What the player typed is not lost.
    pub fn rewrite(&mut self, mut body: Body, tokens: u32) {
        if let Body::Action(action) = &mut body {
            action.typed = Some(self.source().to_owned());
        }
        (self.body, self.tokens) = (body, tokens);
    }

    /// What is left of it once it is deleted: a hidden entry of the same kind, with no words.
    pub fn tombstone(&self) -> Self {
        Self {
            position: self.position,
            body: match &self.body {
                Body::Action(action) => Body::Action(Action {
                    actor: action.actor.clone(),
                    kind: action.kind,
                    ..Action::default()
                }),
                Body::Reply(_) => Body::Reply(Reply::default()),
            },
            // So that the story stands where it did.
            scene: self.closing_scene(),
            tokens: 0,
            hidden: true,
            sent: None,
            badges: Vec::new(),
            illustrations: Vec::new(),
        }
    }

    /// Whether it is a [`Self::tombstone`], which keeps its position and is shown nowhere.
    pub fn is_deleted(&self) -> bool {
        self.hidden && self.source().is_empty()
    }

    /// Whether it is only what the player tried, said or asked for, rather than what happened.
    pub fn is_attempt(&self) -> bool {
        matches!(&self.body, Body::Action(action) if action.kind != ActionKind::Write)
    }

    pub fn words(&self) -> u32 {
        crate::text::count_words(&self.text())
    }

    /// The scene as the entry ended.
    pub fn closing_scene(&self) -> Scene {
        self.scene
            .after(self.reply().map_or(&[], |reply| &reply.segments))
    }

    /// What this entry's cues change, given the scene that play state last took from cues.
    pub fn scene_change(&self, before: &Scene) -> SceneChange {
        let after = self.closing_scene();
        let changed = |old: &Option<String>, new: Option<String>| {
            (*old != new).then(|| new.unwrap_or_default())
        };
        SceneChange {
            place: changed(&before.place, after.place),
            mood: changed(&before.mood, after.mood),
            time: None,
            present: (before.present != after.present)
                .then(|| after.present.into_iter().map(|p| p.name).collect()),
        }
    }
}
