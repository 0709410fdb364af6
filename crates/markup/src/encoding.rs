//! From a file's bytes to its text.

use std::io::Read;
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::encoding::detect_encoding;
use quick_xml::events::Event;

use crate::files::Refusal;
use crate::limits::Allowance;
use crate::source::Source;

const GZIP_MARK: [u8; 2] = [0x1F, 0x8B];
/// An XML declaration lies within this many bytes of the start.
const HEAD_BYTES: usize = 1024;
/// A file in the wrong encoding altogether would otherwise get a warning for each line.
const MOST_LINES_NAMED: usize = 10;

/// All that `input` holds, if that is no more than is left of `allowed`.
pub(crate) fn read_within(input: impl Read, allowed: &Allowance) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    input.take(allowed.left().saturating_add(1)).read_to_end(&mut bytes).map_err(Refusal::unusable)?;
    allowed.spend(bytes.len())?;
    Ok(bytes)
}

/// Unpacks and decodes bytes that have been counted against `allowed`: by their byte order mark, or else their
/// declaration, or else as UTF-8.
pub(crate) fn source_of(
    bytes: &[u8],
    name: Option<String>,
    folder: Option<PathBuf>,
    allowed: &Allowance,
) -> Result<Source, Refusal> {
    let unpacked;
    let bytes = if bytes.starts_with(&GZIP_MARK) {
        allowed.grant(bytes.len());
        unpacked = read_within(flate2::read::GzDecoder::new(bytes), allowed)?;
        &unpacked
    } else {
        bytes
    };
    let (text, encoding, has_bad_bytes) = declared(bytes).unwrap_or(UTF_8).decode(bytes);
    // Decoding can treble the size, and offsets are kept in 32 bits.
    u32::try_from(text.len()).map_err(|_| allowed.exceeded())?;
    let source = Source::new(name, text.into_owned(), folder);
    if has_bad_bytes {
        warn_of_bad_bytes(&source, encoding);
    }
    Ok(source)
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let written_in = detect_encoding(head).map_or(UTF_8, |detected| detected.encoding());
    let head = written_in.decode(head).0;
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_str(head.trim_start()).read_event() else { return None };
    // Whether it is UTF-16 shows in the declaration's own bytes: .NET writes UTF-8 that calls itself UTF-16.
    if written_in == UTF_8 { declaration.encoder().map(Encoding::output_encoding) } else { Some(written_in) }
}

fn warn_of_bad_bytes(source: &Source, encoding: &'static Encoding) {
    let lines = source.text.split(['\n', '\r']);
    let mut damaged = lines.filter_map(|line| Some(&line[line.find(char::REPLACEMENT_CHARACTER)?..]));
    for rest in damaged.by_ref().take(MOST_LINES_NAMED) {
        source.place_of(rest).warn(format!(
            "bytes that are not valid {} are read as \u{FFFD}: save the file as UTF-8, or declare its encoding",
            encoding.name()
        ));
    }
    if let Some(rest) = damaged.next() {
        let count = 1 + damaged.count();
        source.place_of(rest).warn(format!("{count} more lines have bytes that are not valid {}", encoding.name()));
    }
}
