//! Who is let in.

use footlight_engine::sync::{Code, Direction, LinkError, Refusal, Selection, SharingEvent};
use footlight_tests::{Rig, eventually};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::watch;

use super::{Pair, named};

async fn refusal(rig: &Rig, code: &Code) -> LinkError {
    rig.library.peers().devices().pair(code).await.unwrap_err()
}

/// The code with one letter changed, counting from its end.
fn mistyped(code: &Code, from_end: usize) -> Code {
    let mut text = code.to_string();
    let at = text.len() - from_end;
    let other = if &text[at..=at] == "2" { "3" } else { "2" };
    text.replace_range(at..=at, other);
    text.parse().unwrap()
}

#[tokio::test]
async fn a_code_pairs_one_computer_and_five_wrong_tries_end_it() {
    let (pair, third) = (Pair::new().await, named("Third").await);
    let is_wrong = |error| matches!(error, LinkError::Refused(Refusal::WrongCode));
    let code = pair.sharing.invite().unwrap();
    let stranger = refusal(&third, &mistyped(&code, 29)).await;
    assert!(matches!(stranger, LinkError::NotTheCode(_)));
    assert!(matches!(
        refusal(&pair.desk, &code).await,
        LinkError::OwnCode(_)
    ));
    for _ in 0..5 {
        assert!(pair.sharing.is_inviting());
        assert!(is_wrong(refusal(&third, &mistyped(&code, 1)).await));
    }
    assert!(!pair.sharing.is_inviting() && is_wrong(refusal(&third, &code).await));

    let code = pair.sharing.invite().unwrap();
    let typed = code.to_string().to_lowercase().replace('-', " ");
    let (address, letters) = typed.split_once('/').unwrap();
    let letters = letters.replace('0', "o").replace('1', "l");
    let typed = format!(" {address} / {letters}\r\n").parse().unwrap();
    third.library.peers().devices().pair(&typed).await.unwrap();
    assert!(is_wrong(refusal(&named("Fourth").await, &code).await));

    let known = pair.desk.library.peers().devices().settings().await;
    let names = Vec::from_iter(known.unwrap().devices.into_iter().map(|it| it.name));
    assert_eq!(names, ["Laptop", "Third"]);
}

#[test]
fn what_is_not_a_code_is_named_as_such() {
    let letters = "0123-4567-89AB-CDEF-GHJK-MNPQ";
    for host in [
        "10.0.0.2",
        "10.0.0.2:9",
        "desk.local",
        "desk:9",
        "[fd00::1]:9",
    ] {
        let text = format!("{host}/{letters}");
        assert_eq!(text.parse::<Code>().unwrap().to_string(), text);
    }
    for (text, fault) in [
        (letters.to_owned(), "not a whole pairing code"),
        (format!("10.0.0.2/{}", &letters[5..]), "not a whole"),
        (format!("10.0.0.2/{letters}-0000-0000"), "not a whole"),
        (format!("10.0.2/{letters}"), "is not an address"),
        (format!("desk:99999/{letters}"), "is not an address"),
    ] {
        let error = text.parse::<Code>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
}

#[tokio::test]
async fn a_revoked_computer_is_cut_off_in_the_middle_of_a_transfer() {
    let mut pair = Pair::new().await;
    let stories = [pair.desk.play(&[]).await.id, pair.desk.play(&[]).await.id];
    let Some(SharingEvent::Paired(laptop)) = pair.events.recv().await else {
        panic!("the pairing is reported");
    };
    let (peers, (progress, mut seen)) = (
        pair.laptop.library.peers(),
        watch::channel(Default::default()),
    );
    let pull = || {
        peers.transfer(
            &pair.device,
            Direction::Pull,
            &Selection::Everything,
            &progress,
        )
    };
    let mut under_way = Box::pin(pull());
    tokio::select! {
        biased;
        _ = seen.changed() => {}
        _ = &mut under_way => panic!("it has not begun"),
    }
    pair.desk.library.peers().revoke(laptop.id).await.unwrap();
    assert!(
        under_way
            .await
            .unwrap_err()
            .to_string()
            .contains("connection was lost")
    );
    assert!(
        pull()
            .await
            .unwrap_err()
            .to_string()
            .contains("no longer paired")
    );
    assert!(peers.browse(&pair.device).await.is_err());
    for story in stories {
        assert!(pair.laptop.library.transcript(story).await.is_err());
    }
}

#[tokio::test]
async fn another_computer_at_the_address_is_told_nothing_and_noise_does_no_harm() {
    let (pair, mut other) = (Pair::new().await, Pair::new().await);
    let mut moved = pair.device.clone();
    moved.address = other.device.address.clone();
    let error = pair
        .laptop
        .library
        .peers()
        .browse(&moved)
        .await
        .unwrap_err();
    assert!(error.to_string().contains("is not Desk"), "{error}");

    let socket = other.device.address.socket().unwrap();
    let (_silent, noisy) = (
        TcpStream::connect(socket).await,
        TcpStream::connect(socket).await,
    );
    let (mut noisy, mut answer) = (noisy.unwrap(), Vec::new());
    noisy.write_all(b"GET / HTTP/1.1\r\n\r\n").await.unwrap();
    eventually(noisy.read_to_end(&mut answer)).await.ok();
    assert!(!String::from_utf8_lossy(&answer).contains("Desk"));

    assert_eq!(other.pull().await, []);
    assert!(matches!(
        other.events.recv().await,
        Some(SharingEvent::Paired(_))
    ));
    assert!(matches!(
        other.events.recv().await,
        Some(SharingEvent::Synced(..))
    ));
}
