//! Finds the symbols that a state is written in: characters or words, among any separators.

use std::cmp::Reverse;

use super::blame;
use super::prose::{is_colour, is_colour_name, is_hex_colour};
use crate::cube::Colouring;
use crate::error::{ErrorKind, Result};
use crate::sorting::OrderBy;

/// Text with more different symbols than this is no state, not even a mistyped one.
const MOST_SYMBOLS: usize = 16;
/// Nor is one with more different characters than this.
const MOST_LETTERS: usize = 128;
const NONE: u8 = u8::MAX;

type Tally = Vec<(String, usize)>;

pub(super) struct Alphabet {
    pub by_word: bool,
    /// Each spelling with its colour.
    spellings: Vec<(String, u8)>,
    /// The same for single ASCII characters.
    ascii: [u8; 128],
    /// The commonest spelling of each colour. The commonest colours come first, and `?` last.
    pub symbols: Vec<String>,
    pub counts: Vec<usize>,
}

/// Whether a character only separates stickers, unless it is needed to make up six colours.
fn is_mark(letter: char) -> bool {
    (letter.is_ascii_punctuation() && letter != '?') || matches!(letter, '─'..='╿' | '·' | '•')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || is_mark(letter)).filter(|w| !w.is_empty())
}

fn letters(text: &str) -> impl Iterator<Item = &str> {
    text.matches(|letter: char| !letter.is_whitespace())
}

/// Counts each different item, and gives up once there are more than `most`.
fn tally<'a>(items: impl Iterator<Item = &'a str>, most: usize) -> Tally {
    let mut tally = Tally::new();
    for item in items {
        match tally.iter().position(|(known, _)| known == item) {
            Some(known) => tally[known].1 += 1,
            None if tally.len() > most => break,
            None => tally.push((item.into(), 1)),
        }
    }
    tally
}

fn tally_letters(text: &str) -> Tally {
    if !text.is_ascii() {
        return tally(letters(text), MOST_LETTERS);
    }
    let mut counts = [0; 128];
    text.bytes().for_each(|byte| counts[usize::from(byte & 127)] += 1);
    let seen = (0..128).map(char::from).zip(counts).filter(|(c, n)| *n > 0 && !c.is_whitespace());
    seen.map(|(letter, count)| (letter.into(), count)).collect()
}

fn total(tally: &[(String, usize)]) -> usize {
    tally.iter().map(|entry| entry.1).sum()
}

/// Whether the stickers are whole words, given the characters that are no marks.
fn is_by_word(letters: &Tally, words: &Tally) -> bool {
    let known = || words.iter().filter(|(word, _)| word != Colouring::UNKNOWN);
    let share = |test: fn(&str) -> bool| known().filter(|w| test(&w.0)).map(|w| w.1).sum::<usize>();
    let count = share(|_| true);
    let mut folded = Tally::new();
    for (letter, count) in letters.iter().filter(|(letter, _)| letter != Colouring::UNKNOWN) {
        match folded.iter_mut().find(|known| known.0 == letter.to_lowercase()) {
            Some(known) => known.1 += count,
            None => folded.push((letter.to_lowercase(), *count)),
        }
    }
    folded.order_by(|entry| Reverse(entry.1));
    if words.len() > MOST_SYMBOLS || folded.len() <= 6 {
        return words.len() <= MOST_SYMBOLS && 2 * share(is_colour_name) > count;
    }
    let are_colours = folded[0].1 <= 2 * folded[5].1 && 7 * total(&folded[6..]) <= total(&folded);
    2 * share(is_colour) > count
        || (!are_colours && count >= 2 * words.len() && known().any(|w| w.0.chars().count() > 1))
}

/// Whether the first `#` starts a colour such as `#ff8800`, whose few characters are no stickers.
fn has_hex_colour(text: &str) -> bool {
    let first = super::prose::head(text).split_once('#').and_then(|(_, rest)| words(rest).next());
    first.is_some_and(is_hex_colour)
}

/// Of the marks, those that are about as common as the colours, if there are too few colours.
fn marks_as_colours(letters: &Tally, mut marks: Tally) -> Tally {
    let colours: Tally = letters.iter().filter(|l| l.0 != Colouring::UNKNOWN).cloned().collect();
    let mut counts: Vec<usize> =
        if colours.is_empty() { &marks } else { &colours }.iter().map(|entry| entry.1).collect();
    counts.sort_unstable();
    let Some(&usual) = counts.get(counts.len() / 2) else { return Tally::new() };
    let slack = |mark: &str| if ",;:|'\"()[]{}".contains(mark) { 0 } else { usual / 4 };
    marks.retain(|(mark, count)| count.abs_diff(usual) <= slack(mark));
    marks.order_by(|entry| entry.1.abs_diff(usual));
    marks.truncate(6usize.saturating_sub(colours.len()));
    marks
}

impl Alphabet {
    /// The symbols of a text. For a target, `known` are those of its cube.
    pub fn of(text: &str, known: &[String]) -> Result<Self> {
        let is_separator =
            |(letter, _): &(String, usize)| letter.starts_with(is_mark) && !known.contains(letter);
        let (marks, mut found): (Tally, Tally) =
            tally_letters(text).into_iter().partition(is_separator);
        // The first word is long, or the words are few, so this looks at little of a big state.
        let is_spelled = words(super::prose::head(text)).next().is_some_and(|w| w.len() <= 24);
        let words = if is_spelled { tally(words(text), MOST_SYMBOLS) } else { Tally::new() };
        let by_word = match known {
            [] => is_by_word(&found, &words) || (words.len() <= 8 && has_hex_colour(text)),
            _ => known.iter().any(|symbol| symbol.chars().count() > 1) && is_spelled,
        };
        if by_word {
            found = words;
        } else if known.is_empty() {
            found.extend(marks_as_colours(&found, marks));
        }
        found.order_by(|(symbol, count)| (symbol == Colouring::UNKNOWN, Reverse(*count)));
        let control = found.iter().find(|(symbol, _)| symbol.contains(char::is_control));
        if let Some((stray, _)) = control.or(found.get(MOST_SYMBOLS)) {
            let at = text.find(stray).unwrap_or(0);
            let complaint = "cannot be one of a cube's six colours";
            return Err(blame(ErrorKind::State, text, at..at + stray.len(), complaint));
        }
        Ok(Self::folded(by_word, &found, known))
    }

    /// Makes one colour of spellings that differ in case, if there would be too many otherwise.
    fn folded(by_word: bool, found: &Tally, known: &[String]) -> Self {
        let colours = found.iter().filter(|(symbol, _)| symbol != Colouring::UNKNOWN).count();
        let most = if colours > 6 && known.is_empty() { total(found) / 4 } else { 0 };
        let mut merged: Vec<(Vec<&String>, usize)> = Vec::new();
        for (symbol, count) in found {
            let is_twin = |other: &&mut (Vec<&String>, usize)| {
                other.1 + count <= most && other.0[0].to_lowercase() == symbol.to_lowercase()
            };
            match merged.iter_mut().find(is_twin) {
                Some((spellings, sum)) => {
                    spellings.push(symbol);
                    *sum += count;
                }
                None => merged.push((vec![symbol], *count)),
            }
        }
        merged.order_by(|(symbols, count)| (symbols[0] == Colouring::UNKNOWN, Reverse(*count)));
        let (mut spellings, mut ascii) = (Vec::new(), [NONE; 128]);
        for (colour, (symbols, _)) in (0..).zip(&merged) {
            for &symbol in symbols {
                spellings.push((symbol.clone(), colour));
                if let &[byte] = symbol.as_bytes() {
                    ascii[usize::from(byte)] = colour;
                }
            }
        }
        let (symbols, counts) = merged.into_iter().map(|(all, n)| (all[0].clone(), n)).unzip();
        Self { by_word, spellings, ascii, symbols, counts }
    }

    /// Calls `visit` with the colour of each sticker in a part of the text.
    pub fn each(&self, part: &str, visit: impl FnMut(u8)) {
        let look_up = |item| Some(self.spellings.iter().find(|known| known.0 == item)?.1);
        if self.by_word {
            words(part).filter_map(look_up).for_each(visit);
        } else if part.is_ascii() {
            let colours = part.bytes().map(|byte| self.ascii[usize::from(byte & 127)]);
            colours.filter(|&colour| colour != NONE).for_each(visit);
        } else {
            letters(part).filter_map(look_up).for_each(visit);
        }
    }

    /// The number of stickers in a part of the text.
    pub fn count(&self, part: &str) -> usize {
        let mut count = 0;
        self.each(part, |_| count += 1);
        count
    }

    pub fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    /// How many stickers are too many or too few, if each colour should have `area`.
    pub fn imbalance(&self, area: usize) -> usize {
        let wanted = |colour| if colour < 6 { area } else { 0 };
        let count = |colour| self.counts.get(colour).copied().unwrap_or(0);
        (0..self.counts.len().max(6)).map(|colour| count(colour).abs_diff(wanted(colour))).sum()
    }
}
