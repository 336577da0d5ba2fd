//! Compressing a record against an earlier one.

use std::io::{self, Read, Write};

use zstd::{Decoder, Encoder};

/// Matches are looked for 16 MiB back, which holds two requests of a million tokens.
const WINDOW_LOG: u32 = 24;
/// What is read of one record. A database from elsewhere could otherwise fill the memory.
const LARGEST: u64 = 256 << 20;

pub(super) fn pack(body: &[u8], against: &[u8]) -> io::Result<Vec<u8>> {
    let level = zstd::DEFAULT_COMPRESSION_LEVEL;
    let mut encoder = Encoder::with_ref_prefix(Vec::new(), level, against)?;
    encoder.set_pledged_src_size(Some(body.len() as u64))?;
    encoder.window_log(WINDOW_LOG)?;
    encoder.long_distance_matching(true)?;
    encoder.write_all(body)?;
    encoder.finish()
}

pub(super) fn unpack(bytes: &[u8], against: &[u8]) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    let decoder = Decoder::with_ref_prefix(bytes, against)?;
    decoder.take(LARGEST).read_to_end(&mut body)?;
    Ok(body)
}
