//! `footlight plugin new`.

use std::process::ExitCode;

use footlight_engine::Library;

#[derive(clap::Args)]
pub struct Options {}

pub async fn run(_library: &Library, _options: Options, _json: bool) -> anyhow::Result<ExitCode> {
    Ok(ExitCode::FAILURE)
}
