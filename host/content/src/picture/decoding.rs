//! Turning a picture's bytes into pixels.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, RgbImage, RgbaImage};
use resvg::{tiny_skia, usvg};

use super::{PictureError, PictureFormat};

/// Bytes of pixels. A small file can claim any size.
const LARGEST_DECODED: u64 = 256 << 20;
/// Pixels along a drawing's longer side: the usual height of a card.
const DRAWN: u32 = 768;

impl PictureFormat {
    /// As [`Self::of`], but it reads all of the picture and not only its start.
    pub fn of_whole(bytes: &[u8]) -> Result<Self, PictureError> {
        let format = Self::of(bytes)?;
        format.decode(bytes).ok_or(PictureError::Damaged)?;
        Ok(format)
    }

    /// `None` if the picture is broken, or has too many pixels.
    pub(crate) fn decode(self, bytes: &[u8]) -> Option<DynamicImage> {
        match self {
            Self::Png => upright(PngDecoder::new(Cursor::new(bytes)).ok()?),
            Self::Jpeg => upright(JpegDecoder::new(Cursor::new(bytes)).ok()?),
            Self::WebP => decode_webp(bytes),
            Self::Svg => draw_svg(bytes).map(DynamicImage::from),
        }
    }
}

fn upright(mut decoder: impl ImageDecoder) -> Option<DynamicImage> {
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
    // The usual resolver would copy any file that the drawing names into the picture.
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    let tree = usvg::Tree::from_data(bytes, &options).ok()?;
    let scale = DRAWN as f32 / tree.size().width().max(tree.size().height());
    let size = tree.size().scale_by(scale)?.to_int_size();
    let mut canvas = tiny_skia::Pixmap::new(size.width(), size.height())?;
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut canvas.as_mut());
    RgbaImage::from_raw(size.width(), size.height(), canvas.take_demultiplied())
}
