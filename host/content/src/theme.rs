//! A theme: a file of colours for the window.

mod colour;
mod palette;
mod shelf;

use std::path::Path;
use std::sync::LazyLock;

pub use self::colour::Colour;
use self::palette::{Base, SPEAKERS};
pub use self::palette::{Pair, Palette};
pub use self::shelf::Themes;
use crate::ids::id_from;
use crate::problem::Report;
use crate::source::{Folder, format_of, stem};
use crate::yaml::{self, Fields, Value};
use crate::{Origin, Problem, Problems, Source};

/// Far more than any theme, and little enough to look into every file that might be one.
const LARGEST: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub id: String,
    pub name: String,
    /// Who made it, and under what licence.
    pub credit: String,
    pub palette: Palette,
    /// One for each colour that is hard to read somewhere.
    pub warnings: Vec<Problem>,
}

impl Theme {
    /// The default of its kind, which is there even when no library is.
    pub fn standard(is_dark: bool) -> &'static Self {
        fn built_in(id: &str, text: &str) -> Theme {
            let theme = yaml::read_text(id, text, |top| Theme::read(id.to_owned(), top));
            theme.expect("the standard themes are valid")
        }
        static LIGHT: LazyLock<Theme> =
            LazyLock::new(|| built_in("paper", include_str!("../../../themes/paper.yaml")));
        static DARK: LazyLock<Theme> =
            LazyLock::new(|| built_in("footlight", include_str!("../../../themes/footlight.yaml")));
        if is_dark { &DARK } else { &LIGHT }
    }

    pub fn load(source: &Source, file: &Path) -> Result<Self, Problems> {
        let report = Report::default();
        let theme = Folder::open(source, &report).and_then(|folder| {
            let id = Self::identify(file);
            if id.is_empty() {
                let fix = "Rename the file. Use letters, digits and hyphens.";
                folder.problem(file, 1, "the file's name cannot be a theme's id", fix);
            }
            yaml::read(&folder, file, |top| Self::read(id, top))
        });
        report.finish(theme)
    }

    /// A theme's id comes from its file's name.
    pub fn identify(file: &Path) -> String {
        id_from(&stem(file))
    }

    /// Goes by the starts of its lines, so that a theme which does not parse is still told as one.
    pub(crate) fn is_at(path: &Path) -> bool {
        let own_keys = || {
            let (source, file) = Source::holding(path);
            let report = Report::default();
            let text = Folder::open(&source, &report)?.text(&file)?;
            let text = text.to_lowercase();
            let keys = ["background", "pane", "card", "dim", "accent"].into_iter();
            let written = |key: &&str| text.lines().any(|line| line.starts_with(*key));
            Some(keys.filter(written).count())
        };
        format_of(path) == "yaml"
            && path.metadata().is_ok_and(|file| file.len() <= LARGEST)
            && own_keys().is_some_and(|count| count >= 3)
    }

    fn read(id: String, top: Value) -> Option<Self> {
        let (name, credit, base) = top.record(|fields| {
            let (name, credit) = (fields.required_name("name"), fields.text("credit"));
            Some((name, credit, read_base(top, fields)?))
        })?;
        let palette = Palette::new(&base);
        let origin = |key: &str| top.get(key).unwrap_or(top).origin();
        Some(Self {
            id,
            name,
            credit,
            warnings: warnings(&palette, origin),
            palette,
        })
    }
}

fn read_base<'a>(top: Value<'a>, fields: &mut Fields<'a>) -> Option<Base> {
    let colour = |value: Value| value.parsed(str::parse::<Colour>);
    let required = [
        "background",
        "pane",
        "card",
        "line",
        "text",
        "dim",
        "accent",
    ];
    let [background, pane, card, line, text, dim, accent] =
        required.map(|key| fields.required(key).and_then(colour));
    // An unquoted #rgb is a comment, and the key that it leaves empty must not pass for absent.
    let mut if_written = |key: &'static str| match top.has(key) {
        true => fields.required(key),
        false => fields.optional(key),
    };
    let [good, bad, faint, on_accent] =
        ["good", "bad", "faint", "onAccent"].map(|key| if_written(key).and_then(colour));
    let speakers = if_written("speakers").and_then(|list| {
        let colours: Vec<Option<Colour>> = list.items().into_iter().map(colour).collect();
        let colours: Vec<Colour> = colours.into_iter().collect::<Option<_>>()?;
        colours.as_slice().try_into().ok().or_else(|| {
            list.refuse(
                format!(
                    "\"speakers\" needs {SPEAKERS} colours, and has {}",
                    colours.len()
                ),
                "List that many, each in quotes. They may repeat.",
            )
        })
    });
    Some(Base {
        background: background?,
        pane: pane?,
        card: card?,
        line: line?,
        text: text?,
        dim: dim?,
        accent: accent?,
        good,
        bad,
        faint,
        on_accent,
        speakers,
    })
}

/// The worst pair of each colour, so that one slip makes one warning.
fn warnings(palette: &Palette, origin: impl Fn(&str) -> Origin) -> Vec<Problem> {
    let mut poor = palette.pairs();
    poor.retain(|pair| pair.contrast < pair.least);
    poor.sort_by(|a, b| a.ink.cmp(b.ink).then(a.contrast.total_cmp(&b.contrast)));
    poor.dedup_by_key(|pair| pair.ink);
    let warn = |pair: Pair| {
        // Rounded down, so that a near miss is not shown as enough.
        let contrast = (pair.contrast * 10.0).floor() / 10.0;
        let cause = format!(
            "\"{}\" is hard to read on {}: its contrast is {contrast:.1} to 1",
            pair.ink, pair.ground
        );
        let fix = format!(
            "Make one of them lighter or darker, until it is {} to 1.",
            pair.least
        );
        origin(pair.ink).problem(cause, fix)
    };
    let mut warnings: Vec<Problem> = poor.into_iter().map(warn).collect();
    warnings.sort_by_key(|warning| warning.line);
    warnings
}
