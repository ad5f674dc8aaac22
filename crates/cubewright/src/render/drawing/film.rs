//! Encodes scenes as the frames of a GIF.

use rustc_hash::FxHashMap;
use tiny_skia::Color;

use super::raster::paint;
use super::scene::Scene;
use crate::error::{Error, ErrorKind, Result};
use crate::render::Rgb;

/// The GIF of these scenes, each with its hundredths of a second. Given the flat colours that they
/// are drawn in, all frames share a palette, and each stores only the pixels that change.
pub(super) fn encode(
    scenes: impl Iterator<Item = Result<(Scene, u16)>>,
    flats: Option<&[Rgb]>,
) -> Result<Vec<u8>> {
    let failed = |error| Error::new(ErrorKind::Internal, format!("cannot encode a GIF: {error}"));
    let palette = flats.map(blends).unwrap_or_default();
    let (mut encoder, mut nearest, mut shown) = (None, FxHashMap::default(), Vec::new());
    for scene in scenes {
        let (scene, delay) = scene?;
        let ([width, height], mut pixels) =
            (scene.pixels().map(|side| side as u16), paint(&scene, Color::WHITE).take());
        let mut frame = if flats.is_some() {
            let index = |&[r, g, b, _]: &[u8; 4]| {
                *nearest.entry([r, g, b]).or_insert_with(|| closest(&palette, [r, g, b]))
            };
            let indices: Vec<u8> = pixels.as_chunks().0.iter().map(index).collect();
            let (clear, before) =
                (palette.len() as u8, std::mem::replace(&mut shown, indices.clone()));
            let changes = indices
                .iter()
                .enumerate()
                .map(|(k, &index)| if before.get(k) == Some(&index) { clear } else { index });
            gif::Frame::from_indexed_pixels(width, height, Vec::from_iter(changes), Some(clear))
        } else {
            gif::Frame::from_rgba_speed(width, height, &mut pixels, 20)
        };
        (frame.delay, frame.dispose) = (delay, gif::DisposalMethod::Keep);
        if encoder.is_none() {
            let colours = [palette.as_flattened(), &[255; 3]].concat();
            let new = encoder
                .insert(gif::Encoder::new(Vec::new(), width, height, &colours).map_err(failed)?);
            new.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        }
        encoder.iter_mut().try_for_each(|encoder| encoder.write_frame(&frame)).map_err(failed)?;
    }
    encoder.map_or(Ok(Vec::new()), |encoder| encoder.into_inner().map_err(failed))
}

/// Up to ten colours, each with the steps by which its edges fade to the plastic and to white.
fn blends(flats: &[Rgb]) -> Vec<[u8; 3]> {
    let fade = |Rgb(from): Rgb, Rgb(to): Rgb| {
        (0..8u16).map(move |step| {
            std::array::from_fn(|k| {
                ((u16::from(from[k]) * (8 - step) + u16::from(to[k]) * step) / 8) as u8
            })
        })
    };
    flats
        .iter()
        .flat_map(|&flat| fade(flat, Rgb::INK).chain(fade(flat, Rgb::WHITE).step_by(2)))
        .collect()
}

fn closest(palette: &[[u8; 3]], colour: [u8; 3]) -> u8 {
    let distance = |other: [u8; 3]| {
        (0..3).map(|k| u32::from(colour[k].abs_diff(other[k])).pow(2)).sum::<u32>()
    };
    (0..palette.len()).min_by_key(|&k| distance(palette[k])).unwrap_or(0) as u8
}
