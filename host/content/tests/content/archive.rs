//! Packages in zips: as people make them, and as they must not be.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use footlight_content::{Contents, Kind, Plugin, Source, World};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::library::Library;

const WORLD: [(&str, &str); 2] = [
    ("world.yaml", "name: Harbour\nsummary: A world\n"),
    ("WORLD.md", "A harbour.\n"),
];

fn stored() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Stored)
}

/// A zip of these files, and of whatever `more` adds.
fn zip_with(
    library: &Library,
    name: &str,
    files: &[(impl AsRef<str>, &str)],
    more: impl FnOnce(&mut ZipWriter<File>),
) -> PathBuf {
    let path = library.path(name);
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    for (name, text) in files {
        zip.start_file(name.as_ref(), stored()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    more(&mut zip);
    zip.finish().unwrap();
    path
}

fn zip(library: &Library, name: &str, files: &[(impl AsRef<str>, &str)]) -> PathBuf {
    zip_with(library, name, files, |_| {})
}

fn load(path: &Path) -> World {
    World::load(&Source::open(path).unwrap()).unwrap()
}

fn refusal(library: &Library, path: &Path) -> String {
    library.shown(Source::open(path).unwrap_err())
}

/// Changes bytes in place, to make what no writer would.
fn patch(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn positions(bytes: &[u8], wanted: &[u8]) -> Vec<usize> {
    let windows = bytes.windows(wanted.len()).enumerate();
    windows
        .filter(|(_, w)| *w == wanted)
        .map(|(at, _)| at)
        .collect()
}

/// Sets the size, unpacked, that the zip's directory gives for its last entry.
fn declare_size(path: &Path, size: u32) {
    patch(path, |bytes| {
        let at = positions(bytes, b"PK\x01\x02").pop().unwrap() + 24;
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
    });
}

#[test]
fn zips_are_taken_as_people_make_them() {
    let library = Library::empty();
    for top in [
        "",
        "./",
        "harbour/",
        "harbour\\",
        "My Worlds/harbour-1.2.0/",
    ] {
        let separator = if top.ends_with('\\') { '\\' } else { '/' };
        let mut files = WORLD
            .map(|(name, text)| (format!("{top}{name}"), text))
            .to_vec();
        files.extend([
            (format!("{top}data{separator}places.yaml"), "- name: Quay"),
            (format!("__MACOSX/{top}._world.yaml"), "\0"),
            (".DS_Store".to_owned(), "\0"),
            ("Thumbs.db".to_owned(), "\0"),
        ]);
        let path = zip_with(&library, "harbour.zip", &files, |zip| {
            zip.add_directory("empty", stored()).unwrap();
        });
        let world = load(&path);
        assert_eq!((&*world.info.id, world.seed.len()), ("harbour", 1), "{top}");
    }
}

#[test]
fn accents_match_however_the_zip_spells_them() {
    let library = Library::empty();
    let files = [
        (
            "Cafe\u{301}/world.yaml",
            "name: C\nsummary: S\ncover: ./media/été.svg",
        ),
        ("Cafe\u{301}/WORLD.md", "A café."),
        ("Cafe\u{301}/media/e\u{301}te\u{301}.svg", "<svg/>"),
    ];
    let world = load(&zip(&library, "世界.zip", &files));
    assert_eq!(world.info.id, "café");
    assert_eq!(world.cover.as_deref(), Some(&b"<svg/>"[..]));
}

#[test]
fn a_plugin_with_no_top_folder_takes_its_id_from_the_zip() {
    let library = Library::empty();
    let files = [
        ("plugin.yaml", "name: W\nversion: 0.1.0\nsummary: S"),
        ("plugin.wasm", "\0asm"),
        ("prompts/sky.liquid", "Rain."),
    ];
    for (name, id) in [
        ("weather.zip", "weather"),
        ("weather-0.1.0.zip", "weather"),
        ("Weather_v2.0-beta.1 (3).zip", "weather"),
        ("d-20-1.0.zip", "d-20"),
    ] {
        let source = Source::open(&zip(&library, name, &files)).unwrap();
        assert_eq!(source.kind(), Some(Kind::Plugin));
        let plugin = Plugin::load(&source).unwrap();
        assert_eq!(plugin.manifest.id.as_str(), id);
        assert_eq!(plugin.templates["sky"].text, "Rain.");
    }
}

#[test]
fn a_lorebook_called_world_does_not_make_its_folder_a_world() {
    let library = Library::empty();
    library.write("books/World.json", r#"{"entries": {}}"#);
    assert_eq!(library.source("books").kind(), None);
    library.write("books/WORLD.md", "A harbour.");
    assert_eq!(library.source("books").kind(), Some(Kind::World));
}

#[test]
fn a_problem_names_the_zip_the_file_and_the_line() {
    let library = Library::empty();
    let files = [
        ("h/world.yaml", "name: H\nsumary: S\ncover: ../h/a.svg"),
        ("h/WORLD.md", "A"),
    ];
    let source = Source::open(&zip(&library, "h.zip", &files)).unwrap();
    insta::assert_snapshot!(library.shown(World::load(&source).unwrap_err()), @r#"
    h.zip/world.yaml:2: unknown key "sumary"
      Fix: Did you mean "summary"?
    h.zip/world.yaml:3: the cover "../h/a.svg" leads outside its package
      Fix: Copy what it points to into the package's folder.
    "#);
}

#[test]
fn an_entry_cannot_lead_outside_or_pass_for_another() {
    let library = Library::empty();
    let deep = "a/".repeat(40) + "b";
    for (name, why) in [
        ("../out.txt", "leads outside"),
        ("data/../../out.txt", "leads outside"),
        ("..\\out.txt", "leads outside"),
        (".git/..\\..\\out.txt", "leads outside"),
        ("/out.txt", "leads outside"),
        ("\\\\server\\share\\out.txt", "leads outside"),
        ("C:\\out.txt", "leads outside"),
        ("C:out.txt", "leads outside"),
        ("data/C:/out.txt", "some systems forbid"),
        ("world.yaml:stream", "some systems forbid"),
        ("world.yaml.", "some systems forbid"),
        ("data/nul.yaml", "some systems forbid"),
        ("a\0b", "some systems forbid"),
        ("./world.yaml", "there twice"),
        ("WORLD.YAML", "there twice"),
        ("world.yaml/inner", "both a file and a folder"),
        (&deep, "too many folders"),
    ] {
        let path = zip(&library, "w.zip", &[WORLD[0], WORLD[1], (name, "x")]);
        let refusal = refusal(&library, &path);
        assert!(
            refusal.starts_with("w.zip:1: ") && refusal.contains(why),
            "{name}: {refusal}"
        );
    }
}

#[test]
fn links_and_exact_duplicates_are_refused() {
    let library = Library::empty();
    let path = zip_with(
        &library,
        "w.zip",
        &[WORLD[0], WORLD[1], ("WORLD.xx", "B")],
        |zip| {
            zip.add_symlink("data", "../elsewhere", stored()).unwrap();
        },
    );
    patch(&path, |bytes| {
        for at in positions(bytes, b"WORLD.xx") {
            bytes[at..at + 8].copy_from_slice(b"WORLD.md");
        }
    });
    let refusal = refusal(&library, &path);
    assert!(refusal.contains("\"data\" is a link"), "{refusal}");
    assert!(refusal.contains("\"WORLD.md\" is there twice"), "{refusal}");
}

#[test]
fn a_bomb_is_refused_by_its_directory_alone() {
    let library = Library::empty();
    for (size, limit) in [
        (3 << 30, "limit of 2 GiB"),
        (1 << 30, "limit of 100 times its size"),
    ] {
        let path = zip(&library, "w.zip", &WORLD);
        declare_size(&path, size);
        assert!(refusal(&library, &path).contains(limit));
    }
}

#[test]
fn a_file_cannot_outgrow_its_declared_size() {
    let library = Library::empty();
    let path = zip_with(&library, "w.zip", &WORLD[..1], |zip| {
        zip.start_file("WORLD.md", SimpleFileOptions::default())
            .unwrap();
        zip.write_all(&[b'a'; 1 << 20]).unwrap();
    });
    declare_size(&path, 10);
    let source = Source::open(&path).unwrap();
    let problems = library.shown(World::load(&source).unwrap_err());
    assert!(
        problems.starts_with("w.zip/WORLD.md:1: this file is damaged"),
        "{problems}"
    );
    let contents = Contents::of(&source).unwrap();
    assert!(contents.write_folder(&library.path("copy")).is_err());
    assert!(fs::metadata(library.path("copy/WORLD.md")).unwrap().len() <= 10);
}

#[test]
fn a_flood_of_entries_is_refused() {
    let library = Library::empty();
    let files: Vec<_> = (0..20_001).map(|n| (n.to_string(), "")).collect();
    let refusal = refusal(&library, &zip(&library, "w.zip", &files));
    assert!(refusal.contains("limit of 20000 files"), "{refusal}");
}

#[test]
fn a_zip_that_is_cut_short_says_so() {
    let library = Library::empty();
    let path = zip(&library, "w.zip", &WORLD);
    patch(&path, |bytes| bytes.truncate(bytes.len() / 2));
    assert!(refusal(&library, &path).contains("download it again"));
}

#[test]
fn a_written_zip_is_the_same_every_time_and_holds_no_litter() {
    let library = Library::new();
    for litter in [
        ".git/config",
        "WORLD.md~",
        "old.zip",
        "plugins/p/target/big",
        "data/.swp",
    ] {
        library.world_file(litter, "x");
    }
    library
        .world_file("plugins/p/Cargo.toml", "")
        .world_file("media/target/é.svg", "<svg/>");
    let write = |name: &str| {
        let contents = Contents::of(&library.source("worlds/harbour")).unwrap();
        contents.write_zip("harbour", &library.path(name)).unwrap();
        fs::read(library.path(name)).unwrap()
    };
    let first = write("first.zip");
    let text = File::options()
        .write(true)
        .open(library.path("worlds/harbour/WORLD.md"));
    text.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(first, write("second.zip"));

    let zip = ZipArchive::new(File::open(library.path("first.zip")).unwrap()).unwrap();
    let names: Vec<_> = zip.file_names().map(Result::unwrap).collect();
    let expected = [
        "WORLD.md",
        "media/target/é.svg",
        "plugins/p/Cargo.toml",
        "world.yaml",
    ];
    assert_eq!(names, expected.map(|name| format!("harbour/{name}")));
    assert_eq!(load(&library.path("first.zip")).info.name, "Harbour");
}

#[cfg(unix)]
#[test]
fn links_are_copied_only_within_the_package() {
    use std::os::unix::fs::symlink;

    let library = Library::new();
    library.write("private/diary.txt", "Dear diary");
    for (target, link) in [("WORLD.md", "inside"), ("../../private", "outside")] {
        symlink(target, library.path(&format!("worlds/harbour/{link}"))).unwrap();
    }
    let contents = Contents::of(&library.source("worlds/harbour")).unwrap();
    assert_eq!(
        contents.files,
        ["WORLD.md", "inside", "world.yaml"].map(PathBuf::from)
    );
    assert!(contents.left_out[0].cause.contains("leads outside"));
    contents.write_folder(&library.path("copy")).unwrap();
    assert!(!library.path("copy/inside").is_symlink());

    symlink(".", library.path("worlds/harbour/again")).unwrap();
    let endless = Contents::of(&library.source("worlds/harbour")).unwrap_err();
    assert!(endless.to_string().contains("nested more than 32 deep"));
}
