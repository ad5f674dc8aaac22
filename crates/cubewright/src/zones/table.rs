//! A zone with its table of distances.

use std::fmt;

use super::aim::Labeller;
use super::distances::{Distances, MOST_COST};
use super::factor::{Detail, Value, arrangements};
use super::index::{Index, Plan};
use super::{Aim, Chain, Demand, Turns};
use crate::cube::{
    Alg, Homes, Mapping, Metric, Move, MoveSet, PLACES, Places, State, Symmetry, Zone,
};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::resources::Resources;

/// A table that would take more than this at 4 bits a state gets 2, if its moves allow.
const ROOMY: u64 = 256 << 20;

/// The exact distance of every state of a [`Zone`]. [`Solver::zone_table`](crate::Solver::zone_table)
/// builds it, or loads it from the cache.
pub struct ZoneTable {
    pub(super) zone: Zone,
    pub(super) aim: Aim,
    pub(super) labeller: Labeller,
    pub(super) distances: Distances,
    homes: Vec<Homes>,
    /// The stickers that must be home for the zone to apply.
    anchors: Vec<usize>,
}

impl ZoneTable {
    pub(crate) fn new(zone: &Zone, turns: &Turns, resources: &Resources) -> Result<Self> {
        let (size, name) = (zone.size(), zone.name());
        let demand = Demand::of_zone(zone, &State::solved(size))?;
        let (aim, labeller) =
            Aim::new(&demand, turns, false).expect("a solved cube meets any zone");
        let start = labeller.labels(&demand.kinds).expect("the aim was made for this cube");
        let dearest =
            turns.essential().into_iter().map(|turn| turns.costs[turn]).max().unwrap_or(1);
        if dearest > MOST_COST {
            refuse!(
                Limit,
                "a zone's moves may count {MOST_COST} at most, and one counts {dearest}"
            );
        }
        let (plan, least_bits) =
            (Plan::uniform(&aim, Detail::Whole), if dearest == 1 { 2 } else { 4 });
        let allowance = resources.allowance();
        let fits = |states: f64, bits| Distances::bytes(states, bits) <= allowance as f64;
        let too_large = |states: f64| {
            let [needed, allowed] =
                [Distances::bytes(states, least_bits), allowance as f64].map(bytes);
            let message = format!(
                "the zone {name} has {} states, and its table would take {needed}: \
                 the memory allowed is {allowed}",
                count(states)
            );
            Error::new(ErrorKind::Limit, message)
        };
        let bound = bound(&aim, &plan);
        if !fits(bound, least_bits) {
            return Err(too_large(bound));
        }
        let index = Index::new(&aim, &plan, &start, allowance)?;
        if !fits(index.len(), least_bits) {
            return Err(too_large(index.len()));
        }
        let is_roomy = Distances::bytes(index.len(), 4) <= allowance.min(ROOMY) as f64;
        let distances =
            Distances::new(&aim, index, if is_roomy { 4 } else { least_bits }, true, resources)?;

        let is_still = |&index: &usize| {
            let sticker = crate::cube::Sticker::from_index(size, index);
            !turns.moves.iter().any(|&turn| sticker.is_turned_by(size, turn))
        };
        let anchors = (0..size.stickers()).filter(|_| zone.is_anchored).filter(is_still).collect();
        let homes = demand.orbits.iter().map(|&places: &Places| Homes::new(places)).collect();
        Ok(Self { zone: zone.clone(), aim, labeller, distances, homes, anchors })
    }

    /// The zone.
    pub fn zone(&self) -> &Zone {
        &self.zone
    }

    /// The moves in which its distances are measured.
    pub fn moves(&self) -> &MoveSet {
        &self.aim.turns.set
    }

    /// The metric in which they are counted.
    pub fn metric(&self) -> Metric {
        self.aim.turns.metric
    }

    /// How many states are at each distance, from 0.
    pub fn counts(&self) -> &[u64] {
        self.distances.counts()
    }

    /// How many states the table has room for. Laws such as parity may leave some unused.
    pub fn entries(&self) -> u64 {
        self.distances.index.len() as u64
    }

    /// The table's size.
    pub fn bytes(&self) -> u64 {
        self.distances.len_in_bytes()
    }

    /// The fewest moves that solve the zone, or `None` if it does not apply to the cube: its moves
    /// cannot solve it, or a piece that anchors it is out of place.
    pub fn distance(&self, cube: &State) -> Result<Option<usize>> {
        Ok(self.solve(cube)?.map(|moves| moves.length(self.metric())))
    }

    /// A shortest solution of the zone, or `None` if it does not apply.
    pub fn solve(&self, cube: &State) -> Result<Option<Alg>> {
        cube.size().expect(self.zone.size(), "the zone")?;
        let named = self.zone.named(cube, self.moves());
        // Nothing names the colours of an even cube, so any naming will do if the given one does not.
        let namings =
            Symmetry::rotations().take(if cube.size().middle().is_none() { 24 } else { 1 });
        let on_each_side = |cube: State| {
            // The table holds for another side only if the moves are the same from there.
            let sides = self.zone.sides.iter().skip(1);
            let sides = sides.filter(|&&side| self.moves().transformed(side) == *self.moves());
            let others = sides.filter_map(|&side| {
                Some(self.descend(&cube.transformed(side))?.transformed(side.inverse()))
            });
            self.descend(&cube)
                .into_iter()
                .chain(others)
                .min_by_key(|alg| alg.length(self.metric()))
        };
        Ok(namings.map(|naming| named.clone().recoloured(naming)).find_map(on_each_side))
    }

    /// Each move, with the distance after it.
    pub fn neighbours(&self, cube: &State) -> Result<Vec<(Move, Option<usize>)>> {
        let after = |turn| {
            let mut next = cube.clone();
            next.apply(&Alg::from_moves(self.zone.size(), vec![turn]))?;
            Ok((turn, self.distance(&next)?))
        };
        self.moves().moves().map(after).collect()
    }

    fn descend(&self, cube: &State) -> Option<Alg> {
        let area = cube.size().area();
        if self.anchors.iter().any(|&index| cube.colours()[index] as usize != index / area) {
            return None;
        }
        let kinds: Vec<Mapping> = self.homes.iter().map(|homes| homes.read(cube)).collect();
        let path = self.distances.descend(&self.aim.turns, self.values(&kinds)?)?;
        Some(self.aim.turns.alg(&path).merged())
    }

    /// The distance of the stickers with these homes, in each of the zone's orbits.
    pub(super) fn distance_of(&self, homes: &[Mapping]) -> Option<usize> {
        self.distances.distance(&self.aim.turns, self.values(homes)?)
    }

    pub(super) fn values(&self, kinds: &[Mapping]) -> Option<Vec<Value>> {
        self.distances.index.values(&self.labeller.labels(kinds)?)
    }
}

/// At most how many states a zone has, without listing any.
fn bound(aim: &Aim, plan: &Plan) -> f64 {
    let order = |tracks: &[super::track::Track]| {
        let moves: Vec<&[Mapping]> =
            tracks.iter().map(|track| &track.motion.destinations[..]).collect();
        Chain::new(&moves, |_, _| 0).order()
    };
    let counts: Vec<f64> =
        aim.tracks.iter().zip(&plan.0).map(|(t, details)| arrangements(t, details)).collect();
    let whole: f64 = counts.iter().product();
    // A few moves may make far fewer permutations than there are arrangements.
    if whole < 1e6 || aim.tracks.len() > PLACES {
        return whole;
    }
    let apart = aim.tracks.chunks(1).zip(counts).map(|(track, count)| count.min(order(track)));
    let moving: Vec<_> = aim.tracks.iter().filter(|track| !track.is_idle()).cloned().collect();
    apart.product::<f64>().min(if moving.len() <= 3 { order(&moving) } else { f64::MAX })
}

fn count(states: f64) -> String {
    match states {
        ..1e15 => format!("{states:.0}"),
        _ if states.is_finite() => format!("about {states:.2e}"),
        _ => "over 1e308".into(),
    }
}

fn bytes(bytes: f64) -> String {
    let units = ["KiB", "MiB", "GiB", "TiB", "PiB"].into_iter().zip(1..);
    let mut sizes = units.map(|(unit, power)| (bytes / 1024f64.powi(power), unit));
    let found = sizes.find(|&(amount, _)| amount < 1024.0);
    found.map_or_else(
        || format!("{} bytes", count(bytes)),
        |(amount, unit)| format!("{amount:.1} {unit}"),
    )
}

impl fmt::Debug for ZoneTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("ZoneTable");
        table
            .field("zone", &self.zone.name())
            .field("counts", &self.counts())
            .finish_non_exhaustive()
    }
}
