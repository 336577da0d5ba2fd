//! Generated bindings for the imports.
#![allow(unsafe_code, unused_qualifications)]

wit_bindgen::generate!({
    path: "../../wit",
    world: "imports",
    additional_derives: [PartialEq],
});
