//! The table on a device: when a larger one would pay, how it is built, and how it is checked.

use cubewright_gpu::{Failure, Gpu, Kind, Neighbours, Result, Root, Sieve, Sifted, Table};

use super::numbers::{self, TierIndex};
use crate::budget;
use crate::cube::Random;
use crate::engines::optimal::Optimal;
use crate::engines::optimal::coordinates::TierCoordinates;
use crate::engines::optimal::rules::{OptimalRules, TURNS};
use crate::engines::optimal::tiers::{TIERS, Tier};
use crate::engines::{Resources, cubies};
use crate::platform::simd::{Lanes, members};
use crate::work::Meter;

/// The nodes that a real GPU, and a software adapter, search in the time that they build a byte of table.
const NODES_A_BYTE: [f64; 2] = [0.12, 1.0];
/// A table is not worth leaving for one that is fewer times larger, unless that is the largest.
const LEAST_GROWTH: u64 = 4;
/// The fewest and the most bytes of stack.
const STACK: [u64; 2] = [32 << 20, 2 << 30];
/// How many cubes of known distance a new table must pass.
const CANARIES: usize = 64;

/// How fast the device searches.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The size of its table.
    pub bytes: f64,
    /// Nodes a second, or 0 before it has searched.
    pub rate: f64,
}

pub(super) struct DeviceTables {
    pub(super) gpu: Gpu,
    kind: Kind,
    pub(super) loaded: Option<(&'static Tier, Sieve)>,
    /// The nodes that it has searched, with any table.
    spent: f64,
    rate: f64,
    pub(super) most_stack: u64,
    /// The smallest table that it had no memory for.
    too_large: u64,
    /// A device that has once been wrong is not trusted again.
    fault: Option<Failure>,
}

impl DeviceTables {
    pub fn new(gpu: Gpu, kind: Kind) -> Self {
        Self {
            gpu,
            kind,
            loaded: None,
            spent: 0.0,
            rate: 0.0,
            most_stack: STACK[1],
            too_large: u64::MAX,
            fault: None,
        }
    }

    fn tier(&self) -> &'static Tier {
        self.loaded.as_ref().map_or(&TIERS[0], |loaded| loaded.0)
    }

    /// The bytes of the search's stacks. A device with room for a larger table takes larger steps.
    fn stack_bytes(&self, tier: &Tier) -> u64 {
        (tier.bytes() / 8).max(STACK[0]).min(self.most_stack)
    }

    pub fn pace(&self) -> Pace {
        Pace { bytes: self.tier().bytes() as f64, rate: self.rate }
    }

    fn noting<T>(&mut self, result: Result<T>) -> Result<T> {
        if let Err(why @ Failure::Broken(_)) = &result {
            (self.fault, self.loaded) = (Some(why.clone()), None);
        }
        result
    }

    /// Searches from some roots, after [`Self::grow`].
    pub fn sift(&mut self, roots: &[Root], goes_on: impl Fn() -> bool) -> Result<Sifted> {
        let sieve = &mut self.loaded.as_mut().expect("it has grown").1;
        let sifted = sieve.run(roots, goes_on);
        self.rate = self.rate.max(sieve.rate());
        self.spent +=
            sifted.iter().flat_map(|own| &own.tallies).map(|own| f64::from(own.nodes)).sum::<f64>();
        self.noting(sifted)
    }

    /// Gets the largest table that would cost no more than the search so far and so many more nodes.
    /// It calls `begin` if that takes time.
    pub fn grow(
        &mut self,
        engine: &Optimal,
        nodes: f64,
        resources: &Resources,
        begin: impl Fn(),
    ) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)?;
        // A discrete GPU has its own memory, and says when that is full.
        let is_shared = self.kind != Kind::Discrete;
        let room =
            if is_shared { resources.allowance() } else { resources.memory.unwrap_or(u64::MAX) };
        let cost = NODES_A_BYTE[usize::from(self.kind == Kind::Software)];
        let (present, mut is_largest) = (self.tier().bytes(), true);
        for tier in TIERS[1..].iter().rev().take_while(|tier| tier.bytes() >= present) {
            let bytes = tier.bytes();
            if bytes > room || bytes >= self.too_large {
                continue;
            } else if bytes == present && self.loaded.is_some() {
                return Ok(());
            }
            let is_leap = std::mem::take(&mut is_largest) || bytes >= LEAST_GROWTH * present;
            // After a larger table has failed, the next best is built whatever it costs.
            let was_dropped = self.loaded.is_none() && present > TIERS[0].bytes();
            let pays = was_dropped || is_leap && cost * bytes as f64 <= self.spent + nodes;
            if pays && (!is_shared || budget::has_room(bytes + self.stack_bytes(tier))) {
                begin();
                match self.load(tier, engine, resources) {
                    Err(Failure::Memory) => self.too_large = bytes,
                    other => return self.noting(other),
                }
            }
        }
        if self.loaded.is_some() && (present <= room || present == TIERS[0].bytes()) {
            return Ok(());
        }
        begin();
        let loaded = self.load(&TIERS[0], engine, resources);
        self.noting(loaded)
    }

    /// The smallest table is copied from the processor, which has it anyway.
    fn load(&mut self, tier: &'static Tier, engine: &Optimal, resources: &Resources) -> Result<()> {
        self.loaded = None;
        let (rules, table) = (&engine.rules, Table::new(&self.gpu, tier.bytes())?);
        let (small, own);
        let coordinates = if *tier == TIERS[0] {
            small = &engine.shallow.small;
            table.write(0, bytemuck::cast_slice(&small.entries));
            &small.coordinates
        } else {
            own = TierCoordinates::new(tier, &rules.effects);
            &own
        };
        let (base, index) = (tier.base(rules.metric), TierIndex::new(coordinates));
        let mut sieve =
            Sieve::new(table, base, &numbers::rules(rules), &index, self.stack_bytes(tier))?;
        if *tier != TIERS[0] {
            build(sieve.table(), tier, coordinates, rules, resources)?;
        }
        check(&mut sieve, base, rules)?;
        self.loaded = Some((tier, sieve));
        Ok(())
    }
}

/// Fills a table, which must come to the known number of cosets at each distance.
pub(super) fn build(
    table: &Table,
    tier: &Tier,
    coordinates: &TierCoordinates,
    rules: &OptimalRules,
    resources: &Resources,
) -> Result<()> {
    resources.work.check().map_err(|_| Failure::Stopped)?;
    let (moves, counts) = (rules.steps(), tier.counts(rules.metric));
    let (classes, steps) = (&coordinates.neighbours(&moves), &coordinates.steps(&moves));
    let (last, name) = (counts.len() - 1, format!("{} on the GPU", tier.name(rules.metric)));
    let meter = Meter::new(&resources.work, &name);
    // Each distance takes about twice as long as the one before.
    let advance =
        |distance, share| meter.advance(share * 0.5f64.powi((last + 1 - distance) as i32)).is_ok();
    let sizes =
        table.build(&Neighbours { classes, steps, goal: coordinates.goal() }, last, advance)?;
    let within =
        sizes.iter().map(|sizes| coordinates.cosets(sizes.iter().map(|&size| size.into())));
    let mut before = 0;
    let found = Vec::from_iter(
        within.map(|within| within.wrapping_sub(std::mem::replace(&mut before, within))),
    );
    if found != counts {
        return Err(Failure::Broken(format!(
            "it built a table with {found:?} cosets at each distance"
        )));
    }
    Ok(())
}

/// Searches cubes that have a solution a little longer than the base. Each must have a survivor,
/// which few would if the device misread its table.
pub(super) fn check(sieve: &mut Sieve, base: u8, rules: &OptimalRules) -> Result<()> {
    let mut random = Random::new(0, 0);
    let canary = |_| {
        let (mut cube, mut last) = (Lanes::IDENTITY, TURNS);
        for _ in 0..base + 2 {
            // Each turn is about another axis than the last, so no rule of order leaves the way back out.
            let turns =
                Vec::from_iter(members(rules.follow[TURNS]).filter(|turn| turn / 6 != last / 6));
            last = turns[random.below(turns.len())];
            cube = cubies::composed(cube, rules.effects[last]);
        }
        numbers::root(rules, cube, usize::from(base) + 2, &Default::default())
    };
    let sifted = sieve.run(&Vec::from_iter((0..CANARIES).map(canary)), || true)?;
    match (0..CANARIES).all(|root| sifted.survivors.iter().any(|own| own.root == root)) {
        true => Ok(()),
        false => Err(Failure::Broken("it missed the solution of a known cube".into())),
    }
}
