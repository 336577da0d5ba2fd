//! Why a plugin is on or off, in a few words.

use std::fmt;

use super::Layer;
use super::selection::Selection;
use crate::Manifest;
use crate::wording::series;

/// Other plugins appear by their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// On, as this layer asks.
    Chosen(Layer),
    /// On, and the player cannot turn it off.
    Required,
    /// On, because that plugin requires it.
    NeededBy(String),
    /// Off, as this layer asks.
    TurnedOff(Layer),
    /// Off, and turning it on turns these off.
    Replaces(Vec<String>),
    /// Off, because it cannot run beside that plugin, which the world requires.
    Excluded(String),
    /// Off, and these would have to be on too.
    Needs(Vec<String>),
    /// Off, because nothing asks for it.
    Optional,
}

impl Reason {
    /// The reason, and whether the player is unable to switch the plugin.
    pub(super) fn of<'a>(manifest: &'a Manifest, selection: &Selection<'a>) -> (Self, bool) {
        if let Some(want) = selection.want(manifest) {
            let reason = match want.needed_by {
                Some(dependent) => Self::NeededBy(dependent.name.clone()),
                None if want.rank.required => Self::Required,
                None => Self::Chosen(want.rank.layer),
            };
            let only_narrator = manifest.narrates()
                && selection
                    .installed()
                    .filter(|other| other.narrates())
                    .count()
                    == 1;
            return (reason, want.rank.required || only_narrator);
        }
        let rivals: Vec<_> = selection.rivals(manifest).collect();
        if let Some(required) = rivals.iter().find(|rival| rival.rank.required) {
            return (Self::Excluded(required.manifest.name.clone()), true);
        }
        let needs: Vec<String> = selection
            .lacks(manifest)
            .map(|name| selection.describe(name))
            .collect();
        let reason = match selection.wishes.get(&manifest.id).filter(|wish| !wish.on) {
            _ if selection.is_unmet(manifest) && !needs.is_empty() => Self::Needs(needs),
            _ if !rivals.is_empty() => Self::Replaces(
                rivals
                    .iter()
                    .map(|rival| rival.manifest.name.clone())
                    .collect(),
            ),
            Some(wish) => Self::TurnedOff(wish.rank.layer),
            None if !needs.is_empty() => Self::Needs(needs),
            None => Self::Optional,
        };
        (reason, false)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chosen(Layer::Default) => f.write_str("On by default"),
            Self::Chosen(Layer::Pack) => f.write_str("From the pack"),
            Self::Chosen(Layer::World) => f.write_str("From the world"),
            Self::Chosen(Layer::Player) => f.write_str("Your choice"),
            Self::Required => f.write_str("Required by the world"),
            Self::NeededBy(dependent) => write!(f, "Needed by {dependent}"),
            Self::TurnedOff(Layer::Player) => f.write_str("You turned this off"),
            Self::TurnedOff(_) => f.write_str("Left out by the pack"),
            Self::Replaces(rivals) => {
                write!(f, "Turning this on replaces {}", series(rivals, "and"))
            }
            Self::Excluded(required) => write!(f, "The world requires {required} instead"),
            Self::Needs(needs) => write!(f, "Needs {}", series(needs, "and")),
            Self::Optional => f.write_str("Optional"),
        }
    }
}
