//! `footlight doctor`.

use std::process::ExitCode;

use footlight_engine::Library;

pub async fn run(_library: &Library, _json: bool) -> anyhow::Result<ExitCode> {
    Ok(ExitCode::FAILURE)
}
