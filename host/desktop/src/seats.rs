//! Seats and kinds of input, between the story's types and the screens'.

use footlight_engine::domain::{ActionKind, Seat};
use footlight_screens::{self as screens, InputKind};

pub fn shown(seat: Seat) -> screens::Seat {
    match seat {
        Seat::Player => screens::Seat::Player,
        Seat::Host => screens::Seat::Host,
        Seat::Author => screens::Seat::Author,
        Seat::Spectator => screens::Seat::Spectator,
    }
}

pub fn chosen(seat: screens::Seat) -> Seat {
    match seat {
        screens::Seat::Player => Seat::Player,
        screens::Seat::Host => Seat::Host,
        screens::Seat::Author => Seat::Author,
        screens::Seat::Spectator => Seat::Spectator,
    }
}

pub fn input(kind: ActionKind) -> InputKind {
    match kind {
        ActionKind::Do => InputKind::Act,
        ActionKind::Say => InputKind::Say,
        ActionKind::Think => InputKind::Think,
        ActionKind::Direct => InputKind::Direct,
        ActionKind::Write => InputKind::Write,
    }
}
