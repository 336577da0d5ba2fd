//! Photographs the real window over the real engine, with a scripted model. `scripts/screenshots`
//! runs it. The scenes are in `scenes.yaml`, and what the library holds is in `fills/`.
#![allow(clippy::unwrap_used)]

mod camera;
mod fill;
mod laptop;
mod layout;
mod scene;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../desktop/window.rs"]
mod window;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use serde::de::DeserializeOwned;
use slint::{BackendSelector, ComponentHandle};

use crate::camera::{Camera, Size};
use crate::fill::Fill;
use crate::scene::{Scene, Walker};
use crate::window::Window;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[derive(Parser)]
#[command(name = "scripts/screenshots FOLDER")]
struct Options {
    /// The file in which Xvfb keeps its pixels
    #[arg(long, hide = true)]
    screen: PathBuf,
    #[arg(long, hide = true)]
    out: PathBuf,
    /// The scenes to photograph, or else all
    scenes: Vec<String>,
    #[arg(long, value_delimiter = ',', default_value = "typical")]
    fill: Vec<Fill>,
    #[arg(long, default_value = "software", value_parser = ["software", "femtovg"])]
    renderer: String,
    #[arg(long, value_delimiter = ',', default_value = "en", value_parser = ["en", "zh-CN"])]
    language: Vec<String>,
    #[arg(long, value_delimiter = ',', default_value = "1440x900")]
    size: Vec<Size>,
    #[arg(long, value_delimiter = ',', default_value = "dark", value_parser = ["dark", "light"])]
    theme: Vec<String>,
    #[arg(long, value_delimiter = ',', default_value = "1", value_parser = clap::value_parser!(u8).range(1..=2))]
    scale: Vec<u8>,
}

fn read<T: DeserializeOwned>(file: &str) -> T {
    let folder = Path::new(ROOT).join("host/desktop/tests/screenshots");
    let text = fs::read_to_string(folder.join(file)).unwrap();
    serde_saphyr::from_str(&text).unwrap_or_else(|error| panic!("{file}: {error}"))
}

#[tokio::main]
async fn main() -> ExitCode {
    let options = Options::parse();
    let scenes: Vec<Scene> = read("scenes.yaml");
    let is_unknown = |name: &&String| scenes.iter().all(|scene| scene.name != **name);
    if let Some(name) = options.scenes.iter().find(is_unknown) {
        eprintln!("There is no scene called {name}. They are listed in scenes.yaml.");
        return ExitCode::FAILURE;
    }
    let renderer = options.renderer.clone();
    window::start_event_loop(move || {
        let backend = BackendSelector::new().backend_name("winit".to_owned());
        backend.renderer_name(renderer).select().unwrap();
    });
    let mut missed = 0;
    for &fill in &options.fill {
        missed += tour(&options, fill, &scenes).await;
    }
    if missed > 0 {
        eprintln!("Scenes that could not be reached: {missed}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Returns how many scenes could not be reached.
async fn tour(options: &Options, fill: Fill, scenes: &[Scene]) -> usize {
    let is_wanted = |(_, scene): &(usize, &Scene)| {
        scene.fills.contains(&fill)
            && (options.scenes.is_empty() || options.scenes.contains(&scene.name))
    };
    if !scenes.iter().enumerate().any(|scene| is_wanted(&scene)) {
        return 0;
    }
    let (rig, library) = fill.make().await;
    let window = Window::open(&library, None);
    let camera = Camera::new(&window, &options.screen);
    let walker = Walker::new(&window, &camera, &rig, scenes);
    let mut missed = 0;
    camera.theme(&options.theme[0]).await;
    // Words and menus are placed as they are shown, so only the theme changes within a scene.
    for language in &options.language {
        camera.language(language).await;
        let scales = |&size| options.scale.iter().map(move |&scale| (size, scale));
        for (size, scale) in options.size.iter().flat_map(scales) {
            camera.frame(size, scale).await;
            let renderer = &options.renderer;
            let look = format!("{fill:?}-{renderer}-{language}-{size}-{scale}x").to_lowercase();
            for (number, scene) in scenes.iter().enumerate().filter(is_wanted) {
                let name = &scene.name;
                match walker.reach(scene).await {
                    Ok(()) => {
                        println!("{look}: {name}");
                        for fault in window.with(layout::faults) {
                            println!("  look at: {fault}");
                        }
                        photograph(options, &camera, &look, &format!("{number:02}-{name}.png"))
                            .await;
                    }
                    Err(reason) => {
                        eprintln!("{look}: {name} was not reached: {reason}");
                        missed += 1;
                    }
                }
                if let Err(reason) = walker.leave(scene).await {
                    eprintln!("{look}: {name} was not left: {reason}");
                }
            }
        }
    }
    window.with(|window| window.hide().unwrap());
    missed
}

async fn photograph(options: &Options, camera: &Camera<'_>, look: &str, file: &str) {
    for theme in &options.theme {
        camera.theme(theme).await;
        let folder = options.out.join(format!("{look}-{theme}"));
        fs::create_dir_all(&folder).unwrap();
        camera.save(&folder.join(file));
    }
}
