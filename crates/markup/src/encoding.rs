//! From a file's bytes to its text.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::files::Refusal;
use crate::limits::Allowance;

const GZIP_MARK: [u8; 2] = [0x1F, 0x8B];
/// An XML declaration lies within this many bytes of the start.
const HEAD_BYTES: usize = 256;

/// All that `input` holds, if that is no more than is left of `allowed`.
pub(crate) fn read_within(input: impl Read, allowed: &Allowance) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    input.take(allowed.left().saturating_add(1)).read_to_end(&mut bytes).map_err(Refusal::unusable)?;
    allowed.spend(bytes.len())?;
    Ok(bytes)
}

/// Unpacks and decodes bytes that have been counted against `allowed`.
pub(crate) fn text_of(mut bytes: Vec<u8>, allowed: &Allowance) -> Result<String, Refusal> {
    if bytes.starts_with(&GZIP_MARK) {
        allowed.grant(bytes.len());
        bytes = read_within(flate2::read::GzDecoder::new(bytes.as_slice()), allowed)?;
    }
    let text = decode(bytes);
    // Decoding can treble the size, and offsets are kept in 32 bits.
    u32::try_from(text.len()).map_err(|_| allowed.exceeded())?;
    Ok(text)
}

/// The bytes decide before the declaration does, since editors convert files and leave it as it was.
fn decode(mut bytes: Vec<u8>) -> String {
    let (marked, mark_length) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    bytes.drain(..mark_length);
    let wide = match bytes[..] {
        _ if marked != UTF_8 => Some(marked),
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    if let Some(wide) = wide {
        return wide.decode_without_bom_handling(&bytes).0.into_owned();
    }
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let as_declared =
            declared(bytes).and_then(|named| named.decode_without_bom_handling_and_without_replacement(bytes));
        as_declared.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0).into_owned()
    })
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let label = head.split_once("?>")?.0.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}
