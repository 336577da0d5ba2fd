//! The files that a world has for its plugins: `data/PLUGIN-NAME.json`.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::source::{Folder, stem};
use crate::wording::quote;

/// Each file as JSON, by its name in lower case. What it means is for its plugin to judge.
pub(super) fn read(folder: &Folder) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for path in folder
        .list("data")
        .iter()
        .filter(|path| is_for_a_plugin(path))
    {
        let name = stem(path);
        if let Some(json) = read_json(folder, path)
            && files.insert(name.clone(), json).is_some()
        {
            let cause = format!(
                "two files stand for {}",
                quote(&format!("data/{name}.json"))
            );
            folder.problem(path, 1, cause, "Keep only one of them.");
        }
    }
    files
}

fn is_for_a_plugin(path: &Path) -> bool {
    let is_json = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    is_json && stem(path).trim_matches('-').contains('-')
}

/// The YAML reader would turn every number and toggle into text.
fn read_json(folder: &Folder, path: &Path) -> Option<String> {
    let report = |error: &serde_json::Error| {
        folder.problem(
            path,
            u32::try_from(error.line().max(1)).unwrap_or(u32::MAX),
            format!("this is not valid JSON: {error}"),
            "Put double quotes around keys and text, close every bracket, and put commas only between items.",
        );
    };
    let value = serde_json::from_str::<Value>(&folder.text(path)?).inspect_err(report);
    value.ok().map(|value| value.to_string())
}
