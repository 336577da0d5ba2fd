//! Editing a world as its author does: by section, row and label.

mod disk;
mod forms;
mod text;

use std::fs;

use footlight_content::editing::{Action, Draft, Field, Offers, Section};
use footlight_content::{Catalog, Problems, World};

use crate::library::Library;

struct Author {
    library: Library,
    draft: Draft,
}

impl Author {
    /// With the world `harbour`, and these files in it.
    fn with(files: &[(&str, &str)]) -> Self {
        let library = Library::new();
        for (file, text) in files {
            library.write(&format!("worlds/harbour/{file}"), text);
        }
        Self::of(library)
    }

    fn of(library: Library) -> Self {
        let mut catalog = Catalog::default();
        catalog.add(&library.source(""));
        let offers = Offers {
            packs: catalog.packs.into_values().collect(),
            plugins: catalog.plugins.into_values().collect(),
            prompts: [("host/begin".to_owned(), "Begin.\n".to_owned())].into(),
        };
        let draft = Draft::open(&library.path("worlds/harbour"), offers).unwrap();
        Self { library, draft }
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.draft.apply(action).unwrap();
        self
    }

    fn at(&mut self, section: Section, row: usize) -> &mut Self {
        self.act(Action::Show(section)).act(Action::Choose(row))
    }

    fn field(&mut self, label: &str) -> Field {
        let form = self.draft.view().form;
        let found = form.fields.iter().find(|field| field.label == label);
        found
            .unwrap_or_else(|| panic!("no {label} in {form:#?}"))
            .clone()
    }

    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        let target = self.field(label).target;
        self.act(Action::Set(target, text.to_owned()))
    }

    fn delete(&mut self) -> &mut Self {
        let whole = self.draft.view().form.whole.unwrap();
        self.act(Action::Delete(whole))
    }

    fn saved(&mut self, file: &str) -> String {
        self.draft.save().unwrap();
        fs::read_to_string(self.draft.folder().join(file)).unwrap()
    }

    fn load(&mut self) -> Result<World, Problems> {
        self.draft.save().unwrap();
        World::load(&self.library.source("worlds/harbour"))
    }

    fn write(&self, file: &str, text: &str) {
        self.library.write(&format!("worlds/harbour/{file}"), text);
    }
}
