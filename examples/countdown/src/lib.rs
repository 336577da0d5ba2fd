//! After `/countdown 3 The bridge gives way`, two replies hint at it and the third has it happen.

use footlight_sdk::{Block, Cadence, Error, Occasion, Result, actions, context, data, templates};

#[derive(serde::Serialize, serde::Deserialize)]
struct Event {
    replies: u8,
    text: String,
}

struct Countdown;
footlight_sdk::plugin!(Countdown: actions, context);

impl actions::Guest for Countdown {
    fn act(request: actions::Request) -> Result<()> {
        let (number, text) = request.text.split_once(' ').unwrap_or_default();
        let (Ok(replies @ 1..), text) = (number.parse(), text.to_owned()) else {
            return Err(Error::Refused("Try /countdown 3 A storm breaks".into()));
        };
        let mut events: Vec<Event> = data::get("events")?.unwrap_or_default();
        events.push(Event { replies, text });
        data::set("events", &events)
    }
}

impl context::Guest for Countdown {
    fn blocks(occasion: Occasion) -> Result<Vec<Block>> {
        let mut events: Vec<Event> = data::get("events")?.unwrap_or_default();
        if events.is_empty() || matches!(occasion, Occasion::Continuation(_)) {
            return Ok(Vec::new());
        }
        let text = templates::render("events", &serde_json::json!({ "events": events }))?;
        // This is committed with the reply, so a retry or an undo winds the clock back.
        events.retain(|event| event.replies > 1);
        events.iter_mut().for_each(|event| event.replies -= 1);
        data::set("events", &events)?;
        Ok(vec![Block::new("countdown", Cadence::Turn, text)])
    }
}
