//! The composer: its selectors, and putting text in it without losing what was typed.

use footlight_engine::domain::ActionKind;
use footlight_engine::{Command, Snapshot};
use footlight_screens::Play;

use crate::rows::{list, strings};
use crate::seats;

pub fn show(play: &Play, story: &Snapshot) {
    let seat = seats::shown(story.seat);
    if seat != play.get_seat() {
        play.set_input(0);
    }
    play.set_seat(seat);
    play.set_inputs(list(story.seat.inputs().iter().copied().map(seats::input)));
    play.set_may_advance(story.seat.may_advance());
    play.set_may_intervene(story.seat.may_intervene());
    play.set_party(strings(story.party.iter().map(|sheet| &sheet.name)));
    let current = story.party.iter().position(|it| it.id == story.player.id);
    play.set_player(current.unwrap_or(0) as i32);
}

/// Gives a plain line the kind of input that is selected.
pub fn with_kind(play: &Play, command: Command) -> Command {
    let inputs = seats::chosen(play.get_seat()).inputs();
    match (command, inputs.get(play.get_input() as usize)) {
        (Command::Send(text), Some(kind)) => Command::Input(*kind, text),
        (command, _) => command,
    }
}

/// What makes a line an action of this kind.
fn lead(kind: ActionKind) -> &'static str {
    match kind {
        ActionKind::Do => "/do ",
        ActionKind::Say => "/say ",
        ActionKind::Think => "/think ",
        ActionKind::Direct => "/direct ",
        ActionKind::Write => "/write ",
    }
}

/// The text as a line that means the same whichever kind is selected.
pub fn spell_out_kind(play: &Play, text: String) -> String {
    let inputs = seats::chosen(play.get_seat()).inputs();
    let place = play.get_input() as usize;
    match inputs.get(place) {
        Some(kind) if place > 0 && !text.is_empty() && !text.starts_with('/') => {
            format!("{}{text}", lead(*kind))
        }
        _ => text,
    }
}

/// Undoes [`spell_out_kind`] for what is in the composer.
pub fn select_kind(play: &Play) {
    let (inputs, typed) = (seats::chosen(play.get_seat()).inputs(), play.get_composer());
    for (place, kind) in inputs.iter().enumerate() {
        if let Some(text) = typed.strip_prefix(lead(*kind)) {
            play.set_composer(text.into());
            play.set_input(place as i32);
        }
    }
}

/// Puts `text` before anything that has been typed.
pub fn prepend(play: &Play, text: &str) {
    let typed = play.get_composer();
    play.set_composer(match typed.trim() {
        "" => text.into(),
        same if same == text => return,
        _ => slint::format!("{text}\n{typed}"),
    });
}

/// Takes out `text` if the composer still starts with it.
pub fn withdraw(play: &Play, text: &str) {
    if let Some(rest) = play.get_composer().trim_start().strip_prefix(text) {
        play.set_composer(rest.trim_start().into());
    }
}

/// Puts a choice in place of the one `picked` before, or else after what has been typed.
pub fn pick(play: &Play, picked: &mut String, choice: &str) {
    // A choice is an action even if it looks like a command.
    let choice = match choice.trim() {
        choice if choice.starts_with('/') => format!("/{choice}"),
        choice => choice.to_owned(),
    };
    let typed = play.get_composer();
    let text = match typed.rsplit_once(picked.as_str()) {
        Some((before, after)) if !picked.is_empty() => format!("{before}{choice}{after}"),
        _ if typed.trim().is_empty() => {
            play.set_input(0);
            choice.clone()
        }
        _ => format!("{}\n{choice}", typed.trim_end()),
    };
    play.set_composer(text.into());
    *picked = choice;
}
