//! What a player can ask of a story, and how a typed line is read.

use footlight_content::{Composition, SettingValue};
use footlight_story::{ActionKind, MarkKind, PluginId, Seat, TurnId};

use crate::{Error, PictureCommand, Result, WhichPicture, actions, typed_path};

/// Commands are handled in order, and each but `Stop` ends with [`crate::Event::Ready`].
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Plays an action of the seat's usual kind. A blank one does nothing.
    Send(String),
    Input(ActionKind, String),
    /// Asks for a round without an action.
    Advance,
    /// Adds to the last reply, or writes the first if there is none.
    Continue,
    /// Writes another attempt at the last reply, and keeps the earlier ones.
    Retry,
    /// The same, with an instruction for that attempt alone, which is not stored.
    RetryWith(String),
    /// Ends the reply that is being written. Nothing is committed.
    Stop,
    /// Commits the draft that a failure or Stop left, without its staged operations.
    KeepDraft,
    Undo,
    Redo,
    /// Shows another attempt at the last reply, counting from 1.
    ShowAttempt(u32),
    /// Erases the attempt that is showing, for good, and shows another.
    DiscardAttempt,
    Marks(MarkCommand),
    Picture(PictureCommand),
    /// Replaces an entry: the last one if no position is given. `text` is in the form that
    /// `Entry::source` gives.
    Edit {
        position: Option<u32>,
        text: String,
    },
    /// The same, from a player who has not seen the source. Text without cues keeps the old ones.
    Reword {
        position: Option<u32>,
        text: String,
    },
    /// Keeps an entry from models and plugins, or gives it back to them.
    Hide {
        position: Option<u32>,
        hidden: bool,
    },
    /// Leaves a tombstone in an entry's place. Undo brings the entry back.
    Delete(Option<u32>),
    /// Lists the chapters in a notice, or goes to one, counting from 1.
    Contents(Option<usize>),
    EditCharacter(CharacterEdit),
    SetNote(String),
    SetTitle(String),
    SetSeat(Seat),
    /// Limits the automatic rounds after a turn.
    SetRounds(u8),
    /// Makes another of the player's characters the current one, by name.
    PlayAs(String),
    Compose(CompositionChange),
    /// Picks a prompt set. With no name, says which there are.
    UsePrompts(String),
    /// Takes the latest version of the story's world.
    UpdateWorld,
    /// Saves the composition as a pack of this name.
    SavePack(String),
    /// What follows `/vault`.
    Vault(String),
    /// A button or form of a plugin's view.
    Act {
        plugin: PluginId,
        request: actions::Request,
    },
    /// A slash command that a plugin may know.
    Slash {
        name: String,
        text: String,
    },
    /// Sends [`crate::Event::Views`] before `Ready`. They also come unasked after each change.
    ShowViews,
    /// Searches the story, and answers with [`crate::Event::Found`].
    Find(String),
    /// Waits until what is on screen is translated, trying again what has failed. With `afresh`,
    /// the translations that it has are dropped first.
    Translate {
        afresh: bool,
    },
    /// Answers with [`crate::Event::Inspected`], for an entry's position or else the latest turn.
    Inspect(Option<u32>),
    /// Answers with [`crate::Event::FailedJobs`].
    ListJobs,
    /// Has failed background work go again now: that with this id, or else all of it.
    RetryJobs(Option<String>),
    /// Waits until background work is done.
    Wait,
    /// Lists the slash commands in [`crate::Event::Help`].
    Help,
    /// Ends the session. Unfinished background work is picked up next time.
    Quit,
}

/// What can be done with branches and checkpoints, each by its name.
#[derive(Clone, Debug, PartialEq)]
pub enum MarkCommand {
    /// Lists them in a notice. Each [`crate::Snapshot`] has them too.
    List,
    /// Names the head.
    Add(MarkKind, String),
    /// Names any turn. A branch is also gone to.
    AddAt(MarkKind, String, Place),
    /// A turn's id will do in place of a name.
    GoTo(String),
    Rename {
        name: String,
        new: String,
    },
    /// Its turns stay.
    Remove(String),
    /// Erases a branch's own turns for good or, given a turn's id, that turn and all after it.
    Erase(String),
    /// Erases the words of the entry at this position, for good. Later turns stay.
    EraseEntry(u32),
    /// Answers with [`crate::Event::Timeline`].
    Timeline,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Turn(TurnId),
    /// The turn that has this entry of the player's line.
    Position(u32),
}

/// A change to the player's character. What is `None` stays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CharacterEdit {
    pub name: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CompositionChange {
    Pack(String),
    Switch {
        plugin: PluginId,
        on: bool,
    },
    /// `None` goes back to what the pack, the world or the plugin says.
    Set {
        plugin: PluginId,
        key: String,
        value: Option<SettingValue>,
    },
}

impl CompositionChange {
    /// Reads `PLUGIN.KEY=VALUE`.
    pub fn parse_setting(text: &str) -> Result<Self> {
        let parts = text
            .split_once('=')
            .and_then(|(name, value)| Some((name.split_once('.')?, value)));
        let ((plugin, key), value) = parts.ok_or_else(|| {
            Error::request(format!(
                "{text:?} is not a setting. Write PLUGIN.KEY=VALUE."
            ))
        })?;
        Ok(Self::Set {
            plugin: plugin_id(plugin)?,
            key: key.trim().to_owned(),
            value: Some(SettingValue::Text(value.trim().replace("\\n", "\n"))),
        })
    }

    pub fn parse_switch(plugin: &str, on: bool) -> Result<Self> {
        Ok(Self::Switch {
            plugin: plugin_id(plugin)?,
            on,
        })
    }
}

fn plugin_id(text: &str) -> Result<PluginId> {
    text.parse()
        .map_err(|error| Error::request(format!("{error}.")))
}

/// The host's slash commands and then the plugins', each with its help.
pub fn slash_commands(composition: &Composition) -> Vec<(String, String)> {
    let own = HELP.iter().map(|&(form, help)| (form.into(), help.into()));
    let (commands, mut listed) = (composition.commands(), Vec::from_iter(own));
    for owner in composition.active().map(|choice| &choice.plugin.manifest) {
        listed.extend(owner.commands.iter().map(|command| {
            let help = format!("{} ({})", command.help, owner.name);
            (commands.spelling(owner, &command.name), help)
        }));
    }
    listed
}

const HELP: &[(&str, &str)] = &[
    ("/do, /say, /think TEXT", "Act, speak or think, as a player"),
    (
        "/direct TEXT, /advance",
        "Steer the story as its host or author, or let it go on",
    ),
    ("/write TEXT", "Write a passage yourself, as the author"),
    (
        "/undo, /redo",
        "Take back the last turn or edit, or put it back",
    ),
    (
        "/retry [INSTRUCTION]",
        "Write the last reply again, keeping the earlier ones",
    ),
    ("/reply N", "Go back to attempt N at the last reply"),
    ("/discard", "Erase the attempt that is showing, for good"),
    ("/checkpoint NAME", "Name this point, to come back to it"),
    ("/branch NAME", "Name the line that you are playing"),
    (
        "/branches, /goto NAME",
        "List the branches and checkpoints, or go to one",
    ),
    (
        "/rename-mark NAME = NEW, /remove-mark NAME",
        "Rename a branch or checkpoint, or drop its name",
    ),
    (
        "/checkpoint-at POSITION NAME, /branch-at POSITION NAME",
        "Name an earlier turn, or start a branch from it",
    ),
    ("/timeline", "Draw the story's tree"),
    ("/erase-branch NAME", "Erase a branch's turns, for good"),
    ("/erase POSITION", "Erase one entry's words, for good"),
    ("/continue", "Add to the last reply"),
    ("/keep", "Keep the draft that was stopped or cut short"),
    (
        "/edit POSITION TEXT",
        "Reword an entry; `last` is the last, and \\n a new line",
    ),
    (
        "/hide POSITION, /unhide POSITION",
        "Keep an entry from the model, or give it back",
    ),
    ("/delete POSITION", "Delete an entry; /undo brings it back"),
    ("/title TEXT", "Rename the story"),
    ("/note TEXT", "Set the author's note, or clear it"),
    (
        "/character FIELD TEXT",
        "Change your character's name, title or description",
    ),
    ("/as NAME", "Switch to another of your characters"),
    ("/seat player|host|author|spectator", "Change your seat"),
    ("/rounds N", "Limit the automatic rounds after a turn"),
    ("/pack ID", "Change the pack"),
    ("/with PLUGIN, /without PLUGIN", "Turn a plugin on or off"),
    ("/set PLUGIN.KEY=VALUE", "Change a plugin's setting"),
    (
        "/save-pack NAME",
        "Save these plugins and settings as a pack",
    ),
    (
        "/vault add NAME",
        "Bring in a character, persona or lorebook",
    ),
    (
        "/vault save CHARACTER, /vault save-lore [TITLE]",
        "Keep a character, an entry or all lore in the vault",
    ),
    ("/prompts [SET]", "List the prompt sets, or pick one"),
    ("/update", "Take the latest version of this story's world"),
    (
        "/pictures, /remove-picture N",
        "List the story's pictures, or take one away",
    ),
    (
        "/pictures add NAME = FILE",
        "Use a file as a character's portrait or a place's backdrop",
    ),
    (
        "/redraw N [WHAT IT SHOWS]",
        "Draw a picture again; `last` is the last",
    ),
    ("/contents [N]", "List the chapters, or go to one"),
    ("/find TEXT", "Search the story"),
    ("/panel [NAME]", "Show the plugins' panels, or one of them"),
    (
        "/retranslate [all]",
        "Try failed translations again, or redo all on screen",
    ),
    ("/inspect [POSITION]", "Show how a reply came about"),
    (
        "/jobs, /jobs retry [ID]",
        "List failed background work, or try it again",
    ),
    ("/wait", "Wait until background work is done"),
    ("/help, /quit", "Show this, or leave"),
    ("//TEXT", "An action that starts with a slash"),
];

impl Command {
    /// The line that [`Self::parse`] reads as this action.
    pub(crate) fn line_for(kind: Option<ActionKind>, text: &str) -> String {
        let text = text.trim();
        match kind {
            None if text.starts_with('/') => format!("/{text}"),
            None => text.to_owned(),
            Some(ActionKind::Do) => format!("/do {text}"),
            Some(ActionKind::Say) => format!("/say {text}"),
            Some(ActionKind::Think) => format!("/think {text}"),
            Some(ActionKind::Direct) => format!("/direct {text}"),
            Some(ActionKind::Write) => format!("/write {}", text.replace('\n', "\\n")),
        }
    }

    /// Reads a typed line: an action, or a slash command.
    pub fn parse(line: &str) -> Result<Self> {
        let line = line.trim();
        let Some(command) = line.strip_prefix('/') else {
            return Ok(Self::Send(line.to_owned()));
        };
        if command.starts_with('/') {
            return Ok(Self::Send(command.to_owned()));
        }
        let (name, rest) = first_word(command);
        let name = name.to_lowercase();
        let usage = |form: &str| Error::request(format!("Write it as /{name}{form}."));
        let alone = |command| {
            rest.is_empty()
                .then_some(command)
                .ok_or_else(|| usage(", alone"))
        };
        let named = |command: fn(String) -> MarkCommand| match rest.is_empty() {
            true => Err(usage(" NAME")),
            false => Ok(Self::Marks(command(rest.to_owned()))),
        };
        let position = || parse_position(rest).ok_or_else(|| usage(" POSITION, or with last"));
        Ok(match name.as_str() {
            "do" => Self::Input(ActionKind::Do, rest.to_owned()),
            "say" => Self::Input(ActionKind::Say, rest.to_owned()),
            "think" => Self::Input(ActionKind::Think, rest.to_owned()),
            "direct" => Self::Input(ActionKind::Direct, rest.to_owned()),
            "write" => Self::Input(ActionKind::Write, rest.replace("\\n", "\n")),
            "advance" => alone(Self::Advance)?,
            "as" => Self::PlayAs(rest.to_owned()),
            "seat" => Self::SetSeat(
                rest.parse()
                    .map_err(|_| usage(" player, host, author or spectator"))?,
            ),
            "rounds" => Self::SetRounds(rest.parse().map_err(|_| usage(" N, from 0 to 10"))?),
            "undo" => alone(Self::Undo)?,
            "redo" => alone(Self::Redo)?,
            "retry" if rest.is_empty() => Self::Retry,
            "retry" => Self::RetryWith(rest.to_owned()),
            "continue" => alone(Self::Continue)?,
            "keep" => alone(Self::KeepDraft)?,
            "panel" => alone(Self::ShowViews)?,
            "find" if rest.is_empty() => return Err(usage(" TEXT")),
            "find" => Self::Find(rest.to_owned()),
            "retranslate" => match rest.to_lowercase().as_str() {
                "" => Self::Translate { afresh: false },
                "all" => Self::Translate { afresh: true },
                _ => return Err(usage(", alone or with all")),
            },
            "inspect" if rest.is_empty() => Self::Inspect(None),
            "inspect" => Self::Inspect(Some(
                rest.parse()
                    .map_err(|_| usage(", alone or with a POSITION"))?,
            )),
            "jobs" => match first_word(&rest.to_lowercase()) {
                ("", _) => Self::ListJobs,
                ("retry", id) => Self::RetryJobs((!id.is_empty()).then(|| id.to_owned())),
                _ => return Err(usage(", alone or with retry [ID]")),
            },
            "wait" => alone(Self::Wait)?,
            "help" => Self::Help,
            "quit" => Self::Quit,
            "reply" => Self::ShowAttempt(rest.parse().map_err(|_| usage(" N"))?),
            "discard" => alone(Self::DiscardAttempt)?,
            "checkpoint" => named(|name| MarkCommand::Add(MarkKind::Checkpoint, name))?,
            "branch" => named(|name| MarkCommand::Add(MarkKind::Branch, name))?,
            "checkpoint-at" => {
                parse_mark_at(MarkKind::Checkpoint, rest).ok_or_else(|| usage(" POSITION NAME"))?
            }
            "branch-at" => {
                parse_mark_at(MarkKind::Branch, rest).ok_or_else(|| usage(" POSITION NAME"))?
            }
            "erase" => Self::Marks(MarkCommand::EraseEntry(
                rest.parse().map_err(|_| usage(" POSITION"))?,
            )),
            "timeline" => alone(Self::Marks(MarkCommand::Timeline))?,
            "branches" => alone(Self::Marks(MarkCommand::List))?,
            "goto" => named(MarkCommand::GoTo)?,
            "remove-mark" => named(MarkCommand::Remove)?,
            "erase-branch" => named(MarkCommand::Erase)?,
            "rename-mark" => {
                let names = rest.rsplit_once('=').ok_or_else(|| usage(" NAME = NEW"))?;
                let (name, new) = (names.0.to_owned(), names.1.to_owned());
                Self::Marks(MarkCommand::Rename { name, new })
            }
            "pictures" if rest.is_empty() => Self::Picture(PictureCommand::List),
            "pictures" => {
                parse_picture(rest).ok_or_else(|| usage(" or /pictures add NAME = FILE"))?
            }
            "redraw" => {
                let (which, prompt) = first_word(rest);
                let which =
                    WhichPicture::parse(which).ok_or_else(|| usage(" N [WHAT IT SHOWS]"))?;
                Self::Picture(PictureCommand::Redraw(which, prompt.to_owned()))
            }
            "remove-picture" => Self::Picture(PictureCommand::Remove(
                WhichPicture::parse(rest).ok_or_else(|| usage(" N"))?,
            )),
            "title" if rest.is_empty() => return Err(usage(" TEXT")),
            "title" => Self::SetTitle(rest.to_owned()),
            "note" => Self::SetNote(rest.to_owned()),
            "edit" => parse_edit(rest).ok_or_else(|| usage(" POSITION TEXT or /edit last TEXT"))?,
            "hide" | "unhide" => Self::Hide {
                position: position()?,
                hidden: name == "hide",
            },
            "delete" => Self::Delete(position()?),
            "contents" if rest.is_empty() => Self::Contents(None),
            "contents" => Self::Contents(Some(rest.parse().map_err(|_| usage(" N, or alone"))?)),
            "character" => parse_character(rest)
                .ok_or_else(|| usage(" name TEXT, or with title or description"))?,
            "pack" => Self::Compose(CompositionChange::Pack(rest.to_owned())),
            "vault" => Self::Vault(rest.to_owned()),
            "update" => alone(Self::UpdateWorld)?,
            "prompts" => Self::UsePrompts(rest.to_owned()),
            "save-pack" if rest.is_empty() => return Err(usage(" NAME")),
            "save-pack" => Self::SavePack(rest.to_owned()),
            "with" => Self::Compose(CompositionChange::parse_switch(rest, true)?),
            "without" => Self::Compose(CompositionChange::parse_switch(rest, false)?),
            "set" => Self::Compose(CompositionChange::parse_setting(rest)?),
            _ => Self::Slash {
                name,
                text: rest.to_owned(),
            },
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn parse_picture(text: &str) -> Option<Command> {
    let (verb, rest) = first_word(text);
    let (name, file) = rest.split_once('=')?;
    let is_whole = !name.trim().is_empty() && !file.trim().is_empty();
    let add = PictureCommand::Add(name.trim().to_owned(), typed_path(file));
    (is_whole && verb.eq_ignore_ascii_case("add")).then_some(Command::Picture(add))
}

/// `last` is no position.
fn parse_position(word: &str) -> Option<Option<u32>> {
    match word.eq_ignore_ascii_case("last") {
        true => Some(None),
        false => word.parse().ok().map(Some),
    }
}

fn parse_mark_at(kind: MarkKind, arguments: &str) -> Option<Command> {
    let (position, name) = first_word(arguments);
    let place = Place::Position(position.parse().ok()?);
    (!name.is_empty()).then(|| Command::Marks(MarkCommand::AddAt(kind, name.to_owned(), place)))
}

fn parse_edit(arguments: &str) -> Option<Command> {
    let (position, text) = first_word(arguments);
    Some(Command::Reword {
        position: parse_position(position)?,
        text: text.replace("\\n", "\n"),
    })
}

fn parse_character(arguments: &str) -> Option<Command> {
    let (field, text) = first_word(arguments);
    let mut edit = CharacterEdit::default();
    let field = match field.to_lowercase().as_str() {
        "name" => &mut edit.name,
        "title" => &mut edit.title,
        "description" => &mut edit.description,
        _ => return None,
    };
    *field = Some(text.to_owned());
    Some(Command::EditCharacter(edit))
}
