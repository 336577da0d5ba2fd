//! One of the file's entries, and the entry that it becomes.

use footlight_story::{Action, ActionKind, Body, Entry, Person, Reply, Scene};
use jiff::civil::DateTime;
use serde_json::Value;

use super::exact::{self, ExactEntry};
use super::prose::{self, PictureTag};
use super::{id, records, remains, words};
use crate::import::chat::paragraphs;
use crate::import::{date, loose};

const READ: [&str; 7] = [
    "type",
    "content",
    "parentId",
    "position",
    "createdAt",
    "reasoning",
    "worldStateDelta",
];

pub(super) struct Message {
    pub id: Option<String>,
    pub branch: Option<String>,
    pub position: Option<i32>,
    pub sent: Option<DateTime>,
    /// The story's time as it ended.
    pub time: Option<String>,
    pub is_translated: bool,
    /// How to undo what it did to the world. This and `rest` are JSON text, which is the smaller.
    pub undo: Option<String>,
    pub rest: Option<String>,
    is_action: bool,
    /// A notice of the app's own, which its narrator never read.
    is_notice: bool,
    content: String,
    reasoning: String,
    exact: Box<ExactEntry>,
}

/// What a story says of all its entries.
pub(super) struct Manner {
    pub player: Person,
    pub input: ActionKind,
    pub writes_html: bool,
}

impl Message {
    pub fn read(mut row: Value) -> Self {
        let kind = words(&row["type"]);
        let content = loose::into_text(row["content"].take()).unwrap_or_default();
        let mut exact: ExactEntry = exact::of(&row);
        exact.body.take_if(|body| exact::content(body) != content);
        let mut undo = row["worldStateDelta"].take();
        if let Some(undo) = undo.as_object_mut() {
            undo.shift_remove("classificationResult");
        }
        Self {
            id: id(&row["id"]),
            branch: id(&row["branchId"]),
            position: loose::integer(&row["position"]),
            sent: date::read(&row["createdAt"]),
            time: records::time(&row["metadata"]["timeEnd"]),
            is_translated: id(&row["translatedContent"]).is_some(),
            undo: undo.is_object().then(|| undo.to_string()),
            is_action: match &exact.body {
                Some(body) => matches!(body, Body::Action(_)),
                None => kind == "user_action",
            },
            is_notice: kind == "system" || kind == "retry",
            reasoning: loose::text(&row["reasoning"]).unwrap_or_default(),
            rest: remains::rest(&row, &READ),
            content,
            exact: Box::new(exact),
        }
    }

    pub fn is_action(&self) -> bool {
        self.is_action
    }

    pub fn is_reply(&self) -> bool {
        !self.is_action && !self.is_notice
    }

    pub fn is_html(&self, story_writes_html: bool) -> bool {
        let is_ours = self.exact.body.is_some();
        !self.is_action && !is_ours && prose::is_html(&self.content, story_writes_html)
    }

    /// The scene that Footlight exported it with.
    pub fn scene(&self) -> Option<&Scene> {
        self.exact.scene.as_ref()
    }

    /// Gives up its text. The entry has no scene yet.
    pub fn take_entry(&mut self, position: u32, manner: &Manner) -> (Entry, Vec<PictureTag>) {
        let is_html = self.is_html(manner.writes_html);
        let (text, mut tags) = (std::mem::take(&mut self.content), Vec::new());
        let mut body = match self.exact.body.take() {
            Some(body) => body,
            None if self.is_action => Body::Action(Action {
                actor: manner.player.clone(),
                kind: manner.input,
                text,
                ..Action::default()
            }),
            None => {
                let source;
                (source, tags) = prose::readable(text, is_html);
                Body::Reply(Reply {
                    segments: paragraphs(&source),
                    source,
                    ..Reply::default()
                })
            }
        };
        match &mut body {
            Body::Action(action) => action.attachment = None,
            Body::Reply(reply) => reply.reasoning = std::mem::take(&mut self.reasoning),
        }
        let entry = Entry {
            position,
            body,
            scene: Scene::default(),
            tokens: 0,
            hidden: self.is_notice,
            sent: self.sent.filter(|_| !self.exact.undated),
            badges: Vec::new(),
            illustrations: Vec::new(),
        };
        (entry, tags)
    }
}
