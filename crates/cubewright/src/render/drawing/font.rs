//! The one typeface, DejaVu Sans Bold, built in so that pictures are the same everywhere.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The height of a capital, in ems.
pub(crate) const CAPITAL: f32 = 0.73;

/// From one line to the next, in ems.
const LINE_SPACING: f32 = 1.05;

static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::bold(), 0).expect("the built-in font is sound"));

/// Whether the font can draw a character.
pub(crate) fn has(letter: char) -> bool {
    FONT.glyph_index(letter).is_some()
}

/// Each glyph with its width in ems.
fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    text.chars().map(|letter| {
        let glyph = FONT.glyph_index(letter).unwrap_or_default();
        let advance = FONT.glyph_hor_advance(glyph).unwrap_or(0);
        (glyph, f32::from(advance) / f32::from(FONT.units_per_em()))
    })
}

/// The width of a line, in ems.
pub(crate) fn width(text: &str) -> f32 {
    glyphs(text).map(|(_, width)| width).sum()
}

/// A paragraph, broken at spaces into lines of at most `width` characters where that is possible.
pub(crate) fn wrapped(paragraph: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in paragraph.split_whitespace() {
        if !line.is_empty() && line.chars().count() + word.chars().count() >= width {
            lines.push(std::mem::take(&mut line));
        }
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    lines.push(line);
    lines
}

/// The outline of some lines in ems, each centred on x = 0, the first standing on y = 0.
pub(crate) fn outline<'a>(lines: impl IntoIterator<Item = &'a str>) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), x: 0.0, y: 0.0 };
    for line in lines {
        pen.x = -width(line) / 2.0;
        for (glyph, width) in glyphs(line) {
            FONT.outline_glyph(glyph, &mut pen);
            pen.x += width;
        }
        pen.y += LINE_SPACING;
    }
    pen.path.finish()
}

struct Pen {
    path: PathBuilder,
    x: f32,
    y: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        let em = f32::from(FONT.units_per_em());
        (self.x + x / em, self.y - y / em)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
