//! Python plugins, which have all of WASI to try, run under the same limits as others.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use footlight_engine::content::{Plugin, Source};
use footlight_scenario::Runner;
use footlight_tests::{Player, Rig};
use footlight_toolchain::Project;
use tokio::sync::OnceCell;

use super::site::Site;
use super::{log_of, rig_with_key};

const TESTS: &str = env!("CARGO_MANIFEST_DIR");

/// No two builds give the same bytes, so one is kept for as long as its source is the same.
/// Later runs then find it compiled too.
fn build(source: &str) -> PathBuf {
    let source = Path::new(TESTS).join(source);
    let copy = Rig::cache()
        .join("python")
        .join(source.file_name().unwrap());
    fs::create_dir_all(&copy).unwrap();
    for file in ["plugin.yaml", "plugin.wit", "app.py"] {
        let contents = fs::read(source.join(file)).unwrap();
        if fs::read(copy.join(file)).ok().as_ref() != Some(&contents) {
            fs::write(copy.join(file), contents).unwrap();
        }
    }
    let project = Project::open(&copy, &footlight_bundled::KIT).unwrap();
    project.build().unwrap_or_else(|error| panic!("{error}"))
}

/// A story with a plugin that runs any Python. It is compiled once for all these tests.
async fn snake(rig: &Rig) -> Player {
    static COMPILED: OnceCell<Arc<Plugin>> = OnceCell::const_new();
    let compile = async || {
        let package = build("makers/isolation/snake");
        rig.library.inspect_plugin(&package).await.unwrap()
    };
    let plugin = COMPILED.get_or_init(compile).await;
    rig.library.install_plugin(plugin).await.unwrap();
    rig.play(&["/with snake"]).await
}

async fn notice(player: &mut Player, code: &str) -> String {
    // This lifts a pause after three faults.
    player.enter("/with snake").await;
    player.act("snake", code).await.notices().concat()
}

#[tokio::test]
#[ignore = "needs componentize-py; scripts/test runs it"]
async fn the_example_passes_its_scenario() {
    const EXAMPLE: &str = "../examples/echoes";
    let rig = Rig::new().await;
    let plugin = rig.library.inspect_plugin(&build(EXAMPLE)).await.unwrap();
    let runner = Runner {
        bundled: Source::Embedded(&footlight_bundled::BUNDLE),
        cache: Rig::cache(),
        allow_network: false,
    };
    let scenario = Path::new(TESTS).join(EXAMPLE).join("tests/echoes.yaml");
    let outcome = runner.run(&plugin, &scenario).await;
    assert!(outcome.passed(), "{outcome}");
}

#[tokio::test]
#[ignore = "needs componentize-py; scripts/test runs it"]
async fn a_loop_a_sleep_and_a_memory_hog_are_stopped() {
    let rig = Rig::new().await;
    let mut player = snake(&rig).await;
    let slow = "Snake ran for more than 2 seconds and was stopped";
    for (code, stopped) in [
        ("while True: pass", slow),
        ("time.sleep(3600)", slow),
        (
            "kept = []\nwhile True: kept.append(bytes(8 << 20))",
            "Snake used more than 128 MiB of memory and was stopped",
        ),
    ] {
        assert_eq!(notice(&mut player, code).await, stopped);
    }
    player.play("I knock.").await;
}

#[tokio::test]
#[ignore = "needs componentize-py; scripts/test runs it"]
async fn what_it_prints_is_logged_and_an_exception_shows_its_traceback() {
    let rig = Rig::new().await;
    let mut player = snake(&rig).await;
    let code = "print('x' * 100_000, 'END'); print('Careful', file=sys.stderr); 1 / 0";
    let crash = notice(&mut player, code).await;
    assert!(
        crash.starts_with("Snake crashed: Traceback")
            && crash.contains("app.py\", line 14, in act")
            && crash.ends_with("ZeroDivisionError: division by zero"),
        "{crash}"
    );
    let log = log_of(&rig, "snake").await;
    assert!(log[0].len() <= 4096 && log[0].ends_with("xxx END"));
    assert_eq!(log[1], "Careful");
    assert!(log[2].contains("ZeroDivisionError") && log.len() == 3);
}

#[tokio::test]
#[ignore = "needs componentize-py; scripts/test runs it"]
async fn wasi_has_no_environment_folder_or_socket() {
    let (rig, site) = (rig_with_key().await, Site::start().await);
    let mut player = snake(&rig).await;
    // Python itself read its environment as it was built, so the host is asked afresh.
    let code = "player.notify(repr((environment.get_environment(), environment.get_arguments())))";
    assert_eq!(notice(&mut player, code).await, "Snake: ([], [])");

    let code = "files.write('own', b'1'); player.notify(repr(files.read('own')))";
    assert_eq!(notice(&mut player, code).await, "Snake: b'1'");
    let (keys, address) = (
        rig.home().join("keys.json"),
        format!("('127.0.0.1', {})", site.port),
    );
    for (code, error) in [
        (format!("open({keys:?})"), "FileNotFoundError"),
        ("open('own')".to_owned(), "FileNotFoundError"),
        ("os.listdir('/')".to_owned(), "FileNotFoundError"),
        (
            format!("socket.socket().connect({address})"),
            "PermissionError",
        ),
        (
            format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'1', {address})"),
            "PermissionError",
        ),
    ] {
        let crash = notice(&mut player, &code).await;
        assert!(crash.contains(error), "{code}: {crash}");
    }
    assert_eq!(site.connections(), 0);
}
