//! Where llama-server, the hub and the catalogue are.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Listing, LocalError, Result, catalogue};

const PROGRAM: &str = "llama-server";
/// On Apple's own processors, and on Intel's.
const HOMEBREW: [&str; 2] = ["/opt/homebrew/bin", "/usr/local/bin"];

/// What is `None` is the usual one.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub llama_server: Option<PathBuf>,
    pub hub: Option<String>,
    pub catalogue: Option<Vec<Listing>>,
}

impl Options {
    /// From `FOOTLIGHT_LLAMA_SERVER`, `HF_ENDPOINT` and `FOOTLIGHT_CATALOGUE`.
    pub fn read() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let catalogue = variable("FOOTLIGHT_CATALOGUE");
        let options = Self {
            llama_server: variable("FOOTLIGHT_LLAMA_SERVER").map(PathBuf::from),
            hub: variable("HF_ENDPOINT").map(|hub| hub.to_string_lossy().into_owned()),
            catalogue: None,
        };
        match catalogue {
            Some(path) => options.with_catalogue(Path::new(&path)),
            None => Ok(options),
        }
    }

    /// Offers the models in a file like `catalogue.toml`, instead of those.
    pub fn with_catalogue(mut self, path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).map_err(|error| error.to_string());
        let listings = text.and_then(|text| catalogue::parse(&text));
        self.catalogue = Some(listings.map_err(|cause| LocalError::Catalogue {
            path: path.to_owned(),
            cause,
        })?);
        Ok(self)
    }

    pub fn listings(&self) -> &[Listing] {
        self.catalogue.as_deref().unwrap_or(catalogue::shipped())
    }

    pub fn find_llama_server(&self) -> Result<PathBuf> {
        if let Some(named) = &self.llama_server {
            return which::which(named).map_err(|_| LocalError::NotAProgram(named.clone()));
        }
        let beside = env::current_exe().map(|own| own.with_file_name(PROGRAM));
        let cache = env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty());
        let cache = cache
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".cache")));
        let set_up = cache.map(|cache| cache.join("footlight/llama/bin").join(PROGRAM));
        // A Mac app that is opened from the Finder does not have Homebrew on its PATH.
        let homebrew = HOMEBREW.iter().filter(|_| cfg!(target_os = "macos"));
        let homebrew = homebrew.map(|folder| Path::new(folder).join(PROGRAM));
        let places = [beside.ok(), Some(PROGRAM.into()), set_up];
        let mut places = places.into_iter().flatten().chain(homebrew);
        places
            .find_map(|place| which::which(place).ok())
            .ok_or(LocalError::NoServer)
    }
}
