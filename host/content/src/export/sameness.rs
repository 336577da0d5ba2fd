//! Knowing an export of something in the vault when it comes back.

use footlight_story::vault::{Card, Material, VaultItem};

use super::card::document;
use super::character_book;

/// An export spells out what the first file left unsaid, so it is the exports that are compared.
pub fn export_alike(one: &VaultItem, other: &VaultItem) -> bool {
    let card = |item: &VaultItem, card: &Card| {
        let assets = card
            .assets
            .iter()
            .map(|it| (it.name.clone(), it.data.clone()));
        let assets = Vec::from_iter(assets);
        (
            document::card(item, card, Vec::new(), &mut Vec::new()),
            assets,
        )
    };
    one.picture == other.picture
        && match (&one.material, &other.material) {
            (Material::Character(a), Material::Character(b)) => card(one, a) == card(other, b),
            (Material::Lorebook(a), Material::Lorebook(b)) => {
                character_book(&one.name, a) == character_book(&other.name, b)
            }
            (a, b) => a == b,
        }
}
