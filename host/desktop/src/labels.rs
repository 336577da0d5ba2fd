//! Figures and avatars as the screens show them.

use std::time::{Duration, SystemTime};

use footlight_engine::models;
use footlight_screens::Badge;
use slint::SharedString;
use unicode_segmentation::UnicodeSegmentation;

/// "31,200"
pub fn grouped(number: u64) -> SharedString {
    models::grouped(number as i64).into()
}

/// "950" or "18.9k"
pub fn tokens(count: u32) -> SharedString {
    match count {
        0..1000 => slint::format!("{count}"),
        _ => slint::format!("{}k", (f64::from(count) / 100.0).round() / 10.0),
    }
}

pub fn minutes_since(milliseconds: i64) -> i32 {
    let then = SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds.max(0) as u64);
    (then.elapsed().unwrap_or_default().as_secs() / 60) as i32
}

/// The initial and tint that a name has wherever it appears. Tint 0 is the accent, which is kept
/// for the player.
pub fn badge(name: &str, is_player: bool) -> Badge {
    let initial = name
        .unicode_words()
        .flat_map(|word| word.graphemes(true))
        .next();
    let sum = name.bytes().fold(0u32, |sum, byte| {
        sum.wrapping_mul(31).wrapping_add(byte.into())
    });
    Badge {
        initial: initial.unwrap_or("?").to_uppercase().into(),
        tint: if is_player { 0 } else { 1 + (sum % 7) as i32 },
    }
}

pub fn copy_name(name: &str, number: u32) -> String {
    match number {
        1 => tr::tr!("{} (copy)", name),
        _ => tr::tr!("{} (copy {})", name, number),
    }
}
