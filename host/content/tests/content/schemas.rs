//! The schemas say what the reader accepts, and all that ships satisfies them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use footlight_content::{Pack, Problem, Schema, yaml};
use serde_json::{Value, json};

use crate::library::Library;

/// Like no key or choice, so the reader answers with all of them.
const STRANGE: &str = "zzzzzz";

fn all() -> impl Iterator<Item = (&'static str, Value)> {
    let schemas = Schema::WORLD.into_iter().chain([Schema::PLUGIN]);
    schemas
        .map(|schema| (schema.name, schema.text))
        .chain([("pack", include_str!("../../../../schemas/pack.json"))])
        .map(|(name, text)| (name, serde_json::from_str(text).unwrap()))
}

/// Each set of keys or choices in a schema, with a document that has something strange there.
fn probes(schema: &Value) -> Vec<(Value, BTreeSet<String>)> {
    let mut found = Vec::new();
    let mut inside = |schema: &Value, wrap: &dyn Fn(Value) -> Value| {
        let probes = probes(schema).into_iter();
        found.extend(probes.map(|(document, words)| (wrap(document), words)));
    };
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        assert!(property["description"].is_string(), "{key}");
        inside(property, &|document| json!({ key: document }));
    }
    for option in schema["anyOf"].as_array().into_iter().flatten() {
        inside(option, &|document| document);
    }
    if schema["items"].is_object() {
        inside(&schema["items"], &|document| json!([document]));
    }
    if schema["additionalProperties"].is_object() {
        inside(&schema["additionalProperties"], &|mut document| {
            // A setting's choices are read only if that is its type.
            if document["choices"].is_array() {
                document["type"] = json!("choice");
            }
            json!({ "any": document })
        });
    }
    if let Some(keys) = schema["properties"].as_object() {
        assert_eq!(schema["additionalProperties"], false);
        found.push((json!({ STRANGE: 1 }), keys.keys().cloned().collect()));
    }
    if let Some(choices) = schema["enum"].as_array() {
        let choices = choices.iter().map(|word| word.as_str().unwrap().to_owned());
        found.push((json!(STRANGE), choices.collect()));
    }
    found
}

fn problems(name: &str, document: &Value) -> Vec<Problem> {
    let (library, text) = (Library::new(), document.to_string());
    let failure = match name {
        "pack" => Pack::load(&library.write("p.yaml", text).path("p.yaml")).err(),
        "plugin" => {
            let library = library.write("plugins/p/plugin.yaml", text);
            library.load_plugin("p").err()
        }
        _ => {
            let path = match name {
                "world" => "world.yaml".to_owned(),
                "characters" => "characters/characters.yaml".to_owned(),
                _ => format!("data/{name}.yaml"),
            };
            library.world_file(&path, text).load_world().err()
        }
    };
    failure.unwrap().0
}

#[test]
fn keys_and_choices_are_exactly_those_that_the_reader_accepts() {
    let mut drifted = Vec::new();
    for (name, schema) in all() {
        let probes = probes(&schema);
        assert!(!probes.is_empty(), "{name}");
        for (document, in_schema) in probes {
            let problems = problems(name, &document);
            let strange = problems.iter().find(|found| found.cause.contains(STRANGE));
            let fix = strange.map_or("", |found| &found.fix).replace(" or ", ", ");
            let listed = fix.trim_start_matches("Use ").trim_end_matches('.');
            let in_reader: BTreeSet<String> = listed.split(", ").map(str::to_owned).collect();
            if in_reader != in_schema {
                let differing: Vec<_> = in_reader.symmetric_difference(&in_schema).collect();
                drifted.push(format!("schemas/{name}.json at {document}: {differing:?}"));
            }
        }
    }
    assert!(drifted.is_empty(), "{drifted:#?}");
}

fn yaml_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|e| e.unwrap().path());
    let below = |path: PathBuf| match path.is_dir() {
        true if path.ends_with("tests") || path.ends_with("target") => Vec::new(),
        true => yaml_files(&path),
        false => Vec::from_iter((path.extension() == Some("yaml".as_ref())).then_some(path)),
    };
    paths.flat_map(below).collect()
}

#[test]
fn every_file_that_ships_is_valid() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = [
        "worlds",
        "packs",
        "plugins",
        "examples",
        "host/engine/starter",
    ];
    let files = folders.map(|folder| yaml_files(&repository.join(folder)));
    let mut unused: BTreeSet<&str> = all().map(|(name, _)| name).collect();
    for file in files.concat() {
        let name = match file.parent().unwrap().ends_with("packs") {
            true => "pack",
            false => file.file_stem().unwrap().to_str().unwrap(),
        };
        let (name, schema) = all().find(|(own, _)| *own == name).unwrap();
        let document = yaml::read_file(&file, |top| Some(top.json())).unwrap();
        if let Err(error) = jsonschema::validate(&schema, &document) {
            panic!("{}: {}: {error}", file.display(), error.instance_path());
        }
        unused.remove(name);
    }
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn a_schema_flags_mistakes_and_lets_a_bare_off_be() {
    let (_, lore) = all().find(|(name, _)| *name == "lorebook").unwrap();
    let is_valid = |entry: Value| jsonschema::is_valid(&lore, &json!([entry]));
    assert!(is_valid(
        json!({"id": "a", "content": "A", "enabled": "off", "keys": "a"})
    ));
    assert!(!is_valid(json!({"content": "A"})));
    assert!(!is_valid(json!({"id": "a", "content": "A", "kyes": ["a"]})));
    assert!(!is_valid(
        json!({"id": "a", "content": "A", "probability": 101})
    ));
}
