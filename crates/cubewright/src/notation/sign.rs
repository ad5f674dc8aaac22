//! Reads the moves in one word of WCA or SiGN notation.

use super::lexer::is_prime;
use crate::cube::{Face, Move, Size};

/// Why a word was refused: the rest of a sentence that starts with the word and its place.
type Complaint = String;

const UNKNOWN: &str = "is not a known move";

/// A count with its direction, as in `2'`.
pub(super) struct Amount {
    /// `None` if no number is written. It saturates.
    pub count: Option<usize>,
    /// The count modulo 4, exact however long the number is.
    pub quarters: i32,
    pub inverse: bool,
}

/// Takes the leading digits off `rest`.
fn number(rest: &mut &str) -> Option<(usize, i32)> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    *rest = after;
    let value =
        digits.bytes().map(|digit| digit - b'0').fold((0usize, 0), |(value, quarters), digit| {
            (
                value.saturating_mul(10).saturating_add(digit.into()),
                (quarters * 10 + i32::from(digit)) % 4,
            )
        });
    (!digits.is_empty()).then_some(value)
}

/// Takes `prefix` off `rest`, if it is there.
fn eat(rest: &mut &str, prefix: impl Fn(char) -> bool) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

/// Takes an amount off `rest`. The prime may stand before or after the number.
pub(super) fn amount(rest: &mut &str) -> Result<Amount, Complaint> {
    let before = eat(rest, is_prime);
    let written = number(rest);
    let after = eat(rest, is_prime);
    if (before && after) || rest.starts_with(is_prime) {
        return Err("has two primes: write a half turn with 2".into());
    }
    let quarters = written.map_or(1, |(_, quarters)| quarters);
    Ok(Amount { count: written.map(|(count, _)| count), quarters, inverse: before || after })
}

/// Appends the moves of a word such as `3Rw2'` or `RUR'U'`. Whole circles add none.
pub(super) fn read_word(word: &str, size: Size, moves: &mut Vec<Move>) -> Result<(), Complaint> {
    if word.starts_with(is_prime) {
        return Err("is a prime with no move before it".into());
    }
    // Only a word with a capital is split, so that `sexy` is not read as four moves.
    let may_split =
        word.contains(|letter| Face::from_letter(letter).is_some() || "MES".contains(letter));
    let mut rest = word;
    while !rest.is_empty() {
        let (face, first, last) = layers(&mut rest, size)?;
        let amount = amount(&mut rest)?;
        if !rest.is_empty() && !may_split {
            return Err(UNKNOWN.into());
        }
        if !rest.is_empty() && size.get() > 3 && amount.count.is_some_and(|count| count > 2) {
            return Err("is ambiguous: put a space before or after the number".into());
        }
        let quarters = if amount.inverse { -amount.quarters } else { amount.quarters };
        moves.extend(Move::new(size, face, first..=last, quarters));
    }
    Ok(())
}

/// Takes a move without its amount off `rest`: its face, and its layers counted from 0 there.
fn layers(rest: &mut &str, size: Size) -> Result<(Face, usize, usize), Complaint> {
    let n = size.get();
    let mut depth = number(rest).map(|(depth, _)| depth);
    let mut from = None;
    if depth.is_some() && eat(rest, |letter| letter == '-') {
        (from, depth) = (depth, Some(number(rest).ok_or(UNKNOWN)?.0));
    }
    let Some(letter) = rest.chars().next().filter(char::is_ascii_alphabetic) else {
        return Err(
            if depth.is_some() { "has a number with no face letter" } else { UNKNOWN }.into()
        );
    };
    *rest = &rest[1..];

    if let Some(face) = Face::from_letter(letter.to_ascii_uppercase()) {
        let wide = eat(rest, |letter| letter == 'w') || letter.is_ascii_lowercase();
        let last = depth.unwrap_or(if wide { 2 } else { 1 });
        let first = from.unwrap_or(if wide { 1 } else { last });
        return if first == 0 || last == 0 {
            Err("names layer 0, but layers count from 1".into())
        } else if first > last {
            Err(format!("has a range that runs backwards: write {last}-{first}{face}w"))
        } else if last > n {
            Err(format!("needs layer {last}, but a {size} has {n}: give a larger size"))
        } else {
            Ok((face, first - 1, last - 1))
        };
    }
    let face = match letter {
        _ if depth.is_some() => return Err(UNKNOWN.into()),
        'x' => return Ok((Face::R, 0, n - 1)),
        'y' => return Ok((Face::U, 0, n - 1)),
        'z' => return Ok((Face::F, 0, n - 1)),
        'M' | 'm' => Face::L,
        'E' | 'e' => Face::D,
        'S' | 's' => Face::F,
        _ => return Err(UNKNOWN.into()),
    };
    match size.middle() {
        _ if n < 3 => Err(format!("needs an inner layer, and a {size} has none")),
        _ if letter.is_ascii_lowercase() || n == 4 => Ok((face, 1, n - 2)),
        Some(middle) => Ok((face, middle, middle)),
        None => Err(format!(
            "needs a middle layer, and a {size} has none: write {}-{}{face}w, or {} for all inner layers",
            n / 2,
            n / 2 + 1,
            letter.to_ascii_lowercase()
        )),
    }
}
