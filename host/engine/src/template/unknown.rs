//! Where a template reads a variable or a field that it was not given, and what may have been
//! meant. Liquid says neither.

use std::collections::BTreeSet;

use footlight_content::Problem;
use footlight_content::yaml::{quote, suggest};
use serde_json::Value;

use super::Template;
use super::tags::{Step, Token, tags};

/// `None` for an error of any other kind.
pub(super) fn explain(
    template: &Template,
    error: &liquid::Error,
    variables: &Value,
) -> Option<Problem> {
    let (report, text) = (error.to_string(), &template.text);
    let detail = |key| report.lines().find_map(|l| l.trim().strip_prefix(key));
    let first_line = |reads: &dyn Fn(&str, &[Step]) -> bool| {
        let is_read = |token: &Token| matches!(token, Token::Path(n, steps) if reads(n, steps));
        Some(tags(text).find(|tag| tag.tokens.iter().any(is_read))?.line)
    };
    let (line, cause, fix) = if let Some(name) = detail("requested variable=") {
        let given = variables.as_object().into_iter().flat_map(|all| all.keys());
        let mut known = BTreeSet::from_iter(given.map(String::as_str));
        let makers = tags(text).filter(|tag| matches!(tag.name, "assign" | "capture" | "for"));
        known.extend(makers.filter_map(|tag| Some(tag.tokens.first()?.word())));
        known.remove(name);
        (
            first_line(&|read, _| read == name)?,
            format!("there is no variable {}", quote(name)),
            suggest(name, known),
        )
    } else {
        let (owner, field) = (detail("variable=")?, detail("requested index=")?);
        let known = detail("available indexes=")?.split(", ");
        let root = owner.split('.').next()?;
        (
            first_line(&|read, steps| read == root && steps.contains(&Step::Field(field)))?,
            format!("{} has no field {}", quote(owner), quote(field)),
            suggest(field, known.filter(|name| !name.is_empty())),
        )
    };
    Some(Problem {
        file: template.file.clone(),
        line,
        cause,
        fix,
    })
}
