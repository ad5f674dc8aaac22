//! Reads the moves in one word of SiGN, or of a notation that differs from it only in its letters.

use super::Notation;
use super::lexer::is_prime;
use crate::cube::{Face, Move, Size};

/// Why a word was refused: the rest of a sentence that starts with the word and its place.
pub(super) type Complaint = String;

pub(super) const UNKNOWN: &str = "is not a known move";

/// A count with its direction, as in `2'`.
pub(super) struct Amount {
    /// `None` if no number is written. It saturates.
    pub count: Option<usize>,
    /// The count modulo 4, exact however long the number is.
    pub quarters: i32,
    pub inverse: bool,
}

/// Takes the leading digits off `rest`.
pub(super) fn number(rest: &mut &str) -> Option<(usize, i32)> {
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
pub(super) fn eat(rest: &mut &str, prefix: impl Fn(char) -> bool) -> bool {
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
pub(super) fn read_word(
    word: &str,
    size: Size,
    notation: Notation,
    moves: &mut Vec<Move>,
) -> Result<(), Complaint> {
    if word.starts_with(is_prime) {
        return Err("is a prime with no move before it".into());
    }
    // Only a word with a capital is split, so that `sexy` is not read as four moves.
    let may_split =
        word.contains(|letter| notation.face(letter).is_some() || "MES".contains(letter));
    let mut rest = word;
    while !rest.is_empty() {
        let (face, first, last) = layers(&mut rest, size, notation)?;
        // After a face, `a` turns the opposite one too, clockwise, and `s` turns it in step.
        let opposite = match last {
            0 if size.get() > 1 && eat(&mut rest, |letter| letter == 'a') => 1,
            0 if size.get() > 1 && eat(&mut rest, |letter| letter == 's') => -1,
            _ => 0,
        };
        let amount = amount(&mut rest)?;
        if !rest.is_empty() && !may_split {
            return Err(UNKNOWN.into());
        }
        if !rest.is_empty() && size.get() > 3 && amount.count.is_some_and(|count| count > 2) {
            return Err("is ambiguous: put a space before or after the number".into());
        }
        let quarters = if amount.inverse { -amount.quarters } else { amount.quarters };
        moves.extend(Move::new(size, face, first..=last, quarters));
        moves.extend(Move::new(size, face.opposite(), 0..=0, opposite * quarters));
    }
    Ok(())
}

/// Refuses layers, counted from 1, that the cube does not have.
pub(super) fn check_layers(size: Size, first: usize, last: usize) -> Result<(), Complaint> {
    if first == 0 || last == 0 {
        Err("names layer 0, but layers count from 1".into())
    } else if last > size.get() {
        Err(format!("needs layer {last}, but a {size} has {}: give a larger size", size.get()))
    } else {
        Ok(())
    }
}

/// Takes a move without its amount off `rest`: its face, and its layers counted from 0 there.
fn layers(
    rest: &mut &str,
    size: Size,
    notation: Notation,
) -> Result<(Face, usize, usize), Complaint> {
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

    let (capital, is_small) = (letter.to_ascii_uppercase(), letter.is_ascii_lowercase());
    if let Notation::Colour(scheme) = notation
        && (is_small || notation.face(letter).is_none())
    {
        return Err(format!("is not a turn of one of the colours {scheme}"));
    }
    if let Some(face) = notation.face(capital) {
        let wide = eat(rest, |letter| letter == 'w') || (is_small && notation != Notation::Slice);
        let last = depth.unwrap_or(if wide || is_small { 2 } else { 1 });
        let first = from.unwrap_or(if wide { 1 } else { last });
        if first > last && last > 0 {
            return Err(format!("has a range that runs backwards: write {last}-{first}{capital}w"));
        }
        return check_layers(size, first, last).map(|()| (face, first - 1, last - 1));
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
