//! The bundled themes, and those that players write.

use std::fs;
use std::path::Path;

use footlight_engine::content::{Colour, Kind, Theme};
use footlight_engine::preferences::Appearance;
use footlight_tests::Rig;

const MOSS: &str = r##"name: Moss
background: "#112211"
pane: "#132613"
card: "#182c18"
line: "#334433"
text: "#eeeeee"
dim: "#aabbaa"
accent: "#ccdd77"
"##;

fn colour(text: &str) -> Colour {
    text.parse().unwrap()
}

async fn own(rig: &Rig, text: &str) -> Theme {
    rig.write("home/themes/moss.yaml", text);
    let (themes, broken) = rig.library.themes().await;
    assert_eq!(broken, []);
    themes.into_iter().find(|it| it.id == "moss").unwrap()
}

#[test]
fn contrast_is_measured_as_wcag_does() {
    for (ink, ground, published) in [
        ("#000", "#fff", 21.0),
        ("#767676", "#fff", 4.54),
        ("#f00", "#fff", 4.0),
        ("#00f", "#fff", 8.59),
    ] {
        let measured = colour(ink).contrast(colour(ground));
        assert!((measured - published).abs() < 0.01, "{ink}: {measured}");
    }
}

#[tokio::test]
async fn every_bundled_theme_meets_wcag_aa() {
    let (themes, broken) = Rig::new().await.library.themes().await;
    assert_eq!(broken, []);
    let dark = themes.iter().filter(|it| it.palette.is_dark).count();
    assert!(dark >= 13 && themes.len() - dark >= 13);
    let mut poor = Vec::new();
    for theme in &themes {
        let pairs = theme.palette.pairs().into_iter();
        let failing = pairs.filter(|pair| pair.contrast < pair.least);
        poor.extend(failing.map(|pair| format!("{}: {pair:?}", theme.id)));
    }
    assert!(poor.is_empty(), "{poor:#?}");
}

/// The lines of the screens under a folder that spell out a colour.
fn literals(folder: &Path, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            literals(&path, found);
        } else if path.extension().is_some_and(|it| it == "slint") {
            let has_colour = |line: &&str| {
                let code = line.split("//").next().unwrap();
                code.split('"').step_by(2).any(|part| part.contains('#'))
            };
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().filter(has_colour);
            found.extend(lines.map(|line| format!("{}: {line}", path.display())));
        }
    }
}

#[test]
fn the_screens_have_no_colour_of_their_own() {
    let screens = concat!(env!("CARGO_MANIFEST_DIR"), "/../host/desktop/screens/ui");
    let mut found = Vec::new();
    literals(Path::new(screens), &mut found);
    assert!(found.is_empty(), "take these from Theme: {found:#?}");
}

#[tokio::test]
async fn a_new_library_has_the_standard_themes() {
    let appearance = Rig::new().await.library.appearance().await.unwrap();
    assert_eq!(appearance, Appearance::default());
}

#[tokio::test]
async fn a_theme_needs_seven_colours_however_they_are_written() {
    let rig = Rig::new().await;
    let plain = own(&rig, MOSS).await;
    assert!(plain.palette.is_dark);
    assert_eq!(plain.warnings, []);

    let loose = (MOSS.replace("\"#112211\"", "'#121'"))
        .replace("\"#334433\"", "334433")
        .replace("#ccdd77", "#CCDD77")
        .replace('\n', "\r\n");
    assert_eq!(own(&rig, &format!("\u{feff}{loose}")).await, plain);
}

#[tokio::test]
async fn each_mistake_is_named_with_its_line() {
    let rig = Rig::new().await;
    let text = MOSS.replace("#132613", "greenish").replace("dim", "dimm");
    let file = rig.write("moss.yaml", text + "good: #0f0\nspeakers: [\"#fff\"]\n");
    let checked = rig.library.check(&file).await;
    assert_eq!(checked.kind, Some(Kind::Theme));
    let found = Vec::from_iter(checked.problems.iter().map(|it| (it.line, &*it.cause)));
    let expected = [
        (3, "\"pane\" cannot be \"greenish\""),
        (7, "unknown key \"dimm\""),
        (9, "\"good\" is empty"),
        (10, "\"speakers\" needs 8 colours, and has 1"),
    ];
    assert_eq!(found, expected);

    let refusal = rig.library.import_theme(&file).await.unwrap_err();
    assert!(refusal.to_string().contains("moss.yaml:3"), "{refusal}");
    assert!(!rig.home().join("themes/moss.yaml").exists());
}

#[tokio::test]
async fn poor_contrast_is_a_warning_on_that_colour() {
    let rig = Rig::new().await;
    let theme = own(&rig, &MOSS.replace("#aabbaa", "#445544")).await;
    let [warning] = theme.warnings.as_slice() else {
        panic!("{:?}", theme.warnings)
    };
    assert_eq!(warning.line, 7);
    assert!(warning.cause.starts_with("\"dim\" is hard to read"));
}

#[tokio::test]
async fn a_chosen_theme_that_breaks_gives_way_until_it_is_mended() {
    let rig = Rig::new().await;
    let (library, moss) = (&rig.library, own(&rig, MOSS).await);
    let misplaced = library.set_preference("light-theme", Some("Moss")).await;
    assert!(misplaced.unwrap_err().to_string().contains("It is dark"));
    let chosen = library.set_preference("dark-theme", Some("Moss")).await;
    assert_eq!(chosen.unwrap().value.to_string(), "moss");

    rig.write("home/themes/moss.yaml", "name: [Moss");
    let meanwhile = library.appearance().await.unwrap();
    assert_eq!(&meanwhile.dark, Theme::standard(true));
    assert!(meanwhile.unusable[0].to_string().contains("moss.yaml:"));

    rig.write("home/themes/moss.yaml", MOSS);
    assert_eq!(library.appearance().await.unwrap().dark, moss);
}
