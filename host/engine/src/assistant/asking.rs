//! One call to the assistant's model, paid for and recorded however it ends.

use footlight_models::{Answer, Chunk, ModelError, Request};
use futures::StreamExt;

use super::{Desk, Event};
use crate::Result;
use crate::models::{ASSISTANT_ROLE, Model};
use crate::prompt::{Sizer, reasoning_room};
use crate::run::Tab;
use crate::template::HOST;
use crate::trace::Asker;

impl Desk {
    pub(super) async fn model(&self) -> Result<Model> {
        self.library.models().model(ASSISTANT_ROLE, None).await
    }

    /// The text is streamed, unless the request is for JSON.
    pub(super) async fn ask(&mut self, model: &Model, request: &Request) -> Result<Answer> {
        let (models, route) = (self.library.models(), &model.route);
        let cap = models.check_cap(&route.server, model.resolved.prices);
        cap.await?;
        let estimate = Sizer::default().extras(request, &request.messages);
        let mut tab = Tab::apart(&self.library, model.clone(), estimate);
        let listener = HOST.parse().ok().and_then(|plugin| {
            let asker = Asker {
                plugin,
                name: "Assistant",
                is_private: false,
            };
            self.trace.model_call(asker, ASSISTANT_ROLE, model, false)
        });
        let attempts = listener.as_ref().and_then(|it| it.attempts.clone());
        let mut chunks = model
            .client
            .chat_noting(&route.profile, request.clone(), attempts);
        loop {
            let chunk = chunks.next().await.unwrap_or(Err(ModelError::Interrupted));
            listener.iter().for_each(|it| it.hear(&chunk));
            if let Err(ModelError::Overflow {
                prompt_tokens: Some(real),
                ..
            }) = chunk
            {
                model.scale.correct(estimate, real);
            }
            match chunk? {
                Chunk::Done(answer) => {
                    tab.settle(answer.usage);
                    self.unsaved_text.clear();
                    return Ok(answer);
                }
                Chunk::Text(text) => {
                    tab.received += &text;
                    if request.schema.is_none() {
                        self.unsaved_text += &text;
                        self.send(Event::Text(text));
                    }
                }
                Chunk::TextWasReasoning => {
                    self.unsaved_text.clear();
                    self.send(Event::Reset);
                }
                Chunk::Reasoning(text) => tab.received += &text,
                Chunk::Spent(usage) => _ = tab.settle(usage),
                Chunk::Waiting { delay, cause } => {
                    let seconds = delay.as_secs_f32().ceil();
                    let words = format!("{cause}. Trying again in {seconds} s.");
                    self.send(Event::Working(words));
                }
            }
        }
    }
}

/// The limit for an answer whose own words would like this many tokens.
pub(super) fn answer_room(model: &Model, wanted: u32) -> u32 {
    let resolved = &model.resolved;
    let most = resolved.context / 4 + reasoning_room(resolved);
    resolved.max_tokens(wanted).min(most)
}
