//! What is not a picture, is too large, or lies where no link may lead.

use footlight_models::MAX_PICTURE_BYTES;

use super::*;

async fn refusal(reply: Reply) -> String {
    let server = Server::start().await;
    server.on(GENERATIONS, reply);
    let (drawn, bill) = painter(&server, "openai", &[]).billed(&request()).await;
    assert!(bill.is_some(), "the provider may have charged for it");
    server.only(GENERATIONS);
    drawn.unwrap_err().to_string()
}

#[tokio::test]
async fn what_is_not_a_raster_picture_is_refused() {
    let page = "<html><title>Sign in</title></html>";
    for (reply, detail) in [
        (
            holding(b"<svg xmlns='http://www.w3.org/2000/svg'/>"),
            "(an SVG)",
        ),
        (holding(b"GIF89a\x01\x00\x01\x00\xff"), "picture. Check"),
        (
            Reply::ok(page).header("content-type", "image/png"),
            "(Sign in)",
        ),
        (Reply::ok(""), "(nothing at all)"),
        (Reply::ok(format!("Bad key {KEY}")), "(Bad key [key])"),
        (
            Reply::ok(json!({ "data": [{ "b64_json": "!?" }] })),
            "not base64",
        ),
    ] {
        let message = refusal(reply).await;
        assert_has(&message, "not a PNG, JPEG or WebP picture");
        assert_has(&message, detail);
    }
    let empty = refusal(Reply::ok(json!({ "data": [] }))).await;
    assert_has(&empty, r#"picture ({"data":[]})"#);
}

#[tokio::test]
async fn a_picture_that_is_cut_off_or_damaged_is_refused() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let whole = encoded(format);
        for length in [16, whole.len() / 2, whole.len() - 20, whole.len() - 1] {
            assert_has(
                &refusal(holding(&whole[..length])).await,
                "damaged or cut off",
            );
        }
    }
    let mut damaged = png();
    damaged[60..80].fill(0);
    assert_has(&refusal(holding(&damaged)).await, "damaged or cut off");
}

#[tokio::test]
async fn a_small_file_of_too_many_pixels_is_refused() {
    let mut claim = encoded(ImageFormat::Jpeg);
    let header = claim.windows(2).position(|it| it == b"\xff\xc0").unwrap();
    claim[header + 5..header + 9].copy_from_slice(&[0x1f, 0x40, 0x1f, 0x40]);
    assert_has(
        &refusal(holding(&claim)).await,
        "too large (8000 by 8000 pixels)",
    );

    let mut strip = Cursor::new(Vec::new());
    RgbImage::new(9000, 1)
        .write_to(&mut strip, ImageFormat::Png)
        .unwrap();
    assert_has(
        &refusal(holding(strip.get_ref())).await,
        "too large (9000 by 1 pixels)",
    );
}

#[tokio::test]
async fn a_body_that_never_ends_is_cut_off() {
    let endless = || Reply::streaming(futures::stream::repeat(vec![0; 1 << 20]));
    assert_has(&refusal(endless()).await, "too large (over 32 MiB)");
    let mut padded = png();
    padded.resize(MAX_PICTURE_BYTES + 1, 0);
    assert_has(&refusal(raw(padded)).await, "too large (over 32 MiB)");

    let server = Server::start().await;
    server.on(GENERATIONS, linking(&format!("{}/file", server.origin)));
    server.on("/file", endless());
    assert_has(
        &painter(&server, "openai", &[]).fails_to_draw().await,
        "too large",
    );
}

#[tokio::test]
async fn a_link_does_not_lead_to_another_server_on_this_computer() {
    let (server, neighbour) = (Server::start().await, Server::start().await);
    let port = neighbour.origin.rsplit(':').next().unwrap();
    let model = painter(&server, "openai", &[]);
    let hosts = ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"];
    for (scheme, host) in hosts
        .iter()
        .flat_map(|host| [("http", host), ("https", host)])
    {
        let link = format!("{scheme}://{host}:{port}/file?signature=secret");
        server.on(GENERATIONS, linking(&link));
        server.on(GENERATIONS, linking(&format!("{}/onward", server.origin)));
        server.on("/onward", Reply::status(302, "").header("location", &link));
        for _ in 0..2 {
            let message = model.fails_to_draw().await;
            assert_has(&message, "not a public https address");
            assert!(!message.contains("secret"));
        }
    }
    assert!(neighbour.received("/file").is_empty());

    let link = format!("file://{}/Cargo.toml", env!("CARGO_MANIFEST_DIR"));
    assert_has(&refusal(linking(&link)).await, "not a public https address");
}
