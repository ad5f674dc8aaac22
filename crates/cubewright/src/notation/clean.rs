//! The one tidy-up before any grammar: typographic characters, HTML and invisible marks.

use std::borrow::Cow;

use super::place;
use crate::error::Error;

/// What stands for something plainer. Numeric HTML entities are worked out.
const SPELLINGS: [(&str, &str); 18] = [
    ("\r\n", "\n"),
    ("&amp;#39;", "'"),
    ("&amp;", "&"),
    ("&apos;", "'"),
    ("&rsquo;", "'"),
    ("&lsquo;", "'"),
    ("&prime;", "'"),
    ("&acute;", "'"),
    ("&quot;", "\""),
    ("&nbsp;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("^{-1}", "^-1"),
    ("^(-1)", "^-1"),
    ("^{2}", "^2"),
];

/// Plain text, with the way back to the text that it was made from.
pub(super) struct Clean<'a> {
    original: &'a str,
    pub text: Cow<'a, str>,
    /// Pairs of positions, in the plain text and the original, from which the two run in step.
    steps: Vec<(usize, usize)>,
}

/// The plain character for a typographic one, or `None` for one that cannot be seen.
fn plain(letter: char) -> Option<char> {
    Some(match letter {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => {
            return None;
        }
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => return None,
        '`' | '´' | '‘' | '’' | '‛' | '′' | '‵' | 'ʹ' | 'ʻ' | 'ʼ' | 'ʽ' | 'ˈ' | 'ˊ' | '᾿' | '᾽'
        | '՚' | '׳' | '΄' | 'ꞌ' | '｀' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '‐'..='―' | '−' => '-',
        '⟨' | '〈' => '<',
        '⟩' | '〉' => '>',
        '【' => '[',
        '】' => ']',
        '、' => ',',
        '。' => '.',
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0)?,
        _ if !letter.is_ascii() && letter.is_whitespace() => ' ',
        _ => letter,
    })
}

/// The length and the character of an entity such as `&#39;` or `&#x27;` at the start of `rest`.
fn entity(rest: &str) -> Option<(usize, char)> {
    let body = rest.strip_prefix("&#")?;
    let digits = &body[..body.bytes().take(9).position(|byte| byte == b';')?];
    let code = match digits.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => digits.parse(),
    };
    Some((digits.len() + 3, char::from_u32(code.ok()?)?))
}

/// The length of a terminal's colour code, or of the line that opens or closes a code fence.
fn markup(rest: &str, starts_line: bool) -> Option<usize> {
    if let Some(code) = rest.strip_prefix("\x1b[") {
        let after = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        return after.starts_with('m').then(|| rest.len() - after.len() + 1);
    }
    let language = rest.strip_prefix("```").filter(|_| starts_line)?;
    let after = language.trim_start_matches(|c: char| c.is_ascii_lowercase());
    (after.is_empty() || after.starts_with(['\n', '\r'])).then(|| rest.len() - after.len())
}

impl<'a> Clean<'a> {
    pub fn new(original: &'a str) -> Self {
        let is_odd = |byte: u8| byte >= 0x80 || matches!(byte, b'&' | b'<' | b'^' | b'`' | 13 | 27);
        let has_odd = |part: &[u8]| part.iter().fold(false, |any, &byte| any | is_odd(byte));
        if !original.as_bytes().chunks(256).any(has_odd) {
            return Self { original, text: original.into(), steps: Vec::new() };
        }
        let (mut text, mut steps) = (String::with_capacity(original.len()), Vec::new());
        let mut rest = original;
        while let Some(letter) = rest.chars().next() {
            let before = text.len();
            let spelling = || SPELLINGS.iter().find(|spelling| rest.starts_with(spelling.0));
            let length = if letter.is_ascii() && !is_odd(letter as u8) {
                text.push(letter);
                1
            } else if let Some((long, short)) = spelling() {
                text.push_str(short);
                long.len()
            } else if let Some(length) = markup(rest, text.is_empty() || text.ends_with('\n')) {
                length
            } else {
                let (length, letter) = entity(rest).unwrap_or((letter.len_utf8(), letter));
                text.extend(plain(letter));
                length
            };
            rest = &rest[length..];
            if text.len() - before != length {
                steps.push((text.len(), original.len() - rest.len()));
            }
        }
        Self { original, text: text.into(), steps }
    }

    /// An error about the plain text, with its place and span moved to the original.
    pub fn restore(&self, error: Error) -> Error {
        let Some(span) = error.span().filter(|_| !self.steps.is_empty()) else { return error };
        let back = |at: usize| {
            let after = self.steps.partition_point(|step| step.0 <= at);
            let (plain, original) = after.checked_sub(1).map_or((0, 0), |k| self.steps[k]);
            self.original.floor_char_boundary(original + at - plain)
        };
        let (start, end) = (back(span.start), back(span.end));
        let [old, new] = [place(&self.text, span.start), place(self.original, start)];
        let message = error.to_string().replacen(&format!("` at {old}"), &format!("` at {new}"), 1);
        Error::new(error.kind(), message).at(start..end.max(start))
    }
}
