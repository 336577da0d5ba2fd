//! Which system font supplies Chinese characters.

use i_slint_core::SlintContext;
use i_slint_core::textlayout::sharedparley::fontique::GenericFamily;

/// The usual ones of macOS, Windows and Linux.
const SIMPLIFIED: [&str; 5] = [
    "PingFang SC",
    "Microsoft YaHei",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
];

/// Slint tells the system no language, and one that is not set to Chinese may then offer a font
/// with the Japanese forms of characters.
pub fn prefer_simplified(context: &SlintContext, is_wanted: bool) {
    let fonts = &mut context.font_context().borrow_mut().inner.collection;
    let names = SIMPLIFIED.iter().filter(|_| is_wanted);
    let families = Vec::from_iter(names.filter_map(|name| fonts.family_id(name)));
    // These come after the font that a text asks for, and before the system's own choices.
    fonts.set_generic_families(GenericFamily::SansSerif, families.into_iter());
}
