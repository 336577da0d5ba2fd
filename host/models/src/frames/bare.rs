//! Makes server-sent events of JSON that comes with no `data:` before it.

use bytes::Bytes;

/// Such a frame starts with `{` at the start of a line, and ends with `}` at the end of a line
/// that is not indented. That holds both for one frame a line and for indented JSON.
#[derive(Default)]
pub(super) struct BareFrames {
    is_inside: bool,
    /// Of the line so far.
    first: Option<u8>,
    last: Option<u8>,
}

impl BareFrames {
    pub fn dress(&mut self, chunk: &[u8]) -> Bytes {
        let mut dressed = Vec::with_capacity(chunk.len());
        for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
            if self.first.is_none() {
                self.first = piece.first().copied();
                self.is_inside |= self.first == Some(b'{');
                if self.is_inside {
                    dressed.extend(b"data: ");
                }
            }
            dressed.extend(piece);
            self.last = piece.trim_ascii_end().last().copied().or(self.last);
            if piece.ends_with(b"\n") {
                let (first, last) = (self.first.take(), self.last.take());
                if self.is_inside && matches!((first, last), (Some(b'{' | b'}'), Some(b'}'))) {
                    self.is_inside = false;
                    dressed.push(b'\n');
                }
            }
        }
        dressed.into()
    }
}
