//! Cuts the text of an algorithm into words and punctuation, dropping spaces and comments.

use std::ops::Range;

use super::blame;
use crate::error::{ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Letters, digits, primes and hyphens: one or more moves, or the amount of a bracket.
    Word,
    /// One of `( ) [ ] < > , :`.
    Mark(char),
    End,
}

/// Whether a character means "inverse". Word processors replace the plain one with the others.
pub(super) fn is_prime(letter: char) -> bool {
    matches!(letter, '\'' | '’' | '′')
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-' || is_prime(letter)
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves past some bytes, and returns their span.
    pub fn take(&mut self, bytes: usize) -> Range<usize> {
        self.at += bytes;
        self.at - bytes..self.at
    }

    /// Moves past the characters that pass a test, and returns their span.
    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> Range<usize> {
        let start = self.at;
        self.at += self.rest().find(|letter| !test(letter)).unwrap_or(self.rest().len());
        start..self.at
    }

    pub fn next(&mut self) -> Result<(Token, Range<usize>)> {
        self.skip_blanks()?;
        let start = self.at;
        let Some(letter) = self.rest().chars().next() else {
            return Ok((Token::End, start..start));
        };
        if is_in_word(letter) {
            return Ok((Token::Word, self.take_while(is_in_word)));
        }
        self.at += letter.len_utf8();
        let letter = match letter {
            '⟨' => '<',
            '⟩' => '>',
            other => other,
        };
        if "()[]<>,:".contains(letter) {
            return Ok((Token::Mark(letter), start..self.at));
        }
        Err(blame(ErrorKind::Notation, self.text, start..self.at, "is not part of any move"))
    }

    pub fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest().starts_with("//") {
                self.take_while(|letter| letter != '\n' && letter != '\r');
            } else if let Some(comment) = self.rest().strip_prefix("/*") {
                let Some(length) = comment.find("*/") else {
                    let span = self.at..self.at + 2;
                    return Err(blame(ErrorKind::Notation, self.text, span, "is never closed"));
                };
                self.at += length + 4;
            } else {
                return Ok(());
            }
        }
    }
}
