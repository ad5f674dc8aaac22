//! A set of cases on paper: a card for each, with its diagram and its algorithms.

use super::font::wrapped;
use super::paper::{Flow, GREY, MARGIN, PAGE, RULE, document};
use super::{Drawing, View};
use crate::cube::{Alg, Size};
use crate::error::Result;
use crate::render::Rgb;

/// The cards in a row; and in points, the side of a diagram, and the height of a line of moves.
const ACROSS: usize = 2;
const DIAGRAM: f32 = 54.0;
const LINE: f32 = 10.0;
/// The letters of moves that fit in a line.
const LETTERS: usize = 38;

pub(crate) struct Card {
    pub name: String,
    pub diagram: Drawing,
    pub algorithms: Vec<String>,
}

impl Drawing {
    /// The diagram of a case, perhaps with the arrows of an algorithm.
    pub(crate) fn diagram(size: Size, colours: Vec<u8>, view: View, arrows: Option<Alg>) -> Self {
        let drawing = Self::of_colours(size, colours).view(view).arrows(arrows.is_some());
        Self { alg: arrows.unwrap_or(drawing.alg.clone()), ..drawing }
    }
}

pub(crate) fn case_sheet(title: &str, cards: &[Card]) -> Result<Vec<u8>> {
    let (mut flow, wide) = (Flow::new(), PAGE[0] - 2.0 * MARGIN);
    let (page, y) = flow.take(46.0, 0.0);
    page.text([MARGIN, y + 18.0], ("B", 20.0), Rgb::INK, title);
    let key = "The front is at the bottom of a top view. Make any turn in brackets first, and turn U at the end as needed.";
    page.text([MARGIN, y + 34.0], ("R", 9.0), GREY, key);
    for row in cards.chunks(ACROSS) {
        let lines =
            |card: &Card| Vec::from_iter(card.algorithms.iter().map(|own| wrapped(own, LETTERS)));
        let lines = Vec::from_iter(row.iter().map(lines));
        let height = |own: &Vec<Vec<String>>| {
            own.iter().map(|own| 3.0 + LINE * own.len() as f32).sum::<f32>()
        };
        let (page, top) =
            flow.take(lines.iter().map(height).fold(DIAGRAM - 14.0, f32::max) + 24.0, 0.0);
        page.fill([MARGIN, top, wide, 0.5], RULE);
        for ((card, algorithms), slot) in row.iter().zip(lines).zip(0u8..) {
            let (x, mut y) = (MARGIN + wide / ACROSS as f32 * f32::from(slot), top + 16.0);
            page.scene([x, top + 5.0], DIAGRAM, &card.diagram.still()?);
            page.text([x + DIAGRAM + 7.0, y], ("B", 10.0), Rgb::INK, &card.name);
            for (lines, k) in algorithms.iter().zip(0..) {
                y += 3.0;
                for line in lines {
                    y += LINE;
                    page.text(
                        [x + DIAGRAM + 7.0, y],
                        ("M", 8.4),
                        if k == 0 { Rgb::INK } else { GREY },
                        line,
                    );
                }
            }
        }
    }
    Ok(document(title, flow.pages, None))
}
