//! Files that are handed over as cards and are something else.

use super::super::read_path;
use super::*;

#[test]
fn a_refusal_says_what_the_file_really_is() {
    for (bytes, what) in [
        (&b"GIF89a\x01\0"[..], "GIF picture"),
        (b"\0\0\0\x1cftypavif", "AVIF"),
        (b"```json\n{\n}\n```", "Markdown fence"),
        (b"// Orla\n{\n}", "not valid JSON"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"SQLite format 3\0\x10\0", "SQLite"),
        (b"\n<!DOCTYPE html><title>403</title><svg/>", "web page"),
        (b"<?xml version='1.0'?><svg/>", "SVG picture"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"\x89PNG\n\x1a\n\0\0\0\rIHDR", "copied as text"),
        (&zipped(&[]), "no card.json"),
        (&zipped(&[("notes.txt", b"")]), "no card.json"),
        (&zipped(&[("[Content_Types].xml", b"")]), "Office"),
        (
            &zipped(&[("me/characters/Orla.png", b"")]),
            "import the folder",
        ),
    ] {
        assert_refused(bytes, what);
    }
    let drawing = r#"{"name": "Orla", "first_mes": "<svg/><html>"}"#;
    assert_eq!(open(drawing).item.name, "Orla");
}

#[test]
fn json_past_either_limit_is_refused() {
    let zeros = format!(r#"{{"first_mes": [{}0]}}"#, "0,".repeat(2_000_000));
    assert_refused(zeros, "two million values");
    for start in ["{", "{\n"] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write!(file, r#"{start}"spec": "chara_card_v2", "data": ""#).unwrap();
        file.as_file().set_len(100 << 20).unwrap();
        assert!(read_path(file.path()).unwrap_err().contains("64 MiB"));
    }
}
