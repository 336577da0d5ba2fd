//! What the panel's buttons and the slash commands do.

use footlight_sdk::actions::Request;
use footlight_sdk::{Error, Result, player, story, text};

use crate::correction::Correction;
use crate::facts::{self, Fact};
use crate::layout::Layout;
use crate::notes::Notes;
use crate::panel::Listing;
use crate::source::Source;

pub fn act(request: &Request) -> Result<()> {
    let argument = request.text.trim();
    let fact =
        || Fact::get(argument)?.ok_or_else(|| Error::refused("That fact is no longer remembered."));
    match request.name.as_str() {
        "edit" => edit(argument, request.value("text")),
        "remember" => remember(argument),
        "pin" => fact()?.pin(),
        "unpin" => fact()?.unpin(),
        "remove" => fact()?.remove(),
        "source" => player::show_entry(fact()?.position),
        "facts" => {
            let words = text::clip(request.value("words").unwrap_or(argument), facts::LONGEST);
            // Whoever types the command may not have the panel in view.
            if !argument.is_empty() {
                let found = facts::with_words(words)?;
                let lines = Vec::from_iter(found.iter().map(|fact| format!("- {}", fact.text)));
                match lines.is_empty() {
                    true => player::answer("No facts here.")?,
                    false => player::answer(&lines.join("\n"))?,
                }
            }
            Listing {
                filter: words.to_owned(),
                below: None,
            }
            .keep()
        }
        "page" => {
            let below = (!argument.is_empty()).then(|| argument.to_owned());
            Listing {
                below,
                ..Listing::load()?
            }
            .keep()
        }
        other => Err(Error::refused(format!("There is no action \"{other}\"."))),
    }
}

fn edit(label: &str, new: Option<&str>) -> Result<()> {
    let layout = Layout::load()?;
    let topic = layout.topics.iter().find(|topic| topic.label == label);
    let topic = topic.ok_or_else(|| Error::refused(format!("There is no block \"{label}\".")))?;
    let new = new.ok_or_else(|| Error::refused("Give the block's new text."))?;
    let (key, notes) = (topic.key(&story::get_seating()?.current), Notes::current()?);
    let old = notes.text(&key);
    let length = new.chars().count();
    if length > topic.characters.max(old.chars().count()) {
        return Err(Error::refused(format!(
            "{} holds up to {} characters, and this has {length}. Shorten it, or keep details with /remember.",
            topic.name, topic.characters
        )));
    }
    match new == old {
        true => Ok(()),
        false => Correction::between(key, old, new).stage(),
    }
}

fn remember(written: &str) -> Result<()> {
    let length = written.chars().count();
    if length > facts::LONGEST {
        return Err(Error::refused(format!(
            "A fact holds up to {} characters, and this has {length}. Shorten it, or split it up.",
            facts::LONGEST
        )));
    }
    let usage = || {
        Error::refused(format!(
            "Write /remember and a fact of up to {} characters.",
            facts::LONGEST
        ))
    };
    let fact = Fact {
        text: Fact::tidy(written).ok_or_else(usage)?,
        position: story::length()?.saturating_sub(1),
        time: None,
        source: Source::default(),
    };
    fact.pin()?;
    fact.store()?;
    player::notify("Remembered, and pinned. Undo takes it back.");
    Ok(())
}
