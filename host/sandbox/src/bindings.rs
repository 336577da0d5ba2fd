//! Generated bindings for the whole contract.
#![allow(unsafe_code, unused_qualifications)]

wasmtime::component::bindgen!({
    path: "../../wit",
    world: "everything",
    additional_derives: [PartialEq],
    imports: {
        "footlight:plugin/data.get": async,
        "footlight:plugin/data.scan": async,
        "footlight:plugin/data.scan-back": async,
        "footlight:plugin/story.entries": async,
        "footlight:plugin/story.imported-length": async,
        "footlight:plugin/story.unseen-edits": async,
        "footlight:plugin/story.badges": async,
        "footlight:plugin/story.tokens": async,
        "footlight:plugin/cards": async,
        "footlight:plugin/macros.expand": async,
        "footlight:plugin/chapters": async,
        "footlight:plugin/lore": async,
        "footlight:plugin/prompt": async,
        "footlight:plugin/search": async,
        "footlight:plugin/ensemble": async,
        "footlight:plugin/files": async,
        "footlight:plugin/pictures.place-order": async,
        "footlight:plugin/pictures.find": async,
        "footlight:plugin/tags": async,
        "footlight:plugin/network": async,
        "footlight:plugin/models": async | trappable,
    },
    exports: { default: async },
    with: {
        "footlight:plugin/models.conversation": crate::capabilities::OpenConversation,
    },
});
