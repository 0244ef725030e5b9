//! Turns the bytes of an uploaded file into text.
//!
//! `encoding_rs` decodes, and a byte-order mark overrules all else. Without one the encoding is
//! chosen here, because `chardetng` knows no UTF-16, and takes damaged UTF-8 for a legacy encoding.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::typed::with_line_feeds;

const PIECE_BYTES: u64 = 64 << 10;

/// Decodes UTF-8, UTF-16 or Windows-1252, and ends every line with `\n`. A damaged character
/// becomes U+FFFD, and the rest of the file is unaffected.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_of(bytes).unwrap_or(UTF_8).decode(bytes).0;
    if text.contains('\r') { with_line_feeds(&text).into() } else { text }
}

/// A file is in UTF-8 if at least half of its characters beyond ASCII are valid as that.
pub fn encoding_of(mut file: impl Read) -> io::Result<&'static Encoding> {
    let (mut bytes, mut valid, mut invalid, mut is_start) = (Vec::new(), 0, 0, true);
    loop {
        let has_ended = file.by_ref().take(PIECE_BYTES).read_to_end(&mut bytes)? == 0;
        // TOML and JSON start with an ASCII character, which has a zero byte in UTF-16.
        match bytes[..] {
            [_, 0, ..] if is_start => return Ok(UTF_16LE),
            [0, ..] if is_start => return Ok(UTF_16BE),
            _ => is_start = false,
        }
        // The last character may go on in the next piece.
        let last =
            bytes.iter().rev().take(4).position(|byte| byte & 0xC0 != 0x80).filter(|_| !has_ended);
        let rest = bytes.split_off(bytes.len() - last.map_or(0, |place| place + 1));
        for chunk in bytes.utf8_chunks() {
            valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
            invalid += usize::from(!chunk.invalid().is_empty());
        }
        if has_ended {
            return Ok(if valid >= invalid { UTF_8 } else { WINDOWS_1252 });
        }
        bytes = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Short files, in which there is little to go by. In Windows-1252, the `é »` and the `É…` of
    /// the last two happen to be valid UTF-8.
    fn files() -> impl Iterator<Item = String> {
        let names =
            ["Noël", "Épée d’or", "Cœur", "Où ?", "5 €", "«\u{a0}Café\u{a0}»", "ÉTÉ… à l’eau"];
        names.into_iter().flat_map(|name| {
            [format!("format = 1\ntitle = \"{name}\"\n"), format!("{{\n\"name\": \"{name}\"}}")]
        })
    }

    #[test]
    fn utf8_and_utf16_are_read_with_or_without_a_byte_order_mark() {
        for text in files() {
            for saved in [text.clone(), format!("\u{feff}{text}")] {
                assert_eq!(decode(saved.as_bytes()), text);
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    let bytes: Vec<_> = saved.encode_utf16().flat_map(order).collect();
                    assert_eq!(decode(&bytes), text);
                }
            }
        }
    }

    #[test]
    fn windows_1252_is_read() {
        for text in files() {
            assert_eq!(decode(&WINDOWS_1252.encode(&text).0), text);
        }
    }

    #[test]
    fn a_bad_byte_in_utf8_spoils_only_itself() {
        for text in files() {
            for bad in [0x80, 0xC3, 0xE9, 0xFF] {
                let bytes = [text.as_bytes(), &[bad], text.as_bytes()].concat();
                assert_eq!(decode(&bytes), format!("{text}\u{fffd}{text}"));
                assert_eq!(decode(&bytes[..=text.len()]), format!("{text}\u{fffd}"));
            }
        }
    }

    #[test]
    fn a_character_that_straddles_two_pieces_is_still_utf8() {
        for before in 1..4 {
            let text = " ".repeat(usize::try_from(PIECE_BYTES).unwrap() - before) + "🎲";
            assert_eq!(decode(text.as_bytes()), text);
        }
    }

    #[test]
    fn every_kind_of_line_end_becomes_a_line_feed() {
        assert_eq!(decode(b"a\r\nb\rc\n\r\n"), "a\nb\nc\n\n");
    }
}
