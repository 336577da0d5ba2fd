//! The packs, worlds and manifests in this repository.

use std::fs;
use std::path::Path;

use footlight_content::{Catalog, Choices, Mode, Source, compose};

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
    for folder in fs::read_dir(repository.join("plugins"))
        .unwrap()
        .map(Result::unwrap)
    {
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
    assert!(!catalog.worlds.is_empty());
    for world in catalog.worlds.values() {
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
