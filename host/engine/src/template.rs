//! Liquid templates. Variables are data: nothing in them is ever evaluated.

mod bounds;
mod capture;
mod mistakes;
mod shape;
mod tags;
mod unknown;
mod usage;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use footlight_content::{self as content, Problem, Problems};
use serde_json::Value;

pub(crate) use self::usage::Usage;

/// Names the host's own templates in a world's `prompts/`.
pub(crate) const HOST: &str = "host";

pub(crate) struct Template {
    /// As an error in rendering names it.
    pub file: String,
    text: String,
    parsed: liquid::Template,
}

impl Template {
    pub fn parse(source: &content::Template) -> Result<Self, Problem> {
        let problem = |line, cause| Problem {
            file: source.file.clone(),
            line,
            cause,
            fix: "Correct the Liquid here. docs/prompts.md lists the tags and filters.".to_owned(),
        };
        shape::check(&source.text).map_err(|(line, cause)| problem(line, cause))?;
        let parsed = mistakes::parse(&source.text).map_err(|(line, cause)| problem(line, cause))?;
        Ok(Self {
            file: source.file.clone(),
            text: source.text.clone(),
            parsed,
        })
    }

    /// The text without the blank space around it, or what went wrong.
    pub fn render(&self, variables: &Value) -> Result<String, String> {
        let rendered = mistakes::guard(|| {
            let variables = liquid::to_object(variables)?;
            bounds::collect(|out| self.parsed.render_to(out, &variables))
        });
        match rendered {
            Ok(text) => Ok(text.trim().to_owned()),
            Err(error) => Err(match unknown::explain(self, &error, variables) {
                Some(problem) => problem.to_string(),
                None => format!("{}: {}", self.file, mistakes::cause(&error)),
            }),
        }
    }
}

pub(crate) fn parse_all(
    sources: &BTreeMap<String, content::Template>,
) -> Result<BTreeMap<String, Template>, Problems> {
    let mut templates = BTreeMap::new();
    let mut problems = Vec::new();
    for (name, source) in sources {
        match Template::parse(source) {
            Ok(template) => drop(templates.insert(name.clone(), template)),
            Err(problem) => problems.push(problem),
        }
    }
    match problems.is_empty() {
        true => Ok(templates),
        false => Err(Problems(problems)),
    }
}

macro_rules! sources {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/prompts/", $name, ".liquid")))),+]
    };
}
pub(crate) use sources;

/// The host's own templates as they are written, by name.
pub(crate) const HOST_SOURCES: [(&str, &str); 8] = sources!(
    "action", "advance", "begin", "continue", "correct", "note", "resume", "steer"
);

pub(crate) static HOST_TEMPLATES: LazyLock<BTreeMap<String, Template>> = LazyLock::new(|| {
    let source = |(name, text): (&str, &str)| {
        let file = format!("{HOST}/{name}.liquid");
        let text = text.to_owned();
        (name.to_owned(), content::Template { file, text })
    };
    parse_all(&HOST_SOURCES.map(source).into()).expect("the host's templates are valid")
});
