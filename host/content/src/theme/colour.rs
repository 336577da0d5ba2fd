//! Colours in sRGB, and their contrast as WCAG 2 measures it.

use std::array;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Colour {
    pub(super) const BLACK: Self = Self::hex(0x000000);
    pub(super) const WHITE: Self = Self::hex(0xffffff);

    pub(super) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self {
            rgb: [red, green, blue],
            alpha: u8::MAX,
        }
    }

    pub(super) fn veil(self, percent: u8) -> Self {
        let alpha = (f32::from(percent) * 2.55).round() as u8;
        Self { alpha, ..self }
    }

    /// What is seen when it is painted on `ground`.
    pub(super) fn over(self, ground: Self) -> Self {
        let share = f32::from(self.alpha) / 255.0;
        let blend = |at: usize| {
            let (own, other) = (f32::from(self.rgb[at]), f32::from(ground.rgb[at]));
            (own * share + other * (1.0 - share)).round() as u8
        };
        Self {
            rgb: array::from_fn(blend),
            ..ground
        }
    }

    /// The same hue at full brightness.
    pub(super) fn lit(self) -> Self {
        let most = self.rgb.into_iter().fold(1, u8::max);
        let scale = |part| (u16::from(part) * 255 / u16::from(most)) as u8;
        Self {
            rgb: self.rgb.map(scale),
            ..self
        }
    }

    pub(super) fn luminance(self) -> f32 {
        let [red, green, blue] = self.rgb.map(|part| match f32::from(part) / 255.0 {
            part @ ..=0.04045 => part / 12.92,
            part => ((part + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// From 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (own, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        own.max(other) / own.min(other)
    }
}

impl FromStr for Colour {
    /// The fix.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars();
        let digits: Option<Vec<u32>> = digits.take(7).map(|c| c.to_digit(16)).collect();
        let value = match digits.as_deref() {
            Some(short @ [_, _, _]) => short.iter().fold(0, |sum, it| (sum << 8) + it * 0x11),
            Some(long @ [_, _, _, _, _, _]) => long.iter().fold(0, |sum, it| (sum << 4) + it),
            _ => return Err("Write \"#rrggbb\" or \"#rgb\", in quotes.".to_owned()),
        };
        Ok(Self::hex(value))
    }
}
