//! An algorithm of single-layer turns that is kept fully merged as it grows.

use crate::cube::{Metric, Move, Size, Turned};
use crate::search::Draws;

/// What a metric charges for a turn of one layer. Blocks of layers are charged layer by layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prices {
    metric: Metric,
}

impl Prices {
    pub fn new(metric: Metric) -> Self {
        Self { metric: if metric.turned() == Turned::Block { Metric::Sstm } else { metric.base() } }
    }

    /// The metric that charges single layers in this way.
    pub fn metric(self) -> Metric {
        self.metric
    }

    /// The cost of 0 to 3 quarter turns of a face, or of an inner layer.
    #[inline]
    pub fn of(self, is_face: bool, quarters: u8) -> usize {
        let is_two_blocks = !is_face && self.metric.turned() == Turned::OuterBlock;
        self.metric.amount_cost(quarters) << usize::from(is_two_blocks)
    }
}

/// Turns of single layers, in which no run about one axis has a layer twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LayerAlg {
    size: Size,
    prices: Prices,
    moves: Vec<Move>,
    cost: usize,
}

impl LayerAlg {
    pub fn new(size: Size, prices: Prices, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut alg = Self { size, prices, moves: Vec::new(), cost: 0 };
        alg.extend(moves);
        alg
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn prices(&self) -> Prices {
        self.prices
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn cost(&self) -> usize {
        self.cost
    }

    /// A hash that does not depend on the order within runs.
    pub fn fingerprint(&self) -> u64 {
        let (mut hash, mut run, mut axis) = (0u64, 0u64, None);
        for &turn in &self.moves {
            run += u64::from(axis.replace(turn.axis()) != Some(turn.axis()));
            let layer = run << 20 | (turn.first() as u64) << 4 | (turn.axis() as u64) << 2;
            hash = hash.wrapping_add(Draws::mixed(layer | u64::from(turn.quarters())));
        }
        hash
    }

    /// The cost of 0 to 3 quarter turns of a layer.
    #[inline]
    pub fn price(&self, layer: usize, quarters: u8) -> usize {
        self.prices.of(layer == 0 || layer == self.size.mirror(0), quarters)
    }

    /// The move of the last run that turns the same layer, by its index.
    #[inline]
    fn partner(&self, turn: Move) -> Option<usize> {
        let moves = self.moves.iter().enumerate().rev();
        let mut run = moves.take_while(|(_, other)| other.axis() == turn.axis());
        run.find(|(_, other)| other.first() == turn.first()).map(|(index, _)| index)
    }

    /// What [`Self::push`] would add to the cost.
    #[inline]
    pub fn cost_of_pushing(&self, turn: Move) -> isize {
        let before = self.partner(turn).map_or(0, |index| self.moves[index].quarters());
        self.price(turn.first(), (before + turn.quarters()) % 4) as isize
            - self.price(turn.first(), before) as isize
    }

    /// Appends a turn of one layer, merging it into the last run.
    pub fn push(&mut self, turn: Move) {
        debug_assert_eq!(turn.width(), 1);
        self.cost = self.cost.wrapping_add_signed(self.cost_of_pushing(turn));
        let Some(index) = self.partner(turn) else { return self.moves.push(turn) };
        match (self.moves[index].quarters() + turn.quarters()) % 4 {
            0 => _ = self.moves.remove(index),
            quarters => self.moves[index] = Move::layer(turn.axis(), turn.first(), quarters),
        }
    }

    pub fn pop(&mut self) -> Option<Move> {
        let turn = self.moves.pop()?;
        self.cost -= self.price(turn.first(), turn.quarters());
        Some(turn)
    }

    /// A copy with turns inserted before move `at`, which starts a run, and everything merged.
    pub fn with_inserted(&self, at: usize, turns: impl Iterator<Item = Move>) -> Self {
        let mut moves = Vec::with_capacity(self.moves.len() + 16);
        moves.extend_from_slice(&self.moves[..at]);
        // The cost still counts the moves after the gap, until each is pushed again.
        let mut alg = Self { moves, ..*self };
        for turn in turns {
            alg.push(turn);
        }
        let mut rest = &self.moves[at..];
        while let Some((&next, after)) = rest.split_first()
            && alg.moves.last().is_some_and(|last| last.axis() == next.axis())
        {
            alg.cost -= self.price(next.first(), next.quarters());
            alg.push(next);
            rest = after;
        }
        alg.moves.extend_from_slice(rest);
        alg
    }

    /// Takes off and returns the oldest moves, leaving whole runs of at least `keep` moves.
    pub fn release(&mut self, keep: usize) -> Vec<Move> {
        let starts_run = |&at: &usize| self.moves[at - 1].axis() != self.moves[at].axis();
        let end = (1..=self.moves.len().saturating_sub(keep.max(1))).rfind(starts_run).unwrap_or(0);
        let released: Vec<Move> = self.moves.drain(..end).collect();
        self.cost -=
            released.iter().map(|turn| self.price(turn.first(), turn.quarters())).sum::<usize>();
        released
    }
}

impl Extend<Move> for LayerAlg {
    /// Appends moves of any width, layer by layer.
    fn extend<T: IntoIterator<Item = Move>>(&mut self, moves: T) {
        for turn in moves {
            for layer in turn.layers() {
                self.push(Move::layer(turn.axis(), layer, turn.quarters()));
            }
        }
    }
}
