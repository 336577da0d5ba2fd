//! One module for each export. WIT has no optional exports, so each has its own world, and a
//! plugin's component is made of those that it lists.

macro_rules! export_module {
    ($name:ident, $bindings:ident, $world:tt) => {
        #[doc(hidden)]
        #[allow(unsafe_code, unused_qualifications)]
        pub mod $bindings {
            wit_bindgen::generate!({
                path: "../../wit",
                world: $world,
                pub_export_macro: true,
                additional_derives: [PartialEq],
                with: {
                    "footlight:plugin/types@0.1.0": crate::bindings::footlight::plugin::types,
                    "footlight:plugin/log@0.1.0": crate::bindings::footlight::plugin::log,
                    "footlight:plugin/player@0.1.0": crate::bindings::footlight::plugin::player,
                    "footlight:plugin/settings@0.1.0": crate::bindings::footlight::plugin::settings,
                    "footlight:plugin/random@0.1.0": crate::bindings::footlight::plugin::random,
                    "footlight:plugin/templates@0.1.0": crate::bindings::footlight::plugin::templates,
                    "footlight:plugin/data@0.1.0": crate::bindings::footlight::plugin::data,
                    "footlight:plugin/story@0.1.0": crate::bindings::footlight::plugin::story,
                    "footlight:plugin/stage@0.1.0": crate::bindings::footlight::plugin::stage,
                    "footlight:plugin/models@0.1.0": crate::bindings::footlight::plugin::models,
                    "footlight:plugin/ensemble@0.1.0": crate::bindings::footlight::plugin::ensemble,
                    "footlight:plugin/ensemble-types@0.1.0": crate::bindings::footlight::plugin::ensemble_types,
                    "footlight:plugin/draft@0.1.0": crate::bindings::footlight::plugin::draft,
                    "footlight:plugin/search@0.1.0": crate::bindings::footlight::plugin::search,
                    "footlight:plugin/chapters@0.1.0": crate::bindings::footlight::plugin::chapters,
                    "footlight:plugin/lore@0.1.0": crate::bindings::footlight::plugin::lore,
                    "footlight:plugin/cards@0.1.0": crate::bindings::footlight::plugin::cards,
                    "footlight:plugin/macros@0.1.0": crate::bindings::footlight::plugin::macros,
                    "footlight:plugin/prompt@0.1.0": crate::bindings::footlight::plugin::prompt,
                    "footlight:plugin/stats@0.1.0": crate::bindings::footlight::plugin::stats,
                    "footlight:plugin/files@0.1.0": crate::bindings::footlight::plugin::files,
                    "footlight:plugin/network@0.1.0": crate::bindings::footlight::plugin::network,
                    "footlight:plugin/pictures@0.1.0": crate::bindings::footlight::plugin::pictures,
                    "footlight:plugin/tags@0.1.0": crate::bindings::footlight::plugin::tags,
                },
            });
        }

        pub mod $name {
            #[doc(hidden)]
            pub use super::$bindings as bindings;
            pub use super::$bindings::exports::footlight::plugin::$name::*;
        }
    };
}

export_module!(narration, narration_bindings, "narration-plugin");
export_module!(prepare, prepare_bindings, "prepare-plugin");
export_module!(context, context_bindings, "context-plugin");
export_module!(tools, tools_bindings, "tools-plugin");
export_module!(follow_up, follow_up_bindings, "follow-up-plugin");
export_module!(views, views_bindings, "views-plugin");
export_module!(actions, actions_bindings, "actions-plugin");
export_module!(planner, planner_bindings, "planner-plugin");
export_module!(actor, actor_bindings, "actor-plugin");
export_module!(
    actor_context,
    actor_context_bindings,
    "actor-context-plugin"
);
export_module!(supplement, supplement_bindings, "supplement-plugin");
export_module!(recall, recall_bindings, "recall-plugin");
export_module!(tasks, tasks_bindings, "tasks-plugin");
export_module!(rewrite, rewrite_bindings, "rewrite-plugin");
export_module!(painter, painter_bindings, "painter-plugin");
export_module!(translation, translation_bindings, "translation-plugin");

/// Makes a type the plugin, with the exports that it implements:
/// `plugin!(Narrator: narration, tools, views)`.
#[macro_export]
macro_rules! plugin {
    ($plugin:ident: $($export:ident),+ $(,)?) => {
        // Native linkers reject the exported names, and native builds only lint and test.
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code)]
        const _: () = {
            $($crate::$export::bindings::export!($plugin with_types_in $crate::$export::bindings);)+

            #[used]
            #[unsafe(link_section = ".init_array")]
            static ON_START: extern "C" fn() = $crate::report_panics;
        };

        #[cfg(not(target_arch = "wasm32"))]
        const _: () = {
            $({
                const fn implements<T: $crate::$export::Guest>(_: &T) {}
                implements(&$plugin);
            })+
        };
    };
}

/// A panic is only a trap to the host, so its message is logged first.
#[doc(hidden)]
pub extern "C" fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or("panic");
        let place = panic.location().map(ToString::to_string);
        let line = format!("{message} ({})", place.unwrap_or_default());
        crate::log::write(crate::log::Level::Panic, &line);
    }));
}
