//! The pruning tables: one of a tier, and small ones for the last few moves.

use super::build::build;
use super::coordinates::TierCoordinates;
use super::rules::{OptimalRules, SixViews};
use super::tiers::Tier;
use crate::engines::Resources;
use crate::engines::cubies::{self, EDGE_MASKS, FLIPS, SLICES, TWISTS};
use crate::error::Result;
use crate::platform::simd::Kernel;
use crate::platform::{Buffer, Table};
use crate::work::Meter;

pub(super) struct TierTable {
    pub tier: &'static Tier,
    pub base: u8,
    pub coordinates: TierCoordinates,
    pub entries: Table<[u64; 2]>,
}

/// The entry, 0 to 3, at a position: its low bit is in one word, and its high bit in the next.
#[inline(always)]
pub(super) fn entry(entries: &[[u64; 2]], [pair, bit]: [u32; 2]) -> u8 {
    let [low, high] = entries[pair as usize];
    ((low >> (bit % 64) & 1) + 2 * (high >> (bit % 64) & 1)) as u8
}

impl TierTable {
    pub fn load(tier: &'static Tier, rules: &OptimalRules, resources: &Resources) -> Result<Self> {
        let (metric, coordinates) = (rules.metric, TierCoordinates::new(tier, &rules.effects));
        let fill = |meter: &Meter| build(&coordinates, &rules.steps(), tier.counts(metric), meter);
        let entries = resources.cache.table(&tier.name(metric), &resources.work, fill)?;
        Ok(Self { tier, base: tier.base(metric), coordinates, entries })
    }
}

/// The heuristic near solved, where a larger table's entries are all 0.
pub(super) struct ShallowBounds {
    /// The smallest tier.
    pub small: std::sync::Arc<TierTable>,
    /// The number of each mask of the slice's edges.
    slices: Box<[u16; EDGE_MASKS]>,
    /// The distances of the slice with the twists, and then with the flips.
    pairs: Table<u8>,
}

impl ShallowBounds {
    pub fn load(small: TierTable, rules: &OptimalRules, resources: &Resources) -> Result<Self> {
        // The slice's own place is the last mask, and must be number 0.
        let slices = Box::new(cubies::mask_ranks(4).map(|rank| SLICES as u16 - 1 - rank));
        let name = format!("3x3x3-{}-optimal-near.v1", rules.metric);
        let pairs = resources.cache.table(&name, &resources.work, |_| {
            let (steps, read) = (rules.steps(), |cube| small.coordinates.of(cube));
            let slice = cubies::transitions(&steps, SLICES, &|cube| slices[read(cube).key].into());
            let with = |other| cubies::pair_distances(other, &slice, &vec![1; steps.len()]);
            let twists = cubies::transitions(&steps, TWISTS, &|cube| read(cube).twist);
            let flips = cubies::transitions(&steps, FLIPS, &|cube| read(cube).flip);
            let (first, second) = crate::platform::threads::join(|| with(&twists), || with(&flips));
            Buffer::copied(&[first, second].concat())
        })?;
        Ok(Self { small: small.into(), slices, pairs })
    }

    /// Whether a cube might be within `left` moves of solved, given its views and its inverse's.
    #[inline(always)]
    pub fn allows(&self, kernel: impl Kernel, views: &SixViews, left: u8) -> bool {
        let TierTable { base, coordinates, entries, .. } = &*self.small;
        for &view in views {
            let raw = coordinates.read(kernel, view, false);
            let pair =
                |other: usize| self.pairs[other * SLICES + usize::from(self.slices[raw.key])];
            let entry = entry(entries, coordinates.position(raw));
            let distance = || pair(raw.twist).max(pair(TWISTS + raw.flip));
            if (entry > 0 && base + entry > left) || distance() > left {
                return false;
            }
        }
        true
    }
}
