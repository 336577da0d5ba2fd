//! The head of a portrait, for an avatar. It is cut round here, since the software renderer cannot
//! clip to a curve.

use image::imageops::{self, FilterType};
use image::{ImageBuffer, Rgba, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use slint::SharedPixelBuffer;

use super::Decoded;

/// An avatar's, in logical pixels.
const DIAMETER: f32 = 30.0;

pub fn cut(whole: Decoded, scale: f32) -> Option<Decoded> {
    let size = (DIAMETER * scale).ceil() as u32;
    let mut face = match whole {
        Decoded::Pixels(pixels) => {
            let (width, height) = (pixels.width(), pixels.height());
            let whole = ImageBuffer::<Rgba<u8>, _>::from_raw(width, height, pixels.as_bytes())?;
            let [left, top, side] = head(width as f32, height as f32).map(|it| it as u32);
            let square = imageops::crop_imm(&whole, left, top, side.max(1), side.max(1));
            imageops::resize(&*square, size, size, FilterType::Triangle)
        }
        Decoded::Svg(bytes) => {
            let tree = usvg::Tree::from_data(&bytes, &usvg::Options::default()).ok()?;
            let [left, top, side] = head(tree.size().width(), tree.size().height());
            let zoom = size as f32 / side;
            let view = Transform::from_translate(-left, -top).post_scale(zoom, zoom);
            let mut canvas = Pixmap::new(size, size)?;
            resvg::render(&tree, view, &mut canvas.as_mut());
            RgbaImage::from_raw(size, size, canvas.take_demultiplied())?
        }
    };
    let radius = size as f32 / 2.0;
    for (x, y, Rgba([.., alpha])) in face.enumerate_pixels_mut() {
        let distance = (x as f32 + 0.5 - radius).hypot(y as f32 + 0.5 - radius);
        *alpha = (f32::from(*alpha) * (radius + 0.5 - distance).clamp(0.0, 1.0)) as u8;
    }
    let pixels = SharedPixelBuffer::clone_from_slice(face.as_raw(), size, size);
    Some(Decoded::Pixels(pixels))
}

/// The left, top and side of the square that most likely has it. A tall picture is taken for a bust.
fn head(width: f32, height: f32) -> [f32; 3] {
    let side = if height > width { width * 0.7 } else { height };
    [(width - side) / 2.0, (height - side) / 5.0, side]
}
