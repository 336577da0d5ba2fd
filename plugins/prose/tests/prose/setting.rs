//! Dividing a world's setting.

use footlight_prose::sections;

#[test]
fn a_setting_is_split_at_headings_and_around_secrets() {
    let setting = "# Port\n\n## Town\nWet.\n\n### Inn\nDry.\n<!-- narrator-only -->\nHaunted.\n\
                   <!-- /narrator-only -->\n\nCheap.\n\n## Truth\n\n<!-- narrator-only -->\nAfloat.";
    let sections = sections(setting);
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
