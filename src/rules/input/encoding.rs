//! Turns the bytes of an uploaded file into text.
//!
//! `encoding_rs` decodes, and a byte-order mark overrules all else. Without one the encoding is
//! chosen here, because `chardetng` knows no UTF-16, and takes damaged UTF-8 for a legacy encoding.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::typed::with_line_feeds;

/// Decodes UTF-8, UTF-16 or Windows-1252, and ends every line with `\n`. A damaged character
/// becomes U+FFFD, and the rest of the file is unaffected.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // TOML and JSON start with an ASCII character, which has a zero byte in UTF-16.
    let encoding = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ if is_mostly_utf8(bytes) => UTF_8,
        _ => WINDOWS_1252,
    };
    let text = encoding.decode(bytes).0;
    if text.contains('\r') { with_line_feeds(&text).into() } else { text }
}

/// Whether at least half of the characters beyond ASCII are valid UTF-8.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let valid = bytes.utf8_chunks().flat_map(|it| it.valid().chars()).filter(|c| !c.is_ascii());
    let invalid = bytes.utf8_chunks().filter(|it| !it.invalid().is_empty());
    valid.count() >= invalid.count()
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
    fn every_kind_of_line_end_becomes_a_line_feed() {
        assert_eq!(decode(b"a\r\nb\rc\n\r\n"), "a\nb\nc\n\n");
    }
}
