//! Every colour that the window paints, derived from the few that a theme gives, and the pairs of
//! them that must be readable. The screens mix no ground for text themselves.

use super::Colour;

pub(super) const SPEAKERS: usize = 8;

/// WCAG AA.
const FOR_TEXT: f32 = 4.5;
const FOR_RINGS: f32 = 3.0;

/// For a theme that gives none. Each is made lighter or darker until it can be read.
const GOOD: u32 = 0x4fa870;
const BAD: u32 = 0xe05a4a;
const VOICES: [u32; SPEAKERS] = [
    0xd98f2b, 0x4f94d4, 0xcf6aa9, 0x5cab6b, 0x8f78dd, 0xdb7553, 0x3fa8a8, 0xa8a23c,
];

/// What a theme's file says.
pub(super) struct Base {
    pub background: Colour,
    pub pane: Colour,
    pub card: Colour,
    pub line: Colour,
    pub text: Colour,
    pub dim: Colour,
    pub accent: Colour,
    pub good: Option<Colour>,
    pub bad: Option<Colour>,
    pub faint: Option<Colour>,
    pub on_accent: Option<Colour>,
    pub speakers: Option<[Colour; SPEAKERS]>,
}

/// `ui/theme.slint` says what each is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub is_dark: bool,
    pub background: Colour,
    pub pane: Colour,
    pub card: Colour,
    pub line: Colour,
    pub text: Colour,
    pub dim: Colour,
    pub faint: Colour,
    pub accent: Colour,
    pub on_accent: Colour,
    pub good: Colour,
    pub bad: Colour,
    pub hover: Colour,
    pub selection: Colour,
    pub accent_ground: Colour,
    pub good_ground: Colour,
    pub bad_ground: Colour,
    pub inks: [Colour; SPEAKERS],
    pub ink_grounds: [Colour; SPEAKERS],
    pub tints: [Colour; SPEAKERS],
    pub on_tint: Colour,
    pub shadow: Colour,
}

/// Something to be seen, and what it is seen on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// The key in the theme's file that it comes from.
    pub ink: &'static str,
    pub ground: &'static str,
    pub contrast: f32,
    /// The contrast that it needs.
    pub least: f32,
}

impl Palette {
    pub(super) fn new(base: &Base) -> Self {
        let is_dark = base.text.luminance() > base.background.luminance();
        let hover = base.text.veil(5);
        let readable = |usual| readable(Colour::hex(usual), base, is_dark);
        let good = base.good.unwrap_or_else(|| readable(GOOD));
        let bad = base.bad.unwrap_or_else(|| readable(BAD));
        let inks = base.speakers.unwrap_or_else(|| VOICES.map(readable));

        let to_background = |ink: &Colour| ink.contrast(base.background);
        let weakest = ([base.dim, base.accent, good, bad].into_iter().chain(inks))
            .min_by(|a, b| to_background(a).total_cmp(&to_background(b)))
            .unwrap_or(base.dim);
        // As strong a tint as leaves every colour readable. On paper it tints by hue, not by shade.
        let ground = |ink: Colour| {
            let tinted = |percent| match is_dark {
                true => ink.veil(percent).over(base.background),
                false => ink.lit().veil(percent).over(base.card),
            };
            let mut grounds = (7..=18).rev().map(tinted);
            let found = grounds.find(|ground| at_worst(weakest, *ground, hover) >= FOR_TEXT);
            found.unwrap_or_else(|| tinted(6))
        };
        let darkest = if is_dark { base.background } else { base.text };
        let on_accent = if is_dark { base.background } else { base.card };
        Self {
            is_dark,
            background: base.background,
            pane: base.pane,
            card: base.card,
            line: base.line,
            text: base.text,
            dim: base.dim,
            faint: base.faint.unwrap_or(base.dim.veil(45).over(base.line)),
            accent: base.accent,
            on_accent: base.on_accent.unwrap_or(on_accent),
            good,
            bad,
            hover,
            selection: base.accent.veil(30),
            accent_ground: ground(base.accent),
            good_ground: ground(good),
            bad_ground: ground(bad),
            inks,
            ink_grounds: inks.map(ground),
            tints: inks.map(|ink| match is_dark {
                true => ink,
                false => ink.lit().veil(20).over(ink.veil(42).over(Colour::WHITE)),
            }),
            on_tint: darkest,
            shadow: darkest.veil(60).over(Colour::BLACK),
        }
    }

    /// Each pair that the screens may use, at rest or under the pointer, whichever is worse.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        let mut add = |least, (ink, colour), (ground, behind)| {
            pairs.push(Pair {
                ink,
                ground,
                contrast: at_worst(colour, behind, self.hover),
                least,
            });
        };
        let (text, dim) = (("text", self.text), ("dim", self.dim));
        let accent = ("accent", self.accent);
        let plain = [
            ("\"background\"", self.background),
            ("\"pane\"", self.pane),
            ("\"card\"", self.card),
        ];
        let tinted = [
            ("the tint of \"accent\"", self.accent_ground),
            ("the tint of \"good\"", self.good_ground),
            ("the tint of \"bad\"", self.bad_ground),
        ];
        let voiced = self.ink_grounds.map(|it| ("a speaker's tint", it));
        let inks = [text, dim, accent, ("good", self.good), ("bad", self.bad)];
        let speakers = self.inks.map(|ink| ("speakers", ink));
        for ground in plain.into_iter().chain(tinted).chain(voiced) {
            for ink in inks.into_iter().chain(speakers) {
                add(FOR_TEXT, ink, ground);
            }
            // The rings of what is pressed, and of what is typed in.
            add(FOR_RINGS, text, ground);
            add(FOR_RINGS, accent, ground);
        }
        for (_, ground) in plain {
            add(FOR_TEXT, text, ("a selection", self.selection.over(ground)));
        }
        let on_accent = ("onAccent", self.on_accent);
        add(FOR_TEXT, on_accent, ("\"accent\"", self.accent));
        let initial = if self.is_dark { "background" } else { "text" };
        for tint in self.tints {
            add(FOR_TEXT, (initial, self.on_tint), ("an avatar", tint));
        }
        // Some rows are lit from beneath their words, and have no veil.
        for ground in [self.background, self.card].map(|it| self.hover.over(it)) {
            pairs.extend(inks.into_iter().chain(speakers).map(|(ink, colour)| Pair {
                ink,
                ground: "a row under the pointer",
                contrast: colour.contrast(ground),
                least: FOR_TEXT,
            }));
        }
        pairs
    }
}

/// The pointer's veil lies over a control's words as well as over its ground.
fn at_worst(ink: Colour, ground: Colour, hover: Colour) -> f32 {
    let veiled = hover.over(ink).contrast(hover.over(ground));
    veiled.min(ink.contrast(ground))
}

/// With room to spare for the pointer's veil and the tinted grounds.
fn readable(colour: Colour, base: &Base, is_dark: bool) -> Colour {
    let limit = if is_dark {
        Colour::WHITE
    } else {
        Colour::BLACK
    };
    let grounds = [base.background, base.pane, base.card];
    let mut shades = (0..25).map(|step| limit.veil(step * 4).over(colour));
    let found = shades.find(|shade| grounds.iter().all(|it| shade.contrast(*it) >= 5.5));
    found.unwrap_or(limit)
}
