//! What the panel's buttons and forms do, and `/keeper`.

use footlight_sdk::actions::Request;
use footlight_sdk::text::{counted, first_word};
use footlight_sdk::{Error, Result, lore, player};

use crate::panel::Listed;
use crate::plan::{self, Progress};
use crate::proposal::{Outlook, Proposal};
use crate::rejections;

/// The view's state once the player has been told what the backlog would cost.
pub const OFFERED: &str = "offered";
const USAGE: &str = "Use /keeper with approve N, approve all, reject N, reject all, edit N TEXT, \
    review, backlog, start or cancel.";

pub fn act(request: &Request) -> Result<()> {
    let argument = request.text.trim();
    match request.name.as_str() {
        "keeper" => command(argument),
        "approve" => approve(&find(argument)?),
        "approve-up-to" => approve_all(number(argument)?),
        "reject" => reject(&find(argument)?),
        "edit" => approve_edited(find(argument)?, |name| request.value(name)),
        _ => refuse(USAGE),
    }
}

fn command(line: &str) -> Result<()> {
    let (verb, rest) = first_word(line);
    let is_all = rest.eq_ignore_ascii_case("all");
    let was_offered = player::view_state() == OFFERED;
    player::set_view_state("")?;
    match (verb.to_lowercase().as_str(), rest) {
        ("", _) => list(),
        ("approve", _) if is_all => approve_all(u32::MAX),
        ("reject", _) if is_all => {
            let all = Listed::all()?;
            all.iter().try_for_each(reject)?;
            tell(&format!(
                "Rejected {}.",
                counted(all.len(), "change", "changes")
            ))
        }
        ("approve", number) => {
            let listed = find(number)?;
            approve(&listed)?;
            tell(&format!("Approved: {}.", listed.proposal.title))
        }
        ("reject", number) => {
            let listed = find(number)?;
            reject(&listed)?;
            tell(&format!("Rejected: {}.", listed.proposal.title))
        }
        ("edit", rest) => {
            let (number, text) = first_word(rest);
            let listed = find(number)?;
            let told = format!("Approved in your words: {}.", listed.proposal.title);
            let text = text.replace("\\n", "\n");
            approve_edited(listed, |name| (name == "content").then_some(text.as_str()))?;
            tell(&told)
        }
        ("review", "") => request(plan::REVIEW),
        ("start", "") if was_offered => request(plan::BACKLOG),
        ("backlog" | "start", "") => offer_backlog(),
        ("cancel", "") => player::request_work(None),
        _ => refuse(USAGE),
    }
}

fn list() -> Result<()> {
    let line = |listed: &Listed| {
        let Proposal { number, title, .. } = &listed.proposal;
        let (sort, warning) = (listed.proposal.sort(), listed.warning());
        let line = format!("\n{number}. {sort}: {title}. {warning}");
        line.trim_end().to_owned()
    };
    match String::from_iter(Listed::all()?.iter().map(line)).as_str() {
        "" => tell(
            "No change is waiting. /keeper review reads the latest turns. Any that came of a reply \
             that you retried stayed with that attempt, and /reply goes back to it.",
        ),
        lines => tell(&format!(
            "These wait for /keeper approve N or /keeper reject N. /panel lore-keeper shows them in \
             full.{lines}"
        )),
    }
}

fn approve(listed: &Listed) -> Result<()> {
    if listed.outlook != Outlook::Ready {
        return refuse(&format!("That is out of date. {}", listed.warning()));
    }
    listed.proposal.apply(&listed.entries)?;
    Proposal::forget(listed.proposal.number)
}

/// Each is judged against the lore as those before it have left it.
fn approve_all(last: u32) -> Result<()> {
    let (mut approved, mut left) = (0, 0);
    for Listed { proposal, .. } in Listed::all()? {
        if proposal.number > last {
            break;
        }
        let entries = proposal.entries()?;
        let listed = Listed {
            outlook: proposal.outlook(&entries)?,
            proposal,
            entries,
        };
        match approve(&listed) {
            Ok(()) => approved += 1,
            Err(Error::Refused(_)) => left += 1,
            Err(error) => return Err(error),
        }
    }
    let approved = counted(approved, "change", "changes");
    match left {
        0 => tell(&format!("Approved {approved}.")),
        _ => tell(&format!(
            "Approved {approved}, and left {left} that could not be applied."
        )),
    }
}

/// The player has seen the entry as it is now, so a stale proposal will do.
fn approve_edited<'a>(mut listed: Listed, value: impl Fn(&str) -> Option<&'a str>) -> Result<()> {
    let proposal = &mut listed.proposal;
    for (name, field) in [
        ("title", &mut proposal.title),
        ("type", &mut proposal.kind),
        ("content", &mut proposal.content),
    ] {
        if let Some(value) = value(name) {
            value.clone_into(field);
        }
    }
    if let Some(keys) = value("keys") {
        let keys = keys.split(',').map(str::trim).filter(|key| !key.is_empty());
        proposal.keys = keys.map(str::to_owned).collect();
    }
    let is_new = proposal.bases.is_empty();
    if proposal.content.is_empty() {
        return refuse("An entry needs some content.");
    } else if is_new && proposal.keys.is_empty() {
        return refuse("A new entry needs a key.");
    } else if is_new && !lore::named(&proposal.title)?.is_empty() {
        return refuse("The lore has an entry of that name. Choose another title.");
    }
    if listed.outlook == Outlook::Stale {
        listed.outlook = Outlook::Ready;
    }
    approve(&listed)
}

/// One that is out of date says nothing of what the player wants, so it may come again.
fn reject(listed: &Listed) -> Result<()> {
    if listed.outlook == Outlook::Ready {
        rejections::remember(&listed.proposal, &listed.entries)?;
    }
    Proposal::forget(listed.proposal.number)
}

fn request(work: &str) -> Result<()> {
    match plan::is_full(&Proposal::all()?) {
        true => refuse("Too many changes are waiting. Approve or reject some first."),
        false => player::request_work(Some(work)),
    }
}

fn offer_backlog() -> Result<()> {
    let calls = Progress::read()?.backlog_calls()?;
    if calls == 0 {
        return refuse(
            "No earlier chapter is unread. An import that has no chapters gets them from \
             /chapters backlog.",
        );
    }
    player::set_view_state(OFFERED)?;
    let chapters = counted(calls, "earlier chapter", "earlier chapters");
    tell(&format!(
        "{chapters} to read, at one model call each. /keeper start begins."
    ))
}

fn find(written: &str) -> Result<Listed> {
    let (number, mut all) = (number(written)?, Listed::all()?.into_iter());
    match all.find(|listed| listed.proposal.number == number) {
        Some(listed) => Ok(listed),
        None => refuse(&format!(
            "No change with the number {number} is waiting. /keeper lists them."
        )),
    }
}

fn number(written: &str) -> Result<u32> {
    written.parse().or_else(|_| refuse(USAGE))
}

fn tell(message: &str) -> Result<()> {
    player::notify(message);
    Ok(())
}

fn refuse<T>(why: &str) -> Result<T> {
    Err(Error::refused(why))
}
