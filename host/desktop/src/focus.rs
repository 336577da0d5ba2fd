//! Keeping the keyboard's focus alive: inside a dialog, back where it was, and from region to region.
//!
//! Slint gives keys to nothing once the focused control has gone, and has no public way to say
//! which control that is. So this reads its item tree.

use std::cell::RefCell;
use std::iter::successors;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use footlight_screens::{Focus, MainWindow};
use i_slint_core::accessibility::AccessibleStringProperty;
use i_slint_core::context::set_window_event_hook;
use i_slint_core::input::FocusReason;
use i_slint_core::item_tree::{ItemRc, ItemWeak, ParentItemTraversalMode};
use i_slint_core::items::{AccessibleRole, FocusScope, TextInput};
use i_slint_core::platform::WindowEventDispatchResult;
use i_slint_core::window::WindowInner;
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, PlatformError, Timer, Weak};

/// The accessible id that `Modal` has.
const DIALOG: &str = "dialog";
/// How many controls are remembered.
const TRAIL: usize = 64;

struct Keeper {
    window: Weak<MainWindow>,
    /// The controls that have had the focus, the latest last.
    trail: RefCell<Vec<ItemWeak>>,
    /// The innermost last.
    dialogs: RefCell<Vec<ItemWeak>>,
}

pub fn connect(window: &MainWindow) -> Result<(), PlatformError> {
    let keeper = Rc::new(Keeper {
        window: window.as_weak(),
        trail: RefCell::default(),
        dialogs: RefCell::default(),
    });
    let focus = window.global::<Focus>();
    let it = keeper.clone();
    focus.on_hold(move || it.window.upgrade().is_some_and(|window| it.hold(&window)));
    let it = keeper.clone();
    focus.on_is_held(move || it.dialog().is_some());
    let it = keeper.clone();
    focus.on_leap(move |backwards| it.with(|it, window| it.leap(window, backwards)));
    let it = keeper.clone();
    focus.on_step(move |backwards| {
        it.with(|_, window| match backwards {
            true => inner(window).focus_previous_item(),
            false => inner(window).focus_next_item(),
        });
    });
    let it = keeper.clone();
    focus.on_mend(move || {
        let it = it.clone();
        // Once the change that is under way has been made to the tree.
        Timer::single_shot(Duration::ZERO, move || {
            it.with(|it, window| {
                inner(window).ensure_tree_instantiated();
                it.mend(window, false);
            });
        });
    });

    // All windows share one hook.
    let others = set_window_event_hook(None)?;
    set_window_event_hook(Some(Box::new(
        move |adapter, event, outcome| match keeper.window.upgrade() {
            Some(window) if Rc::ptr_eq(adapter, &inner(&window).window_adapter()) => {
                keeper.after(&window, event, &outcome);
            }
            _ => others
                .iter()
                .for_each(|hook| hook(adapter, event, outcome.clone())),
        },
    )))?;
    Ok(())
}

impl Keeper {
    fn with(&self, work: impl FnOnce(&Self, &MainWindow)) {
        if let Some(window) = self.window.upgrade() {
            work(self, &window);
        }
    }

    fn after(&self, window: &MainWindow, event: &WindowEvent, outcome: &WindowEventDispatchResult) {
        match event {
            WindowEvent::KeyPressed { text } => {
                let unheard = matches!(outcome, WindowEventDispatchResult::Rejected);
                let is_typing = unheard && text.chars().all(is_printed);
                // These would press a control that the player has not chosen.
                let presses = text.starts_with([' ', char::from(Key::Return)]);
                if self.mend(window, is_typing) && unheard && !presses {
                    window.window().dispatch_event(event.clone());
                }
            }
            WindowEvent::KeyReleased { .. } | WindowEvent::PointerReleased { .. } => {
                self.mend(window, false);
            }
            _ => {}
        }
    }

    fn note(&self, window: &MainWindow) {
        let Some(item) = focused(window) else { return };
        let mut trail = self.trail.borrow_mut();
        trail.retain(|earlier| earlier.upgrade().is_some_and(|earlier| earlier != item));
        trail.push(item.downgrade());
        if trail.len() > TRAIL {
            trail.remove(0);
        }
    }

    fn hold(&self, window: &MainWindow) -> bool {
        self.note(window);
        let around = focused(window).and_then(|item| {
            ancestry(&item)
                .filter(ItemRc::is_accessible)
                .find(is_dialog)
        });
        let Some(around) = around.map(|dialog| dialog.downgrade()) else {
            return false;
        };
        let mut dialogs = self.dialogs.borrow_mut();
        dialogs.retain(|dialog| dialog.upgrade().is_some());
        let is_new = !dialogs.contains(&around);
        dialogs.extend(is_new.then_some(around));
        is_new
    }

    fn dialog(&self) -> Option<ItemRc> {
        let dialogs = self.dialogs.borrow();
        dialogs.iter().rev().find_map(ItemWeak::upgrade)
    }

    fn latest(&self, suits: impl Fn(&ItemRc) -> bool) -> Option<ItemRc> {
        let trail = self.trail.borrow();
        trail.iter().rev().filter_map(ItemWeak::upgrade).find(suits)
    }

    /// Finds a place for a focus that is lost, or behind a dialog. Returns whether it moved.
    fn mend(&self, window: &MainWindow, is_typing: bool) -> bool {
        let dialog = self.dialog();
        let is_allowed = |item: &ItemRc| dialog.iter().all(|dialog| is_within(item, dialog));
        if focused(window).as_ref().is_some_and(is_allowed) {
            self.note(window);
            return false;
        }
        // Slint takes the focus from a text that is scrolled away. Typing brings it back into view.
        let text = self
            .latest(is_allowed)
            .filter(|it| is_typing && is_text(it));
        if let Some(text) = text {
            give(window, &text);
        }
        let is_seen = |item: &ItemRc| is_allowed(item) && item.is_visible();
        if !focused(window).as_ref().is_some_and(is_seen) {
            match self.latest(is_seen).or_else(|| dialog.clone()) {
                Some(item) => give(window, &item),
                None => window.invoke_restore_focus(),
            }
        }
        focused(window).as_ref().is_some_and(is_seen)
    }

    /// Goes to where the focus last was in the next region, or else to its first control in view.
    fn leap(&self, window: &MainWindow, backwards: bool) {
        let mut regions: Vec<(ItemRc, ItemRc)> = Vec::new();
        ItemRc::new_root(inner(window).component()).visit_descendants::<()>(|item| {
            if is_control(item)
                && item.is_visible()
                && let Some(region) = region_of(item)
                && regions.iter().all(|(known, _)| *known != region)
            {
                regions.push((region, item.clone()));
            }
            ControlFlow::Continue(())
        });
        if backwards {
            regions.reverse();
        }
        let here = focused(window).and_then(|item| region_of(&item));
        let place = regions.iter().position(|it| Some(&it.0) == here.as_ref());
        let next = place.and_then(|place| regions.get(place + 1));
        if let Some((region, first)) = next.or(regions.first()) {
            let last = self.latest(|item| {
                is_control(item) && item.is_visible() && region_of(item).as_ref() == Some(region)
            });
            give(window, last.as_ref().unwrap_or(first));
        }
    }
}

fn inner(window: &MainWindow) -> &WindowInner {
    WindowInner::from_pub(window.window())
}

fn focused(window: &MainWindow) -> Option<ItemRc> {
    inner(window).focus_item.borrow().upgrade()
}

fn give(window: &MainWindow, item: &ItemRc) {
    inner(window).set_focus_item(item, true, FocusReason::Programmatic);
}

/// The item, and all that hold it.
fn ancestry(item: &ItemRc) -> impl Iterator<Item = ItemRc> {
    successors(Some(item.clone()), |item| {
        item.parent_item(ParentItemTraversalMode::FindAllParents)
    })
}

fn is_within(item: &ItemRc, holder: &ItemRc) -> bool {
    ancestry(item).any(|item| item == *holder)
}

fn region_of(item: &ItemRc) -> Option<ItemRc> {
    use AccessibleRole::{Banner, Complementary, Form, Main, Navigation, Region, Search};
    ancestry(item).find(|item| {
        item.is_accessible()
            && matches!(
                item.accessible_role(),
                Banner | Complementary | Form | Main | Navigation | Region | Search
            )
    })
}

fn is_dialog(item: &ItemRc) -> bool {
    let id = item.accessible_string_property(AccessibleStringProperty::Id);
    id.is_some_and(|id| id == DIALOG)
}

fn is_text(item: &ItemRc) -> bool {
    let text = item.downcast::<TextInput>();
    text.is_some_and(|text| text.as_pin_ref().enabled())
}

/// Whether Tab stops at it.
fn is_control(item: &ItemRc) -> bool {
    is_text(item)
        || item.downcast::<FocusScope>().is_some_and(|scope| {
            scope.as_pin_ref().enabled() && scope.as_pin_ref().focus_on_tab_navigation()
        })
}

/// Slint spells the keys that print nothing as control characters, or in a private range.
fn is_printed(key: char) -> bool {
    !key.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&key)
}
