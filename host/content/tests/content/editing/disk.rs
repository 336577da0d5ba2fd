//! Saving, undo, and other programs that write the same files.

use std::fs;

use footlight_content::editing::{Action, Section};

use super::Author;

const PLACES: &str = "data/places.yaml";
const THREE: &str = "- name: Quay\n# Wet.\n- name: Stairs # old\n- name: Inn\n";

#[test]
fn a_deletion_can_be_undone_after_it_is_saved() {
    let mut author = Author::with(&[(PLACES, THREE)]);
    let stairs = author
        .at(Section::Places, 1)
        .draft
        .view()
        .form
        .whole
        .unwrap();
    author
        .act(Action::Delete(stairs.clone()))
        .act(Action::Delete(stairs));
    assert_eq!(author.draft.view().deleted.as_deref(), Some("Stairs"));
    assert_eq!(author.load().unwrap().seed.len(), 2);
    author.at(Section::About, 0).act(Action::Undo);
    assert_eq!(author.field("Name").value, "Stairs");
    assert_eq!(author.saved(PLACES), THREE);
}

#[test]
fn an_edit_reaches_its_own_record_after_the_author_has_moved_on() {
    let mut author = Author::with(&[(PLACES, THREE)]);
    let quay = author.at(Section::Places, 0).field("Name").target;
    author
        .at(Section::Places, 2)
        .act(Action::Set(quay, "Pier".to_owned()));
    assert_eq!(author.saved(PLACES), THREE.replace("Quay", "Pier"));
}

#[test]
fn a_file_changed_meanwhile_waits_for_the_authors_choice() {
    for keep_mine in [true, false] {
        let mut author = Author::with(&[(PLACES, THREE)]);
        author.at(Section::Places, 0).fill("Name", "Pier");
        let (mine, theirs) = (THREE.replace("Quay", "Pier"), "- name: Theirs\n");
        author.write(PLACES, theirs);
        author.draft.refresh();
        assert_eq!(author.saved(PLACES), theirs);
        assert_eq!(author.draft.view().conflict.as_deref(), Some(PLACES));
        assert_eq!(author.field("Name").value, "Pier");

        let (won, lost) = if keep_mine {
            (&*mine, theirs)
        } else {
            (theirs, &*mine)
        };
        assert_eq!(author.act(Action::Resolve { keep_mine }).saved(PLACES), won);
        assert_eq!(author.act(Action::Undo).saved(PLACES), lost);
        assert_eq!(
            fs::read_dir(author.draft.folder().join("data"))
                .unwrap()
                .count(),
            1
        );
    }
}

#[test]
fn another_programs_work_is_shown_and_never_undone() {
    let mut author = Author::with(&[(PLACES, THREE)]);
    author
        .at(Section::Places, 0)
        .fill("Name", "Pier")
        .saved(PLACES);
    let stale = author.field("Name").target;
    author.write(PLACES, "- name: Theirs\n");
    author.draft.refresh();
    assert!(
        author
            .draft
            .apply(Action::Set(stale, "Pie".to_owned()))
            .is_err()
    );
    assert_eq!(author.act(Action::Undo).field("Name").value, "Theirs");
}

#[test]
fn a_prompt_is_overridden_by_typing_and_reset_by_deleting() {
    let mut author = Author::with(&[]);
    let label = "Text of prompts/host/begin.liquid";
    assert_eq!(
        author.at(Section::Prompts, 0).field(label).value,
        "Begin.\n"
    );
    author.fill(label, "Begin in rain.\n");
    assert_eq!(
        author.load().unwrap().info.prompts["host/begin"].text,
        "Begin in rain.\n"
    );
    author.delete();
    assert!(author.load().unwrap().info.prompts.is_empty());
    assert_eq!(author.field(label).value, "Begin.\n");
}

#[test]
fn a_picture_is_copied_in_without_replacing_another() {
    let mut author = Author::with(&[("media/my-cover.svg", "<svg id='old'/>")]);
    author.library.write("My Cover.SVG", "<svg id='new'/>");
    let (target, path) = (
        author.field("Cover").target,
        author.library.path("My Cover.SVG"),
    );
    author.act(Action::Import(target, path));
    assert_eq!(author.field("Cover").value, "media/my-cover-2.svg");
    assert_eq!(&*author.load().unwrap().cover.unwrap(), b"<svg id='new'/>");
    assert_eq!(author.saved("media/my-cover.svg"), "<svg id='old'/>");
}

#[test]
fn a_new_file_must_be_inside_the_world() {
    let mut author = Author::with(&[]);
    let outside = author.library.path("outside.md");
    for path in [
        "../outside.md",
        "data/../../outside.md",
        outside.to_str().unwrap(),
        ".git/config",
        " ",
    ] {
        assert!(
            author
                .draft
                .apply(Action::AddFile(path.to_owned()))
                .is_err(),
            "{path}"
        );
    }
    assert!(!author.draft.is_unsaved());
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_world_is_neither_read_nor_written() {
    let mut author = Author::with(&[]);
    author.library.write("elsewhere/places.yaml", THREE);
    std::os::unix::fs::symlink("../../elsewhere", author.draft.folder().join("data")).unwrap();
    author.draft.refresh();
    let form = author.at(Section::Places, 0).draft.view().form;
    assert!(form.obstacle.unwrap().contains("leads outside"));
    assert!(author.draft.apply(Action::Add(Section::Places)).is_err());
    author
        .act(Action::AddFile("data/new.md".to_owned()))
        .draft
        .save()
        .unwrap();
    assert_eq!(
        fs::read_dir(author.library.path("elsewhere"))
            .unwrap()
            .count(),
        1
    );
    assert_eq!(
        fs::read_to_string(author.library.path("elsewhere/places.yaml")).unwrap(),
        THREE
    );
}

#[test]
fn edits_outlive_a_save_that_fails() {
    let mut author = Author::with(&[(PLACES, THREE)]);
    author.at(Section::Places, 0).fill("Name", "Pier");
    let (folder, away) = (
        author.draft.folder().to_owned(),
        author.library.path("away"),
    );
    fs::rename(&folder, &away).unwrap();
    assert!(
        author
            .draft
            .save()
            .unwrap_err()
            .to_string()
            .contains("could not be saved")
    );
    fs::rename(&away, &folder).unwrap();
    assert_eq!(author.saved(PLACES), THREE.replace("Quay", "Pier"));
}
