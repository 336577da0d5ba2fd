//! Taking turns on a local server, and cancelling.

use footlight_models::{Chunk, Message, Request};
use futures::{StreamExt, poll};

use crate::{server::*, support::*};

fn text(text: &str) -> Option<Result<Chunk, footlight_models::ModelError>> {
    Some(Ok(Chunk::Text(text.into())))
}

#[tokio::test]
async fn requests_wait_in_order_and_may_leave_the_queue() {
    let (sender, open) = Reply::open();
    let server = Server::chatting([open, says("Rain"), says("Snow")]).await;
    let client = server.client();
    let ask = |words: &str| {
        client.chat(
            "story",
            &Request {
                messages: vec![Message::User(words.into())],
                ..request()
            },
        )
    };

    let mut first = ask("first");
    sender.unbounded_send(content("Fog")).unwrap();
    assert_eq!(first.next().await, text("Fog"));
    let mut waiting = ["second", "cancelled", "third"].map(ask);
    for stream in &mut waiting {
        assert!(poll!(stream.next()).is_pending());
    }
    // A whole round trip gives any request that did not wait the chance to arrive.
    client.models().await.unwrap_err();
    assert_eq!(server.received(CHAT).len(), 1);

    // The first stream is left unread: a slow reader must not hold up the queue.
    let [mut second, cancelled, mut third] = waiting;
    drop(cancelled);
    sender.unbounded_send(finish("stop")).unwrap();
    assert_eq!(third.next().await, text("Snow"));
    assert_eq!(second.next().await, text("Rain"));
    let asked: Vec<_> = server
        .bodies()
        .iter()
        .map(|body| body["messages"][0]["content"].clone())
        .collect();
    assert_eq!(asked, ["first", "second", "third"]);
}

#[tokio::test]
async fn dropping_the_stream_closes_the_connection_and_frees_the_queue() {
    let (sender, mut receiver) = tokio::sync::mpsc::unbounded_channel();
    let body = futures::stream::poll_fn(move |context| receiver.poll_recv(context));
    let server = Server::chatting([Reply::streaming(body), says("Rain")]).await;
    let client = server.client();

    let mut stream = client.chat("story", &request());
    sender.send(content("Fog").into_bytes()).unwrap();
    assert_eq!(stream.next().await, text("Fog"));
    drop(stream);
    sender.closed().await;
    assert_eq!(chat(&client, &request()).await.answer().text, "Rain");
}
