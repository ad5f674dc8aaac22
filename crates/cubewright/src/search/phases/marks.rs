//! What a phase's tables follow, and the choice of that from its moves and the next phase's.
//!
//! The next phase's moves keep each sticker within a *range* of places. A phase must bring every
//! sticker into its range, so pieces with the same ranges are alike to it, and make a *class*.

use std::collections::BTreeMap;

use super::phase::MOST_PARTS;
use super::{PhasePlan, Space};
use crate::search::OrbitAction;
use crate::sorting::{OrderBy, sorted_set};

/// The most entries in the move table of one coordinate.
const MOST_STEPS: f64 = 2e6;
/// No beam crosses a phase with more states than this.
const MOST_STATES: f64 = 1e21;

/// Some marked stickers of one orbit. Those with one mark are alike.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marks {
    pub orbit: usize,
    pub of_label: Vec<Option<u16>>,
    /// Whether arrangements count as one if they differ only as those of the goal do. The marks
    /// must then all differ, and the goal must keep them on the same places.
    pub are_cosets: bool,
    /// About how many arrangements they have.
    pub size: f64,
}

/// A table of the distance to a phase's goal.
#[derive(Clone, Debug)]
pub(crate) struct TablePlan {
    pub parts: Vec<Marks>,
    pub weight: u32,
}

impl TablePlan {
    pub fn entries(&self) -> f64 {
        self.parts.iter().map(|marks| marks.size).product()
    }
}

/// One orbit under the moves of a phase.
struct Moved<'a> {
    orbit: usize,
    action: OrbitAction,
    solved: &'a [u16],
}

impl Space {
    fn under(&self, orbit: usize, moves: &[usize]) -> Moved<'_> {
        Moved { orbit, action: self.orbits[orbit].subset(moves), solved: &self.solved[orbit] }
    }

    /// Marks with their size under some moves.
    pub fn marks(&self, orbit: usize, of_label: Vec<Option<u16>>, moves: &[usize]) -> Marks {
        self.under(orbit, moves).marks(of_label)
    }

    /// The coordinates that together tell whether `moves` have reached the subgroup of `kept`.
    fn parts(&self, moves: &[usize], kept: &[usize], most: f64) -> Vec<Marks> {
        let own = |orbit| self.under(orbit, moves).parts(&self.under(orbit, kept), most);
        (0..self.orbits.len()).flat_map(own).collect()
    }

    /// About how many states a phase has, as far as ranges tell.
    pub fn index(&self, moves: &[usize], kept: &[usize]) -> f64 {
        self.parts(moves, kept, f64::INFINITY).iter().map(|marks| marks.size).product()
    }

    /// A phase with tables of at most so many entries, unless it is too large for any.
    pub fn phase(&self, moves: &[usize], kept: &[usize], entries: f64) -> Option<PhasePlan> {
        let most = (MOST_STEPS / moves.len() as f64).min(entries);
        let mut parts = self.parts(moves, kept, most);
        parts.order_by(|part| std::cmp::Reverse(part.size.to_bits()));
        let index = self.index(moves, kept);
        if index > MOST_STATES || parts.first().is_some_and(|largest| largest.size > most) {
            return None;
        }
        // Each part leads a table, which is filled with the parts that have been used least, or with
        // as many of their marks as fit. If one table has them all, it is the only one.
        let (mut uses, mut tables) = (vec![0; parts.len()], Vec::<TablePlan>::new());
        let mut known = parts.clone();
        for lead in 0..parts.len() {
            if uses[lead] >= 2 || (tables.len() == 1 && !uses.contains(&0)) {
                continue;
            }
            let mut order: Vec<usize> = (0..parts.len()).collect();
            order.order_by(|&part| (part != lead, uses[part]));
            let mut table = TablePlan { parts: Vec::new(), weight: 16 };
            let mut left = Vec::new();
            for part in order {
                if table.entries() * parts[part].size <= entries
                    && (left.is_empty() || uses[part] == 0)
                {
                    table.parts.push(parts[part].clone());
                    uses[part] += 1;
                } else {
                    left.push(&parts[part]);
                }
            }
            let room = entries / table.entries();
            let filling = left.iter().find_map(|marks| self.fewer(marks, moves, room));
            if let Some(marks) =
                filling.filter(|marks| known.len() < MOST_PARTS || known.contains(marks))
            {
                known.extend((!known.contains(&marks)).then(|| marks.clone()));
                table.parts.push(marks);
            }
            let is_within =
                |other: &TablePlan| table.parts.iter().all(|marks| other.parts.contains(marks));
            if !tables.iter().any(is_within) {
                tables.push(table);
            }
        }
        // The more that its tables miss, the wider a beam must be.
        let missed = index / tables.iter().map(TablePlan::entries).fold(1.0, f64::max);
        let widening = (missed.sqrt() / 20.0).clamp(1.0, 32.0);
        (known.len() <= MOST_PARTS).then(|| PhasePlan {
            moves: moves.to_vec(),
            kept: kept.to_vec(),
            tables,
            widening,
        })
    }

    /// As many of the first of some marks as have at most so many arrangements, if any do.
    fn fewer(&self, marks: &Marks, moves: &[usize], most: f64) -> Option<Marks> {
        let (moved, last) =
            (self.under(marks.orbit, moves), *marks.of_label.iter().flatten().max()?);
        let first = |last| {
            moved.marks(marks.of_label.iter().map(|own| own.filter(|&mark| mark <= last)).collect())
        };
        (0..=last)
            .map(first)
            .take_while(|marks| marks.size <= most)
            .last()
            .filter(|marks| marks.size > 1.0)
    }
}

impl Moved<'_> {
    fn label(&self, place: usize) -> usize {
        self.solved[place].into()
    }

    fn is_moved(&self, place: usize) -> bool {
        (0..self.action.moves())
            .any(|turn| usize::from(self.action.destinations(turn)[place]) != place)
    }

    fn labels(&self) -> usize {
        self.solved.iter().max().map_or(0, |&most| usize::from(most) + 1)
    }

    /// For each label, the ranges of the places that have it when solved.
    fn homes(&self) -> Vec<Vec<u16>> {
        let mut homes = vec![Vec::new(); self.labels()];
        for (place, &range) in self.action.ranges.iter().enumerate() {
            homes[self.label(place)].push(range);
        }
        for ranges in &mut homes {
            ranges.sort_unstable();
            ranges.dedup();
        }
        homes
    }

    fn marks(&self, of_label: Vec<Option<u16>>) -> Marks {
        let ranges = &self.action.ranges;
        // A multinomial coefficient for the pieces of each range, built up a piece at a time.
        let (mut size, mut placed) = (1.0, BTreeMap::new());
        let (mut shown_twists, mut alike) = (None::<usize>, 0.0f64);
        for slot in self.action.slots().filter(|&slot| self.is_moved(slot)) {
            let round: Vec<usize> = self.action.round(slot).collect();
            let seen_from = |k: usize| -> Vec<Option<u16>> {
                let places = round[k..].iter().chain(&round[..k]);
                places.map(|&place| of_label[self.label(place)]).collect()
            };
            let range = round.iter().map(|&place| ranges[place]).max();
            let mut twists: Vec<_> = (0..round.len())
                .filter(|&k| Some(ranges[round[k]]) == range)
                .map(seen_from)
                .collect();
            twists.sort_unstable();
            twists.dedup();
            let [in_range, in_class] = [None, twists.first().cloned()].map(|class| {
                let count = placed.entry((range, class)).or_insert(0.0);
                *count += 1.0;
                *count
            });
            size *= in_range / in_class * twists.len() as f64;
            (shown_twists, alike) =
                (Some(shown_twists.unwrap_or(usize::MAX).min(twists.len())), alike.max(in_class));
        }
        // The last piece's twist, and the order of the last two, may follow from the others.
        let round = self.action.round(0).count();
        if shown_twists == Some(round) && self.action.keeps_twist() {
            size /= round as f64;
        }
        let has_pair = placed.iter().any(|(key, &count)| key.1.is_none() && count > 1.0);
        if alike <= 1.0 && has_pair && self.action.is_even() {
            size /= 2.0;
        }
        Marks { orbit: self.orbit, of_label, are_cosets: false, size }
    }

    /// Coordinates for its classes, of at most `most` values each if that can be done.
    fn parts(&self, next: &Self, most: f64) -> Vec<Marks> {
        let (homes, is_moved) = (next.homes(), |&slot: &usize| self.is_moved(slot));
        // For each class, the labels of all its stickers, and of the one that tells its twist.
        let mut classes: BTreeMap<&[u16], [Vec<usize>; 2]> = BTreeMap::new();
        for slot in self.action.slots().filter(is_moved) {
            let labels = || self.action.round(slot).map(|place| self.label(place));
            let Some(first) = labels().map(|label| &homes[label][..]).min() else { continue };
            let [all, firsts] = classes.entry(first).or_default();
            all.extend(labels());
            firsts.extend(labels().filter(|&label| homes[label] == first));
        }
        let marked = |classes: &[&Vec<usize>]| {
            let mut of_label = vec![None; self.labels()];
            for (labels, mark) in classes.iter().zip(0..) {
                for &label in *labels {
                    of_label[label] = Some(mark);
                }
            }
            self.marks(of_label)
        };
        let split = |mut classes: Vec<&Vec<usize>>| {
            classes.order_by(|labels| labels.len());
            let (mut parts, mut taken) = (Vec::new(), Vec::new());
            for class in classes {
                taken.push(class);
                if taken.len() > 1 && marked(&taken).size > most {
                    parts.push(marked(&taken[..taken.len() - 1]));
                    taken = vec![class];
                }
            }
            parts.push(marked(&taken));
            parts.retain(|marks| marks.size > 1.0);
            parts
        };
        let together = split(classes.values().map(|[_, firsts]| firsts).collect());
        if together.len() <= 1 && together.iter().all(|marks| marks.size <= most) {
            return together;
        }
        // The largest class is wherever the others are not, if it has no twist to mend.
        let mut rest: Vec<&[Vec<usize>; 2]> = classes.values().collect();
        rest.order_by(|[all, _]| all.len());
        let moved = self.action.slots().filter(is_moved).flat_map(|slot| self.action.round(slot));
        let is_one_range = sorted_set(moved.map(|place| self.action.ranges[place])).len() == 1;
        let largest = rest.pop_if(|_| is_one_range);
        if largest.is_some_and(|[all, firsts]| all.len() == firsts.len()) {
            return split(rest.iter().map(|[_, firsts]| firsts).collect());
        }
        // Twists and places apart make a dense product.
        let twists = marked(&[&classes.values().flat_map(|[_, firsts]| firsts.clone()).collect()]);
        match twists.size <= most && twists.size > 1.0 {
            true => [vec![twists], split(rest.iter().map(|[all, _]| all).collect())].concat(),
            false => together,
        }
    }
}
