//! Chapters: runs of entries, and what happened in each.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Chapter {
    pub start: u32,
    /// The position after its last entry.
    pub end: u32,
    pub title: String,
    pub summary: String,
    pub keywords: Vec<String>,
    pub characters: Vec<String>,
    pub places: Vec<String>,
    pub threads: Vec<String>,
    pub time: Option<String>,
}

impl Chapter {
    /// What the chapter that starts here is stored under. These sort in story order.
    pub fn key(start: u32) -> String {
        format!("{start:010}")
    }
}
