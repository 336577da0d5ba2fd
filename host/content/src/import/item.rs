//! A persona or a scenario that Footlight exported.

use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_story::vault::{Material, VaultItem, VaultKind};
use serde_json::{Value, json};

use super::{ImportError, Warnings, loose};
use crate::{PictureError, Spool};

/// The key that says which of them a file is.
pub(crate) const MARK: &str = "footlight";

pub(super) fn kind(document: &Value) -> Option<VaultKind> {
    let mut kinds = [VaultKind::Persona, VaultKind::Scenario].into_iter();
    kinds.find(|kind| document[MARK] == kind.as_str())
}

pub(super) fn read(
    mut document: Value,
    kind: VaultKind,
    fallback_name: &str,
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<VaultItem, ImportError> {
    let material = json!({ kind.as_str(): document[kind.as_str()].take() });
    let material: Material =
        serde_json::from_value(material).map_err(|cause| ImportError::BadItem(kind, cause))?;
    let name = loose::name(&document["name"]);
    let mut item = VaultItem::new(name.as_deref().unwrap_or(fallback_name), material);
    item.tags = loose::list(&document["tags"]).unwrap_or_default();
    if let Some(picture) = document["picture"].as_str() {
        let taken = match BASE64_STANDARD.decode(picture) {
            Ok(bytes) => spool.add(&bytes)?,
            Err(_) => Err(PictureError::NotOne),
        };
        let warn = |why| warnings.add(format!("Its picture {why}, and was left out."));
        item.picture = taken.map_err(warn).ok();
    }
    Ok(item)
}
