//! The picture of a PNG card, from a portrait of any format.

use std::io::{self, Cursor};

use crate::PictureFormat;
use crate::import::png::pixels_alone;

/// Pixels. A photograph at its own size would be too large, as a PNG, to import again.
const LONGEST_SIDE: u32 = 2048;
/// The usual size of a card.
const WIDTH: u32 = 512;
const HEIGHT: u32 = 768;
const SLATE: [u8; 4] = [0x3a, 0x3d, 0x46, 0xff];

/// A PNG that holds no card and ends in its closing chunk. `None` if the picture is broken.
pub(super) fn as_png(bytes: Vec<u8>) -> Option<Vec<u8>> {
    let mut image = match PictureFormat::of(&bytes).ok()? {
        PictureFormat::Png => {
            let png = pixels_alone(&bytes)?;
            let has_pixels = png::Decoder::new(Cursor::new(&png)).read_info().is_ok();
            return has_pixels.then_some(png);
        }
        other => other.decode(&bytes)?,
    };
    if image.width().max(image.height()) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    encode(image.width(), image.height(), &image.into_rgba8()).ok()
}

pub(super) fn blank() -> io::Result<Vec<u8>> {
    let pixels = SLATE.repeat((WIDTH * HEIGHT) as usize);
    encode(WIDTH, HEIGHT, &pixels)
}

fn encode(width: u32, height: u32, rgba: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    writer.finish()?;
    Ok(bytes)
}
