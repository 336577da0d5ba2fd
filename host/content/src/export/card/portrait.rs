//! The picture of a PNG card, from a portrait of any format.

use std::io::{self, Cursor};

use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder, RgbImage, RgbaImage};
use resvg::{tiny_skia, usvg};

use crate::PictureFormat;
use crate::import::png::pixels_alone;

const LARGEST_DECODED: u64 = 256 << 20;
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
        PictureFormat::Jpeg => decode_jpeg(&bytes)?,
        PictureFormat::WebP => decode_webp(&bytes)?,
        PictureFormat::Svg => draw_svg(&bytes)?.into(),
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

fn decode_jpeg(bytes: &[u8]) -> Option<DynamicImage> {
    let mut decoder = JpegDecoder::new(Cursor::new(bytes)).ok()?;
    if decoder.total_bytes() > LARGEST_DECODED {
        return None;
    }
    let orientation = decoder.orientation().ok()?;
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    image.apply_orientation(orientation);
    Some(image)
}

fn decode_webp(bytes: &[u8]) -> Option<DynamicImage> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).ok()?;
    let (width, height) = decoder.dimensions();
    let size = decoder.output_buffer_size();
    let mut pixels = vec![0; size.filter(|size| *size as u64 <= LARGEST_DECODED)?];
    decoder.read_image(&mut pixels).ok()?;
    match decoder.has_alpha() {
        true => RgbaImage::from_raw(width, height, pixels).map(DynamicImage::from),
        false => RgbImage::from_raw(width, height, pixels).map(DynamicImage::from),
    }
}

fn draw_svg(bytes: &[u8]) -> Option<RgbaImage> {
    let mut options = usvg::Options::default();
    // The usual resolver would copy any file that the drawing names into the card.
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    let tree = usvg::Tree::from_data(bytes, &options).ok()?;
    let scale = HEIGHT as f32 / tree.size().width().max(tree.size().height());
    let size = tree.size().scale_by(scale)?.to_int_size();
    let mut canvas = tiny_skia::Pixmap::new(size.width(), size.height())?;
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut canvas.as_mut());
    RgbaImage::from_raw(size.width(), size.height(), canvas.take_demultiplied())
}
