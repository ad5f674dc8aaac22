//! The grammar of algorithms: groups, repeats, commutators and conjugates.
//!
//! ```text
//! sequence = { word | "(" sequence ")" amount | "[" sequence [ ("," | ":") sequence ] "]" amount }
//! ```
//!
//! The text becomes a tree first, so that its length is known before anything is expanded.

use std::ops::Range;

use super::lexer::{Lexer, Token, is_prime};
use super::{blame, sign};
use crate::cube::{Alg, Move, Size};
use crate::error::{Error, ErrorKind, Result, refuse};

const MAX_DEPTH: usize = 256;

impl Alg {
    /// Reads WCA or SiGN notation, with groups, repeats, commutators, conjugates and comments.
    pub fn parse(text: &str, size: Size) -> Result<Self> {
        let mut parser = Parser { text, size, lexer: Lexer::new(text) };
        let (sequence, token, span) = parser.sequence(0)?;
        match token {
            Token::End => {}
            Token::Mark(')' | ']') => return Err(parser.blame(span, "closes nothing")),
            _ => {
                return Err(
                    parser.blame(span, "belongs inside square brackets, as in [R, U] or [F: R]")
                );
            }
        }
        if sequence.length > Self::MAX_MOVES {
            let more = if sequence.length == usize::MAX { "more than " } else { "" };
            let (length, limit) = (sequence.length, Self::MAX_MOVES);
            refuse!(
                Limit,
                "the algorithm expands to {more}{length} moves, over the limit of {limit}"
            );
        }
        let mut moves = Vec::with_capacity(sequence.length);
        sequence.expand(&mut moves);
        Ok(Self::from_moves(size, moves))
    }
}

#[derive(Default)]
struct Sequence {
    /// The moves outside any bracket.
    moves: Vec<Move>,
    /// Each bracket, with the number of those moves that come before it.
    brackets: Vec<(usize, Bracket)>,
    /// The number of moves after expansion. It saturates.
    length: usize,
}

struct Bracket {
    first: Sequence,
    second: Sequence,
    /// `,` for a commutator and `:` for a conjugate.
    separator: Option<char>,
    times: usize,
    inverse: bool,
}

impl Sequence {
    fn expand(&self, out: &mut Vec<Move>) {
        let mut done = 0;
        for (before, bracket) in &self.brackets {
            out.extend(&self.moves[done..*before]);
            bracket.expand(out);
            done = *before;
        }
        out.extend(&self.moves[done..]);
    }
}

impl Bracket {
    fn length(&self) -> usize {
        let (firsts, seconds) = match self.separator {
            None => (1, 0),
            Some(':') => (2, 1),
            Some(_) => (2, 2),
        };
        let once = self.first.length.saturating_mul(firsts);
        once.saturating_add(self.second.length.saturating_mul(seconds)).saturating_mul(self.times)
    }

    fn expand(&self, out: &mut Vec<Move>) {
        if self.length() == 0 {
            return;
        }
        let start = out.len();
        self.first.expand(out);
        let middle = out.len();
        self.second.expand(out);
        let parts = [start..middle, middle..out.len()];
        let undone = self.separator.map_or(0, |separator| if separator == ':' { 1 } else { 2 });
        for part in parts.into_iter().take(undone) {
            let end = out.len();
            out.extend_from_within(part);
            invert(&mut out[end..]);
        }
        if self.inverse {
            invert(&mut out[start..]);
        }
        let once = start..out.len();
        (1..self.times).for_each(|_| out.extend_from_within(once.clone()));
    }
}

fn invert(moves: &mut [Move]) {
    moves.reverse();
    moves.iter_mut().for_each(|turn| *turn = turn.inverse());
}

struct Parser<'a> {
    text: &'a str,
    size: Size,
    lexer: Lexer<'a>,
}

impl Parser<'_> {
    fn blame(&self, span: Range<usize>, complaint: impl std::fmt::Display) -> Error {
        blame(ErrorKind::Notation, self.text, span, complaint)
    }

    /// Reads up to a token that cannot continue a sequence, and returns that token too.
    fn sequence(&mut self, depth: usize) -> Result<(Sequence, Token, Range<usize>)> {
        let mut sequence = Sequence::default();
        loop {
            match self.lexer.next()? {
                (Token::Word, span) => {
                    sign::read_word(&self.text[span.clone()], self.size, &mut sequence.moves)
                        .map_err(|complaint| self.blame(span, complaint))?;
                }
                (Token::Mark(open @ ('(' | '[')), span) => {
                    let bracket = self.bracket(open, span, depth + 1)?;
                    sequence.length = sequence.length.saturating_add(bracket.length());
                    sequence.brackets.push((sequence.moves.len(), bracket));
                }
                (token, span) => {
                    sequence.length = sequence.length.saturating_add(sequence.moves.len());
                    return Ok((sequence, token, span));
                }
            }
        }
    }

    fn bracket(&mut self, open: char, opened: Range<usize>, depth: usize) -> Result<Bracket> {
        if depth > MAX_DEPTH {
            let complaint = format!("nests brackets deeper than the limit of {MAX_DEPTH}");
            return Err(blame(ErrorKind::Limit, self.text, opened, complaint));
        }
        let (first, mut token, mut span) = self.sequence(depth)?;
        let (mut second, mut separator) = (Sequence::default(), None);
        if let ('[', Token::Mark(mark @ (',' | ':'))) = (open, token) {
            separator = Some(mark);
            (second, token, span) = self.sequence(depth)?;
        }
        match (open, token) {
            ('(', Token::Mark(')')) | ('[', Token::Mark(']')) => {}
            (_, Token::End) => return Err(self.blame(opened, "is never closed")),
            ('[', Token::Mark(',' | ':')) => {
                return Err(
                    self.blame(span, "starts a third part, but a commutator or conjugate has two")
                );
            }
            _ => return Err(self.blame(span, format!("comes before the `{open}` is closed"))),
        }
        let span = self.lexer.take_while(|letter| letter.is_ascii_digit() || is_prime(letter));
        let mut written = &self.text[span.clone()];
        let amount =
            sign::amount(&mut written).map_err(|complaint| self.blame(span.clone(), complaint))?;
        if !written.is_empty() {
            return Err(self.blame(span, "is not an amount"));
        }
        Ok(Bracket {
            first,
            second,
            separator,
            times: amount.count.unwrap_or(1),
            inverse: amount.inverse,
        })
    }
}
