//! Real servers with a tiny model, each on a port of its own choosing.

use std::ffi::OsString;
use std::process::Stdio;
use std::{env, fs};

use footlight_tests::eventually;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub const CONTEXT: u32 = 2048;

pub struct Running {
    /// With no path.
    pub address: String,
    child: Child,
    _home: Option<TempDir>,
}

impl Running {
    pub async fn llama_server() -> Running {
        let mut command = Command::new(path("FOOTLIGHT_TEST_LLAMA_SERVER"));
        command.arg("--model").arg(path("FOOTLIGHT_TEST_MODEL"));
        command.args(["--host", "127.0.0.1", "--port", "0"]);
        command.args(["--ctx-size", &CONTEXT.to_string()]);
        command.args(["--parallel", "1", "--threads", "1"]);
        // Left to itself, this model rambles to the token limit. Token 2 ends its turn.
        command.args(["--repeat-penalty", "1.2", "--logit-bias", "2+3"]);
        Running::start(command, "listening on http://", None).await
    }

    /// Its own default context is too small for any turn, so a turn proves that it was overruled.
    pub async fn ollama() -> Running {
        let home = TempDir::new().unwrap();
        let folder = home.path().to_owned();
        let ollama = |address: &str| {
            let mut command = Command::new(path("FOOTLIGHT_TEST_OLLAMA"));
            command.current_dir(&folder).env("HOME", &folder);
            command.env("OLLAMA_MODELS", folder.join("models"));
            command
                .env("OLLAMA_HOST", address)
                .env("OLLAMA_NO_CLOUD", "1");
            command.env("OLLAMA_CONTEXT_LENGTH", "128");
            command
        };
        let mut serve = ollama("127.0.0.1:0");
        serve.arg("serve");
        let server = Running::start(serve, "Listening on ", Some(home)).await;

        let model = path("FOOTLIGHT_TEST_MODEL");
        let modelfile = format!("FROM {}\nPARAMETER num_thread 1\n", model.display());
        fs::write(folder.join("Modelfile"), modelfile).unwrap();
        let created = ollama(&server.address).args(["create", "smol"]).output();
        let created = eventually(created).await.unwrap();
        assert!(created.status.success(), "{created:?}");
        server
    }

    async fn start(mut command: Command, before_address: &str, home: Option<TempDir>) -> Running {
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut server = Running {
            address: String::new(),
            child,
            _home: home,
        };
        loop {
            let line = eventually(log.next_line()).await.unwrap();
            if let Some((_, rest)) = line.expect("the server starts").split_once(before_address) {
                server.address = format!("http://{}", rest.split(' ').next().unwrap());
                tokio::spawn(async move { while let Ok(Some(_)) = log.next_line().await {} });
                return server;
            }
        }
    }

    pub async fn stop(mut self) {
        self.ask_to_stop();
        eventually(self.child.wait()).await.unwrap();
    }

    /// Killed outright, Ollama would leave the process that holds its model.
    fn ask_to_stop(&self) {
        if let Some(id) = self.child.id() {
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &format!("kill {id}")]).status().unwrap();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.ask_to_stop();
    }
}

fn path(name: &str) -> OsString {
    env::var_os(name).unwrap_or_else(|| panic!("scripts/test sets {name}"))
}
