//! Files that are too large, and paths that lead elsewhere.

use std::fs::File;

use footlight_story::limits;
use insta::assert_snapshot;

use crate::library::Library;

#[test]
fn aliases_cannot_multiply_values() {
    let mut bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        bomb += &format!(
            "a{level}: &a{level} [{}]\n",
            format!("*a{}, ", level - 1).repeat(10)
        );
    }
    assert_snapshot!(Library::new().world(&bomb).world_problems(), @r#"
    world.yaml:7: aliases repeat more than 100000 values
      Fix: Make the file smaller, or use fewer aliases (*name).
    "#);
}

#[test]
fn aliases_cannot_multiply_text() {
    let bomb = format!(
        "author: &a {}\ntags: [{}]",
        "x".repeat(1 << 18),
        "*a, ".repeat(5_000)
    );
    assert_snapshot!(Library::new().world(&bomb).world_problems(), @r#"
    world.yaml:4: this file expands to more than 1000000 values or 16 MiB of text
      Fix: Make the file smaller, or use fewer aliases (*name).
    "#);
}

#[test]
fn nesting_stops_at_the_limit() {
    let library = Library::new();
    let nested = |depth: usize| {
        let (open, close) = ("{a: ".repeat(depth - 1), "}".repeat(depth - 1));
        library
            .world(&format!("author: {open}x{close}"))
            .world_problems()
    };
    assert!(nested(limits::NESTING).contains("in place of text"));
    assert_snapshot!(nested(limits::NESTING + 1), @r#"
    world.yaml:3: this is nested more than 128 levels deep
      Fix: Close the brackets, or indent less.
    "#);
    assert_eq!(nested(100_000), nested(limits::NESTING + 1));
}

#[test]
fn a_huge_file_is_refused() {
    let library = Library::new();
    let file = File::create(library.path("worlds/harbour/WORLD.md")).unwrap();
    file.set_len(limits::AUTHORED_TEXT as u64 + 1).unwrap();
    assert_snapshot!(library.world_problems(), @r#"
    WORLD.md:1: this file is larger than the limit of 16 MiB
      Fix: Make it smaller.
    "#);
}

#[test]
fn a_seed_that_could_not_be_staged_is_refused_once() {
    let library = Library::new();
    let quest = |n| {
        format!(
            "- {{name: Quest {n}, description: {}}}\n",
            "x".repeat(1 << 19)
        )
    };
    library.world_file("data/quests.yaml", (0..10).map(quest).collect::<String>());
    assert_snapshot!(library.world_problems(), @r#"
    data/quests.yaml:8: a story can start with at most 1000 places, items and quests, its opening scene included, in 4 MiB
      Fix: Move the rest to the lorebook.
    "#);
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let library = Library::new();
    library.world(&(0..500).map(|n| format!("key{n}: x\n")).collect::<String>());
    let problems = library.load_world().unwrap_err().0;
    assert_eq!(problems.len(), 101);
    assert_eq!(problems[100].cause, "further problems are not shown: 400");
}

#[test]
fn a_path_cannot_leave_the_package() {
    let library = Library::new();
    library.write("outside.svg", "<svg/>");
    assert_snapshot!(library.world("cover: ../../outside.svg").world_problems(), @r#"
    world.yaml:3: the cover "../../outside.svg" leads outside its package
      Fix: Copy what it points to into the package's folder.
    "#);
    let absolute = format!("cover: {}", library.path("outside.svg").display());
    assert!(
        library
            .world(&absolute)
            .world_problems()
            .contains("leads outside its package")
    );
}

#[cfg(unix)]
#[test]
fn a_link_works_only_within_the_package() {
    let library = Library::new();
    let link = |target: &str, path: &str| {
        std::os::unix::fs::symlink(target, library.path("worlds/harbour").join(path)).unwrap();
    };
    library
        .world_file("cast.yaml", "- name: Tam")
        .world_file("characters/notes.txt", "");
    link("../cast.yaml", "characters/characters.yaml");
    assert_eq!(library.load_world().unwrap().characters.len(), 1);

    library
        .write("outside/items.yaml", "- name: Key")
        .write("outside/cover.svg", "<svg/>");
    library
        .world_file("prompts/host/notes.txt", "")
        .world("cover: cover.svg");
    link("../../outside", "data");
    link("../../outside/cover.svg", "cover.svg");
    link(
        "../../../../outside/items.yaml",
        "prompts/host/system.liquid",
    );
    assert_snapshot!(library.world_problems(), @r#"
    data:1: this file leads outside its package
      Fix: Copy what it points to into the package's folder.
    prompts/host/system.liquid:1: this file leads outside its package
      Fix: Copy what it points to into the package's folder.
    world.yaml:3: the cover "cover.svg" leads outside its package
      Fix: Copy what it points to into the package's folder.
    "#);
}
