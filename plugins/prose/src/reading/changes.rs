//! Keeps only the cues that change the scene.

use std::collections::BTreeSet;

use footlight_sdk::Cues;

use super::Backdrop;
use crate::names::fold;

/// The host's limit on a name. Anything longer is description that strayed into a cue.
const LONGEST_NAME: usize = 200;

/// The scene so far, with every name reduced to its key.
pub(super) struct Changes<'a> {
    backdrop: &'a Backdrop,
    place: Option<String>,
    mood: Option<String>,
    present: BTreeSet<String>,
}

impl<'a> Changes<'a> {
    pub fn new(backdrop: &'a Backdrop) -> Self {
        let Backdrop { scene, cast, .. } = backdrop;
        Self {
            backdrop,
            place: scene.place.as_ref().map(|p| backdrop.places.key(p)),
            mood: scene.mood.as_deref().map(fold),
            present: scene.present.iter().map(|p| cast.key(&p.name)).collect(),
        }
    }

    pub fn keep_only_changes(&mut self, cues: &mut Cues) {
        let Backdrop { places, .. } = self.backdrop;
        let place = cues.place.take().filter(|place| is_name(place));
        cues.place = place.filter(|place| changes(&mut self.place, Some(places.key(place))));
        let mood = cues.mood.take().filter(|mood| is_name(mood));
        let mood = mood.and_then(|mood| crate::allowed_mood(&self.backdrop.moods, &mood));
        cues.mood = mood.filter(|mood| changes(&mut self.mood, Some(fold(mood))));
        cues.present = cues.present.take().and_then(|names| self.presence(names));
    }

    fn presence(&mut self, mut names: Vec<String>) -> Option<Vec<String>> {
        let Backdrop { cast, player, .. } = self.backdrop;
        let mut keys = BTreeSet::new();
        names.retain(|name| {
            let is_player = player.contains(name) || ["you", "me", "i"].contains(&&*fold(name));
            is_name(name) && !is_player && keys.insert(cast.key(name))
        });
        changes(&mut self.present, keys).then_some(names)
    }
}

fn is_name(text: &str) -> bool {
    text.chars().count() <= LONGEST_NAME && text.contains(char::is_alphanumeric)
}

fn changes<T: PartialEq>(current: &mut T, new: T) -> bool {
    std::mem::replace(current, new) != *current
}
