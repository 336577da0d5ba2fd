//! The plugins that a world brings with it: `plugins/ID/`.

use std::path::Path;
use std::sync::Arc;

use footlight_story::PluginId;

use super::World;
use crate::plugin::SOURCES;
use crate::source::Folder;
use crate::{Origin, Plugin, Source};

const FOLDER: &str = "plugins";

impl World {
    pub(super) fn read_carried(&mut self, folder: &Folder) {
        for path in folder.list(FOLDER) {
            let files = folder.list(&path);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let Some(package) = folder.child(&path).filter(|_| !files.is_empty()) else {
                continue;
            };
            let has = |file: &str| files.iter().any(|path| path.ends_with(file));
            match name.parse() {
                Ok(id) if !has("plugin.wasm") && SOURCES.into_iter().any(has) => {
                    self.await_build(id, folder, &path);
                }
                _ => self.carry(&package, folder),
            }
        }
    }

    /// A plugin under development reaches the library without its component lying here.
    fn await_build(&mut self, id: PluginId, folder: &Folder, path: &Path) {
        let file = folder.shown(path);
        self.notes.push(Origin { file, line: 1 }.problem(
            format!("the plugin \"{id}\" is not built, so players cannot approve it"),
            "Run `footlight plugin build` there, and put plugin.wasm beside plugin.yaml.",
        ));
        self.info.carried.push(id);
    }

    fn carry(&mut self, package: &Source, folder: &Folder) {
        let plugin = match Plugin::load(package) {
            Ok(plugin) => plugin,
            Err(problems) => return problems.0.into_iter().for_each(|p| folder.report.add(p)),
        };
        let id = &plugin.manifest.id;
        if plugin.manifest.core {
            let mut lines = (1..).zip(plugin.manifest_text.lines());
            let written = lines.find(|(_, line)| line.starts_with("core"));
            folder.problem(
                Path::new(FOLDER).join(package.name()).join("plugin.yaml"),
                written.map_or(1, |(number, _)| number),
                "a world's plugin cannot be core, which would turn it on in every story",
                "Remove \"core\". It is on in this world anyway.",
            );
        }
        self.info.carried.push(id.clone());
        self.plugins.push(Arc::new(plugin));
    }
}
