//! Filling in the table's fields from a world's files, and from what the library offers.

use serde_json::Value;

use super::Draft;
use super::rows::{is_on, text_of};
use crate::editing::document::{Document, Step};
use crate::editing::patch::is_blank;
use crate::editing::table::{Kind, ON_OR_OFF, Spec};
use crate::editing::target::{Format, Spot};
use crate::editing::{Alternative, Field, Input, Section};
use crate::setting::parse_toggle;
use crate::{Manifest, SettingKind};

/// Values and their labels.
type Options = Vec<(String, String)>;

/// A field before it has a value.
struct Blank {
    route: Vec<Step>,
    label: String,
    hint: String,
    kind: Kind,
    options: Options,
}

impl Draft {
    /// The fields of one row, in a section whose file is YAML.
    pub(super) fn fields(&self, section: Section, row: usize) -> Vec<Field> {
        let document = self.document_of(section);
        let mut fields = Vec::new();
        if section == Section::PluginSettings {
            let plugin = self.adjustable_plugins().nth(row);
            for blank in plugin
                .into_iter()
                .flat_map(|plugin| self.settings(&plugin.manifest))
            {
                self.fill(&document, blank, &mut fields);
            }
        }
        let record = section
            .list()
            .map(|list| list.route(Some(row)))
            .unwrap_or_default();
        for spec in section.specs() {
            let first = fields.len();
            for blank in self.blanks(&document, &record, spec) {
                self.fill(&document, blank, &mut fields);
            }
            if let Some(field) = fields.get_mut(first) {
                field.heading = spec.heading;
            }
        }
        fields
    }

    fn blanks(&self, document: &Document, record: &[Step], spec: &Spec) -> Vec<Blank> {
        let routes: Vec<Vec<Step>> = spec
            .key
            .split('|')
            .map(|key| {
                record
                    .iter()
                    .cloned()
                    .chain(key.split('.').map(Step::key))
                    .collect()
            })
            .collect();
        let route = routes
            .iter()
            .find(|route| document.get(route).is_some())
            .unwrap_or(&routes[0]);
        let packs = || {
            self.offers
                .packs
                .iter()
                .map(|pack| (pack.id.clone(), pack.name.clone()))
        };
        let manifests = self.offers.plugins.iter().map(|plugin| &plugin.manifest);
        let options = match spec.kind {
            Kind::StatValues | Kind::Bonuses => return self.stats(document, record, route, spec),
            Kind::Choice(options) => owned(options),
            Kind::Pack => not_set().chain(packs()).collect(),
            Kind::Packs => packs().collect(),
            Kind::Plugins => manifests
                .map(|plugin| (plugin.id.to_string(), plugin.name.clone()))
                .collect(),
            _ => Vec::new(),
        };
        let (label, hint) = (spec.label.to_owned(), spec.hint.to_owned());
        vec![Blank {
            route: route.clone(),
            label,
            hint,
            kind: spec.kind,
            options,
        }]
    }

    /// A field for each stat that the record can have, or has in spite of that.
    fn stats(
        &self,
        document: &Document,
        record: &[Step],
        route: &[Step],
        spec: &Spec,
    ) -> Vec<Blank> {
        let playable = document
            .get(record)
            .is_some_and(|record| is_on(&record["playable"]));
        let stats = self.document_of(Section::Stats);
        let blank = |stat: &Value| {
            let name = Some(text_of(&stat["name"])).filter(|name| !name.is_empty())?;
            let route = with_key(document, route, name);
            let fits = match (spec.kind, text_of(&stat["of"]).to_lowercase().as_str()) {
                (Kind::Bonuses, _) => is_on(&stat["ability"]),
                (_, "story") => false,
                (_, "everyone") => true,
                (_, of) => playable != (of == "cast"),
            };
            let ranks = stat["options"]
                .as_array()
                .into_iter()
                .flatten()
                .map(text_of);
            let options: Options = not_set()
                .chain(ranks.map(|rank| (rank.to_owned(), rank.to_owned())))
                .collect();
            let (kind, hint) = match text_of(&stat["max"]) {
                _ if matches!(spec.kind, Kind::Bonuses) => (Kind::Number, spec.hint.to_owned()),
                "" if options.len() > 1 => (Kind::Choice(&[]), String::new()),
                "" => (Kind::Line, String::new()),
                max => (Kind::Number, format!("Up to {max}.")),
            };
            (fits || document.get(&route).is_some()).then(|| Blank {
                route,
                label: name.to_owned(),
                hint,
                kind,
                options,
            })
        };
        let stats = stats.get(&[]).and_then(Value::as_array);
        stats.into_iter().flatten().filter_map(blank).collect()
    }

    pub(super) fn settings_route(&self, plugin: &str, key: Option<&str>) -> Vec<Step> {
        let document = self.document_of(Section::PluginSettings);
        let keys = [Some("pluginSettings"), Some(plugin), key]
            .into_iter()
            .flatten();
        keys.fold(Vec::new(), |route, key| with_key(&document, &route, key))
    }

    fn settings(&self, manifest: &Manifest) -> Vec<Blank> {
        let blank = |setting: &crate::Setting| {
            let mut usual = setting.default.to_string();
            let (kind, options) = match &setting.kind {
                SettingKind::Toggle => (Kind::Choice(&[]), owned(ON_OR_OFF)),
                SettingKind::Integer { .. } => (Kind::Number, Vec::new()),
                SettingKind::Text { multiline: false } => (Kind::Line, Vec::new()),
                SettingKind::Text { multiline: true } => (Kind::Prose, Vec::new()),
                SettingKind::Choice(choices) => {
                    let choices = choices
                        .iter()
                        .map(|choice| (choice.value.clone(), choice.label.clone()));
                    (Kind::Choice(&[]), not_set().chain(choices).collect())
                }
            };
            if let Some((_, label)) = options.iter().find(|(value, _)| *value == usual) {
                usual.clone_from(label);
            }
            Blank {
                route: self.settings_route(manifest.id.as_str(), Some(&setting.key)),
                label: setting.label.clone(),
                hint: match usual.is_empty() {
                    true => setting.help.clone(),
                    false => format!("{} By default: {usual}.", setting.help)
                        .trim()
                        .to_owned(),
                },
                kind,
                options,
            }
        };
        manifest.settings.iter().map(blank).collect()
    }

    fn fill(&self, document: &Document, blank: Blank, fields: &mut Vec<Field>) {
        let Blank {
            route,
            label,
            hint,
            kind,
            options,
        } = blank;
        let mut add = |route: Vec<Step>, label: String, format: Format| {
            let shown = match document.get(&route).filter(|value| !is_blank(value)) {
                Some(value) => format.show(value),
                None => Some(String::new()),
            };
            let (input, value) = match shown {
                Some(value) => input(kind, &options, value),
                None => (Input::Beyond, String::new()),
            };
            let target = self.target(&document.file, Spot::Value(route, format));
            fields.push(Field {
                target,
                heading: "",
                label,
                hint: hint.clone(),
                input,
                value,
                finding: None,
            });
        };
        let translations = document.get(&route).and_then(Value::as_object);
        match (kind, translations) {
            (Kind::Line | Kind::Prose | Kind::Page, Some(texts)) if !texts.is_empty() => {
                for language in texts.keys() {
                    let route = [&route[..], &[Step::key(language)]].concat();
                    add(route, format!("{label} ({language})"), Format::Translation);
                }
            }
            (Kind::Number | Kind::Toggle(_) | Kind::Choice(_), _) => {
                add(route, label, Format::Typed)
            }
            (Kind::List | Kind::Packs | Kind::Plugins, _) => add(route, label, Format::List),
            (Kind::Keys, _) => add(route, label, Format::Keys),
            (Kind::Checklist, _) => add(route, label, Format::Checklist),
            _ => add(route, label, Format::Text),
        }
    }
}

fn input(kind: Kind, options: &Options, value: String) -> (Input, String) {
    let toggle = parse_toggle(value.trim()).ok();
    let input = match kind {
        Kind::Toggle(usual) => return (Input::Toggle, toggle.unwrap_or(usual).to_string()),
        Kind::Choice(_) | Kind::Pack => {
            let is_toggle = options.iter().any(|(value, _)| value == "true");
            let chosen = match toggle {
                Some(on) if is_toggle => on.to_string(),
                // The first option is what leaving the key out means.
                _ if value.trim().is_empty() => options
                    .first()
                    .map(|(first, _)| first.clone())
                    .unwrap_or_default(),
                _ => value.clone(),
            };
            Input::One(alternatives(options, [chosen.as_str()]))
        }
        Kind::Packs | Kind::Plugins => Input::Several(alternatives(options, value.lines())),
        Kind::List | Kind::Keys | Kind::Checklist => Input::List,
        Kind::Picture => Input::Picture(None),
        Kind::Number => Input::Number,
        Kind::Page => Input::Page,
        Kind::Line if !value.contains('\n') => Input::Line,
        _ => Input::Prose,
    };
    (input, value)
}

/// A chosen value that is not among the options joins them, so that it can be seen.
fn alternatives<'a>(
    options: &Options,
    chosen: impl IntoIterator<Item = &'a str>,
) -> Vec<Alternative> {
    let alternative = |value: &str, label: &str, chosen| Alternative {
        value: value.to_owned(),
        label: label.to_owned(),
        chosen,
    };
    let mut all: Vec<_> = options
        .iter()
        .map(|(value, label)| alternative(value, label, false))
        .collect();
    for value in chosen.into_iter().map(str::trim) {
        match all
            .iter_mut()
            .find(|known| known.value.eq_ignore_ascii_case(value))
        {
            Some(known) => known.chosen = true,
            None => all.push(alternative(value, value, true)),
        }
    }
    all
}

fn owned(options: &[(&str, &str)]) -> Options {
    options
        .iter()
        .map(|(value, label)| ((*value).to_owned(), (*label).to_owned()))
        .collect()
}

fn not_set() -> impl Iterator<Item = (String, String)> {
    owned(&ON_OR_OFF[..1]).into_iter()
}

/// A route one key longer, with that key in whatever letter case the file has it.
fn with_key(document: &Document, route: &[Step], key: &str) -> Vec<Step> {
    let mut keys = document
        .get(route)
        .and_then(Value::as_object)
        .into_iter()
        .flat_map(|entries| entries.keys());
    let written = keys.find(|written| written.to_lowercase() == key.to_lowercase());
    [route, &[Step::key(written.map_or(key, String::as_str))]].concat()
}
