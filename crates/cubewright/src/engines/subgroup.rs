//! Short solutions of the 3×3×3 in any set of moves, however large its group.
//!
//! It is the two-phase method on the general search. The second phase keeps the moves about one
//! axis and the half turns. The first takes every sticker to where those could bring it home; some
//! cubes that look so are still outside their group, and the Schreier–Sims method tells which.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Race, Resources};
use crate::cube::{Axis, Mapping, MoveSet, PLACES, Puzzle, UNMOVED};
use crate::error::{Error, Result};
use crate::platform::simd::members;
use crate::search::{
    Budget, DEEPEST, Heuristic, IdaStar, OrbitAction, Patience, Reach, StabiliserChain,
};
use crate::zones::{CubeMoves, Labeller, REACH_STEPS, StickerGoals, range_masks};

/// A group with no more states than this is searched in one phase.
const SMALL: f64 = 2e9;
/// An axis is used if its larger phase has at most this many times the states of the best axis's.
const WORST_RATIO: f64 = 30.0;

pub(crate) struct Subgroup {
    /// The goal that was chosen: the kind of each sticker is the place that it must go to.
    goal: StickerGoals,
    moves: CubeMoves,
    actions: Vec<OrbitAction>,
    /// For each axis, the search of its first phase, and its second.
    axes: Vec<(IdaStar, SecondPhase)>,
}

struct SecondPhase {
    moves: CubeMoves,
    heuristic: Arc<Heuristic>,
    labeller: Labeller,
    chain: StabiliserChain,
}

/// The chain of some orbits. It fails only if the work is cancelled.
fn chain(
    actions: &[OrbitAction],
    urgency: impl Fn(usize, usize) -> u32,
    budget: Budget<'_>,
) -> Result<StabiliserChain> {
    let patience = &mut Patience { steps: u64::MAX, budget };
    let chain = StabiliserChain::new(&actions.iter().collect::<Vec<_>>(), urgency, patience);
    chain.ok_or_else(Error::interrupted)
}

/// Where the group can take each sticker so that all end within their masks, if a way is found.
fn way(
    chain: &StabiliserChain,
    mask: impl Fn(usize, usize) -> u32,
    budget: Budget<'_>,
) -> Option<Vec<Mapping>> {
    let patience = &mut Patience { steps: 3 * REACH_STEPS, budget };
    let Reach::By(orbits) =
        chain.reach(|orbit, from, to| mask(orbit, from) >> to & 1 == 1, patience)
    else {
        return None;
    };
    Some(orbits.iter().map(|places| std::array::from_fn(|k| places[k] as u8)).collect())
}

impl Subgroup {
    /// The phases for a puzzle, unless one will do or no way to its goal is known.
    pub fn new(puzzle: &Puzzle, moves: &CubeMoves, resources: &Resources) -> Result<Option<Self>> {
        let (wanted, budget) = (StickerGoals::of_puzzle(puzzle)?, Budget::untimed(resources));
        let actions_of = |moves: &CubeMoves| -> Vec<OrbitAction> {
            wanted.orbits.iter().map(|&places| moves.action(places)).collect()
        };
        // The true centres are the first orbit. Their twists count only on a supercube.
        let is_supercube = puzzle.centres.is_some();
        let order = |actions: &[OrbitAction]| {
            chain(&actions[usize::from(!is_supercube)..], |_, _| 0, budget)
                .map(|chain| chain.order())
        };
        let actions = actions_of(moves);
        let whole = order(&actions)?;
        if whole <= SMALL {
            return Ok(None);
        }
        let all =
            chain(&actions, |orbit, place| wanted.goals[0][orbit][place].count_ones(), budget)?;
        let Some(kinds) =
            wanted.goals.iter().find_map(|goal| way(&all, |k, place| goal[k][place], budget))
        else {
            return Ok(None);
        };
        let goal = StickerGoals::exact(wanted.orbits.clone(), kinds, is_supercube);
        let solved = StickerGoals::exact(wanted.orbits.clone(), vec![UNMOVED; 3], is_supercube);

        let mut axes = Vec::new();
        for axis in Axis::ALL {
            let kept = moves.set.moves().filter(|turn| turn.axis() == axis || turn.quarters() == 2);
            let inner = CubeMoves::new(MoveSet::generated(puzzle.size, kept), moves.metric)?;
            let (inner_actions, mut near) = (actions_of(&inner), goal.clone());
            for (masks, ranges) in
                near.goals[0].iter_mut().zip(inner_actions.iter().map(range_masks))
            {
                *masks = masks.map(|mask| members(mask).fold(0, |all, place| all | ranges[place]));
            }
            let part = order(&inner_actions)?;
            if part < whole
                && let Some((first, _, start)) = near.problem(moves, true)
                && let Some((second, labeller, _)) = solved.problem(&inner, false)
            {
                let first = IdaStar::new(Heuristic::shared(first, resources)?, start);
                let heuristic = Heuristic::shared(second, resources)?;
                let chain = chain(&inner_actions, |orbit, _| u32::from(orbit == 0), budget)?;
                let second = SecondPhase { moves: inner, heuristic, labeller, chain };
                // An axis is as slow as its larger phase.
                axes.push((part.max(whole / part), (first, second)));
            }
        }
        let most = WORST_RATIO * axes.iter().map(|axis| axis.0).fold(f64::MAX, f64::min);
        let axes: Vec<_> =
            axes.into_iter().filter(|axis| axis.0 <= most).map(|axis| axis.1).collect();
        Ok((!axes.is_empty()).then(|| Self { goal, moves: moves.clone(), actions, axes }))
    }

    /// Offers ever shorter solutions until the race is over.
    pub fn solve(mut self, race: &Race<'_>, resources: &Resources) -> Result<()> {
        let mut axes = std::mem::take(&mut self.axes);
        for length in (0..DEEPEST).take_while(|&length| length < race.to_beat()) {
            for (first, second) in &mut axes {
                let mut ended = Ok(());
                let flow = first.at(
                    length,
                    Budget { resources, deadline: race.stop_time() },
                    &mut |path| {
                        ended = self.finish(second, (path, length), race, resources);
                        if ended.is_err() || race.is_over() {
                            ControlFlow::Break(())
                        } else {
                            ControlFlow::Continue(())
                        }
                    },
                )?;
                if flow.is_break() || race.is_over() {
                    return ended;
                }
            }
        }
        Ok(())
    }

    /// Offers a first phase of some length with its shortest second, if that beats the best.
    fn finish(
        &self,
        second: &SecondPhase,
        (path, length): (&[u16], usize),
        race: &Race<'_>,
        resources: &Resources,
    ) -> Result<()> {
        // A first phase that ends in a move of the second was already tried without that move.
        let last = path.last().map(|&turn| self.moves.moves[usize::from(turn)]);
        if last.is_some_and(|turn| second.moves.moves.contains(&turn)) {
            return Ok(());
        }
        let mut kinds = self.goal.kinds.clone();
        for (kinds, action) in kinds.iter_mut().zip(&self.actions) {
            for &turn in path {
                let before: [u8; PLACES] = *kinds;
                action.carry(turn.into(), &before, kinds);
            }
        }
        let budget = || Budget { resources, deadline: race.stop_time() };
        let mask = |k: usize, place: usize| self.goal.goals[0][k][usize::from(kinds[k][place])];
        let Some(start) =
            way(&second.chain, mask, budget()).and_then(|_| second.labeller.labels(&kinds))
        else {
            return Ok(());
        };
        let mut search = IdaStar::new(second.heuristic.clone(), start);
        for rest in (0..DEEPEST).take_while(|rest| length + rest < race.to_beat()) {
            let flow = search.at(rest, budget(), &mut |end| {
                if let Ok(both) = self.moves.alg(path).then(&second.moves.alg(end)) {
                    race.offer_as_it_is(both.merged());
                }
                ControlFlow::Break(())
            })?;
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{Metric, Places, Size};

    #[test]
    fn subgroups_have_their_published_orders() {
        let resources = Resources::default();
        let budget = Budget::untimed(&resources);
        for (moves, order) in [
            ("R U", 73_483_200.0),
            ("U2 D2 R2 L2 F2 B2", 663_552.0),
            ("R U F", 170_659_735_142_400.0),
            ("U D R2 L2 F2 B2", 19_508_428_800.0),
            ("U R F L B", 43_252_003_274_489_856_000.0),
        ] {
            let set =
                CubeMoves::new(MoveSet::parse(moves, Size::THREE).unwrap(), Metric::Htm).unwrap();
            let orbits: Vec<_> = Places::all(Size::THREE).skip(1).map(|p| set.action(p)).collect();
            let chain = chain(&orbits[..2], |_, _| 0, budget).unwrap();
            assert!((chain.order() / order - 1.0).abs() < 1e-12, "{moves}: {}", chain.order());
        }
    }
}
