//! `footlight proof`, and the answer to `/proof`.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use clap::{Args, Subcommand};
use footlight_engine::domain::StoryId;
use footlight_engine::proof::{Dialect, Finding, Kind, Proof, Request, Subject};
use footlight_engine::{Library, Result};
use serde::Serialize;
use serde_json::json;

use crate::output;

const LONGEST: usize = 4 << 20;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// A text file [default: standard input]
    file: Option<PathBuf>,
    /// Know this story's names: an id, a unique prefix of one, or a title
    #[arg(long)]
    story: Option<String>,
    /// american, australian, british, canadian or indian [default: the saved one]
    #[arg(long)]
    dialect: Option<Dialect>,
}

#[derive(Subcommand)]
enum Command {
    /// Add words to your dictionary
    Add {
        #[arg(required = true, value_name = "WORD")]
        words: Vec<String>,
    },
    /// Take words out of your dictionary
    Remove {
        #[arg(required = true, value_name = "WORD")]
        words: Vec<String>,
    },
    /// List your dictionary
    Words,
    /// Print the dialect, or save one
    Dialect {
        /// american, australian, british, canadian, indian, or system to follow the system
        name: Option<String>,
    },
    /// Check as you type in the window
    On,
    /// Stop doing so
    Off,
}

/// A finding, as it is printed.
#[derive(Serialize)]
struct Remark {
    /// These two count from 1, and the column counts characters.
    line: usize,
    column: usize,
    /// These two count bytes from 0.
    start: usize,
    end: usize,
    text: String,
    kind: Kind,
    message: String,
    suggestions: Vec<String>,
}

impl Remark {
    fn describe(&self) -> String {
        let suggestion = |text: &String| match text.as_str() {
            "" => "(remove it)".to_owned(),
            text => text.to_owned(),
        };
        let advice = match Vec::from_iter(self.suggestions.iter().map(suggestion)).join(", ") {
            none if none.is_empty() => none,
            some => format!(" Try: {some}"),
        };
        format!("{}: {}{advice}", self.text, self.message)
    }
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<()> {
    if let Some(command) = options.command {
        return manage(library.proof(), command, json).await;
    }
    let subject = match &options.story {
        Some(story) => Subject::Story(library.find_story(story).await?),
        None => Subject::Nothing,
    };
    let text = read(options.file)?;
    let remarks = check(library.proof(), &text, subject, options.dialect).await?;
    if json {
        return Ok(output::json(&json!({ "findings": remarks }))?);
    }
    for remark in &remarks {
        output::plain(&format!(
            "{}:{}: {}",
            remark.line,
            remark.column,
            remark.describe()
        ))?;
    }
    output::note(&match remarks.len() {
        0 => "Nothing to correct.".to_owned(),
        count => format!("{count} to check. `footlight proof add WORD` teaches it a word."),
    });
    Ok(())
}

/// What `/proof` answers, and the text to put back on the line.
pub async fn answer(
    library: &Library,
    story: StoryId,
    typed: &str,
) -> anyhow::Result<(String, String)> {
    let (proof, typed) = (library.proof(), typed.trim());
    ensure!(
        !typed.is_empty(),
        "Write it as /proof TEXT or /proof --add WORD."
    );
    if let Some(word) = typed.strip_prefix("--add") {
        let word = proof.add_word(word).await?;
        return Ok((format!("{word} is in your dictionary."), String::new()));
    }
    // The checker skips a line that is a command, which would pass for an all-clear.
    let text = match typed.split_once(char::is_whitespace) {
        Some((command, text)) if command.starts_with('/') => text,
        _ => typed,
    };
    let remarks = check(proof, text, Subject::Story(story), None).await?;
    let answer = match remarks.is_empty() {
        true => "Nothing to correct.".to_owned(),
        false => Vec::from_iter(remarks.iter().map(Remark::describe)).join("\n"),
    };
    Ok((answer, typed.to_owned()))
}

fn read(file: Option<PathBuf>) -> anyhow::Result<String> {
    let (name, source): (_, io::Result<Box<dyn Read>>) = match file {
        Some(path) if path.as_os_str() != "-" => (
            path.display().to_string(),
            File::open(&path).map(|file| Box::new(file) as _),
        ),
        _ => {
            if output::is_interactive() {
                output::note("Type or paste the text, then end the input.");
            }
            ("The input".to_owned(), Ok(Box::new(io::stdin())))
        }
    };
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(LONGEST as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{name} cannot be read"))?;
    ensure!(
        bytes.len() <= LONGEST,
        "{name} is larger than {} MiB. Check it in parts.",
        LONGEST >> 20
    );
    String::from_utf8(bytes).map_err(|_| anyhow!("{name} is not UTF-8 text. Save it as UTF-8."))
}

async fn check(
    proof: Proof<'_>,
    text: &str,
    subject: Subject,
    dialect: Option<Dialect>,
) -> Result<Vec<Remark>> {
    let request = Request {
        text: text.to_owned(),
        dialect: dialect.unwrap_or(proof.preferences().await?.dialect()),
        vocabulary: proof.vocabulary(subject).await?,
        spoken: false,
        caret: None,
    };
    let (mut line, mut column, mut passed) = (1, 1, 0);
    let remark = |finding: Finding| {
        let (start, end) = (finding.range.start, finding.range.end);
        for letter in text[std::mem::replace(&mut passed, start)..start].chars() {
            (line, column) = match letter {
                '\n' => (line + 1, 1),
                _ => (line, column + 1),
            };
        }
        Remark {
            line,
            column,
            start,
            end,
            text: text[finding.range].to_owned(),
            kind: finding.kind,
            message: finding.message,
            suggestions: finding.suggestions,
        }
    };
    Ok(proof
        .check(request)
        .await?
        .into_iter()
        .map(remark)
        .collect())
}

async fn manage(proof: Proof<'_>, command: Command, json: bool) -> anyhow::Result<()> {
    match &command {
        Command::Add { words } => {
            for word in words {
                let added = proof.add_word(word).await;
                let word = added.with_context(|| format!("{word:?} was not added"))?;
                output::note(&format!("Added {word}."));
            }
        }
        Command::Remove { words } => {
            for word in words {
                proof.remove_word(word).await?;
                output::note(&format!("Removed {word}."));
            }
        }
        Command::Dialect { name: Some(name) } => {
            let dialect = (!name.eq_ignore_ascii_case("system"))
                .then(|| name.parse())
                .transpose();
            let dialect =
                dialect.map_err(|fix| anyhow!("{name:?} is not a dialect: {fix}, or system."))?;
            proof.choose_dialect(dialect).await?;
        }
        Command::On | Command::Off => proof.switch(matches!(command, Command::On)).await?,
        Command::Words | Command::Dialect { name: None } => {}
    }
    let (preferences, words) = (proof.preferences().await?, proof.words().await?);
    let (dialect, follows) = (preferences.dialect(), preferences.chosen.is_none());
    match command {
        _ if json => output::json(&json!({
            "on": preferences.on, "dialect": dialect, "follows_system": follows, "words": words,
        }))?,
        Command::Words if words.is_empty() => {
            output::note("Your dictionary is empty. `footlight proof add WORD` adds to it.");
        }
        Command::Words => words.iter().try_for_each(|word| output::plain(word))?,
        Command::Dialect { .. } if follows => {
            output::plain(&format!("{dialect}, from the system"))?
        }
        Command::Dialect { .. } => output::plain(&dialect.to_string())?,
        Command::On => output::note("The window checks as you type, from its next start."),
        Command::Off => output::note("The window checks nothing, from its next start."),
        Command::Add { .. } | Command::Remove { .. } => {}
    }
    Ok(())
}
