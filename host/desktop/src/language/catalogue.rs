//! The window's phrases in another language, for both `@tr` and `tr!`.
//! `tr::PoTranslator` will not do: given bytes instead of a path, it reads nothing.

use std::borrow::Cow;
use std::collections::HashMap;

use footlight_engine::content::{PoEntry, PoFault, read_po};

/// For a language with one plural form.
pub struct Catalogue {
    /// By their English. Those that share it differ in context or plural.
    entries: HashMap<String, Vec<PoEntry>>,
    /// The English of each translation.
    originals: HashMap<String, String>,
}

impl Catalogue {
    pub fn read(file: &[u8]) -> Result<Self, PoFault> {
        let (mut entries, mut originals) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for entry in read_po(file)? {
            if !entry.is_fuzzy && !entry.translation.is_empty() && !entry.english.is_empty() {
                let original = originals.entry(entry.translation.clone());
                original.or_insert_with(|| entry.english.clone());
                entries
                    .entry(entry.english.clone())
                    .or_default()
                    .push(entry);
            }
        }
        Ok(Self { entries, originals })
    }

    pub fn original(&self, translation: &str) -> Option<&str> {
        self.originals.get(translation).map(String::as_str)
    }

    fn find(&self, english: &str, plural: Option<&str>, context: Option<&str>) -> Option<&str> {
        let is_it =
            |it: &&PoEntry| it.plural.as_deref() == plural && it.context.as_deref() == context;
        Some(&self.entries.get(english)?.iter().find(is_it)?.translation)
    }
}

impl tr::Translator for Catalogue {
    fn translate<'a>(&'a self, english: &'a str, context: Option<&'a str>) -> Cow<'a, str> {
        self.find(english, None, context).unwrap_or(english).into()
    }

    fn ntranslate<'a>(
        &'a self,
        number: u64,
        singular: &'a str,
        plural: &'a str,
        context: Option<&'a str>,
    ) -> Cow<'a, str> {
        let english = if number == 1 { singular } else { plural };
        let found = self.find(singular, Some(plural), context);
        found.unwrap_or(english).into()
    }
}
