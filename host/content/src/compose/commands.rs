//! Which active plugin a slash command is for.
//!
//! A name that several have belongs to none of them, so that no plugin gets what was typed for
//! another. Each is then reached as `/PLUGIN:NAME`.

use std::collections::BTreeMap;

use super::Composition;
use crate::Manifest;
use crate::wording::series;

/// The active plugins that have each command.
pub struct Commands<'a>(BTreeMap<&'a str, Vec<&'a Manifest>>);

impl Composition {
    pub fn commands(&self) -> Commands<'_> {
        let mut owners = BTreeMap::<_, Vec<_>>::new();
        for manifest in self.active().map(|choice| &choice.plugin.manifest) {
            for command in &manifest.commands {
                owners.entry(&*command.name).or_default().push(manifest);
            }
        }
        Commands(owners)
    }
}

impl<'a> Commands<'a> {
    /// The plugin and command that `NAME` or `PLUGIN:NAME` means, or else what to tell the player.
    pub fn find<'t>(&self, typed: &'t str) -> Result<(&'a Manifest, &'t str), String> {
        let (plugin, name) = match typed.split_once(':') {
            Some((plugin, name)) => (Some(plugin), name),
            None => (None, typed),
        };
        let mut owners = self.0.get(name).cloned().unwrap_or_default();
        owners.retain(|owner| plugin.is_none_or(|id| id == owner.id.as_str()));
        match owners[..] {
            [] => Err(format!(
                "There is no command /{typed}. /help lists them, and // starts an action with a slash."
            )),
            [owner] => Ok((owner, name)),
            _ => Err(clash(name, &owners)),
        }
    }

    /// How a plugin's command is typed.
    pub fn spelling(&self, owner: &Manifest, name: &str) -> String {
        match self.0.get(name).is_some_and(|owners| owners.len() > 1) {
            true => in_full(owner, name),
            false => format!("/{name}"),
        }
    }

    /// What the player is told of each shared name, with the plugins that share it.
    pub fn clashes(&self) -> impl Iterator<Item = (String, &[&'a Manifest])> {
        let shared = self.0.iter().filter(|(_, owners)| owners.len() > 1);
        shared.map(|(name, owners)| (clash(name, owners), owners.as_slice()))
    }

    /// What is said of the clashes that `other` does not have.
    pub fn clashes_beyond(&self, other: &Commands) -> Vec<String> {
        let known = Vec::from_iter(other.clashes().map(|(words, _)| words));
        let all = self.clashes().map(|(words, _)| words);
        all.filter(|words| !known.contains(words)).collect()
    }
}

fn in_full(owner: &Manifest, name: &str) -> String {
    format!("/{}:{name}", owner.id)
}

fn clash(name: &str, owners: &[&Manifest]) -> String {
    format!(
        "{} each have a command /{name}. Type {}.",
        series(owners.iter().map(|owner| &owner.name), "and"),
        series(owners.iter().map(|owner| in_full(owner, name)), "or")
    )
}
