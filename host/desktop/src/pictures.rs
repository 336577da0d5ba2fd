//! Turning SVG, PNG, JPEG and WebP bytes into images. One that cannot be read is left blank.

mod face;
pub mod recent;
pub mod thumbnails;

use std::collections::HashMap;
use std::io::Cursor;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use footlight_engine::Library;
use footlight_screens::{MainWindow, Pictures};
use slint::{ComponentHandle, Image, Rgb8Pixel, Rgba8Pixel, SharedPixelBuffer};

use crate::app::App;

/// Each takes four bytes. A small file can claim any size.
const MOST_PIXELS: u64 = 64 << 20;

pub enum Source {
    /// A picture in the library, by id.
    Stored(String),
    Bytes(Vec<u8>),
}

/// An `Image` cannot cross threads, and these can.
pub enum Decoded {
    Pixels(SharedPixelBuffer<Rgba8Pixel>),
    /// Stays a drawing, so that it is sharp at every size.
    Svg(Vec<u8>),
}

pub fn load(
    app: &Rc<App>,
    source: Source,
    done: impl FnOnce(&Rc<App>, &MainWindow, Image) + 'static,
) {
    app.ask(
        |library| read(library, source, Some),
        |app, window, decoded| match decoded.and_then(Decoded::into_image) {
            Some(image) => done(app, window, image),
            None => tracing::warn!("a picture is damaged, or refers to other files"),
        },
    );
}

/// Gives the open story's people these portraits, which are ids by name.
pub fn cast(window: &MainWindow, portraits: HashMap<String, String>) {
    window.global::<Pictures>().on_portrait_of(move |name, _| {
        let id = portraits.get(name.as_str());
        id.map_or("", String::as_str).into()
    });
    announce(window);
}

/// Has whatever shows a picture ask for it again.
fn announce(window: &MainWindow) {
    let pictures = window.global::<Pictures>();
    pictures.set_arrivals(pictures.get_arrivals().wrapping_add(1));
}

/// `finish` runs on the thread that decodes it.
pub async fn read(
    library: Library,
    source: Source,
    finish: impl FnOnce(Decoded) -> Option<Decoded> + Send + 'static,
) -> Option<Decoded> {
    let bytes = match source {
        Source::Bytes(bytes) => bytes,
        Source::Stored(id) => {
            let read = library.picture(&id).await;
            read.inspect_err(|error| tracing::warn!(%error, id, "picture"))
                .ok()??
        }
    };
    let decoding = tokio::task::spawn_blocking(|| finish(decode(bytes)?));
    decoding.await.ok()?
}

impl Decoded {
    pub fn into_image(self) -> Option<Image> {
        match self {
            Self::Pixels(pixels) => Some(Image::from_rgba8(pixels)),
            Self::Svg(bytes) => Image::load_from_svg_data(&bytes).ok(),
        }
    }
}

fn decode(bytes: Vec<u8>) -> Option<Decoded> {
    match bytes.as_slice() {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, ..] => {
            let reader = image::ImageReader::new(Cursor::new(bytes.as_slice()));
            within_limit(reader.with_guessed_format().ok()?.into_dimensions().ok()?)?;
            let pixels = Image::load_from_data(&bytes, None).ok()?.to_rgba8()?;
            Some(Decoded::Pixels(pixels))
        }
        [b'R', b'I', b'F', b'F', ..] => decode_webp(&bytes).map(Decoded::Pixels),
        _ => is_self_contained(&bytes).then_some(Decoded::Svg(bytes)),
    }
}

fn within_limit((width, height): (u32, u32)) -> Option<(u32, u32)> {
    (u64::from(width) * u64::from(height) <= MOST_PIXELS).then_some((width, height))
}

fn decode_webp(bytes: &[u8]) -> Option<SharedPixelBuffer<Rgba8Pixel>> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).ok()?;
    let (width, height) = within_limit(decoder.dimensions())?;
    if decoder.has_alpha() {
        let mut pixels = SharedPixelBuffer::new(width, height);
        decoder.read_image(pixels.make_mut_bytes()).ok()?;
        return Some(pixels);
    }
    let mut pixels = SharedPixelBuffer::<Rgb8Pixel>::new(width, height);
    decoder.read_image(pixels.make_mut_bytes()).ok()?;
    Image::from_rgb8(pixels).to_rgba8()
}

/// Slint would open any file that an SVG names. This reads it with Slint's own parser, but only
/// takes note of such names.
fn is_self_contained(svg: &[u8]) -> bool {
    let names_a_file = AtomicBool::new(false);
    let mut options = usvg::Options::default();
    options.image_href_resolver.resolve_string = Box::new(|_, _| {
        names_a_file.store(true, Ordering::Relaxed);
        None
    });
    usvg::Tree::from_data(svg, &options).is_ok() && !names_a_file.load(Ordering::Relaxed)
}
