//! Taking turns on a local server.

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
        client.chat(&Request {
            messages: vec![Message::User(words.into())],
            ..request()
        })
    };

    let mut first = ask("first");
    sender.unbounded_send(content("Fog")).unwrap();
    assert_eq!(first.next().await, text("Fog"));
    let mut waiting = ["second", "cancelled", "third"].map(ask);
    for stream in &mut waiting {
        assert!(poll!(stream.next()).is_pending());
    }
    // A whole round trip gives any request that did not wait the chance to arrive.
    client.client.models().await.unwrap_err();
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
