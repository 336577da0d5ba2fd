//! Asking for a key, or for one of several things.

use std::io::{self, IsTerminal};

use anyhow::bail;
use footlight_engine::models::{Connection, connection_name, providers};

use crate::output;
use crate::report::table;

/// More than this are narrowed down before they are listed.
const LISTED: usize = 20;

/// A key, unseen at a terminal and otherwise the first line of input. `None` if it is blank.
///
/// It is never an argument, which other users and the shell's history could read.
pub fn key(connection: &Connection) -> anyhow::Result<Option<String>> {
    let name = output::harmless(&connection_name(connection));
    let key = if io::stdin().is_terminal() {
        let mut known = providers().iter();
        let provider = known.find(|provider| provider.connection() == *connection);
        if let Some(page) = provider.and_then(|provider| provider.keys_page.as_ref()) {
            output::note(&format!("Keys are made at {page}"));
        }
        match rpassword::prompt_password(format!("The API key for {name} (it is not shown): ")) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Err(Left.into()),
            key => key?,
        }
    } else {
        output::note(&format!("Reading any key for {name} from standard input."));
        output::read_line()?.unwrap_or_default()
    };
    Ok(Some(key.trim().to_owned()).filter(|key| !key.is_empty()))
}

/// A line that is typed at a terminal. Standard output is left to the result.
pub fn line(question: &str) -> anyhow::Result<String> {
    eprint!("{question}");
    match output::read_line()? {
        Some(line) => Ok(line.trim().to_owned()),
        None => Err(Left.into()),
    }
}

/// The player ended the input instead of answering.
#[derive(Debug)]
pub struct Left;

impl std::fmt::Display for Left {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("\nNothing was saved.")
    }
}

impl std::error::Error for Left {}

/// The index of a name that the player picks, by its number or by typing part of it.
///
/// Each choice is a name and a remark. `otherwise` is the error when there is nobody to ask.
pub fn pick(
    question: &str,
    choices: &[(String, String)],
    usual: Option<usize>,
    otherwise: &str,
) -> anyhow::Result<usize> {
    if !io::stdin().is_terminal() {
        let names = Vec::from_iter(choices.iter().take(LISTED).map(|(name, _)| name.as_str()));
        let more = if choices.len() > LISTED { ", …" } else { "" };
        bail!("{otherwise}: {}{more}.", names.join(", "));
    }
    output::warn(question);
    let mut matching = Vec::from_iter(0..choices.len());
    loop {
        let rows = matching.iter().take(LISTED).map(|&index| {
            let (name, remark) = choices[index].clone();
            [format!("{:>3}", index + 1), name, remark]
        });
        eprintln!("{}", output::harmless(&table("", rows)));
        if matching.len() > LISTED {
            output::note(&format!("  … and {} more", matching.len() - LISTED));
        }
        let default = usual.map_or(String::new(), |index| format!(" [{}]", index + 1));
        let answer = line(&format!("A number, or part of a name{default}: "))?.to_lowercase();
        let name = |index: &usize| choices[*index].0.to_lowercase();
        matching = match answer.parse::<usize>() {
            Ok(number) if (1..=choices.len()).contains(&number) => return Ok(number - 1),
            _ if let Some(usual) = usual.filter(|_| answer.is_empty()) => return Ok(usual),
            _ => Vec::from_iter((0..choices.len()).filter(|i| name(i).contains(&answer))),
        };
        match matching[..] {
            [only] => return Ok(only),
            _ if let Some(&whole) = matching.iter().find(|i| name(i) == answer) => {
                return Ok(whole);
            }
            [] => {
                output::error("None of them has that in its name.");
                matching = Vec::from_iter(0..choices.len());
            }
            _ => {}
        }
    }
}
