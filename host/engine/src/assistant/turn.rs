//! One message of the player's, and the rounds of tool calls that answer it.

use footlight_models::{Finish, Message, ModelError, Request};

use super::asking::answer_room;
use super::history::History;
use super::tools::Toolbox;
use super::{Desk, Event, LineKind};
use crate::error::check_typed;
use crate::{Error, Result};

/// Model calls for one message.
const MOST_STEPS: u32 = 12;
const ANSWER_TOKENS: u32 = 4096;

impl Desk {
    pub(super) async fn converse(&mut self, message: &str) -> Result<()> {
        if message.trim().is_empty() {
            return Err(Error::request("Say what you would like made or changed."));
        }
        check_typed("That message", message)?;
        self.send(Event::Working("Thinking…".to_owned()));
        let mut model = self.model().await?;
        self.hear(message).await?;
        let mut templates = self.templates();
        let mut history = History::of(self, &mut templates).await?;
        let mut toolbox = Toolbox::new(self, templates, model.resolved.context);
        let mut request = Request {
            tools: toolbox.offered(),
            ..Request::default()
        };
        let mut was_refitted = false;
        for _ in 0..MOST_STEPS {
            request.max_tokens = answer_room(&model, ANSWER_TOKENS);
            history.fill(&mut request, &model)?;
            let answer = match self.ask(&model, &request).await {
                // Small models often have nothing to say after a tool's answer.
                Err(Error::Model(ModelError::Empty)) if !history.rounds.is_empty() => return Ok(()),
                // The server counts tokens differently, or has less room than it said.
                Err(Error::Model(ModelError::Overflow { context, .. })) if !was_refitted => {
                    let known = &mut model.resolved.context;
                    *known = context.map_or(*known, |real| real.min(*known));
                    was_refitted = true;
                    continue;
                }
                answer => answer?,
            };
            if !answer.text.trim().is_empty() {
                self.say(LineKind::Assistant, &answer.text).await?;
            }
            if answer.finish == Finish::Length {
                self.notice("The answer was cut off at the model's limit. Ask for less at a time.");
            }
            if answer.tool_calls.is_empty() {
                return Ok(());
            }
            let calls = answer.tool_calls.clone();
            let mut round = vec![Message::ToolCalls(answer)];
            for call in calls {
                let result = toolbox.run(self, &call).await?;
                round.push(Message::ToolResult { call, result });
            }
            history.rounds.push(round);
            self.send(Event::Working("Thinking…".to_owned()));
        }
        self.notice(format!(
            "The assistant stopped after {MOST_STEPS} steps. Tell it to go on if it has not finished."
        ));
        Ok(())
    }

    /// Makes this the conversation's last line. Sending it again after a failure does not repeat it.
    pub(super) async fn hear(&mut self, message: &str) -> Result<()> {
        let lines = &mut self.record.lines;
        lines.pop_if(|last| last.kind == LineKind::Player && last.text == message.trim());
        self.say(LineKind::Player, message).await
    }
}
