//! What a world says of packs and plugins, which can be checked only against a catalog.

use std::sync::Arc;

use super::WorldInfo;
use crate::wording::{closest, quote, suggest};
use crate::{Catalog, NotFound, Pack, Problem, Problems};

impl WorldInfo {
    /// A pack by id. If it is the world that asks for one that is missing, the error says where.
    pub fn pack(&self, catalog: &Catalog, id: &str) -> Result<Arc<Pack>, NotFound> {
        let preset = self
            .policy
            .preset
            .as_ref()
            .filter(|preset| preset.id.as_str() == id);
        catalog.pack(id).map_err(|error| match (error, preset) {
            (NotFound::Unknown { fix, .. }, Some(preset)) => {
                NotFound::Broken(Problems(vec![Problem {
                    file: preset.origin.file.clone(),
                    line: preset.origin.line,
                    cause: format!("there is no pack {}", quote(id)),
                    fix,
                }]))
            }
            (error, _) => error,
        })
    }

    /// Refuses prompt overrides that would silently replace nothing. One for a plugin that is
    /// not installed is let be, unless its name is nearly that of one that is.
    pub fn check_prompts(
        &self,
        catalog: &Catalog,
        host: (&str, Vec<&str>),
    ) -> Result<(), Problems> {
        let plugins = catalog.plugins.iter().chain(&catalog.disabled);
        let mut owners: Vec<(&str, Vec<&str>)> = plugins
            .map(|(id, plugin)| {
                (
                    id.as_str(),
                    plugin.templates.keys().map(String::as_str).collect(),
                )
            })
            .collect();
        owners.push(host);

        let mut problems = Vec::new();
        for (path, template) in &self.prompts {
            let (owner, name) = path.split_once('/').unwrap_or_default();
            let (cause, fix) = match owners.iter().find(|(id, _)| *id == owner) {
                Some((_, names)) if names.contains(&name) => continue,
                Some((_, names)) => (
                    format!("{owner} has no prompt {} to replace", quote(name)),
                    suggest(name, names.iter().copied()),
                ),
                None if self.carried.iter().any(|id| id.as_str() == owner) => continue,
                None => match closest(owner, owners.iter().map(|(id, _)| *id)) {
                    Some(meant) if strsim::damerau_levenshtein(owner, meant) == 1 => (
                        format!("there is no plugin {}", quote(owner)),
                        format!("Rename the folder to {}.", quote(meant)),
                    ),
                    _ => continue,
                },
            };
            let file = template.file.clone();
            problems.push(Problem {
                file,
                line: 1,
                cause,
                fix,
            });
        }
        problems.is_empty().then_some(()).ok_or(Problems(problems))
    }
}
