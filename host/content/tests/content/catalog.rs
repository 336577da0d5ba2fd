//! Several roots, and packages that are broken or absent.

use footlight_content::{Catalog, Kind, Pack, Source};
use include_dir::{Dir, DirEntry, File};
use insta::assert_snapshot;

use crate::library::{Library, id};

const fn dir(path: &'static str, entries: &'static [DirEntry<'static>]) -> DirEntry<'static> {
    DirEntry::Dir(Dir::new(path, entries))
}

const fn file(path: &'static str, text: &'static str) -> DirEntry<'static> {
    DirEntry::File(File::new(path, text.as_bytes()))
}

static BUNDLED: Dir = Dir::new(
    "",
    &[
        dir(
            "packs",
            &[file("packs/plain.yaml", "name: Bundled\nsummary: S")],
        ),
        dir(
            "plugins",
            &[dir(
                "plugins/bard",
                &[
                    file(
                        "plugins/bard/plugin.yaml",
                        "name: Bundled\nversion: 1\nsummary: S",
                    ),
                    file("plugins/bard/plugin.wasm", "\0asm"),
                    dir(
                        "plugins/bard/prompts",
                        &[file("plugins/bard/prompts/song.liquid", "La")],
                    ),
                ],
            )],
        ),
        dir(
            "worlds",
            &[dir(
                "worlds/harbour",
                &[
                    file(
                        "worlds/harbour/world.yaml",
                        "name: Bundled\nsummary: S\ncover: ./cover.svg",
                    ),
                    file("worlds/harbour/cover.svg", "<svg/>"),
                    file("worlds/harbour/WORLD.md", "Salt"),
                    dir(
                        "worlds/harbour/data",
                        &[file("worlds/harbour/data/items.yaml", "- name: Seal")],
                    ),
                ],
            )],
        ),
    ],
);

fn over_bundled(library: &Library) -> Catalog {
    let mut catalog = Catalog::default();
    catalog.add(&Source::Embedded(&BUNDLED));
    catalog.add(&library.source(""));
    catalog
}

#[test]
fn an_embedded_root_reads_like_a_folder() {
    let library = Library::empty();
    library
        .write("plugins/README.md", "")
        .write("packs/notes.txt", "")
        .write("worlds/.git/HEAD", "");
    let mut catalog = over_bundled(&library);
    catalog.add(&library.source("absent"));
    assert_eq!(catalog.broken, []);
    assert_eq!(
        catalog.plugins[&id("bard")].templates["song"]
            .file
            .replace('\\', "/"),
        "plugins/bard/prompts/song.liquid"
    );
    assert_eq!(catalog.pack("Plain").unwrap().name, "Bundled");
    let world = catalog.world("harbour").unwrap();
    assert_eq!(
        (world.seed.len(), world.cover.as_deref()),
        (1, Some(&b"<svg/>"[..]))
    );
}

#[test]
fn a_later_root_wins() {
    let library = Library::new();
    let catalog = over_bundled(library.plugin("bard", ""));
    assert_eq!(catalog.plugins[&id("bard")].manifest.name, "Bard");
    assert_eq!(catalog.pack("plain").unwrap().name, "Plain");
    assert_eq!(catalog.world("harbour").unwrap().info.name, "Harbour");
}

#[test]
fn nothing_stands_in_for_a_broken_package() {
    let library = Library::empty();
    library
        .plugin("bard", "cor: true")
        .pack("plugins: [a]\nwithout: [A]");
    library.write(
        "worlds/my-copy/world.yaml",
        "id: harbour\nname: Mine\nsummary: S",
    );
    let mut catalog = over_bundled(&library);
    assert!(catalog.plugins.is_empty() && catalog.packs.is_empty() && catalog.worlds().is_empty());
    let broken = [catalog.broken.clone(), catalog.broken_worlds()].concat();
    let broken: Vec<_> = broken
        .iter()
        .map(|broken| (broken.kind, &*broken.id))
        .collect();
    assert_eq!(
        broken,
        [
            (Kind::Plugin, "bard"),
            (Kind::Pack, "plain"),
            (Kind::World, "harbour")
        ]
    );
    assert_snapshot!(library.shown(catalog.pack("plain").unwrap_err()), @r#"
    packs/plain.yaml:4: "a" is under both "plugins" and "without"
      Fix: Keep it under one of them.
    "#);

    catalog.add(&Library::new().plugin("bard", "").source(""));
    assert_eq!(catalog.broken, []);
}

#[test]
fn one_root_cannot_use_an_id_twice() {
    let library = Library::new();
    library.write(
        "worlds/harbour 2/world.yaml",
        "id: harbour\nname: Copy\nsummary: S",
    );
    library.write("worlds/harbour 2/WORLD.md", "Salt");
    assert_snapshot!(library.shown(library.catalog().world("harbour").unwrap_err()), @r#"
    worlds/harbour 2:1: this has the same id, "harbour", as "harbour" beside it
      Fix: Remove one, or give it another id.
    "#);
}

#[test]
fn an_unknown_id_gets_a_suggestion() {
    let library = Library::new();
    let catalog = library.catalog();
    assert_snapshot!(catalog.world("harbor").unwrap_err(), @r#"There is no world "harbor". Did you mean "harbour"?"#);
    assert_snapshot!(catalog.pack("zzz").unwrap_err(), @r#"There is no pack "zzz". Use plain."#);
}

#[test]
fn a_pack_loads_by_path_and_can_be_stored() {
    let library = Library::new();
    library.pack("plugins: [bard]\nwithout: [drum]\npluginSettings: {bard: {verses: 3}}");
    let pack = Pack::load(&library.path("packs/plain.yaml")).unwrap();
    assert_eq!(pack, *library.catalog().pack("plain").unwrap());
    assert_eq!(
        serde_json::from_str::<Pack>(&serde_json::to_string(&pack).unwrap()).unwrap(),
        pack
    );
    assert_snapshot!(library.shown(Pack::load(&library.path("packs/absent.yaml")).unwrap_err()), @r#"
    packs/absent.yaml:1: this file is missing
      Fix: Add the file, or correct its name.
    "#);
}

#[cfg(unix)]
#[test]
fn a_pack_or_a_theme_that_is_named_by_a_link_is_found() {
    use footlight_content::Package;

    let library = Library::new();
    let paper = include_str!("../../../../themes/paper.yaml");
    library.write("themes/paper.yaml", paper);
    for (file, kind) in [
        ("packs/plain.yaml", Kind::Pack),
        ("themes/paper.yaml", Kind::Theme),
    ] {
        let link = library.path(&format!("{kind}.yaml"));
        std::os::unix::fs::symlink(library.path(file), &link).unwrap();
        let package = Package::open(&link).unwrap().unwrap();
        assert_eq!(package.kind(), kind);
        assert!(package.path().ends_with(file));
    }
}

#[test]
fn each_world_is_read_when_it_is_first_asked_for_and_only_then() {
    let library = Library::new();
    library.write("worlds/moor/world.yaml", "name: Moor\nsummary: S");
    library.write("worlds/moor/WORLD.md", "Heather.");
    let catalog = library.catalog();
    let setting = |id| catalog.world(id).unwrap().info.setting[0].text.clone();
    library.world_file("WORLD.md", "Late.");
    assert_eq!(setting("harbour"), "Late.");
    assert!(catalog.worlds_with_plugins().is_empty());

    library.world_file("WORLD.md", "Too late.");
    library.write("worlds/moor/WORLD.md", "Later.");
    assert_eq!([setting("harbour"), setting("moor")], ["Late.", "Later."]);
}

#[test]
fn an_id_keeps_the_letters_of_any_script() {
    for (name, id) in [
        ("Тихий дом", "тихий-дом"),
        ("夜の町", "夜の町"),
        ("Cafe\u{301}", "café"),
        ("रात्रि", "रात्रि"),
        ("The 7 Seas: Part II!", "7-seas-part-ii"),
        ("🎭", "1f3ad"),
        ("?!", "world"),
        ("Con", "con-2"),
    ] {
        let made = footlight_content::editing::ids_for(name, "world").next();
        assert_eq!(made.unwrap(), id);

        let library = Library::empty();
        let manifest = format!("name: N\nsummary: S\npluginPolicy: {{packs: [{id}]}}\n");
        library.write(&format!("packs/{id}.yaml"), "name: P\nsummary: S");
        for more in [String::new(), format!("id: {id}")] {
            library.write(&format!("worlds/{id}/world.yaml"), manifest.clone() + &more);
            library.write(&format!("worlds/{id}/WORLD.md"), "Salt");
            let catalog = library.catalog();
            let info = &catalog.world(id).unwrap().info;
            assert_eq!(info.id, id);
            assert_eq!(catalog.pack(info.recommended_pack()).unwrap().id, id);
        }
    }
}
