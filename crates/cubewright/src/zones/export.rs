//! Lists every state of a zone, in the order in which Min-Steps' breadth-first search finds them.
//!
//! That is the alphabetical order of their first shortest sequences, so a depth-first search for
//! each distance lists them with one bit a state and no queue.

use std::ops::ControlFlow;

use super::pieces::piece_mask;
use super::{ZoneTable, attitudes, generators, range_masks};
use crate::cube::{Alg, Axis, Homes, Mapping, Move, PLACES, Places, State, UNMOVED};
use crate::error::{Result, refuse};
use crate::platform::simd::members;
use crate::search::{DepthFirst, Expansion, OrbitAction, OrbitValue, SearchTree};
use crate::sorting::OrderBy;

/// One state of a zone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ZoneEntry {
    /// A number from 1 that only this state has. If the zone asks for each of its pieces to be home
    /// and upright, it is Min-Steps' address.
    pub address: u128,
    /// Its place, from 1, in the order of discovery.
    pub found: u64,
    /// Its distance.
    pub distance: usize,
    /// A shortest sequence that makes it from solved.
    pub moves: Alg,
    /// The attitude letters of the whole cube after those moves, on sizes 2 and 3.
    pub attitudes: Option<String>,
}

/// A piece that is followed along the search.
struct FollowedPiece {
    home: usize,
    action: OrbitAction,
    /// For each place, the places of the piece there.
    pieces: [u32; PLACES],
    /// For each place, the letter that puts the piece there, and the places of earlier letters.
    letters: Mapping,
    earlier: [u32; PLACES],
    /// The orbit's number, and the places that the piece can reach.
    orbit: usize,
    range: u32,
}

struct Export<'a> {
    table: &'a ZoneTable,
    /// The table's number of each move, in Min-Steps' order.
    moves: Vec<u16>,
    /// The pieces of the address, and then those of the letters.
    cells: Vec<FollowedPiece>,
    addressed: usize,
    /// A bit for each state that this round has met.
    seen: Vec<u64>,
    /// The distance of the states that this round lists.
    wanted: usize,
    /// For each depth, the values and the pieces' places of the node that was last entered there.
    states: Vec<(Vec<OrbitValue>, Vec<u8>)>,
    found: u64,
    visit: &'a mut dyn FnMut(ZoneEntry) -> ControlFlow<()>,
}

impl ZoneTable {
    /// Calls `visit` with every state, nearest first, until it breaks.
    pub fn export(&self, mut visit: impl FnMut(ZoneEntry) -> ControlFlow<()>) -> Result<()> {
        self.export_to(&mut visit)
    }

    /// It is compiled once, and not for each visitor.
    fn export_to(&self, visit: &mut dyn FnMut(ZoneEntry) -> ControlFlow<()>) -> Result<()> {
        if self.counts()[0] > 1 {
            let (name, count) = (self.zone.name(), self.counts()[0]);
            refuse!(
                Usage,
                "the zone {name} has {count} solved states: only one with one is exported"
            );
        }
        let (size, turns) = (self.zone.size(), &self.moves);
        let cell = |(places, home): (Places, usize)| {
            let action = turns.action(places);
            let pieces = std::array::from_fn(|place| piece_mask(places, place));
            let range =
                members(range_masks(&action)[home]).fold(0, |range, place| range | pieces[place]);
            let letters = UNMOVED.map(|place| attitudes::letter(home, place.into()));
            let earlier = letters.map(|own| {
                letters.iter().rev().fold(0, |mask, &other| mask << 1 | u32::from(other < own))
            });
            FollowedPiece { home, action, pieces, letters, earlier, orbit: places.number(), range }
        };
        let mut cells: Vec<FollowedPiece> = self.addressed().into_iter().map(cell).collect();
        let addressed = cells.len();
        let is_lettered = size.get() <= 3 && !turns.set.moves_centres();
        cells.extend(attitudes::cells(size).into_iter().filter(|_| is_lettered).map(cell));
        let mut moves: Vec<u16> =
            turns.generators.essential().iter().map(|&turn| turn as u16).collect();
        moves.order_by(|&turn| choice(turns.moves[usize::from(turn)]));
        let ordered: Vec<Move> = turns.alg(&moves).moves().collect();
        let generators = generators(&ordered, |turn| turns.metric.cost(size, turn) as u16);

        let solved = State::solved(size);
        let kinds: Vec<Mapping> =
            self.zone.orbits.keys().map(|&p| Homes::new(p).read(&solved)).collect();
        let values = self.values(&kinds).expect("the coordinate was made from the solved cube");
        let root = self.distances.coordinate.position(&values);
        let places: Vec<u8> = cells.iter().map(|cell| cell.home as u8).collect();
        let states = vec![(values, places); self.counts().len()];
        let seen = vec![0; (self.entries() as usize).div_ceil(64)];
        let mut export = Export {
            table: self,
            moves,
            cells,
            addressed,
            seen,
            wanted: 0,
            states,
            found: 0,
            visit,
        };
        let _ = (0..self.counts().len()).try_for_each(|distance| {
            export.seen.fill(0);
            export.wanted = distance;
            DepthFirst::new(&generators).run(&mut export, root, distance)
        });
        Ok(())
    }

    /// A home sticker of each piece of Min-Steps' address, or none if the zone has no such address.
    fn addressed(&self) -> Vec<(Places, usize)> {
        let usual = attitudes::cells(self.zone.size());
        let mut cells = Vec::new();
        for ((&places, wishes), orbit) in self.zone.orbits.iter().zip(&self.problem.orbits) {
            let homes = places.references().filter(|home| wishes.named >> home & 1 == 1);
            for home in homes.filter(|_| !orbit.is_idle() || !places.is_centre()) {
                let is_only_one =
                    |other: usize| (wishes.allowed[other] >> home & 1 == 1) == (other == home);
                if !(0..PLACES).all(is_only_one) {
                    return Vec::new();
                }
                cells.push((places, home));
            }
        }
        let is_piece = |a: &(Places, usize), b: &(Places, usize)| {
            a.0 == b.0 && piece_mask(a.0, a.1) >> b.1 & 1 == 1
        };
        cells.order_by(|cell| {
            usual.iter().position(|other| is_piece(cell, other)).unwrap_or(usize::MAX)
        });
        // 24 to the power of 27 is the last to fit an address.
        if cells.len() <= 27 { cells } else { Vec::new() }
    }
}

/// The order of Min-Steps' choices: F' F B B' L' L R R' U' U D D', and then the half turns.
fn choice(turn: Move) -> impl Ord {
    let (layers, quarters) = ([turn.first(), turn.last()].map(|k| k as isize), turn.quarters());
    let (axis, layers, way) = match turn.axis() {
        Axis::Z => (0, layers, 4 - quarters),
        Axis::X => (1, layers.map(|layer| -layer), quarters),
        Axis::Y => (2, layers, 4 - quarters),
    };
    (quarters == 2, axis, layers, way)
}

impl SearchTree for Export<'_> {
    /// A position in the table.
    type State = usize;

    fn expand(&mut self, nodes: &mut Expansion<'_, usize>) -> ControlFlow<()> {
        let (parent, distances) = (nodes.parents[0], &self.table.distances);
        if self.enter(parent.state, nodes.depth, parent.turn) {
            let (values, distance) =
                (&self.states[nodes.depth].0, self.wanted - usize::from(parent.left));
            nodes.branch(|_, turn, left| {
                let position = distances.coordinate.position_after(values, self.moves[turn].into());
                let is_further = || {
                    usize::from(distances.beside(position, distance as u8)) == self.wanted - left
                };
                (!self.has_seen(position) && is_further()).then_some(position)
            });
        }
        ControlFlow::Continue(())
    }

    fn leaf(&mut self, &position: &usize, path: &[u16]) -> ControlFlow<()> {
        if !self.enter(position, path.len(), path.last().copied().unwrap_or_default()) {
            return ControlFlow::Continue(());
        }
        self.found += 1;
        let places = &self.states[path.len()].1;
        let path: Vec<u16> = path.iter().map(|&turn| self.moves[usize::from(turn)]).collect();
        let entry = ZoneEntry {
            address: 1 + self.address(places).unwrap_or(position as u128),
            found: self.found,
            distance: self.wanted,
            moves: self.table.moves.alg(&path),
            attitudes: self.letters(places),
        };
        (self.visit)(entry)
    }
}

impl Export<'_> {
    fn has_seen(&self, position: usize) -> bool {
        self.seen[position / 64] >> (position % 64) & 1 == 1
    }

    /// Works out the state that a move led to, unless an earlier sequence has led there too.
    fn enter(&mut self, position: usize, depth: usize, turn: u16) -> bool {
        if self.has_seen(position) {
            return false;
        }
        self.seen[position / 64] |= 1 << (position % 64);
        if let [.., before, (values, places)] = &mut self.states[..=depth] {
            let turn = self.moves[usize::from(turn)].into();
            values.copy_from_slice(&before.0);
            self.table.distances.coordinate.turn(values, turn);
            for ((cell, place), &from) in self.cells.iter().zip(places).zip(&before.1) {
                *place = cell.action.destinations(turn)[usize::from(from)] as u8;
            }
        }
        true
    }

    /// Each piece's digit is the rank of its letter among those that put it in a place still free.
    fn address(&self, places: &[u8]) -> Option<u128> {
        let cells = Some(&self.cells[..self.addressed]).filter(|cells| !cells.is_empty())?;
        let (mut address, mut taken) = (0, 0);
        for (k, (cell, &place)) in cells.iter().zip(places).enumerate() {
            // The pieces of an orbit come together.
            taken = if k > 0 && cells[k - 1].orbit == cell.orbit { taken } else { 0 };
            let (free, place) = (cell.range & !taken, usize::from(place));
            address = address * u128::from(free.count_ones())
                + u128::from((free & cell.earlier[place]).count_ones());
            taken |= cell.pieces[place];
        }
        Some(address)
    }

    fn letters(&self, places: &[u8]) -> Option<String> {
        let letter = |(cell, &place): (&FollowedPiece, &u8)| {
            char::from(b'a' + cell.letters[usize::from(place)])
        };
        let letters: String =
            self.cells.iter().zip(places).skip(self.addressed).map(letter).collect();
        Some(letters).filter(|letters| !letters.is_empty())
    }
}
