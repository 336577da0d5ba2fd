//! What the models folder holds, and which of it suits a computer.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use footlight_local::{Fit, Folder, LocalError, Options, Presence, size_in_words};
use tempfile::TempDir;

fn folder<'a>(scratch: &TempDir, options: &'a Options, gigabytes: u64) -> Folder<'a> {
    Folder {
        path: scratch.path().join("models"),
        options,
        memory: gigabytes * 1_000_000_000,
        cores: 8,
    }
}

fn write(folder: &Path, name: &str, text: &str) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), text).unwrap();
    folder.join(name)
}

#[test]
fn every_model_in_the_catalogue_is_pinned_and_documented() {
    let options = Options::default();
    let (listings, page) = (
        options.listings(),
        include_str!("../../../../docs/built-in-model.md"),
    );
    let is_hex = |text: &str, length| {
        text.len() == length && text.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    for listing in listings {
        assert!(is_hex(&listing.sha256, 64) && is_hex(&listing.revision, 40));
        assert!(listing.memory * 1e9 > listing.size as f64);
        let row = format!("| `{}` | {} |", listing.id, size_in_words(listing.size));
        assert!(page.contains(&row), "{row}");
    }
    assert!(listings.is_sorted_by_key(|listing| listing.size));
    let ids = BTreeSet::from_iter(listings.iter().map(|listing| &listing.id));
    assert_eq!(ids.len(), listings.len());
}

#[test]
fn one_model_is_suggested_for_each_size_of_computer() {
    let (scratch, options) = (TempDir::new().unwrap(), Options::default());
    for (gigabytes, id, too_large) in [
        (4, "smollm2-135m", 5),
        (8, "qwen3-4b", 4),
        (16, "gemma-4-e4b", 2),
        (64, "gemma-4-26b", 0),
    ] {
        let models = folder(&scratch, &options, gigabytes).models();
        let with = |fit| models.iter().filter(move |model| model.fit == fit);
        assert_eq!(Vec::from_iter(with(Fit::Suggested).map(|m| &m.id)), [id]);
        assert_eq!(with(Fit::TooLarge).count(), too_large);
        let trying = models.iter().filter(|model| model.for_trying);
        assert_eq!(Vec::from_iter(trying.map(|m| &m.id)), ["smollm2-135m"]);
    }
}

#[test]
fn a_large_model_is_not_suggested_for_few_cores() {
    let (scratch, options) = (TempDir::new().unwrap(), Options::default());
    let folder = Folder {
        cores: 2,
        ..folder(&scratch, &options, 64)
    };
    assert_eq!(folder.model("gemma-4-26b").unwrap().fit, Fit::Fits);
    assert_eq!(folder.model("gemma-4-e4b").unwrap().fit, Fit::Suggested);
}

#[test]
fn the_best_whole_model_that_fits_is_the_usual_one() {
    let (scratch, options) = (TempDir::new().unwrap(), Options::default());
    let folder = folder(&scratch, &options, 16);
    let put = |id: &str, suffix: &str| {
        let file = folder.model(id).unwrap().file + suffix;
        write(&folder.path, &file, "GGUF");
        folder.usual().map(|model| model.id)
    };
    assert_eq!(put("gemma-4-e4b", ".part"), None);
    assert_eq!(put("smollm2-135m", "").unwrap(), "smollm2-135m");
    assert_eq!(put("qwen3-4b", "").unwrap(), "qwen3-4b");
    assert_eq!(put("gemma-4-31b", "").unwrap(), "qwen3-4b");
    assert_eq!(put("gemma-4-e4b", "").unwrap(), "gemma-4-e4b");
    assert_eq!(put("mistral-nemo-12b", "").unwrap(), "gemma-4-e4b");
}

#[test]
fn a_players_file_is_used_where_it_lies_and_never_deleted() {
    let (scratch, options) = (TempDir::new().unwrap(), Options::default());
    let folder = folder(&scratch, &options, 16);
    let path = write(scratch.path(), "my bard", "GGUF and weights");
    let model = folder.add(&path).unwrap();
    assert_eq!((model.id.as_str(), model.size), ("my bard.gguf", 16));
    assert!(model.for_trying && !model.in_catalogue);
    assert_eq!(folder.weights(&model).unwrap(), path);
    assert_eq!(folder.add(&path).unwrap(), model);

    let namesake = write(&scratch.path().join("other"), "my bard.gguf", "GGUF");
    let refusal = folder.add(&namesake);
    assert!(matches!(refusal, Err(LocalError::NameTaken(_))));
    folder.delete(&model).unwrap();
    assert!(path.exists() && folder.usual().is_none());

    folder.add(&namesake).unwrap();
    fs::remove_file(&namesake).unwrap();
    let gone = folder.model("my bard.gguf").unwrap();
    assert_eq!(gone.presence, Presence::Absent);
    assert!(matches!(folder.weights(&gone), Err(LocalError::Moved(at)) if at == namesake));
}

#[test]
fn what_is_not_a_model_is_refused() {
    let (scratch, options) = (TempDir::new().unwrap(), Options::default());
    let folder = folder(&scratch, &options, 16);
    let page = write(scratch.path(), "page.gguf", "<html>");
    let empty = write(scratch.path(), "empty.gguf", "");
    for path in [&page, &empty, scratch.path()] {
        assert!(matches!(folder.add(path), Err(LocalError::NotGguf(_))));
    }
    let unknown = folder.model("../page.gguf").unwrap_err().to_string();
    assert!(unknown.contains("Choose from: smollm2-135m, "), "{unknown}");
}

#[test]
fn another_catalogue_cannot_name_a_file_outside_the_folder() {
    let scratch = TempDir::new().unwrap();
    let text = include_str!("../../catalogue.toml");
    let read = |text: &str| Options::default().with_catalogue(&write(scratch.path(), "c", text));
    let renamed = read(&text.replace("qwen3-4b", "bard")).unwrap();
    assert_eq!(renamed.listings()[1].id, "bard");
    let error = read(&text.replace("file = \"", "file = \"../")).unwrap_err();
    assert!(error.to_string().contains("not a plain name"), "{error}");
}
