//! Puts a request's messages in the shape that every chat template takes: at most one system
//! message, then user and assistant in turn, the user first.

use crate::{Message, Request, text_tools};

/// Stands before a conversation that the assistant opens.
const FIRST_USER_MESSAGE: &str = "Begin.";

/// With `tools_as_text`, the result has only system, user and assistant messages.
pub(crate) fn arrange(request: &Request, tools_as_text: bool) -> Vec<Message> {
    let is_system = |message: &&Message| matches!(message, Message::System(_));
    let leading = request.messages.iter().take_while(is_system).count();
    let (system, rest) = request.messages.split_at(leading);

    let mut messages = Vec::new();
    for message in system {
        push(&mut messages, message.clone());
    }
    if tools_as_text && !request.tools.is_empty() {
        push(
            &mut messages,
            Message::System(text_tools::instructions(&request.tools)),
        );
    }
    let first_turn = messages.len();
    for message in rest {
        let message = match message {
            Message::System(text) => Message::User(text.clone()),
            Message::ToolCalls(answer) if tools_as_text || answer.tool_calls.is_empty() => {
                Message::Assistant(text_tools::write_calls(answer))
            }
            Message::ToolResult { call, result } if tools_as_text => {
                Message::User(text_tools::write_result(call, result))
            }
            other => other.clone(),
        };
        push(&mut messages, message);
    }
    // A server that enforces a schema does not show it to the model. It goes last, so that
    // requests with different schemas still share a cached prefix.
    if let Some(schema) = &request.schema {
        let text = format!(
            "Answer with only JSON that matches this schema:\n{}",
            schema.value()
        );
        push(&mut messages, Message::User(text));
    }
    if !matches!(messages.get(first_turn), Some(Message::User(_))) {
        messages.insert(first_turn, Message::User(FIRST_USER_MESSAGE.to_owned()));
    }
    messages
}

fn push(messages: &mut Vec<Message>, message: Message) {
    use Message::{Assistant, System, ToolCalls, User};
    match (messages.last_mut(), message) {
        (_, System(text) | User(text) | Assistant(text)) if text.trim().is_empty() => {}
        (Some(System(last)), System(text))
        | (Some(User(last)), User(text))
        | (Some(Assistant(last)), Assistant(text)) => join(last, &text),
        (Some(Assistant(last)), ToolCalls(mut answer)) => {
            join(last, &answer.text);
            answer.text = std::mem::take(last);
            messages.pop();
            messages.push(ToolCalls(answer));
        }
        (_, message) => messages.push(message),
    }
}

fn join(text: &mut String, more: &str) {
    if !more.is_empty() {
        text.push_str("\n\n");
        text.push_str(more);
    }
}
