//! Ollama's native format: the only one in which it can be told not to cut a long prompt.

use serde_json::{Value, json};
use url::Url;

use super::{Events, Wire, openai};
use crate::{
    Finish, ListedModel, Message, Reasoning, Request, Usage,
    address::Address,
    answer::Event,
    catalogue::{Facts, Page},
    complaint::Complaint,
    conversation,
    dialect::{JsonMode, Step},
    json::{items, number, text},
    plan::Plan,
    text_tools,
};

pub(super) struct Ollama;

impl Wire for Ollama {
    fn chat_url(&self, address: &Address, _: &str) -> Url {
        address.root_route("api/chat")
    }

    fn body(&self, plan: &Plan, request: &Request) -> Value {
        let mut body =
            json!({ "model": plan.model(), "stream": true, "truncate": false, "shift": false });
        if let Some(tools) = plan.native_tools(request) {
            body["tools"] = tools.iter().map(openai::tool).collect();
        }
        match (&request.schema, plan.dialect.json_mode(request)) {
            (Some(schema), JsonMode::Schema) => body["format"] = schema.value().clone(),
            (Some(_), JsonMode::Object) => body["format"] = "json".into(),
            _ => {}
        }
        // Few models take a level. The rest take only yes or no.
        match (plan.reasoning(), plan.dialect.reasoning) {
            (None, _) => {}
            (Some(Reasoning::Off), _) => body["think"] = false.into(),
            (Some(_), Step::Otherwise) => body["think"] = true.into(),
            (Some(reasoning), _) => body["think"] = reasoning.effort(&[]).into(),
        }
        let turns = conversation::arrange(request, plan.dialect);
        body["messages"] = turns.iter().map(|turn| message(&turn.message)).collect();
        body["options"] = json!({ "num_ctx": plan.window });
        plan.write_samplers(&mut body["options"]);
        if let Some(max_tokens) = plan.max_tokens(request) {
            body["options"]["num_predict"] = max_tokens.into();
        }
        body
    }

    fn sampler(&self, name: &'static str) -> Option<&'static str> {
        Some(match name {
            "repetition_penalty" => "repeat_penalty",
            _ => name,
        })
    }

    fn has_bare_frames(&self) -> bool {
        true
    }

    fn frame_events(&self, frame: &Value) -> Events {
        Complaint::raise(frame)?;
        let message = &frame["message"];
        let mut events = Vec::new();
        events.extend(text(&message["thinking"]).map(|text| Event::Reasoning(text.to_owned())));
        events.extend(text(&message["content"]).map(|text| Event::Content(text.to_owned())));
        events.extend(items(&message["tool_calls"]).iter().map(openai::call));
        if frame["done"] == true {
            events.push(Event::Finish(match frame["done_reason"] == "length" {
                true => Finish::Length,
                false => Finish::Stop,
            }));
        }
        events.extend(number(frame, "/prompt_eval_count").map(|prompt| {
            Event::Usage(Usage {
                prompt,
                output: number(frame, "/eval_count").unwrap_or(0),
                ..Usage::default()
            })
        }));
        Ok(events)
    }

    fn whole_events(&self, document: &Value) -> Events {
        self.frame_events(document)
    }

    fn models_url(&self, address: &Address) -> Url {
        address.root_route("api/tags")
    }

    fn page(&self, body: &Value) -> Option<Page> {
        let models = items(body.get("models")?).iter().filter_map(|model| {
            Some(ListedModel {
                id: text(&model["name"])?.to_owned(),
                context: None,
                prices: None,
                facts: Facts::default(),
            })
        });
        Some(Page {
            models: models.collect(),
            next: None,
        })
    }

    fn embedding(&self, address: &Address, model: &str, texts: &[String]) -> Option<(Url, Value)> {
        let body = json!({ "model": model, "input": texts });
        Some((address.root_route("api/embed"), body))
    }
}

fn message(message: &Message) -> Value {
    match message {
        Message::System(text) => json!({ "role": "system", "content": text }),
        Message::User(text) => json!({ "role": "user", "content": text }),
        Message::Assistant(text) => json!({ "role": "assistant", "content": text }),
        Message::ToolCalls(answer) => {
            let calls = answer.tool_calls.iter().map(|call| {
                let arguments = text_tools::replayed_arguments(call);
                json!({ "id": call.id, "function": { "name": call.name, "arguments": arguments } })
            });
            json!({
                "role": "assistant",
                "content": answer.text,
                "thinking": answer.reasoning,
                "tool_calls": calls.collect::<Value>(),
            })
        }
        Message::ToolResult { call, result } => json!({
            "role": "tool",
            "tool_call_id": call.id,
            "tool_name": call.name,
            "content": result,
        }),
    }
}
