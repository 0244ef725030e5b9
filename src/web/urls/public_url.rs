//! The address that visitors see, when a proxy stands in front of Harp.

use std::fmt;
use std::str::FromStr;

use axum::http::Uri;

/// The value of `--public-url`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PublicUrl {
    /// The scheme, host and port, as a browser sends them in `Origin`, such as `https://example.org`.
    pub origin: String,
    /// Empty, or a sub-path such as `/harp`.
    pub root: String,
}

impl PublicUrl {
    pub fn is_https(&self) -> bool {
        self.origin.starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        const SHAPE: &str = "it must look like https://example.org/harp, with no query or user";
        let uri: Uri = text.trim().parse().map_err(|_| SHAPE)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some(scheme @ "http") => (scheme, ":80"),
            Some(scheme @ "https") => (scheme, ":443"),
            _ => return Err(SHAPE),
        };
        let host = uri.authority().filter(|it| {
            !it.host().is_empty() && (it.port_u16().is_some() || it.as_str() == it.host())
        });
        let host =
            host.filter(|_| !text.contains(['?', '#', '@'])).ok_or(SHAPE)?.as_str().to_lowercase();
        let root = uri.path().trim_end_matches('/');
        let is_plain = |part: &str| {
            !part.trim_matches('.').is_empty()
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
        };
        if !root.split('/').skip(1).all(is_plain) {
            return Err("its path may hold only letters, digits and - _ . ~");
        }
        Ok(Self {
            origin: format!("{scheme}://{}", host.strip_suffix(usual_port).unwrap_or(&host)),
            root: root.to_owned(),
        })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.root)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_written_as_a_browser_would() {
        for (typed, expected) in [
            ("HTTPS://Example.org:443/", "https://example.org"),
            ("http://example.org:8080/~games/harp/", "http://example.org:8080/~games/harp"),
            ("http://[2001:db8::7]:80/harp", "http://[2001:db8::7]/harp"),
        ] {
            assert_eq!(typed.parse::<PublicUrl>().unwrap().to_string(), expected);
        }
        for typed in [
            "example.org",
            "/harp",
            "ftp://a",
            "http://a/?b",
            "http://a/#b",
            "http://me@a",
            "http://a//b",
            "http://a/../b",
            "http://a/b;c",
            "http://a:x",
        ] {
            assert!(typed.parse::<PublicUrl>().is_err(), "{typed}");
        }
    }
}
