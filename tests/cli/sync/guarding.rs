//! Who gets nothing, and what never travels.

use std::fs;
use std::path::Path;

use footlight_engine::models::Profile;
use footlight_tests::{QUAY, Rig};
use serde_json::json;

use super::relay::Relay;
use super::{Sharer, ask, assert_fails, paired, sync};
use crate::models::KEY;
use crate::run;

fn holds(bytes: &[u8], words: &str) -> bool {
    bytes.windows(words.len()).any(|it| it == words.as_bytes())
}

fn is_under(path: &Path, words: &str) -> bool {
    match fs::read_dir(path) {
        Ok(mut entries) => entries.any(|entry| is_under(&entry.unwrap().path(), words)),
        Err(_) => holds(&fs::read(path).unwrap(), words),
    }
}

fn mistyped(code: &str, at: usize) -> String {
    let other = if &code[at..=at] == "7" { "8" } else { "7" };
    format!("pair|{}{other}{}", &code[..at], &code[at + 1..])
}

#[tokio::test]
async fn a_wrong_code_pairs_nothing_and_five_make_the_right_one_void() {
    let (desk, other) = (Rig::new().await, Rig::new().await);
    desk.create(QUAY, &[]).await.unwrap();
    let mut sharer = Sharer::start(&desk, "").await;
    let code = sharer.code.clone().unwrap();
    let (first, last) = (code.find('/').unwrap() + 1, code.len() - 1);

    let cut_short = format!("pair|{}", &code[..last]);
    assert_fails(&sync(&other, &cut_short).await, "not a whole pairing code");
    let wrong = sync(&other, &mistyped(&code, first)).await;
    assert_fails(&wrong, "not the computer that shows this code");
    for _ in 0..5 {
        assert_fails(&sync(&other, &mistyped(&code, last)).await, "code is wrong");
        assert_eq!(sharer.next("refused").await["reason"], "wrong_code");
    }
    sharer.next("expired").await;
    assert_fails(&sync(&other, &format!("pair|{code}")).await, "out of date");

    let pull = format!("pull|--at|{}", sharer.address);
    assert_fails(&sync(&other, &pull).await, "No computer is paired");
    for rig in [&desk, &other] {
        assert_eq!(ask(rig, "status").await["devices"], json!([]));
    }
    assert!(other.library.stories().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_revoked_device_gets_nothing_until_it_has_a_new_code() {
    let (desk, laptop, mut sharer) = paired().await;
    for rig in [&desk, &laptop] {
        rig.create(QUAY, &[]).await.unwrap();
    }
    assert_eq!(
        ask(&desk, "revoke|laptop").await["revoked"]["name"],
        "Laptop"
    );
    for line in ["list", "pull", "push"] {
        assert_fails(&sync(&laptop, line).await, "no longer paired");
        assert_eq!(sharer.next("refused").await["reason"], "not_paired");
    }
    let used = format!("pair|{}", sharer.code.unwrap());
    assert_fails(&sync(&laptop, &used).await, "used");
    for rig in [&desk, &laptop] {
        assert_eq!(rig.library.stories().await.unwrap().len(), 1);
    }

    let sharer = Sharer::start(&desk, "|--pair").await;
    ask(&laptop, &format!("pair|{}", sharer.code.unwrap())).await;
    ask(&laptop, "pull").await;
    assert_eq!(laptop.library.stories().await.unwrap().len(), 2);
}

#[tokio::test]
async fn the_network_sees_no_words_and_no_key_or_approval_arrives() {
    const WORDS: &str = "The heron knows the password.";
    let (desk, laptop, sharer) = paired().await;
    let url = &desk.server.url;
    desk.save_model(url, Profile::default(), Some(KEY)).await;
    let manifest = "permissions: {story: secrets}";
    desk.install_probe("probe", manifest).await;
    desk.import_chat(&[(true, WORDS)], &["/with probe"]).await;

    let relay = Relay::to(&sharer.address, usize::MAX).await;
    let pulled = ask(&laptop, &format!("pull|--at|{}", relay.address)).await;
    let seen = relay.passed().await.bytes;
    assert!(seen.len() as u64 > pulled["received"]["bytes"].as_u64().unwrap());
    for words in [WORDS, "The Quay", "Wren Calloway", "Laptop", KEY] {
        assert!(!holds(&seen, words), "{words}");
    }

    // The same package, put there by hand, has only the approval to lack.
    for file in ["plugins/probe/plugin.yaml", "plugins/probe/plugin.wasm"] {
        let bytes = fs::read(desk.home().join(file)).unwrap();
        assert!(!laptop.home().join(file).exists());
        laptop.write(&format!("home/{file}"), bytes);
    }
    for (rig, condition) in [(&desk, "enabled"), (&laptop, "waiting")] {
        let shown = run(rig, &["plugin", "show", "probe", "--json"], "").await;
        assert_eq!(shown.json()["condition"], condition);
    }
    // Last, since closing a database's file drops this process's locks on it.
    assert!(is_under(&laptop.home(), WORDS));
    assert!(is_under(&desk.home(), KEY) && !is_under(&laptop.home(), KEY));
}
