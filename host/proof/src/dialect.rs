//! Which English is meant.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    American,
    Australian,
    British,
    Canadian,
    Indian,
}

impl Dialect {
    pub const ALL: [Self; 5] = [
        Self::American,
        Self::Australian,
        Self::British,
        Self::Canadian,
        Self::Indian,
    ];

    pub fn of_system() -> Self {
        Self::of_locales(sys_locale::get_locales())
    }

    /// That of the first English among tags such as `en-GB`, or else American.
    pub fn of_locales(tags: impl IntoIterator<Item = String>) -> Self {
        let region = tags.into_iter().find_map(|tag| {
            let tag = tag.to_lowercase();
            Some(tag.strip_prefix("en-")?.split('-').next()?.to_owned())
        });
        match region.as_deref() {
            Some("au" | "nz") => Self::Australian,
            Some("gb" | "ie" | "za" | "sg" | "hk" | "ng" | "ke") => Self::British,
            Some("ca") => Self::Canadian,
            Some("in") => Self::Indian,
            _ => Self::American,
        }
    }

    pub(crate) fn for_harper(self) -> harper_core::Dialect {
        match self {
            Self::American => harper_core::Dialect::American,
            Self::Australian => harper_core::Dialect::Australian,
            Self::British => harper_core::Dialect::British,
            Self::Canadian => harper_core::Dialect::Canadian,
            Self::Indian => harper_core::Dialect::Indian,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut all = Self::ALL.into_iter();
        all.find(|dialect| dialect.to_string().eq_ignore_ascii_case(name))
            .ok_or("write american, australian, british, canadian or indian")
    }
}
