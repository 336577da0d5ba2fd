//! The notices above the composer.

use footlight_screens::{Notice, NoticeKind, Play};
use slint::Model;

use crate::rows::list;

const KEPT: usize = 20;

/// The newest comes first, and takes the place of any that says the same.
pub fn notify(play: &Play, text: &str, kind: NoticeKind) {
    let earlier = play.get_notices();
    let others = earlier.iter().filter(|notice| notice.text != text);
    let notice = Notice {
        text: text.into(),
        kind,
    };
    play.set_notices(list([notice].into_iter().chain(others).take(KEPT)));
}

pub fn retain(play: &Play, keep: impl Fn(usize, &Notice) -> bool) {
    let notices = play.get_notices();
    let kept = notices
        .iter()
        .enumerate()
        .filter(|(place, notice)| keep(*place, notice));
    play.set_notices(list(kept.map(|(_, notice)| notice)));
}
