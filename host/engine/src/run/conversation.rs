//! A plugin's exchange with a model, with the tool calls that the host runs on the way.

use std::collections::VecDeque;
use std::sync::Arc;

use async_trait::async_trait;
use footlight_models::{Answer, Chunk, Finish, Message, ModelError, Request, Schema};
use footlight_sandbox::contract::{self, Block, models};
use footlight_sandbox::{Conversation, Prompt};
use futures::StreamExt;
use futures::stream::BoxStream;
use serde_json::json;

use super::metering::Tab;
use super::tags::Lifting;
use super::toolbox::Toolbox;
use super::{Callee, Narration, Run, SharedStage, supplements};
use crate::models::Scale;
use crate::prompt::{Layout, reasoning_room};
use crate::{DraftChange, Error, Event, Meter};

/// Rounds of tool calls in one conversation, after which the model has to write.
const TOOL_ROUNDS: u32 = 6;

type Chunks = BoxStream<'static, Result<Chunk, ModelError>>;

pub(super) struct Exchange {
    run: Arc<Run>,
    callee: Callee,
    stage: SharedStage,
    role: String,
    max_tokens: u32,
    /// The narrator's blocks, until the first request lays the story out with them.
    blocks: Option<Vec<Block>>,
    story: Option<StoryPrompt>,
    /// The whole of a plain conversation, or what follows the action in the story's.
    messages: Vec<Message>,
    schema: Option<Schema>,
    answer: Option<(Chunks, Tab)>,
    /// Whether the answer under way has said anything, and so cannot be asked for again.
    has_spoken: bool,
    events: VecDeque<models::Event>,
    /// Only the story's conversation has tags.
    lifting: Option<Lifting>,
}

struct StoryPrompt {
    narration: Arc<Narration>,
    layout: Layout,
    toolbox: Toolbox,
    tool_rounds: u32,
    /// Of the last request.
    meter: Meter,
    was_refitted: bool,
}

impl Exchange {
    pub fn new(
        run: Arc<Run>,
        callee: Callee,
        stage: SharedStage,
        role: String,
        prompt: Prompt,
        max_tokens: u32,
    ) -> Self {
        let message = |message| match message {
            models::Message::System(text) => Message::System(text),
            models::Message::User(text) => Message::User(text),
            models::Message::Assistant(text) => Message::Assistant(text),
        };
        let (blocks, messages) = match prompt {
            Prompt::Story(blocks) => (Some(blocks), Vec::new()),
            Prompt::Messages(messages) => (None, messages.into_iter().map(message).collect()),
        };
        let narration = callee.narration.as_ref().filter(|_| blocks.is_some());
        Self {
            lifting: narration.and_then(|narration| narration.lifted.start(&run)),
            run,
            callee,
            stage,
            role,
            max_tokens: max_tokens.max(1),
            blocks,
            story: None,
            messages,
            schema: None,
            answer: None,
            has_spoken: false,
            events: VecDeque::new(),
        }
    }

    async fn ask(&mut self) -> Result<(Chunks, Tab), Error> {
        let (run, plugin) = (self.run.clone(), self.callee.plugin.id().clone());
        let (profile, scale) = run.services.room(&self.role, &plugin).await?;
        let max_tokens = profile.max_tokens(self.max_tokens);
        let is_first = self.story.is_none();
        if let (Some(blocks), Some(narration)) = (&self.blocks, self.callee.narration.clone()) {
            self.story = Some(
                self.lay_out(blocks.clone(), narration, profile.context, scale)
                    .await?,
            );
            self.blocks = None;
        }
        let mut request = Request {
            schema: self.schema.clone(),
            ..Request::default()
        };
        let estimate = match &mut self.story {
            None => {
                request.messages = self.messages.clone();
                request.max_tokens = max_tokens.min(profile.context / 2);
                let is_instructions = matches!(self.messages.first(), Some(Message::System(_)));
                request.stable_messages = usize::from(is_instructions);
                run.services.sizer.extras(&request, &self.messages)
            }
            Some(story) => {
                request.tools = story.toolbox.tools();
                request.max_tokens = max_tokens.min(profile.context / 4 + reasoning_room(&profile));
                if is_first {
                    story
                        .layout
                        .settle(&request, &self.messages, &profile, &self.run)?;
                    supplements::gather(
                        &mut story.layout,
                        &self.run,
                        &story.narration,
                        &self.stage,
                    )
                    .await;
                }
                story.meter =
                    story
                        .layout
                        .fill(&mut request, &self.messages, &profile, &self.run)?;
                story.narration.set_window(story.layout.window_writes());
                story.meter.tokens
            }
        };
        // An actor's prompt holds its private intent.
        if self.callee.playing.is_none() {
            tracing::trace!(plugin = %self.callee.plugin.id(), role = self.role, messages = ?request.messages);
        }
        self.has_spoken = false;
        let models = run.services.library.models();
        let model = models.model(&self.role, Some(&plugin)).await?;
        models
            .check_cap(&model.route.server, model.resolved.prices)
            .await?;
        let is_story = self.story.is_some();
        let listener = run
            .trace
            .model_call((&self.callee).into(), &self.role, &model, is_story);
        let attempts = listener.as_ref().and_then(|it| it.attempts.clone());
        let chunks = model
            .client
            .chat_noting(&model.route.profile, request, attempts);
        let chunks = chunks.inspect(move |chunk| listener.iter().for_each(|it| it.hear(chunk)));
        Ok((
            chunks.boxed(),
            Tab::open(self.run.clone(), plugin, model, estimate),
        ))
    }

    async fn lay_out(
        &mut self,
        blocks: Vec<Block>,
        narration: Arc<Narration>,
        context: u32,
        scale: Scale,
    ) -> Result<StoryPrompt, Error> {
        let mut contributed = narration.blocks();
        contributed.insert(0, (self.callee.plugin.id().clone(), blocks));
        let state = self.stage.lock().state().clone();
        let layout =
            Layout::new(&self.run, &narration, contributed, &state, context, scale).await?;
        Ok(StoryPrompt {
            toolbox: Toolbox::gather(&self.run, &self.stage).await,
            tool_rounds: 0,
            meter: Meter {
                tokens: 0,
                context,
                cached: None,
            },
            was_refitted: false,
            narration,
            layout,
        })
    }

    /// Takes the answer one chunk further, which may or may not give the plugin an event.
    async fn advance(&mut self) -> contract::Result<()> {
        let (mut answer, mut tab) = match self.answer.take() {
            Some(answer) => answer,
            None => {
                self.run.spend_model_call(&self.callee)?;
                self.ask().await.map_err(model_error)?
            }
        };
        match answer.next().await.unwrap_or(Err(ModelError::Interrupted)) {
            Ok(Chunk::Done(whole)) => return self.finish(whole, &mut tab).await,
            Err(error) => return self.recover(error, &tab),
            Ok(Chunk::Text(text)) => {
                self.has_spoken = true;
                tab.received += &text;
                let lifted = self.lifting.as_mut().map(|it| it.lifter.push(&text));
                self.pass_on(lifted.unwrap_or(text));
            }
            Ok(Chunk::Spent(usage)) => _ = tab.settle(usage),
            Ok(Chunk::TextWasReasoning) => {
                self.forget_tags();
                self.events.push_back(models::Event::Withdrawn);
            }
            Ok(Chunk::Reasoning(text)) => {
                tab.received += &text;
                if let Some(story) = &self.story {
                    story.narration.change(DraftChange::Reasoning(text));
                }
            }
            Ok(Chunk::Waiting { delay, cause }) => {
                if self.callee.narration.is_some() {
                    let words =
                        format!("{cause}. Trying again in {} s.", delay.as_secs_f32().ceil());
                    self.run.services.outbox.send(Event::Waiting(words));
                }
            }
        }
        self.answer = Some((answer, tab));
        Ok(())
    }

    fn pass_on(&mut self, text: String) {
        self.events
            .extend((!text.is_empty()).then_some(models::Event::Text(text)));
    }

    fn forget_tags(&mut self) {
        if let Some(lifting) = &mut self.lifting {
            lifting.lifter.reset();
        }
    }

    async fn finish(&mut self, answer: Answer, tab: &mut Tab) -> contract::Result<()> {
        let usage = tab.settle(answer.usage);
        let is_whole = answer.tool_calls.is_empty();
        let held = self.lifting.as_mut().map(|it| it.finish(is_whole));
        self.pass_on(held.unwrap_or_default());
        if let Some(story) = &self.story {
            self.run.services.outbox.send(Event::Meter(Meter {
                tokens: usage.prompt,
                cached: answer.usage.map(|usage| usage.cached),
                ..story.meter
            }));
        }
        let Some(story) = self
            .story
            .as_mut()
            .filter(|_| !answer.tool_calls.is_empty())
        else {
            self.events
                .push_back(models::Event::Done(match answer.finish {
                    Finish::Length => models::Finish::CutOff,
                    Finish::Stop | Finish::ToolCalls => models::Finish::Complete,
                }));
            self.messages.push(Message::Assistant(answer.text));
            return Ok(());
        };

        let calls = answer.tool_calls.clone();
        self.messages.push(Message::ToolCalls(answer));
        for call in calls {
            let result = story.toolbox.run(&call, &self.run, &self.stage).await;
            self.events.push_back(models::Event::Tool(models::ToolUse {
                name: call.name.clone(),
                outcome: result.clone(),
            }));
            self.messages.push(Message::ToolResult { call, result });
        }
        story.tool_rounds += 1;
        match story.tool_rounds == TOOL_ROUNDS {
            true => self.put_tools_away(),
            false => Ok(()),
        }
    }

    /// Returning `Ok` asks again.
    fn recover(&mut self, error: ModelError, tab: &Tab) -> contract::Result<()> {
        if let (
            None,
            ModelError::Overflow {
                prompt_tokens,
                context,
            },
        ) = (&self.story, &error)
        {
            // Only the plugin can shorten it, and `context-size` will tell it to next time.
            let model = &tab.model;
            let was_low = prompt_tokens.is_some_and(|real| model.scale.correct(tab.estimate, real));
            if was_low || context.is_some_and(|real| real < model.resolved.context) {
                self.run.try_job_again(&self.callee);
            }
        }
        let Some(story) = self.story.as_mut().filter(|_| !self.has_spoken) else {
            return Err(model_error(error));
        };
        match error {
            // Small models often have nothing to say after a tool's answer.
            ModelError::Empty if (1..TOOL_ROUNDS).contains(&story.tool_rounds) => {
                story.tool_rounds = TOOL_ROUNDS;
                self.put_tools_away()
            }
            // The server counts tokens differently, or has less room than it said.
            ModelError::Overflow {
                prompt_tokens,
                context,
            } if !story.was_refitted && story.layout.learn(prompt_tokens, context) => {
                story.was_refitted = true;
                Ok(())
            }
            error => Err(model_error(error)),
        }
    }

    fn put_tools_away(&mut self) -> contract::Result<()> {
        if let Some(story) = &mut self.story {
            story.toolbox = Toolbox::default();
        }
        let resume = self.run.render("resume", &json!({})).map_err(model_error)?;
        self.messages.push(Message::User(resume));
        Ok(())
    }

    async fn whole_answer(&mut self) -> contract::Result<String> {
        let mut text = String::new();
        loop {
            match self.next().await? {
                models::Event::Text(more) => text += &more,
                models::Event::Withdrawn | models::Event::Tool(_) => text.clear(),
                models::Event::Done(models::Finish::Complete) => return Ok(text),
                models::Event::Done(models::Finish::CutOff) => {
                    return Err(model_error(
                        "The model ran out of tokens before its answer was complete.",
                    ));
                }
            }
        }
    }

    async fn valid_answer(&mut self, schema: &Schema) -> contract::Result<String> {
        let invalid = match schema.read(&self.whole_answer().await?) {
            Ok(value) => return Ok(value.to_string()),
            Err(invalid) => invalid,
        };
        let correction = self
            .run
            .render("correct", &json!({ "problem": invalid.to_string() }));
        self.say(correction.map_err(model_error)?);
        match schema.read(&self.whole_answer().await?) {
            Ok(value) => Ok(value.to_string()),
            Err(_) => Err(model_error(
                "The model's answer was not usable: twice it did not have the form that was asked for.",
            )),
        }
    }
}

#[async_trait]
impl Conversation for Exchange {
    fn say(&mut self, text: String) {
        self.forget_tags();
        self.answer = None;
        self.messages.push(Message::User(text));
    }

    async fn next(&mut self) -> contract::Result<models::Event> {
        loop {
            match self.events.pop_front() {
                Some(event) => return Ok(event),
                None => self.advance().await?,
            }
        }
    }

    async fn json(&mut self, schema: &str, is_loose: bool) -> contract::Result<String> {
        let schema =
            Schema::new(schema).map_err(|error| contract::Error::Failed(error.to_string()))?;
        self.schema = Some(schema.clone());
        let accepted = if is_loose { schema.outermost() } else { schema };
        let answer = self.valid_answer(&accepted).await;
        self.schema = None;
        answer
    }
}

fn model_error(words: impl ToString) -> contract::Error {
    contract::Error::Model(words.to_string())
}
