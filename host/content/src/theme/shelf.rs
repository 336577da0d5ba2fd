//! The themes under a library's roots. Each is parsed only when it is asked for.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Theme;
use crate::catalog::scan;
use crate::ids::id_from;
use crate::source::format_of;
use crate::{Broken, Kind, NotFound, Problems, Source};

pub struct Themes(BTreeMap<String, Result<(Source, PathBuf), Problems>>);

impl Themes {
    /// Lists `themes/` under each root. A theme replaces any earlier one of its id.
    pub fn under(roots: &[&Source]) -> Self {
        let listed = roots.iter().flat_map(|root| {
            scan(root, Kind::Theme, |parent, name| {
                let place = || (Theme::identify(name), Ok((parent.clone(), name.to_owned())));
                (format_of(name) == "yaml").then(place)
            })
        });
        Self(listed.collect())
    }

    pub fn get(&self, written: &str) -> Result<Theme, NotFound> {
        let known = self.0.keys().map(String::as_str);
        let place = self.0.get(&id_from(written));
        let place = place.ok_or_else(|| NotFound::unknown(Kind::Theme, written, known))?;
        load(place).map_err(NotFound::Broken)
    }

    /// Those that can be used and those that cannot, by id.
    pub fn all(&self) -> (Vec<Theme>, Vec<Broken>) {
        let (mut sound, mut broken) = (Vec::new(), Vec::new());
        for (id, place) in &self.0 {
            match load(place) {
                Ok(theme) => sound.push(theme),
                Err(problems) => broken.push(Broken {
                    kind: Kind::Theme,
                    id: id.clone(),
                    problems,
                }),
            }
        }
        (sound, broken)
    }
}

fn load(place: &Result<(Source, PathBuf), Problems>) -> Result<Theme, Problems> {
    let (folder, file) = place.as_ref().map_err(Problems::clone)?;
    Theme::load(folder, file)
}
