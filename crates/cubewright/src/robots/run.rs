//! Any turns about one axis, in one number.

use crate::cube::{Alg, Axis, Shear, Size, Symmetry};

/// Turns that leave the axis's last layer still.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub axis: Axis,
    /// Two bits for each cut, from the first: the quarters by which it slips.
    pub shears: u32,
}

impl Run {
    /// The run of some shears about one axis, or of none.
    pub fn of(shears: &[Shear]) -> Self {
        let bits = shears.iter().map(|own| u32::from(own.quarters) << (2 * (own.cut - 1)));
        Self { axis: shears.first().map_or(Axis::X, |own| own.axis), shears: bits.sum() }
    }

    /// Some moves as one run and then a rotation, unless they turn layers about two axes.
    pub fn of_action(alg: &Alg) -> Option<(Self, Symmetry)> {
        let (shears, rotation) = alg.shears();
        let has_one_axis = shears.iter().all(|own| own.axis == shears[0].axis);
        has_one_axis.then(|| (Self::of(&shears), rotation))
    }

    /// A bit for each cut that slips.
    pub fn cuts(self) -> usize {
        (0..16).map(|cut| usize::from(self.shears >> (2 * cut) & 3 != 0) << cut).sum()
    }

    /// The shears after this run, given those before it.
    pub fn added_to(self, shears: u32) -> u32 {
        const LOW: u32 = 0x5555_5555;
        ((self.shears & LOW) + (shears & LOW)) ^ ((self.shears ^ shears) & !LOW)
    }

    /// The same turns on a rotated cube, as a run and then a rotation.
    pub fn rotated(self, size: Size, rotation: Symmetry) -> (Self, Symmetry) {
        let face = rotation.map_face(self.axis.face());
        if !face.is_far() {
            return (Self { axis: face.axis(), ..self }, Symmetry::IDENTITY);
        }
        // The layer that was still is now the first, so the cuts are counted from the other end.
        let each = (0..size.mirror(0)).map(|cut| self.shears >> (2 * cut) & 3);
        let (shears, sum) = each.fold((0, 0), |(all, sum), own| (all << 2 | own, sum + own as u8));
        (Self { axis: face.axis(), shears }, Symmetry::rotation(face.axis(), 4 - sum % 4))
    }
}
