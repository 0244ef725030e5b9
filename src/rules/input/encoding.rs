use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file as any common editor saves it, with plain line ends.
pub fn decode(bytes: &[u8]) -> String {
    let guess: &Encoding = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
