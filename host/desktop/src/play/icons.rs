//! The icons that plugins name while the window runs, which are drawn from a font.

use convert_case::{Case, Casing};
use i_slint_core::window::WindowInner;
use lucide_icons::{Icon, LUCIDE_FONT_BYTES};
use slint::SharedString;

/// Longer than any icon's name.
const LONGEST: usize = 64;

pub fn register_font(window: &slint::Window) {
    let fonts = WindowInner::from_pub(window).context().font_context();
    fonts.borrow_mut().register_static_font(LUCIDE_FONT_BYTES);
}

/// Empty if no icon has that name.
pub fn glyph(name: &str) -> SharedString {
    if name.is_empty() || name.len() > LONGEST {
        return SharedString::new();
    }
    let icon = Icon::try_from(name).or_else(|_| Icon::try_from(&*name.to_case(Case::Kebab)));
    icon.map(|icon| icon.unicode().into()).unwrap_or_default()
}
