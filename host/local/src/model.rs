//! A model as the player sees it, and whether it suits this computer.

use std::sync::LazyLock;

use serde::Serialize;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::Listing;

/// For a model that is not in the catalogue. llama-server lowers it to what the model can take.
pub const USUAL_CONTEXT: u32 = 16_384;
const GB: u64 = 1_000_000_000;
/// No model smaller than this keeps a story straight.
const TINY: u64 = GB / 2;
/// For the system and the player's other programs.
const SPARE: u64 = 2 * GB;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LocalModel {
    /// What the player types: the catalogue's id, or else the file's name.
    pub id: String,
    /// Its name in the models folder, which is what a profile calls it.
    pub file: String,
    pub name: String,
    pub about: String,
    /// In bytes.
    pub size: u64,
    pub licence: Option<String>,
    /// The tokens that it is started with, unless a profile says otherwise.
    pub context: Option<u32>,
    /// About how many bytes it takes to run.
    pub memory: u64,
    pub presence: Presence,
    pub fit: Fit,
    /// Too small to tell a story well.
    pub for_trying: bool,
    pub in_catalogue: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Absent,
    /// With the bytes that have arrived.
    Partial(u64),
    Present,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    Suggested,
    Fits,
    TooLarge,
}

impl LocalModel {
    /// Whether this is its id or its file's name.
    pub fn is_called(&self, name: &str) -> bool {
        self.id == name || self.file == name
    }

    pub(crate) fn listed(listing: &Listing, presence: Presence, computer: u64) -> Self {
        let memory = bytes(listing.memory);
        Self {
            id: listing.id.clone(),
            file: listing.file.clone(),
            name: listing.name.clone(),
            about: listing.about.clone(),
            size: listing.size,
            licence: Some(listing.licence.clone()),
            context: Some(listing.context),
            memory,
            presence,
            fit: fit(memory, computer),
            for_trying: listing.size < TINY,
            in_catalogue: true,
        }
    }

    /// Without a size, it is a link to a file that has gone.
    pub(crate) fn own(file: &str, size: Option<u64>, computer: u64) -> Self {
        let weights = size.unwrap_or(0);
        // The context and the working buffers add about this much.
        let memory = weights + (weights / 2).min(4 * GB);
        Self {
            id: file.to_owned(),
            file: file.to_owned(),
            name: file.trim_end_matches(".gguf").to_owned(),
            about: match size {
                Some(_) => String::new(),
                None => "Its file has been moved or deleted.".to_owned(),
            },
            size: weights,
            licence: None,
            context: None,
            memory,
            presence: size.map_or(Presence::Absent, |_| Presence::Present),
            fit: fit(memory, computer),
            for_trying: size.is_some_and(|size| size < TINY),
            in_catalogue: false,
        }
    }
}

fn fit(needed: u64, computer: u64) -> Fit {
    match needed.saturating_add(SPARE) <= computer {
        true => Fit::Fits,
        false => Fit::TooLarge,
    }
}

pub(crate) fn bytes(gigabytes: f64) -> u64 {
    (gigabytes * GB as f64) as u64
}

/// This computer's memory in bytes, or its container's share.
pub(crate) fn memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(ram);
        let limits = system.cgroup_limits();
        limits.map_or(system.total_memory(), |limits| limits.total_memory)
    });
    *BYTES
}

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Such as "640 KB", "145 MB" or "4.9 GB".
pub fn size_in_words(bytes: u64) -> String {
    match bytes as f64 / 1e6 {
        _ if bytes < 999_000 => format!("{} KB", bytes.div_ceil(1000)),
        megabytes if megabytes < 9.95 => format!("{megabytes:.1} MB"),
        megabytes if megabytes < 999.5 => format!("{megabytes:.0} MB"),
        megabytes => format!("{:.1} GB", megabytes / 1e3),
    }
}
