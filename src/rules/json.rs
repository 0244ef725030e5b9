//! Measures JSON without parsing it, since a parsed value can take a hundred times the size of its text.

use super::limits;

/// Follows a JSON text byte by byte, to tell its punctuation from the text in its strings.
#[derive(Default)]
pub struct Scanner {
    is_in_string: bool,
    is_escaped: bool,
}

impl Scanner {
    /// Takes the next byte. Returns whether it is a bracket, a comma or a colon outside a string.
    pub fn is_punctuation(&mut self, byte: u8) -> bool {
        if self.is_in_string {
            self.is_in_string = self.is_escaped || byte != b'"';
            self.is_escaped = !self.is_escaped && byte == b'\\';
            return false;
        }
        self.is_in_string = byte == b'"';
        matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b':')
    }
}

/// Whether this is small enough to be one part of a file, such as a state or a step.
pub fn fits_in_file(json: &[u8]) -> bool {
    fits(json, 0)
}

/// Like [`fits_in_file`], with room for what an export puts around it.
pub fn fits_in_store(json: &str) -> bool {
    fits(json.as_bytes(), 1000)
}

fn fits(json: &[u8], spare: usize) -> bool {
    let (mut scanner, most) = (Scanner::default(), limits::PART_PUNCTUATION - spare);
    json.len() + spare <= limits::PART_BYTES
        && (json.len() <= most
            || json.iter().filter(|byte| scanner.is_punctuation(**byte)).count() <= most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_punctuation_outside_strings_counts() {
        let mut scanner = Scanner::default();
        let json = br#"{"a,\"]":["\\",1]}"#.iter().filter(|byte| scanner.is_punctuation(**byte));
        assert_eq!(json.copied().collect::<Vec<_>>(), b"{:[,]}");

        let commas = "0,".repeat(limits::PART_PUNCTUATION);
        assert!(
            fits_in_store(&format!("\"{commas}\""))
                && !fits_in_file(format!("[{commas}0]").as_bytes())
        );
    }
}
