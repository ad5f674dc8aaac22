//! Tries every assignment of a template's variables.
//!
//! No cube is turned. Single stickers are followed backwards through the moves, those most likely
//! to be wrong first, so that nearly every assignment is dropped after a dozen look-ups.

use std::ops::Range;

use super::goal::SourceMask;
use super::{Domain, Goal};
use crate::cube::{Bands, EVERYWHERE, Face, Mapping, Move, PLACES, Places, Shape, UNMOVED};
use crate::notation::{Slot, Template};

/// The index of a move in a [`SweepTables`]. It is `18·depth + 3·face + quarters`, or 0 for none.
type MoveIndex = u16;

/// A place at the end, and where its sticker may have started.
struct StickerTest {
    table: usize,
    place: u8,
    allowed: SourceMask,
}

/// The moves that variables can stand for, and the goal, as tables.
pub(super) struct SweepTables {
    /// The outer layer, then the slices.
    depths: Vec<usize>,
    moves: Vec<Option<Move>>,
    /// For each group of orbits that move alike, and each move, the source of every place.
    sources: Vec<Vec<Mapping>>,
    tests: Vec<StickerTest>,
    shape: Option<(usize, Places, Shape)>,
}

impl SweepTables {
    pub fn new(goal: &Goal, slices: &[usize]) -> Self {
        let (size, depths) = (goal.size(), [&[0], slices].concat());
        let mut moves = vec![None];
        for (&depth, face) in depths.iter().flat_map(|depth| Face::ALL.map(|face| (depth, face))) {
            moves.extend((1..4).map(|quarters| Move::new(size, face, depth..=depth, quarters)));
        }
        let bands = Bands::new(size, moves.iter().flatten().copied());
        let count = bands.count();
        let undone = |turn: &Option<Move>| bands.replay(&mut turn.map(Move::inverse).into_iter());
        let replays: Vec<_> = moves.iter().map(undone).collect();
        let table = |k| replays.iter().map(|replay| replay(k / count, k % count)).collect();
        let table_of =
            |places: Places| bands.of(places.cell().0) * count + bands.of(places.cell().1);

        let mut allowed = vec![[EVERYWHERE; PLACES]; count * count];
        for places in Places::all(size) {
            for (all, own) in allowed[table_of(places)].iter_mut().zip(goal.allowed(places)) {
                *all &= own;
            }
        }
        // Place by place in steps of 5, so that the first tests are of different orbits and faces.
        let mut tests = Vec::new();
        for place in (0..PLACES).map(|k| k * 5 % PLACES) {
            for (table, allowed) in allowed.iter().map(|masks| masks[place]).enumerate() {
                let test = StickerTest { table, place: place as u8, allowed };
                tests.extend((allowed != EVERYWHERE).then_some(test));
            }
        }
        // The stickers that must move come first.
        tests.sort_by_key(|test| test.allowed >> test.place & 1);
        let shape = goal.shape().map(|(places, shape)| (table_of(places), places, shape));
        Self { depths, sources: (0..count * count).map(table).collect(), moves, tests, shape }
    }

    #[inline]
    fn source(&self, table: usize, moves: &[MoveIndex], place: u8) -> u8 {
        let table = &self.sources[table];
        moves
            .iter()
            .rev()
            .fold(place, |place, &index| table[usize::from(index)][usize::from(place)])
    }

    fn accepts(&self, moves: &[MoveIndex]) -> bool {
        let holds = |test: &StickerTest| {
            test.allowed >> self.source(test.table, moves, test.place) & 1 == 1
        };
        let Some((table, places, shape)) = self.shape else { return self.tests.iter().all(holds) };
        let (mut mapping, mut spare) = (UNMOVED, shape.reach(places));
        for place in 0..PLACES as u8 {
            let source = self.source(table, moves, place);
            mapping[usize::from(source)] = place;
            let Some(left) = spare.checked_sub(usize::from(source != place)) else { return false };
            spare = left;
        }
        mapping != UNMOVED && self.tests.iter().all(holds) && shape.fits(places, &mapping)
    }
}

/// The assignments of one template.
pub(super) struct TemplateSweep<'a> {
    tables: &'a SweepTables,
    /// The number of values of each variable that is used.
    radices: Vec<u64>,
    /// For each move of the template, its variable and the move for each value of that.
    slots: Vec<(usize, Vec<MoveIndex>)>,
}

impl<'a> TemplateSweep<'a> {
    pub fn new(tables: &'a SweepTables, template: &Template, domain: Domain) -> Self {
        let mut variables: Vec<usize> = template.slots().iter().map(|slot| slot.variable).collect();
        variables.sort_unstable();
        variables.dedup();
        let indices = |slot: &Slot| {
            let is_its_slice = |other: &Slot| other.variable == slot.variable && other.is_slice;
            let depths = match domain {
                Domain::Extended => 0..tables.depths.len(),
                _ if template.slots().iter().any(is_its_slice) => 1..tables.depths.len(),
                _ => 0..1,
            };
            let amounts: &[usize] = if domain == Domain::Quarters { &[1, 3] } else { &[1, 2, 3] };
            let mut indices = if domain == Domain::Extended { vec![0] } else { Vec::new() };
            for (depth, face) in depths.flat_map(|depth| (0..6).map(move |face| (depth, face))) {
                let depth = match (slot.is_slice, domain) {
                    (true, _) => depth.max(1),
                    (false, Domain::Extended) => depth,
                    (false, _) => 0,
                };
                for amount in amounts {
                    let quarters =
                        if slot.power == 2 { 2 } else { amount * usize::from(slot.power) % 4 };
                    indices.push((18 * depth + 3 * face + quarters) as MoveIndex);
                }
            }
            (variables.partition_point(|&variable| variable < slot.variable), indices)
        };
        let slots: Vec<(usize, Vec<MoveIndex>)> = template.slots().iter().map(indices).collect();
        let mut radices = vec![0; variables.len()];
        for (variable, indices) in &slots {
            radices[*variable] = indices.len() as u64;
        }
        Self { tables, radices, slots }
    }

    /// The number of assignments. It saturates.
    pub fn count(&self) -> u64 {
        self.radices.iter().fold(1, |count, &radix| count.saturating_mul(radix))
    }

    /// Tries some of the assignments, and passes on the moves of each that meets the goal.
    pub fn run(&self, assignments: Range<u64>, mut found: impl FnMut(Vec<Move>)) {
        let digit =
            |rest: &mut u64, &radix: &u64| Some(std::mem::replace(rest, *rest / radix) % radix);
        let mut values: Vec<u64> = self.radices.iter().scan(assignments.start, digit).collect();
        let mut moves = vec![0; self.slots.len()];
        for _ in assignments {
            for (index, (variable, indices)) in moves.iter_mut().zip(&self.slots) {
                *index = indices[values[*variable] as usize];
            }
            if self.tables.accepts(&moves) {
                let turns = moves.iter().map(|&index| self.tables.moves[usize::from(index)]);
                found(turns.flatten().collect());
            }
            for (value, &radix) in values.iter_mut().zip(&self.radices) {
                *value += 1;
                if *value < radix {
                    break;
                }
                *value = 0;
            }
        }
    }
}
