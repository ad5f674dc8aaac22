//! Reads a real cube from photographs, or from a robot's colour readings.

mod arrangement;
mod cube;
mod fit;
mod forced;
mod homography;
mod lattice;
mod light;
mod patches;
mod photos;
mod readings;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub(crate) use cube::read;
pub(crate) use forced::completed;
pub(crate) use photos::{Shot, faces};
pub(crate) use readings::{Readings, parse};

use crate::cube::Size;
use crate::error::{Result, refuse};

/// The sizes that can be scanned.
const SIZES: RangeInclusive<usize> = 2..=7;

/// A sticker's red, green and blue, on any scale.
pub(crate) type Reading = [f32; 3];

/// Refuses a size that cannot be scanned.
pub(crate) fn admit(size: Size) -> Result<()> {
    if !SIZES.contains(&size.get()) {
        refuse!(
            Limit,
            "only sizes {} to {} can be scanned, not a {size}",
            SIZES.start(),
            SIZES.end()
        );
    }
    Ok(())
}

/// The position of the first of the least.
fn least(values: impl Iterator<Item = f32>) -> Option<usize> {
    values.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|own| own.0)
}
