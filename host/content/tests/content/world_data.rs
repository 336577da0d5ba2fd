//! The files that a world has for its plugins.

use crate::library::Library;

fn data(library: &Library) -> Vec<(String, String)> {
    library
        .load_world()
        .unwrap()
        .info
        .data
        .into_iter()
        .collect()
}

#[test]
fn a_plugins_file_is_kept_as_plain_json_however_it_was_saved() {
    let expected = [(
        "bard-songs".to_owned(),
        r#"{"verses":3,"loud":true,"title":"灯"}"#.to_owned(),
    )];
    let plain = "{\n  \"verses\": 3,\n  \"loud\": true,\n  \"title\": \"灯\"\n}\n";
    let from_windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    for (name, content) in [
        ("bard-songs.json", plain),
        ("Bard-Songs.JSON", &from_windows),
    ] {
        let library = Library::new();
        library.world_file(&format!("data/{name}"), content);
        assert_eq!(data(&library), expected, "{name}");
    }
}

#[test]
fn other_files_are_left_alone() {
    let library = Library::new();
    library.world_file("data/items.json", r#"[{"name": "Coin", "quantity": 1}]"#);
    for name in [
        "notes.json",
        "bard-songs.txt",
        "-.json",
        "._bard-songs.json",
    ] {
        library.world_file(&format!("data/{name}"), "{");
    }
    assert_eq!(data(&library), []);
}

#[test]
fn a_syntax_error_names_the_file_and_the_line() {
    let library = Library::new();
    library.world_file(
        "data/bard-songs.json",
        "{\r\n  \"verses\": 3\r\n  \"loud\": true\r\n}",
    );
    let problems = library.world_problems();
    assert!(
        problems.contains("data/bard-songs.json:3: this is not valid JSON"),
        "{problems}"
    );
}
