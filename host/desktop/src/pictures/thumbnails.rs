//! Small copies of the pictures that are in view, made on the engine's threads.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use footlight_screens::{MainWindow, Pictures, Vault};
use image::{ImageBuffer, Rgba, imageops};
use slint::{ComponentHandle, Image, SharedPixelBuffer, SharedString};

use super::{Decoded, Source, face};
use crate::app::App;

/// More than can be in view at once, or they would push each other out for ever.
const KEPT: usize = 128;
/// How many whole pictures are in memory at a time.
const READERS: usize = 2;
/// In logical pixels. The shape is that of a portrait on the screen.
const SIZE: [f32; 2] = [240.0, 280.0];

#[derive(Clone, Copy)]
struct Shape {
    /// Takes the whole picture and the window's scale factor.
    cut: fn(Decoded, f32) -> Option<Decoded>,
    /// Has the screens ask again.
    announce: fn(&MainWindow),
}

#[derive(Default)]
struct Thumbnails {
    /// The latest to be asked for comes first. Each is `None` until its reading starts, so those
    /// that are scrolled past quickly are never read.
    recent: VecDeque<(SharedString, Option<Image>)>,
    reading: usize,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let card = Shape {
        cut: shrink,
        announce: |window| {
            let screen = window.global::<Vault>();
            screen.set_arrivals(screen.get_arrivals().wrapping_add(1));
        },
    };
    let face = Shape {
        cut: face::cut,
        announce: super::announce,
    };
    window.global::<Vault>().on_thumbnail(supply(app, card));
    window.global::<Pictures>().on_face(supply(app, face));
}

fn supply(app: &Rc<App>, shape: Shape) -> impl Fn(SharedString, i32) -> Image + use<> {
    let (app, shared) = (app.clone(), Rc::new(RefCell::new(Thumbnails::default())));
    move |id, _| {
        if id.is_empty() {
            return Image::default();
        }
        let image = {
            let recent = &mut shared.borrow_mut().recent;
            let place = recent.iter().position(|(other, _)| *other == id);
            let image = place.and_then(|place| recent.remove(place)?.1);
            recent.push_front((id, image.clone()));
            recent.truncate(KEPT);
            image
        };
        app.update(|app, window| read_next(app, window, &shared, shape));
        image.unwrap_or_default()
    }
}

fn read_next(app: &Rc<App>, window: &MainWindow, shared: &Rc<RefCell<Thumbnails>>, shape: Shape) {
    let Thumbnails { recent, reading } = &mut *shared.borrow_mut();
    let next = recent.iter_mut().find(|(_, image)| image.is_none());
    let Some((id, image)) = next.filter(|_| *reading < READERS) else {
        return;
    };
    (*image, *reading) = (Some(Image::default()), *reading + 1);
    let (id, shared) = (id.clone(), shared.clone());
    let scale = window.window().scale_factor();
    let source = Source::Stored(id.to_string());
    app.ask(
        move |library| super::read(library, source, move |whole| (shape.cut)(whole, scale)),
        move |app, window, decoded| {
            {
                let Thumbnails { recent, reading } = &mut *shared.borrow_mut();
                *reading -= 1;
                if let Some((_, image)) = recent.iter_mut().find(|(other, _)| *other == id) {
                    *image = Some(decoded.and_then(Decoded::into_image).unwrap_or_default());
                }
            }
            read_next(app, window, &shared, shape);
            (shape.announce)(window);
        },
    );
}

/// Cuts it to shape near the top, where a face usually is.
fn shrink(whole: Decoded, scale: f32) -> Option<Decoded> {
    let [width, height] = SIZE.map(|side| side * scale);
    let Decoded::Pixels(pixels) = whole else {
        return Some(whole);
    };
    let (across, down) = (pixels.width(), pixels.height());
    let whole = ImageBuffer::<Rgba<u8>, _>::from_raw(across, down, pixels.as_bytes())?;
    let scale = (across as f32 / width).min(down as f32 / height);
    let scaled = |scale: f32| [width, height].map(|side| ((side * scale) as u32).max(1));
    let ([cut_width, cut_height], [width, height]) = (scaled(scale), scaled(scale.min(1.0)));
    let left = across.checked_sub(cut_width)? / 2;
    let top = down.checked_sub(cut_height)? / 5;
    let cut = imageops::crop_imm(&whole, left, top, cut_width, cut_height);
    let small = imageops::thumbnail(&*cut, width, height);
    let pixels = SharedPixelBuffer::clone_from_slice(small.as_raw(), width, height);
    Some(Decoded::Pixels(pixels))
}
