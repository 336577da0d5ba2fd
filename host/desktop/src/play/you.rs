//! The You tab: the world, the player's character, the author's note and the limit on rounds.

use footlight_engine::{CharacterEdit, Command, Snapshot};
use footlight_screens::{Play, SettingPart};

use super::Playing;
use crate::prose;
use crate::rows::list;

/// Leaves the fields alone while they hold changes that are not saved.
pub fn show(play: &Play, story: &Snapshot, before: Option<&Snapshot>) {
    play.set_rounds(story.rounds.into());
    // What was typed for one character must not be saved to another.
    if before.is_some_and(|before| before.player.id != story.player.id) {
        show_character(play, story);
    }
    if !play.get_you_changed() || unsaved(play, story).is_empty() {
        play.set_you_changed(false);
        show_character(play, story);
        play.set_note(story.note.as_str().into());
    }
}

impl Playing {
    pub(super) fn show_setting(&mut self, play: &Play) {
        let Some(story) = &self.snapshot else {
            return;
        };
        let setting = match self.translations.is_on() && !play.get_originals() {
            true => self.translations.setting(&story.setting).into(),
            false => story.setting.clone(),
        };
        if setting != self.setting {
            play.set_setting(list(setting_parts(&setting)));
            self.setting = setting;
        }
    }
}

fn setting_parts(markdown: &str) -> Vec<SettingPart> {
    fn heading(line: &str) -> Option<&str> {
        line.strip_prefix('#')?
            .trim_start_matches('#')
            .strip_prefix(' ')
    }
    let lines = Vec::from_iter(markdown.lines());
    let runs = lines.chunk_by(|a, b| heading(a).is_none() && heading(b).is_none());
    let parts = runs.flat_map(|lines| {
        let title = lines.first().and_then(|line| heading(line));
        let text = title.map_or_else(|| lines.join("\n"), str::to_owned);
        prose::paragraphs(&text).into_iter().map(move |paragraph| {
            let prose = prose::style(&paragraph, false);
            SettingPart {
                text: prose.styled,
                plain: prose.plain.into(),
                heading: title.is_some(),
            }
        })
    });
    parts.collect()
}

fn show_character(play: &Play, story: &Snapshot) {
    play.set_player_name(story.player.name.as_str().into());
    play.set_player_title(story.player.title.as_str().into());
    play.set_player_description(story.player.description.as_str().into());
}

/// The commands that would make the story agree with the You tab.
pub fn unsaved(play: &Play, story: &Snapshot) -> Vec<Command> {
    let changed = |typed: slint::SharedString, saved: &str| {
        (typed.trim() != saved.trim()).then(|| typed.trim().to_owned())
    };
    let edit = CharacterEdit {
        name: changed(play.get_player_name(), &story.player.name),
        title: changed(play.get_player_title(), &story.player.title),
        description: changed(play.get_player_description(), &story.player.description),
    };
    let edit = (edit != CharacterEdit::default()).then_some(Command::EditCharacter(edit));
    let note = changed(play.get_note(), &story.note).map(Command::SetNote);
    edit.into_iter().chain(note).collect()
}
