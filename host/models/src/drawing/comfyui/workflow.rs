//! A ComfyUI graph with placeholders such as `%prompt%` in its inputs.

use std::{fmt, fs::File, io::Read, path::Path, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{ModelError, Profile, json, profile::invalid};

const MAX_BYTES: usize = 1 << 20;
const SEED_INPUTS: [&str; 2] = ["seed", "noise_seed"];

static USUAL: LazyLock<Workflow> = LazyLock::new(|| {
    let usual = include_str!("usual.json");
    usual.parse().expect("the usual workflow is valid")
});

/// Nodes by their ids, as ComfyUI's API takes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workflow(Map<String, Value>);

impl Workflow {
    pub fn read(file: &Path) -> Result<Self, ModelError> {
        let mut bytes = Vec::new();
        let opened = File::open(file);
        let read = opened.and_then(|it| it.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|cause| refuse(&format!("Its file cannot be read: {cause}.")))?;
        String::from_utf8_lossy(&bytes).parse()
    }

    pub fn nodes(&self) -> usize {
        self.0.len()
    }

    /// Whether it leaves the choice of checkpoint to the profile.
    pub fn takes_model(&self) -> bool {
        self.has("model")
    }

    pub(super) fn of(profile: &Profile) -> &Self {
        profile.pictures.workflow.as_ref().unwrap_or(&USUAL)
    }

    fn has(&self, name: &str) -> bool {
        let placeholder = format!("%{name}%");
        let inputs = self
            .0
            .values()
            .filter_map(|node| node["inputs"].as_object());
        let mut texts = inputs.flat_map(Map::values).filter_map(Value::as_str);
        texts.any(|text| text.contains(&placeholder))
    }

    /// The graph with `values` in place. They are never searched for placeholders themselves.
    pub(super) fn fill(&self, values: &Value) -> Value {
        // ComfyUI would give the same picture again, and its editor takes no text for a seed.
        let reseeds = !self.has("seed");
        let mut graph = self.0.clone();
        let nodes = graph.values_mut();
        let inputs = nodes.filter_map(|node| node.get_mut("inputs")?.as_object_mut());
        for (name, input) in inputs.flatten() {
            if let Some(text) = input.as_str() {
                *input = substitute(text, values);
            } else if reseeds && input.is_number() && SEED_INPUTS.contains(&name.as_str()) {
                *input = values["seed"].clone();
            }
        }
        graph.into()
    }
}

/// A placeholder that stands alone keeps its value's type.
fn substitute(text: &str, values: &Value) -> Value {
    let alone = text.strip_prefix('%').and_then(|it| it.strip_suffix('%'));
    if let Some(value) = alone.and_then(|name| values.get(name)) {
        return value.clone();
    }
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('%') {
        let named = after.split_once('%');
        let known = named.and_then(|(name, tail)| Some((json::arguments(values.get(name)?), tail)));
        let (value, tail) = known.unwrap_or(("%".to_owned(), after));
        filled.extend([before, &value]);
        rest = tail;
    }
    (filled + rest).into()
}

fn refuse(fix: &str) -> ModelError {
    invalid("workflow", fix)
}

impl FromStr for Workflow {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        const EXPORT: &str = "In ComfyUI, choose Export (API) and use that file.";
        if text.len() > MAX_BYTES {
            return Err(refuse(&format!("It is over 1 MiB. {EXPORT}")));
        }
        let nodes: Map<String, Value> =
            serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|_| refuse(&format!("It is not a JSON object. {EXPORT}")))?;
        let is_node = |node: &Value| node["class_type"].is_string() && node["inputs"].is_object();
        if nodes.is_empty() || !nodes.values().all(is_node) {
            return Err(refuse(&format!("It is not in the API's format. {EXPORT}")));
        }
        let workflow = Self(nodes);
        match workflow.has("prompt") {
            true => Ok(workflow),
            false => Err(refuse(
                "Type %prompt% in the node that takes the prompt, and export it again.",
            )),
        }
    }
}

impl fmt::Display for Workflow {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::from(self.0.clone()).fmt(formatter)
    }
}
