//! A plugin reaches the hosts that it lists, and no other.

use footlight_engine::domain::{NetworkHost, Permissions, Reach};
use footlight_tests::{Player, Rig};

use super::site::Site;
use super::{in_narrowed_exports, log_of, probe, run};

async fn listing(rig: &Rig, sites: &[&Site]) -> Player {
    let hosts: Vec<_> = sites.iter().map(|site| &site.host).collect();
    probe(rig, &format!("network: {hosts:?}")).await
}

#[tokio::test]
async fn a_listed_host_answers_and_its_cookies_are_not_kept() {
    let (rig, site) = (Rig::new().await, Site::start().await);
    let (mut player, url) = (listing(&rig, &[&site]).await, &site.url);
    let script = format!("fetch {url}; fetch {url}/gone; fetch {url} post tide x-token mine");
    assert_eq!(
        run(&mut player, &script).await,
        "200 Hello\n404 \n200 Hello"
    );
    let last = site.visits().pop().unwrap();
    assert_eq!(last.line, r#"POST / "tide""#);
    assert_eq!(last.headers["x-token"], "mine");
    assert!(!last.headers.contains_key("cookie"));
}

#[tokio::test]
async fn an_unlisted_host_is_denied_with_the_line_that_would_allow_it() {
    let (listed, other) = (Site::start().await, Site::start().await);
    for sites in [&[][..], &[&listed]] {
        let rig = Rig::new().await;
        let mut player = listing(&rig, sites).await;
        let script = format!("try fetch {}", other.url);
        let reason = format!(
            "it needs `network: [\"{}\"]` under `permissions` in its plugin.yaml",
            other.host
        );
        assert_eq!(
            player.act("probe", &script).await.notices(),
            [format!("probe was denied a call: {reason}")]
        );
        assert_eq!(
            log_of(&rig, "probe").await,
            [format!("A call was denied: {reason}")]
        );
    }
    assert_eq!(other.connections(), 0);
}

#[tokio::test]
async fn no_spelling_or_redirect_leads_to_an_unlisted_host() {
    let (rig, listed, other) = (Rig::new().await, Site::start().await, Site::start().await);
    let mut player = listing(&rig, &[&listed]).await;
    let (url, port) = (&listed.url, other.port);
    let mut urls = vec![
        format!("http://{}@{}/", listed.host, other.host),
        format!("http://{}#@{}/", other.host, listed.host),
        format!("http://0x7f.1:{port}/"),
        format!("http://[::ffff:127.0.0.1]:{port}/"),
        format!("ftp://{}/", listed.host),
        format!("file://{}/keys.json", rig.home().display()),
    ];
    urls.extend(urls.clone().iter().map(|to| format!("{url}/302?{to}")));
    urls.extend([301, 302, 303, 307, 308].map(|status| format!("{url}/{status}?{}", other.url)));
    urls.push(format!("{url}/302?//{}", other.host));
    urls.push(format!("{url}/302?/307?{}", other.url));
    for url in urls {
        let output = run(&mut player, &format!("try fetch {url}")).await;
        assert!(output.contains("Denied"), "{url}: {output}");
    }
    assert_eq!(other.connections(), 0);
    let log = log_of(&rig, "probe").await.pop().unwrap();
    assert!(log.contains("was redirected, and it needs `network: ["));
}

#[tokio::test]
async fn a_redirect_to_a_listed_host_is_followed_without_the_first_hosts_headers() {
    let (rig, first, second) = (Rig::new().await, Site::start().await, Site::start().await);
    let mut player = listing(&rig, &[&first, &second]).await;
    for (status, line) in [(307, r#"POST / "tide""#), (303, "GET /")] {
        let url = format!("{}/307?/{status}?{}", first.url, second.url);
        let script = format!("fetch {url} post tide x-token mine");
        assert_eq!(run(&mut player, &script).await, "200 Hello");
        assert_eq!(first.visits().pop().unwrap().headers["x-token"], "mine");
        let visit = second.visits().pop().unwrap();
        assert_eq!(visit.line, line);
        assert!(!visit.headers.contains_key("x-token") && !visit.headers.contains_key("referer"));
    }
}

#[tokio::test]
async fn a_listed_name_that_leads_to_this_computer_is_denied() {
    let (rig, site, relay) = (Rig::new().await, Site::start().await, Site::start().await);
    let name = format!("localhost:{}", site.port);
    let mut player = probe(&rig, &format!("network: {:?}", [&name, &relay.host])).await;
    for (url, reason) in [
        (format!("https://{name}"), "is not public"),
        (format!("{}/302?https://{name}", relay.url), "is not public"),
        (format!("http://{name}"), "only https://"),
    ] {
        let output = run(&mut player, &format!("try fetch {url}")).await;
        assert!(
            output.contains("Denied") && output.contains(reason),
            "{output}"
        );
    }
    assert_eq!(site.connections(), 0);
}

#[tokio::test]
async fn requests_are_limited_in_number_size_and_time() {
    let (rig, site) = (Rig::new().await, Site::start().await);
    let (mut player, url) = (listing(&rig, &[&site]).await, &site.url);
    let output = run(&mut player, &format!("try times 17 fetch {url}")).await;
    assert!(output.contains("at most 16 requests"), "{output}");
    assert_eq!(site.visits().len(), 16);

    for (rest, error) in [
        ("/huge", "larger than 16 MiB"),
        ("/ put 4194304", "at most 64 headers and 4 MiB"),
        ("/never within 100", "not answered in 0.1 seconds"),
        ("/302?/302?/302?/302?/302?/302?/", "more than 5 times"),
        ("/ Host elsewhere", "only Footlight sets"),
        ("/ content-length 9", "only Footlight sets"),
    ] {
        let output = run(&mut player, &format!("try fetch {url}{rest}")).await;
        assert!(output.contains(error), "{rest}: {output}");
    }
}

#[tokio::test]
async fn waiting_for_a_server_is_not_the_plugins_own_time() {
    let (rig, site) = (Rig::new().await, Site::start().await);
    let mut player = listing(&rig, &[&site]).await;
    let script = format!("fetch {}/slow", site.url);
    assert_eq!(run(&mut player, &script).await, "200 At last");
}

#[tokio::test]
async fn a_server_that_fails_is_not_held_against_the_plugin() {
    let (rig, site) = (Rig::new().await, Site::start().await);
    let mut player = listing(&rig, &[&site]).await;
    let script = format!("/set probe.prepare=fetch {}/never within 1", site.url);
    player.enter(&script).await;
    for _ in 0..4 {
        assert_eq!(player.play("I wait.").await.notices().len(), 1);
    }
}

#[tokio::test]
async fn a_view_a_rewrite_and_an_actor_cannot_use_it() {
    let (rig, site) = (Rig::new().await, Site::start().await);
    let permissions = format!("network: [{:?}]", site.host);
    let script = format!("try fetch {}", site.url);
    for output in in_narrowed_exports(&rig, &permissions, &script).await {
        assert!(output.contains("cannot use the network"), "{output}");
    }
    assert_eq!(site.connections(), 0);
}

/// These addresses are only classed. Nothing is sent to them.
#[test]
fn only_public_addresses_count_as_the_internet() {
    let cases = [
        (
            Reach::Internet,
            "1.2.3.4 172.32.0.1 100.128.0.1 2a00::1 64:ff9b::102:304",
        ),
        (
            Reach::Local,
            "127.0.0.9 10.1.2.3 172.16.0.1 192.168.1.1 100.64.0.1",
        ),
        (Reach::Local, "::1 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1"),
        (
            Reach::Reserved,
            "0.0.0.0 169.254.1.1 224.0.0.1 255.255.255.255 198.18.0.1",
        ),
        (
            Reach::Reserved,
            ":: ::10.0.0.1 fe80::1 ff02::1 2002:a00:1:: 2001::1",
        ),
    ];
    for (reach, addresses) in cases {
        for address in addresses.split(' ') {
            assert_eq!(Reach::of(address.parse().unwrap()), reach, "{address}");
        }
    }
}

#[tokio::test]
async fn a_manifest_names_each_host_exactly() {
    for (written, shown) in [
        ("API.Example.org:443", "api.example.org"),
        ("bücher.example:8443", "xn--bcher-kva.example:8443"),
        ("0x7f.1:443", "127.0.0.1:443"),
        ("[::1]:7860", "[::1]:7860"),
    ] {
        assert_eq!(written.parse::<NetworkHost>().unwrap().to_string(), shown);
    }
    let rig = Rig::new().await;
    for (written, fix) in [
        ("*.example.org", "no scheme, path or wildcard"),
        ("https://example.org", "no scheme, path or wildcard"),
        ("example.org/path", "no scheme, path or wildcard"),
        ("127.0.0.1", "Give an address its port"),
        ("0.0.0.0:80", "Use a public address"),
    ] {
        let folder =
            rig.probe_package("probe", &format!("permissions: {{network: [{written:?}]}}"));
        let error = rig.library.inspect_plugin(&folder).await.unwrap_err();
        assert!(error.to_string().contains(fix), "{written}: {error}");
    }
}

#[test]
fn the_player_is_told_where_the_story_can_go_and_asked_again_for_more() {
    let read = |json| serde_json::from_str::<Permissions>(json).unwrap();
    let granted = read(r#"{"story": "public", "network": ["example.org", "127.0.0.1:7860"]}"#);
    assert_eq!(
        granted.in_plain_words()[1..],
        [
            "Contact example.org over the internet. It can send your story there",
            "Contact 127.0.0.1:7860 on your own computer or network. It can send your story there",
        ]
    );
    assert!(granted.covers(&granted) && granted.covers(&read(r#"{"network": ["example.org"]}"#)));
    for more in [
        r#"{"story": "secrets"}"#,
        r#"{"stage": ["items"]}"#,
        r#"{"models": ["story"]}"#,
        r#"{"services": ["acting"]}"#,
        r#"{"rewrite": true}"#,
        r#"{"files": true}"#,
        r#"{"network": ["example.org:8443"]}"#,
        r#"{"network": ["api.example.org"]}"#,
    ] {
        assert!(!granted.covers(&read(more)), "{more}");
    }
}
