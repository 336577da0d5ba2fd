//! Why a plugin that a layer names is not in the catalog.

use footlight_story::PluginId;

use crate::wording::{closest, quote};
use crate::{Catalog, Kind, Problems, WorldInfo};

pub(super) enum Absence<'a> {
    Disabled,
    Broken(&'a Problems),
    /// It comes with the world.
    Unapproved,
    /// With the installed plugin that may have been meant.
    Unknown(Option<&'a str>),
}

impl<'a> Absence<'a> {
    pub fn of(id: &PluginId, catalog: &'a Catalog, world: &WorldInfo) -> Self {
        if catalog.disabled.contains_key(id) {
            Self::Disabled
        } else if let Some(problems) = catalog.problems(Kind::Plugin, id.as_str()) {
            Self::Broken(problems)
        } else if world.carried.contains(id) {
            Self::Unapproved
        } else {
            let installed = catalog.plugins.keys().map(PluginId::as_str);
            Self::Unknown(closest(id.as_str(), installed))
        }
    }

    /// Whether it is the player's own doing, and so no mistake in a file that names the plugin.
    pub fn is_chosen(&self) -> bool {
        matches!(self, Self::Disabled | Self::Unapproved)
    }

    pub fn cause(&self, id: &PluginId) -> String {
        let state = match self {
            Self::Disabled => "is disabled",
            Self::Broken(_) => "is broken",
            Self::Unapproved => "comes with the world and needs your approval",
            Self::Unknown(_) => "is not installed",
        };
        format!("The plugin \"{id}\" {state}")
    }

    pub fn fix(&self, id: &PluginId) -> String {
        match self {
            Self::Disabled => format!(
                "Turn it back on with `footlight plugin enable {id}`, or on the Plugins screen."
            ),
            Self::Broken(problems) => format!("Correct its files.\n{problems}"),
            Self::Unapproved => format!(
                "Approve it on the Plugins screen, or with `footlight plugin install {id}`. If the \
                 world is not in this library, install the plugin from the world's folder."
            ),
            Self::Unknown(Some(meant)) => format!("Did you mean {}?", quote(meant)),
            Self::Unknown(None) => "Install it, or leave it out.".to_owned(),
        }
    }

    /// What a story that goes on without the plugin says.
    pub fn notice(&self, id: &PluginId) -> String {
        let ending = match self {
            Self::Disabled | Self::Unapproved => self.fix(id),
            Self::Broken(problems) => format!("Its data is kept.\n{problems}"),
            Self::Unknown(_) => "Its data is kept.".to_owned(),
        };
        format!(
            "{}, so the story goes on without it. {ending}",
            self.cause(id)
        )
    }
}
