//! A theme's palette as the screens take it.

use footlight_engine::content::{Colour, Palette};
use footlight_screens::Colours;
use slint::Color;

use crate::rows::list;

pub fn colours(palette: &Palette) -> Colours {
    Colours {
        background: colour(palette.background),
        pane: colour(palette.pane),
        card: colour(palette.card),
        line: colour(palette.line),
        text: colour(palette.text),
        dim: colour(palette.dim),
        faint: colour(palette.faint),
        accent: colour(palette.accent),
        on_accent: colour(palette.on_accent),
        good: colour(palette.good),
        bad: colour(palette.bad),
        hover: colour(palette.hover),
        selection: colour(palette.selection),
        accent_ground: colour(palette.accent_ground),
        good_ground: colour(palette.good_ground),
        bad_ground: colour(palette.bad_ground),
        inks: list(palette.inks.map(colour)),
        ink_grounds: list(palette.ink_grounds.map(colour)),
        tints: list(palette.tints.map(colour)),
        on_tint: colour(palette.on_tint),
        shadow: colour(palette.shadow),
    }
}

fn colour(Colour { rgb, alpha }: Colour) -> Color {
    Color::from_argb_u8(alpha, rgb[0], rgb[1], rgb[2])
}
