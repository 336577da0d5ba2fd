//! Model calls, by role. A plugin never learns the server or its key.

use wasmtime::component::Resource;

use super::Guest;
use crate::bindings::footlight::plugin::models::{Event, Host, HostConversation, Message};
use crate::contract::{Block, Error, Result};
use crate::{Conversation, Prompt};

/// Prompt text in one call. No context holds this much.
const PROMPT_BYTES: usize = 32 << 20;

pub struct OpenConversation(Box<dyn Conversation>);
type Handle = Resource<OpenConversation>;

impl Guest {
    pub(super) fn require_role(&mut self, role: &str) -> Result<()> {
        let granted = self.permissions.models.contains(role);
        self.require(granted, || format!("models: [{role}]"))
    }

    fn open(&mut self, role: String, prompt: Prompt, max_tokens: u32) -> Result<Handle> {
        self.require_role(&role)?;
        self.hold(match &prompt {
            Prompt::Story(blocks) => blocks.iter().map(|block| block.text.len()).sum(),
            Prompt::Messages(messages) => messages.iter().map(message_bytes).sum(),
        })?;
        let conversation = self.host.converse(role, prompt, max_tokens)?;
        let opened = self.table.push(OpenConversation(conversation));
        opened.map_err(|_| Error::Limit("too many conversations are open".to_owned()))
    }

    fn hold(&mut self, bytes: usize) -> Result<()> {
        self.prompt_bytes += bytes;
        match self.prompt_bytes <= PROMPT_BYTES {
            true => Ok(()),
            false => Err(Error::Limit(format!(
                "its prompts exceed {} MiB",
                PROMPT_BYTES >> 20
            ))),
        }
    }
}

fn message_bytes(message: &Message) -> usize {
    let (Message::System(text) | Message::User(text) | Message::Assistant(text)) = message;
    size_of::<Message>() + text.len()
}

impl Host for Guest {}

impl HostConversation for Guest {
    async fn from_messages(
        &mut self,
        role: String,
        messages: Vec<Message>,
        max_tokens: u32,
    ) -> wasmtime::Result<Result<Handle>> {
        Ok(self.open(role, Prompt::Messages(messages), max_tokens))
    }

    async fn from_story(
        &mut self,
        role: String,
        blocks: Vec<Block>,
        max_tokens: u32,
    ) -> wasmtime::Result<Result<Handle>> {
        Ok(self.open(role, Prompt::Story(blocks), max_tokens))
    }

    async fn say(&mut self, handle: Handle, text: String) -> wasmtime::Result<()> {
        let held = self.hold(size_of::<Message>() + text.len());
        held.map_err(|error| wasmtime::format_err!("{}", error.words()))?;
        self.table.get_mut(&handle)?.0.say(text);
        Ok(())
    }

    async fn next(&mut self, handle: Handle) -> wasmtime::Result<Result<Event>> {
        let conversation = &mut self.table.get_mut(&handle)?.0;
        let event = self.clock.stopped_during(conversation.next()).await;
        if matches!(event, Ok(Event::Text(_))) {
            self.clock.forgive_piece();
        }
        Ok(event)
    }

    async fn json(&mut self, handle: Handle, schema: String) -> wasmtime::Result<Result<String>> {
        let conversation = &mut self.table.get_mut(&handle)?.0;
        let answer = conversation.json(&schema, false);
        Ok(self.clock.stopped_during(answer).await)
    }

    async fn loose_json(
        &mut self,
        handle: Handle,
        schema: String,
    ) -> wasmtime::Result<Result<String>> {
        let conversation = &mut self.table.get_mut(&handle)?.0;
        let answer = conversation.json(&schema, true);
        Ok(self.clock.stopped_during(answer).await)
    }

    async fn drop(&mut self, handle: Handle) -> wasmtime::Result<()> {
        self.table.delete(handle)?;
        Ok(())
    }
}
