//! Settles which face each photograph shows, so that all are of one size.

use image::RgbaImage;

use super::lattice::{Sighting, sightings};
use super::patches::Photo;
use super::{SIZES, least};
use crate::cube::Size;
use crate::error::{Result, refuse};

/// A face is passed over if it weighs less than this share of another in its photograph.
const LEAST_SHARE: f32 = 0.35;

/// The faces that one photograph may show.
pub(crate) struct Shot(Vec<Sighting>);

impl Shot {
    pub fn of(image: &RgbaImage) -> Self {
        Self(sightings(&Photo::new(image)))
    }

    fn best(&self) -> Option<&Sighting> {
        least(self.0.iter().map(|own| -own.weight)).map(|k| &self.0[k])
    }

    /// The face of a size, with its weight as a share of the best.
    fn sized(&self, size: usize) -> Option<(&Sighting, f32)> {
        let own = self.0.iter().find(|own| own.size == size)?;
        Some((own, own.weight / self.best()?.weight))
    }
}

/// The face in each shot, of the size that is given or else that suits most. `names` are for messages.
pub(crate) fn faces<'a>(
    shots: &'a [Shot],
    names: &[String],
    size: Option<Size>,
) -> Result<(Size, Vec<&'a Sighting>)> {
    let support =
        |size| shots.iter().filter_map(|shot| shot.sized(size)).map(|own| own.1).sum::<f32>();
    let found = SIZES.start() + least(SIZES.map(|size| -support(size))).unwrap_or(0);
    // Without a size, some face must be clear enough to set one.
    let is_clear = |shot: &Shot| shot.sized(found).is_some_and(|own| own.0.is_clear);
    let is_known = size.is_some() || shots.iter().any(is_clear);
    let (size, mut faces) = (size.map_or(Size::new(found), Ok)?, Vec::new());
    for (shot, name) in shots.iter().zip(names) {
        match (shot.sized(size.get()), shot.best()) {
            (Some((face, LEAST_SHARE..)), _) if is_known => faces.push(face),
            (_, Some(other)) if other.is_clear => {
                refuse!(
                    State,
                    "{name} shows no cube of size {}, but one of size {}",
                    size.get(),
                    other.size
                )
            }
            _ => refuse!(State, "{name} shows no cube: it needs one whole face, near and in focus"),
        }
    }
    Ok((size, faces))
}
