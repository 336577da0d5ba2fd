//! One llama-server process, from its start to its end.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{env, fmt, io};

use reqwest::StatusCode;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use crate::model::memory;
use crate::tether::{self, Tether};

/// Tens of gigabytes can take minutes to read from a slow disk.
const START_TIMEOUT: Duration = Duration::from_secs(600);
const HEALTH_EVERY: Duration = Duration::from_millis(100);
const KEPT_LINES: usize = 40;
const SHOWN_LINES: usize = 3;
const LINE_LENGTH: usize = 240;
/// The player's own `LLAMA_*` variables that still apply. Others could open the server up.
const TUNING: [&str; 4] = [
    "LLAMA_ARG_THREADS",
    "LLAMA_ARG_DEVICE",
    "LLAMA_ARG_N_GPU_LAYERS",
    "LLAMA_ARG_N_CPU_MOE",
];

/// What a server is started with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// The model's name.
    pub file: String,
    pub weights: PathBuf,
    pub context: u32,
    /// Whether a model that can think before it writes does so.
    pub reasoning: bool,
    /// Keeps the context in 8 bits. A tiny model spends most of its time there, and on a CPU it
    /// then writes several times faster, though it reads more slowly.
    pub small_cache: bool,
}

/// How to reach a server that is ready.
#[derive(Clone, PartialEq, Eq)]
pub struct Endpoint {
    /// Of its OpenAI API.
    pub address: String,
    pub key: String,
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Endpoint({})", self.address)
    }
}

/// Dropping it kills the process.
pub(crate) struct Server {
    child: Child,
    key: String,
    log: Log,
    _tether: Tether,
}

impl Server {
    pub fn start(program: &Path, launch: &Launch) -> io::Result<Self> {
        let key = uuid::Uuid::new_v4().simple().to_string();
        let mut child = command(program, launch, &key).spawn()?;
        let stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            _tether: tether::tether(&mut child)?,
            log: Log {
                lines: BufReader::new(stderr).split(b'\n'),
                last: VecDeque::new(),
                key: key.clone(),
            },
            child,
            key,
        })
    }

    /// Hands over its endpoint once it can answer, and gives the reason once it has ended.
    pub async fn watch(&mut self, ready: impl FnOnce(Endpoint)) -> String {
        let (heard, mut port) = mpsc::channel(1);
        let key = self.key.clone();
        let starting = async {
            let root = format!("http://127.0.0.1:{}", port.recv().await?);
            wait_until_loaded(&root).await;
            let address = format!("{root}/v1");
            Some(Endpoint { address, key })
        };
        let overdue = async {
            if let Some(endpoint) = timeout(START_TIMEOUT, starting).await.ok().flatten() {
                ready(endpoint);
                std::future::pending().await
            }
        };
        let ending = async {
            self.log.read(&heard).await;
            self.child.wait().await
        };
        let how = tokio::select! {
            status = ending => match status {
                Ok(status) => format!("It ended ({status})."),
                Err(error) => format!("It was lost ({error})."),
            },
            () = overdue => "It was not ready after ten minutes.".to_owned(),
        };
        format!("{}{how}{}", self.log.advice(&how), self.log.excerpt())
    }

    pub async fn kill(mut self) {
        if let Err(error) = self.child.kill().await {
            tracing::debug!(%error, "llama-server had already ended");
        }
    }
}

fn command(program: &Path, launch: &Launch, key: &str) -> Command {
    let mut command = tether::command(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy().to_ascii_uppercase();
        if text.starts_with("LLAMA_") && !TUNING.contains(&text.as_str()) {
            command.env_remove(name);
        }
    }
    command.arg("--model").arg(&launch.weights);
    command.args(["--alias", &launch.file]);
    command.args(["--ctx-size", &launch.context.to_string()]);
    // It takes a free port itself, so no other program can get there first and be sent the key.
    command.args(["--host", "127.0.0.1", "--port", "0", "--parallel", "1"]);
    // Any user can read a process's arguments, but not its environment.
    command.env("LLAMA_API_KEY", key);
    // A build that lacks one of these ignores the variable, where it would refuse the argument.
    command.envs([
        ("LLAMA_ARG_UI", "0"),
        ("LLAMA_ARG_WEBUI", "0"),
        ("LLAMA_ARG_ENDPOINT_SLOTS", "0"),
        ("LLAMA_ARG_JINJA", "1"),
        ("LLAMA_OFFLINE", "1"),
    ]);
    if !launch.reasoning {
        command.env("LLAMA_ARG_REASONING", "off");
    }
    if launch.small_cache {
        command.args(["--cache-type-k", "q8_0", "--cache-type-v", "q8_0"]);
    }
    // In MiB. Left alone, it keeps up to 8 GiB of earlier prompts, whatever the computer has.
    command.env("LLAMA_ARG_CACHE_RAM", ((memory() / 8) >> 20).to_string());
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    command.kill_on_drop(true);
    command
}

/// Some builds name their port first, and answer 503 until the model is loaded.
async fn wait_until_loaded(root: &str) {
    let Ok(client) = reqwest::Client::builder().no_proxy().build() else {
        return;
    };
    loop {
        match client.get(format!("{root}/health")).send().await {
            Ok(answer) if answer.status() != StatusCode::SERVICE_UNAVAILABLE => return,
            _ => sleep(HEALTH_EVERY).await,
        }
    }
}

/// The end of what the server has written. It is kept nowhere else.
struct Log {
    lines: tokio::io::Split<BufReader<ChildStderr>>,
    last: VecDeque<String>,
    key: String,
}

impl Log {
    /// Reads to the end, since a server whose output is not read stalls.
    async fn read(&mut self, heard: &mpsc::Sender<u16>) {
        while let Ok(Some(line)) = self.lines.next_segment().await {
            let line = String::from_utf8_lossy(&line).replace(&self.key, "(key)");
            if let Some(port) = port_in(&line) {
                // Only the first is waited for.
                let _ = heard.try_send(port);
            }
            if self.last.len() == KEPT_LINES {
                self.last.pop_front();
            }
            let plain = line.trim().chars().filter(|c| !c.is_control());
            self.last.push_back(plain.take(LINE_LENGTH).collect());
        }
    }

    fn advice(&self, how: &str) -> &'static str {
        let lines = self.last.iter().map(String::as_str).chain([how]);
        let text = String::from_iter(lines).to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
        if says(&["out of memory", "failed to allocate", "sigkill"]) {
            "It may have run out of memory: choose a smaller model or context. "
        } else if says(&["unknown model architecture", "invalid argument:"]) {
            "This llama.cpp may be too old for it: install a newer one. "
        } else if says(&["failed to load model", "error loading model"]) {
            "The file may be damaged or incomplete: delete it and get it again. "
        } else {
            ""
        }
    }

    /// The first of its recent errors, which name the cause, or else its last words.
    fn excerpt(&self) -> String {
        let lines = Vec::from_iter(self.last.iter().filter(|line| !line.is_empty()));
        let is_error = |line: &&String| line.contains("error") || line.contains("failed");
        let from = lines.iter().position(is_error);
        let from = from.unwrap_or(lines.len().saturating_sub(SHOWN_LINES));
        let shown = lines.iter().skip(from).take(SHOWN_LINES);
        shown.map(|line| format!("\n  {line}")).collect()
    }
}

fn port_in(line: &str) -> Option<u16> {
    let (_, rest) = line.split_once("listening on http://127.0.0.1:")?;
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok()
}
