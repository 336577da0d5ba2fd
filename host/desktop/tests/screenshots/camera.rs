//! Sets the window's look, and takes its pixels from the X server, as a player would see them.

use std::path::Path;
use std::process::Command;
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, fs};

use footlight_screens::{MainWindow, Preferences, Theme};
use i_slint_backend_testing::ElementHandle;
use slint::platform::WindowEvent;
use slint::{ComponentHandle, LogicalSize, PhysicalPosition, PhysicalSize};

use crate::window::Window;

/// Less than a blink of the caret.
const STILL: Duration = Duration::from_millis(150);
/// A spinner never comes to rest.
const MOST_LOOKS: usize = 12;

#[derive(Clone, Copy)]
pub struct Size(u16, u16);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once('x').unwrap_or_default();
        match (width.parse(), height.parse()) {
            (Ok(width @ 900..=1440), Ok(height @ 600..=900)) => Ok(Self(width, height)),
            _ => Err("give a size from 900x600 to 1440x900"),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.0, self.1)
    }
}

pub struct Camera<'a> {
    window: &'a Window,
    screen: &'a Path,
}

impl<'a> Camera<'a> {
    pub fn new(window: &'a Window, screen: &'a Path) -> Self {
        Self { window, screen }
    }

    pub async fn theme(&self, scheme: &str) {
        let wanted = scheme == "dark";
        let is_shown = move |window: &MainWindow| window.global::<Theme>().get_dark() == wanted;
        self.prefer("scheme", scheme, is_shown).await;
    }

    pub async fn language(&self, tag: &str) {
        let wanted = tag == "en";
        let is_shown = move |window: &MainWindow| {
            let mut english = ElementHandle::find_by_accessible_label(window, "Library");
            english.next().is_some() == wanted
        };
        self.prefer("language", tag, is_shown).await;
    }

    async fn prefer(
        &self,
        key: &'static str,
        value: &str,
        is_shown: impl FnOnce(&MainWindow) -> bool + Copy + Send + 'static,
    ) {
        if !self.window.with(is_shown) {
            let value = value.into();
            let set = move |window: &MainWindow| {
                window.global::<Preferences>().invoke_set(key.into(), value);
            };
            self.window.with(set);
            let shown = move |window: &MainWindow| is_shown(window).then_some(());
            self.window.until(shown).await;
            self.settle().await;
        }
    }

    pub async fn frame(&self, size: Size, scale: u8) {
        let size = LogicalSize::new(size.0.into(), size.1.into());
        let scale_factor = f32::from(scale);
        let pixels = size.to_physical(scale_factor);
        if self.pixels() != pixels {
            self.window.with(move |window| {
                let window = window.window();
                window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
                window.set_position(PhysicalPosition::new(0, 0));
                window.set_size(pixels);
            });
            self.settle().await;
        }
    }

    fn pixels(&self) -> PhysicalSize {
        self.window.with(|window| window.window().size())
    }

    /// Waits until the screen stops changing.
    pub async fn settle(&self) {
        let mut before = Vec::new();
        for _ in 0..MOST_LOOKS {
            // The second of these is answered only after any frame that was due at the first.
            self.window.with(|_| ());
            tokio::time::sleep(STILL).await;
            self.window.with(|_| ());
            let now = fs::read(self.screen).unwrap();
            if now == before {
                return;
            }
            before = now;
        }
    }

    pub fn save(&self, file: &Path) {
        let PhysicalSize { width, height } = self.pixels();
        let mut convert = Command::new("convert");
        convert.arg(format!("xwd:{}", self.screen.display()));
        convert.args(["-crop", &format!("{width}x{height}+0+0"), "+repage"]);
        // Quick to write. The docs' pictures are squeezed afterwards.
        convert.args(["-quality", "10"]).arg(file);
        assert!(convert.status().unwrap().success());
    }
}
