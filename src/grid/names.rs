//! Reading one of a fixed set of names as people type it.

/// A name that is not one of those on offer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} \"{given}\"; expected one of: {expected}")]
pub struct UnknownName {
    what: &'static str,
    given: String,
    expected: String,
}

/// Finds the choice called `text`, ignoring letter case and surrounding spaces.
pub(crate) fn parse_name<T: Copy>(
    what: &'static str,
    text: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let wanted = text.trim().replace(['_', ' '], "-");
    let found = choices.iter().find(|&&choice| name(choice).eq_ignore_ascii_case(&wanted));
    found.copied().ok_or_else(|| UnknownName {
        what,
        given: text.to_owned(),
        expected: choices.iter().map(|&choice| name(choice)).collect::<Vec<_>>().join(", "),
    })
}
