//! Addresses and keys.

use footlight_models::{ApiKey, Client, Connection, ModelError, providers};

use crate::{server::*, support::*};

const KEY: &str = "sk-lantern-0123456789";

fn client_at(address: &str) -> Result<Client, ModelError> {
    Client::new(Connection::at(address), None)
}

fn client_with_key(server: &Server) -> Model {
    server.client_with(|setup| setup.key = Some(KEY))
}

#[test]
fn bad_addresses_are_refused_with_a_fix() {
    for (address, fix) in [
        ("", "in full"),
        ("localhost:8080", "in full"),
        ("ftp://example.com", "in full"),
        ("https://me:hunter2@example.com/v1", "password"),
        ("https://example.com/v1/chat/completions/", "off its end"),
    ] {
        let message = client_at(address).unwrap_err().to_string();
        assert!(
            message.contains(fix) && !message.contains("hunter2"),
            "{message}"
        );
    }
}

#[test]
fn each_preset_is_usable_and_a_hosted_one_is_known_by_its_address() {
    assert_eq!(providers().len(), 21);
    for provider in providers() {
        let connection = provider.connection();
        connection.check().unwrap();
        assert_eq!(connection.is_on_this_computer(), provider.local);
        assert_eq!(provider.keys_page.is_none(), provider.local);
        if !provider.local {
            assert!(provider.address.starts_with("https://"));
            assert_eq!(
                Connection::at(&format!("{}/", provider.address)),
                connection
            );
        }
    }
}

#[test]
fn servers_on_this_computer_take_one_request_at_a_time() {
    for host in [
        "localhost",
        "127.0.0.2",
        "[::1]",
        "[::ffff:127.0.0.1]",
        "0.0.0.0",
    ] {
        assert!(
            client_at(&format!("http://{host}:8080"))
                .unwrap()
                .one_at_a_time(),
            "{host}"
        );
    }
    for host in ["example.com", "localhost.example.com", "192.0.2.1"] {
        assert!(
            !client_at(&format!("https://{host}"))
                .unwrap()
                .one_at_a_time(),
            "{host}"
        );
    }
}

#[test]
fn keys_are_trimmed_checked_and_hidden() {
    let key = ApiKey::new(&format!(" {KEY}\n")).unwrap();
    assert_eq!(key.expose(), KEY);
    assert!(!format!("{key:?}").contains("lantern"));
    for bad in [" ", "sk-a\nb", "sk-a\0b", "“sk-a”"] {
        assert_eq!(ApiKey::new(bad), Err(ModelError::InvalidKey));
    }
}

#[tokio::test]
async fn an_echoed_key_is_redacted() {
    let at_the_cut = format!("{} {KEY}", "x".repeat(285));
    let replies = [
        complains(401, &format!("Incorrect key: {KEY}")),
        complains(400, &at_the_cut),
        Reply::ok(format!("<html><title>{KEY}</title>")),
        Reply::ok(format!("data: {KEY}\n\n")),
    ];
    for reply in replies {
        let server = Server::chatting([reply]).await;
        let error = chat(&client_with_key(&server), &request()).await.error();
        let shown = format!("{error} {error:?}");
        assert!(shown.contains("[key]") && !shown.contains("sk-"), "{shown}");
        assert_eq!(
            server.received(CHAT)[0].headers["authorization"],
            format!("Bearer {KEY}")
        );
    }
}

#[tokio::test]
async fn a_redirect_to_another_origin_is_not_followed() {
    let other = Server::chatting([says("Fog")]).await;
    let away = |path| Reply::status(307, "").header("location", format!("{}{path}", other.origin));
    let server = Server::chatting([away(CHAT)]).await;
    let client = client_with_key(server.on(MODELS, away(MODELS)));
    let error = chat(&client, &request()).await.error();
    assert!(
        matches!(&error, ModelError::Redirected { target, .. } if target.starts_with(&other.origin))
    );
    assert_eq!(other.received(CHAT).len() + other.received(MODELS).len(), 0);
}

#[tokio::test]
async fn a_redirect_within_the_origin_is_followed() {
    let server = Server::chatting([Reply::status(308, "").header("location", "/moved")]).await;
    let client = client_with_key(server.on("/moved", says("Fog")));
    assert_eq!(chat(&client, &request()).await.answer().text, "Fog");
    assert!(
        server.received("/moved")[0]
            .headers
            .contains_key("authorization")
    );
}

#[tokio::test]
async fn a_query_is_sent_but_never_shown() {
    let server = Server::start().await;
    let client = server.client_with(|setup| setup.connection.address += "/?token=hunter2");
    let message = chat(&client, &request()).await.error().to_string();
    assert_eq!(server.received(CHAT)[0].uri.query(), Some("token=hunter2"));
    assert!(
        message.contains(&server.origin) && !message.contains("hunter2"),
        "{message}"
    );
}

#[tokio::test]
async fn a_key_in_the_path_is_sent_but_never_shown() {
    let server = Server::start().await;
    let address = format!("{}/{KEY}/v1", server.origin);
    let client = server.client_with(|setup| setup.connection.address = address);
    let message = chat(&client, &request()).await.error().to_string();
    assert_eq!(server.received(&format!("/{KEY}{CHAT}")).len(), 1);
    assert!(
        message.contains("/[key]/v1") && !message.contains(KEY),
        "{message}"
    );
}
