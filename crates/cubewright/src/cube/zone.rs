use std::collections::BTreeMap;

use super::permutation::lcm;
use super::{Homes, Metric, MoveSet, PLACES, Places, Size, State, Symmetry, place_cycles};
use crate::error::Result;

/// All 24 places, as a mask.
pub(crate) const EVERYWHERE: u32 = (1 << PLACES) - 1;

/// The four places of an orbit that are on the same face as this one.
pub(crate) fn face_mask(place: usize) -> u32 {
    0b1111 << (place / 4 * 4)
}

/// Some of a cube's pieces, and what is asked of them: their places, their orientations or both.
///
/// A zone is a step to solve, as a [`Target`](crate::Target), and with its moves and its metric it
/// has a [`ZoneTable`](crate::zone::ZoneTable) of exact distances.
///
/// ```
/// use cubewright::zone::Zone;
/// use cubewright::{Size, Solver};
///
/// let zone = Zone::parse("orientation(edges)", Size::THREE)?;
/// assert_eq!(Solver::new().zone_table(&zone)?.counts(), [1, 2, 25, 202, 620, 900, 285, 13]);
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    pub(crate) name: String,
    pub(crate) size: Size,
    pub(crate) orbits: BTreeMap<Places, Wishes>,
    pub(crate) moves: Option<MoveSet>,
    pub(crate) metric: Option<Metric>,
    /// What these moves make from the goal is a goal too.
    pub(crate) modulo: Option<MoveSet>,
    /// The sides of the cube on which the zone may be solved, the identity first.
    pub(crate) sides: Vec<Symmetry>,
    /// Whether the zone applies only while every piece that its moves leave alone is home.
    pub(crate) is_anchored: bool,
}

/// What a zone asks of one orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wishes {
    /// For the sticker with each home, the places where it may end: bit `k` is place `k`.
    pub allowed: [u32; PLACES],
    /// The places of the pieces that the zone names, likewise.
    pub named: u32,
}

impl Default for Wishes {
    fn default() -> Self {
        Self { allowed: [EVERYWHERE; PLACES], named: 0 }
    }
}

impl Zone {
    /// Its name: a preset's, a file's, or else its pieces as they were written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size of its cube.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How often the scramble of a cube must be done for the zone's pieces to be home and upright.
    pub fn order(&self, cube: &State) -> Result<u64> {
        self.size.expect(cube.size(), "the zone")?;
        let mut order = 1;
        for (&places, wishes) in &self.orbits {
            let homes = Homes::new(places).read(cube);
            let is_named = |cycle: &Vec<usize>| cycle.iter().any(|&p| wishes.named >> p & 1 == 1);
            for cycle in place_cycles(&homes, 0..PLACES).into_iter().filter(is_named) {
                // A true centre is home as soon as it is back on its face, however it is twisted.
                let is_home = |&k: &usize| places.orbit.is_none() && cycle[k] / 4 == cycle[0] / 4;
                order = lcm(order, (1..cycle.len()).find(is_home).unwrap_or(cycle.len()));
            }
        }
        Ok(order)
    }

    /// The cube with its colours named for this zone. The true centres name them, unless the ones
    /// that the zone asks for are home, or the moves were chosen to move them.
    pub(crate) fn named(&self, cube: &State, moves: &MoveSet) -> State {
        let centres = Places::centres(self.size);
        let are_home = |wishes: &Wishes| wishes.is_met(&Homes::new(centres).read(cube));
        let is_full = |metric| MoveSet::all(self.size, metric).is_ok_and(|all| all == *moves);
        let keeps_names = self.size.middle().is_none()
            || self.orbits.get(&centres).is_some_and(are_home)
            || (moves.moves_centres() && !is_full(Metric::Stm) && !is_full(Metric::Sstm));
        if keeps_names { cube.clone() } else { cube.clone().standard() }
    }
}

impl Wishes {
    fn is_met(&self, homes: &[u8; PLACES]) -> bool {
        (0..PLACES).all(|place| self.allowed[usize::from(homes[place])] >> place & 1 == 1)
    }
}
