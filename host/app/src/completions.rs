//! `footlight completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Arguments;

pub fn run(shell: Shell) -> anyhow::Result<()> {
    // Written straight out, a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "footlight", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
