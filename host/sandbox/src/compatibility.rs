//! Why a component cannot be loaded, in words that give the fix.

use semver::Version;
use wasmtime::component::Component;

pub(crate) const PACKAGE: &str = "footlight:plugin/";
/// Of the package in `wit/`.
pub(crate) const VERSION: Version = Version::new(0, 1, 0);

const REBUILD: &str = "rebuild it with this Footlight's `footlight plugin build`";

#[derive(Clone, Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the plugin sandbox could not start: {0}")]
    Sandbox(String),
    #[error("plugin.wasm is not a WebAssembly component: {0}. Download it again, or {REBUILD}")]
    Invalid(String),
    #[error(
        "plugin.wasm is a core WebAssembly module, not a component. \
         Make it one with `wasm-tools component new`, or {REBUILD}"
    )]
    CoreModule,
    #[error(
        "plugin.wasm was built for version {0} of the plugin contract, and this Footlight has \
         {VERSION}. {fix}, or {REBUILD}",
        fix = update(.0)
    )]
    Version(Version),
    #[error(
        "plugin.wasm does not fit the plugin contract: {difference}. It was built for version \
         {built_for}, and this Footlight has {VERSION}. {fix}, or {REBUILD}",
        fix = update(.built_for)
    )]
    Mismatch {
        built_for: Version,
        difference: String,
    },
    #[error(
        "plugin.wasm imports {0}, which this Footlight does not have. Rebuild it with no imports \
         but footlight:plugin@{VERSION} and WASI 0.2 without HTTP"
    )]
    ForeignImport(String),
    #[error(
        "plugin.wasm exports nothing of footlight:plugin@{VERSION}, so it would never be called. \
         List its exports in `footlight_sdk::plugin!`, or include a world such as \
         `context-plugin` in its own, and rebuild it"
    )]
    NoExports,
}

fn update(built_for: &Version) -> &'static str {
    match *built_for > VERSION {
        true => "Update Footlight",
        false => "Get a newer release of the plugin",
    }
}

/// The newest version of the contract that a component names, unless one of them cannot be linked.
pub(crate) fn built_for(component: &Component) -> Result<Version, LoadError> {
    let (engine, outline) = (component.engine(), component.component_type());
    let names = outline.imports(engine).chain(outline.exports(engine));
    let versions: Vec<Version> = names
        .filter_map(|(name, _)| name.strip_prefix(PACKAGE)?.split_once('@')?.1.parse().ok())
        .collect();
    match versions.iter().find(|version| !is_compatible(version)) {
        Some(version) => Err(LoadError::Version(version.clone())),
        None => versions.into_iter().max().ok_or(LoadError::NoExports),
    }
}

/// The component model's rule: the first number that is not zero must be the same.
fn is_compatible(version: &Version) -> bool {
    version.pre.is_empty()
        && version.major == VERSION.major
        && (version.major > 0 || version.minor == VERSION.minor)
}

impl LoadError {
    /// Wasmtime has no types for these errors. Their chain quotes the import, and then its item.
    pub(crate) fn of_import(built_for: &Version, error: &wasmtime::Error) -> Self {
        let quoted = |cause: String| Some(cause.split('`').nth(1)?.to_owned());
        let mut names = error.chain().filter_map(|cause| quoted(cause.to_string()));
        let interface = names.next().unwrap_or_default();
        let import = match names.next() {
            Some(item) => format!("`{item}` from `{interface}`"),
            None => format!("`{interface}`"),
        };
        if !interface.starts_with(PACKAGE) {
            return Self::ForeignImport(import);
        }
        let cause = error.root_cause().to_string();
        Self::Mismatch {
            built_for: built_for.clone(),
            difference: match cause.ends_with("is missing") {
                true => format!("it imports {import}, which this Footlight does not have"),
                false => format!("it imports {import} with other types ({cause})"),
            },
        }
    }
}
