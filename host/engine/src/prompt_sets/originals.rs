//! The default templates, and what the comment at the top of each says about it.

use std::collections::BTreeSet;

use footlight_content::prompt_set::did_you_mean;
use serde::Serialize;

use super::{Prompts, TemplateKey};
use crate::template::{HOST, HOST_SOURCES, Usage};
use crate::{Error, Result};

/// A template as its plugin or the host has it.
#[derive(Clone, Debug)]
pub struct Original {
    pub key: TemplateKey,
    /// The name of its plugin.
    pub owner: String,
    /// What it is for.
    pub about: String,
    /// Without the comment at its top, so that better words there are no change of the default.
    pub text: String,
    described: Vec<Variable>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Variable {
    pub name: String,
    pub about: String,
    /// The names of what it or its items hold, at any depth.
    pub fields: BTreeSet<String>,
}

impl Prompts<'_> {
    /// The host's templates, then those of each plugin, with narrators first, then the assistant's.
    pub fn originals(self) -> Vec<Original> {
        let host = HOST_SOURCES.iter();
        let host = host.filter_map(|(name, text)| Original::read(HOST, "Footlight", name, text));
        let catalog = self.0.catalog();
        let mut plugins = Vec::from_iter(&catalog.plugins);
        plugins.sort_by_key(|(_, it)| (!it.manifest.narrates(), !it.manifest.core));
        let plugins = plugins.into_iter().flat_map(|(id, plugin)| {
            plugin.templates.iter().filter_map(|(name, template)| {
                Original::read(id.as_str(), &plugin.manifest.name, name, &template.text)
            })
        });
        let assistant = crate::assistant::PROMPT_SOURCES.iter();
        let assistant = assistant
            .filter_map(|(name, text)| Original::read(HOST, "Vault assistant", name, text));
        host.chain(plugins).chain(assistant).collect()
    }

    /// By `OWNER/NAME`.
    pub fn original(self, key: &str) -> Result<Original> {
        let mut originals = self.originals();
        let keys: Vec<String> = originals.iter().map(|it| it.key.to_string()).collect();
        match keys.iter().position(|known| known == key) {
            Some(index) => Ok(originals.swap_remove(index)),
            None => Err(Error::request(format!(
                "There is no template {key:?}.{} `footlight prompt list` shows them.",
                did_you_mean(key, keys.iter().map(String::as_str))
            ))),
        }
    }
}

impl Original {
    pub(crate) fn read(id: &str, owner: &str, name: &str, file: &str) -> Option<Self> {
        let (comment, text) = split_comment(file).unwrap_or(("", file));
        let (mut about, mut described) = (Vec::new(), Vec::new());
        for line in comment.trim().lines().map(str::trim) {
            match Variable::read(line) {
                Some(variable) => described.push(variable),
                None => about.push(line),
            }
        }
        Some(Self {
            key: TemplateKey::new(id, name)?,
            owner: owner.to_owned(),
            about: about.join(" "),
            text: text.to_owned(),
            described,
        })
    }

    /// Those that its comment describes, and those that it reads.
    pub fn variables(&self) -> Vec<Variable> {
        let mut variables = self.described.clone();
        for (name, used) in Usage::of(&self.text).fields() {
            Variable::include(&mut variables, name, used.names());
        }
        variables
    }
}

impl Variable {
    /// From `- name: words` or `- name (field, field): words`.
    fn read(line: &str) -> Option<Self> {
        let (head, about) = line.strip_prefix("- ")?.split_once(':')?;
        let mut names = head.split(['(', ')', ',']).map(str::trim);
        Some(Self {
            name: names.next().filter(|name| !name.contains(' '))?.to_owned(),
            about: about.trim().to_owned(),
            fields: names.filter(|n| !n.is_empty()).map(str::to_owned).collect(),
        })
    }

    pub(super) fn include<'a>(
        variables: &mut Vec<Self>,
        name: &str,
        fields: impl IntoIterator<Item = &'a str>,
    ) {
        let known = variables.iter().position(|known| known.name == name);
        let index = known.unwrap_or_else(|| {
            variables.push(Self {
                name: name.to_owned(),
                ..Self::default()
            });
            variables.len() - 1
        });
        let fields = fields.into_iter().map(str::to_owned);
        variables[index].fields.extend(fields);
    }
}

/// The inside of a comment that a file starts with, and the rest of the file.
fn split_comment(file: &str) -> Option<(&str, &str)> {
    fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
        let (tag, rest) = text.strip_prefix("{%")?.split_once("%}")?;
        (tag.trim_matches(['-', ' ']) == word).then_some(rest)
    }
    let rest = after("comment", file.trim_start())?;
    let (comment, rest) = rest.split_at(rest.find("{%")?);
    Some((comment, after("endcomment", rest)?.trim_start()))
}
