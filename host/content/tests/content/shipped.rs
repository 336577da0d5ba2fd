//! The packs, worlds and manifests in this repository.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use footlight_content::{Catalog, Choices, Mode, Source, World, compose};
use footlight_story::Operation;

use crate::library::Library;
use crate::world::start;

/// The repository's own files, with a stand-in for each component, which nothing here runs.
fn shipped() -> Catalog {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut catalog = Catalog::default();
    catalog.add(&Source::Disk(repository.clone()));
    catalog
        .broken
        .retain(|broken| broken.kind != footlight_content::Kind::Plugin);
    let plugins = Library::empty();
    let worlds = fs::read_dir(repository.join("worlds")).unwrap();
    let holders = worlds.map(|world| world.unwrap().path());
    let folders = holders
        .chain([repository])
        .filter_map(|holder| fs::read_dir(holder.join("plugins")).ok());
    for folder in folders.flatten().map(Result::unwrap) {
        if let Ok(manifest) = fs::read(folder.path().join("plugin.yaml")) {
            let id = folder.file_name().into_string().unwrap();
            plugins
                .plugin(&id, "")
                .write(&format!("plugins/{id}/plugin.yaml"), manifest);
        }
    }
    catalog.add(&plugins.source(""));
    catalog
}

#[test]
fn every_world_starts_with_every_pack_that_it_allows() {
    let catalog = shipped();
    assert_eq!(catalog.broken, []);
    assert_eq!(catalog.broken_worlds(), []);
    assert!(!catalog.worlds().is_empty());
    for world in catalog.worlds().values() {
        catalog.pack(world.info.recommended_pack()).unwrap();
        for pack in catalog
            .packs
            .values()
            .filter(|pack| world.info.allows_pack(&pack.id))
        {
            let composition =
                compose(&catalog, pack, &world.info, &Choices::default(), Mode::New).unwrap();
            assert!(
                composition
                    .notices
                    .iter()
                    .all(|notice| notice.contains(" replaces "))
            );
        }
        for opening in 0..world.openings.len() {
            let scene = start(world, opening).scene();
            let in_cast = |id| world.characters.iter().any(|member| member.sheet.id == id);
            assert!(scene.present.into_iter().all(|person| in_cast(person.id)));
        }
    }
}

fn for_each_world(check: impl Fn(&str, &World)) {
    let catalog = shipped();
    assert_eq!(catalog.broken, []);
    for (id, world) in &catalog.worlds() {
        check(id, world);
    }
}

fn all_differ<T: Ord>(values: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

#[test]
fn there_is_a_world_of_each_genre_with_a_cover_of_its_own() {
    let shipped = shipped().worlds();
    let worlds = || shipped.values();
    let mut genres: Vec<_> = worlds().map(|world| &world.info.tags[0]).collect();
    genres.sort();
    assert_eq!(
        genres,
        [
            "Fantasy",
            "Horror",
            "Mystery",
            "Science fiction",
            "Slice of life"
        ]
    );
    assert!(all_differ(
        worlds().map(|world| world.cover.as_ref().unwrap())
    ));
}

#[test]
fn every_cast_has_secrets_and_distinct_voices() {
    for_each_world(|id, world| {
        let playable = world.characters.iter().filter(|one| one.playable).count();
        assert!(playable >= 2, "{id}");
        assert!(world.characters.len() - playable >= 5, "{id}");
        let sheets = || world.characters.iter().map(|member| &member.sheet);
        for sheet in sheets() {
            let parts = [
                &sheet.title,
                &sheet.description,
                &sheet.voice,
                &sheet.secret,
            ];
            assert!(parts.iter().all(|part| !part.is_empty()), "{}", sheet.name);
        }
        assert!(all_differ(sheets().map(|sheet| &sheet.voice)), "{id}");
    });
}

#[test]
fn every_world_has_twenty_lore_entries_and_something_to_find_out() {
    for_each_world(|id, world| {
        assert!(world.lore.len() >= 20, "{id}");
        assert!(world.lore.iter().any(|entry| entry.secret), "{id}");
        assert!(world.info.setting.iter().any(|part| part.secret), "{id}");
        let is_thread = |operation: &Operation| matches!(operation, Operation::Thread(_));
        assert!(world.seed.iter().any(is_thread), "{id}");
    });
}

#[test]
fn every_world_has_two_openings_that_set_a_scene() {
    for_each_world(|id, world| {
        assert!(world.openings.len() >= 2, "{id}");
        for (index, opening) in world.openings.iter().enumerate() {
            assert!(!opening.title.is_empty(), "{id}");
            assert!(opening.text.split_whitespace().count() >= 150, "{id}");
            let scene = start(world, index).scene();
            assert!(scene.place.is_some() && !scene.present.is_empty(), "{id}");
        }
    });
}

#[test]
fn a_world_that_is_played_on_the_stage_has_every_portrait() {
    let catalog = shipped();
    let is_staged = |world: &World| {
        let pack = catalog.pack(world.info.recommended_pack()).unwrap();
        let choices = Choices::default();
        let composition = compose(&catalog, &pack, &world.info, &choices, Mode::New).unwrap();
        composition
            .active()
            .any(|on| on.plugin.manifest.id.as_str() == "scene-stage")
    };
    let staged: Vec<_> = catalog
        .worlds()
        .into_values()
        .filter(|world| is_staged(world))
        .collect();
    assert!(!staged.is_empty());
    for member in staged.iter().flat_map(|world| &world.characters) {
        assert!(member.sheet.portrait.is_some(), "{}", member.sheet.name);
    }
}

#[test]
fn a_world_carries_a_plugin_and_starts_without_it() {
    let mut catalog = shipped();
    let world = catalog.world("say-it-once").unwrap();
    let [carried] = &world.info.carried[..] else {
        panic!("{:?}", world.info.carried);
    };
    catalog.plugins.remove(carried).unwrap();
    let pack = catalog.pack(world.info.recommended_pack()).unwrap();
    let composition =
        compose(&catalog, &pack, &world.info, &Choices::default(), Mode::New).unwrap();
    let [notice] = &composition.notices[..] else {
        panic!("{:?}", composition.notices);
    };
    assert!(notice.to_lowercase().contains("gleaner"), "{notice}");
}
