//! The command line.

use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{ArgGroup, Args, Parser};
use footlight_engine::CompositionChange;
use footlight_engine::domain::{PluginId, Seat};

use crate::{backup, check, model, plugin, prompt, vault, world};

const VARIABLES: &str = "\
Environment:
  FOOTLIGHT_HOME         The folder for all data, settings and caches
  FOOTLIGHT_KEYS         file, to keep API keys in a private file and not in the keyring
  FOOTLIGHT_BASE_URL     An OpenAI-compatible server, such as http://127.0.0.1:8080/v1
  FOOTLIGHT_API_KEY      Its key
  FOOTLIGHT_MODEL        Its model for every role
  FOOTLIGHT_STORY_MODEL  Its model for the story role
  FOOTLIGHT_CONTEXT      Its context size in tokens, instead of asking it
  FOOTLIGHT_EMBEDDING_MODEL, FOOTLIGHT_EMBEDDING_URL
                         A model for recall by meaning, and its server if that is another
  FOOTLIGHT_IMAGE_MODEL, FOOTLIGHT_IMAGE_URL
                         A model for pictures, and its server if that is another
  FOOTLIGHT_LOG          A tracing filter, such as footlight_engine=trace";

/// Play long stories with a language model. With no command, opens the window, and imports any
/// files that are named.
#[derive(Parser)]
#[command(name = "footlight", version, after_help = VARIABLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    /// Print results as JSON
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(skip)]
    pub files: Vec<PathBuf>,
}

impl Arguments {
    /// A file manager puts files where the command would be. As an argument that Clap knew of,
    /// they would take in every mistyped command too.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            let files = Vec::from_iter(env::args_os().skip(1).map(PathBuf::from));
            let is_file = |word: &PathBuf| word.is_file() || word.extension().is_some();
            if error.kind() != ErrorKind::InvalidSubcommand || !files.first().is_some_and(is_file) {
                error.exit();
            }
            Self {
                command: None,
                json: false,
                files,
            }
        })
    }
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Create a story, with no model call
    New(New),
    /// Play in the terminal
    Play(Play),
    /// Open the window on a story
    Open {
        /// An id, a unique prefix of one, or a title
        story: String,
    },
    /// List stories, worlds, packs, plugins or themes
    List(crate::list::Options),
    /// Rename, duplicate, delete, restore or erase a story
    #[command(subcommand)]
    Story(crate::story::Command),
    /// Print a story's current path and state
    Show(Show),
    /// List a story's pictures, or save them as files
    Pictures(crate::pictures::Options),
    /// Show how a reply came about: its calls, prompt, requests and changes
    Inspect(crate::inspect::Options),
    /// Find text in a story, whatever its case, quotes and dashes
    Search(Search),
    /// For each line of input, print the passages of a story that it calls to mind
    Recall(Recall),
    /// Check spelling and grammar, offline, and keep your own dictionary
    Proof(crate::proof::Options),
    /// Import cards, lorebooks, chats, stories, worlds or plugins, or all of SillyTavern's data
    Import(Import),
    /// Write a story or its lore to a file
    Export(crate::export::Options),
    /// Write the whole library to one file, or list and switch automatic backups
    Backup(backup::Options),
    /// Put a backup in the library's place, and keep what it replaces
    Restore(backup::Restore),
    /// Pair with your other computers, and keep stories and the vault in step with them
    Sync(crate::sync::Options),
    /// Keep characters, personas, lorebooks and scenarios for any story
    #[command(subcommand)]
    Vault(vault::Command),
    /// Ask a model to write and edit what is in the vault, and approve each change
    Assist(crate::assist::Options),
    /// Turn one line into a scenario, its cast, a persona and a lorebook
    Idea(crate::assist::Idea),
    /// Report every problem of a world, pack, plugin or theme
    Check(check::Options),
    /// Make, test, install and manage plugins
    #[command(subcommand)]
    Plugin(plugin::Command),
    /// Make a world, or pack one to share
    #[command(subcommand)]
    World(world::Command),
    /// Set up models, and see what they have used
    Model(model::Options),
    /// List, change and reset the app's settings, or those of a story's plugins
    Settings(crate::settings::Options),
    /// Explain what is wrong with this set-up
    Doctor,
    /// Edit and share sets of prompts
    #[command(subcommand)]
    Prompt(prompt::Command),
    /// Print the script with which a shell completes these commands
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct New {
    /// A world's id or folder, or the name of a character, scenario or lorebook in the vault
    pub world: String,
    #[command(flatten)]
    pub start: Start,
    #[command(flatten)]
    pub compose: Compose,
}

#[derive(Args, Default)]
#[command(group(ArgGroup::new("what").required(true).args(["story", "world"])))]
pub struct Play {
    /// An id, a unique prefix of one, or a title
    #[arg(conflicts_with = "Start")]
    pub story: Option<String>,
    /// Start a new story in this world: an id, a folder, or a name in the vault
    #[arg(long)]
    pub world: Option<String>,
    #[command(flatten)]
    pub start: Start,
    #[command(flatten)]
    pub compose: Compose,
}

#[derive(Args, Default)]
#[command(next_help_heading = "A new story")]
pub struct Start {
    /// The story's title [default: the world's name]
    #[arg(long)]
    pub title: Option<String>,
    /// One of the world's playable characters, or a name for your own. Repeat it to play several
    #[arg(long, value_name = "NAME")]
    pub character: Vec<String>,
    /// Play as this persona from the vault
    #[arg(long, value_name = "NAME", conflicts_with = "character")]
    pub persona: Option<String>,
    /// Add a character from the vault. Repeat it for several
    #[arg(long, value_name = "NAME")]
    pub cast: Vec<String>,
    /// Add a lorebook from the vault. Repeat it for several
    #[arg(long, value_name = "NAME")]
    pub lore: Vec<String>,
    /// player, host, author or spectator [default: the pack's]
    #[arg(long)]
    pub seat: Option<Seat>,
    /// Who your own character is
    #[arg(long, value_name = "TEXT", requires = "character")]
    pub description: Option<String>,
    /// Which of the world's openings, or the card's greetings, to start with, from 1
    #[arg(long, value_name = "N")]
    pub opening: Option<NonZeroUsize>,
    /// A prompt set to play with
    #[arg(long, value_name = "SET")]
    pub prompts: Option<String>,
    /// Approve the plugins that the world carries, without being asked
    #[arg(long)]
    pub yes: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Composition, saved with the story")]
pub struct Compose {
    /// The pack to play with
    #[arg(long, value_name = "ID")]
    pack: Option<String>,
    /// Turn a plugin on
    #[arg(long, value_name = "PLUGIN")]
    with: Vec<PluginId>,
    /// Turn a plugin off
    #[arg(long, value_name = "PLUGIN")]
    without: Vec<PluginId>,
    /// Change a plugin's setting
    #[arg(long, value_name = "PLUGIN.KEY=VALUE", value_parser = CompositionChange::parse_setting)]
    set: Vec<CompositionChange>,
}

impl Compose {
    pub fn changes(self) -> Vec<CompositionChange> {
        let switch = |on| move |plugin| CompositionChange::Switch { plugin, on };
        let pack = self.pack.map(CompositionChange::Pack);
        pack.into_iter()
            .chain(self.with.into_iter().map(switch(true)))
            .chain(self.without.into_iter().map(switch(false)))
            .chain(self.set)
            .collect()
    }
}

#[derive(Args)]
pub struct Show {
    /// An id, a unique prefix of one, or a title
    pub story: String,
    /// Include the model's reasoning
    #[arg(long)]
    pub reasoning: bool,
    /// Print the translations that are stored, and actions as they were typed
    #[arg(long)]
    pub translated: bool,
    /// Draw the story's whole tree instead, with its branches and checkpoints
    #[arg(long, conflicts_with_all = ["reasoning", "translated"])]
    pub timeline: bool,
}

#[derive(Args)]
pub struct Search {
    /// An id, a unique prefix of one, or a title
    pub story: String,
    /// What to find
    pub text: String,
    /// How many entries to print, from the first. 0 prints all
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub limit: u32,
    /// Do not match inside longer words
    #[arg(long)]
    pub whole_word: bool,
}

#[derive(Args)]
pub struct Recall {
    /// An id, a unique prefix of one, or a title
    pub story: String,
    /// The most words to print for each line
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub words: u32,
}

#[derive(Args)]
pub struct Import {
    /// Character cards, lorebooks, chats, stories, sampler presets, worlds, packs, plugins or prompt
    /// sets; or a folder or zip of files, such as SillyTavern's data
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Make a copy of what has been imported before
    #[arg(long)]
    pub again: bool,
    /// Approve a plugin's permissions without being asked
    #[arg(long)]
    pub yes: bool,
    /// Add a card, lorebook or chat to this story: an id, a unique prefix of one, or a title
    #[arg(long, value_name = "STORY")]
    pub into: Option<String>,
}
