//! What the fuzz targets share.

use cubewright::{Result, Size};

/// Whether text is safe to expand: a legal algorithm of 2²⁸ moves would only slow the fuzzer down.
pub fn is_small(text: &str) -> bool {
    let numbers = text.split(|letter: char| !letter.is_numeric());
    let digits: usize = numbers.map(|number| number.chars().count()).filter(|&n| n > 1).sum();
    let brackets = text.matches([')', ']', '}', '>']).count();
    brackets == 0 || brackets + digits <= 6
}

/// A size from 1 to 9 that depends on the text.
pub fn size_for(text: &str) -> Size {
    Size::new(1 + text.len() % 9).unwrap()
}

/// The value, after checking that an error's span lies in the text.
pub fn checked<T>(text: &str, result: Result<T>) -> Option<T> {
    result
        .inspect_err(|error| assert!(error.span().is_none_or(|span| text.get(span).is_some())))
        .ok()
}
