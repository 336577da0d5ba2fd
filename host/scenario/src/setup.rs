//! Setting up a scenario's story: its world, its plugins and its model.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use footlight_engine::content::yaml::quote;
use footlight_engine::content::{Composition, Manifest, Plugin, Source, World};
use footlight_engine::domain::{PluginId, StoryId};
use footlight_engine::models::{
    Connection, IMAGE_ROLE, NamedProfile, PictureSettings, Profile, User, is_text_role,
};
use footlight_engine::{CompositionChange, Library, NewStory};
use include_dir::{Dir, include_dir};

use crate::Failure;
use crate::scenario::{Scenario, Written};

/// How many reference pictures the scripted model takes.
const REFERENCES: u32 = 4;

static PLAIN_WORLD: Dir = include_dir!("$CARGO_MANIFEST_DIR/world");

pub(crate) struct Setup<'a> {
    pub library: &'a Library,
    pub scenario: &'a Scenario,
    /// What the scenario's paths start from.
    pub folder: &'a Path,
    pub allow_network: bool,
}

/// A story, and the notices that came with its making.
pub(crate) struct Created {
    pub story: StoryId,
    pub notices: Vec<String>,
}

/// Blames a line for an error.
pub(crate) fn at<E: ToString>(line: u32) -> impl Fn(E) -> Failure {
    move |error| Failure::new(line, error)
}

impl Setup<'_> {
    pub async fn create(&self, plugin: &Arc<Plugin>, url: &str) -> Result<Created, Failure> {
        let world = self.world()?;
        let mut wanted = vec![self.install(plugin, 1).await?];
        for carried in &world.plugins {
            if carried.manifest.id != plugin.manifest.id {
                self.install(carried, 1).await?;
            }
        }
        for other in &self.scenario.with {
            wanted.push(self.other_plugin(other).await?);
        }
        self.connect(url).await.map_err(at(1))?;

        let mut story = NewStory::new(world);
        // Rolls follow from the story's id.
        let id = format!("{:032x}", self.scenario.seed);
        story.id = Some(id.parse().map_err(at(1))?);
        let composition = self.compose(&mut story, &wanted)?;
        let (story, notices) = self.library.create(&story).await.map_err(at(1))?;
        let notices = notices.into_iter().map(|notice| notice.message);
        let notices = notices.filter(|notice| !composition.notices.contains(notice));
        Ok(Created {
            story,
            notices: notices.collect(),
        })
    }

    fn world(&self) -> Result<Arc<World>, Failure> {
        let Some(Written { line, value: world }) = &self.scenario.world else {
            let plain = World::load(&Source::Embedded(&PLAIN_WORLD));
            return plain.map(Arc::new).map_err(at(1));
        };
        let path = self.folder.join(world);
        match world.contains('/') || path.exists() {
            true => self.library.find_world(&path.to_string_lossy()),
            false => self.library.catalog().world(world).map_err(Into::into),
        }
        .map_err(at(*line))
    }

    async fn other_plugin(&self, other: &Written<String>) -> Result<Written<PluginId>, Failure> {
        let Written { line, value: name } = other;
        if !name.contains('/') {
            let value = name.parse().map_err(at(*line))?;
            return Ok(Written { line: *line, value });
        }
        let package = self.library.inspect_plugin(&self.folder.join(name)).await;
        self.install(&package.map_err(at(*line))?, *line).await
    }

    /// Every permission but the network ends at the temporary library, so only that is asked for.
    async fn install(&self, plugin: &Arc<Plugin>, line: u32) -> Result<Written<PluginId>, Failure> {
        let manifest = &plugin.manifest;
        let hosts = Vec::from_iter(manifest.permissions.network.iter().map(|h| h.to_string()));
        if !hosts.is_empty() && !self.allow_network {
            let cause = format!(
                "{} asks for the network, and would really reach {}",
                manifest.name,
                hosts.join(", ")
            );
            return Err(Failure::new(line, cause).fix("To allow that, add --allow-network."));
        }
        let installed = self.library.install_plugin(plugin).await;
        installed.map_err(at(line))?;
        let value = manifest.id.clone();
        Ok(Written { line, value })
    }

    async fn connect(&self, url: &str) -> footlight_engine::Result<()> {
        let catalog = self.library.catalog();
        let plugins = catalog.plugins.values();
        let roles = plugins.flat_map(|plugin| &plugin.manifest.permissions.models);
        let mut roles = Vec::from_iter(roles.filter(|role| is_text_role(role)).cloned());
        // So a scenario can also show what happens where no picture model is chosen.
        let mut answers = self.scenario.steps.iter().flat_map(|step| &step.answers);
        if answers.any(|answer| answer.role == IMAGE_ROLE) {
            roles.push(IMAGE_ROLE.to_owned());
        }
        let (connection, context) = (Connection::at(url), Some(self.scenario.context));
        let change = self.library.models().change(move |settings| {
            let connection = settings.add_connection("Script", connection);
            for role in roles {
                let profile = Profile {
                    model: Some(role.clone()),
                    context,
                    prompt_limit: context,
                    pictures: PictureSettings {
                        references: Some(REFERENCES),
                        ..PictureSettings::default()
                    },
                    ..Profile::default()
                };
                let connection = connection.clone();
                settings.profiles.insert(
                    role.clone(),
                    NamedProfile {
                        connection,
                        profile,
                    },
                );
                settings.bind(User::Role(role.clone()), Some(&role));
            }
            Ok(())
        });
        change.await
    }

    fn compose(
        &self,
        story: &mut NewStory,
        wanted: &[Written<PluginId>],
    ) -> Result<Composition, Failure> {
        let scenario = self.scenario;
        let switch = |id: &Written<PluginId>, on| {
            let plugin = id.value.clone();
            (id.line, CompositionChange::Switch { plugin, on })
        };
        let pack = scenario.pack.iter();
        let mut changes =
            Vec::from_iter(pack.map(|p| (p.line, CompositionChange::Pack(p.value.clone()))));
        changes.extend(wanted.iter().map(|id| switch(id, true)));
        changes.extend(scenario.without.iter().map(|id| switch(id, false)));
        changes.extend(scenario.settings.iter().map(|s| (s.line, s.value.clone())));

        // A later line may mend what an earlier one leaves open, so the blame goes to the line
        // since which the last error has stood.
        let mut standing: Option<Failure> = None;
        for (line, change) in changes {
            self.library.change_new_story(story, change);
            let error = self.library.preview(story).err().map(at(line));
            standing = match (standing, error) {
                (Some(old), Some(new)) if new.cause.contains(&old.cause) => Some(old),
                (_, error) => error,
            };
        }
        standing.map_or(Ok(()), Err)?;

        let mut composition = self.library.preview(story).map_err(at(1))?;
        if scenario.pack.is_none() {
            let spare = spare(&composition, wanted).into_iter();
            let off = spare.map(|plugin| CompositionChange::Switch { plugin, on: false });
            self.library.change_new_story_together(story, off.collect());
            composition = self.library.preview(story).map_err(at(1))?;
        }
        let is_on = |id: &PluginId| composition.active().any(|c| c.plugin.manifest.id == *id);
        match wanted.iter().find(|id| !is_on(&id.value)) {
            None => Ok(composition),
            Some(id) => {
                let cause = format!("{} is off in this story", quote(id.value.as_str()));
                let failure = Failure::new(id.line, cause)
                    .fix("Add what it requires under \"with\", and leave out what displaces it.");
                Err(match composition.notices.is_empty() {
                    true => failure,
                    false => failure.found(composition.notices.join("\n")),
                })
            }
        }
    }
}

/// The plugins that are on, and that neither the story nor the scenario needs.
fn spare(composition: &Composition, wanted: &[Written<PluginId>]) -> BTreeSet<PluginId> {
    let (mut needed, mut spare): (Vec<&Manifest>, Vec<&Manifest>) = Default::default();
    for choice in composition.active() {
        let manifest = &choice.plugin.manifest;
        let is_wanted = wanted.iter().any(|id| id.value == manifest.id);
        match is_wanted || choice.locked || manifest.narrates() {
            true => needed.push(manifest),
            false => spare.push(manifest),
        }
    }
    while let Some(manifest) = needed.pop() {
        let requires =
            |other: &mut &Manifest| manifest.requires.iter().any(|r| other.answers_to(r));
        needed.extend(spare.extract_if(.., requires));
    }
    spare.into_iter().map(|m| m.id.clone()).collect()
}
