//! The grammar of algorithms: groups, repeats, commutators and conjugates.
//!
//! ```text
//! sequence = { word | bracket amount }
//! bracket  = "(" sequence ")" | "[" sequence [ ("," | ":") sequence ] "]"
//!          | "<" sequence ":" sequence ">"
//! ```
//!
//! The text becomes a tree first, so that its length is known before anything is expanded.

use std::ops::Range;

use super::blame;
use super::lexer::{Lexer, Token, is_prime};
use super::sign::{self, Complaint};
use crate::cube::{Alg, Move, Size, Symmetry};
use crate::error::{Error, ErrorKind, Result};

const MAX_DEPTH: usize = 256;

/// Appends the moves of one word, or says what is wrong with it.
pub(super) type WordReader<'a> = &'a dyn Fn(&str, &mut Vec<Move>) -> Result<(), Complaint>;

/// Reads brackets and comments, and leaves the words to `read_word`.
pub(super) fn parse(text: &str, size: Size, read_word: WordReader<'_>) -> Result<Alg> {
    let mut parser = Parser { text, read_word, lexer: Lexer::new(text) };
    let (sequence, token, span) = parser.sequence(0)?;
    match token {
        Token::End => sequence.into_alg(size),
        Token::Mark(')' | ']' | '>') => Err(parser.blame(span, "closes nothing")),
        _ => Err(parser.blame(span, "belongs inside square brackets, as in [R, U] or [F: R]")),
    }
}

/// Refuses the bracket at `opened` if it is nested too deep.
pub(super) fn check_depth(text: &str, opened: Range<usize>, depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        let complaint = format!("nests brackets deeper than the limit of {MAX_DEPTH}");
        return Err(blame(ErrorKind::Limit, text, opened, complaint));
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Sequence {
    /// The moves outside any bracket.
    moves: Vec<Move>,
    /// Each bracket, with the number of those moves that come before it.
    brackets: Vec<(usize, Bracket)>,
    /// The number of moves after expansion. It saturates.
    length: usize,
}

pub(super) struct Bracket {
    pub first: Sequence,
    pub second: Sequence,
    /// `,` for a commutator and `:` for a conjugate.
    pub separator: Option<char>,
    pub times: usize,
    pub inverse: bool,
    /// Whether it is reflected through the centre of the cube.
    pub reflected: bool,
}

impl Sequence {
    pub fn push_move(&mut self, turn: Move) {
        self.moves.push(turn);
        self.length = self.length.saturating_add(1);
    }

    pub fn push_bracket(&mut self, bracket: Bracket) {
        self.length = self.length.saturating_add(bracket.length());
        self.brackets.push((self.moves.len(), bracket));
    }

    /// Expands the tree, unless that would make too many moves.
    pub fn into_alg(self, size: Size) -> Result<Alg> {
        Alg::check_length(self.length)?;
        let mut moves = Vec::with_capacity(self.length);
        self.expand(size, &mut moves);
        Ok(Alg::from_moves(size, moves))
    }

    fn expand(&self, size: Size, out: &mut Vec<Move>) {
        let mut done = 0;
        for (before, bracket) in &self.brackets {
            out.extend(&self.moves[done..*before]);
            bracket.expand(size, out);
            done = *before;
        }
        out.extend(&self.moves[done..]);
    }
}

impl Bracket {
    /// The bracket done once, forwards.
    pub fn new(first: Sequence, separator: Option<char>, second: Sequence) -> Self {
        Self { first, second, separator, times: 1, inverse: false, reflected: false }
    }

    fn length(&self) -> usize {
        let (firsts, seconds) = match self.separator {
            None => (1, 0),
            Some(':') => (2, 1),
            Some(_) => (2, 2),
        };
        let once = self.first.length.saturating_mul(firsts);
        once.saturating_add(self.second.length.saturating_mul(seconds)).saturating_mul(self.times)
    }

    fn expand(&self, size: Size, out: &mut Vec<Move>) {
        if self.length() == 0 {
            return;
        }
        let start = out.len();
        self.first.expand(size, out);
        let middle = out.len();
        self.second.expand(size, out);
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
        if self.reflected {
            out[start..]
                .iter_mut()
                .for_each(|turn| *turn = Symmetry::CENTRAL.map_move(size, *turn));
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
    read_word: WordReader<'a>,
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
                    let before = sequence.moves.len();
                    (self.read_word)(&self.text[span.clone()], &mut sequence.moves)
                        .map_err(|complaint| self.blame(span, complaint))?;
                    sequence.length = sequence.length.saturating_add(sequence.moves.len() - before);
                }
                (Token::Mark(open @ ('(' | '[' | '<')), span) => {
                    sequence.push_bracket(self.bracket(open, span, depth + 1)?);
                }
                (token, span) => return Ok((sequence, token, span)),
            }
        }
    }

    fn bracket(&mut self, open: char, opened: Range<usize>, depth: usize) -> Result<Bracket> {
        check_depth(self.text, opened.clone(), depth)?;
        let (first, mut token, mut span) = self.sequence(depth)?;
        let (mut second, mut separator) = (Sequence::default(), None);
        if let ('[', Token::Mark(mark @ (',' | ':'))) | ('<', Token::Mark(mark @ ':')) =
            (open, token)
        {
            separator = Some(mark);
            (second, token, span) = self.sequence(depth)?;
        }
        match (open, token) {
            ('(', Token::Mark(')')) | ('[', Token::Mark(']')) => {}
            ('<', Token::Mark('>')) if separator.is_some() => {}
            ('<', Token::Mark('>')) => {
                return Err(
                    self.blame(opened, "needs a colon, as in <R : U>; <R>U is SSE notation")
                );
            }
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
        let times = amount.count.unwrap_or(1);
        Ok(Bracket { times, inverse: amount.inverse, ..Bracket::new(first, separator, second) })
    }
}
