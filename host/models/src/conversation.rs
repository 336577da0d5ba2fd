//! Puts a request's messages in the shape that every chat template takes: at most one system
//! message, then user and assistant in turn, the user first.

use serde_json::{Value, json};

use crate::{Message, Request, dialect::Dialect, text_tools};

/// Stands before a conversation that the assistant opens.
const FIRST_USER_MESSAGE: &str = "Begin.";
/// Follows one that the assistant ends, for a model that cannot carry on from its own words.
const LAST_USER_MESSAGE: &str = "Continue.";

pub(crate) struct Turn {
    pub message: Message,
    /// Where in its text each of the messages that were merged into it ends.
    ends: Vec<usize>,
    /// Those of `ends` up to which the prompt is worth caching.
    marks: Vec<usize>,
}

impl Turn {
    fn new(message: Message) -> Turn {
        Turn {
            ends: text(&message).map(str::len).into_iter().collect(),
            marks: Vec::new(),
            message,
        }
    }

    /// One block for each message that was merged, since a cache is found again only at the end
    /// of a block. An hour's cache costs more to write than one of five minutes, but a player
    /// often reads and thinks for longer than that, and one miss costs more than the difference.
    pub fn text_blocks(&self) -> Vec<Value> {
        let (text, mut start) = (text(&self.message).unwrap_or_default(), 0);
        let block = |end: &usize| {
            let mut block = json!({ "type": "text", "text": text[start..*end] });
            if self.marks.contains(end) {
                block["cache_control"] = json!({ "type": "ephemeral", "ttl": "1h" });
            }
            start = *end;
            block
        };
        self.ends.iter().map(block).collect()
    }
}

/// With tools as text, the result has only system, user and assistant messages.
pub(crate) fn arrange(request: &Request, dialect: Dialect) -> Vec<Turn> {
    let is_system = |message: &&Message| matches!(message, Message::System(_));
    let leading = request.messages.iter().take_while(is_system).count();
    let (system, rest) = request.messages.split_at(leading);
    let stable = match dialect.marks_cache {
        true => request.stable_messages.min(request.messages.len()),
        false => 0,
    };

    let mut turns = Vec::new();
    for (count, message) in (1..).zip(system) {
        push(&mut turns, message.clone());
        if count == stable.min(leading) {
            mark(&mut turns);
        }
    }
    if dialect.tools_as_text && !request.tools.is_empty() {
        let instructions = text_tools::instructions(&request.tools);
        push(&mut turns, Message::System(instructions));
    }
    let first = turns.len();
    for (count, message) in (leading + 1..).zip(rest) {
        push(&mut turns, plain(message, dialect.tools_as_text));
        if count == stable {
            mark(&mut turns);
        }
    }
    // A server that enforces a schema does not show it to the model. It goes last, so that
    // requests with different schemas still share a cached prefix.
    if let Some(schema) = &request.schema {
        let text = format!(
            "Answer with only JSON that matches this schema:\n{}",
            schema.value()
        );
        push(&mut turns, Message::User(text));
    }
    let user = |text: &str| Turn::new(Message::User(text.to_owned()));
    if !matches!(
        turns.get(first).map(|turn| &turn.message),
        Some(Message::User(_))
    ) {
        turns.insert(first, user(FIRST_USER_MESSAGE));
    }
    let last = turns.last().map(|turn| &turn.message);
    if dialect.without_prefill && matches!(last, Some(Message::Assistant(_))) {
        turns.push(user(LAST_USER_MESSAGE));
    }
    turns
}

fn plain(message: &Message, tools_as_text: bool) -> Message {
    match message {
        Message::System(text) => Message::User(text.clone()),
        Message::ToolCalls(answer) if tools_as_text || answer.tool_calls.is_empty() => {
            Message::Assistant(text_tools::write_calls(answer))
        }
        Message::ToolResult { call, result } if tools_as_text => {
            Message::User(text_tools::write_result(call, result))
        }
        other => other.clone(),
    }
}

fn push(turns: &mut Vec<Turn>, message: Message) {
    use Message::{Assistant, System, ToolCalls, User};
    if text(&message).is_some_and(|text| text.trim().is_empty()) {
        return;
    }
    let Some(turn) = turns.last_mut() else {
        return turns.push(Turn::new(message));
    };
    match (&mut turn.message, message) {
        (System(last), System(text))
        | (User(last), User(text))
        | (Assistant(last), Assistant(text)) => {
            join(last, &text);
            turn.ends.push(last.len());
        }
        // An answer that goes back part for part has no room for more text.
        (Assistant(last), ToolCalls(mut answer)) if answer.replay.parts.is_empty() => {
            join(last, &answer.text);
            answer.text = std::mem::take(last);
            *turn = Turn::new(ToolCalls(answer));
        }
        (_, message) => turns.push(Turn::new(message)),
    }
}

/// Marks the last text so far.
fn mark(turns: &mut [Turn]) {
    if let Some(turn) = turns.iter_mut().rfind(|turn| !turn.ends.is_empty()) {
        turn.marks.extend(turn.ends.last());
    }
}

fn text(message: &Message) -> Option<&str> {
    match message {
        Message::System(text) | Message::User(text) | Message::Assistant(text) => Some(text),
        Message::ToolCalls(_) | Message::ToolResult { .. } => None,
    }
}

fn join(text: &mut String, more: &str) {
    if !more.is_empty() {
        text.push_str("\n\n");
        text.push_str(more);
    }
}
