//! The record of one turn or job, as it is stored and exported.

use footlight_models::{Secrets, Sent};
use footlight_story::PluginId;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub work: Work,
    /// The start of a turn's action, or the name of a job.
    pub label: String,
    pub began: Timestamp,
    pub microseconds: u64,
    pub ending: Ending,
    pub error: Option<String>,
    pub steps: Vec<Step>,
    pub model_calls: Vec<ModelCall>,
    /// Of the narrator's last request.
    pub prompt: Option<Prompt>,
    pub operations: Vec<Change>,
    /// Steps, notes and operations beyond what one record holds.
    pub omitted: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    Turn,
    FollowUp,
    Task,
    /// A plugin's button or command.
    Action,
    Picture,
    Translation,
    /// The vault assistant's, on one message.
    Assistant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Committed,
    /// The assistant's work, which commits nothing.
    Answered,
    Stopped,
    Failed,
}

/// In microseconds since the record began.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Span {
    pub start: u64,
    pub end: u64,
}

/// A call to a plugin, or something that the host did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub plugin: Option<PluginId>,
    /// The plugin's name.
    pub by: String,
    /// The export's name, `format`, `commit`, `embed` or `draw`.
    pub what: String,
    pub span: Span,
    pub error: Option<String>,
    /// What the plugin logged or told the player meanwhile.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModelCall {
    pub plugin: PluginId,
    pub by: String,
    pub role: String,
    pub model: String,
    pub span: Span,
    /// When the answer began.
    pub first_word: Option<u64>,
    /// Whether it continues the story, from the prompt that the host laid out.
    pub is_story: bool,
    /// An actor's call holds its private intent, so its words are not kept.
    pub is_private: bool,
    /// More than one, if the request was tried again.
    pub attempts: Vec<Sent>,
    pub reasoning: String,
    pub answer: String,
    pub tool_calls: Vec<ToolUse>,
    pub is_cut_off: bool,
    /// As the server counted them, if it said.
    pub tokens: Option<Tokens>,
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ToolUse {
    pub name: String,
    pub arguments: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tokens {
    /// The whole prompt, `cached` included.
    pub sent: u32,
    pub cached: u32,
    pub received: u32,
}

/// Its sizes are in tokens, by the host's count.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prompt {
    pub context: u32,
    /// What the context leaves for the prompt, besides the answer.
    pub room: u32,
    /// In the order that they were sent, followed by those that were left out.
    pub blocks: Vec<Block>,
    pub history: History,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub kind: BlockKind,
    pub plugin: Option<PluginId>,
    pub by: String,
    pub name: String,
    pub place: Place,
    pub tokens: u32,
    pub priority: u8,
    /// If it was left out: the room for blocks in its place, which higher priorities took first.
    pub left_out_of: Option<u32>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockKind {
    #[default]
    Plugin,
    History,
    /// The author's note.
    Note,
    /// What the player asked of a retry.
    Instruction,
    /// The action, or the request to go on.
    Action,
    /// The tools on offer, and what has passed in this turn since the action.
    Tools,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// Before history, and the same from turn to turn.
    Stable,
    History,
    /// In what history left free.
    Supplement,
    Turn,
}

/// By entries' positions. Those before `start` were not sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub start: u32,
    pub end: u32,
    /// Where it started, if this turn is what cut it.
    pub cut_from: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// `None` for the host's own, such as a reply's cues.
    pub plugin: Option<PluginId>,
    pub by: String,
    /// Such as `item` or `scene`.
    pub kind: String,
    pub subject: String,
    /// The fields that it sets, a line each.
    pub detail: String,
    pub fate: Fate,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Committed,
    /// It passed its check, and was lost with a call, turn or job that did not finish.
    Staged,
    /// It failed its check, and the plugin was told.
    Refused,
    /// It passed, and no longer held when it was checked again.
    Rejected,
}

/// A row of the waterfall.
#[derive(Clone, Copy)]
pub enum Bar<'a> {
    Step(&'a Step),
    Model(&'a ModelCall),
}

/// "0.4 ms", "130 ms" or "2.5 s"
pub fn duration(microseconds: u64) -> String {
    match microseconds {
        0..10_000 => format!("{:.1} ms", microseconds as f64 / 1e3),
        10_000..1_000_000 => format!("{} ms", microseconds / 1_000),
        _ => format!("{:.1} s", microseconds as f64 / 1e6),
    }
}

impl Span {
    pub fn microseconds(&self) -> u64 {
        self.end.saturating_sub(self.start)
    }
}

impl Bar<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Step(step) => step.span,
            Self::Model(call) => call.span,
        }
    }
}

impl Prompt {
    pub fn sent(&self) -> impl Iterator<Item = &Block> {
        self.blocks
            .iter()
            .filter(|block| block.left_out_of.is_none())
    }

    pub fn tokens(&self) -> u32 {
        self.sent().map(|block| block.tokens).sum()
    }
}

impl Record {
    /// Plugin calls and model calls, in the order that they began.
    pub fn waterfall(&self) -> Vec<Bar<'_>> {
        let steps = self.steps.iter().map(Bar::Step);
        let mut bars = Vec::from_iter(steps.chain(self.model_calls.iter().map(Bar::Model)));
        bars.sort_by_key(|bar| bar.span().start);
        bars
    }

    /// The calls that continue the story.
    pub fn story_calls(&self) -> impl DoubleEndedIterator<Item = &ModelCall> {
        self.model_calls.iter().filter(|call| call.is_story)
    }

    /// What plugins said as they chose their blocks, such as what their own budgets left out.
    pub fn prompt_notes(&self) -> impl Iterator<Item = (&Step, &str)> {
        let gives_blocks = |step: &&Step| matches!(step.what.as_str(), "context" | "supplement");
        self.steps.iter().filter(gives_blocks).flat_map(|step| {
            let said = step.notes.iter().chain(&step.error);
            said.map(move |note| (step, note.as_str()))
        })
    }

    /// Takes keys out of every text that came from a player, a plugin or a server.
    pub(super) fn hide(&mut self, secrets: &Secrets) {
        let mut texts = vec![&mut self.label];
        texts.extend(&mut self.error);
        for step in &mut self.steps {
            texts.extend(step.notes.iter_mut().chain(&mut step.error));
        }
        for call in &mut self.model_calls {
            texts.extend([&mut call.answer, &mut call.reasoning]);
            texts.extend(&mut call.error);
            for tool in &mut call.tool_calls {
                texts.extend([&mut tool.name, &mut tool.arguments]);
            }
            for sent in &mut call.attempts {
                secrets.hide_in(&mut sent.body);
                texts.extend(sent.error.iter_mut().chain([&mut sent.url]));
            }
        }
        for block in self.prompt.iter_mut().flat_map(|prompt| &mut prompt.blocks) {
            texts.extend([&mut block.name, &mut block.text]);
        }
        for change in &mut self.operations {
            texts.extend([&mut change.subject, &mut change.detail]);
            texts.extend(&mut change.reason);
        }
        texts.into_iter().for_each(|text| secrets.hide(text));
    }
}
