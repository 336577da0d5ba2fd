//! The JSON that a picture or an archive holds.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

use super::is_card;
use crate::import::{ImportError, document};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// Base64 in either alphabet, wrapped or not, padded or not.
pub(in crate::import) fn from_base64(mut text: Vec<u8>) -> Option<Vec<u8>> {
    text.retain_mut(|byte| {
        match byte {
            b'-' => *byte = b'+',
            b'_' => *byte = b'/',
            _ => {}
        }
        !byte.is_ascii_whitespace() && !matches!(byte, b'=' | 0)
    });
    BASE64.decode(text).ok()
}

/// JSON in base64, or as it is.
pub(in crate::import) fn decode(text: Vec<u8>) -> Result<Value, ImportError> {
    if text.starts_with(b"rcc||") {
        return Err(ImportError::Encrypted);
    }
    match text.trim_ascii_start().starts_with(b"{") {
        true => parse(&text),
        false => parse(&from_base64(text).ok_or_else(|| damaged("is not valid base64"))?),
    }
}

pub(in crate::import) fn parse(json: &[u8]) -> Result<Value, ImportError> {
    if json.len() as u64 > document::LARGEST {
        return Err(ImportError::TooMuch);
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true);
    document::parse(|| Ok(decoder.build(json))).map_err(|error| match error {
        ImportError::CutShort(line) => damaged(&format!("is cut short at line {line}")),
        ImportError::BadJson(error) => damaged(&format!("is not valid JSON: {error}")),
        other => other,
    })
}

/// Where only a card belongs, a name is enough to make one.
pub(in crate::import) fn require_card(document: Value) -> Result<Value, ImportError> {
    match is_card(&document) || document["name"].is_string() {
        true => Ok(document),
        false => Err(damaged("has none of a character's fields")),
    }
}

fn damaged(state: &str) -> ImportError {
    ImportError::BadCard(state.to_owned())
}
