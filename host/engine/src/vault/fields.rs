//! An item's fields as text, for every editor. Comparing two lists of them gives a diff.

mod table;
mod value;

use footlight_content::editing::{Alternative, Input};
use footlight_story::{LoreEntry, limits};

use self::table::{Kind, Spec};
use super::{Material, Vault, VaultItem};
use crate::{Error, Result};

/// What a form is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Itself,
    /// One of its lore entries, counted from 0.
    Entry(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// What [`Vault::set`] takes. Each of a series has its number, as in `greeting.2`.
    pub name: String,
    pub label: String,
    pub help: &'static str,
    /// The group that it starts.
    pub heading: &'static str,
    /// Whether a form folds it away.
    pub is_advanced: bool,
    pub input: Input,
    /// A toggle is "true" or "false", and a list has an item on each line.
    pub value: String,
}

impl Vault {
    /// A series, such as greetings, ends with a blank field that adds to it.
    pub fn fields(&self, item: &VaultItem, part: Part) -> Vec<Field> {
        if let Part::Entry(index) = part {
            let entry = item.lore().get(index);
            return entry.map_or_else(Vec::new, |entry| self.read(table::ENTRY, entry));
        }
        let own = match &item.material {
            Material::Character(card) => self.read(table::CARD, card),
            Material::Persona(persona) => self.read(table::PERSONA, persona),
            Material::Lorebook(book) => self.read(table::BOOK, book),
            Material::Scenario(scenario) => self.read(table::SCENARIO, scenario),
        };
        [self.read(table::ITEM, item), own].concat()
    }

    /// Changes one field, or nothing if the text does not suit it. It does not save the item.
    pub fn set(&self, item: &mut VaultItem, part: Part, name: &str, text: &str) -> Result<()> {
        let name = usual_name(name);
        let written = match part {
            Part::Entry(index) => {
                let entry = entry_at(item, index)?;
                self.write(table::ENTRY, entry, &name, text)
            }
            Part::Itself => {
                let common = self.write(table::ITEM, item, &name, text);
                common.or_else(|| match &mut item.material {
                    Material::Character(card) => self.write(table::CARD, card, &name, text),
                    Material::Persona(persona) => self.write(table::PERSONA, persona, &name, text),
                    Material::Lorebook(book) => self.write(table::BOOK, book, &name, text),
                    Material::Scenario(it) => self.write(table::SCENARIO, it, &name, text),
                })
            }
        };
        written.unwrap_or_else(|| Err(unknown(&name, &self.fields(item, part))))
    }

    pub fn field(&self, item: &VaultItem, part: Part, name: &str) -> Result<Field> {
        let (name, fields) = (usual_name(name), self.fields(item, part));
        let is_named = |it: &&Field| it.name == name || it.name.strip_suffix(".1") == Some(&name);
        let found = fields.iter().find(is_named).cloned();
        found.ok_or_else(|| unknown(&name, &fields))
    }

    fn read<T>(&self, specs: &[Spec<T>], source: &T) -> Vec<Field> {
        let (mut fields, mut is_advanced) = (Vec::new(), false);
        for spec in specs {
            is_advanced |= !spec.heading.is_empty();
            for (value, number) in (spec.get)(source).into_iter().zip(1..) {
                let (name, label) = match spec.kind {
                    Kind::Series => (
                        format!("{}.{number}", spec.name),
                        format!("{} {number}", spec.label),
                    ),
                    _ => (spec.name.to_owned(), spec.label.to_owned()),
                };
                fields.push(Field {
                    name,
                    label,
                    help: if number == 1 { spec.help } else { "" },
                    heading: if number == 1 { spec.heading } else { "" },
                    is_advanced,
                    input: self.input(spec.kind, &value),
                    value,
                });
            }
        }
        fields
    }

    /// `None` if the name is none of these.
    fn write<T>(
        &self,
        specs: &[Spec<T>],
        to: &mut T,
        name: &str,
        text: &str,
    ) -> Option<Result<()>> {
        let (name, number) = name.split_once('.').unwrap_or((name, "1"));
        let spec = specs.iter().find(|spec| spec.name == name)?;
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        (spec.get)(to).get(index)?;
        let written = self
            .checked(spec.kind, text)
            .and_then(|text| (spec.set)(to, index, &text));
        Some(written.map_err(|fault| Error::request(format!("{} {fault}.", spec.label))))
    }

    /// The text in its usual form, or the end of a sentence about what is wrong with it.
    fn checked(&self, kind: Kind, text: &str) -> Result<String, String> {
        if text.len() > limits::REPLY {
            return Err(format!("cannot be longer than {} MiB", limits::REPLY >> 20));
        }
        let trimmed = text.trim();
        let is_long = |line: &str| line.trim().chars().count() > limits::NAME;
        let options = self.options(kind);
        let option = |word: &str| {
            let word = word.trim().to_lowercase();
            let same = |value: &str| value.replace('_', "-") == word.replace('_', "-");
            let found = options.iter().find(|(value, _)| same(value));
            found.map(|(value, _)| value.clone()).ok_or_else(|| {
                let values = options.iter().map(|(value, _)| format!("{value:?}"));
                format!("must be one of {}", Vec::from_iter(values).join(", "))
            })
        };
        match kind {
            Kind::Name if trimmed.is_empty() => Err("cannot be blank".to_owned()),
            Kind::Name | Kind::Line if trimmed.contains('\n') || is_long(trimmed) => Err(format!(
                "must be one line of up to {} characters",
                limits::NAME
            )),
            Kind::List if trimmed.lines().any(is_long) => Err(format!(
                "must have one on each line, of up to {} characters",
                limits::NAME
            )),
            Kind::Prose | Kind::Series => Ok(text.to_owned()),
            Kind::One(_) | Kind::Pack => option(trimmed),
            Kind::Several(_) => {
                let words = trimmed.split([',', '\n']).filter(|w| !w.trim().is_empty());
                Ok(words.map(option).collect::<Result<Vec<_>, _>>()?.join("\n"))
            }
            _ => Ok(trimmed.to_owned()),
        }
    }

    /// Values and their labels.
    fn options(&self, kind: Kind) -> Vec<(String, String)> {
        let own = |(value, label): (&str, &str)| (value.to_owned(), label.to_owned());
        match kind {
            Kind::One(options) | Kind::Several(options) => {
                options.iter().copied().map(own).collect()
            }
            Kind::Pack => {
                let catalog = self.0.catalog();
                let packs = catalog.packs.values().map(|pack| (&*pack.id, &*pack.name));
                let any = [("", "By the size of the cast")];
                any.into_iter().chain(packs).map(own).collect()
            }
            _ => Vec::new(),
        }
    }

    fn input(&self, kind: Kind, text: &str) -> Input {
        let alternative = |(value, label): (String, String)| Alternative {
            chosen: text.split('\n').any(|chosen| chosen == value),
            value,
            label,
        };
        let alternatives = self.options(kind).into_iter().map(alternative).collect();
        match kind {
            Kind::Name | Kind::Line => Input::Line,
            Kind::Prose | Kind::Series => Input::Prose,
            Kind::Number => Input::Number,
            Kind::Toggle => Input::Toggle,
            Kind::List | Kind::Keys => Input::List,
            Kind::One(_) | Kind::Pack => Input::One(alternatives),
            Kind::Several(_) => Input::Several(alternatives),
        }
    }
}

fn usual_name(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "-")
}

fn unknown(name: &str, fields: &[Field]) -> Error {
    let names = Vec::from_iter(fields.iter().map(|field| field.name.as_str()));
    let names = names.join(", ");
    Error::request(format!(
        "There is no field {name:?} here. Use one of: {names}."
    ))
}

fn entry_at(item: &mut VaultItem, index: usize) -> Result<&mut LoreEntry> {
    let missing = Error::request(format!("{} has no entry {}.", item.name, index + 1));
    if index >= item.lore().len() {
        return Err(missing);
    }
    let entry = item.lore_mut().and_then(|lore| lore.get_mut(index));
    entry.ok_or(missing)
}
