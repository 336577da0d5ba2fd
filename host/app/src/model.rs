//! `footlight model`.

use footlight_engine::Library;

#[derive(clap::Subcommand)]
pub enum Command {}

pub async fn run(_library: &Library, command: Command, _json: bool) -> anyhow::Result<()> {
    match command {}
}
