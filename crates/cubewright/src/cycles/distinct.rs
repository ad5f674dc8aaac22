//! Errands in which every piece is distinct, corners and midges with their twists included.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::database::Cycle;
use super::{Errand, Labels};
use crate::cube::{Mapping, Orbit, OrbitKind, PLACES, Places, UNMOVED, composed, cycling};

/// One orbit's share of a permutation.
#[derive(Clone, Hash)]
pub(super) enum Distinct {
    Labels(Labels),
    /// Corners or midges, with the place to which each sticker must still go.
    Turning(Orbit, Mapping),
}

impl Distinct {
    /// `homes` must be even, and its twists must sum to nothing.
    pub fn new(orbit: Orbit, homes: Mapping) -> Self {
        match Places::from(orbit).ways() {
            1 => Self::Labels(Labels::distinct(orbit, homes)),
            _ => Self::Turning(orbit, homes),
        }
    }
}

impl Errand for Distinct {
    fn orbit(&self) -> Orbit {
        match self {
            Self::Labels(labels) => labels.orbit(),
            Self::Turning(orbit, _) => *orbit,
        }
    }

    fn need(&self) -> usize {
        match self {
            Self::Labels(labels) => labels.need(),
            Self::Turning(orbit, homes) => Needs::of(*orbit).need(homes).into(),
        }
    }

    fn options(&self) -> Vec<(Cycle, u8)> {
        let (needs, homes) = match self {
            Self::Labels(labels) => return labels.options(),
            Self::Turning(orbit, homes) => (Needs::of(*orbit), homes),
        };
        let need = needs.need(homes);
        let options = needs
            .cycles
            .iter()
            .map(|(cycle, undone)| (*cycle, needs.need(&composed(undone, homes))));
        options.filter(|&(_, left)| left < need).collect()
    }

    fn apply(&mut self, cycle: Cycle) {
        match self {
            Self::Labels(labels) => labels.apply(cycle),
            Self::Turning(orbit, homes) => {
                *homes = composed(&undoing((*orbit).into(), cycle), homes)
            }
        }
    }
}

fn undoing(places: Places, [a, b, c]: Cycle) -> Mapping {
    cycling(places, &[c, b, a].map(usize::from))
}

/// The fewest 3-cycles for every arrangement of the corners, or of the midges.
///
/// That number depends only on the lengths and twists of the cycles, so a breadth-first search
/// over those few hundred types finds it exactly.
struct Needs {
    /// For each place, its piece and how far round that piece it is.
    pieces: [(u8, u8); PLACES],
    /// One place of each piece.
    references: Vec<usize>,
    /// Each 3-cycle once, with its inverse mapping.
    cycles: Vec<(Cycle, Mapping)>,
    by_type: FxHashMap<u128, u8>,
}

impl Needs {
    fn of(orbit: Orbit) -> &'static Self {
        static BOTH: [OnceLock<Needs>; 2] = [const { OnceLock::new() }; 2];
        BOTH[usize::from(orbit.kind() == OrbitKind::Corner)].get_or_init(|| Self::new(orbit.into()))
    }

    fn new(places: Places) -> Self {
        let (mut pieces, references) = ([(0, 0); PLACES], Vec::from_iter(places.references()));
        for (&reference, piece) in references.iter().zip(0..) {
            places
                .round(reference)
                .zip(0..)
                .for_each(|(place, turn)| pieces[place] = (piece, turn));
        }
        let mut cycles = Vec::new();
        for &a in &references {
            let later = || (0..PLACES).filter(move |&place| pieces[place].0 > pieces[a].0);
            for (b, c) in later().flat_map(|b| later().map(move |c| (b, c))) {
                let cycle = [a as u8, b as u8, c as u8];
                cycles
                    .extend((pieces[b].0 != pieces[c].0).then(|| (cycle, undoing(places, cycle))));
            }
        }
        let mut needs = Self { pieces, references, cycles, by_type: FxHashMap::default() };
        let mut by_type = FxHashMap::from_iter([(needs.type_of(&UNMOVED), 0)]);
        let mut queue = std::collections::VecDeque::from([(UNMOVED, 0)]);
        while let Some((homes, need)) = queue.pop_front() {
            for next in needs.cycles.iter().map(|(_, undone)| composed(undone, &homes)) {
                by_type.entry(needs.type_of(&next)).or_insert_with(|| {
                    queue.push_back((next, need + 1));
                    need + 1
                });
            }
        }
        needs.by_type = by_type;
        needs
    }

    /// Four bits for each length and twist: how many cycles have them.
    fn type_of(&self, homes: &Mapping) -> u128 {
        let (mut counts, mut seen, ways) = (0, 0u32, PLACES / self.references.len());
        for &start in &self.references {
            let (mut place, mut length) = (start, 0);
            while seen >> self.pieces[place].0 & 1 == 0 {
                seen |= 1 << self.pieces[place].0;
                (place, length) = (homes[place].into(), length + 1);
            }
            if length > 0 {
                counts += 1 << (4 * ((length - 1) * ways + usize::from(self.pieces[place].1)));
            }
        }
        counts
    }

    fn need(&self, homes: &Mapping) -> u8 {
        self.by_type[&self.type_of(homes)]
    }
}
