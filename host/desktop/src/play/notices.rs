//! The notices above the composer.

use footlight_engine::domain::PluginId;
use footlight_screens::{Notice, NoticeKind, Play};
use slint::Model;

use crate::language;
use crate::rows::list;

const KEPT: usize = 20;

pub fn notify(play: &Play, text: &str, kind: NoticeKind) {
    notify_of(play, None, text, kind);
}

pub fn notify_of(play: &Play, plugin: Option<&PluginId>, text: &str, kind: NoticeKind) {
    let notice = Notice {
        text: language::of_any(text),
        plugin: plugin.map_or("", PluginId::as_str).into(),
        kind,
        ..Notice::default()
    };
    add(play, notice);
}

/// Shows the way to where another computer's play has got.
pub fn offer_branch(play: &Play, name: &str) {
    let text = tr::tr!(
        "This story was played on another computer. That play is on the branch “{}”.",
        name
    );
    let notice = Notice {
        text: text.into(),
        kind: NoticeKind::Branch,
        mark: name.into(),
        ..Notice::default()
    };
    add(play, notice);
}

/// Shows the way to the choice between two computers' versions.
pub fn offer_conflicts(play: &Play) {
    let text = tr::tr!("Something in this story was changed both here and on another computer.");
    let notice = Notice {
        text: text.into(),
        kind: NoticeKind::Conflict,
        ..Notice::default()
    };
    add(play, notice);
}

pub fn withdraw_conflicts(play: &Play) {
    retain(play, |_, notice| notice.kind != NoticeKind::Conflict);
}

/// The newest comes first, and takes the place of any that says the same.
fn add(play: &Play, notice: Notice) {
    let (earlier, text) = (play.get_notices(), notice.text.clone());
    let others = earlier.iter().filter(|notice| notice.text != text);
    play.set_notices(list([notice].into_iter().chain(others).take(KEPT)));
}

pub fn withdraw(play: &Play, plugins: &[PluginId], messages: &[String]) {
    retain(play, |_, notice| {
        plugins.iter().all(|id| notice.plugin != id.as_str())
            && messages
                .iter()
                .all(|text| notice.text != language::of_any(text))
    });
}

pub fn retain(play: &Play, keep: impl Fn(usize, &Notice) -> bool) {
    let notices = play.get_notices();
    let kept = notices
        .iter()
        .enumerate()
        .filter(|(place, notice)| keep(*place, notice));
    play.set_notices(list(kept.map(|(_, notice)| notice)));
}
