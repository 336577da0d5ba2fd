//! Another app's sampler preset as a model profile.

use std::sync::Arc;

use footlight_content::SamplerPreset;
use footlight_models::{Profile, Samplers};
use footlight_story::limits;
use parking_lot::Mutex;

use super::{BUILT_IN, ModelSettings, Models, NamedProfile, STORY_ROLE};
use crate::Result;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PresetImported {
    /// The profile's name.
    pub profile: String,
    /// If not, a profile of that name already had these values, and nothing has changed.
    pub is_new: bool,
    pub warnings: Vec<String>,
}

impl Models<'_> {
    /// Makes a profile of the story's model with the preset's samplers. No role is given it, and
    /// no other profile changes.
    pub async fn import_preset(self, preset: SamplerPreset) -> Result<PresetImported> {
        let outcome = Arc::new(Mutex::new(PresetImported::default()));
        let told = outcome.clone();
        let change = move |settings: &mut ModelSettings| {
            *told.lock() = add(settings, &preset);
            Ok(())
        };
        self.change(change).await?;
        Ok(outcome.lock().clone())
    }
}

fn add(settings: &mut ModelSettings, preset: &SamplerPreset) -> PresetImported {
    let (mut named, mut warnings) = (starting_point(settings), Vec::new());
    let mut taken = Vec::new();
    for (key, value) in &preset.values {
        match named.profile.set(key, value) {
            Ok(()) => taken.push(*key),
            Err(error) => warnings.push(format!("Its {key} was left out. {error}")),
        }
    }
    let is_same = |saved: &Profile| {
        saved.samplers == named.profile.samplers
            && taken
                .iter()
                .all(|key| saved.get(key) == named.profile.get(key))
    };

    // The number needs room, and a name from a file's stem may hold anything.
    let wanted = preset.name.replace(char::is_control, " ");
    let wanted = String::from_iter(wanted.trim().chars().take(limits::NAME - 10));
    let wanted = Some(wanted.trim()).filter(|name| !name.is_empty());
    let wanted = wanted.unwrap_or("Preset");
    let is_like = |name: &str| match name.strip_prefix(wanted) {
        Some("") => true,
        rest => rest.is_some_and(|rest| rest.trim_start().parse::<u32>().is_ok()),
    };
    let mut saved = settings.profiles.iter();
    if let Some((name, _)) = saved.find(|(name, it)| is_like(name) && is_same(&it.profile)) {
        return PresetImported {
            profile: name.clone(),
            is_new: false,
            warnings,
        };
    }
    let name = super::settings::free_name(&settings.profiles, wanted);
    if name != wanted {
        warnings.push(format!(
            "The profile {wanted:?} has other settings and stays as it is. This one is {name:?}."
        ));
    }
    settings.profiles.insert(name.clone(), named);
    PresetImported {
        profile: name,
        is_new: true,
        warnings,
    }
}

/// The story's profile without its samplers, or else a bare one on a connection that there is.
fn starting_point(settings: &ModelSettings) -> NamedProfile {
    let in_use = settings.roles.get(STORY_ROLE);
    let in_use = in_use.and_then(|name| settings.profiles.get(name));
    let mut named = in_use.cloned().unwrap_or_else(|| {
        let connection = settings.connections.keys().next();
        NamedProfile {
            connection: connection.map_or(BUILT_IN, String::as_str).to_owned(),
            profile: Profile::default(),
        }
    });
    named.profile.samplers = Samplers::default();
    named
}
