//! A story's lore, with what it takes to answer plugins without going through all of it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use super::keys::KeyIndex;
use crate::macros::Macros;
use crate::{KeyHits, KnownTo, LoreEntry, Matching, RecordId, ScanSource, fold_name};

pub struct Lorebook {
    entries: Vec<LoreEntry>,
    by_id: HashMap<RecordId, usize>,
    /// Enabled ones: those that ignore the budget, and then the highest order first.
    pub(super) constants: Vec<usize>,
    pub(super) secrets: Vec<usize>,
    /// By folded title, key and alias. Made when it is first needed, which in most stories is never.
    names: OnceLock<HashMap<String, Vec<usize>>>,
    keys: KeyIndex,
    /// The most that an enabled entry asks to have scanned.
    pub scan_depth: u32,
    pub sources: BTreeSet<ScanSource>,
}

impl Lorebook {
    /// In keys, `{{user}}` stands for `player` and `{{char}}` for `character`.
    pub fn new(entries: Vec<LoreEntry>, player: &str, character: &str) -> Self {
        Self::with_macros(entries, |_| Macros {
            user: player,
            name: character,
            ..Macros::default()
        })
    }

    /// `macros` says what they stand for in the keys of entries that are known to these.
    pub fn with_macros<'a>(
        entries: Vec<LoreEntry>,
        macros: impl Fn(&KnownTo) -> Macros<'a>,
    ) -> Self {
        let expand = |entry: &LoreEntry, key: &str| match Macros::might_be_in(key) {
            true => macros(&entry.known_to).expand(key, &entry.id.0).text,
            false => key.to_owned(),
        };
        let indexes = |wanted: fn(&LoreEntry) -> bool| -> Vec<usize> {
            (0..entries.len())
                .filter(|i| wanted(&entries[*i]))
                .collect()
        };
        let mut constants = indexes(|entry| entry.activation.enabled && entry.activation.constant);
        constants.sort_by_key(|index| entries[*index].rank());
        let enabled = || {
            entries
                .iter()
                .map(|entry| &entry.activation)
                .filter(|a| a.enabled)
        };
        Self {
            by_id: entries
                .iter()
                .map(|entry| entry.id.clone())
                .zip(0..)
                .collect(),
            secrets: indexes(|entry| entry.secret),
            names: OnceLock::new(),
            keys: KeyIndex::new(&entries, expand),
            scan_depth: enabled().filter_map(|a| a.scan_depth).max().unwrap_or(0),
            sources: enabled().flat_map(|a| a.sources.iter().copied()).collect(),
            constants,
            entries,
        }
    }

    /// In their author's order.
    pub fn entries(&self) -> &[LoreEntry] {
        &self.entries
    }

    pub fn get(&self, id: &RecordId) -> Option<&LoreEntry> {
        self.by_id.get(id).map(|index| &self.entries[*index])
    }

    pub(super) fn place(&self, id: &RecordId) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn index_names(&self) -> &HashMap<String, Vec<usize>> {
        self.names.get_or_init(|| {
            let mut names = HashMap::<_, Vec<_>>::new();
            for (index, entry) in self.entries.iter().enumerate() {
                let own = entry.activation.keys.iter().chain(&entry.aliases);
                let own = BTreeSet::from_iter(own.chain([&entry.title]).map(|it| fold_name(it)));
                for name in own.into_iter().filter(|name| !name.is_empty()) {
                    names.entry(name).or_default().push(index);
                }
            }
            names
        })
    }

    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = &LoreEntry> + use<'_> {
        let indexes = self.index_names().get(&fold_name(name)).into_iter();
        indexes.flatten().map(|index| &self.entries[*index])
    }

    /// The entries with a key in any of the texts, the highest order first.
    pub fn scan(&self, texts: &[String], usual: Matching) -> Vec<(&LoreEntry, KeyHits)> {
        let found = self.keys.scan(texts, usual).into_iter();
        let mut found: Vec<_> = found.map(|(i, hits)| (&self.entries[i], hits)).collect();
        found.sort_by_key(|(entry, _)| Reverse(entry.order));
        found
    }
}
