//! What a plugin may do beyond its log, settings, templates, random numbers and own data.

mod network;

use std::collections::BTreeSet;

pub use network::{InvalidHost, NetworkHost, Reach};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Permissions {
    pub story: StoryAccess,
    pub stage: BTreeSet<StageKind>,
    /// The model roles that it may call.
    pub models: BTreeSet<String>,
    /// The services that it may call.
    pub services: BTreeSet<Service>,
    /// Whether its `rewrite` export is called.
    pub rewrite: bool,
    /// Whether its `translation` export is called.
    pub translate: bool,
    /// The tags that are taken out of the narrator's replies for it.
    pub tags: BTreeSet<String>,
    /// Whether it has a folder of its own.
    pub files: bool,
    /// The hosts that it may contact.
    pub network: BTreeSet<NetworkHost>,
}

/// A contract that one plugin provides and others call through the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Service {
    TurnPlanning,
    Acting,
}

impl Service {
    /// As a manifest spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::TurnPlanning => "turn-planning",
            Self::Acting => "acting",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoryAccess {
    #[default]
    None,
    /// What the player can see.
    Public,
    /// That, and what only the narrator knows.
    Secrets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StageKind {
    Characters,
    Places,
    Items,
    Threads,
    Scene,
    Chapters,
    Lore,
    Stats,
    Replies,
    Pictures,
}

impl StageKind {
    /// As a manifest spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Characters => "characters",
            Self::Places => "places",
            Self::Items => "items",
            Self::Threads => "threads",
            Self::Scene => "scene",
            Self::Chapters => "chapters",
            Self::Lore => "lore",
            Self::Stats => "stats",
            Self::Replies => "replies",
            Self::Pictures => "pictures",
        }
    }
}

impl Permissions {
    /// Whether `other` asks for nothing more than these.
    pub fn covers(&self, other: &Self) -> bool {
        // Taken apart, so that a new permission cannot be forgotten here.
        let Self {
            story,
            stage,
            models,
            services,
            rewrite,
            translate,
            tags,
            files,
            network,
        } = other;
        *story <= self.story
            && stage.is_subset(&self.stage)
            && models.is_subset(&self.models)
            && services.is_subset(&self.services)
            && *rewrite <= self.rewrite
            && *translate <= self.translate
            && tags.is_subset(&self.tags)
            && *files <= self.files
            && network.is_subset(&self.network)
    }

    /// Each permission in the words that a player approves.
    pub fn in_plain_words(&self) -> Vec<String> {
        let story = match self.story {
            StoryAccess::None => None,
            StoryAccess::Public => Some("Read the story, without its secrets".to_owned()),
            StoryAccess::Secrets => Some("Read the story, secrets included".to_owned()),
        };
        let stage = self
            .stage
            .iter()
            .map(|kind| format!("Change the story's {}", kind.as_str()));
        let models = self
            .models
            .iter()
            .map(|role| format!("Call your {role:?} model, which may cost money"));
        let services = self.services.iter().map(|service| match service {
            Service::TurnPlanning => "Ask another plugin who should speak".to_owned(),
            Service::Acting => {
                "Have another plugin play characters, which may cost money".to_owned()
            }
        });
        let tags = self
            .tags
            .iter()
            .map(|name| format!("Take <{name}> tags out of the narrator's replies, and read them"));
        let files = self.files.then(|| {
            "Keep files in a folder of its own, which all your stories share and undo does not change"
                .to_owned()
        });
        // Even without `story`, tools and commands are given some of it.
        let sent = match self.story {
            StoryAccess::None => "It can send whatever it is given there, such as your commands",
            StoryAccess::Public | StoryAccess::Secrets => "It can send your story there",
        };
        let network = self.network.iter().map(|host| match host.reach() {
            Reach::Internet => format!("Contact {host} over the internet. {sent}"),
            _ => format!("Contact {host} on your own computer or network. {sent}"),
        });
        story
            .into_iter()
            .chain(self.rewrite.then(|| {
                "Read and change the story's text on its way to a model or the screen".to_owned()
            }))
            .chain(self.translate.then(|| {
                "Read and change what you see, other plugins' panels included, and what you send \
                 to the story"
                    .to_owned()
            }))
            .chain(tags)
            .chain(stage)
            .chain(models)
            .chain(services)
            .chain(files)
            .chain(network)
            .collect()
    }
}
