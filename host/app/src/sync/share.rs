//! `footlight sync share`.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::pin::pin;
use std::process::ExitCode;

use anstyle::{Ansi256Color, Color, Style};
use footlight_engine::sync::{Address, CODE_LIFE, Code, Peers, Qr, Refusal, SharingEvent};
use serde_json::json;

use super::report;
use crate::output::{self, STRONG};
use crate::play::input::interrupts;

/// From the colours that a terminal's theme leaves alone, since a scanner needs dark on light.
const BLACK_ON_WHITE: Style = Style::new()
    .fg_color(Some(Color::Ansi256(Ansi256Color(16))))
    .bg_color(Some(Color::Ansi256(Ansi256Color(231))));

#[derive(clap::Args)]
pub struct Options {
    /// Where to listen from now on, such as 0.0.0.0:27816. Port 0 is any free one, this time only
    #[arg(long, value_name = "ADDRESS", value_parser = socket)]
    listen: Option<SocketAddr>,
    /// Show a code that pairs one more computer
    #[arg(long)]
    pair: bool,
}

fn socket(text: &str) -> Result<SocketAddr, &'static str> {
    let socket = text.parse().ok().as_ref().and_then(Address::socket);
    socket.ok_or("give an address in numbers, such as 192.168.1.20 or 0.0.0.0:27816")
}

pub async fn run(peers: &Peers, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    let (settings, mut interrupts) = (peers.devices().settings().await?, interrupts()?);
    let listen = options.listen.unwrap_or(settings.listen);
    let (sharing, mut events) = peers.share(listen).await?;
    // Computers that pair with this one are told the saved port, to call it back on.
    if listen != settings.listen && listen.port() != 0 {
        peers.devices().set_listen(listen).await?;
    }
    let mut is_inviting = options.pair || settings.devices.is_empty();
    let code = is_inviting.then(|| sharing.invite()).transpose()?;
    announce(&settings.name, &sharing.addresses(), code.as_ref(), json)?;

    let mut expiry = pin!(tokio::time::sleep(CODE_LIFE));
    loop {
        let is_void = tokio::select! {
            _ = interrupts.recv() => return Ok(ExitCode::SUCCESS),
            () = &mut expiry, if is_inviting => true,
            Some(event) = events.recv() => {
                is_inviting &= !matches!(event, SharingEvent::Paired(_));
                match json {
                    true => as_json(&event)?,
                    false => print(&event)?,
                }
                event == SharingEvent::Refused(Refusal::WrongCode) && !sharing.is_inviting()
            }
        };
        if is_void && std::mem::take(&mut is_inviting) {
            match json {
                true => output::json(&json!({ "event": "expired" }))?,
                false => output::warn(
                    "The code is no longer good. `footlight sync share --pair` shows a new one.",
                ),
            }
        }
    }
}

fn announce(name: &str, addresses: &[Address], code: Option<&Code>, json: bool) -> io::Result<()> {
    if json {
        let code = code.map(Code::to_string);
        return output::json(
            &json!({ "event": "sharing", "name": name, "addresses": addresses, "code": code }),
        );
    }
    let addresses = Vec::from_iter(addresses.iter().map(Address::to_string)).join(", ");
    output::plain(&format!("Sharing as {name} at {addresses}."))?;
    if let Some(code) = code {
        if io::stdout().is_terminal() {
            draw(&code.qr())?;
        }
        let minutes = CODE_LIFE.as_secs() / 60;
        output::plain(&format!(
            "To pair another computer, run this on it within {minutes} minutes:"
        ))?;
        output::line(STRONG, &format!("  footlight sync pair {code}"))?;
    }
    output::note("Ctrl-C stops sharing.");
    Ok(())
}

/// Two rows of modules to a line, in colour even where that is turned off.
fn draw(qr: &Qr) -> io::Result<()> {
    let mut out = anstream::AutoStream::always(io::stdout());
    for rows in qr.dark.chunks(2 * qr.width) {
        let block = |x: usize| match (rows[x], rows.get(qr.width + x) == Some(&true)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        let line = String::from_iter((0..qr.width).map(block));
        writeln!(out, "{BLACK_ON_WHITE}{line}{BLACK_ON_WHITE:#}")?;
    }
    Ok(())
}

fn print(event: &SharingEvent) -> io::Result<()> {
    match event {
        SharingEvent::Paired(device) => output::plain(&format!("Paired with {}.", device.name))?,
        SharingEvent::Synced(device, direction, done) => report::print(device, *direction, done)?,
        SharingEvent::Failed(device, why) => {
            output::error(&format!("Syncing with {} failed. {why}", device.name))
        }
        SharingEvent::Refused(refusal) => output::warn(match refusal {
            Refusal::WrongCode => "Refused a computer with a wrong code.",
            Refusal::NotPaired => "Refused a computer that is not paired.",
            Refusal::Version => "Refused a computer whose Footlight cannot sync with this version.",
        }),
    }
    Ok(())
}

fn as_json(event: &SharingEvent) -> io::Result<()> {
    output::json(&match event {
        SharingEvent::Paired(device) => json!({ "event": "paired", "device": device }),
        SharingEvent::Refused(reason) => json!({ "event": "refused", "reason": reason }),
        SharingEvent::Synced(device, direction, done) => {
            let (key, done) = (report::key(*direction), report::as_json(done));
            json!({ "event": "synced", "device": device, key: done })
        }
        SharingEvent::Failed(device, message) => {
            json!({ "event": "failed", "device": device, "message": message })
        }
    })
}
