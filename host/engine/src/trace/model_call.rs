//! Noting one call to a model, and its answer as it arrives.

use footlight_models::{Attempts, Chunk, Finish, ModelError, Usage};
use footlight_story::PluginId;

use super::operations::clip;
use super::recording::{OPEN, SharedNotes};
use super::{ModelCall, Span, Tokens, ToolUse, Trace};
use crate::models::Model;
use crate::run::Callee;

/// A call that is given up ends when this is dropped.
pub(crate) struct Listener {
    notes: SharedNotes,
    index: usize,
    /// For the client to fill, unless the call is private.
    pub attempts: Option<Attempts>,
}

/// Who asks a model.
pub(crate) struct Asker<'a> {
    pub plugin: PluginId,
    pub name: &'a str,
    pub is_private: bool,
}

impl<'a> From<&'a Callee> for Asker<'a> {
    fn from(callee: &'a Callee) -> Self {
        Self {
            plugin: callee.plugin.id().clone(),
            name: callee.plugin.name(),
            is_private: callee.playing.is_some(),
        }
    }
}

impl Trace {
    pub fn model_call(
        &self,
        asker: Asker,
        role: &str,
        model: &Model,
        is_story: bool,
    ) -> Option<Listener> {
        let shared = self.0.get()?;
        let (mut notes, attempts) = (shared.lock(), Attempts::default());
        let (start, is_private) = (notes.now(), asker.is_private);
        notes
            .secrets
            .join(model.client.secrets(&model.route.profile));
        notes.attempts.push(attempts.clone());
        notes.record.model_calls.push(ModelCall {
            plugin: asker.plugin,
            by: asker.name.to_owned(),
            role: role.to_owned(),
            model: model.resolved.model.clone(),
            span: Span { start, end: OPEN },
            first_word: None,
            is_story,
            is_private,
            attempts: Vec::new(),
            reasoning: String::new(),
            answer: String::new(),
            tool_calls: Vec::new(),
            is_cut_off: false,
            tokens: None,
            error: None,
        });
        Some(Listener {
            notes: shared.clone(),
            index: notes.attempts.len() - 1,
            attempts: (!is_private).then_some(attempts),
        })
    }
}

impl Listener {
    pub fn hear(&self, chunk: &Result<Chunk, ModelError>) {
        let mut notes = self.notes.lock();
        let (now, call) = (notes.now(), &mut notes.record.model_calls[self.index]);
        match chunk {
            Ok(Chunk::Waiting { .. }) => return,
            Err(error) => {
                (call.span.end, call.error) = (now, Some(clip(&error.to_string())));
                return;
            }
            Ok(Chunk::Spent(usage)) => call.tokens = usage.map(tokens),
            Ok(Chunk::Done(answer)) => {
                (call.span.end, call.tokens) = (now, answer.usage.map(tokens));
                call.is_cut_off = answer.finish == Finish::Length;
                call.tool_calls
                    .extend(answer.tool_calls.iter().map(|tool| ToolUse {
                        name: tool.name.clone(),
                        arguments: tool.arguments.clone(),
                    }));
            }
            Ok(_) if call.is_private => {}
            Ok(Chunk::Text(text)) => call.answer += text,
            Ok(Chunk::Reasoning(text)) => call.reasoning += text,
            Ok(Chunk::TextWasReasoning) => call.answer.clear(),
        }
        call.first_word.get_or_insert(now);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let mut notes = self.notes.lock();
        let (now, call) = (notes.now(), &mut notes.record.model_calls[self.index]);
        call.span.end = call.span.end.min(now);
    }
}

fn tokens(usage: Usage) -> Tokens {
    Tokens {
        sent: usage.prompt,
        cached: usage.cached,
        received: usage.output,
    }
}
