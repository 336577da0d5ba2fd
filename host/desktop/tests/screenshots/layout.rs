//! Finds controls that may be out of place. It only says where to look: a list may scroll sideways.

use footlight_screens::MainWindow;
use i_slint_backend_testing::{AccessibleRole, ElementHandle, ElementRoot};
use slint::ComponentHandle;

/// What rounding explains, in pixels.
const SLACK: f32 = 1.5;

struct Control {
    label: String,
    left: f32,
    right: f32,
    middle: f32,
}

impl Control {
    fn of(element: &ElementHandle) -> Option<Self> {
        // A field's long text scrolls inside it.
        let is_field = element.accessible_role() == Some(AccessibleRole::TextInput);
        element.accessible_enabled().filter(|_| !is_field)?;
        let (corner, size) = (element.absolute_position(), element.size());
        Some(Self {
            label: element.accessible_label()?.chars().take(40).collect(),
            left: corner.x,
            right: corner.x + size.width,
            middle: corner.y + size.height / 2.0,
        })
    }

    /// One that lies wholly within the other is a part of it.
    fn runs_into(&self, next: &Self) -> bool {
        (self.middle - next.middle).abs() < 8.0
            && self.left + SLACK < next.left
            && next.left + SLACK < self.right
            && self.right + SLACK < next.right
    }
}

pub fn faults(window: &MainWindow) -> Vec<String> {
    let width = window.window().size().width as f32 / window.window().scale_factor();
    let elements = window.root_element().query_descendants().find_all();
    let controls = Vec::from_iter(elements.iter().filter_map(Control::of));
    let outside = controls
        .iter()
        .filter(|control| control.left < -SLACK || control.right > width + SLACK)
        .map(|control| format!("“{}” is partly outside the window", control.label));
    let overlaps = controls
        .windows(2)
        .filter(|pair| pair[0].runs_into(&pair[1]))
        .map(|pair| format!("“{}” runs into “{}”", pair[0].label, pair[1].label));
    outside.chain(overlaps).collect()
}
