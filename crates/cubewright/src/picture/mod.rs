//! What pattern makers want, turned into moves: wanted faces, images, text, patterns and mosaics.

mod bands;
mod face;
mod pattern;
mod show;
mod wanted;

pub use pattern::Pattern;
pub use show::Picture;

#[cfg(feature = "images")]
mod paint;
#[cfg(feature = "images")]
pub use paint::{Dither, Fit, Ink, Mosaic, Painter, Plan, Tile};
