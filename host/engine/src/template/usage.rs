//! Which variables a template reads and how, and values that would suit it.
//!
//! Liquid keeps its syntax tree to itself, so this reads the tags afresh.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::tags::{Step, Tag, Token, tags};

/// Loops within loops reach deeper than anything that a template is given.
const DEEPEST: usize = 16;
const SAMPLE_NUMBER: i64 = 3;

/// How a value is used. The fields of the outermost are the variables.
#[derive(Default)]
pub(crate) struct Usage {
    /// Where it is first read.
    pub line: u32,
    fields: BTreeMap<String, Usage>,
    item: Option<Box<Usage>>,
    /// A value that it is compared with, or a number if it is counted with.
    like: Option<Value>,
    is_shown: bool,
    is_tested: bool,
    is_measured: bool,
}

impl Usage {
    pub fn of(text: &str) -> Self {
        let mut usage = Self::default();
        usage.add(text);
        usage
    }

    pub fn add(&mut self, text: &str) {
        let mut reader = Reader {
            variables: self,
            assigned: BTreeMap::new(),
            loops: Vec::new(),
            cases: Vec::new(),
            line: 1,
        };
        tags(text).for_each(|tag| reader.read(&tag));
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.fields.iter().map(|(name, used)| (name.as_str(), used))
    }

    pub fn field(&mut self, name: &str) -> &mut Self {
        self.fields.entry(name.to_owned()).or_default()
    }

    /// Its fields and those of its items, at any depth.
    pub fn descendants(&self) -> Vec<(&str, &Self)> {
        let inner = self.fields.values().chain(self.item.as_deref());
        let deeper = inner.flat_map(Self::descendants);
        self.fields().chain(deeper).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.descendants().into_iter().map(|(name, _)| name)
    }

    /// A value of the shape that is expected, with only the fields that `exists` allows.
    pub fn sample(&self, label: &str, exists: &dyn Fn(&str) -> bool) -> Value {
        let fields: Vec<_> = self.fields().filter(|(name, _)| exists(name)).collect();
        if let Some(item) = &self.item {
            // Lists within lists would otherwise double at every level.
            let count = if label.contains(' ') { 1 } else { 2 };
            let items = (1..=count).map(|number| item.sample(&format!("{label} {number}"), exists));
            items.collect()
        } else if !fields.is_empty() {
            let field = |(name, used): (&str, &Self)| {
                (
                    name.to_owned(),
                    used.sample(&format!("{label}.{name}"), exists),
                )
            };
            Value::Object(fields.into_iter().map(field).collect())
        } else if let Some(like) = &self.like {
            like.clone()
        } else if self.is_measured && !self.is_shown {
            json!([format!("‹{label} 1›"), format!("‹{label} 2›")])
        } else if self.is_tested && !self.is_shown {
            true.into()
        } else {
            format!("‹{label}›").into()
        }
    }

    fn compare_with(&mut self, token: &Token) {
        match token {
            Token::Text(text) if !text.is_empty() => _ = self.like.get_or_insert(json!(text)),
            Token::Number => self.count(),
            _ => {}
        }
    }

    fn count(&mut self) {
        self.like.get_or_insert(SAMPLE_NUMBER.into());
    }
}

/// Where a name leads among the variables. A value that the template made itself leads nowhere.
type Place<'a> = Option<Vec<Step<'a>>>;

struct Reader<'a, 'u> {
    variables: &'u mut Usage,
    assigned: BTreeMap<&'a str, Place<'a>>,
    loops: Vec<(&'a str, Place<'a>)>,
    /// What each open `case` is about.
    cases: Vec<Place<'a>>,
    line: u32,
}

impl<'a> Reader<'a, '_> {
    fn read(&mut self, tag: &Tag<'a>) {
        self.line = tag.line;
        match (tag.name, tag.tokens.as_slice()) {
            ("", tokens) => _ = self.expression(tokens, true),
            ("assign", [name, _, tokens @ ..]) => {
                let place = self.expression(tokens, false);
                self.assigned.insert(name.word(), place);
            }
            ("capture", [name]) => _ = self.assigned.insert(name.word(), None),
            ("for", [name, _, list, ..]) => {
                let mut place = self.place(list);
                place.iter_mut().for_each(|path| path.push(Step::Item));
                self.reach(&place);
                self.loops.push((name.word(), place));
            }
            ("endfor", _) => _ = self.loops.pop(),
            ("case", [subject]) => {
                let place = self.place(subject);
                self.reach(&place);
                self.cases.push(place);
            }
            ("when", [first, ..]) => {
                let subject = self.cases.last().cloned().flatten();
                if let Some(used) = self.reach(&subject) {
                    used.compare_with(first);
                }
            }
            ("endcase", _) => _ = self.cases.pop(),
            ("if" | "elsif" | "unless", tokens) => {
                let tests = tokens.split(|token| matches!(token.word(), "and" | "or"));
                tests.for_each(|test| self.test(test));
            }
            _ => {}
        }
    }

    fn test(&mut self, tokens: &[Token<'a>]) {
        match tokens {
            [alone] => {
                if let Some(used) = self.value(alone) {
                    used.is_tested = true;
                }
            }
            [left, operator, right] => {
                for (side, other) in [(left, right), (right, left)] {
                    let is_unwanted = *operator == Token::Symbol("!=") && *other != Token::Number;
                    if let Some(used) = self.value(side).filter(|_| !is_unwanted) {
                        used.compare_with(other);
                    }
                }
            }
            _ => {}
        }
    }

    /// Reads a value and its filters, and returns where the result leads.
    fn expression(&mut self, tokens: &[Token<'a>], is_shown: bool) -> Place<'a> {
        let mut parts = tokens.split(|token| *token == Token::Symbol("|"));
        let mut place = self.place(parts.next()?.first()?);
        for (filter, arguments) in parts.filter_map(<[_]>::split_first) {
            arguments.iter().for_each(|token| self.show(token));
            let key = arguments.get(1).and_then(Token::text).map(Step::Field);
            let within = |steps: &[Option<Step<'a>>]| -> Place<'a> {
                let steps = steps.iter().flatten().copied();
                Some(place.clone()?.into_iter().chain(steps).collect())
            };
            let item = Some(Step::Item);
            match filter.word() {
                "default" => {}
                "where" | "sort" | "reverse" | "compact" | "concat" => {
                    self.reach(&within(&[item, key]));
                }
                "first" | "last" => place = within(&[item]),
                name => {
                    let input = match name {
                        "join" => within(&[item]),
                        "map" => within(&[item, key]),
                        _ => place,
                    };
                    match (self.reach(&input), name) {
                        (None, _) => {}
                        (Some(used), "size") => used.is_measured = true,
                        (
                            Some(used),
                            "plus" | "minus" | "times" | "divided_by" | "modulo" | "round"
                            | "at_least" | "at_most",
                        ) => used.count(),
                        (Some(used), _) => used.is_shown = true,
                    }
                    place = None;
                }
            }
        }
        if let Some(used) = self.reach(&place) {
            used.is_shown |= is_shown;
        }
        place
    }

    fn show(&mut self, token: &Token<'a>) {
        if let Some(used) = self.value(token) {
            used.is_shown = true;
        }
    }

    fn value(&mut self, token: &Token<'a>) -> Option<&mut Usage> {
        let place = self.place(token);
        self.reach(&place)
    }

    fn place(&mut self, token: &Token<'a>) -> Place<'a> {
        let Token::Path(name, steps) = token else {
            return None;
        };
        let in_loop = self.loops.iter().rev().find(|(known, _)| known == name);
        let mut path = match in_loop.map(|(_, place)| place).or(self.assigned.get(name)) {
            Some(place) => place.clone()?,
            None if *name == "forloop" && !self.loops.is_empty() => return None,
            None => vec![Step::Field(name)],
        };
        for step in steps {
            match step {
                Step::Field("first" | "last") => path.push(Step::Item),
                Step::Field("size") => {
                    self.reach(&Some(path))?.is_measured = true;
                    return None;
                }
                step => path.push(*step),
            }
        }
        Some(path).filter(|path| path.len() <= DEEPEST)
    }

    fn reach(&mut self, place: &Place<'a>) -> Option<&mut Usage> {
        let mut used = &mut *self.variables;
        for step in place.as_ref()?.iter().take(DEEPEST) {
            used = match step {
                Step::Field(name) => used.field(name),
                Step::Item => used.item.get_or_insert_default(),
            };
            if used.line == 0 {
                used.line = self.line;
            }
        }
        Some(used)
    }
}
