//! Reads a response's body within bounds, as server-sent events or as one document.

mod bare;

use bytes::Bytes;
use futures::{
    Stream, StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use sse_stream::{Sse, SseByteStream};

use self::bare::BareFrames;
use crate::ModelError;

pub(crate) const MAX_DOCUMENT_BYTES: usize = 16 << 20;
/// Each token comes wrapped in about 250 bytes.
const MAX_STREAM_BYTES: usize = 64 << 20;
const FIELDS: [&str; 5] = ["data:", "event:", "id:", "retry:", ":"];
const BYTE_ORDER_MARK: char = '\u{feff}';

pub(crate) enum Body {
    Events(BoxStream<'static, Result<Sse, ModelError>>),
    /// A whole completion, an error or a web page.
    Document(String),
}

/// Goes by the first bytes, since servers label both kinds of body wrongly.
pub(crate) async fn open(
    response: reqwest::Response,
    has_bare_frames: bool,
) -> Result<Body, ModelError> {
    let mut bytes = response.bytes_stream();
    let mut head = Vec::new();
    while head.len() < "\u{feff}event:".len() {
        let Some(chunk) = bytes.next().await else {
            break;
        };
        let chunk = chunk.map_err(|_| ModelError::Interrupted)?;
        head.extend(if head.is_empty() {
            chunk.trim_ascii_start()
        } else {
            &chunk
        });
    }
    if head.is_empty() {
        return Err(ModelError::Empty);
    }
    let start = String::from_utf8_lossy(&head);
    let start = start.trim_start_matches(BYTE_ORDER_MARK).trim_start();
    let is_events = FIELDS.iter().any(|field| start.starts_with(field))
        || has_bare_frames && start.starts_with('{');
    if head.starts_with(BYTE_ORDER_MARK.to_string().as_bytes()) {
        head.drain(..BYTE_ORDER_MARK.len_utf8());
    }

    let bytes = stream::iter([Ok(head.into())]).chain(bytes);
    if !is_events {
        return Ok(Body::Document(read_text(bytes, MAX_DOCUMENT_BYTES).await?));
    }
    // The parser would drop a last event that lacks its blank line.
    let ending = stream::iter([Ok(Bytes::from_static(b"\n\n"))]);
    let mut bare = has_bare_frames.then(BareFrames::default);
    let bytes = bounded(bytes, MAX_STREAM_BYTES).map_ok(move |chunk| match &mut bare {
        Some(bare) => bare.dress(&chunk),
        None => chunk,
    });
    let events = SseByteStream::new(bytes.chain(ending));
    Ok(Body::Events(
        events.map(|event| event.map_err(stream_error)).boxed(),
    ))
}

pub(crate) async fn read_text(
    bytes: impl Stream<Item = reqwest::Result<Bytes>> + Unpin,
    limit: usize,
) -> Result<String, ModelError> {
    let body = read_bytes(bytes, limit).await?;
    Ok(String::from_utf8_lossy(&body)
        .trim_start_matches(BYTE_ORDER_MARK)
        .to_owned())
}

pub(crate) async fn read_bytes(
    bytes: impl Stream<Item = reqwest::Result<Bytes>> + Unpin,
    limit: usize,
) -> Result<Vec<u8>, ModelError> {
    let mut bytes = bounded(bytes, limit);
    let mut body = Vec::new();
    while let Some(chunk) = bytes.next().await {
        body.extend_from_slice(&chunk?);
    }
    Ok(body)
}

fn bounded(
    bytes: impl Stream<Item = reqwest::Result<Bytes>>,
    mut room: usize,
) -> impl Stream<Item = Result<Bytes, ModelError>> {
    bytes.map(move |chunk| {
        let chunk = chunk.map_err(|_| ModelError::Interrupted)?;
        room = room.checked_sub(chunk.len()).ok_or(ModelError::TooLarge)?;
        Ok(chunk)
    })
}

fn stream_error(error: sse_stream::Error) -> ModelError {
    match error {
        sse_stream::Error::Body(cause) => cause
            .downcast()
            .map_or(ModelError::Interrupted, |cause| *cause),
        // The body ended in the middle of a character.
        sse_stream::Error::Utf8Parse(cause) if cause.error_len().is_none() => {
            ModelError::Interrupted
        }
        other => ModelError::ServerFailed {
            detail: other.to_string(),
        },
    }
}
