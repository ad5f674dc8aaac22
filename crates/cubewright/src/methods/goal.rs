//! What a stage asks for: a zone, as the places where each sticker may end.

use super::stickers::{COUNT, PIECES, Stickers, each, mask_of};
use crate::cube::{PLACES, Size, Zone};
use crate::error::Result;
use crate::platform::simd::members;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StageGoal {
    /// For each sticker, the mask of its places.
    pub allowed: [u64; COUNT],
    /// The stickers that are asked for. The others only have to leave room for them.
    pub named: u64,
}

impl StageGoal {
    /// The goal that every cube meets.
    pub fn none() -> Self {
        let orbits = PIECES.orbits().map(|orbit| mask_of(orbit.iter().copied()));
        let allowed = std::array::from_fn(|k| orbits.iter().filter(|&o| o >> k & 1 == 1).sum());
        Self { allowed, named: 0 }
    }

    /// Reads a zone's pieces.
    pub fn parse(text: &str) -> Result<Self> {
        let mut goal = Self::none();
        for (places, wishes) in Zone::parse(text, Size::THREE)?.orbits {
            let stickers = |mask| mask_of(members(mask).map(|p| places.facelet(p).index()));
            goal.named |= stickers(wishes.named);
            for home in 0..PLACES {
                // A zone places pieces by keeping all others out, so a piece belongs among those
                // that may enter its own place.
                let own = places.round(home).fold(0, |mask, place| mask | 1 << place);
                let peers = (0..PLACES).filter(|&other| wishes.allowed[other] & own != 0);
                let room = peers.fold(0, |mask, peer| mask | 1 << peer);
                goal.allowed[places.facelet(home).index()] = stickers(wishes.allowed[home] & room);
            }
        }
        Ok(goal)
    }

    /// What the goal asks of the corners.
    pub fn of_corners(&self) -> Self {
        let (corners, mut goal) = (mask_of(PIECES.corners.into_iter().flatten()), Self::none());
        for sticker in each(corners) {
            goal.allowed[sticker] = self.allowed[sticker];
        }
        Self { named: self.named & corners, ..goal }
    }

    pub fn and(&self, other: &Self) -> Self {
        let allowed = std::array::from_fn(|k| self.allowed[k] & other.allowed[k]);
        Self { allowed, named: self.named | other.named }
    }

    /// The stickers of which this goal asks more than `other` does.
    pub fn beyond(&self, other: &Self) -> u64 {
        mask_of(each(self.named).filter(|&k| other.allowed[k] & !self.allowed[k] != 0))
    }

    /// The goal that a cube meets if it met this one before some moves.
    pub fn moved(&self, effect: &Stickers) -> Self {
        Self { allowed: self.allowed.map(|mask| effect.places(mask)), named: self.named }
    }

    /// The goal that a cube meets if it met this one before it was [rotated](Stickers::rotated).
    pub fn rotated(&self, rotation: &Stickers) -> Self {
        let allowed = rotation.inverse().0.map(|k| rotation.places(self.allowed[usize::from(k)]));
        Self { allowed, named: rotation.places(self.named) }
    }

    pub fn is_met(&self, cube: &Stickers) -> bool {
        each(self.named).all(|sticker| self.allowed[sticker] >> cube.place(sticker) & 1 == 1)
    }
}
