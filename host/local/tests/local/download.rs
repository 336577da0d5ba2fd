//! A download ends in a whole, checked model, or in none.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use footlight_local::{Folder, LocalError, Options, Presence, Progress};
use parking_lot::Mutex;
use tempfile::TempDir;
use tokio::sync::Notify;

use crate::hub::{Fault, Hub, SIZE, weights};

fn scratch(options: &Options) -> (TempDir, Folder<'_>) {
    let scratch = TempDir::new().unwrap();
    let folder = Folder::new(scratch.path().join("models"), options);
    (scratch, folder)
}

fn presence(folder: &Folder) -> Presence {
    folder.model("bard").unwrap().presence
}

async fn until_it_has(folder: &Folder<'_>, bytes: u64) {
    while presence(folder) != Presence::Partial(bytes) {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

async fn downloads_whole(folder: &Folder<'_>) {
    let model = folder.download("bard", |_| {}).await.unwrap();
    assert!(fs::read(folder.weights(&model).unwrap()).unwrap() == weights());
}

async fn failure(folder: &Folder<'_>) -> String {
    let error = folder.download("bard", |_| {}).await.unwrap_err();
    assert_eq!(folder.usual(), None);
    error.to_string()
}

#[tokio::test]
async fn a_model_arrives_with_progress_and_only_once() {
    let (hub, options) = Hub::start([]).await;
    let (_scratch, folder) = scratch(&options);
    let seen = Mutex::new(Vec::new());
    let report = |progress| seen.lock().push(progress);
    folder.download("bard", report).await.unwrap();
    let all = |checking| Progress {
        done: SIZE as u64,
        total: SIZE as u64,
        checking,
    };
    let seen = seen.into_inner();
    assert!(seen[0].done == 0 && seen.contains(&all(false)), "{seen:?}");
    assert_eq!(seen.last(), Some(&all(true)));
    downloads_whole(&folder).await;
    assert_eq!(*hub.starts.lock(), [0]);
}

#[tokio::test]
async fn a_cut_is_resumed_until_it_gets_no_further() {
    let (hub, options) = Hub::start([1000, 500, 0].map(Fault::CutAfter)).await;
    let (_scratch, folder) = scratch(&options);
    assert!(failure(&folder).await.contains("Check the network"));
    assert_eq!(presence(&folder), Presence::Partial(1500));
    downloads_whole(&folder).await;
    assert_eq!(*hub.starts.lock(), [0, 1000, 1500, 1500]);
}

#[tokio::test]
async fn a_cancelled_download_is_no_model_and_is_resumed() {
    let (hub, options) = Hub::start([Fault::PauseAfter(7000, Arc::default())]).await;
    let (_scratch, folder) = scratch(&options);
    tokio::select! {
        outcome = folder.download("bard", |_| {}) => panic!("{outcome:?}"),
        () = until_it_has(&folder, 7000) => {}
    }
    assert_eq!(folder.usual(), None);
    let refusal = folder.weights(&folder.model("bard").unwrap());
    assert!(matches!(refusal, Err(LocalError::NotDownloaded { .. })));
    downloads_whole(&folder).await;
    assert_eq!(*hub.starts.lock(), [0, 7000]);
}

#[tokio::test]
async fn a_server_that_cannot_resume_sends_it_all_again() {
    let (hub, options) = Hub::start([Fault::CutAfter(1000), Fault::IgnoreRange]).await;
    let (_scratch, folder) = scratch(&options);
    downloads_whole(&folder).await;
    assert_eq!(*hub.starts.lock(), [0, 1000]);
}

#[tokio::test]
async fn a_wrong_byte_discards_the_file() {
    let (_hub, options) = Hub::start([Fault::Corrupt]).await;
    let (_scratch, folder) = scratch(&options);
    assert!(failure(&folder).await.contains("checksum"));
    assert_eq!(presence(&folder), Presence::Absent);
    downloads_whole(&folder).await;
}

#[tokio::test]
async fn a_second_download_follows_the_first_and_a_deletion_is_refused() {
    let resume = Arc::new(Notify::new());
    let (hub, options) = Hub::start([Fault::PauseAfter(7000, resume.clone())]).await;
    let (_scratch, folder) = scratch(&options);
    let second = async {
        until_it_has(&folder, 7000).await;
        let deleted = folder.delete(&folder.model("bard").unwrap());
        assert!(matches!(deleted, Err(LocalError::Downloading(_))));
        let seen = |_| resume.notify_one();
        folder.download("bard", seen).await.unwrap()
    };
    let ((), model) = tokio::join!(downloads_whole(&folder), second);
    assert_eq!(model.presence, Presence::Present);
    assert_eq!(*hub.starts.lock(), [0]);
}

#[tokio::test]
async fn a_refusal_a_bad_address_and_a_full_disk_each_say_so() {
    let (hub, mut options) = Hub::start([403, 404].map(Fault::Status)).await;
    for status in ["(403 Forbidden)", "(404 Not Found)"] {
        let said = failure(&scratch(&options).1).await;
        assert!(said.contains(status) && said.contains("mirror"), "{said}");
    }

    options.catalogue.as_mut().unwrap()[0].size = 1 << 62;
    assert!(failure(&scratch(&options).1).await.contains("no room"));
    assert_eq!(hub.starts.lock().len(), 2);

    options.hub = Some("not an address".to_owned());
    let said = failure(&scratch(&options).1).await;
    assert!(said.starts_with("HF_ENDPOINT cannot be used"), "{said}");
}
