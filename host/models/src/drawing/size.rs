//! Shapes and sizes, and the pixels that they come to.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::picture::{MAX_PIXELS, MAX_SIDE};
use crate::{ModelError, profile::invalid};

const SIDES: RangeInclusive<u32> = 64..=MAX_SIDE;
/// Wide to tall, as both Google and OpenRouter take them.
const RATIOS: [(u32, u32); 8] = [
    (21, 9),
    (16, 9),
    (3, 2),
    (4, 3),
    (1, 1),
    (3, 4),
    (2, 3),
    (9, 16),
];

/// For the back ends that take a tier and a ratio.
pub(super) const TIERS: &[Size] = &[Size::Tier(1), Size::Tier(2), Size::Tier(4)];
/// The sizes that Stable Diffusion XL and its successors were trained on, then those of 1.5.
pub(super) const DIFFUSION: &[Size] = &[
    Size::Pixels(1024, 1024),
    Size::Pixels(1216, 832),
    Size::Pixels(768, 768),
    Size::Pixels(960, 640),
    Size::Pixels(512, 512),
    Size::Pixels(768, 512),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Square,
    Landscape,
    Portrait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Size {
    /// Width and height.
    Pixels(u32, u32),
    /// As in 2K: about as many pixels as a square of that many times 1,024.
    Tier(u32),
}

/// The size of one picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub width: u32,
    pub height: u32,
}

impl Size {
    fn area(self) -> u32 {
        match self {
            Self::Pixels(width, height) => width * height,
            Self::Tier(tier) => (tier * 1024).pow(2),
        }
    }

    pub(super) fn tier(self) -> &'static str {
        match self.area().isqrt() {
            ..1536 => "1K",
            1536..3072 => "2K",
            _ => "4K",
        }
    }

    /// This size in a shape, turned if need be. A square makes no oblong, nor an oblong a square.
    fn as_shape(self, shape: Shape) -> Option<Frame> {
        let (long, short) = match (self, shape) {
            (Self::Pixels(width, height), _) => (width.max(height), width.min(height)),
            (Self::Tier(tier), Shape::Square) => (tier * 1024, tier * 1024),
            (Self::Tier(tier), _) => (tier * 1248, tier * 832),
        };
        let (width, height) = match shape {
            Shape::Portrait => (short, long),
            _ => (long, short),
        };
        ((long == short) == (shape == Shape::Square)).then_some(Frame { width, height })
    }
}

/// The player's pixels if they suit the shape, or else the model's nearest size that does.
pub(super) fn choose(sizes: &[Size], chosen: Option<Size>, shape: Shape) -> Frame {
    let sizes = if sizes.is_empty() { TIERS } else { sizes };
    let wanted = chosen.or(sizes.first().copied()).unwrap_or(Size::Tier(1));
    let exact = chosen.filter(|size| matches!(size, Size::Pixels(..)));
    let nearest = |shape| {
        let candidates = exact.iter().chain(sizes);
        let fitting = candidates.filter_map(|size| Some((size.area(), size.as_shape(shape)?)));
        let nearest = fitting.min_by_key(|(area, _)| area.abs_diff(wanted.area()));
        nearest.map(|(_, frame)| frame)
    };
    let mut shapes = [shape, Shape::Square, Shape::Landscape].into_iter();
    shapes.find_map(nearest).unwrap_or(Frame {
        width: 1024,
        height: 1024,
    })
}

impl Frame {
    pub fn ratio(self) -> String {
        let wanted = f64::from(self.width) / f64::from(self.height);
        let distance = |&(width, height): &(u32, u32)| {
            (f64::from(width) / f64::from(height) / wanted).ln().abs()
        };
        let nearest = RATIOS
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let (width, height) = nearest.unwrap_or(&(1, 1));
        format!("{width}:{height}")
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Size::Pixels(self.width, self.height).fmt(formatter)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pixels(width, height) => write!(formatter, "{width}x{height}"),
            Self::Tier(tier) => write!(formatter, "{tier}K"),
        }
    }
}

impl FromStr for Size {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let text = text.trim();
        let mut tiers = TIERS.iter().copied();
        let tier = tiers.find(|tier| tier.to_string().eq_ignore_ascii_case(text));
        let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
        let pixels = text
            .split_once(['x', 'X', '×', '*'])
            .and_then(|(width, height)| Some(Self::Pixels(side(width)?, side(height)?)))
            .filter(|size| size.area() <= MAX_PIXELS);
        let fix = "Give a width and a height, such as 1024x1024, or 1K, 2K or 4K.";
        tier.or(pixels).ok_or_else(|| invalid("size", fix))
    }
}

impl TryFrom<String> for Size {
    type Error = ModelError;

    fn try_from(text: String) -> Result<Self, ModelError> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> String {
        size.to_string()
    }
}

impl FromStr for Shape {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        match text.trim().to_lowercase().as_str() {
            "square" => Ok(Self::Square),
            "landscape" => Ok(Self::Landscape),
            "portrait" => Ok(Self::Portrait),
            _ => Err(invalid("shape", "Give square, landscape or portrait.")),
        }
    }
}
