//! What a picture's record changes besides itself.

use serde_json::{Value, json};

use super::target::Target;
use crate::state::Fields;
use crate::{Illustration, Key, PictureStatus, Space, State, Subject, Table, Write};

/// It is never refused, since the picture has been paid for.
pub(super) fn writes(picture: &Illustration, state: &State) -> Vec<Write> {
    let mut writes = vec![Write {
        key: Key::stored(&Space::Illustrations, &picture.key),
        value: json!(picture),
    }];
    let value: Value = match picture.status {
        PictureStatus::Drawn => json!(picture.picture),
        PictureStatus::Removed => json!(picture.order.replaces),
        PictureStatus::Wanted | PictureStatus::Failed(_) => return writes,
    };
    match picture.subject() {
        Subject::Portrait(id) => {
            let key = Key::shared(Table::Character, &id.0, "portrait");
            writes.push(Write { key, value });
        }
        // By name, since the place may have been given a record while it was being drawn.
        Subject::Backdrop(_) => {
            let fields = Fields::from_iter([("picture".to_owned(), value)]);
            let place = Target::find(state, Table::Place, &picture.order.name);
            writes.extend(place.map(|it| it.writes(fields)).unwrap_or_default());
        }
        Subject::Entry(_) | Subject::Own(_) => {}
    }
    writes
}
