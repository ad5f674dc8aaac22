//! A goal in its most general form: for each sticker, the places where it may end.

use std::collections::BTreeSet;

use super::pieces::MOST_ORBITS;
use crate::cube::{
    ANY, Face, Homes, Mapping, PLACES, Places, Puzzle, State, Symmetry, UNMOVED, Zone, face_mask,
};
use crate::error::{Result, refuse};
use crate::platform::simd::members;
use crate::sorting::inserted;

/// The most alternatives that a goal may have, for each eight orbits.
const MOST_GOALS: usize = 10_000;

/// For each kind of sticker in an orbit, the places where it may end.
pub(crate) type Masks = [u32; PLACES];

#[derive(Clone, Debug)]
pub(crate) struct StickerGoals {
    pub orbits: Vec<Places>,
    /// For each orbit, the kind of the sticker that is at each place now.
    pub kinds: Vec<Mapping>,
    /// The alternatives, each with masks for every orbit.
    pub goals: Vec<Vec<Masks>>,
}

impl StickerGoals {
    pub fn of_puzzle(puzzle: &Puzzle) -> Result<Self> {
        let size = puzzle.size;
        if size.area() / 4 >= MOST_ORBITS {
            refuse!(Limit, "searches go up to size 128, and this is a {size}");
        }
        let orbits: Vec<Places> = Places::of_pieces(size).collect();
        let (kinds, masks) = orbits.iter().map(|&places| compare(puzzle, places)).unzip();
        let goals = Self { orbits, kinds, goals: vec![masks] };
        Ok(if puzzle.is_free { goals.in_any_holding() } else { goals })
    }

    /// The goals of a zone on a cube. The kind of a sticker is its home.
    pub fn of_zone(zone: &Zone, cube: &State) -> Result<Self> {
        let orbits: Vec<Places> = zone.orbits.keys().copied().collect();
        let mut goals = vec![zone.orbits.values().map(|wishes| wishes.allowed).collect::<Vec<_>>()];
        let steps: Vec<Vec<Mapping>> = (zone.modulo.iter().flat_map(|set| set.moves()))
            .map(|turn| orbits.iter().map(|places| places.destinations(turn)).collect())
            .collect();
        let (mut seen, mut done): (BTreeSet<_>, _) = (inserted(goals.clone()), 0);
        while let Some(goal) = goals.get(done).cloned() {
            for step in &steps {
                let next: Vec<Masks> = goal.iter().zip(step).map(|(a, b)| carried(a, b)).collect();
                goals.extend(seen.insert(next.clone()).then_some(next));
            }
            if goals.len() * orbits.len().div_ceil(8) > MOST_GOALS {
                refuse!(Limit, "the modulo of {} gives it too many goals", zone.name());
            }
            done += 1;
        }
        let kinds = orbits.iter().map(|&places| Homes::new(places).read(cube)).collect();
        Ok(Self { orbits, kinds, goals })
    }

    /// The goal that every sticker goes to the place that is its kind. A true centre may end in
    /// any twist, unless on a supercube.
    pub fn exact(orbits: Vec<Places>, kinds: Vec<Mapping>, is_supercube: bool) -> Self {
        let masks = |places: &Places| {
            UNMOVED.map(|kind| {
                if places.orbit.is_some() || is_supercube {
                    1 << kind
                } else {
                    face_mask(kind.into())
                }
            })
        };
        Self { goals: vec![orbits.iter().map(masks).collect()], orbits, kinds }
    }

    /// The same goals, met however the cube ends up held.
    pub fn in_any_holding(mut self) -> Self {
        let (goals, mut seen) = (std::mem::take(&mut self.goals), BTreeSet::new());
        for rotation in Symmetry::rotations().map(Symmetry::destinations) {
            for goal in &goals {
                let held: Vec<Masks> = goal.iter().map(|masks| carried(masks, &rotation)).collect();
                self.goals.extend(seen.insert(held.clone()).then_some(held));
            }
        }
        self
    }

    /// What these goals ask of each sticker of the cube as it was before `rotation`. Two sides of a
    /// cube that give the same answer need only one search.
    pub fn before_rotation(&self, rotation: Symmetry) -> BTreeSet<Vec<Masks>> {
        let (forth, back) = (rotation.destinations(), rotation.inverse().destinations());
        let by_place = |(masks, kinds): (&Masks, &Mapping)| {
            carried(&forth.map(|place| masks[usize::from(kinds[usize::from(place)])]), &back)
        };
        inserted(
            self.goals
                .iter()
                .map(|goal| goal.iter().zip(&self.kinds).map(by_place).collect::<Vec<_>>()),
        )
    }
}

/// Masks after their places have moved.
fn carried(masks: &Masks, destinations: &Mapping) -> Masks {
    masks.map(|mask| members(mask).fold(0, |moved, place| moved | 1 << destinations[place]))
}

/// The kinds and masks of one orbit of a puzzle. A sticker may go where the colours wanted of a
/// piece are those of its own, and on a supercube, where a true centre's twist is too.
fn compare(puzzle: &Puzzle, places: Places) -> (Mapping, Masks) {
    let stickers: [[usize; 3]; PLACES] = std::array::from_fn(|place| {
        let own = places.facelet(place);
        let mut mates = own.mates();
        [Some(own), mates.next(), mates.next()].map(|sticker| sticker.unwrap_or(own).index())
    });
    let piece = |labels: &[u8], when: usize, place: usize| {
        let [a, b, c] = stickers[place].map(|index| labels[index]);
        let centres = puzzle.centres.filter(|_| places.orbit.is_none());
        let twist = centres.map(|centres| centres[when].twist(Face::ALL[place / 4]));
        [a, b, c, twist.map_or(0, |twist| (4 + place as u8 - twist) % 4)]
    };
    let have: [[u8; 4]; PLACES] = std::array::from_fn(|place| piece(&puzzle.have, 0, place));
    let want: [[u8; 4]; PLACES] = std::array::from_fn(|place| piece(&puzzle.want, 1, place));
    let masks = have.map(|have| {
        let fits = |want: &[u8; 4]| (0..4).all(|k| want[k] == ANY || want[k] == have[k]);
        want.iter().rev().fold(0, |mask, want| mask << 1 | u32::from(fits(want)))
    });
    (UNMOVED, masks)
}
