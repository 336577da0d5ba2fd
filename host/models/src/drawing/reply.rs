//! The ways in which servers hand over a picture.

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use reqwest::Response;
use serde_json::Value;

use super::{download, picture::MAX_PICTURE_BYTES};
use crate::{
    ModelError, Usage,
    complaint::{Complaint, Failure},
    frames,
    http::Http,
    json::{number, text},
};

/// Room for the largest picture as base64, and for what is around it.
const MAX_DOCUMENT_BYTES: usize = MAX_PICTURE_BYTES / 2 * 3;

pub(super) struct Reply {
    pub source: Source,
    pub usage: Usage,
}

pub(super) enum Source {
    Bytes(Vec<u8>),
    /// Base64, a data URL or a link.
    Text(String),
}

impl From<Source> for Reply {
    fn from(source: Source) -> Self {
        let usage = Usage::default();
        Self { source, usage }
    }
}

impl Source {
    pub async fn fetch(self, http: &Http) -> Result<Vec<u8>, ModelError> {
        let text = match self {
            Self::Bytes(bytes) => return Ok(bytes),
            Self::Text(text) => text,
        };
        let encoded = match text.split_once(':') {
            Some(("data", rest)) => rest.split_once(',').map_or(rest, |(_, encoded)| encoded),
            Some(_) => return download::fetch(&text, http).await,
            None => &text,
        };
        let decoded = BASE64_STANDARD_NO_PAD.decode(encoded.replace(['\r', '\n', '='], ""));
        decoded.map_err(|_| ModelError::NotAPicture {
            detail: "text that is not base64".to_owned(),
        })
    }
}

/// Reads a body that is either the picture, or JSON in which `find` looks for it.
pub(super) async fn read(
    response: Response,
    find: impl FnOnce(&Value) -> Result<Option<Reply>, Failure>,
) -> Result<Reply, Failure> {
    let body = frames::read_bytes(response.bytes_stream(), MAX_DOCUMENT_BYTES).await?;
    let Ok(document) = serde_json::from_slice::<Value>(&body) else {
        return Ok(Source::Bytes(body).into());
    };
    Complaint::raise(&document)?;
    // An answer with no picture in it is refused like any other file that is not one.
    Ok(find(&document)?.unwrap_or(Source::Bytes(body).into()))
}

/// Reads OpenAI's answer, which most others copy.
pub(super) async fn read_usual(response: Response) -> Result<Reply, Failure> {
    read(response, |document| Ok(usual(document))).await
}

fn usual(document: &Value) -> Option<Reply> {
    let first = &document["data"][0];
    let source = text(&first["b64_json"]).or(text(&first["url"]))?;
    let usage = &document["usage"];
    let count = |names: [&str; 2]| names.iter().find_map(|name| number(usage, name));
    let cost = crate::wire::cost(usage).or(document["cost"].as_f64());
    Some(Reply {
        source: Source::Text(source.to_owned()),
        usage: Usage {
            prompt: count(["/input_tokens", "/prompt_tokens"]).unwrap_or(0),
            output: count(["/output_tokens", "/completion_tokens"]).unwrap_or(0),
            cost: cost.filter(|&cost| cost >= 0.0),
            ..Usage::default()
        },
    })
}
