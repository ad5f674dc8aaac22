//! What a set of moves can do, by the random Schreier–Sims method: how many permutations, and
//! whether one of them meets a goal.

use super::permutation::{Images, inverse, then};
use super::{Budget, Draws, Labels, OrbitAction, Problem};
use crate::sorting::OrderBy;

/// The most points in all the permutations that a chain stores, at 4 bytes each with the inverses.
const MOST_STORED: usize = 1 << 26;

/// The chain is taken as complete when it holds at least this many random elements running. An
/// incomplete one holds at most half of the group.
const CONVINCING: usize = 40;

/// How many more points may be moved before a question about a group is given up.
pub(crate) struct Patience<'a> {
    pub steps: u64,
    pub budget: Budget<'a>,
}

impl Patience<'_> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        /// The clock is read each time this many steps have been made.
        const CHECK_EVERY: u64 = 1 << 20;
        let left = self.steps.checked_sub(steps as u64);
        let is_stopped =
            |&left: &u64| left / CHECK_EVERY != self.steps / CHECK_EVERY && self.budget.is_spent();
        let left = left.filter(|left| !is_stopped(left));
        self.steps = left.unwrap_or(0);
        left.map(drop)
    }
}

/// Whether the moves can meet a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// They can, by taking the sticker at each place of each orbit to this place.
    By(Vec<Vec<u16>>),
    Never,
    /// Patience ran out.
    Unknown,
}

pub(crate) struct StabiliserChain {
    /// The orbit and the place of each point.
    pub(super) base: Vec<(usize, usize)>,
    widths: Vec<usize>,
    /// For each point, and each point that it can go to while all before it stay: a permutation
    /// that takes it there, and its inverse. The list is empty if it can go nowhere.
    transversals: Vec<Vec<Option<[Images; 2]>>>,
    /// The strong generators, each with the first point that it moves.
    generators: Vec<(usize, Images)>,
    stored: usize,
}

impl StabiliserChain {
    /// The group of the moves on some orbits, unless patience or memory runs out. Searches settle
    /// first the places for which `urgency` is least.
    pub fn new(
        orbits: &[&OrbitAction],
        urgency: impl Fn(usize, usize) -> u32,
        patience: &mut Patience<'_>,
    ) -> Option<Self> {
        Self::build(orbits, &urgency, patience)
    }

    /// [`Self::new`], compiled once for all its callers.
    fn build(
        orbits: &[&OrbitAction],
        urgency: &dyn Fn(usize, usize) -> u32,
        patience: &mut Patience<'_>,
    ) -> Option<Self> {
        let widths: Vec<usize> = orbits.iter().map(|orbit| orbit.width()).collect();
        let places =
            widths.iter().enumerate().flat_map(|(k, &width)| (0..width).map(move |p| (k, p)));
        let mut base: Vec<(usize, usize)> = places.collect();
        base.order_by(|&(orbit, place)| urgency(orbit, place));
        let transversals = vec![Vec::new(); base.len()];
        let mut chain = Self { base, widths, transversals, generators: Vec::new(), stored: 0 };
        let mut mixed = Vec::new();
        for turn in 0..orbits.first().map_or(0, |orbit| orbit.moves()) {
            let images = chain.images(|orbit, place| orbits[orbit].destinations(turn)[place]);
            if chain.add(images.clone(), patience)? {
                mixed.push(images);
            }
        }
        if mixed.is_empty() {
            return Some(chain);
        }
        // Random elements come from product replacement: each step multiplies one of a few
        // generators by another, and a running product by that.
        mixed = mixed.iter().cycle().take(mixed.len() + 10).cloned().collect();
        let (mut product, mut draws, mut passed) = (chain.identity(), Draws::default(), 0);
        for step in 0.. {
            patience.spend(2 * product.len())?;
            let one = draws.below(mixed.len());
            let other = (one + 1 + draws.below(mixed.len() - 1)) % mixed.len();
            mixed[one] = then(&mixed[one], &mixed[other]);
            product = then(&product, &mixed[one]);
            if step >= 10 * mixed.len() {
                passed = if chain.add(product.clone(), patience)? { 0 } else { passed + 1 };
                if passed >= CONVINCING + 2 * mixed.len() {
                    break;
                }
            }
        }
        Some(chain)
    }

    pub(super) fn identity(&self) -> Images {
        (0..self.base.len() as u16).collect()
    }

    /// A permutation of the points, from where it takes each place of each orbit.
    pub(super) fn images(&self, to: impl Fn(usize, usize) -> u16) -> Images {
        let mut points: Vec<Images> = self.widths.iter().map(|&width| vec![0; width]).collect();
        for (&(orbit, place), point) in self.base.iter().zip(0..) {
            points[orbit][place] = point;
        }
        self.base.iter().map(|&(k, place)| points[k][usize::from(to(k, place))]).collect()
    }

    /// The reverse of [`Self::images`].
    fn destinations(&self, images: &[u16]) -> Vec<Vec<u16>> {
        let mut orbits: Vec<Vec<u16>> = self.widths.iter().map(|&width| vec![0; width]).collect();
        for (&(orbit, place), &image) in self.base.iter().zip(images) {
            orbits[orbit][place] = self.base[usize::from(image)].1 as u16;
        }
        orbits
    }

    /// Sifts a permutation, and adds what is left of it. It says whether there was anything.
    fn add(&mut self, mut images: Images, patience: &mut Patience<'_>) -> Option<bool> {
        let count = images.len();
        for point in 0..count {
            let image = usize::from(images[point]);
            if image == point {
                continue;
            }
            let Some(Some([_, back])) = self.transversals[point].get(image) else {
                if self.transversals[point].is_empty() {
                    self.transversals[point] = vec![None; count];
                    self.transversals[point][point] = Some([self.identity(), self.identity()]);
                    self.stored += count * size_of::<[Images; 2]>() / 4;
                }
                self.generators.push((point, images));
                return (0..=point).try_for_each(|k| self.close(k, patience)).map(|()| true);
            };
            patience.spend(count - point)?;
            for image in &mut images[point..] {
                *image = back[usize::from(*image)];
            }
        }
        Some(false)
    }

    /// Extends a point's transversal to wherever the newest generator helps it to go.
    fn close(&mut self, point: usize, patience: &mut Patience<'_>) -> Option<()> {
        let Self { transversals, generators, stored, .. } = self;
        let ways = &mut transversals[point];
        patience.spend(ways.len())?;
        // The products still to try: a known way, by its end, and then a generator, by its number.
        let known = (0..ways.len()).filter(|&end| ways[end].is_some());
        let mut waiting: Vec<(usize, usize)> =
            known.map(|end| (end, generators.len() - 1)).collect();
        while let Some((from, generator)) = waiting.pop() {
            let generator = &generators[generator].1;
            let end = usize::from(generator[from]);
            if ways[end].is_none() {
                *stored += generator.len();
                patience.spend(2 * generator.len()).filter(|()| *stored <= MOST_STORED)?;
                let way = then(&ways[from].as_ref()?[0], generator);
                let back = inverse(&way);
                ways[end] = Some([way, back]);
                let own = (0..generators.len()).filter(|&k| generators[k].0 >= point);
                waiting.extend(own.map(|k| (end, k)));
            }
        }
        Some(())
    }

    /// For each point, how many places it can go to while all before it stay.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        self.transversals.iter().map(|ways| ways.iter().flatten().count().max(1))
    }

    /// A uniformly random permutation, given uniform numbers `below` a limit. It depends only on
    /// those numbers, the group and the order of the points.
    #[cfg(feature = "requests")]
    pub fn random(&self, mut below: impl FnMut(usize) -> usize) -> Vec<Vec<u16>> {
        let mut settled = self.identity();
        for ways in self.transversals.iter().filter(|ways| !ways.is_empty()) {
            let mut choices: Vec<(u16, &Images)> = (ways.iter().zip(&settled))
                .filter_map(|(way, &image)| Some((image, &way.as_ref()?[0])))
                .collect();
            choices.sort_unstable();
            settled = then(choices[below(choices.len())].1, &settled);
        }
        self.destinations(&settled)
    }

    /// How many permutations there are.
    pub fn order(&self) -> f64 {
        self.indices().map(|index| index as f64).product()
    }

    /// Looks for a permutation that `allows(orbit, from, to)` for every place. Only goals with like
    /// pieces need much patience.
    pub fn reach(
        &self,
        allows: impl Fn(usize, usize, usize) -> bool,
        patience: &mut Patience<'_>,
    ) -> Reach {
        let fits = |point: usize, image: u16| {
            let (orbit, place) = self.base[point];
            allows(orbit, place, self.base[usize::from(image)].1)
        };
        let Some(found) = self.extend(0, &self.identity(), &fits, patience) else {
            return if patience.steps == 0 { Reach::Unknown } else { Reach::Never };
        };
        Reach::By(self.destinations(&found))
    }

    /// Completes a permutation that is settled on the points before `point`.
    fn extend(
        &self,
        point: usize,
        settled: &[u16],
        fits: &impl Fn(usize, u16) -> bool,
        patience: &mut Patience<'_>,
    ) -> Option<Images> {
        let Some(ways) = self.transversals.get(point) else {
            return Some(settled.to_vec());
        };
        for via in point..ways.len().max(point + 1) {
            let way = ways.get(via).and_then(Option::as_ref).filter(|_| via != point);
            if (via == point || way.is_some()) && fits(point, settled[via]) {
                patience.spend(settled.len())?;
                let found = match way {
                    Some([way, _]) => self.extend(point + 1, &then(way, settled), fits, patience),
                    None => self.extend(point + 1, settled, fits, patience),
                };
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }
}

impl Problem {
    /// Tells, for any goal, whether the moves can take some orbits of a start to it, with a patience
    /// of `steps` for each.
    pub fn reach(
        &self,
        orbits: &[usize],
        start: &[Labels],
        steps: u64,
        budget: Budget<'_>,
    ) -> impl Fn(usize) -> Reach {
        let allowed = move |goal: usize, k: usize, place: usize| {
            &self.orbits[orbits[k]].goals[goal][usize::from(start[orbits[k]][place])]
        };
        let actions: Vec<&OrbitAction> = orbits.iter().map(|&k| &self.orbits[k].action).collect();
        let urgency = |k, place| allowed(0, k, place).len();
        let chain =
            StabiliserChain::new(&actions, urgency, &mut Patience { steps: u64::MAX, budget });
        move |goal| {
            let allows = |k, from, to| allowed(goal, k, from).contains(to);
            let patience = &mut Patience { steps, budget };
            chain.as_ref().map_or(Reach::Unknown, |chain| chain.reach(allows, patience))
        }
    }
}
