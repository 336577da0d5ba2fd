//! Telling a world, a pack, a plugin and a theme apart, by path or by id.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::ids::id_from;
use crate::problem::Report;
use crate::source::{Folder, format_of};
use crate::{Kind, Pack, Problems, Source, Theme, World, yaml};

/// Packs are a few lines. Chats and lorebooks, which are told from them, can run to gigabytes.
const LARGEST_PACK: u64 = 1 << 20;

/// Where a package is. Nothing is known yet of whether it is sound.
#[derive(Clone, Debug)]
pub enum Package {
    World(Source),
    Plugin(Source),
    /// A folder, and the file in it.
    Pack(Source, PathBuf),
    Theme(Source, PathBuf),
}

impl Package {
    /// `None` for a folder, zip or file that holds something else.
    pub fn open(path: &Path) -> Result<Option<Self>, Problems> {
        if !path.is_file() || Source::is_top_file(path) || Self::is_zip(path) {
            let source = Source::open(path)?;
            return Ok(source.kind().map(|kind| match kind {
                Kind::Plugin => Self::Plugin(source),
                _ => Self::World(source),
            }));
        }
        if Theme::is_at(path) {
            return Ok(Some(Self::theme_at(path)));
        }
        Ok(is_pack(path).then(|| Self::pack_at(path)))
    }

    /// A file with a pack's ending, which may be too broken for `open` to recognise.
    pub fn named_as_pack(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_ascii_lowercase();
        (path.is_file() && (ending == "yaml" || ending == "yml")).then(|| Self::pack_at(path))
    }

    fn pack_at(path: &Path) -> Self {
        let (folder, file) = Source::holding(path);
        Self::Pack(folder, file)
    }

    /// Takes the file for a theme, whatever it holds.
    pub fn theme_at(path: &Path) -> Self {
        let (folder, file) = Source::holding(path);
        Self::Theme(folder, file)
    }

    /// Goes by the file's first bytes.
    pub fn is_zip(path: &Path) -> bool {
        let mut start = [0; 4];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && matches!(&start, b"PK\x03\x04" | b"PK\x05\x06")
    }

    /// The packages of one kind and id under a library's root, broken ones too.
    pub fn with_id(root: &Source, kind: Kind, id: &str) -> Vec<Self> {
        let Some(parent) = root.child(&format!("{kind}s")) else {
            return Vec::new();
        };
        let report = Report::default();
        let names = Folder::open(&parent, &report).map(|folder| folder.list(""));
        let identify = |name: PathBuf| {
            let folder = || parent.child(&name.to_string_lossy());
            Some(match kind {
                Kind::World => {
                    let source = folder()?;
                    (World::identify(&source), Self::World(source))
                }
                Kind::Plugin => (folder()?.name().to_lowercase(), Self::Plugin(folder()?)),
                Kind::Pack | Kind::Theme if format_of(&name) != "yaml" => return None,
                Kind::Pack => (Pack::identify(&name), Self::Pack(parent.clone(), name)),
                Kind::Theme => (Theme::identify(&name), Self::Theme(parent.clone(), name)),
            })
        };
        let identified = names.into_iter().flatten().filter_map(identify);
        identified
            .filter(|(own, _)| own == id || *own == id_from(id))
            .map(|(_, package)| package)
            .collect()
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::World(_) => Kind::World,
            Self::Plugin(_) => Kind::Plugin,
            Self::Pack(..) => Kind::Pack,
            Self::Theme(..) => Kind::Theme,
        }
    }

    pub fn path(&self) -> PathBuf {
        match self {
            Self::World(source) | Self::Plugin(source) => source.path().to_owned(),
            Self::Pack(folder, file) | Self::Theme(folder, file) => folder.path().join(file),
        }
    }
}

/// Whether it has a key that only packs have, or just the two that they need.
fn is_pack(path: &Path) -> bool {
    let keys = || {
        yaml::read_file(path, |top| {
            let keys = top.entries()?.into_iter();
            keys.map(|(key, _)| Some(key.text()?.to_owned())).collect()
        })
    };
    let is_own = |key: &String| matches!(&**key, "plugins" | "without" | "seat" | "pluginSettings");
    path.metadata().is_ok_and(|file| file.len() <= LARGEST_PACK)
        && keys().is_ok_and(|mut keys: Vec<String>| {
            keys.sort();
            keys.iter().any(is_own) || keys == ["name", "summary"]
        })
}
