//! Numbers and names as users type them.

use std::ops::RangeInclusive;

use crate::CommandError;

/// A word further than this from every known one is not a slip of the finger.
const MOST_SLIPS: usize = 2;

/// A whole number, in decimal or in hex after `0x` or `$`.
pub fn integer(text: &str) -> Option<u64> {
    let prefixes = ["0x", "0X", "$"];
    match prefixes.iter().find_map(|it| text.strip_prefix(it)) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

/// A whole number within limits. `what` has its article: "a length".
pub fn number<T>(text: &str, what: &str, limits: RangeInclusive<T>) -> Result<T, CommandError>
where
    T: TryFrom<u64> + PartialOrd + std::fmt::Display,
{
    if let Some(Ok(number)) = integer(text).map(T::try_from)
        && limits.contains(&number)
    {
        return Ok(number);
    }
    let (text, (least, most)) = (excerpt(text), limits.into_inner());
    let reason = format!("`{text}` is not {what} from {least} to {most}");
    Err(CommandError::Failed(reason))
}

/// A number from 0 to 255.
pub fn byte(text: &str) -> Result<u8, CommandError> {
    number(text, "a byte", 0..=u8::MAX)
}

/// The end of a message that offers the nearest of some words, if any is near.
pub fn suggestion<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<String> {
    let word = excerpt(word).to_lowercase();
    let slips = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let begins_alike = candidate.starts_with(&word) || word.starts_with(&candidate);
        if word.len() > MOST_SLIPS && begins_alike {
            return 1;
        }
        strsim::osa_distance(&word, &candidate)
    };
    let nearest = candidates
        .min_by_key(|candidate| (slips(candidate), candidate.len().abs_diff(word.len())))?;
    (slips(nearest) <= MOST_SLIPS.min(word.len().div_ceil(2)))
        .then(|| format!("; did you mean `{nearest}`?"))
}

/// As much of the user's text as is fit to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    text.chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { '?' } else { c })
        .collect()
}

/// A hash as its usual text.
pub fn hex(digest: &[u8]) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
