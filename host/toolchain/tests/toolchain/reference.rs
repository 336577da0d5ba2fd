//! The reference follows the contract's comments.

use std::{env, fs};

use footlight_toolchain::reference::Reference;

use crate::root;

#[test]
fn the_page_in_the_manual_is_current() {
    let page = Reference::of(&root().join("wit")).unwrap().page;
    let path = root().join("docs/reference.md");
    if env::var_os("UPDATE_REFERENCE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/reference.md is stale. Run `UPDATE_REFERENCE=1 cargo test --workspace --test toolchain`."
    );
}

#[test]
fn every_item_of_the_contract_has_a_comment() {
    let bare = Reference::of(&root().join("wit")).unwrap().undocumented;
    assert!(bare.is_empty(), "Add a /// comment in wit/ to {bare:?}");
}

#[test]
fn items_are_spelt_as_written_and_those_without_comments_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let wit = "
        /// A shop.
        package test:shop@1.0.0;
        /// What is shared.
        interface types {
            /// Something for sale.
            record ware {
                /// Pounds | pence,
                /// rounded.
                price: option<tuple<u32, u8>>,
                name: string,
            }
            enum size { small }
        }
        interface till {
            use types.{ware};
            /// Rings them up.
            sell: func(wares: list<ware>) -> result<_, string>;
            close: func();
        }
        world shop { export till; }";
    fs::write(folder.path().join("shop.wit"), wit).unwrap();
    let Reference { page, undocumented } = Reference::of(folder.path()).unwrap();
    for part in [
        "| Exports | For |\n|---|---|\n| [`till`](#till) |",
        "sell: func(wares: list<ware>) -> result<_, string>\n```\n\nRings them up.",
        "| `price: option<tuple<u32, u8>>` | Pounds \\| pence, rounded. |",
    ] {
        assert!(page.contains(part), "{part}\n\n{page}");
    }
    assert_eq!(
        undocumented.join(" "),
        "till till.close types.ware.name types.size types.size.small shop"
    );
}
