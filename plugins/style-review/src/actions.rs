//! What the panel's buttons and `/style` do.

use footlight_sdk::actions::Request;
use footlight_sdk::text::{first_word, one_line};
use footlight_sdk::{Error, Result, player, prompt, story};

use crate::finder::{LONGEST_PHRASE, has_words};
use crate::report::Report;
use crate::review::{FEWEST_REPLIES, ROLE};
use crate::settings::{LONGEST_LIST, Settings};
use crate::window::Window;

const USAGE: &str = "/style takes review, cancel, or one of allow, avoid, forget and go with a \
                     phrase, as in /style avoid a testament to";
/// Of each list, in the command's answer.
const MOST_LISTED: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum List {
    Allow,
    Avoid,
}

pub fn act(request: &Request) -> Result<()> {
    let is_typed = request.name == "style";
    let (action, rest) = match is_typed {
        true => first_word(&request.text),
        false => (request.name.as_str(), request.text.as_str()),
    };
    let phrase = one_line(request.value("phrase").unwrap_or(rest));
    let settings = Settings::load()?;
    let done = match action.to_lowercase().as_str() {
        "" => return player::answer(&describe(&settings)?),
        "review" => return ask_for_review(),
        "cancel" => return player::request_work(None),
        "go" => return go(&settings, bare(&phrase)?),
        "allow" => file(settings, bare(&phrase)?, Some(List::Allow))?,
        "avoid" => file(settings, bare(&phrase)?, Some(List::Avoid))?,
        "forget" => file(settings, unquoted(&phrase), None)?,
        _ => return Err(Error::refused(USAGE)),
    };
    match is_typed {
        true => player::answer(&done),
        false => Ok(()),
    }
}

fn unquoted(phrase: &str) -> &str {
    phrase.trim_matches(['"', '“', '”', '「', '」', ' '])
}

fn bare(phrase: &str) -> Result<&str> {
    match unquoted(phrase) {
        phrase if !has_words(phrase) => Err(Error::refused("That needs a word or a phrase.")),
        phrase if phrase.chars().count() > LONGEST_PHRASE => Err(Error::refused(format!(
            "That is too long. Use up to {LONGEST_PHRASE} characters."
        ))),
        phrase => Ok(phrase),
    }
}

fn describe(settings: &Settings) -> Result<String> {
    let report = Report::now(settings)?;
    let mut lines = vec![report.summary()];
    for finding in &report.findings {
        let (details, severity) = (report.details(finding), finding.severity.label());
        lines.push(format!("- “{}” · {details} · {severity}", finding.phrase));
        lines.extend(finding.suggestion().map(|it| format!("  {it}")));
    }
    let assessment = report.review.map(|review| review.assessment);
    lines.extend(assessment.filter(|it| !it.is_empty()));
    for (label, list) in [
        ("Always avoid", &settings.avoid),
        ("Allowed", &settings.allow),
    ] {
        let shown = list.iter().rev().take(MOST_LISTED);
        let shown = Vec::from_iter(shown.map(|it| format!("“{it:.LONGEST_PHRASE$}”")));
        let more = match list.len() - shown.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        lines.extend((!list.is_empty()).then(|| format!("{label}: {}{more}", shown.join(", "))));
    }
    Ok(lines.join("\n"))
}

fn ask_for_review() -> Result<()> {
    if Window::before(story::length()?, FEWEST_REPLIES)?
        .replies
        .len()
        < FEWEST_REPLIES
    {
        return Err(Error::refused(
            "There is too little to review. Play a few turns first.",
        ));
    }
    prompt::context_size(ROLE)
        .map_err(|_| Error::refused("A review needs a model. Connect one first."))?;
    match player::requested_work() {
        Some(_) => Err(Error::refused(
            "A model is already reading. Wait, or use /style cancel.",
        )),
        None => player::request_work(Some("review")),
    }
}

/// Goes to the latest use, and each further time to the one before.
fn go(settings: &Settings, phrase: &str) -> Result<()> {
    let report = Report::now(settings)?;
    let listed = report.findings.iter().find(|it| it.phrase == phrase);
    let uses = listed.map_or_else(|| report.text.uses_of(phrase), |it| it.uses.clone());
    let positions = report.positions(&uses);
    let last: Option<(String, u32)> = serde_json::from_str(&player::view_state()).ok();
    let shown = last
        .filter(|last| last.0 == phrase)
        .map_or(0, |last| last.1);
    let earlier = positions.iter().rfind(|&&position| position < shown);
    let Some(&position) = earlier.or(positions.last()) else {
        return Err(Error::refused("The latest replies do not have that."));
    };
    player::set_view_state(&serde_json::to_string(&(phrase, position))?)?;
    player::show_entry(position)
}

/// Puts a phrase on one list, or on neither, and says so.
fn file(settings: Settings, phrase: &str, onto: Option<List>) -> Result<String> {
    let plain = |text: &str| one_line(unquoted(text));
    let wanted = phrase.to_lowercase();
    let mut was_listed = false;
    for (which, key, old) in [
        (List::Allow, "allow", settings.allow),
        (List::Avoid, "avoid", settings.avoid),
    ] {
        let mut new = old.clone();
        new.retain(|other| plain(other).to_lowercase() != wanted);
        was_listed |= new.len() < old.len();
        if onto == Some(which) {
            if new.len() >= LONGEST_LIST {
                let full = format!("That list has {LONGEST_LIST} phrases. Remove one first.");
                return Err(Error::refused(full));
            }
            new.push(phrase.to_owned());
        }
        if new != old {
            player::set_setting(key, &new.join("\n"))?;
        }
    }
    match onto {
        Some(List::Allow) => Ok(format!("“{phrase}” is allowed.")),
        Some(List::Avoid) if settings.steer => {
            Ok(format!("The narrator is told to avoid “{phrase}”."))
        }
        Some(List::Avoid) => Ok(format!("“{phrase}” is on the list, but steering is off.")),
        None if was_listed => Ok(format!("“{phrase}” is off your lists.")),
        None => Err(Error::refused(
            "That is on neither list. /style shows them.",
        )),
    }
}
