//! `footlight plugin build`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use footlight_bundled::KIT;
use footlight_engine::Library;
use footlight_engine::content::{Contents, Problems, Schema, Source};
use footlight_toolchain::{Project, kit};
use serde_json::json;

use crate::output;

/// Besides the package, a zip holds the files at its top whose names start with these.
const PAPERS: [&str; 5] = ["readme", "licence", "license", "copying", "notice"];

#[derive(clap::Args)]
pub struct Options {
    /// The plugin's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Where to write the zip [default: ID.zip, beside the component]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    let project = Project::open(&options.folder, &KIT)?;
    let folder = package(&project).await?;
    if project.folder().join(kit::FOLDER).exists() {
        write_schema(project.folder())?;
    }
    let plugin = library.inspect_plugin(&folder).await?;
    show_warnings(library, &folder).await;
    let (id, version) = (&plugin.manifest.id, &plugin.manifest.version);

    let zip = options.output.unwrap_or(folder.join(format!("{id}.zip")));
    let mut contents = Contents::of(&Source::Disk(folder.clone()))?;
    contents.left_out.retain(|problem| {
        let file = Path::new(&problem.file).strip_prefix(&folder);
        file.is_ok_and(is_shared)
    });
    ensure!(contents.left_out.is_empty(), Problems(contents.left_out));
    contents.files.retain(|file| is_shared(file));
    contents.write_zip(id.as_str(), &zip)?;

    let (component, bytes) = (folder.join("plugin.wasm"), plugin.component.len());
    if json {
        output::json(&json!({
            "plugin": id,
            "version": version,
            "package": folder.to_string_lossy(),
            "component": component.to_string_lossy(),
            "bytes": bytes,
            "zip": zip.to_string_lossy(),
        }))?;
    } else {
        output::plain(&format!(
            "Built {id} {version}.\n  Component: {} ({} KB)\n  To share:  {}",
            component.display(),
            bytes.div_ceil(1000),
            zip.display()
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Builds a project with the compiler's messages on standard error, and gives its package's folder.
pub async fn package(project: &Project) -> anyhow::Result<PathBuf> {
    let project = project.clone();
    Ok(tokio::task::spawn_blocking(move || project.build_aloud()).await??)
}

/// What `footlight check` warns of in a package that loads.
pub async fn show_warnings(library: &Library, package: &Path) {
    for warning in library.check(package).await.warnings {
        output::warn(&format!("warning: {warning}"));
    }
}

/// For editors to check `plugin.yaml` by.
pub fn write_schema(folder: &Path) -> anyhow::Result<()> {
    Schema::PLUGIN
        .write_beside(folder)
        .with_context(|| format!("The schema cannot be written in {}", folder.display()))
}

fn is_shared(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    match file.parent().and_then(Path::to_str) {
        Some("prompts") => name.ends_with(".liquid"),
        Some("translations") => name.ends_with(".po"),
        Some("") => {
            ["plugin.yaml", "plugin.wasm"].contains(&&*name)
                || PAPERS.iter().any(|paper| name.starts_with(paper))
        }
        _ => false,
    }
}
