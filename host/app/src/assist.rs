//! `footlight assist` and `footlight idea`: lines in, proposals out.

mod display;

use std::process::ExitCode;

use clap::Args;
use footlight_engine::Library;
use footlight_engine::assistant::{Assistant, Command, Event, Events, HELP, Then};
use footlight_engine::domain::StoryId;

use self::display::Display;
use crate::arguments::Play;
use crate::play::input::{self, Input, Interrupts};
use crate::{backup, model, output, play};

#[derive(Args)]
pub struct Options {
    /// The wiki that it may read: a Fandom name, any page's address, or an api.php
    #[arg(long)]
    wiki: Option<String>,
}

#[derive(Args)]
pub struct Idea {
    /// One line, such as: a lighthouse whose keeper has been replaced
    #[arg(required = true)]
    idea: Vec<String>,
    /// Approve it unseen, and start a story
    #[arg(long, conflicts_with = "world")]
    play: bool,
    /// Approve it unseen, and write it as a world's folder too
    #[arg(long)]
    world: bool,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    let mut talk = Talk::start(library, json, true).await?;
    if let Some(wiki) = options.wiki {
        talk.send(Command::Wiki(Some(wiki))).await?;
    }
    if !talk.has_failed {
        talk.converse().await?;
    }
    talk.finish(library).await
}

pub async fn idea(library: &Library, options: Idea, json: bool) -> anyhow::Result<ExitCode> {
    let mut talk = Talk::start(library, json, false).await?;
    let before = talk.scenario;
    talk.send(Command::Idea(options.idea.join(" "))).await?;
    let then = match (options.play, options.world) {
        (true, _) => Some(Then::Play),
        (_, true) => Some(Then::WriteWorld),
        _ => None,
    };
    match then {
        // It failed or was stopped, and an earlier idea is not what was asked for.
        _ if talk.scenario == before => return Ok(ExitCode::FAILURE),
        Some(then) => talk.send(Command::Adopt(talk.scenario, then)).await?,
        None if talk.is_interactive => talk.converse().await?,
        None => output::note("Nothing is saved yet. In `footlight assist`, /play starts it."),
    }
    talk.finish(library).await
}

struct Talk {
    assistant: Assistant,
    events: Events,
    display: Display,
    interrupts: Interrupts,
    is_interactive: bool,
    has_failed: bool,
    /// The newest pending one.
    scenario: Option<u32>,
    story: Option<StoryId>,
}

impl Talk {
    async fn start(library: &Library, json: bool, shows_earlier: bool) -> anyhow::Result<Self> {
        let is_interactive = output::is_interactive() && !json;
        if is_interactive {
            model::offer(library.models()).await?;
        }
        let (assistant, events) = library.assist();
        let mut talk = Self {
            assistant,
            events,
            display: Display::new(json, is_interactive, shows_earlier),
            interrupts: input::interrupts()?,
            is_interactive,
            has_failed: false,
            scenario: None,
            story: None,
        };
        talk.until_ready().await?;
        Ok(talk)
    }

    async fn converse(&mut self) -> anyhow::Result<()> {
        if self.is_interactive {
            output::note(
                "Ask for a character, a lorebook or a scenario. /help lists the commands.",
            );
        }
        let mut input = Input::new(self.is_interactive)?;
        while self.story.is_none() {
            self.display.event(&Event::Ready)?;
            input.request();
            let line = tokio::select! {
                line = input.line() => line?,
                _ = self.interrupts.recv() => None,
            };
            match line.as_deref().map(str::trim) {
                None | Some("/quit") => break,
                Some("") => {}
                Some("/help") => {
                    let help = format!("{HELP}\n/quit                Leaves. All of this is kept");
                    self.display.event(&Event::Notice(help))?;
                }
                Some(line) => match Command::parse(line) {
                    Ok(command) => self.send(command).await?,
                    Err(error) => self.take(Event::Failed(error.to_string()))?,
                },
            }
        }
        Ok(())
    }

    async fn send(&mut self, command: Command) -> anyhow::Result<()> {
        if command == Command::Refresh {
            self.display.repeat_pending();
        }
        self.assistant.send(command);
        self.until_ready().await
    }

    async fn until_ready(&mut self) -> anyhow::Result<()> {
        loop {
            tokio::select! {
                event = self.events.recv() => match event {
                    None => anyhow::bail!("The assistant stopped unexpectedly."),
                    Some(Event::Ready) => return Ok(self.display.end_command()?),
                    Some(event) => self.take(event)?,
                },
                _ = self.interrupts.recv() => self.assistant.send(Command::Stop),
            }
        }
    }

    fn take(&mut self, event: Event) -> anyhow::Result<()> {
        match &event {
            Event::Failed(_) => self.has_failed = true,
            Event::Story(story, _) => self.story = Some(*story),
            Event::Snapshot(snapshot) => {
                let scenario = snapshot.pending.iter().rfind(|pending| pending.playable);
                self.scenario = scenario.map(|pending| pending.number);
            }
            _ => {}
        }
        Ok(self.display.event(&event)?)
    }

    /// Goes on into the story, if one has been started.
    async fn finish(self, library: &Library) -> anyhow::Result<ExitCode> {
        match self.story {
            Some(story) => {
                let options = Play {
                    story: Some(story.to_string()),
                    ..Play::default()
                };
                let playing = play::run(library, options, self.display.is_json);
                backup::during(library, playing).await
            }
            None if self.has_failed && !self.is_interactive => Ok(ExitCode::FAILURE),
            None => Ok(ExitCode::SUCCESS),
        }
    }
}
