//! Plugins' and packs' translations of their labels.

use footlight_content::Phrasebook;

use crate::library::Library;

const CATALOGUE: &str = r#"# A comment.
msgid ""
msgstr "Language: zh_CN\n"

msgid "Say "
"\"when\""
msgstr "说"
"何时"

#, fuzzy
msgid "Unsure"
msgstr "不确定"

msgid "Unfinished"
msgstr ""

msgid "{n} visit"
msgid_plural "{n} visits"
msgstr[0] "到访 {n} 次"

msgid "Called up by “{}” in {}"
msgstr "由 {1} 中的“{0}”触发"

msgid "One turn"
msgid_plural "{n} turns"
msgstr[0] "{n} 回合"

msgid "Called {}"
msgstr "名叫{}"

msgctxt "title"
msgid "Original"
msgstr "原版"
"#;

#[test]
fn labels_are_found_whole_by_pattern_and_in_parts() {
    let library = Library::new();
    let saved_on_windows = format!("\u{feff}{}", CATALOGUE.replace('\n', "\r\n"));
    library.plugin("tide", "");
    library.write("plugins/tide/translations/zh-CN.po", saved_on_windows);
    let books = library.load_plugin("tide").unwrap().phrasebooks;
    let labels = books.labels("zh-CN").unwrap();
    for (label, expected) in [
        ("Say \"when\"", Some("说何时")),
        ("1 visit", Some("到访 1 次")),
        ("1,200 visits", Some("到访 1,200 次")),
        (
            "Quay · 2 visits\n1 visit",
            Some("Quay · 到访 2 次\n到访 1 次"),
        ),
        (
            "Called up by “{0}” in 1 visit",
            Some("由 1 visit 中的“{0}”触发"),
        ),
        ("Called Odo", Some("名叫Odo")),
        ("2 turns", Some("2 回合")),
        ("One turn", None),
        ("Odo visits", None),
        ("Quay · Harbour", None),
        ("Unsure", None),
        ("Unfinished", None),
        ("Original", None),
        ("", None),
    ] {
        assert_eq!(labels.look_up(label).as_deref(), expected, "{label}");
    }
    let titles = books.titles("zh-CN").unwrap();
    assert_eq!(titles.look_up("Original").unwrap(), "原版");
    assert_eq!(titles.look_up("1 visit"), None);
    assert!(books.labels("fr").is_none());
}

#[test]
fn a_slip_is_reported_with_its_line() {
    for (file, line, cause) in [
        (&b"msgstr \"a\""[..], 1, "out of place"),
        (b"\"a\"", 1, "out of place"),
        (b"msgid \"a\"\nmsgid \"b\"", 2, "out of place"),
        (b"msgid \"a\"\nmsgstr \"b", 2, "not a quoted text"),
        (b"msgid \"a\"\nmsgstr \"\xb5\"", 2, "not UTF-8"),
        (b"\nmsgid \"a {}\"\nmsgstr \"{1}\"", 2, "has a gap"),
        (b"msgid \"a {}\"\nmsgstr \"{0}{0}\"", 1, "has a gap"),
    ] {
        let fault = Phrasebook::read(file, None).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{fault}");
    }
    let library = Library::new();
    library.plugin("tide", "");
    library.write("plugins/tide/translations/zh-CN.po", "\nmsgid a");
    let problems = library.shown(library.load_plugin("tide").unwrap_err());
    assert!(problems.contains("translations/zh-CN.po:2: "), "{problems}");
}

#[test]
fn packs_outlast_a_broken_translation() {
    let library = Library::new();
    library.write("packs/translations/zh-CN.po", "msgid a");
    let catalog = library.catalog();
    assert!(catalog.pack("plain").is_ok());
    assert_eq!(catalog.broken.len(), 1);
}
