//! Text to algorithms and states, and back. Errors carry the span of the text at fault.

mod facelets;
mod lexer;
mod print;
mod reader;
mod sign;
mod tree;

pub use facelets::FaceOrder;
pub use reader::{Cube, Reader};

use std::ops::Range;

use crate::error::{Error, ErrorKind};

/// Where a byte of `text` is, as a person counts: `column 5`, or `line 2, column 5`.
fn place(text: &str, at: usize) -> String {
    let before = &text[..at];
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    if text.trim_end().contains('\n') {
        format!("line {}, column {column}", before.matches('\n').count() + 1)
    } else {
        format!("column {column}")
    }
}

/// An error of the form "`R5w` at column 3 `complaint`".
fn blame(
    kind: ErrorKind,
    text: &str,
    span: Range<usize>,
    complaint: impl std::fmt::Display,
) -> Error {
    const QUOTED: usize = 24;
    let mut letters = text[span.clone()].chars();
    let mut quote = String::new();
    for letter in letters.by_ref().take(QUOTED) {
        if letter.is_ascii_graphic() || letter == ' ' {
            quote.push(letter);
        } else {
            quote += &format!("<U+{:04X}>", u32::from(letter));
        }
    }
    let more = if letters.next().is_some() { "..." } else { "" };
    Error::new(kind, format!("`{quote}{more}` at {} {complaint}", place(text, span.start))).at(span)
}
