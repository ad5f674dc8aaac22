//! Encodes scenes as the frames of a GIF.

use rustc_hash::FxHashMap;
use tiny_skia::Color;

use super::raster::paint;
use super::scene::Scene;
use crate::error::{Error, ErrorKind, Result};
use crate::render::Rgb;
use crate::work::Cancel;

/// From 1, for the best palette, to 30, for the quickest.
const QUANTISER_SPEED: i32 = 20;

/// The GIF of these scenes, each with its hundredths of a second. Given the flat colours that they
/// are drawn in, all frames share a palette, and each stores only the pixels that change.
pub(super) fn encode(
    scenes: &mut dyn Iterator<Item = Result<(Scene, u16)>>,
    flats: Option<&[Rgb]>,
    cancel: &Cancel,
) -> Result<Vec<u8>> {
    let failed = |error| Error::new(ErrorKind::Internal, format!("cannot encode a GIF: {error}"));
    let palette = flats.map(blends).unwrap_or_default();
    let mut scenes = scenes.peekable();
    let first = scenes.peek().expect("there is a scene").as_ref().map_err(Error::clone)?;
    let [width, height] = first.0.pixels().map(|side| side as u16);
    let _room = first.0.reserve(7, cancel)?;
    // The colour after the palette's last marks the pixels that do not change.
    let (clear, colours) = (palette.len() as u8, [palette.as_flattened(), &[255; 3]].concat());
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colours).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let (mut nearest, mut shown) = (FxHashMap::default(), Vec::new());
    for scene in scenes {
        let (scene, delay) = scene?;
        let mut pixels = paint(&scene, Color::WHITE, cancel)?.take();
        let mut frame = if flats.is_some() {
            shown.resize(pixels.len() / 4, clear);
            let change = |(&[r, g, b, _], before): (&[u8; 4], &mut u8)| {
                let now = *nearest.entry([r, g, b]).or_insert_with(|| closest(&palette, [r, g, b]));
                if std::mem::replace(before, now) == now { clear } else { now }
            };
            let changes = Vec::from_iter(pixels.as_chunks().0.iter().zip(&mut shown).map(change));
            gif::Frame::from_indexed_pixels(width, height, changes, Some(clear))
        } else {
            gif::Frame::from_rgba_speed(width, height, &mut pixels, QUANTISER_SPEED)
        };
        (frame.delay, frame.dispose) = (delay, gif::DisposalMethod::Keep);
        encoder.write_frame(&frame).map_err(failed)?;
    }
    encoder.into_inner().map_err(failed)
}

/// Up to ten colours, each with the steps by which its edges fade to the plastic and to white.
fn blends(flats: &[Rgb]) -> Vec<[u8; 3]> {
    let mix = |a: u8, b: u8, step| ((u16::from(a) * (8 - step) + u16::from(b) * step) / 8) as u8;
    let fade = |Rgb(from): Rgb, Rgb(to): Rgb| {
        (0..8u16).map(move |step| std::array::from_fn(|k| mix(from[k], to[k], step)))
    };
    let both = |&flat: &Rgb| fade(flat, Rgb::INK).chain(fade(flat, Rgb::WHITE).step_by(2));
    flats.iter().flat_map(both).collect()
}

fn closest(palette: &[[u8; 3]], colour: [u8; 3]) -> u8 {
    let gap = |other: [u8; 3], k: usize| u32::from(colour[k].abs_diff(other[k]));
    let distance = |other| (0..3).map(|k| gap(other, k).pow(2)).sum::<u32>();
    (0..palette.len()).min_by_key(|&k| distance(palette[k])).unwrap_or(0) as u8
}
