//! Builds an answer from events, and the chunks to show on the way.

mod content;

use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use self::content::Content;
use crate::{Answer, Chunk, Finish, ModelError, Replay, Request, ToolCall, Usage, answer::Event};

/// About half a million tokens.
const MAX_ANSWER_BYTES: usize = 2 << 20;
const MAX_CALLS: usize = 128;
/// For a call whose name could not be read. No tool has it, so the model is told and tries again.
const UNREADABLE_CALL: &str = "unreadable_call";

#[derive(Default)]
pub(crate) struct Assembler {
    content: Content,
    /// Native calls, each with the index that its pieces carry.
    calls: Vec<(Option<u64>, ToolCall)>,
    replay: Replay,
    refusal: Option<String>,
    finish: Option<Finish>,
    usage: Option<Usage>,
    bytes: usize,
    keeps_parts: bool,
    has_reasoned: bool,
}

impl Assembler {
    /// If the request involves tools, calls written in the text are taken out of it.
    pub fn new(request: &Request) -> Assembler {
        Assembler {
            content: Content::new(request),
            keeps_parts: !request.tools.is_empty(),
            ..Assembler::default()
        }
    }

    pub fn push(&mut self, event: Event) -> Result<(), ModelError> {
        if matches!(event, Event::Part { .. }) && !self.keeps_parts {
            return Ok(());
        }
        self.bytes += size(&event);
        if self.bytes > MAX_ANSWER_BYTES {
            return Err(ModelError::TooLarge);
        }
        match event {
            Event::Content(text) => self.content.push(&text),
            Event::Reasoning(text) => self.content.push_reasoning(&text),
            Event::UsesReasoningContent => self.replay.reasoning_content = true,
            Event::ReasoningDetail(detail) => self.push_detail(detail),
            Event::Reasoned => self.has_reasoned = true,
            Event::Part { index, fields } => self.push_part(index, fields),
            Event::CallPiece { index, piece } => self.push_call(index, piece),
            Event::Refusal(text) => self.refusal.get_or_insert_default().push_str(&text),
            Event::Filtered => {
                self.refusal.get_or_insert_default();
                self.finish = Some(Finish::Stop);
            }
            Event::Finish(finish) => self.finish = self.finish.or(Some(finish)),
            Event::Usage(usage) => self.push_usage(usage),
        }
        if self.calls.len() + self.content.calls.len() > MAX_CALLS {
            return Err(ModelError::TooLarge);
        }
        Ok(())
    }

    pub fn take_chunks(&mut self) -> Vec<Chunk> {
        std::mem::take(&mut self.content.chunks)
    }

    /// The model has stopped, though its usage may be still to come.
    pub fn is_finished(&self) -> bool {
        self.finish.is_some()
    }

    pub fn usage(&self) -> Option<Usage> {
        self.usage
    }

    pub fn has_reasoned(&self) -> bool {
        self.has_reasoned || !self.content.reasoning.is_empty()
    }

    /// The server's own words, if it refused.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// The answer, and the last chunks before it.
    pub fn end(mut self) -> Result<(Vec<Chunk>, Answer), ModelError> {
        let finish = self.finish.ok_or(ModelError::Interrupted)?;
        let cut_short = finish == Finish::Length;
        self.content.end(cut_short);
        let Content {
            text,
            reasoning,
            calls: written_calls,
            chunks,
            ..
        } = self.content;

        // Mending arguments that were cut short would run a call that the model never meant.
        let is_whole =
            |call: &ToolCall| serde_json::from_str::<IgnoredAny>(&call.arguments).is_ok();
        let native_calls = self.calls.into_iter().map(|(_, call)| call);
        let mut tool_calls: Vec<_> = native_calls
            .filter(|call| !cut_short || is_whole(call))
            .collect();
        // Some servers parse a call and leave it in the text as well.
        if tool_calls.is_empty() {
            tool_calls = written_calls;
        }
        tool_calls.iter_mut().for_each(fill_in);

        let finish = match (tool_calls.is_empty(), text.is_empty(), cut_short) {
            (false, _, _) => Finish::ToolCalls,
            (true, false, _) => finish,
            (true, true, false) => return Err(ModelError::Empty),
            (true, true, true) => {
                return Err(ModelError::EmptyAtLimit {
                    reasoning: !reasoning.is_empty(),
                });
            }
        };
        let (usage, replay) = (self.usage, self.replay);
        Ok((
            chunks,
            Answer {
                text,
                reasoning,
                tool_calls,
                finish,
                usage,
                replay,
            },
        ))
    }

    /// Servers omit and reuse indexes, so a new id also starts a call, as does a new name where
    /// there are no ids.
    fn push_call(&mut self, index: Option<u64>, piece: ToolCall) {
        let continues = |call: &ToolCall| match (piece.id.as_str(), call.id.as_str()) {
            ("", "") if piece.name == call.name => index.is_some() && !is_closed(call),
            ("", "") => piece.name.is_empty() || call.name.is_empty(),
            ("", _) | (_, "") => true,
            (new, old) => new == old,
        };
        let latest = self
            .calls
            .iter_mut()
            .rfind(|(at, _)| index.is_none() || *at == index);
        match latest.filter(|(_, call)| continues(call)) {
            None => self.calls.push((index, piece)),
            Some((_, call)) => {
                call.arguments.push_str(&piece.arguments);
                if call.id.is_empty() {
                    call.id = piece.id;
                }
                if call.name.is_empty() {
                    call.name = piece.name;
                }
            }
        }
    }

    fn push_usage(&mut self, new: Usage) {
        let old = self.usage.unwrap_or_default();
        self.usage = Some(Usage {
            prompt: new.prompt.max(old.prompt),
            cached: new.cached.max(old.cached),
            cache_written: new.cache_written.max(old.cache_written),
            output: new.output.max(old.output),
            cost: new.cost.or(old.cost),
        });
    }

    fn push_part(&mut self, index: Option<u64>, fields: Map<String, Value>) {
        let index = index.unwrap_or(self.replay.parts.len() as u64);
        let part = self.replay.parts.entry(index).or_default();
        for (key, value) in fields {
            match (part.get_mut(&key), value) {
                (Some(Value::String(text)), Value::String(more)) => text.push_str(&more),
                (_, value) => drop(part.insert(key, value)),
            }
        }
    }

    /// A block of reasoning streams in pieces, and its signature covers the whole.
    fn push_detail(&mut self, mut detail: Map<String, Value>) {
        let same_block = self.replay.details.last_mut().filter(|last| {
            detail
                .get("type")
                .is_some_and(|kind| kind == "reasoning.text")
                && ["type", "index"]
                    .iter()
                    .all(|&key| last.get(key) == detail.get(key))
        });
        let Some(block) = same_block else {
            return self.replay.details.push(detail);
        };
        if let Some(Value::String(text)) = block.get_mut("text")
            && let Some(Value::String(more)) = detail.remove("text")
        {
            text.push_str(&more);
        }
        block.extend(
            detail
                .into_iter()
                .filter(|(_, value)| !value.is_null() && value != ""),
        );
    }
}

fn is_closed(call: &ToolCall) -> bool {
    call.arguments.ends_with('}')
}

fn fill_in(call: &mut ToolCall) {
    if call.id.is_empty() {
        // The one shape of id that Mistral's templates take.
        call.id = std::iter::repeat_with(fastrand::alphanumeric)
            .take(9)
            .collect();
    }
    if call.name.is_empty() {
        call.name = UNREADABLE_CALL.to_owned();
    }
}

fn size(event: &Event) -> usize {
    match event {
        Event::Content(text) | Event::Reasoning(text) | Event::Refusal(text) => text.len(),
        Event::CallPiece { piece, .. } => piece.id.len() + piece.name.len() + piece.arguments.len(),
        Event::ReasoningDetail(fields) | Event::Part { fields, .. } => {
            fields
                .values()
                .map(|value| value.to_string().len())
                .sum::<usize>()
                + 1
        }
        Event::UsesReasoningContent
        | Event::Reasoned
        | Event::Filtered
        | Event::Finish(_)
        | Event::Usage(_) => 0,
    }
}
