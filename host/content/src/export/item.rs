//! A persona or a scenario as a file, which no other app has a format for.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_story::vault::VaultItem;
use serde_json::json;

use crate::import::item::MARK;

pub fn write_item(
    item: &VaultItem,
    picture: Option<&[u8]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let kind = item.kind().as_str();
    let document = json!({
        MARK: kind,
        "name": item.name,
        "tags": item.tags,
        kind: json!(item.material)[kind],
        "picture": picture.map(|bytes| BASE64_STANDARD.encode(bytes)),
    });
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}
