//! `footlight inspect`, and the answers to `/inspect` and `/jobs`.

use std::io;

use anstyle::Style;
use footlight_engine::trace::{
    Absence, Bar, Block, BlockKind, Change, Difference, Ending, Fate, Inspection, ModelCall, Place,
    Prompt, Record, TRACED_TURNS, Which, duration,
};
use footlight_engine::{FailedJob, Library, NextTry};

use crate::output::{self, ERROR, QUIET, STRONG};

/// Columns of the waterfall.
const WIDTH: u64 = 24;

#[derive(clap::Args)]
pub struct Options {
    /// An id, a unique prefix of one, or a title
    story: String,
    /// An entry's position, as `show` prints it. Without one, the latest turn, even if it failed
    position: Option<u32>,
    /// Also print every request and answer
    #[arg(long)]
    requests: bool,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<()> {
    let story = library.find_story(&options.story).await?;
    let which = options.position.map_or(Which::Latest, Which::Position);
    let inspection = library.inspect(story, which).await?;
    if json {
        return Ok(output::json(&inspection)?);
    }
    print(&inspection)?;
    if options.requests {
        print_requests(&inspection)?;
    }
    Ok(())
}

pub fn print_requests(inspection: &Inspection) -> io::Result<()> {
    let mut calls = inspection.records().flat_map(|record| &record.model_calls);
    calls.try_for_each(print_request)
}

pub fn print(inspection: &Inspection) -> io::Result<()> {
    let title = match inspection.story {
        Some(_) => format!("Entry {}", inspection.position),
        None => "The last message".to_owned(),
    };
    match inspection.absence {
        None => {}
        Some(Absence::Opening) => {
            output::plain(&format!("{title} is the opening, as the world has it."))?
        }
        Some(Absence::Imported) => {
            output::plain(&format!("{title} was imported, so it has no record."))?
        }
        Some(Absence::NotKept) => output::plain(&format!(
            "{title} has no record. The library keeps those of at most {TRACED_TURNS} turns, and erasing drops a story's."
        ))?,
    }
    if let Some(turn) = &inspection.turn {
        print_record(&title, turn)?;
        turn.prompt.iter().try_for_each(print_prompt)?;
        for (step, note) in turn.prompt_notes() {
            output::plain(&format!("  {}: {}", step.by, note.replace('\n', "\n    ")))?;
        }
        inspection
            .difference
            .iter()
            .try_for_each(print_difference)?;
    }
    for job in &inspection.jobs {
        output::plain("")?;
        print_record(&format!("Afterwards, {}", job.label), job)?;
    }
    Ok(())
}

fn print_record(title: &str, record: &Record) -> io::Result<()> {
    let ending = match record.ending {
        Ending::Committed => "committed",
        Ending::Answered => "answered",
        Ending::Stopped => "stopped",
        Ending::Failed => "failed",
    };
    let time = duration(record.microseconds);
    output::line(STRONG, &format!("{title}: {ending} after {time}"))?;
    if let Some(error) = &record.error {
        output::line(ERROR, &format!("  {error}"))?;
    }
    let column = |time: u64| (time * WIDTH / record.microseconds.max(1)).min(WIDTH - 1) as usize;
    for bar in record.waterfall() {
        let span = bar.span();
        let (start, end) = (column(span.start), column(span.end));
        let drawn = " ".repeat(start) + &"█".repeat(end.saturating_sub(start) + 1);
        let (name, error) = match bar {
            Bar::Step(step) if step.by.is_empty() => (step.what.clone(), &step.error),
            Bar::Step(step) => (format!("{}, {}", step.by, step.what), &step.error),
            Bar::Model(call) => (describe(call), &call.error),
        };
        let (time, width) = (duration(span.microseconds()), WIDTH as usize);
        let mark = if error.is_some() { " (failed)" } else { "" };
        output::styled([
            (QUIET, format!("  {drawn:<width$} {time:>8}  ").as_str()),
            (Style::new(), &name),
            (ERROR, mark),
        ])?;
    }
    record.operations.iter().try_for_each(print_change)
}

fn describe(call: &ModelCall) -> String {
    let counts = call.tokens.map(|it| {
        format!(
            ": {} tokens sent, {} of them cached, {} received",
            it.sent, it.cached, it.received
        )
    });
    format!(
        "{} asks {} ({}){}",
        call.by,
        call.model,
        call.role,
        counts.unwrap_or_default()
    )
}

fn print_change(change: &Change) -> io::Result<()> {
    let (style, fate) = match change.fate {
        Fate::Committed => (QUIET, "committed"),
        Fate::Staged => (QUIET, "staged only"),
        Fate::Refused => (ERROR, "refused"),
        Fate::Rejected => (ERROR, "rejected"),
    };
    let by = if change.by.is_empty() {
        "the host"
    } else {
        &change.by
    };
    let what = format!("{} {}", change.kind, change.subject);
    let reason = change.reason.as_ref().map(|reason| format!(": {reason}"));
    let line = format!("{}, by {by}{}", what.trim_end(), reason.unwrap_or_default());
    output::styled([
        (style, format!("  {fate:<12}").as_str()),
        (Style::new(), &line),
    ])
}

fn print_prompt(prompt: &Prompt) -> io::Result<()> {
    let (
        tokens,
        Prompt {
            room,
            context,
            history,
            ..
        },
    ) = (prompt.tokens(), prompt);
    output::line(
        STRONG,
        &format!(
            "\nPrompt: about {tokens} tokens, of the {room} that a context of {context} leaves"
        ),
    )?;
    for block in &prompt.blocks {
        let name = match block.kind {
            BlockKind::Plugin => format!("{}: {}", block.by, block.name),
            BlockKind::History => match history.end - history.start {
                1 => format!("History: 1 entry from position {}", history.start),
                count => format!("History: {count} entries from position {}", history.start),
            },
            BlockKind::Note => "Author's note".to_owned(),
            BlockKind::Instruction => "Instruction for this retry".to_owned(),
            BlockKind::Action => "Action".to_owned(),
            BlockKind::Tools => "Tools and later messages".to_owned(),
        };
        let size = format!("  {:>7}  ", block.tokens);
        output::styled([
            (QUIET, size.as_str()),
            (Style::new(), &name),
            (ERROR, &why_left_out(block)),
        ])?;
    }
    match (history.start, history.cut_from) {
        (0, _) => Ok(()),
        (start, Some(earlier)) => output::plain(&format!(
            "  This turn cut history, which had started at position {earlier}, to start at {start}."
        )),
        (start, None) => output::plain(&format!(
            "  The entries before position {start} were not sent."
        )),
    }
}

fn why_left_out(block: &Block) -> String {
    let Some(room) = block.left_out_of else {
        return String::new();
    };
    let place = match block.place {
        Place::Stable | Place::History => "stable blocks",
        Place::Supplement => "supplements",
        Place::Turn => "this turn's blocks",
    };
    format!(
        " (left out: {place} have {room} tokens, and its priority is {})",
        block.priority
    )
}

fn print_difference(difference: &Difference) -> io::Result<()> {
    let Some(message) = difference.message else {
        return output::plain("  The request has nothing that the one before did not.");
    };
    let (share, role) = ((difference.shared * 100.0).floor(), &difference.role);
    output::plain(&format!(
        "  The first {share}% is as in the request before. It first differs in message {message} ({role}):"
    ))?;
    output::line(
        QUIET,
        &format!("    was {:?}\n    now {:?}", difference.was, difference.now),
    )
}

fn print_request(call: &ModelCall) -> io::Result<()> {
    output::line(STRONG, &format!("\n{}", describe(call)))?;
    if call.is_private {
        return output::plain("An actor's words are private, and are not kept.");
    }
    let section = |title: &str, text: &str| match text.is_empty() {
        true => Ok(()),
        false => output::styled([
            (QUIET, format!("── {title} ──\n").as_str()),
            (Style::new(), text),
        ]),
    };
    for sent in &call.attempts {
        section(&sent.url, &sent.settings().to_string())?;
        sent.parts()
            .iter()
            .try_for_each(|part| section(&part.role, &part.text))?;
        section("failure", sent.error.as_deref().unwrap_or_default())?;
    }
    section("reasoning", &call.reasoning)?;
    section("answer", &call.answer)?;
    let mut tools = call.tool_calls.iter();
    tools.try_for_each(|tool| section(&format!("call to {}", tool.name), &tool.arguments))
}

pub fn print_jobs(jobs: &[FailedJob]) -> io::Result<()> {
    for job in jobs {
        let next = match job.next_try {
            NextTry::UnderWay => "is being tried again".to_owned(),
            NextTry::AfterTurns(1) => "goes again after the next turn".to_owned(),
            NextTry::AfterTurns(turns) => format!("goes again after {turns} turns"),
            NextTry::IfAskedAgain => "goes again if you retry it before the next turn".to_owned(),
            NextTry::OnRetry => "is paused".to_owned(),
            NextTry::WhenResumed => "waits while background calls are paused".to_owned(),
        };
        let times = match job.failures {
            1 => "once".to_owned(),
            times => format!("{times} times"),
        };
        output::line(
            STRONG,
            &format!("{} ({}) has failed {times}, and {next}.", job.name, job.id),
        )?;
        output::plain(&format!("  {}", job.cause))?;
    }
    output::plain(match jobs {
        [] => "No background work has failed.",
        _ => "/jobs retry tries again now.",
    })
}
