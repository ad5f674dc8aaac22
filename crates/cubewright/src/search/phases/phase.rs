//! One phase's coordinates and pruning tables.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::part::Part;
use super::{Marks, PhasePlan, Space};
use crate::error::Result;
use crate::platform::Table;
use crate::resources::Resources;
use crate::search::orbit_coordinate::OrbitCoordinate;
use crate::search::pruning::{COUNTS, build};
use crate::search::{Coordinate, Generators, UNREACHED, flood};
use crate::sorting::OrderBy;

/// The most coordinates in one phase.
pub(super) const MOST_PARTS: usize = 12;
/// A table of fewer entries than this is made again sooner than it is loaded.
const STORED: usize = 1 << 12;
/// The builder numbers the entries of a row in 16 bits.
const LONGEST_ROW: usize = 1 << 16;

pub(super) type Values = [u32; MOST_PARTS];

pub(super) struct Phase {
    /// The number in the whole puzzle of each of its own generators.
    pub moves: Vec<usize>,
    pub generators: Generators,
    pub parts: Vec<Part>,
    pub tables: Vec<PhaseTable>,
    pub widening: f64,
}

pub(super) struct PhaseTable {
    /// The numbers of its parts. An index has their values in mixed radix.
    pub parts: Vec<usize>,
    /// How much its distance counts in a score.
    pub weight: u32,
    table: Table<u64>,
}

impl PhaseTable {
    #[inline(always)]
    pub fn distances(&self) -> &[u8] {
        bytemuck::cast_slice(&self.table[COUNTS..])
    }
}

impl Phase {
    pub fn new(space: &Space, plan: &PhasePlan, resources: &Resources) -> Result<Self> {
        let (moves, generators) = (plan.moves.clone(), space.generators.subset(&plan.moves));
        let mut this = Self {
            moves,
            generators,
            parts: Vec::new(),
            tables: Vec::new(),
            widening: plan.widening,
        };
        let mut known: Vec<&Marks> = Vec::new();
        for table in &plan.tables {
            let mut parts = Vec::new();
            for marks in &table.parts {
                if !known.contains(&marks) {
                    known.push(marks);
                    this.parts.push(Part::new(space, marks, [&plan.moves, &plan.kept], resources)?);
                }
                parts.extend(known.iter().position(|&other| other == marks));
            }
            parts.order_by(|&part| Some(this.parts[part].len).filter(|&len| len <= LONGEST_ROW));
            this.tables.push(this.table(space, &plan.kept, (parts, table.weight), resources)?);
        }
        Ok(this)
    }

    fn index(&self, parts: &[usize], values: &Values) -> usize {
        parts.iter().fold(0, |index, &part| index * self.parts[part].len + values[part] as usize)
    }

    /// The product of some parts, for the table builder. That is slow on short rows, so the last
    /// few parts are joined into one.
    fn coordinate(&self, mut parts: &[usize]) -> Coordinate {
        let (moves, mut len) = (self.moves.len(), 1);
        let mut joined = vec![0; moves];
        while let Some((&last, rest)) =
            parts.split_last().filter(|own| len * self.parts[*own.0].len <= LONGEST_ROW)
        {
            let rows = self.parts[last].rows().chunks(moves).flat_map(|high| {
                joined.iter().zip(high.iter().cycle()).map(|(low, high)| high * len as u32 + low)
            });
            (joined, len, parts) = (rows.collect(), len * self.parts[last].len, rest);
        }
        let outer =
            |&part: &usize| OrbitCoordinate::of_moves(self.parts[part].rows(), moves, false);
        let orbits =
            parts.iter().map(outer).chain([OrbitCoordinate::of_moves(&joined, moves, true)]);
        Coordinate { orbits: orbits.collect() }
    }

    fn table(
        &self,
        space: &Space,
        kept: &[usize],
        (parts, weight): (Vec<usize>, u32),
        resources: &Resources,
    ) -> Result<PhaseTable> {
        let kept: Vec<usize> =
            (0..self.moves.len()).filter(|&k| kept.contains(&self.moves[k])).collect();
        let own = || parts.iter().map(|&part| &self.parts[part]);
        let costs = self.generators.costs().iter().map(|&cost| u64::from(cost));
        let words = own().map(|part| part.fingerprint).chain(costs).chain([u64::MAX]);
        let words = words.chain(kept.iter().map(|&turn| turn as u64));
        let fingerprint = xxh3_64(&Vec::from_iter(words.flat_map(u64::to_le_bytes)));
        let is_stored = own().map(|part| part.len).product::<usize>() >= STORED;
        let Resources { cache, work, .. } = resources.for_table(is_stored);
        let table = cache.table(&format!("phase-{fingerprint:016x}.v1"), &work, |meter| {
            let coordinate = self.coordinate(&parts);
            let solved = self.values(&space.solved.concat(), &mut Vec::new());
            let solved = solved.expect("each part is numbered from solved");
            let mut goals = FxHashSet::from_iter([self.index(&parts, &solved)]);
            flood(vec![solved], &vec![1; kept.len()], |values, turn, _| {
                let after = self.after(values, kept[turn]);
                goals.insert(self.index(&parts, &after)).then_some(after)
            });
            let each_goal = |visit: &mut dyn FnMut(usize)| goals.into_iter().for_each(visit);
            build::<8>(&self.generators, &coordinate, each_goal, meter)
        })?;
        Ok(PhaseTable { parts, weight, table })
    }

    /// The value of each part, unless this phase's moves cannot solve one.
    pub fn values(&self, labels: &[u16], spare: &mut Vec<(u16, u16)>) -> Option<Values> {
        let mut values = Values::default();
        for (value, part) in values.iter_mut().zip(&self.parts) {
            *value = part.value(labels, spare)?;
        }
        Some(values)
    }

    #[inline(always)]
    pub fn after(&self, values: &Values, turn: usize) -> Values {
        let mut after = *values;
        for (value, part) in after.iter_mut().zip(&self.parts) {
            *value = part.rows()[*value as usize * self.moves.len() + turn];
        }
        after
    }

    /// Each table with its distance, unless one says that the goal cannot be reached.
    pub fn distances(&self, values: &Values) -> impl Iterator<Item = Option<(&PhaseTable, u8)>> {
        self.tables.iter().map(|table| {
            let distance = table.distances()[self.index(&table.parts, values)];
            (distance != UNREACHED).then_some((table, distance))
        })
    }
}
