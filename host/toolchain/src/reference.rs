//! The reference, written from the contract's own comments.

use std::collections::BTreeSet;
use std::path::Path;

use wit_parser::{
    Docs, Function, Handle, InterfaceId, PackageId, Resolve, Type, TypeDefKind, TypeId, TypeOwner,
    WorldItem,
};

use crate::BuildError;

const PREFACE: &str = "\
This page is generated from the comments of the contract, in `wit/`. Names are as WIT spells them. In
Rust and Python, `follow-up` is `follow_up` and the type `turn-kind` is `TurnKind`. Each interface is a
module of `footlight_sdk`, whose `data`, `settings`, `templates` and `models` take and give Serde types.
`cargo doc --open` in a plugin's folder shows the SDK itself.";

pub struct Reference {
    /// Markdown.
    pub page: String,
    /// The items that have no comment, such as `story.page.limit`.
    pub undocumented: Vec<String>,
}

impl Reference {
    /// Reads a folder of WIT files.
    pub fn of(wit: &Path) -> Result<Self, BuildError> {
        let mut resolve = Resolve::new();
        let (package, _) = resolve
            .push_dir(wit)
            .map_err(|error| BuildError::Invalid(wit.to_owned(), format!("{error:#}")))?;
        let mut writer = Writer {
            resolve: &resolve,
            blocks: Vec::new(),
            undocumented: Vec::new(),
        };
        writer.package(package);
        Ok(Self {
            page: writer.blocks.join("\n\n") + "\n",
            undocumented: writer.undocumented,
        })
    }
}

struct Writer<'a> {
    resolve: &'a Resolve,
    blocks: Vec<String>,
    undocumented: Vec<String>,
}

impl Writer<'_> {
    fn package(&mut self, id: PackageId) {
        let resolve = self.resolve;
        let package = &resolve.packages[id];
        let about = self.comment(&package.name.to_string(), &package.docs);
        let title = format!("# Reference: `{}`", package.name);
        self.blocks.extend([title, about, PREFACE.to_owned()]);

        let worlds = || package.worlds.values().map(|&id| &resolve.worlds[id]);
        let exported: BTreeSet<_> = worlds()
            .flat_map(|world| world.exports.values())
            .filter_map(|item| match item {
                WorldItem::Interface { id, .. } => Some(*id),
                _ => None,
            })
            .collect();
        let group_of = |id: InterfaceId| match resolve.interfaces[id].functions.len() {
            _ if exported.contains(&id) => "Exports",
            0 => "Shared types",
            _ => "Imports",
        };
        let mut interfaces: Vec<_> = package.interfaces.iter().collect();
        interfaces.sort();
        let groups = ["Exports", "Imports", "Shared types"].map(|group| {
            let members = interfaces.iter().filter(|(_, id)| group_of(**id) == group);
            (group, members.collect::<Vec<_>>())
        });
        for (group, members) in &groups {
            let rows = members.iter().map(|(name, id)| {
                let about = resolve.interfaces[**id].docs.contents.as_deref();
                let summary = about.and_then(|about| about.split("\n\n").next());
                [
                    format!("[`{name}`](#{name})"),
                    summary.unwrap_or_default().to_owned(),
                ]
            });
            self.blocks.push(table([group, "For"], rows));
        }
        for (name, id) in groups.iter().flat_map(|(_, members)| members) {
            self.interface(name, **id);
        }

        let mut rows: Vec<_> = worlds()
            .map(|world| [code(&world.name), self.comment(&world.name, &world.docs)])
            .collect();
        rows.sort();
        let worlds = table(["World", "For"], rows);
        self.blocks.extend(["## Worlds".to_owned(), worlds]);
    }

    fn interface(&mut self, name: &str, id: InterfaceId) {
        let interface = &self.resolve.interfaces[id];
        let about = self.comment(name, &interface.docs);
        self.blocks.extend([format!("## {name}"), about]);
        for function in interface.functions.values() {
            self.function(name, function);
        }
        for (item, &id) in &interface.types {
            self.definition(&format!("{name}.{item}"), id);
        }
    }

    fn function(&mut self, interface: &str, function: &Function) {
        let path = format!("{interface}.{}", function.name);
        let parameters = function.params.iter();
        let parameters: Vec<_> = parameters
            .map(|parameter| format!("{}: {}", parameter.name, self.spell(parameter.ty)))
            .collect();
        let result = function.result.map(|ty| format!(" -> {}", self.spell(ty)));
        let signature = format!(
            "```wit\n{}: func({}){}\n```",
            function.name,
            parameters.join(", "),
            result.unwrap_or_default()
        );
        let about = self.comment(&path, &function.docs);
        self.blocks
            .extend([format!("### `{path}`"), signature, about]);
    }

    fn definition(&mut self, path: &str, id: TypeId) {
        let definition = &self.resolve.types[id];
        let (heading, members): (_, Vec<(&String, Option<Type>, &Docs)>) = match &definition.kind {
            // Brought in by `use`, and described where it is defined.
            TypeDefKind::Type(Type::Id(source))
                if ![definition.owner, TypeOwner::None]
                    .contains(&self.resolve.types[*source].owner) =>
            {
                return;
            }
            TypeDefKind::Record(record) => {
                let fields = record.fields.iter();
                (
                    "Field",
                    fields.map(|f| (&f.name, Some(f.ty), &f.docs)).collect(),
                )
            }
            TypeDefKind::Variant(variant) => {
                let cases = variant.cases.iter();
                ("Case", cases.map(|c| (&c.name, c.ty, &c.docs)).collect())
            }
            TypeDefKind::Enum(choice) => {
                let cases = choice.cases.iter();
                ("Case", cases.map(|c| (&c.name, None, &c.docs)).collect())
            }
            TypeDefKind::Flags(flags) => {
                let flags = flags.flags.iter();
                ("Flag", flags.map(|f| (&f.name, None, &f.docs)).collect())
            }
            _ => ("", Vec::new()),
        };
        let about = self.comment(path, &definition.docs);
        let kind = self.spell_kind(&definition.kind);
        self.blocks
            .extend([format!("### `{path}` ({kind})"), about]);
        let mut rows = Vec::new();
        for (name, ty, docs) in members {
            let typed = ty.map_or(name.clone(), |ty| format!("{name}: {}", self.spell(ty)));
            rows.push([code(&typed), self.comment(&format!("{path}.{name}"), docs)]);
        }
        if !rows.is_empty() {
            self.blocks.push(table([heading, "Meaning"], rows));
        }
    }

    fn comment(&mut self, path: &str, docs: &Docs) -> String {
        let text = docs.contents.as_deref().unwrap_or_default().trim();
        if text.is_empty() {
            self.undocumented.push(path.to_owned());
        }
        text.to_owned()
    }

    fn spell(&self, ty: Type) -> String {
        match ty {
            Type::Id(id) => {
                let definition = &self.resolve.types[id];
                let name = definition.name.clone();
                name.unwrap_or_else(|| self.spell_kind(&definition.kind))
            }
            primitive => format!("{primitive:?}").to_lowercase(),
        }
    }

    fn spell_kind(&self, kind: &TypeDefKind) -> String {
        let parameters = match kind {
            TypeDefKind::Type(ty) => return self.spell(*ty),
            TypeDefKind::Handle(Handle::Own(id)) => return self.spell(Type::Id(*id)),
            TypeDefKind::Handle(Handle::Borrow(id)) => vec![Some(Type::Id(*id))],
            TypeDefKind::Option(ty) | TypeDefKind::List(ty) => vec![Some(*ty)],
            TypeDefKind::Tuple(tuple) => tuple.types.iter().copied().map(Some).collect(),
            TypeDefKind::Result(result) => vec![result.ok, result.err],
            other => return other.as_str().to_owned(),
        };
        let spell = |ty: Option<Type>| ty.map_or("_".to_owned(), |ty| self.spell(ty));
        let parameters: Vec<_> = parameters.into_iter().map(spell).collect();
        format!("{}<{}>", kind.as_str(), parameters.join(", "))
    }
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn table([left, right]: [&str; 2], rows: impl IntoIterator<Item = [String; 2]>) -> String {
    let row = |[name, about]: [String; 2]| {
        let about = about.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("\n| {name} | {} |", about.replace('|', "\\|"))
    };
    let rows: String = rows.into_iter().map(row).collect();
    format!("| {left} | {right} |\n|---|---|{rows}")
}
