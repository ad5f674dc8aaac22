//! A puzzle's moves as text: `l2'`, the Megaminx's `R++`, the Clock's `UR3-` and the Square-1's
//! `(1, -3) /`, with brackets and comments.

use super::definition::Form;
use super::moves::{BaseMove, RESERVED};
use super::{Definition, Word};
use crate::cube::MoveSet;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::{blame, cleaned};
use crate::search::Power;

/// The most stickers that one text of moves may move in all, which takes about a second.
const MOST_MOVED: usize = 1 << 28;
const DEEPEST: usize = 64;

/// The Square-1's moves, and how many of the Clock's are on each side.
pub(super) const TOP: usize = 0;
pub(super) const BOTTOM: usize = 1;
pub(super) const SLICE: usize = 2;
pub(super) const PIN_SETS: usize = 15;

/// An error that quotes `word`, which is a slice of `text`, and says where it is.
pub(super) fn fault(
    kind: ErrorKind,
    text: &str,
    word: &str,
    complaint: impl std::fmt::Display,
) -> Error {
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    blame(kind, text, start..start + word.len(), complaint)
}

struct Parser<'a> {
    puzzle: &'a Definition,
    text: &'a str,
    rest: &'a str,
    /// Whether it reads a set of moves, in which the Clock's need no amount.
    is_set: bool,
    /// The moves made so far, at all depths of brackets.
    moves: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    fn fault(&self, word: &str, complaint: impl std::fmt::Display) -> Error {
        fault(ErrorKind::Notation, self.text, word, complaint)
    }

    /// Counts more moves, and refuses too many.
    fn count(&mut self, moves: usize) -> Result<()> {
        self.moves = self.moves.saturating_add(moves);
        self.puzzle.check_length(self.moves)
    }

    /// Reads up to the end, a closing bracket, or the middle of a square one.
    fn sequence(&mut self, is_square: bool, depth: usize) -> Result<Word> {
        let (mut word, is_square1) = (Word::new(), matches!(self.puzzle.form, Form::Square1));
        while let Some(letter) = self.rest.chars().next() {
            let before = word.len();
            match letter {
                ')' | ']' | ':' => break,
                ',' if is_square => break,
                '/' if self.rest.starts_with("//") => {
                    _ = self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
                }
                // Kaggle has dots between moves.
                _ if letter.is_whitespace() || ".,<>".contains(letter) => {
                    self.take(letter.len_utf8());
                }
                '/' if is_square1 => word.push((SLICE, self.take(1).len())),
                _ if is_square1 && let Some(pair) = self.pair() => word.extend(pair),
                '(' | '[' => {
                    // It counts its own moves.
                    word.extend(self.bracket(depth)?);
                    continue;
                }
                _ => word.push(self.one()?),
            }
            self.count(word.len() - before)?;
        }
        Ok(word)
    }

    /// The Square-1's `(1, -3)`, with or without its brackets.
    fn pair(&mut self) -> Option<[Power; 2]> {
        let number = |text: &'a str| {
            let text = text.trim_start();
            let sign = usize::from(text.starts_with(['-', '+']));
            let end = text[sign..]
                .find(|c: char| !c.is_ascii_digit())
                .map_or(text.len(), |end| end + sign);
            Some((text[..end].parse::<i32>().ok()?.rem_euclid(12) as usize, &text[end..]))
        };
        let opened = self.rest.strip_prefix('(');
        let (top, rest) = number(opened.unwrap_or(self.rest))?;
        let (bottom, rest) = number(rest.trim_start().strip_prefix(',')?)?;
        self.rest = if opened.is_some() { rest.trim_start().strip_prefix(')')? } else { rest };
        Some([(TOP, top), (BOTTOM, bottom)])
    }

    fn bracket(&mut self, depth: usize) -> Result<Word> {
        let (open, puzzle) = (self.take(1), self.puzzle);
        if depth >= DEEPEST {
            return Err(fault(
                ErrorKind::Limit,
                self.text,
                open,
                format!("nests brackets deeper than {DEEPEST}"),
            ));
        }
        let mut word = self.sequence(open == "[", depth + 1)?;
        if open == "[" && self.rest.starts_with([',', ':']) {
            let is_commutator = self.take(1) == ",";
            let (second, undone) = (self.sequence(true, depth + 1)?, puzzle.inverse(&word));
            self.count(undone.len() + if is_commutator { second.len() } else { 0 })?;
            word.extend(second.iter().chain(&undone));
            word.extend(puzzle.inverse(if is_commutator { &second } else { &[] }));
        }
        if !self.rest.starts_with(if open == "[" { ']' } else { ')' }) {
            return Err(self.fault(open, "is never closed"));
        }
        self.take(1);
        let digits =
            self.take(self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len()));
        let times = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        if self.rest.starts_with('\'') {
            (word, _) = (puzzle.inverse(&word), self.take(1));
        }
        self.count(word.len().saturating_mul(times.saturating_sub(1)))?;
        puzzle.repeated(&word, times)
    }

    fn one(&mut self) -> Result<Power> {
        let (puzzle, rest) = (self.puzzle, self.rest);
        // A prime ends a move, and on a named puzzle so do its signs.
        let is_sign = |c: char| puzzle.name.is_some() && "+-".contains(c);
        let is_end = |&(at, c): &(usize, char)| {
            let before = &rest[..at];
            at > 0
                && (c.is_whitespace()
                    || (RESERVED.contains(c) && c != '\'')
                    || before.ends_with('\'')
                    || rest[at..].starts_with(if puzzle.name.is_some() { "/" } else { "//" })
                    || (at > 1 && before.ends_with(is_sign) && !is_sign(c)))
        };
        let word = self.take(rest.char_indices().find(is_end).map_or(rest.len(), |end| end.0));
        let found = match puzzle.form {
            Form::Clock if !self.is_set => puzzle.clock_power(word),
            _ => puzzle.power(word),
        };
        found.ok_or_else(|| {
            let names = puzzle.move_names();
            let has = match puzzle.form {
                Form::Square1 => "pairs such as (1, -3), and /".into(),
                Form::Clock => "turns such as UR3+ and ALL2-, and y2".into(),
                _ => {
                    names[..names.len().min(12)].join(" ")
                        + if names.len() > 12 { " ..." } else { "" }
                }
            };
            let name = puzzle.name.as_deref().unwrap_or("puzzle");
            self.fault(word, format!("is no move of the {name}, which has {has}"))
        })
    }
}

impl Definition {
    fn check_length(&self, moves: usize) -> Result<()> {
        let most = MOST_MOVED / self.stickers().max(self.moves.len()).max(self.bans.len()).max(64);
        if moves > most {
            refuse!(Limit, "this puzzle takes at most {most} moves at a time");
        }
        Ok(())
    }

    pub fn repeated(&self, word: &[Power], times: usize) -> Result<Word> {
        self.check_length(word.len().saturating_mul(times))?;
        Ok(if word.is_empty() { Word::new() } else { word.repeat(times) })
    }

    /// Reads one move. Its name is the longest that leaves only digits, so `r12` is `r1` twice if
    /// there is such a move, and else `r` twelve times.
    fn power(&self, word: &str) -> Option<Power> {
        if let Some(face) = word.strip_suffix("--").filter(|_| self.name.is_some()) {
            return self.power(&format!("{face}++'"));
        }
        let unsigned = word.strip_prefix('-').unwrap_or(word);
        let plain = unsigned.strip_suffix('\'').unwrap_or(unsigned);
        let is_inverse = (unsigned != word) != (plain != unsigned);
        let with_digits = |(base, own): (usize, &BaseMove)| {
            let digits = plain.strip_prefix(&own.name)?;
            digits.bytes().all(|byte| byte.is_ascii_digit()).then_some((base, digits))
        };
        let all = self.moves.iter().enumerate().filter_map(with_digits);
        let (base, digits) = all.min_by_key(|(_, digits)| digits.len())?;
        let order = self.moves[base].order;
        let amount = digits.bytes().fold(usize::from(digits.is_empty()) % order, |sum, digit| {
            (10 * sum + usize::from(digit - b'0')) % order
        });
        Some((base, if is_inverse { (order - amount) % order } else { amount }))
    }

    /// `UR3+`, `UR3-` or `y2`. A corner alone is a pin that is left up, which turns nothing.
    fn clock_power(&self, word: &str) -> Option<Power> {
        match word.strip_suffix(['+', '-']) {
            Some(turn) if turn.ends_with(|c: char| c.is_ascii_digit()) => {
                let power =
                    self.power(&format!("{turn}{}", if word.ends_with('-') { "'" } else { "" }));
                power.filter(|&(base, _)| !self.moves[base].is_rotation)
            }
            _ if ["UR", "DR", "DL", "UL"].contains(&word) => Some((0, 0)),
            _ => self.power(word).filter(|&(base, _)| self.moves[base].is_rotation),
        }
    }

    fn parse(&self, text: &str, is_set: bool, spent: &mut usize) -> Result<Word> {
        let moves = *spent;
        let mut parse = |text: &str| {
            let mut parser = Parser { puzzle: self, text, rest: text, is_set, moves };
            let word = parser.sequence(false, 0);
            *spent = parser.moves.max(*spent);
            let word = word?;
            match parser.rest.get(..1) {
                Some(stray) => Err(parser.fault(stray, "belongs to no bracket")),
                None => Ok(word),
            }
        };
        parse(text).or_else(|_| parse(&cleaned(text)))
    }

    pub fn read(&self, text: &str) -> Result<Word> {
        self.read_after(text, &mut 0)
    }

    /// Reads one of several texts that share the limit on moves, and adds what it makes to `spent`.
    pub(super) fn read_after(&self, text: &str, spent: &mut usize) -> Result<Word> {
        self.parse(text, false, spent)
            .map(|word| word.into_iter().filter(|own| own.1 > 0).collect())
    }

    pub(super) fn read_set(&self, text: &str) -> Result<Word> {
        let word = self.parse(text, true, &mut 0)?;
        MoveSet::check_single(&text.replace('/', "S"), &word).map(|()| word)
    }

    /// Spells moves, each the shorter way round, so that they are read back as the same.
    pub fn write(&self, word: &[Power]) -> String {
        let mut words: Vec<String> = Vec::new();
        let signed = |power: usize| if power > 6 { power as i32 - 12 } else { power as i32 };
        match self.form {
            Form::Square1 => {
                for run in word.chunk_by(|a, b| a.0 != SLICE && b.0 != SLICE) {
                    let sum = |layer| {
                        run.iter().filter(|own| own.0 == layer).map(|own| own.1).sum::<usize>()
                    };
                    match [TOP, BOTTOM].map(|layer| signed(sum(layer) % 12)) {
                        _ if run[0].0 == SLICE => words.push("/".into()),
                        [0, 0] => {}
                        [top, bottom] => words.push(format!("({top}, {bottom})")),
                    }
                }
            }
            Form::Clock => {
                // A turn of the back is one of the front, the other way, between two flips.
                let mut is_flipped = false;
                for &(base, power) in word {
                    let (side, name) = (base / PIN_SETS, &self.moves[base % PIN_SETS].name);
                    words.extend((is_flipped == (side == 0)).then(|| "y2".into()));
                    is_flipped = side == 1;
                    let amount = signed(if is_flipped { (12 - power) % 12 } else { power });
                    let sign = if amount < 0 { '-' } else { '+' };
                    words.extend((side < 2).then(|| format!("{name}{}{sign}", amount.abs())));
                }
                words.extend(is_flipped.then(|| "y2".into()));
            }
            _ => word.iter().for_each(|&own| self.spell_move(own, &mut words)),
        }
        words.join(" ")
    }

    fn spell_move(&self, (base, power): Power, words: &mut Vec<String>) {
        let BaseMove { name, order, .. } = &self.moves[base];
        let (mut left, prime) = if 2 * power > *order { (order - power, "'") } else { (power, "") };
        let is_scrambling = self.name.is_some() && name.ends_with("++");
        let mut amount = left;
        while left > 0 {
            // With moves `r` and `r2`, the square of the first can only be `r r`.
            let reads_back = |&amount: &usize| {
                !is_scrambling && self.power(&format!("{name}{amount}")) == Some((base, amount))
            };
            amount = (2..=left.min(amount)).rev().find(reads_back).unwrap_or(1);
            words.push(match amount {
                1 if is_scrambling && !prime.is_empty() => name.replace('+', "-"),
                1 => format!("{name}{prime}"),
                _ => format!("{name}{amount}{prime}"),
            });
            left -= amount;
        }
    }
}
