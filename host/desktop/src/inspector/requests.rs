//! Every model call, with one of them unfolded into its messages and its answer.

use footlight_engine::trace::{Inspection, ModelCall, Sent, duration};
use footlight_screens::InspectorTone;
use tr::tr;

use super::calls::model_item;
use super::item::{Action, Item};

pub fn items(inspection: &Inspection, unfolded: usize) -> Vec<Item> {
    let calls = Vec::from_iter(inspection.records().flat_map(|record| &record.model_calls));
    let first_of_story = calls.iter().position(|call| call.is_story);
    let mut items = Vec::new();
    for (index, call) in calls.into_iter().enumerate() {
        let is_open = index == unfolded;
        let heading = model_item(call)
            .heading()
            .figure(duration(call.span.microseconds()));
        items.push(Item {
            is_start: is_open,
            ..heading.action((!is_open).then_some(Action::ShowRequest(index)))
        });
        if is_open {
            let difference = inspection
                .difference
                .as_ref()
                .filter(|_| Some(index) == first_of_story);
            items.extend(unfold(call, difference.and_then(|it| it.message)));
        }
    }
    items
}

/// `first_new` is the message in which it parts from the last turn's request.
fn unfold(call: &ModelCall, first_new: Option<usize>) -> Vec<Item> {
    let Some((last, earlier)) = call.attempts.split_last() else {
        return Vec::new();
    };
    let whole = |title: String, sent: &Sent| {
        let error = sent.error.as_deref().unwrap_or_default();
        Item::new(&title, error)
            .about(error)
            .text(sent.body.to_string())
    };
    let mut items = Vec::from_iter((1..).zip(earlier).map(|(number, sent): (u32, _)| {
        whole(tr!("Attempt {}", number), sent).tone(InspectorTone::Bad)
    }));
    items.push(whole(tr!("The body as sent"), last));
    let settings = Item::new(&tr!("Address and settings"), &last.url).about(&last.url);
    items.push(settings.text(format!("{:#}", last.settings())));

    let parts = last.parts();
    let count = parts.len();
    for (number, part) in (1..).zip(parts) {
        let mut item = Item::new(&format!("{number}  {}", part.role), &part.text).text(part.text);
        if Some(number) == first_new {
            let about = tr!("Everything before this message is as in the last request.");
            item = item
                .figure(tr!("first change"))
                .tone(InspectorTone::Accent)
                .about(about);
        }
        item.is_start = number == count;
        items.push(item);
    }

    let said = [
        (tr!("Reasoning"), &call.reasoning),
        (tr!("Answer"), &call.answer),
    ];
    let tools = call
        .tool_calls
        .iter()
        .map(|tool| (tr!("Call to {}", tool.name), &tool.arguments));
    let said = said
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .chain(tools);
    items.extend(said.map(|(title, text)| Item::new(&title, text).text(text)));
    items
}
