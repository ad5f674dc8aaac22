//! The choices that the phases have when any plain centres will do, whatever their colours.
//!
//! Each orbit may put its six colours on the faces in any of 720 ways. The first phase that looks at
//! an orbit's colours on some axis chooses them, by trying the cube under each naming of its pieces.

use std::array::from_fn;

use super::features::Feature;
use super::pool::PlacedPhase;
use crate::cube::{Axis, Face, UNMOVED};
use crate::platform::simd::Lanes;

/// Gives each phase the namings that no earlier one has ruled out.
pub(super) fn allow_any_colours(phases: &mut [PlacedPhase]) {
    let mut chosen = Vec::new();
    for placed in phases {
        for &feature in placed.spec.terms.iter().flat_map(|term| &term.features) {
            let (site, choice) = match feature {
                Feature::Colours(site, axis) => (site, Choice::Pair(axis)),
                Feature::Sides(site, axis) => (site, Choice::Sides(axis)),
                Feature::WingParity(column) => ((0, column), Choice::Parity),
                _ => continue,
            };
            let orbit = placed.orbit_index(site);
            if !chosen.contains(&(orbit, choice)) {
                chosen.push((orbit, choice));
                placed.namings.push((orbit, choice.namings()));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// The two colours of an axis. Those of X are chosen first.
    Pair(Axis),
    /// Which of them is on which side.
    Sides(Axis),
    /// The wings need not be even.
    Parity,
}

impl Choice {
    fn namings(self) -> Vec<Lanes> {
        let ends = |axis: Axis| [axis.face(), axis.face().opposite()];
        // The colours of `from` become those of `to`, in order, and the rest stay.
        let naming = |from: &[Face], to: &[Face]| {
            Lanes::of_orbit(from_fn(|place| {
                let at = from.iter().position(|&face| face as usize == place / 4);
                at.map_or(place, |at| 4 * to[at] as usize + place % 4) as u8
            }))
        };
        match self {
            Self::Pair(axis) => {
                let axes = [Axis::X, Axis::Y, Axis::Z].into_iter().skip_while(|&own| own != axis);
                let open = Vec::from_iter(axes.flat_map(ends));
                let pairs = (0..open.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
                let pair = |(a, b)| {
                    let mut from = open.clone();
                    from.swap(0, a);
                    from.swap(1, b);
                    naming(&from, &open)
                };
                pairs.map(pair).collect()
            }
            Self::Sides(axis) => {
                let [near, far] = ends(axis);
                vec![naming(&[], &[]), naming(&[near, far], &[far, near])]
            }
            Self::Parity => {
                let mut swapped = UNMOVED;
                swapped.swap(0, 1);
                [UNMOVED, swapped].map(Lanes::of_orbit).into()
            }
        }
    }
}
