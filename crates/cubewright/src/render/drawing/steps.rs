//! A solution on paper: how to hold the cube, and then a card for each move.

use super::Drawing;
use super::arrows::{Point, draw, locate};
use super::font::wrapped;
use super::paper::{Flow, GREY, MARGIN, PAGE, Page, RULE, document};
use super::scene::Figure;
use super::stickers::Brush;
use super::view::{Composition, Movement, View};
use crate::cube::{Alg, Face, Move, Size, Sticker, Symmetry};
use crate::error::{Result, refuse};
use crate::notation::Instruction;
use crate::render::Rgb;

/// The largest cube, and the most moves, that are put on paper.
const LARGEST: usize = 10;
const MOST_MOVES: usize = 3000;
/// The cards in a row; and in points, the side of a card's picture, and the height of a line of text.
const ACROSS: usize = 5;
const PICTURE: f32 = 76.0;
const LINE: f32 = 10.5;

fn write(page: &mut Page, [x, y]: Point, font: (&str, f32), lines: &[String]) {
    for (line, k) in lines.iter().zip(1u16..) {
        page.text([x, y + 1.25 * font.1 * f32::from(k)], font, Rgb::INK, line);
    }
}

impl Drawing {
    /// A PDF of the steps from this cube. `hold` says how to hold it.
    pub(crate) fn steps(&self, hold: &str, steps: &[Instruction]) -> Result<Vec<u8>> {
        let (size, brush, mut stickers) = (self.size, Brush::new(self), self.shown()?);
        if size.get() > LARGEST || steps.len() > MOST_MOVES {
            refuse!(Limit, "a sheet of steps is for at most size {LARGEST} and {MOST_MOVES} moves");
        }
        let (layout, wide) = (View::Front.layout(size, Movement::None), PAGE[0] - 2.0 * MARGIN);
        let picture =
            |stickers: &_| self.scene(&brush, stickers, View::Front, Movement::None, None);
        let mut flow = Flow::new();
        let (page, y) = flow.take(132.0, 0.0);
        page.scene([MARGIN, y], 120.0, &picture(&stickers));
        let left = MARGIN + 136.0;
        page.text([left, y + 22.0], ("B", 20.0), Rgb::INK, "Your cube, step by step");
        write(page, [left, y + 30.0], ("B", 11.0), &wrapped(hold, 64));
        let key = "Each picture shows the cube before its move, with the front on the left. Turn the layer \
            under the arrow by a quarter, or by half if arrows run over two faces. Keep the rest still.";
        write(page, [left, y + 78.0], ("R", 9.5), &wrapped(key, 84));
        let mut number = 0;
        for stage in steps.chunk_by(|_, next| next.stage.is_none()) {
            for line in wrapped(stage[0].stage.as_deref().unwrap_or_default(), 104) {
                let (page, y) = flow.take(if line.is_empty() { 0.0 } else { 14.0 }, 2.5 * PICTURE);
                page.text([MARGIN, y + 11.0], ("B", 9.5), Rgb::INK, &line);
            }
            for row in stage.chunks(ACROSS) {
                let words = Vec::from_iter(row.iter().map(|step| wrapped(&step.words, 23)));
                let lines = words.iter().map(Vec::len).fold(0, usize::max) as f32;
                let (page, y) = flow.take(PICTURE + 26.0 + LINE * lines, 0.0);
                page.fill([MARGIN, y + 1.0, wide, 0.5], RULE);
                for ((step, words), slot) in row.iter().zip(&words).zip(0u8..) {
                    let (x, mut scene) =
                        (MARGIN + wide / ACROSS as f32 * f32::from(slot), picture(&stickers));
                    scene.add(layer_arrows(&layout, size, step.turn));
                    page.scene([x, y + 5.0], PICTURE, &scene);
                    number += 1;
                    let label = number.to_string();
                    page.text([x, y + PICTURE + 16.0], ("R", 9.0), GREY, &label);
                    page.text(
                        [x + 6.0 + 5.0 * label.len() as f32, y + PICTURE + 16.0],
                        ("B", 12.0),
                        Rgb::INK,
                        &step.name,
                    );
                    write(page, [x, y + PICTURE + 17.0], ("R", 8.4), words);
                    stickers.apply(&Alg::from_moves(size, vec![step.turn]), &self.cancel)?;
                }
            }
        }
        let (page, y) = flow.take(PICTURE + 5.0, 0.0);
        page.fill([MARGIN, y + 1.0, wide, 0.5], RULE);
        page.scene([MARGIN, y + 5.0], PICTURE, &picture(&stickers));
        page.text([MARGIN + PICTURE + 16.0, y + 52.0], ("B", 14.0), Rgb::INK, "Done");
        Ok(document("Your cube, step by step", flow.pages, None))
    }
}

/// An arrow along each layer of a move, over the front, or for the layers behind that, over the top.
/// A half turn has a second, on the next face.
fn layer_arrows(layout: &Composition, size: Size, turn: Move) -> Vec<Figure> {
    // Faces in the order in which a clockwise turn carries stickers over them.
    let [near, next] =
        [[Face::F, Face::R], [Face::F, Face::U], [Face::U, Face::R]][turn.axis() as usize];
    let onwards = Symmetry::rotation(turn.axis(), if turn.quarters() == 3 { 3 } else { 1 });
    let faces = [near, next].into_iter().take(if turn.quarters() == 2 { 2 } else { 1 });
    let arrow = |(face, layer): (Face, usize)| {
        let end = |side: Face| {
            let mut cell = [layer; 3];
            for own in [face, side] {
                cell[own.axis() as usize] = own.layer(size, 0);
            }
            locate(layout, Sticker::on(size, face, cell))
        };
        let to = onwards.map_face(face);
        let [from, to] = [end(to.opposite())?, end(to)?];
        // It runs on nearly to the face's edges.
        let beyond =
            |a: Point, b: Point| [0, 1].map(|k| a[k] + 0.5 * (a[k] - b[k]) / size.mirror(0) as f32);
        Some([beyond(from, to), beyond(to, from)])
    };
    let arrows =
        faces.flat_map(|face| turn.layers().map(move |layer| (face, layer))).filter_map(arrow);
    draw(&Vec::from_iter(arrows), (size.get() as f32 / 1.5).min(2.6), Rgb::INK)
}
