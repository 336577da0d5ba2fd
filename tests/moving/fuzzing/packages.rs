//! What authors write: worlds, packs, manifests, themes, translations and templates.

use std::fs;
use std::io::Cursor;

use footlight_engine::content::editing::{Action, Draft, Offers};
use footlight_engine::content::{
    Pack, Phrasebook, Problem, Problems, Source, Survey, Theme, World, read_po,
};
use footlight_engine::prompt_sets::Values;
use footlight_tests::Rig;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use zip::ZipArchive;

use super::mutation::Mutator;
use super::seeds;
use super::target::{Target, chance_from};

fn zipped_worlds() -> [Vec<u8>; 3] {
    let folders = [
        "host/engine/starter",
        "host/scenario/world",
        "tests/worlds/covel-lamp",
    ];
    folders.map(|folder| seeds::zip(&seeds::parts(folder, &[""])))
}

/// Whether there are none. Each must say where it is and how to mend it.
fn is_sound(problems: &[Problem]) -> bool {
    let is_whole = |it: &Problem| it.line > 0 && !it.cause.is_empty() && !it.fix.is_empty();
    assert!(problems.iter().all(is_whole), "{problems:#?}");
    problems.is_empty()
}

fn is_read<T>(read: Result<T, Problems>) -> bool {
    let Err(Problems(problems)) = read else {
        return true;
    };
    assert!(!is_sound(&problems), "it was refused for no reason");
    false
}

#[test]
fn worlds() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("harbour.zip");
    Target::new("worlds", 30, zipped_worlds()).run(|input| {
        fs::write(&file, input).unwrap();
        is_read(Source::open(&file).and_then(|zip| World::load_for(&zip, &["fr".to_owned()])))
    });
}

/// The editor's forms over such worlds, with text typed into them.
#[test]
fn editor() {
    let typed = ["Odo Farrow", "a, b", "12", "Rain: #4\n\n- wet"].map(Vec::from);
    Target::new("editor", 4, zipped_worlds()).run(|input| {
        let (folder, mut random) = (TempDir::new().unwrap(), chance_from(input));
        let unpacked = ZipArchive::new(Cursor::new(input)).and_then(|mut it| it.extract(&folder));
        let (Ok(()), Ok(mut draft)) = (unpacked, Draft::open(folder.path(), Offers::default()))
        else {
            return false;
        };
        for _ in 0..8 {
            let section = random.choice(draft.view().tabs).unwrap().section;
            draft.apply(Action::Show(section)).unwrap();
            if let Some(row) = random.choice(draft.view().rows) {
                draft.apply(Action::Choose(row.index)).unwrap();
            }
            let form = draft.view().form;
            let text = Mutator::new(&typed, random.fork()).next_input();
            let text = String::from_utf8_lossy(&text).into_owned();
            // A form may refuse a change that only the file's text can make.
            let _ = draft.apply(
                match (random.u8(..8), random.choice(form.fields), form.whole) {
                    (0, ..) => Action::ShowText,
                    (1, _, Some(row)) => Action::Delete(row),
                    (3.., Some(field), _) => Action::Set(field.target, text),
                    _ => Action::Add(section),
                },
            );
        }
        draft.save().unwrap();
        assert!(!draft.view().unsaved);
        true
    });
}

#[test]
fn packs() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("pack.yaml");
    Target::new("packs", 40, seeds::files("packs", &[".yaml"])).run(|input| {
        fs::write(&file, input).unwrap();
        is_read(Pack::load(&file))
    });
}

#[test]
fn manifests() {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("sample");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("plugin.wasm"), b"\0asm\x0d\0\x01\0").unwrap();
    Target::new("manifests", 40, seeds::files("plugins", &["/plugin.yaml"])).run(|input| {
        fs::write(folder.join("plugin.yaml"), input).unwrap();
        let mut survey = Survey::default();
        survey.read_plugin(&Source::Disk(folder.clone()));
        is_sound(&survey.problems)
    });
}

#[test]
fn themes() {
    let folder = TempDir::new().unwrap();
    let source = Source::Disk(folder.path().to_owned());
    Target::new("themes", 40, seeds::files("themes", &[".yaml"])).run(|input| {
        fs::write(folder.path().join("theme.yaml"), input).unwrap();
        is_read(Theme::load(&source, "theme.yaml".as_ref()))
    });
}

#[test]
fn translations() {
    Target::new("translations", 60, seeds::files("plugins", &[".po"])).run(|input| {
        let Ok(book) = Phrasebook::read(input, None) else {
            return false;
        };
        for entry in read_po(input).unwrap() {
            book.look_up(&entry.english.replace("{n}", "3"));
        }
        true
    });
}

#[test]
fn templates() {
    let runtime = Runtime::new().unwrap();
    let rig = runtime.block_on(Rig::new());
    let prompts = rig.library.prompts();
    let originals = prompts.originals();
    let seeds = originals.iter().map(|original| original.text.clone());
    Target::new("templates", 40, seeds).run_on_text(|text| {
        // The likest has the variables that it needs.
        let original = originals.iter().max_by_key(|original| {
            let (old, new) = (original.text.bytes(), text.bytes());
            let start = old.clone().zip(new.clone()).take_while(|(a, b)| a == b);
            let end = old.rev().zip(new.rev()).take_while(|(a, b)| a == b);
            start.count() + end.count()
        });
        let preview = prompts.preview(original.unwrap(), text, Values::LastGiven);
        let last_line = 1 + text.matches(['\n', '\r']).count() as u32;
        for remark in preview.error.iter().chain(&preview.warnings) {
            assert!((1..=last_line).contains(&remark.line), "{remark}");
        }
        preview.rendered.is_ok()
    });
}
