//! `footlight plugin dev`: every save is built and installed, and open stories take it from there.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Context;
use footlight_bundled::KIT;
use footlight_engine::domain::PluginId;
use footlight_engine::{Library, Offer, Provenance, Watcher};
use footlight_toolchain::{BuildError, Project};
use serde_json::json;

use super::report::{LOG_INTERVAL, print_log};
use crate::{approval, output};

#[derive(clap::Args)]
pub struct Options {
    /// The plugin's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Approve the permissions that it asks for now. If it later asks for more, you are asked
    #[arg(long)]
    yes: bool,
}

struct Workshop<'a> {
    library: &'a Library,
    project: Project,
    id: PluginId,
    /// Spent on the first build that loads.
    yes: bool,
    json: bool,
    has_loaded: bool,
    /// The last line of the log that has been printed.
    logged: i64,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    let project = Project::open(&options.folder, &KIT)?;
    let folder = project.folder().to_owned();
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let sources = project.clone();
    let mut workshop = Workshop {
        id: name
            .parse()
            .context("The folder's name is the plugin's id")?,
        library,
        project,
        yes: options.yes,
        json,
        has_loaded: false,
        logged: 0,
    };
    let mut watcher = Watcher::new(&[folder], move |path| sources.is_source(path))?;
    workshop.skip_log().await?;
    let work = async {
        loop {
            workshop.rebuild().await?;
            tokio::select! {
                () = watcher.saved() => {}
                failed = workshop.follow_log() => return failed,
            }
        }
    };
    tokio::select! {
        failed = work => failed?,
        _ = tokio::signal::ctrl_c() => output::note("Stopped. The last good build stays installed."),
    }
    Ok(ExitCode::SUCCESS)
}

impl Workshop<'_> {
    async fn rebuild(&mut self) -> anyhow::Result<()> {
        let started = Instant::now();
        let package = match super::build::package(&self.project).await {
            Ok(package) => package,
            Err(error) => {
                output::error(&error.to_string());
                // The compiler has spoken to the terminal, and the story needs its words too.
                let words = error.downcast_ref().map(BuildError::in_words);
                return self.failed(words.unwrap_or(error.to_string())).await;
            }
        };
        let (build, loading) = (started.elapsed(), Instant::now());
        let plugin = match self.library.inspect_plugin(&package).await {
            Ok(plugin) => plugin,
            Err(error) => {
                output::error(&error.to_string());
                return self.failed(error.to_string()).await;
            }
        };
        let compiling = loading.elapsed();
        self.library.reload_catalog().await?;
        let provenance = Provenance::Development(self.project.folder().to_owned());
        let offer = self.library.offer(plugin, provenance)?;
        if !approval::ask(&offer, std::mem::take(&mut self.yes))? {
            anyhow::ensure!(
                self.has_loaded,
                "Not loaded. To approve these permissions, add --yes."
            );
            let unapproved = "It asks for permissions that you have not approved. Approve them in \
                              `footlight plugin dev`, or start that again with --yes.";
            output::error(unapproved);
            return self.failed(unapproved.to_owned()).await;
        }
        let installing = Instant::now();
        self.library.accept(&offer).await?;
        self.loaded(
            &offer,
            build.as_secs_f32(),
            (compiling + installing.elapsed()).as_millis(),
        )?;
        super::build::show_warnings(self.library, &package).await;
        Ok(())
    }

    fn loaded(&mut self, offer: &Offer, build_seconds: f32, load_ms: u128) -> anyhow::Result<()> {
        let (id, version) = (&self.id, &offer.plugin.manifest.version);
        match self.json {
            true => output::json(&json!({ "event": "loaded", "plugin": id, "version": version }))?,
            false => output::line(
                output::STRONG,
                &format!(
                    "Loaded {id} {version}: built in {build_seconds:.1} s, installed in {load_ms} ms."
                ),
            )?,
        }
        if self.library.catalog().disabled.contains_key(id) {
            output::warn(&format!(
                "It is disabled until `footlight plugin enable {id}`."
            ));
        }
        if !std::mem::replace(&mut self.has_loaded, true) {
            output::note(&format!(
                "Turn it on in a story with `/with {id}`. Each save is loaded, its log appears \
                 here, and Ctrl-C stops."
            ));
        }
        Ok(())
    }

    async fn failed(&mut self, error: String) -> anyhow::Result<()> {
        self.logged = print_log(self.library, &self.id, self.logged, self.json).await?;
        self.library
            .report_build_error(&self.id, error.clone())
            .await?;
        self.skip_log().await?;
        match self.library.catalog().plugins.contains_key(&self.id) {
            true => {
                output::warn("Not loaded. The last good build keeps running until you save a fix.")
            }
            false => output::warn("Not loaded. Save a fix, and it is built again."),
        }
        if self.json {
            output::json(&json!({ "event": "failed", "plugin": self.id, "message": error }))?;
        }
        Ok(())
    }

    async fn skip_log(&mut self) -> anyhow::Result<()> {
        let lines = self.library.plugin_log(&self.id, self.logged).await?;
        self.logged = lines.last().map_or(self.logged, |line| line.id);
        Ok(())
    }

    /// Ends only with an error.
    async fn follow_log(&mut self) -> anyhow::Result<()> {
        loop {
            tokio::time::sleep(LOG_INTERVAL).await;
            self.logged = print_log(self.library, &self.id, self.logged, self.json).await?;
        }
    }
}
