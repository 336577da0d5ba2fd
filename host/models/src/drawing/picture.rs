//! Telling a whole picture of a bearable size from anything else.

use std::io::Cursor;

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{ImageFormat, ImageReader};
use image_webp::WebPDecoder;

use crate::{ModelError, complaint::describe, http::Http};

pub const MAX_PICTURE_BYTES: usize = 32 << 20;
/// A small file can claim any number of pixels.
pub(super) const MAX_SIDE: u32 = 8192;
pub(super) const MAX_PIXELS: u32 = 32_000_000;

/// A PNG, JPEG or WebP file that has been read to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
    /// For its file's name.
    pub extension: &'static str,
}

/// A picture that is sent with a prompt.
pub(super) struct Reference<'a> {
    pub bytes: &'a [u8],
    pub format: ImageFormat,
}

impl<'a> Reference<'a> {
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        raster_format(bytes).map(|format| Self { bytes, format })
    }

    pub fn base64(&self) -> String {
        BASE64_STANDARD.encode(self.bytes)
    }

    pub fn data_url(&self) -> String {
        let media_type = self.format.to_mime_type();
        format!("data:{media_type};base64,{}", self.base64())
    }
}

/// An SVG is left out, since it is a document that can name other files.
fn raster_format(bytes: &[u8]) -> Option<ImageFormat> {
    let taken = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];
    let format = image::guess_format(bytes).ok();
    format.filter(|format| taken.contains(format))
}

pub(super) fn too_large() -> ModelError {
    let detail = format!("over {} MiB", MAX_PICTURE_BYTES >> 20);
    ModelError::PictureTooLarge { detail }
}

fn not_a_picture(bytes: &[u8], http: &Http) -> ModelError {
    let detail = match str::from_utf8(bytes) {
        Ok("") => "nothing at all".to_owned(),
        Ok(text) if text.contains("<svg") && !text.contains("<html") => "an SVG".to_owned(),
        Ok(text) => http.quote(describe(text)),
        Err(_) => String::new(),
    };
    ModelError::NotAPicture { detail }
}

impl Picture {
    pub(super) async fn check(bytes: Vec<u8>, http: &Http) -> Result<Self, ModelError> {
        if bytes.len() > MAX_PICTURE_BYTES {
            return Err(too_large());
        }
        let format = raster_format(&bytes).ok_or_else(|| not_a_picture(&bytes, http))?;
        let reading = tokio::task::spawn_blocking(move || Self::read(bytes, format));
        reading.await.map_err(|_| ModelError::DamagedPicture)?
    }

    fn read(bytes: Vec<u8>, format: ImageFormat) -> Result<Self, ModelError> {
        let (width, height) = measure(&bytes, format).ok_or(ModelError::DamagedPicture)?;
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            let detail = format!("{width} by {height} pixels");
            return Err(ModelError::PictureTooLarge { detail });
        }
        if !has_its_end(&bytes, format) || decode(&bytes, format).is_none() {
            return Err(ModelError::DamagedPicture);
        }
        Ok(Self {
            bytes,
            width,
            height,
            extension: format.extensions_str()[0],
        })
    }
}

fn measure(bytes: &[u8], format: ImageFormat) -> Option<(u32, u32)> {
    let file = Cursor::new(bytes);
    match format {
        ImageFormat::WebP => Some(WebPDecoder::new(file).ok()?.dimensions()),
        _ => ImageReader::with_format(file, format)
            .into_dimensions()
            .ok(),
    }
}

fn decode(bytes: &[u8], format: ImageFormat) -> Option<()> {
    if format != ImageFormat::WebP {
        let decoded = image::load_from_memory_with_format(bytes, format);
        return decoded.ok().map(drop);
    }
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).ok()?;
    let mut pixels = vec![0; decoder.output_buffer_size()?];
    decoder.read_image(&mut pixels).ok()
}

/// The decoders fill in what is missing from a file that was cut off.
fn has_its_end(bytes: &[u8], format: ImageFormat) -> bool {
    let last = |mark: &[u8]| bytes.windows(mark.len()).rposition(|it| it == mark);
    match format {
        ImageFormat::Png => last(b"IEND\xae\x42\x60\x82").is_some(),
        // After the last scan, since a thumbnail has an end of its own.
        ImageFormat::Jpeg => last(b"\xff\xd9") > last(b"\xff\xda"),
        _ => {
            let length = bytes.get(4..).and_then(<[u8]>::first_chunk);
            length.is_some_and(|&length| u32::from_le_bytes(length) as usize <= bytes.len() - 8)
        }
    }
}
