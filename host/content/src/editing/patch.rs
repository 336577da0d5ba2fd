//! The smallest changes that give a file one new value, and making them in YAML text.

use serde_json::Value;
use yaml_edit::{AsYaml, Mapping, ScalarValue, Sequence, YamlFile, YamlNode};

use super::document::{Step, value_at};

/// Longer text, or a longer list, gets lines of its own.
const ONE_LINE: usize = 80;

/// A change to a value whose list or mapping exists.
pub(super) struct Patch {
    route: Vec<Step>,
    change: Change,
}

enum Change {
    Set(Value),
    Insert(Value),
    Remove,
}

pub(super) fn is_blank(value: &Value) -> bool {
    match value {
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
        other => other.is_null(),
    }
}

impl Patch {
    /// `None` if something of another shape is in the way.
    pub fn plan(top: &Value, route: &[Step], new: Option<Value>) -> Option<Vec<Self>> {
        let patch = |route: &[Step], change| {
            Some(vec![Self {
                route: route.to_vec(),
                change,
            }])
        };
        let Some((step, above)) = route.split_last() else {
            return patch(route, Change::Set(new?));
        };
        let parent = value_at(top, above).filter(|parent| !is_blank(parent));
        match (parent, value_at(top, route), new) {
            (_, None, None) => Some(Vec::new()),
            // A key goes with the last thing under it.
            (Some(Value::Object(entries)), _, None)
                if entries.len() == 1 && matches!(above.last(), Some(Step::Key(_))) =>
            {
                Self::plan(top, above, None)
            }
            (_, _, None) => patch(route, Change::Remove),
            (_, Some(old), Some(new)) if *old == new => Some(Vec::new()),
            (_, Some(Value::Array(old)), Some(Value::Array(new))) if !old.is_empty() => {
                Some(Self::between(route, old, &new))
            }
            (_, Some(_), Some(new)) => patch(route, Change::Set(new)),
            (parent, None, Some(new)) => match (parent, step) {
                (Some(Value::Object(_)), Step::Key(_)) => patch(route, Change::Set(new)),
                (Some(Value::Array(items)), Step::Index(index)) if *index == items.len() => {
                    patch(route, Change::Insert(new))
                }
                (None, Step::Key(key)) => {
                    Self::plan(top, above, Some(Value::from_iter([(key, new)])))
                }
                (None, Step::Index(0)) => Self::plan(top, above, Some(Value::from_iter([new]))),
                _ => None,
            },
        }
    }

    /// Leaves alone the items that both lists start and end with, and so their comments.
    fn between(list: &[Step], old: &[Value], new: &[Value]) -> Vec<Self> {
        let same = |(old, new): &(&Value, &Value)| old == new;
        let start = old.iter().zip(new).take_while(same).count();
        let (old, new) = (&old[start..], &new[start..]);
        let end = old
            .iter()
            .rev()
            .zip(new.iter().rev())
            .take_while(same)
            .count();
        let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);
        let at = |index: usize, change| Self {
            route: [list, &[Step::Index(start + index)]].concat(),
            change,
        };
        let written = new
            .iter()
            .enumerate()
            .filter_map(|(index, item)| match old.get(index) {
                Some(old) if old == item => None,
                Some(_) => Some(at(index, Change::Set(item.clone()))),
                None => Some(at(index, Change::Insert(item.clone()))),
            });
        let removed = (new.len()..old.len()).map(|_| at(new.len(), Change::Remove));
        written.chain(removed).collect()
    }

    pub fn apply(&self, top: &mut Value) -> Option<()> {
        let Some((step, above)) = self.route.split_last() else {
            *top = self.new_value()?.clone();
            return Some(());
        };
        let parent = above.iter().try_fold(top, |value, step| match step {
            Step::Key(key) => value.get_mut(key),
            Step::Index(index) => value.get_mut(index),
        })?;
        match (parent, step, &self.change) {
            (Value::Object(entries), Step::Key(key), Change::Set(new)) => {
                drop(entries.insert(key.clone(), new.clone()))
            }
            (Value::Object(entries), Step::Key(key), Change::Remove) => {
                drop(entries.shift_remove(key))
            }
            (Value::Array(items), Step::Index(index), change) => match change {
                Change::Set(new) => *items.get_mut(*index)? = new.clone(),
                Change::Insert(new) => items.insert(*index, new.clone()),
                Change::Remove => drop(items.remove(*index)),
            },
            _ => return None,
        }
        Some(())
    }

    fn new_value(&self) -> Option<&Value> {
        match &self.change {
            Change::Set(new) | Change::Insert(new) => Some(new),
            Change::Remove => None,
        }
    }
}

/// `None` where the text has an alias or a tag in place of what a patch expects.
pub(super) fn apply_to_yaml(text: &str, patches: &[Patch]) -> Option<String> {
    let file: YamlFile = text.parse().ok()?;
    let top = file.document().and_then(|document| {
        let mapping = document.as_mapping().map(YamlNode::Mapping);
        mapping.or_else(|| document.as_sequence().map(YamlNode::Sequence))
    });
    for patch in patches {
        let Some((step, above)) = patch.route.split_last() else {
            return fill_blank(text, top.as_ref(), patch.new_value()?);
        };
        let parent = above
            .iter()
            .try_fold(top.clone()?, |node, step| inside(&node, step))?;
        match (&patch.change, step) {
            (Change::Set(new), _) => put(&parent, step, new, false)?,
            (Change::Insert(new), _) => put(&parent, step, new, true)?,
            (Change::Remove, Step::Key(key)) => drop(parent.as_mapping()?.remove(key)),
            (Change::Remove, Step::Index(index)) => drop(parent.as_sequence()?.remove(*index)),
        }
    }
    Some(file.to_string())
}

/// Gives its first value to a file that has only comments, and perhaps `[]`.
fn fill_blank(text: &str, empty: Option<&YamlNode>, new: &Value) -> Option<String> {
    let mut text = text.to_owned();
    if let Some(range) = empty.map(YamlNode::byte_range) {
        text.replace_range(range.start as usize..range.end as usize, "");
    }
    let comments = text.trim_end();
    let gap = if comments.is_empty() { "" } else { "\n" };
    Some(format!(
        "{comments}{gap}{}",
        serde_saphyr::to_string(new).ok()?
    ))
}

fn inside(node: &YamlNode, step: &Step) -> Option<YamlNode> {
    match step {
        Step::Key(key) => node.get(key),
        Step::Index(index) => node.get_item(*index),
    }
}

fn put(parent: &YamlNode, step: &Step, new: &Value, insert: bool) -> Option<()> {
    let place = |node: &dyn AsYaml| {
        match step {
            Step::Key(key) => parent.as_mapping()?.set(key, node),
            Step::Index(index) if insert => parent.as_sequence()?.insert(*index, node),
            Step::Index(index) => drop(parent.as_sequence()?.set(*index, node)),
        }
        Some(())
    };
    match new {
        Value::Null => None,
        Value::Bool(on) => place(on),
        Value::Number(number) => place(&number.as_i64()?),
        Value::String(text) if text.contains('\n') => place(&ScalarValue::literal(text)),
        Value::String(text) if text.chars().count() > ONE_LINE => place(&ScalarValue::folded(text)),
        Value::String(text) => place(text),
        Value::Array(items) => {
            let is_short = items.iter().all(Value::is_string) && new.to_string().len() <= ONE_LINE;
            place(&if is_short {
                Sequence::new_flow()
            } else {
                Sequence::new_pending_block()
            })?;
            let mut items = items.iter().enumerate();
            items.try_for_each(|(index, item)| {
                put(&inside(parent, step)?, &Step::Index(index), item, true)
            })
        }
        Value::Object(entries) => {
            place(&Mapping::new_pending_block())?;
            let mut entries = entries.iter();
            entries.try_for_each(|(key, value)| {
                put(&inside(parent, step)?, &Step::key(key), value, false)
            })
        }
    }
}
