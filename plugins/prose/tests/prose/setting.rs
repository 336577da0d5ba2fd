//! Dividing a world's setting.

use footlight_prose::sections;
use footlight_sdk::story::Passage;

#[test]
fn a_setting_is_split_at_headings_and_around_secrets() {
    let setting = [
        ("# Port\n\n## Town\nWet.\n\n### Inn\nDry.\n", false),
        ("Haunted.\n", true),
        ("\nCheap.\n\n## Truth\n\n", false),
        ("Afloat.", true),
    ];
    let sections = sections(&setting.map(|(text, secret)| Passage {
        text: text.to_owned(),
        secret,
    }));
    let found: Vec<_> = sections
        .iter()
        .map(|s| (&*s.title, &*s.text, s.secret))
        .collect();
    let expected = [
        ("Town", "# Port\n\n## Town\nWet.\n\n### Inn\nDry.", false),
        ("Town", "Haunted.", true),
        ("Town", "Cheap.", false),
        ("Truth", "## Truth\n\nAfloat.", true),
    ];
    assert_eq!(found, expected);
}
