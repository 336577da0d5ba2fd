//! One request, and the reading of its response.

use std::time::Duration;

use futures::{StreamExt, stream::BoxStream};
use serde_json::Value;
use sse_stream::Sse;
use tokio::time::{Instant, timeout, timeout_at};

use super::Exchange;
use crate::{
    Answer, Chunk, ModelError,
    answer::Event,
    assembler::Assembler,
    complaint::{Complaint, Failure},
    frames::{self, Body},
    plan::Plan,
    wire::Wire,
};

/// How long usage is waited for, once the answer itself is whole.
const USAGE_TIMEOUT: Duration = Duration::from_secs(3);
/// Only OpenAI's format has one.
const LAST_FRAME: &str = "[DONE]";

impl Exchange {
    pub(super) async fn attempt(&mut self, plan: &Plan) -> Result<Answer, Failure> {
        let (http, wire) = (self.client.http(), plan.format.wire());
        let opening = async {
            let url = wire.chat_url(http.address(), plan.model());
            let body = plan.body(&self.request);
            let text = body.to_string();
            if let Some(attempts) = &self.attempts {
                attempts.add(&url, body);
            }
            let response = http.post_json(url, text).await?;
            Ok::<_, Failure>(frames::open(response, wire.has_bare_frames()).await?)
        };
        let body = timeout(self.client.idle_timeout, opening)
            .await
            .map_err(|_| self.stalled())??;

        let mut assembler = Assembler::new(&self.request);
        match body {
            Body::Events(frames) => self.read_frames(wire, frames, &mut assembler).await?,
            Body::Document(text) => {
                self.take(self.document_events(wire, &text)?, &mut assembler)?
            }
        }
        if assembler.has_reasoned() {
            self.client.remember_reasoning(plan);
        }
        let spent = assembler
            .is_finished()
            .then(|| Chunk::Spent(assembler.usage()));
        let ended = match assembler.refusal() {
            Some(words) => Err(ModelError::Refused {
                detail: self.client.http().quote(words),
            }),
            None => assembler.end(),
        };
        let (chunks, answer) =
            ended.inspect_err(|_| spent.into_iter().for_each(|it| self.send(it)))?;
        self.show(chunks);
        Ok(answer)
    }

    async fn read_frames(
        &mut self,
        wire: &dyn Wire,
        mut frames: BoxStream<'static, Result<Sse, ModelError>>,
        assembler: &mut Assembler,
    ) -> Result<(), Failure> {
        // Comments and empty frames show that the connection lives, not that the model does.
        let mut last_progress = Instant::now();
        loop {
            let patience = if assembler.is_finished() {
                USAGE_TIMEOUT
            } else {
                self.client.idle_timeout
            };
            let frame = timeout_at(last_progress + patience, frames.next()).await;
            let frame = match frame.unwrap_or_else(|_| Some(Err(self.stalled()))) {
                Some(Ok(frame)) => frame,
                Some(Err(error)) if !assembler.is_finished() => return Err(error.into()),
                Some(Err(_)) | None => return Ok(()),
            };
            let data = frame.data.as_deref().unwrap_or_default().trim();
            if frame.event.as_deref() == Some("error") {
                return Err(Complaint::from_body(data).into());
            }
            if data.is_empty() || frame.event.as_deref() == Some("ping") {
                continue;
            }
            if data == LAST_FRAME {
                return Ok(());
            }
            let events = match serde_json::from_str(data) {
                Ok(value) => wire.frame_events(&value)?,
                Err(_) if assembler.is_finished() => return Ok(()),
                Err(error) if error.is_eof() => return Err(ModelError::Interrupted.into()),
                Err(_) => return Err(self.client.http().not_an_answer(data).into()),
            };
            if events
                .iter()
                .any(|event| !matches!(event, Event::UsesReasoningContent))
            {
                last_progress = Instant::now();
            }
            self.take(events, assembler)?;
        }
    }

    fn document_events(&self, wire: &dyn Wire, text: &str) -> Result<Vec<Event>, Failure> {
        let document: Value = serde_json::from_str(text).unwrap_or_default();
        let events = wire.whole_events(&document)?;
        if events.is_empty() {
            return Err(self.client.http().not_an_answer(text).into());
        }
        Ok(events)
    }

    fn take(&mut self, events: Vec<Event>, assembler: &mut Assembler) -> Result<(), ModelError> {
        events
            .into_iter()
            .try_for_each(|event| assembler.push(event))?;
        self.show(assembler.take_chunks());
        Ok(())
    }

    fn stalled(&self) -> ModelError {
        ModelError::Stalled {
            waited: self.client.idle_timeout,
        }
    }
}
