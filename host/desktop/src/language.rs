//! The language of the interface, and changing it.

mod catalogue;
mod fonts;
mod handed;

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::{Arc, OnceLock};

use footlight_engine::content::{Phrasebook, PoFault};
use footlight_screens::{MainWindow, Shell};
use i_slint_core::window::WindowInner;
use slint::ComponentHandle;

use self::catalogue::Catalogue;
pub use self::handed::{
    fixed, for_approval, of_any, of_pack, of_package, of_plugin, title_of_plugin,
};
use crate::app::App;
use crate::{play, proof, settings, vault, world_editor};

const CHINESE: &str = "zh-CN";
const CATALOGUE: &[u8] = include_bytes!("../../../translations/zh-CN.po");
/// The context of the catalogue's entries for labels that the engine hands over.
const ENGINE: &str = "engine";

/// Unset unless a program asks, so that what a test sees does not depend on the machine.
static SYSTEM: OnceLock<Option<String>> = OnceLock::new();

/// A language other than English.
struct Spoken {
    tag: &'static str,
    window: Arc<Catalogue>,
    engine: Phrasebook,
}

thread_local! {
    /// `None` in English.
    static SPOKEN: RefCell<Option<Rc<Spoken>>> = const { RefCell::new(None) };
    /// Whose plugins and packs are looked in.
    static APP: RefCell<Weak<App>> = const { RefCell::new(Weak::new()) };
}

/// From now on, no choice of language means the system's.
pub fn heed_system() {
    SYSTEM.get_or_init(sys_locale::get_locale);
}

/// Puts the window into the language with this tag, or else the system's.
pub fn speak(app: &Rc<App>, window: &MainWindow, tag: Option<&str>) {
    APP.set(Rc::downgrade(app));
    if set(window.window(), tag) {
        // Other screens are filled afresh each time that they are shown.
        play::reword(app, window);
        proof::reword(app);
        settings::draw_constants(&window.global());
        vault::reword(app, window);
        world_editor::reword(app, window);
        app.show(window, window.global::<Shell>().get_screen());
    }
}

/// Returns whether the language changed. What Rust has already put on the screen stays as it is.
pub fn set(window: &slint::Window, tag: Option<&str>) -> bool {
    let tag = tag.or_else(|| SYSTEM.get()?.as_deref());
    let is_chinese = tag.is_some_and(is_simplified_chinese);
    if is_chinese != is_english() {
        return false;
    }
    let screens = WindowInner::from_pub(window).context();
    let spoken = is_chinese.then(read_chinese).and_then(|read| {
        read.inspect_err(|fault| tracing::error!(%fault, "the translation cannot be read"))
            .ok()
    });
    fonts::prefer_simplified(screens, spoken.is_some());
    match &spoken {
        Some(Spoken { window, .. }) => {
            tr::set_translator!(window.clone());
            screens.set_external_translator(Some(Box::new(window.clone())));
        }
        None => {
            tr::unset_translator!();
            screens.set_external_translator(None);
        }
    }
    SPOKEN.set(spoken.map(Rc::new));
    true
}

fn read_chinese() -> Result<Spoken, PoFault> {
    Ok(Spoken {
        tag: CHINESE,
        window: Arc::new(Catalogue::read(CATALOGUE)?),
        engine: Phrasebook::read(CATALOGUE, Some(ENGINE))?,
    })
}

/// A script, where one is named, comes before the region and outweighs it.
fn is_simplified_chinese(tag: &str) -> bool {
    let tag = tag.to_ascii_lowercase();
    let mut parts = tag.split(['-', '_', '.', '@']);
    parts.next() == Some("zh") && matches!(parts.next(), None | Some("hans" | "cn" | "sg"))
}

/// The phrase that `shown` is the translation of.
pub fn english(shown: &str) -> Option<String> {
    spoken()?.window.original(shown).map(str::to_owned)
}

pub fn is_english() -> bool {
    spoken().is_none()
}

fn spoken() -> Option<Rc<Spoken>> {
    SPOKEN.with_borrow(Option::clone)
}
