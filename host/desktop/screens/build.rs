//! Compiles the screens.

use std::collections::HashMap;

fn main() -> Result<(), slint_build::CompileError> {
    let libraries = HashMap::from([("lucide".to_owned(), lucide_slint::lib().into())]);
    let configuration = slint_build::CompilerConfiguration::new()
        .with_library_paths(libraries)
        // Only `Palette` and `AboutSlint` come from the style; naming it keeps all platforms alike.
        .with_style("fluent".to_owned())
        // One catalogue serves the screens and Rust, so a phrase is translated once.
        .with_default_translation_context(slint_build::DefaultTranslationContext::None)
        // Tests need this to find elements by their accessible labels.
        .with_debug_info(true);
    slint_build::compile_with_config("ui/window.slint", configuration)
}
