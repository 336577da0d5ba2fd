//! What the panel's buttons and forms do, and `/lore`.

use footlight_sdk::actions::Request;
use footlight_sdk::lore::{self, Change};
use footlight_sdk::views::Row;
use footlight_sdk::{Error, Result, player, text};

use crate::last_turn::LastTurn;
use crate::panel::Browsing;
use crate::{forms, secrets, wording};

const LONGEST_FILTER: usize = 200;

pub fn act(request: &Request) -> Result<()> {
    let argument = request.text.as_str();
    let mut browsing = Browsing::read()?;
    let confirmed = browsing.removing.take();
    match request.name.as_str() {
        "lore" => command(argument.trim())?,
        "new" => lore::save(&forms::edited(lore::blank(), request)?)?,
        "edit" => lore::save(&forms::edited(secrets::known(argument)?, request)?)?,
        "rules" => lore::save(&forms::ruled(secrets::known(argument)?, request)?)?,
        "remove" if confirmed.as_deref() == Some(argument) => {
            lore::remove(&secrets::known(argument)?.id)?
        }
        "remove" | "ask-remove" => browsing.removing = Some(secrets::known(argument)?.id),
        "keep" => {}
        "shield" => lore::set_shielded(&secrets::known(argument)?.id, true)?,
        "unshield" => lore::set_shielded(&secrets::known(argument)?.id, false)?,
        "restore" => lore::propose(&[Change::Restore(argument.to_owned())])?,
        "reveal" => secrets::set_revealed(vec![secrets::known(argument)?], true)?,
        "hide" => secrets::set_revealed(vec![secrets::known(argument)?], false)?,
        "reveal-last" => secrets::set_revealed(LastTurn::read()?.secrets(), true)?,
        "filter" => {
            let wanted = request.value("text").unwrap_or_default();
            browsing.filter = text::clip(wanted, LONGEST_FILTER).to_owned();
            browsing.page = 0;
        }
        "page" => {
            let refused = |_| Error::Refused(format!("“{argument}” is not a page number."));
            browsing.page = argument.parse().map_err(refused)?;
        }
        other => {
            return Err(Error::Refused(format!(
                "The lorebook has no action “{other}”."
            )));
        }
    }
    browsing.keep()
}

fn command(line: &str) -> Result<()> {
    let (verb, name) = text::first_word(line);
    match (verb.to_lowercase().as_str(), name) {
        ("", _) => tell_last_turn(),
        (verb @ ("reveal" | "hide"), name) if !name.is_empty() => {
            let name = Some(name).filter(|name| !name.eq_ignore_ascii_case("all"));
            secrets::set_revealed(secrets::named(name)?, verb == "reveal")
        }
        (verb @ ("shield" | "unshield"), name) if !name.is_empty() => {
            shield(name, verb == "shield")
        }
        _ => Err(Error::refused(
            "Use /lore, /lore reveal NAME or /lore hide NAME. NAME is a title, a key or “all”. \
             There are also /lore shield NAME and /lore unshield NAME.",
        )),
    }
}

/// A title is taken before another entry's key.
fn shield(name: &str, shielded: bool) -> Result<()> {
    let mut entries = lore::named(name)?;
    entries.retain(|entry| !entry.is_secret());
    let has_title = |entry: &lore::LoreEntry| entry.title.to_lowercase() == name.to_lowercase();
    if entries.iter().any(has_title) {
        entries.retain(has_title);
    }
    let [entry] = entries.as_slice() else {
        return Err(Error::Refused(match entries.len() {
            0 => format!("No entry is called “{name}”."),
            count => format!("{count} entries are called “{name}”. Pick one in the Lore panel."),
        }));
    };
    lore::set_shielded(&entry.id, shielded)?;
    let done = if shielded { "Shielded" } else { "Unshielded" };
    player::notify(&format!("{done}: {}.", wording::name(entry)));
    Ok(())
}

fn tell_last_turn() -> Result<()> {
    let turn = LastTurn::read()?;
    let list = |rows: Vec<Row>| match rows.is_empty() {
        true => " nothing".to_owned(),
        false => {
            let line = |row: &Row| {
                format!("\n- {}. {}", row.title, row.detail)
                    .trim_end()
                    .to_owned()
            };
            rows.iter().map(line).collect()
        }
    };
    let (included, left_out) = (list(turn.included()), list(turn.left_out()));
    player::notify(&format!("In the last turn:{included}\nLeft out:{left_out}"));
    Ok(())
}
