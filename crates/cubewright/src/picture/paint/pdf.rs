//! A mosaic's plan on paper: a page with the whole wall, and then a card for each cube.

use image::RgbImage;

use super::mosaic::{Mosaic, Plan};
use crate::cube::{ANY, Alg, Face};
use crate::notation::Notation;
use crate::picture::face::split_rotation;
use crate::picture::show::letters;
use crate::render::font::wrapped;
use crate::render::paper::{GREY, MARGIN, PAGE, Page, RULE, document};
use crate::render::{Palette, Rgb};

/// The size of moves, and the width of each of their letters.
const MOVES: (f32, f32) = (9.0, 5.4);
/// The least number of pixels along the image of the wall.
const WALL_PIXELS: u32 = 1200;

impl Page {
    /// Draws a sticker on its plastic. Its letter keeps the plan usable in grey, and for eyes that
    /// confuse the colours.
    fn sticker(&mut self, [x, y]: [f32; 2], side: f32, palette: &Palette, colour: u8) {
        let (rgb, letter) = (palette.rgb(colour), letters(&[colour], |face| palette.letter(face)));
        self.fill([x + 0.5, y + 0.5, side - 1.0, side - 1.0], rgb);
        self.text([x + 0.35 * side, y + 0.65 * side], ("M", 0.5 * side), rgb.contrast(), &letter);
    }
}

impl Plan {
    /// The plan as a PDF: the whole wall, and then each cube's place, face, holding and moves.
    pub fn to_pdf(&self, notation: Notation) -> Vec<u8> {
        let pages = Vec::from_iter([self.cover()].into_iter().chain(self.cards(notation)));
        // Some viewers blur an image as they enlarge it, which would mix the stickers' colours.
        let pixels = self.mosaic.pixels();
        let (width, height) = pixels.dimensions();
        let scale = WALL_PIXELS.div_ceil(width.max(height));
        let pixels =
            RgbImage::from_fn(width * scale, height * scale, |x, y| pixels[(x / scale, y / scale)]);
        document("Cube mosaic", pages, Some(&pixels))
    }

    fn cover(&self) -> Page {
        let (mut page, (columns, rows)) = (Page::new(), self.mosaic.dimensions());
        let lengths = || self.solutions.iter().map(|solution| solution.length());
        let (total, most, metric) =
            (lengths().sum::<usize>(), lengths().max().unwrap_or(0), self.solutions[0].metric());
        page.text([MARGIN, 62.0], ("B", 22.0), Rgb::INK, "Cube mosaic");
        let lines = [
            format!("{} cubes of size {}: {columns} wide and {rows} high. {total} moves in all ({metric}), and at most {most} for a cube.", columns * rows, self.mosaic.size),
            "Start each cube solved, and hold it as its card says. After the moves, the front shows the card's face.".into(),
            "Rows are counted from the top and columns from the left. A letter turns that face clockwise; ' turns it back; 2, twice.".into(),
        ];
        for (line, y) in lines.iter().zip([84.0, 98.0, 112.0]) {
            page.text([MARGIN, y], ("R", 9.5), GREY, line);
        }
        self.key(&mut page, 124.0);
        let (left, top) = (MARGIN + 16.0, 172.0);
        let room = [PAGE[0] - MARGIN - left, PAGE[1] - MARGIN - top];
        let cube = (room[0] / columns as f32).min(room[1] / rows as f32).min(90.0);
        let (width, height) = (cube * columns as f32, cube * rows as f32);
        page.image([left, top, width, height]);
        let line = (cube / 30.0).min(1.0);
        for k in 0..=columns {
            page.fill([left + cube * k as f32 - line / 2.0, top, line, height], Rgb::INK);
        }
        for k in 0..=rows {
            page.fill([left, top + cube * k as f32 - line / 2.0, width, line], Rgb::INK);
        }
        let step =
            [1, 5, 10, 50].into_iter().find(|&step| cube * step as f32 >= 11.0).unwrap_or(1000);
        for number in (step..=columns.max(rows)).step_by(step) {
            let (middle, text) = (cube * (number as f32 - 0.5), number.to_string());
            let length = 3.6 * text.len() as f32;
            if number <= columns {
                page.text([left + middle - length / 2.0, top - 4.0], ("R", 6.5), GREY, &text);
            }
            if number <= rows {
                page.text([left - 4.0 - length, top + middle + 2.3], ("R", 6.5), GREY, &text);
            }
        }
        page
    }

    /// Each colour that a card shows or names, with its letter and the number of its stickers.
    fn key(&self, page: &mut Page, y: f32) {
        let Mosaic { palette, faces, .. } = &self.mosaic;
        let count = |colour: u8| faces.iter().flatten().filter(|&&own| own == colour).count();
        let colours = Face::ALL.map(|face| (face as u8, palette.name(face)));
        let free = (count(ANY) > 0).then(|| (ANY, "any".into()));
        for ((colour, name), slot) in colours.into_iter().chain(free).zip(0u8..) {
            let x = MARGIN + f32::from(slot) * (PAGE[0] - 2.0 * MARGIN) / 7.0;
            page.fill([x - 0.5, y - 0.5, 19.0, 19.0], Rgb::INK);
            page.sticker([x, y], 18.0, palette, colour);
            page.text([x + 22.0, y + 7.5], ("B", 9.0), Rgb::INK, &name);
            page.text([x + 22.0, y + 17.0], ("R", 7.0), GREY, &format!("{} shown", count(colour)));
        }
    }

    /// How to hold a cube, and the lines of its moves from there.
    fn directions(&self, alg: &Alg, notation: Notation, width: usize) -> (String, Vec<String>) {
        let (holding, rest) = split_rotation(alg);
        let name = |face| self.mosaic.palette.name(holding.inverse().map_face(face));
        // Moves that are named by colour must know how the cube is held.
        let moves = match notation {
            Notation::Colour(_) => alg.written(notation).to_string(),
            _ => Alg::from_moves(alg.size(), rest.collect()).written(notation).to_string(),
        };
        let lines = wrapped(if moves.trim().is_empty() { "no moves" } else { &moves }, width);
        (format!("{} front, {} top", name(Face::F), name(Face::U)), lines)
    }

    fn cards(&self, notation: Notation) -> Vec<Page> {
        let Mosaic { size, columns, palette, faces, .. } = &self.mosaic;
        let n = size.get();
        let (across, sticker) = match n {
            ..=3 => (3, 42.0 / n as f32),
            4..=6 => (2, 12.0),
            _ => (1, 8.0),
        };
        let (width, side) = ((PAGE[0] - 2.0 * MARGIN) / across as f32, sticker * n as f32);
        let line_width = ((width - side - 12.0) / MOVES.1) as usize;
        let (mut pages, mut y) = (Vec::new(), f32::INFINITY);
        // Each row of the wall starts a new line of cards.
        let all = Vec::from_iter(0..faces.len());
        let direct = |&k: &usize| self.directions(self.solutions[k].alg(), notation, line_width);
        for cubes in all.chunks(*columns).flat_map(|row| row.chunks(across)) {
            let directions: Vec<_> = cubes.iter().map(direct).collect();
            let lines = directions.iter().map(|own| own.1.len()).max().unwrap_or(0);
            let height = side.max(21.0 + 10.5 * lines as f32) + 12.0;
            if y + height > PAGE[1] - MARGIN {
                pages.push(Page::new());
                y = MARGIN;
            }
            let Some(page) = pages.last_mut() else { break };
            let (rule, colour) =
                if cubes[0] % columns == 0 { (1.2, Rgb::INK) } else { (0.5, RULE) };
            page.fill([MARGIN, y - 6.0, PAGE[0] - 2.0 * MARGIN, rule], colour);
            for ((&cube, (holding, lines)), slot) in cubes.iter().zip(directions).zip(0u8..) {
                let x = MARGIN + width * f32::from(slot);
                page.fill([x - 0.5, y - 0.5, side + 1.0, side + 1.0], Rgb::INK);
                for (k, &colour) in faces[cube].iter().enumerate() {
                    let at = [x + sticker * (k % n) as f32, y + sticker * (k / n) as f32];
                    page.sticker(at, sticker, palette, colour);
                }
                let left = x + side + 7.0;
                let place = format!("Row {}, column {}", cube / columns + 1, cube % columns + 1);
                page.text([left, y + 7.0], ("B", 9.0), Rgb::INK, &place);
                page.text([left, y + 18.0], ("R", 8.0), GREY, &holding);
                for (line, k) in lines.iter().zip(0u16..) {
                    let at = [left, y + 30.0 + 10.5 * f32::from(k)];
                    page.text(at, ("M", MOVES.0), Rgb::INK, line);
                }
            }
            y += height;
        }
        pages
    }
}
