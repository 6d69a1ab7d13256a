//! Words a long list for a message: the first few of its items, and how many more there are.

/// What stands between the items of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListStyle {
    /// `A B C`, or `A B and 3 more`.
    Spaces,
    /// `A, B, C`, or `A, B, and 3 more`.
    Commas,
    /// `A, B and C`, or `A, B and 3 more`.
    Sentence,
}

/// Up to `most` of some items, and a count of any others.
///
/// ```
/// use zeddy_tape::{ListStyle, first_few};
///
/// let names = ["A", "B", "C"];
/// assert_eq!(first_few(names, 3, ListStyle::Sentence), "A, B and C");
/// assert_eq!(first_few(names, 2, ListStyle::Sentence), "A, B and 1 more");
/// assert_eq!(first_few(names, 2, ListStyle::Commas), "A, B, and 1 more");
/// assert_eq!(first_few(names, 2, ListStyle::Spaces), "A B and 1 more");
/// ```
pub fn first_few(
    items: impl IntoIterator<Item: ToString, IntoIter: ExactSizeIterator>,
    most: usize,
    style: ListStyle,
) -> String {
    let items = items.into_iter();
    let others = items.len().saturating_sub(most);
    let named: Vec<String> = items.take(most).map(|item| item.to_string()).collect();
    match (style, others, &named[..]) {
        (ListStyle::Spaces, 0, _) => named.join(" "),
        (ListStyle::Sentence, 0, [first @ .., last]) if !first.is_empty() => {
            format!("{} and {last}", first.join(", "))
        }
        (_, 0, _) => named.join(", "),
        (ListStyle::Spaces, ..) => format!("{} and {others} more", named.join(" ")),
        (ListStyle::Commas, ..) => format!("{}, and {others} more", named.join(", ")),
        (ListStyle::Sentence, ..) => format!("{} and {others} more", named.join(", ")),
    }
}

/// A number and a noun that agrees with it: `1 bit` or `2 bits`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A list of places or losses, as the messages about damage give it.
pub(crate) fn listed(phrases: impl ExactSizeIterator<Item = String>) -> String {
    const MOST_NAMED: usize = 6;
    first_few(phrases, MOST_NAMED, ListStyle::Sentence)
}
