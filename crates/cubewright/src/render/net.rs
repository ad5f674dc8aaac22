//! The unfolded cube as text for a terminal.

use std::fmt::{self, Write};

use super::palette::{Palette, Rgb};
use crate::cube::{Face, Size, State, Sticker};

/// The faces of a net, row by row.
pub(super) const LAYOUT: [[Option<Face>; 4]; 3] = [
    [None, Some(Face::U), None, None],
    [Some(Face::L), Some(Face::F), Some(Face::R), Some(Face::B)],
    [None, Some(Face::D), None, None],
];

const RESET: &str = "\x1b[0m";

/// A cube's net for a terminal. It prints as lines of text, with no line end after the last.
///
/// ```
/// use cubewright::draw::Net;
/// use cubewright::{Size, State};
///
/// let net = Net::new(&State::solved(Size::new(1)?)).to_string();
/// assert_eq!(net, "   W\n\nO  G  R  B\n\n   Y");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Net {
    size: Size,
    /// For each sticker, a face, or any other number if it is masked.
    colours: Vec<u8>,
    /// The text on each sticker, or none at all.
    labels: Vec<String>,
    palette: Palette,
    is_coloured: bool,
    columns: usize,
}

impl Net {
    /// The net of a cube, in the letters of its colours.
    pub fn new(state: &State) -> Self {
        Self::of(state.size(), state.labels(), Vec::new())
    }

    pub(super) fn of(size: Size, colours: Vec<u8>, labels: Vec<String>) -> Self {
        let palette = Palette::default();
        Self { size, colours, labels, palette, is_coloured: false, columns: 160 }
    }

    /// The colours of the stickers, and their letters.
    pub fn palette(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    /// Whether to paint the stickers with 24-bit ANSI colours.
    pub fn coloured(self, is_coloured: bool) -> Self {
        Self { is_coloured, ..self }
    }

    /// The terminal's width, 160 by default. A coloured net without labels shrinks to fit it.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    fn rgb(&self, face: Face, row: usize, column: usize) -> Rgb {
        self.palette.rgb(self.colours[Sticker { face, row, column }.index(self.size)])
    }

    /// Lays out the faces, each `lines` high and `width` wide, as `line` writes them.
    fn lay(
        &self,
        f: &mut fmt::Formatter<'_>,
        (lines, width): (usize, usize),
        line: &dyn Fn(&mut String, Face, usize) -> fmt::Result,
    ) -> fmt::Result {
        let gap = if self.is_coloured && self.labels.is_empty() { " " } else { "  " };
        for (band, faces) in LAYOUT.iter().enumerate() {
            for row in 0..lines {
                let mut text = String::from(match (band, row) {
                    (0, 0) => "",
                    (_, 0) => "\n\n",
                    _ => "\n",
                });
                for face in faces {
                    match face {
                        Some(face) => line(&mut text, *face, row)?,
                        None => write!(text, "{:width$}", "")?,
                    }
                    text.push_str(gap);
                }
                f.write_str(text.trim_end_matches(' '))?;
            }
        }
        Ok(())
    }

    /// Each sticker as its label, or else the letter of its colour.
    fn in_words(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.size.get();
        let cell = self.labels.iter().map(|label| label.chars().count()).max().unwrap_or(1).max(1);
        let width = if self.is_coloured { n * (cell + 2) } else { n * (cell + 1) - 1 };
        self.lay(f, (n, width), &|text, face, row| {
            for column in 0..n {
                let index = Sticker { face, row, column }.index(self.size);
                let colour = self.colours[index];
                let letter = Face::ALL.get(usize::from(colour)).map(|&f| self.palette.letter(f));
                let letter = letter.unwrap_or('.').to_string();
                let label = self.labels.get(index).unwrap_or(&letter);
                if self.is_coloured {
                    let rgb = self.palette.rgb(colour);
                    write!(text, "{} {label:>cell$} {RESET}", paint(rgb.contrast(), Some(rgb)))?;
                } else {
                    write!(text, "{}{label:>cell$}", if column == 0 { "" } else { " " })?;
                }
            }
            Ok(())
        })
    }

    /// Each sticker as a block, with a gap at its top and its right side.
    fn in_blocks(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.size.get();
        self.lay(f, (n, 2 * n), &|text, face, row| {
            for column in 0..n {
                write!(text, "{}▇▇", paint(self.rgb(face, row, column), None))?;
            }
            text.write_str(RESET)
        })
    }

    /// Two stickers to a character, leaving some out if they are still too many.
    fn in_pixels(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.size.get();
        let shown = n.min(self.columns.saturating_sub(3) / 4).max(1);
        let source = |k: usize| (2 * k + 1) * n / (2 * shown);
        self.lay(f, (shown.div_ceil(2), shown), &|text, face, line| {
            for column in (0..shown).map(source) {
                let rgb = |row| self.rgb(face, source(row), column);
                let lower = (2 * line + 1 < shown).then(|| rgb(2 * line + 1));
                write!(text, "{}▀", paint(rgb(2 * line), lower))?;
            }
            text.write_str(RESET)
        })
    }
}

/// The escape codes for a colour of text, and perhaps of its background.
fn paint(Rgb([r, g, b]): Rgb, background: Option<Rgb>) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        write!(f, "\x1b[38;2;{r};{g};{b}m")?;
        background.map_or(Ok(()), |Rgb([r, g, b])| write!(f, "\x1b[48;2;{r};{g};{b}m"))
    })
}

impl fmt::Display for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In blocks, the net is four faces of two columns a sticker, with three gaps.
        if !self.is_coloured || !self.labels.is_empty() {
            self.in_words(f)
        } else if 8 * self.size.get() + 3 <= self.columns {
            self.in_blocks(f)
        } else {
            self.in_pixels(f)
        }
    }
}
