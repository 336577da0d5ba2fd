//! What the panel's buttons and `/chapters` do.
//!
//! None calls a model. A retry copies what an action stages, and would copy the summary with it.

use footlight_sdk::actions::Request;
use footlight_sdk::chapters::Chapter;
use footlight_sdk::text::first_word;
use footlight_sdk::{Error, Result, player};

use crate::backlog::{self, Backlog};
use crate::edition;
use crate::edits::{self, Edit};
use crate::marks::{self, Marks};
use crate::outline::{self, EVERYTHING, Outline};
use crate::panel::ViewState;
use crate::plan::Work;
use crate::sizes::Sizes;
use crate::writing::LONGEST_NAME;

/// In bytes, for any one input.
const LONGEST_INPUT: usize = 32 * 1024;
const USAGE: &str = "/chapters takes close, redo N, edit N TEXT, go N, backlog, start or cancel. \
                     N is the position of any entry in the chapter, or “last”.";

pub fn act(request: &Request) -> Result<()> {
    let (action, argument) = match request.name.as_str() {
        "chapters" => first_word(&request.text),
        name => (name, request.text.as_str()),
    };
    match action {
        "" => report(),
        "close" => close(),
        "redo" => ask_for(Work::Redo {
            start: chosen(argument)?.start,
        }),
        "edit" => {
            let (which, summary) = first_word(argument);
            edit(&edits::applied(chosen(which)?)?, summary, request)
        }
        "go" => player::show_entry(chosen(argument)?.start),
        "start" if ViewState::read()?.confirming => {
            ask_for(Work::Backlog)?;
            ViewState::change(|state| state.confirming = false)
        }
        "backlog" | "start" => {
            let quote =
                quote()?.ok_or_else(|| Error::refused("No imported entry lacks a chapter."))?;
            check_idle()?;
            player::notify(&format!(
                "{quote} Confirm in the panel, or with /chapters start."
            ));
            ViewState::change(|state| state.confirming = true)
        }
        "cancel" => {
            player::request_work(None)?;
            ViewState::change(|state| state.confirming = false)
        }
        "page" => {
            let before = position(argument)?;
            ViewState::change(|state| state.before = Some(before))
        }
        _ => Err(Error::refused(USAGE)),
    }
}

fn position(argument: &str) -> Result<u32> {
    argument.parse().map_err(|_| Error::refused(USAGE))
}

fn chosen(argument: &str) -> Result<Chapter> {
    if matches!(argument, "" | "last") {
        let last = outline::last_chapter_before(EVERYTHING.end)?;
        return last.ok_or_else(|| Error::refused("There are no chapters yet."));
    }
    outline::chapter_holding(position(argument)?)?
        .ok_or_else(|| Error::refused(format!("No chapter holds entry {argument}.")))
}

fn sizes() -> Result<Sizes> {
    Sizes::now().map_err(|_| Error::refused("Summaries need a model. Connect one first."))
}

/// A second request would silently take the place of the first.
fn check_idle() -> Result<()> {
    match Work::requested()? {
        Some(_) => Err(Error::refused(
            "It is still at work on your last request. Wait, or use /chapters cancel.",
        )),
        None => Ok(()),
    }
}

fn ask_for(work: Work) -> Result<()> {
    sizes()?;
    check_idle()?;
    work.request()
}

fn quote() -> Result<Option<String>> {
    let outline = Outline::read()?;
    let Some(gap) = backlog::gap(&outline)? else {
        return Ok(None);
    };
    let sizes = sizes()?;
    Backlog::measure(gap, &sizes)?
        .quote(&outline, &sizes)
        .map(Some)
}

fn report() -> Result<()> {
    let last = match outline::last_chapter_before(EVERYTHING.end)? {
        Some(last) => {
            let Chapter {
                title, start, end, ..
            } = edits::applied(last)?;
            let length = outline::length(&(start..end));
            format!("The last chapter, “{title}”, has {length}, from position {start}.")
        }
        None => "There are no chapters yet.".to_owned(),
    };
    let lines = [Some(last), quote()?, Some(USAGE.to_owned())];
    player::notify(&lines.into_iter().flatten().collect::<Vec<_>>().join(" "));
    Ok(())
}

fn close() -> Result<()> {
    let tail = outline::tail()?;
    if tail.is_empty() {
        return Err(Error::refused(
            "Nothing has been played since the last chapter or the import.",
        ));
    }
    ask_for(Work::Close { end: tail.end })
}

/// Takes the form's values, or else the summary that followed the command.
fn edit(old: &Chapter, typed: &str, form: &Request) -> Result<()> {
    let list = |name, old: &Vec<String>| match form.value(name) {
        Some(text) if text != old.join("; ") => {
            let items = text.split([';', '；']).map(str::trim);
            items.filter(|i| !i.is_empty()).map(str::to_owned).collect()
        }
        _ => old.clone(),
    };
    let time = form.value("time").or(old.time.as_deref());
    let summary = match form.values.is_empty() {
        true => typed,
        false => form.value("summary").unwrap_or(&old.summary),
    };
    let new = Chapter {
        start: old.start,
        end: old.end,
        title: form.value("title").unwrap_or(&old.title).to_owned(),
        summary: summary.to_owned(),
        keywords: list("keywords", &old.keywords),
        characters: list("characters", &old.characters),
        places: list("places", &old.places),
        threads: list("threads", &old.threads),
        time: time.filter(|time| !time.is_empty()).map(str::to_owned),
    };
    if new.summary.is_empty() {
        return Err(Error::refused("A chapter needs a summary."));
    }
    if !(1..=LONGEST_NAME).contains(&new.title.chars().count()) {
        return Err(Error::refused(format!(
            "A title needs from 1 to {LONGEST_NAME} characters."
        )));
    }
    let inputs = form.values.iter().map(|(_, value)| value.len());
    if inputs.fold(typed.len(), usize::max) > LONGEST_INPUT {
        return Err(Error::refused(
            "That is too long. A summary has at most 32 KiB.",
        ));
    }
    if new == *old {
        return Ok(());
    }

    // With only its details changed, the summary is still the model's, and can still go stale.
    let (span, is_reworded) = (new.start..new.end, new.summary != old.summary);
    if is_reworded || (new.time != old.time && !Marks::read()?.is_stale(&span)) {
        marks::note_rewritten(&span)?;
    }
    Edit::stage(old, new)?;
    edition::advance()
}
