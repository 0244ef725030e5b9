//! What is wrong with a rulebook, explained for its author.

/// Why a file does not load. The cause is in English, like the keys of the file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

impl Mistake {
    /// An error at this byte offset of `text`.
    pub(super) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let line = text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
        let cause = cause.into().replace(char::is_control, " ");
        Self { line, cause: cause.chars().take(500).collect() }
    }
}

/// The message for an unknown id. It suggests the closest known id, or else lists them all.
pub(super) fn unknown<'a>(
    what: &str,
    id: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let (id, known): (String, Vec<_>) =
        (id.chars().take(40).collect(), known.into_iter().collect());
    let likeness = |other: &&str| strsim::normalized_damerau_levenshtein(&id.to_lowercase(), other);
    let closest = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match closest {
        Some(closest) if likeness(&closest) >= 0.6 => format!("did you mean `{closest}`?"),
        Some(_) => format!("use one of `{}`", known.join("`, `")),
        None => "there is none to use here".to_owned(),
    };
    format!("unknown {what} `{id}`; {hint}")
}

/// Rewrites serde's message with the words that the docs use.
pub(super) fn reworded(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let what = [("unknown field", "key"), ("unknown variant", "value")]
        .into_iter()
        .find(|(start, _)| message.starts_with(start));
    match (what, quoted.next()) {
        (Some((_, what)), Some(id)) => unknown(what, id, quoted),
        _ => message.replace("missing field", "missing key"),
    }
}
