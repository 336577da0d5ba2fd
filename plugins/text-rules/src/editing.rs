//! What the panel's buttons and forms and `/rule` do.

use footlight_sdk::actions::{self, Request};
use footlight_sdk::rewrite::{Destination, Piece};
use footlight_sdk::{Error, Result, player, text};

use crate::TextRules;
use crate::panel::PAGE_SIZE;
use crate::replacer::Replacer;
use crate::rule::Rule;
use crate::sheet::{Line, Sheet};

const COMMAND: &str = "rule";
pub const ADD: &str = "add";
pub const EDIT: &str = "edit";
pub const MEND: &str = "mend";
pub const SWITCH: &str = "switch";
pub const UP: &str = "up";
pub const DOWN: &str = "down";
pub const REMOVE: &str = "remove";
pub const PAGE: &str = "page";
pub const TRY: &str = "try";

/// Characters of each result of a trial. Two fit in an answer, in any script.
const SHOWN: usize = 2_000;

impl actions::Guest for TextRules {
    fn act(request: Request) -> Result<()> {
        let mut sheet = Sheet::load()?;
        match request.name.as_str() {
            PAGE => return player::set_view_state(&request.text),
            TRY => return try_out(&sheet, &request),
            COMMAND => add(&mut sheet, Rule::parse(&request.text))?,
            ADD => add(&mut sheet, from_form(&request))?,
            _ => change(&mut sheet, &request)?,
        }
        sheet.save()
    }
}

/// Names a line as it reads now, so that a button from before a change cannot reach another.
pub fn handle(line: Line) -> String {
    format!("{}:{:x}", line.number, text::hash(line.text))
}

fn add(sheet: &mut Sheet, rule: Result<Rule, String>) -> Result<()> {
    sheet.0.push(line_of(rule)?);
    player::set_view_state(&((sheet.lines().count() - 1) / PAGE_SIZE).to_string())
}

fn change(sheet: &mut Sheet, request: &Request) -> Result<()> {
    let lines: Vec<Line> = sheet.lines().collect();
    let gone = || Error::refused("That rule has changed. Look at the Rules panel again.");
    let index = lines
        .iter()
        .position(|&line| handle(line) == request.text)
        .ok_or_else(gone)?;
    let row = |index: usize| lines.get(index).map(|line| line.number - 1);
    let (own, old) = (lines[index].number - 1, Rule::parse(lines[index].text));
    let (above, below) = (index.checked_sub(1).and_then(row), row(index + 1));
    match request.name.as_str() {
        EDIT => {
            let off = old.is_ok_and(|rule| rule.off);
            sheet.0[own] = line_of(from_form(request).map(|rule| Rule { off, ..rule }))?;
        }
        MEND => sheet.0[own] = line_of(Rule::parse(request.value("line").unwrap_or_default()))?,
        SWITCH => {
            sheet.0[own] = line_of(old.map(|rule| Rule {
                off: !rule.off,
                ..rule
            }))?
        }
        UP => sheet.0.swap(own, above.unwrap_or(own)),
        DOWN => sheet.0.swap(own, below.unwrap_or(own)),
        REMOVE => drop(sheet.0.remove(own)),
        name => {
            return Err(Error::Refused(format!(
                "Text Rules has no action called “{name}”."
            )));
        }
    }
    Ok(())
}

fn from_form(request: &Request) -> Result<Rule, String> {
    let value = |input| request.value(input).unwrap_or_default().to_owned();
    let mut rule = Rule {
        find: value("find"),
        replacement: value("replace"),
        ..Rule::default()
    };
    rule.set_options(&format!("{} {}", value("for"), value("in")))?;
    Ok(rule)
}

/// The line for a rule that can run, and that will read back as it was meant.
fn line_of(rule: Result<Rule, String>) -> Result<String> {
    let rule = rule.map_err(Error::Refused)?;
    Replacer::new(&rule).map_err(Error::Refused)?;
    let line = rule.to_string();
    let cause = match Rule::parse(&line) {
        _ if line.contains(['\n', '\r']) => {
            "A rule is one line. For a line break, write \\n within double quotes."
        }
        Ok(read) if read.replacement == rule.replacement => return Ok(line),
        _ => "It is unclear which => divides this rule. In a pattern, write it as =\\x3E.",
    };
    Err(Error::refused(cause))
}

fn try_out(sheet: &Sheet, request: &Request) -> Result<()> {
    let piece = Piece {
        is_action: request.value("in") == Some("input"),
        text: request.value("text").unwrap_or_default().to_owned(),
    };
    if piece.text.is_empty() {
        return Err(Error::refused("Give some text to try the rules on."));
    }
    let result = |destination| {
        sheet
            .apply(destination, vec![piece.clone()])
            .map(|it| it.concat())
    };
    let (shown, sent) = (result(Destination::Screen)?, result(Destination::Model)?);
    let (shown, sent) = (text::clip(&shown, SHOWN), text::clip(&sent, SHOWN));
    player::answer(&format!("You see: {shown}\n\nModels read: {sent}"))
}
