//! The databases as users see them: every case of one shape in one orbit, with its index.

use rustc_hash::FxHashMap;

use super::cases::Cases;
use super::{Cycler, Databases, Local, Prices, specials};
use crate::cube::{
    Alg, Face, Facelet, Mapping, Metric, Orbit, PLACES, Permutation, Places, Shape, Size, UNMOVED,
    composed, cycling, inverted, piece_cycles, twisting,
};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::{Commutator, place_number};
use crate::templates::Goal;

/// The faces whose true centres the digits of an index twist, the lowest first.
const DIGITS: [Face; 6] = [Face::B, Face::D, Face::L, Face::U, Face::R, Face::F];

/// An algorithm for every case of one shape in one orbit. Each has been checked by replay.
///
/// With stickers by their [number](crate::orbits::Naming::Number), a case has these indices:
///
/// | case | index |
/// |---|---|
/// | the cycle i → j → k | 576·i + 24·j + k |
/// | a swap or a flip of i and j | 24·i + j |
/// | corner j twisted clockwise and k anticlockwise, a corner being a sticker's number ÷ 3 | 8·j + k, or 64 + 8·k + j |
/// | true centres, in quarter turns clockwise | B + 4·D + 16·L + 64·U + 256·R + 1024·F |
///
/// ```
/// use cubewright::orbits::{Orbit, Shape};
/// use cubewright::{Size, Solver};
///
/// let size = Size::new(7)?;
/// let catalogue = Solver::new().catalogue(size, Some(Orbit::numbered(size, 8)?), Shape::Cycle)?;
/// assert_eq!(catalogue.entries().len(), 4048);
/// assert_eq!(catalogue.at(44)?.case.to_string(), "8:(A W D)");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Catalogue {
    indexing: Indexing,
    metric: Metric,
    entries: Vec<Entry>,
    by_case: FxHashMap<Mapping, usize>,
}

/// One case and its algorithm.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The least of the case's indices.
    pub index: usize,
    /// The stickers that this index names. True centres have none.
    pub stickers: Vec<Facelet>,
    /// What the algorithm does to the orbit.
    pub case: Permutation,
    /// The shortest algorithm that was found.
    pub alg: Alg,
    /// The same before its layers were joined into blocks.
    layered: Alg,
}

impl Entry {
    /// The algorithm as a commutator with a setup, if it is one. Every 3-cycle is.
    pub fn commutator(&self) -> Option<Commutator> {
        self.layered.commutator()
    }

    /// Everything else that the algorithm does. Only swaps have side effects.
    pub fn side_effects(&self) -> Permutation {
        Permutation::of(&self.alg).then(&self.case.inverse())
    }
}

impl Catalogue {
    /// Each different case once, in the order of their indices.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.entries.iter()
    }

    /// The metric that was minimised.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The entry with this index, which need not be its least.
    pub fn at(&self, index: usize) -> Result<&Entry> {
        let Indexing { places, shape, .. } = self.indexing;
        match self.indexing.decode(index) {
            Some((case, _)) => Ok(&self.entries[self.by_case[&case]]),
            None if index >= self.indexing.count() => refuse!(
                Usage,
                "index {index} is too big: each {shape} in {places} has one below {}",
                self.indexing.count()
            ),
            None if places.orbit.is_none() => refuse!(
                Impossible,
                "index {index} is no case: the true centres twist by a non-zero, even number of quarter turns in all"
            ),
            None => refuse!(Impossible, "index {index} is no case: it names one piece twice"),
        }
    }

    /// The entry for a case.
    pub fn find(&self, case: &Permutation) -> Result<&Entry> {
        let Indexing { places, shape, .. } = self.indexing;
        let found = self.by_case.get(&case.mapping(places)).map(|&at| &self.entries[at]);
        found.filter(|entry| entry.case == *case).ok_or_else(|| {
            Error::new(ErrorKind::Usage, format!("that case is not a {shape} in {places}"))
        })
    }
}

#[derive(Clone, Debug)]
struct Indexing {
    places: Places,
    shape: Shape,
    /// The place with each number.
    numbered: [usize; PLACES],
}

impl Indexing {
    fn new(places: Places, shape: Shape) -> Self {
        let numbers = std::array::from_fn(|place| place_number(places, place) as u8);
        let numbered = inverted(&numbers).map(usize::from);
        Self { places, shape, numbered }
    }

    /// One more than the highest index: see the table on [`Catalogue`].
    fn count(&self) -> usize {
        match self.shape {
            _ if self.places.orbit.is_none() => 4usize.pow(6),
            Shape::Cycle => PLACES.pow(3),
            Shape::Twist => 2 * 8 * 8,
            _ => PLACES.pow(2),
        }
    }

    /// The case that an index stands for, and the places that it names.
    fn decode(&self, index: usize) -> Option<(Mapping, Vec<usize>)> {
        let (places, digit) =
            (self.places, |power| self.numbered[index / PLACES.pow(power) % PLACES]);
        let twists = |twists: &[(usize, usize)]| {
            twists.iter().fold(UNMOVED, |all, &(place, steps)| {
                composed(&all, &twisting(places, place, steps))
            })
        };
        if index >= self.count() {
            return None;
        }
        if places.orbit.is_none() {
            let each: [_; 6] =
                std::array::from_fn(|k| (4 * DIGITS[k] as usize, index >> (2 * k) & 3));
            let is_even = each.iter().map(|twist| twist.1).sum::<usize>() % 2 == 0;
            return (index > 0 && is_even).then(|| (twists(&each), Vec::new()));
        }
        let named = match self.shape {
            Shape::Cycle => vec![digit(2), digit(1), digit(0)],
            Shape::Twist => vec![self.numbered[index / 8 % 8 * 3], self.numbered[index % 8 * 3]],
            _ => vec![digit(1), digit(0)],
        };
        let case = match self.shape {
            Shape::Twist => twists(&[(named[0], 1 + index / 64), (named[1], 2 - index / 64)]),
            Shape::Flip => twists(&[(named[0], 1), (named[1], 1)]),
            _ => cycling(places, &named),
        };
        let is_new = |k: usize| places.round(named[k]).all(|mate| !named[..k].contains(&mate));
        (0..named.len()).all(is_new).then_some((case, named))
    }
}

impl Cycler {
    pub fn catalogue(&self, size: Size, orbit: Option<Orbit>, shape: Shape) -> Result<Catalogue> {
        let (goal, places, metric) =
            (Goal::any(size, orbit, shape)?, Places { size, orbit }, self.metric);
        // Both orbits of a wing are served by the one along the top row.
        let first = places.first_partner().unwrap_or(places);
        let indexing = Indexing::new(places, shape);
        let (mut cases, mut by_case) = (Vec::new(), FxHashMap::default());
        for index in 0..indexing.count() {
            let Some((case, named)) = indexing.decode(index) else { continue };
            by_case.entry(case).or_insert_with(|| {
                cases.push((index, named, Permutation::within(places, case)));
                cases.len() - 1
            });
        }
        let known = match (shape, first.orbit) {
            (Shape::DoubleSwap | Shape::DoubleFlip, _) => refuse!(
                Usage,
                "there is no database of each {shape}: ask for the one that you need as cycles"
            ),
            (Shape::Cycle, Some(orbit)) => {
                self.three_cycles(orbit, cases.iter().map(|case| case.2.mapping(first)))?
            }
            _ => specials::search(self, first, shape)?,
        };
        let entry = |(index, named, case): (usize, Vec<usize>, Permutation)| {
            self.resources.work.check()?;
            let algs = known.get(&case.mapping(first)).into_iter().flatten();
            let best = algs
                .map(|alg| (alg.shortened(metric), alg))
                .min_by_key(|(alg, _)| (alg.length(metric), alg.moves().len()));
            let is_right = |(alg, _): &(Alg, &Alg)| {
                let effect = Permutation::of(alg);
                effect.mapping(first) == case.mapping(first) && goal.is_met_by(&effect)
            };
            let Some((alg, layered)) = best.filter(is_right) else {
                refuse!(
                    Internal,
                    "the database has no algorithm for {case} that passes its replay"
                );
            };
            let stickers = named.into_iter().map(|place| places.facelet(place)).collect();
            Ok(Entry { index, stickers, case, alg, layered: layered.clone() })
        };
        Ok(Catalogue {
            indexing,
            metric,
            entries: cases.into_iter().map(entry).collect::<Result<_>>()?,
            by_case,
        })
    }

    /// The cheapest formulas of some 3-cycles, in an orbit's own layers.
    fn three_cycles(&self, orbit: Orbit, cases: impl Iterator<Item = Mapping>) -> Result<Cases> {
        let prices = Prices::new(self.metric);
        let databases = Databases::load(&self.resources, &[orbit.kind()], prices)?;
        let (database, local) = (databases.of(orbit.kind()), Local::new(orbit));
        let algs = |case: Mapping| {
            let (path, _) = piece_cycles(orbit.into(), &case, 0..PLACES).remove(0);
            let formulas = database.formulas(database.case([0, 1, 2].map(|k| path[k] as u8)));
            let algs =
                formulas.iter().map(|f| Alg::from_moves(orbit.size(), f.moves(local).collect()));
            (case, algs.collect())
        };
        let mut cases: Cases = cases.map(algs).collect();
        for alg in specials::long_commutators(self, orbit)? {
            cases.entry(Permutation::of(&alg).mapping(orbit.into())).or_default().push(alg);
        }
        Ok(cases)
    }
}
