//! A puzzle's moves, and what sequences of their powers do and cost.

use super::definition::Form;
use super::{Definition, PuzzleState};
use crate::cube::Metric;
use crate::error::{Result, refuse};
use crate::search::{Alphabet, Power, gcd, order_of};
use crate::sorting::sorted_set;

/// The most times that a move may need to be made before it changes nothing.
const MOST_ORDER: usize = 100_000_000;
/// What no name of a move in a file may have, besides spaces.
pub(super) const RESERVED: &str = "';.,<>()[]:";

/// A sequence of moves.
pub(crate) type Word = Vec<Power>;

/// A move of the definition.
#[derive(Clone, Debug)]
pub(super) struct BaseMove {
    pub name: String,
    /// Each place takes its sticker from the next in its cycle.
    pub cycles: Vec<Vec<u16>>,
    pub order: usize,
    /// Searches use the powers that are multiples of this, which divides the order.
    pub step: usize,
    /// Whether it turns the whole puzzle, and so counts for nothing.
    pub is_rotation: bool,
}

impl BaseMove {
    /// A move from the place that each takes its sticker from, which must be a permutation.
    pub fn new(name: &str, sources: &[usize]) -> Result<Self> {
        let mut is_left = vec![false; sources.len()];
        for &source in sources {
            match is_left.get_mut(source) {
                None => refuse!(
                    Usage,
                    "the move {name} lists the place {source}, but they run from 0 to {}",
                    sources.len() - 1
                ),
                Some(true) => refuse!(Usage, "the move {name} lists the place {source} twice"),
                Some(is_listed) => *is_listed = true,
            }
        }
        let cycles = crate::search::cycles(&Vec::from_iter(sources.iter().map(|&k| k as u16)));
        let Some(order) = order_of(&cycles).filter(|&order| order <= MOST_ORDER) else {
            refuse!(
                Limit,
                "a move's order may be {MOST_ORDER} at most, and that of {name} is more"
            );
        };
        Ok(Self { name: name.into(), cycles, order, step: 1, is_rotation: false })
    }

    /// The same move, which is read but which searches do not use.
    pub fn unsearched(self) -> Self {
        Self { step: self.order, ..self }
    }

    pub fn rotation(self) -> Self {
        Self { is_rotation: true, ..self.unsearched() }
    }

    pub fn is_searched(&self) -> bool {
        self.step < self.order
    }

    /// Makes a power of it on any items, one for each place.
    pub fn apply<T: Copy>(&self, power: usize, items: &mut [T]) {
        let mut own = Vec::new();
        for cycle in &self.cycles {
            own.clear();
            own.extend(cycle.iter().map(|&place| items[usize::from(place)]));
            own.rotate_left(power % cycle.len());
            for (&place, &item) in cycle.iter().zip(&own) {
                items[usize::from(place)] = item;
            }
        }
    }

    /// Where a power of it carries each place.
    pub fn destinations(&self, power: usize, stickers: usize) -> Vec<u16> {
        let mut places: Vec<u16> = (0..stickers as u16).collect();
        self.apply(self.order - power, &mut places);
        places
    }
}

impl Definition {
    /// Adds a move of a file, if its name can be read back.
    pub(super) fn add_move(&mut self, own: BaseMove) -> Result<()> {
        let is_reserved = |c: char| c.is_whitespace() || c.is_control() || RESERVED.contains(c);
        let name = &own.name;
        Self::check_name(name)?;
        if name.is_empty()
            || name.starts_with('-')
            || name.contains(is_reserved)
            || name.contains("//")
        {
            refuse!(
                Usage,
                "{name:.40?} cannot name a move: a name starts with no minus, and has no space, no // and none of {RESERVED}"
            );
        } else if self.moves.iter().any(|other| other.name == *name) {
            refuse!(Usage, "the puzzle has two moves named {name:?}");
        }
        self.moves.push(own);
        Ok(())
    }

    /// The names of the moves that its searches use.
    pub fn move_names(&self) -> Vec<String> {
        let searched = self.moves.iter().enumerate().filter(|(_, own)| own.is_searched());
        searched
            .map(
                |(base, own)| {
                    if own.step == 1 { own.name.clone() } else { self.write(&[(base, own.step)]) }
                },
            )
            .collect()
    }

    /// The same puzzle, whose searches use only these moves and their multiples.
    pub fn restricted(&self, moves: &str) -> Result<Self> {
        let (mut puzzle, chosen) = (self.clone(), self.read_set(moves)?);
        if chosen.iter().all(|&(_, power)| power == 0) {
            refuse!(
                Usage,
                "the set of moves is empty: give some, such as \"{}\"",
                self.moves[0].name
            );
        }
        for (base, own) in puzzle.moves.iter_mut().enumerate() {
            let powers = chosen.iter().filter(|chosen| chosen.0 == base);
            own.step = powers.fold(own.order, |step, chosen| gcd(step, chosen.1));
            own.is_rotation &= !own.is_searched();
        }
        Ok(Self { is_restricted: true, ..puzzle })
    }

    /// Where each place takes its sticker from after some moves, whether or not they can be made.
    pub fn sources(&self, word: &[Power]) -> Vec<usize> {
        let mut sources: Vec<usize> = (0..self.stickers()).collect();
        for &(base, power) in word {
            self.moves[base].apply(power, &mut sources);
        }
        sources
    }

    /// Where each of some moves, made alone, carries each place.
    pub(super) fn destinations(&self, moves: &[Power]) -> Vec<Vec<u16>> {
        let own = |&(base, power): &Power| self.moves[base].destinations(power, self.stickers());
        moves.iter().map(own).collect()
    }

    /// A state after some moves, unless one of them is blocked.
    pub fn after(&self, state: &PuzzleState, word: &[Power]) -> Result<PuzzleState> {
        let mut state = state.clone();
        for (done, &(base, power)) in word.iter().enumerate().filter(|(_, own)| own.1 > 0) {
            let is_banned = |state: &PuzzleState, before| {
                self.bans.iter().any(|ban| ban.before == before && state.0[ban.place] == ban.label)
            };
            let is_blocked = is_banned(&state, Some(base));
            self.moves[base].apply(power, &mut state.0);
            if is_blocked && matches!(self.form, Form::Square1) {
                let number = self.length(&word[..=done], Metric::Slices);
                refuse!(Impossible, "slice {number} cannot be made: a corner lies across it");
            } else if is_blocked || is_banned(&state, None) {
                let (number, name) = (done + 1, self.write(&word[done..=done]));
                refuse!(
                    Impossible,
                    "move {number}, {name}, leads to a state that the file calls illegal"
                );
            }
        }
        Ok(state)
    }

    /// The orders of some moves, and which commute. With bans, the order of two may always matter.
    pub(super) fn alphabet(&self, moves: &[Power], metric: Metric) -> Alphabet {
        let steps = self.destinations(moves);
        let is_free = self.bans.iter().all(|ban| ban.before.is_some());
        let commute = |a: &[u16], b: &[u16]| {
            is_free && a.iter().zip(b).all(|(&x, &y)| b[usize::from(x)] == a[usize::from(y)])
        };
        Alphabet {
            orders: moves.iter().map(|&(base, step)| self.moves[base].order / step).collect(),
            commuting: steps
                .iter()
                .map(|a| steps.iter().map(|b| commute(a, b)).collect())
                .collect(),
            counts_steps: metric.counts_quarters(),
        }
    }

    pub fn inverse(&self, word: &[Power]) -> Word {
        let order = |base: usize| self.moves[base].order;
        word.iter()
            .rev()
            .map(|&(base, power)| (base, (order(base) - power) % order(base)))
            .collect()
    }

    /// The same moves, with powers of one merged wherever those between them commute with it.
    pub fn simplified(&self, word: &[Power]) -> Word {
        let used: Vec<Power> = sorted_set(word.iter().map(|&(base, _)| (base, 1)));
        let letter = |&(base, power): &Power| (used.partition_point(|own| own.0 < base), power);
        let mut merged = Vec::new();
        self.alphabet(&used, Metric::Htm).extend(&mut merged, word.iter().map(letter));
        merged.into_iter().map(|(letter, power)| (used[letter].0, power)).collect()
    }

    /// The metric when none is named.
    pub fn default_metric(&self) -> Metric {
        match self.form {
            Form::Square1 => Metric::Slices,
            Form::Santa(_) => Metric::Qtm,
            _ => Metric::Htm,
        }
    }

    /// The same for the general search, which cannot count slices alone.
    pub(super) fn general_metric(&self) -> Metric {
        Some(self.default_metric()).filter(|&own| !self.counts_slices(own)).unwrap_or(Metric::Htm)
    }

    /// Whether a metric counts other things than this puzzle's moves or their steps.
    pub(super) fn counts_slices(&self, metric: Metric) -> bool {
        matches!((&self.form, metric), (Form::Square1, Metric::Slices | Metric::Wca))
    }

    pub fn length(&self, word: &[Power], metric: Metric) -> usize {
        let counted =
            word.iter().filter(|&&(base, power)| power > 0 && !self.moves[base].is_rotation);
        let is_slice = |own: &Power| self.moves[own.0].name == "/";
        match metric {
            Metric::Slices if self.counts_slices(metric) => {
                counted.filter(|own| is_slice(own)).count()
            }
            Metric::Wca if self.counts_slices(metric) => {
                Vec::from_iter(counted).chunk_by(|a, b| !is_slice(a) && !is_slice(b)).count()
            }
            _ if metric.counts_quarters() => {
                counted.map(|&(base, power)| power.min(self.moves[base].order - power)).sum()
            }
            _ => counted.count(),
        }
    }

    /// The names of the pieces that some moves disturb. One with no name goes by its kind or its place.
    pub fn moved(&self, word: &[Power]) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for (place, _) in self.sources(word).into_iter().enumerate().filter(|own| own.0 != own.1) {
            let name = self
                .zone_at(place, true)
                .or(self.zone_at(place, false))
                .map_or_else(|| place.to_string(), String::from);
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    /// How many times some moves must be made to bring every sticker back, unless that overflows.
    pub fn order(&self, word: &[Power]) -> Option<usize> {
        let sources = Vec::from_iter(self.sources(word).into_iter().map(|place| place as u16));
        order_of(&crate::search::cycles(&sources))
    }
}
