//! Sampler presets: SillyTavern's for text and chat completion, KoboldAI's and NovelAI's.

use serde_json::Value;

use super::{Warnings, loose};
use crate::wording::series;

/// A profile's key, its names in presets, and the value at which it does nothing.
const SAMPLERS: [(&str, &[&str], Option<f64>); 7] = [
    ("temperature", &["temperature", "temp"], None),
    ("top_p", &["top_p"], Some(1.0)),
    ("top_k", &["top_k"], Some(0.0)),
    ("min_p", &["min_p"], Some(0.0)),
    (
        "frequency_penalty",
        &[
            "frequency_penalty",
            "freq_pen",
            "repetition_penalty_frequency",
        ],
        Some(0.0),
    ),
    (
        "presence_penalty",
        &[
            "presence_penalty",
            "presence_pen",
            "repetition_penalty_presence",
        ],
        Some(0.0),
    ),
    (
        "repetition_penalty",
        &["repetition_penalty", "rep_pen"],
        Some(1.0),
    ),
];
const OUTPUT_LIMITS: [&str; 3] = ["openai_max_tokens", "genamt", "max_tokens"];
/// Settings that a profile lacks. These do nothing at 0, when empty, or when switched off.
const UNUSED: [&str; 30] = [
    "top_a",
    "top_g",
    "epsilon_cutoff",
    "eta_cutoff",
    "nsigma",
    "skew",
    "dynatemp",
    "smoothing_factor",
    "dry_multiplier",
    "xtc_probability",
    "mirostat",
    "mirostat_mode",
    "rep_pen_range",
    "repetition_penalty_range",
    "no_repeat_ngram_size",
    "penalty_alpha",
    "phrase_rep_pen",
    "math1_quad",
    "logit_bias",
    "banned_tokens",
    "grammar",
    "grammar_string",
    "negative_prompt",
    "stopping_strings",
    "prompts",
    "assistant_prefill",
    "custom_include_body",
    "openai_max_context",
    "max_context",
    "max_length",
];
/// These do nothing at 1.
const UNUSED_FACTORS: [&str; 8] = [
    "typical",
    "typical_p",
    "tfs",
    "tail_free_sampling",
    "encoder_rep_pen",
    "guidance_scale",
    "cfg_scale",
    "num_beams",
];
const CONNECTION: [&str; 6] = [
    "reverse_proxy",
    "proxy_password",
    "custom_url",
    "custom_include_headers",
    "api_key",
    "azure_base_url",
];

#[derive(Clone, Debug, PartialEq)]
pub struct SamplerPreset {
    pub name: String,
    /// Keys of a model profile, with values as a player would type them. None has been checked.
    pub values: Vec<(&'static str, String)>,
}

/// Where the samplers are, if the document is a preset.
fn settings(document: &Value) -> Option<&Value> {
    let has_samplers = |settings: &&Value| {
        let samplers = SAMPLERS.iter().map(|(_, names, _)| *names);
        let others = [&OUTPUT_LIMITS[..], &UNUSED, &UNUSED_FACTORS];
        let has = |names: &&[&str]| first(settings, names).is_some();
        let known = samplers.filter(has).count();
        known > 1 || known == 1 && (others.iter().any(has) || settings["name"].is_string())
    };
    // NovelAI's own files, and SillyTavern's export of all of its formatting, wrap them.
    [document, &document["parameters"], &document["preset"]]
        .into_iter()
        .find(has_samplers)
}

impl SamplerPreset {
    /// `None` if the document is not one.
    pub(super) fn read(
        document: &Value,
        fallback_name: &str,
        warnings: &mut Warnings,
    ) -> Option<Self> {
        let settings = settings(document)?;
        let has = |key: &str| !settings[key].is_null();
        let is_for_chat = has("chat_completion_source") || has("openai_max_tokens");
        let is_novelai = has("tail_free_sampling") || has("phrase_rep_pen");
        let mut values = Vec::new();
        for (key, names, idle) in SAMPLERS {
            let Some(mut value) = first(settings, names) else {
                continue;
            };
            if key == "top_k" {
                value = value.round().max(0.0);
            }
            if key == "repetition_penalty" && is_novelai {
                let why =
                    "NovelAI's repetition penalty is on a scale of its own, and was left out.";
                warnings.add(why.to_owned());
            // A local server has its own default for what it is not told. A provider may refuse it.
            } else if !is_for_chat || idle != Some(value) {
                values.push((key, value.to_string()));
            }
        }
        let seed = first(settings, &["seed"]).filter(|seed| *seed >= 0.0);
        values.extend(seed.map(|seed| ("seed", seed.to_string())));
        let effort = match settings["reasoning_effort"].as_str() {
            Some("min") => Some("low"),
            Some("max") => Some("high"),
            level => {
                level.filter(|level| ["minimal", "low", "medium", "high", "xhigh"].contains(level))
            }
        };
        values.extend(effort.map(|effort| ("reasoning", effort.to_owned())));
        let limit = first(settings, &OUTPUT_LIMITS).filter(|limit| *limit > 0.0);
        values.extend(limit.map(|limit| ("output_limit", limit.to_string())));

        warn_of_the_rest(settings, warnings);
        let name = loose::name(&settings["name"]).or_else(|| loose::name(&document["name"]));
        Some(Self {
            name: name.unwrap_or_else(|| fallback_name.to_owned()),
            values,
        })
    }
}

fn first(settings: &Value, names: &[&str]) -> Option<f64> {
    names.iter().find_map(|name| loose::number(&settings[name]))
}

fn warn_of_the_rest(settings: &Value, warnings: &mut Warnings) {
    let is_set = |key: &&str| match &settings[key] {
        Value::Array(items) => !items.is_empty(),
        Value::String(text) if ["", "off"].contains(&text.trim()) => false,
        value => !value.is_null() && loose::number(value) != Some(0.0),
    };
    let is_not_one = |key: &&str| first(settings, &[key]).is_some_and(|value| value != 1.0);
    let factors = UNUSED_FACTORS.into_iter().filter(is_not_one);
    let unused = Vec::from_iter(factors.chain(UNUSED.into_iter().filter(is_set)));
    if !unused.is_empty() {
        let unused = series(unused, "and");
        warnings.add(format!("These settings have no effect here: {unused}."));
    }
    if CONNECTION.iter().any(is_set) {
        let why = "It holds a server's address, key or password. None is ever taken from a file.";
        warnings.add(why.to_owned());
    }
}
