//! The app's own settings, and the themes that they name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use footlight_content::yaml::{quote, suggest};
use footlight_content::{
    Broken, Layer, NotFound, ResolvedSetting, Setting, SettingValue, Source, Theme, Themes,
};

use crate::blocking::blocking;
use crate::{Error, Library, Result};

pub const LIGHT_THEME: &str = "light-theme";
pub const DARK_THEME: &str = "dark-theme";
pub const READING_FONT: &str = "reading-font";
/// The families that ship with the app.
pub const FONTS: [&str; 2] = ["Literata", SOURCE_SANS];
const SOURCE_SANS: &str = "Source Sans 3";

const STORED: &str = "preferences";
/// Only what the player has changed.
type Stored = BTreeMap<String, SettingValue>;

static DECLARED: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    Setting::declared_in("preferences.yaml", include_str!("../preferences.yaml"))
        .expect("the app's settings are validly declared")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
    /// As they are declared, each with its value and where that comes from.
    pub settings: Vec<ResolvedSetting>,
    pub scheme: Scheme,
    light_theme: String,
    dark_theme: String,
    /// In pixels, as is the column's width.
    pub text_size: u16,
    pub column_width: u16,
    pub reading_font: String,
    pub word_count: bool,
    /// A language tag, or `None` for the system's.
    pub language: Option<String>,
}

/// All that the window needs before its first frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Appearance {
    pub preferences: Preferences,
    pub light: Theme,
    pub dark: Theme,
    /// Why a standard theme stands in for the one that was chosen.
    pub unusable: Vec<NotFound>,
}

impl Preferences {
    /// A stored value that no longer fits gives way to the default.
    fn resolve(stored: &Stored) -> Self {
        let resolve = |setting: &Setting| {
            let own = stored.get(&setting.key);
            let (value, layer) = match own.map(|it| setting.kind.parse(&it.to_string())) {
                Some(Ok(value)) => (value, Layer::Player),
                _ => (setting.default.clone(), Layer::Default),
            };
            ResolvedSetting {
                setting: setting.clone(),
                value,
                layer,
            }
        };
        let settings: Vec<_> = DECLARED.iter().map(resolve).collect();
        let text = |key: &str| {
            let found = settings.iter().find(|it| it.setting.key == key);
            found.map(|it| it.value.to_string()).unwrap_or_default()
        };
        Self {
            scheme: match text("scheme").as_str() {
                "light" => Scheme::Light,
                "dark" => Scheme::Dark,
                _ => Scheme::System,
            },
            light_theme: text(LIGHT_THEME),
            dark_theme: text(DARK_THEME),
            text_size: text("text-size").parse().unwrap_or_default(),
            column_width: match text("column-width").as_str() {
                "narrow" => 560,
                "wide" => 820,
                "widest" => 1000,
                _ => 680,
            },
            reading_font: text(READING_FONT),
            word_count: text("word-count") == "true",
            language: Some(text("language")).filter(|tag| tag != "system"),
            settings,
        }
    }
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            preferences: Preferences::resolve(&Stored::new()),
            light: Theme::standard(false).clone(),
            dark: Theme::standard(true).clone(),
            unusable: Vec::new(),
        }
    }
}

impl Library {
    pub async fn preferences(&self) -> Result<Preferences> {
        let stored = self.store().setting(STORED).await?.unwrap_or_default();
        Ok(Preferences::resolve(&stored))
    }

    /// Parses only the two themes that are chosen.
    pub async fn appearance(&self) -> Result<Appearance> {
        let preferences = self.preferences().await?;
        let read = |themes: Themes| {
            let mut unusable = Vec::new();
            let mut theme = |id: &str, is_dark| {
                themes.get(id).unwrap_or_else(|why| {
                    unusable.push(why);
                    Theme::standard(is_dark).clone()
                })
            };
            Appearance {
                light: theme(&preferences.light_theme, false),
                dark: theme(&preferences.dark_theme, true),
                preferences,
                unusable,
            }
        };
        Ok(self.with_themes(read).await)
    }

    /// Every theme that can be used, and those that failed to load.
    pub async fn themes(&self) -> (Vec<Theme>, Vec<Broken>) {
        self.with_themes(|themes| themes.all()).await
    }

    /// `None` resets it. Returns the setting as it now is. Every open window follows.
    pub async fn set_preference(&self, key: &str, text: Option<&str>) -> Result<ResolvedSetting> {
        let setting = declared(key)?;
        let own = match text {
            Some(text) => Some(self.value_for(setting, text).await?),
            None => None,
        };
        let (value, layer) = match &own {
            Some(value) => (value.clone(), Layer::Player),
            None => (setting.default.clone(), Layer::Default),
        };
        let change = move |stored: &mut Stored| {
            stored.remove(&setting.key);
            stored.extend(own.map(|value| (setting.key.clone(), value)));
            Ok(())
        };
        self.change_setting(STORED, change).await?;
        Ok(ResolvedSetting {
            setting: setting.clone(),
            value,
            layer,
        })
    }

    async fn value_for(&self, setting: &Setting, text: &str) -> Result<SettingValue> {
        let key = setting.key.as_str();
        let refuse = |fix: &str| Error::request(format!("{key} cannot be {}. {fix}", quote(text)));
        let value = setting.kind.parse(text).map_err(|fix| refuse(&fix))?;
        let name = value.to_string();
        match key {
            LIGHT_THEME | DARK_THEME => {
                let theme = self.with_themes(move |themes| themes.get(&name)).await?;
                match (theme.palette.is_dark, key) {
                    (true, LIGHT_THEME) => Err(refuse("It is dark, so set it as dark-theme.")),
                    (false, DARK_THEME) => Err(refuse("It is light, so set it as light-theme.")),
                    _ => Ok(SettingValue::Text(theme.id)),
                }
            }
            READING_FONT if name.is_empty() => Err(refuse("Name a font family.")),
            READING_FONT => Ok(SettingValue::Text(match name.to_lowercase().as_str() {
                "literata" => FONTS[0].to_owned(),
                "source sans" | "source sans 3" => SOURCE_SANS.to_owned(),
                _ => name,
            })),
            _ => Ok(value),
        }
    }

    async fn with_themes<T: Send + 'static>(
        &self,
        read: impl FnOnce(Themes) -> T + Send + 'static,
    ) -> T {
        let (bundled, own) = (self.bundled().clone(), self.home().data.clone());
        blocking(move || read(Themes::under(&[&bundled, &Source::Disk(own)]))).await
    }
}

fn declared(key: &str) -> Result<&'static Setting> {
    let found = DECLARED.iter().find(|it| it.key.eq_ignore_ascii_case(key));
    found.ok_or_else(|| {
        let fix = suggest(key, DECLARED.iter().map(|it| it.key.as_str()));
        Error::request(format!("There is no setting {}. {fix}", quote(key)))
    })
}
