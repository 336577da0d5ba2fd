//! Choosing files, and suggesting names for them.

use std::path::{Path, PathBuf};

use footlight_engine::content::is_folder_name;
use footlight_engine::typed_path;
use footlight_screens::MainWindow;
use slint::ComponentHandle;
use slint::winit_030::WinitWindowAccessor;
use unicode_segmentation::UnicodeSegmentation;

/// Characters of a title that go into a file's name.
const LONGEST_NAME: usize = 60;

/// The system's file picker, in front of the window.
pub fn picker(window: &MainWindow) -> rfd::AsyncFileDialog {
    let picker = rfd::AsyncFileDialog::new();
    let owned = window
        .window()
        .with_winit_window(|parent| picker.clone().set_parent(parent));
    owned.unwrap_or(picker)
}

/// The folder of a path that was typed in full, or else the home folder.
pub fn folder_of(typed: &str) -> PathBuf {
    let path = typed_path(typed);
    let folder = path.parent().filter(|folder| folder.is_absolute());
    let folder = folder.map(Path::to_owned).or_else(std::env::home_dir);
    folder.unwrap_or_default()
}

/// As much of a title as any system takes in a file's name, or else `fallback`.
pub fn file_name(title: &str, fallback: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || " -_'’,@&".contains(c);
    // A letter keeps its marks, without which Hindi or Thai is misspelt.
    let letters = title.graphemes(true).filter(|it| it.starts_with(is_safe));
    let kept = letters
        .flat_map(str::chars)
        .filter(|&c| is_safe(c) || !c.is_ascii());
    let name = String::from_iter(kept.take(LONGEST_NAME));
    let name = Some(name.trim()).filter(|name| is_folder_name(name));
    name.unwrap_or(fallback).to_owned()
}
