//! Sets text on a square of stickers: in outline letters if they come out large, else in pixels.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1 as fonts};
use embedded_graphics::prelude::Point;
use tiny_skia::{FillRule, Mask, Transform};

use crate::cube::Size;
use crate::error::{Result, refuse};
use crate::picture::show::LARGEST;
use crate::render::font;

const LONGEST: usize = 2000;
/// Below this many stickers to an em, outlines break up.
const SMALLEST_EM: f32 = 15.0;
/// From the largest to the smallest.
const FONTS: [&MonoFont; 6] = [
    &fonts::FONT_9X18_BOLD,
    &fonts::FONT_7X13_BOLD,
    &fonts::FONT_6X10,
    &fonts::FONT_5X8,
    &fonts::FONT_5X7,
    &fonts::FONT_4X6,
];

/// Letters and digits of 3×3 pixels, an octal digit for each row.
#[rustfmt::skip]
const TINY: [(char, u16); 42] = [
    ('A', 0o275), ('B', 0o677), ('C', 0o747), ('D', 0o656), ('E', 0o767), ('F', 0o764), ('G', 0o657),
    ('H', 0o575), ('I', 0o727), ('J', 0o157), ('K', 0o565), ('L', 0o447), ('M', 0o775), ('N', 0o755),
    ('O', 0o757), ('P', 0o774), ('Q', 0o771), ('R', 0o744), ('S', 0o326), ('T', 0o722), ('U', 0o557),
    ('V', 0o552), ('W', 0o577), ('X', 0o525), ('Y', 0o522), ('Z', 0o623), ('0', 0o757), ('1', 0o627),
    ('2', 0o623), ('3', 0o737), ('4', 0o571), ('5', 0o326), ('6', 0o477), ('7', 0o711), ('8', 0o377),
    ('9', 0o771), ('+', 0o272), ('-', 0o070), ('.', 0o002), ('=', 0o707), ('/', 0o124), (' ', 0),
];

/// Inked pixels, as x and y.
type Dots = Vec<[i32; 2]>;

/// The size, which is the smallest that will do if none is given, and which stickers are inked.
pub(super) fn set(text: &str, size: Option<Size>) -> Result<(Size, Vec<bool>)> {
    if text.trim().is_empty() || text.chars().count() > LONGEST {
        refuse!(Usage, "the text must have from 1 to {LONGEST} characters");
    }
    let is_missing = |&letter: &char| letter.is_control() || !font::has(letter);
    if let Some(letter) = text.chars().filter(|letter| !letter.is_whitespace()).find(is_missing) {
        refuse!(Usage, "the font has no letter U+{:04X}", u32::from(letter));
    }
    let layouts = layouts(text);
    let outlines =
        layouts.iter().filter_map(|lines| font::outline(lines.iter().map(String::as_str)));
    let extent = |path: &tiny_skia::Path| path.bounds().width().max(path.bounds().height());
    let Some(outline) = outlines.min_by(|a, b| extent(a).total_cmp(&extent(b))) else {
        refuse!(Usage, "the text has nothing to show");
    };
    let in_pixels = |font: Option<&MonoFont>| {
        layouts.iter().filter_map(|lines| dots(lines, font)).min_by_key(side)
    };
    let mut settings: Vec<Dots> = FONTS.into_iter().map(Some).filter_map(in_pixels).collect();
    let outlined = ((SMALLEST_EM * extent(&outline)) as usize + 3).max(12);
    let legible = settings.iter().map(side).min().unwrap_or(outlined);
    settings.extend(in_pixels(None));
    let least = settings.iter().map(side).min().unwrap_or(outlined);
    let n = size.map_or(if least <= 3 { 3 } else { legible.min(LARGEST) }, Size::get);
    let size = Size::new(n)?;

    if n >= outlined {
        let (bounds, room) = (outline.bounds(), (n - 2 * (n / 16).max(1)) as f32);
        let scale = room / extent(&outline);
        let centred =
            |start: f32, length: f32| ((n as f32 - scale * length) / 2.0).round() - scale * start;
        let [x, y] = [centred(bounds.x(), bounds.width()), centred(bounds.y(), bounds.height())];
        let mut mask = Mask::new(n as u32, n as u32).expect("a face has stickers");
        let placed = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
        mask.fill_path(&outline, FillRule::Winding, false, placed);
        return Ok((size, mask.data().iter().map(|&cover| cover >= 128).collect()));
    }
    // A margin looks better, but not if it leaves room only for the letters of three pixels.
    let with_margin = settings.iter().find(|dots| side(dots) + 2 <= n && side(dots) >= legible);
    let Some(dots) = with_margin.or_else(|| settings.iter().find(|dots| side(dots) <= n)) else {
        refuse!(Limit, "the text does not fit on a {size}: it needs size {least} or more");
    };
    let ([(left, width), (top, height)], mut marks) = (spans(dots), vec![false; n * n]);
    for &[x, y] in dots {
        let row = (y - top) as usize + (n - height) / 2;
        marks[row * n + (x - left) as usize + (n - width) / 2] = true;
    }
    Ok((size, marks))
}

/// The text's lines, for each width that makes a difference.
fn layouts(text: &str) -> Vec<Vec<String>> {
    let lines = |width| text.trim().lines().flat_map(|line| font::wrapped(line, width)).collect();
    let mut layouts: Vec<_> = (1..=text.chars().count().min(80)).rev().map(lines).collect();
    layouts.dedup();
    layouts
}

/// Centred lines in a pixel font, or without one in [`TINY`], if it has all their letters.
fn dots(lines: &[String], font: Option<&MonoFont>) -> Option<Dots> {
    let cell = font.map_or([4, 4], |font| font.character_size.into());
    let [width, height] = cell.map(|side: u32| side as i32);
    let mut dots = Vec::new();
    for (line, top) in lines.iter().zip((0..).step_by(height as usize)) {
        let start = -width * line.chars().count() as i32 / 2;
        for (letter, left) in line.chars().zip((start..).step_by(width as usize)) {
            let cell = (0..width * height).map(|k| [k % width, k / width]);
            let inked: Dots = match font {
                Some(font) => {
                    u8::try_from(letter).ok()?;
                    let index = font.glyph_mapping.index(letter) as i32;
                    // The glyphs lie in rows of 16.
                    let corner = Point::new(index % 16 * width, index / 16 * height);
                    let pixel = |dot: [i32; 2]| font.image.pixel(corner + Point::from(dot));
                    cell.filter(|&dot| pixel(dot).is_some_and(|pixel| pixel.is_on())).collect()
                }
                None => {
                    let rows = TINY.iter().find(|glyph| glyph.0.eq_ignore_ascii_case(&letter))?.1;
                    cell.filter(|&[x, y]| x < 3 && y < 3 && rows >> (8 - 3 * y - x) & 1 == 1)
                        .collect()
                }
            };
            dots.extend(inked.into_iter().map(|[x, y]| [left + x, top + y]));
        }
    }
    Some(dots).filter(|dots| !dots.is_empty())
}

/// Where the dots start and how far they reach, across and down.
fn spans(dots: &Dots) -> [(i32, usize); 2] {
    [0, 1].map(|k| {
        let along = dots.iter().map(|dot| dot[k]);
        let (least, most) = (along.clone().min().unwrap_or(0), along.max().unwrap_or(0));
        (least, (most - least + 1) as usize)
    })
}

/// The side of the smallest square that holds the dots.
fn side(dots: &Dots) -> usize {
    spans(dots)[0].1.max(spans(dots)[1].1)
}
