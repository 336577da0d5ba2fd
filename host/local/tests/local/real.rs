//! A real llama-server. `scripts/test` provides it and the model.

use std::env;
use std::process::Stdio;
use std::time::Duration;

use footlight_local::{Launch, Options, Servers};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::Command;

const PARENT: &str = "FOOTLIGHT_TEST_PARENT";

async fn serve() {
    let path = |name| env::var_os(name).unwrap_or_else(|| panic!("scripts/test sets {name}"));
    let options = Options {
        llama_server: Some(path("FOOTLIGHT_TEST_LLAMA_SERVER").into()),
        ..Options::default()
    };
    let launch = Launch {
        file: "tiny.gguf".to_owned(),
        weights: path("FOOTLIGHT_TEST_MODEL").into(),
        context: 512,
        reasoning: false,
        small_cache: false,
    };
    let servers = Servers::default();
    let endpoint = servers.reach(&launch, &options).await.unwrap();
    println!("\nready {} {}", endpoint.address, endpoint.key);
    std::future::pending().await
}

/// It runs itself again, to have a process that can be killed.
#[tokio::test]
#[ignore = "needs llama-server and a model; scripts/test runs it"]
async fn llama_server_is_closed_to_others_and_dies_with_its_parent() {
    if env::var_os(PARENT).is_some() {
        return serve().await;
    }
    let mut parent = Command::new(env::current_exe().unwrap())
        .args(["dies_with_its_parent", "--ignored", "--nocapture"])
        .envs([PARENT, "LLAMA_ARG_UI", "LLAMA_ARG_ENDPOINT_METRICS"].map(|name| (name, "1")))
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(parent.stdout.take().unwrap()).lines();
    let (host, key) = loop {
        let line = lines.next_line().await.unwrap().unwrap();
        let ready = line.strip_prefix("ready http://");
        if let Some((host, key)) = ready.and_then(|rest| rest.split_once("/v1 ")) {
            break (host.to_owned(), key.to_owned());
        }
    };
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let status = async |path: &str, key: &str| {
        let request = client.get(format!("http://{host}{path}")).bearer_auth(key);
        request.send().await.unwrap().status().as_u16()
    };
    assert_eq!(status("/props", &key).await, 200);
    assert_eq!(status("/props", "another").await, 401);
    for path in ["/", "/slots", "/metrics"] {
        assert!(status(path, &key).await >= 400, "{path}");
    }

    parent.kill().await.unwrap();
    for _ in 0..6000 {
        if TcpStream::connect(&host).await.is_err() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("llama-server is still listening");
}
