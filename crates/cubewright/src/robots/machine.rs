//! A robot at work on one size: which turns it can make, and whether those solve every cube.

use std::cmp::Ordering;

use super::design::{Action, Design, LARGEST, Rule};
use super::planner::{ActionPlan, Motion, Planner};
use super::run::Run;
use crate::cube::{Alg, Axis, Face, Metric, Move, MoveSet, OrbitKind, Places, Size, Symmetry};
use crate::error::{Result, refuse};
use crate::notation::moves_centres;
use crate::resources::Resources;
use crate::search::{Budget, Patience, StabiliserChain, flood};
use crate::work::Cancel;
use crate::zones::CubeMoves;

/// The states of the 2×2×2 and of the 3×3×3, less a margin for rounding.
const STATES: [f64; 2] = [3.674e6, 4.325e19];
/// If half turns cost more than this many quarter turns, quarter turns are the nearer metric.
const HALF_TURN: f64 = 1.7;

pub(crate) struct Machine {
    pub(super) planner: Planner,
    /// The turns of the 3×3×3's faces that it can always make.
    pub turns: MoveSet,
    /// The metric that is most like its costs.
    pub metric: Metric,
    /// Whether its costs are just a multiple of the lengths in that.
    pub follows_metric: bool,
}

impl Machine {
    pub(super) fn new(
        design: &Design,
        size: Size,
        depth: Option<usize>,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (name, n) = (&design.name, size.get());
        if design.is_costs && size != Size::THREE {
            refuse!(Usage, "costs are for the 3x3x3, and this is a {size}");
        } else if !(2..=LARGEST).contains(&n) {
            refuse!(Limit, "a robot solves sizes 2 to {LARGEST}, and this is a {size}");
        }
        let depth = depth.or(design.depth).unwrap_or(n / 2).min(n - 1);
        let planner = |on| Planner::new(on, design.states, motions(design, size, depth, on));
        let own = planner(size);
        let turns = match n {
            // A 2×2×2 has no centres by which to name its faces, so it is lent some.
            2 => turns(design, size, &planner(Size::THREE), cancel)?,
            3 => turns(design, size, &own, cancel)?,
            _ => {
                check_cuts(design, depth, &own, cancel)?;
                MoveSet::generated(Size::THREE, face_turns())
            }
        };
        if !design.is_costs && !reaches_all(&turns, size)? {
            refuse!(
                Impossible,
                "{name} cannot solve every {size}: it can turn layers that it cannot then come back \
                 to, however it rotates the cube or moves its parts"
            );
        }
        let mut machine = Self { planner: own, turns, metric: Metric::Htm, follows_metric: false };
        if machine.counts_quarters() {
            machine.metric = Metric::Qtm;
        }
        machine.follows_metric = size == Size::THREE && design.states == 1 && machine.is_even();
        Ok(machine)
    }

    pub fn size(&self) -> Size {
        self.planner.size
    }

    /// The cheapest plan that makes an algorithm's turns, unless one cannot be made.
    pub fn plan(&self, alg: &Alg) -> Option<ActionPlan> {
        self.planner.plan(alg)
    }

    pub fn actions(&self, plan: &ActionPlan) -> Vec<Action> {
        plan.motions.iter().map(|&k| self.planner.motions[usize::from(k)].action.clone()).collect()
    }

    /// The effects of a plan's actions, in order, if each is allowed when it comes.
    pub fn replay(&self, plan: &ActionPlan) -> Option<Alg> {
        let motions = plan.motions.iter().map(|&k| &self.planner.motions[usize::from(k)]);
        motions.clone().try_fold(0, |state, own| own.next[usize::from(state)])?;
        Some(Alg::from_moves(
            self.size(),
            motions.flat_map(|own| own.action.moves.moves()).collect(),
        ))
    }

    /// The price of some face turns of the 3×3×3.
    fn price(&self, turns: impl IntoIterator<Item = Move>) -> Option<u64> {
        let alg = Alg::from_moves(Size::THREE, turns.into_iter().collect());
        Some(self.plan(&alg.resized(self.size()).ok()?)?.price)
    }

    /// Whether a round of half turns costs nearly as much as two of quarter turns, or more.
    fn counts_quarters(&self) -> bool {
        let round = |quarters: [u8; 2]| {
            let turn = |(face, quarters)| Move::from_face(Size::THREE, face, 0, 0, quarters);
            let all = Face::ALL.into_iter().zip(quarters.into_iter().cycle()).map(turn);
            self.price(all.filter(|own| self.turns.moves().any(|able| able == own.by(1))))
        };
        let prices = round([1, 3]).zip(round([2, 2]));
        prices.is_some_and(|(quarters, halves)| halves as f64 > HALF_TURN * quarters as f64)
    }

    /// Whether every turn of a face, or of two opposite faces, has one price for each move that it counts.
    fn is_even(&self) -> bool {
        let (unit, length) =
            (self.price(face_turns().take(1)), |m| self.metric.cost(Size::THREE, m));
        let is_even = |turns: &[Move]| {
            let length: usize = turns.iter().map(|&turn| length(turn)).sum();
            unit.is_some_and(|unit| self.price(turns.iter().copied()) == Some(unit * length as u64))
        };
        let is_opposite = |a: Move, b: Move| a.axis() == b.axis() && a.first() < b.first();
        face_turns()
            .all(|a| is_even(&[a]) && face_turns().all(|b| !is_opposite(a, b) || is_even(&[a, b])))
    }
}

fn face_turns() -> impl Iterator<Item = Move> {
    let turns =
        |face| (1..4).map(move |quarters| Move::from_face(Size::THREE, face, 0, 0, quarters));
    Face::ALL.into_iter().flat_map(turns)
}

/// The actions that fit a size, as they would act on the same layers of a cube of size `on`.
fn motions(design: &Design, size: Size, depth: usize, on: Size) -> Vec<Motion> {
    let motion = |rule: &Rule, layers: usize| {
        let deepened =
            |turn: Move| match (turn.width(), turn.first(), turn.first().cmp(&size.mirror(0))) {
                (1, 0, _) => Move::block(turn.axis(), 0, layers - 1, turn.quarters()),
                (1, last, Ordering::Equal) => {
                    Move::block(turn.axis(), last + 1 - layers, last, turn.quarters())
                }
                _ => turn,
            };
        let moves = Alg::from_moves(size, rule.effect(size).ok()?.moves().map(deepened).collect());
        let (run, rotation) = Run::of_action(&moves.resized(on).ok()?)?;
        let (action, layers) = (rule.name.clone(), Some(layers).filter(|&layers| layers > 1));
        let action = Action { action, amount: rule.amount, layers, cost: rule.cost, moves };
        let price = (rule.cost * 1e6).round() as u64;
        Some(Motion { action, price, run, rotation, next: rule.next.clone() })
    };
    let depths = |rule: &Rule| 1..=if rule.is_deep { depth } else { 1 };
    let of_rule = |rule| depths(rule).filter_map(move |layers| motion(rule, layers));
    design.rules.iter().flat_map(of_rule).collect()
}

/// The face turns that a robot can make wherever its actions have left it. It is refused if all that it
/// can ever make are too few.
fn turns(design: &Design, size: Size, planner: &Planner, cancel: &Cancel) -> Result<MoveSet> {
    let of_centres = |own: &Motion| {
        let moves = own.action.moves.resized(Size::THREE).expect("the motion was made so");
        Symmetry::of_moves(moves.moves().filter(|&turn| moves_centres(Size::THREE, turn)))
    };
    let rotations = Vec::from_iter(planner.motions.iter().map(of_centres));
    let mut poses = vec![(Symmetry::IDENTITY, 0u8)];
    flood(poses.clone(), &vec![1; rotations.len()], |&(holding, state), k, _| {
        let next = (holding.then(rotations[k]), planner.motions[k].next[usize::from(state)]?);
        (!poses.contains(&next)).then(|| poses.push(next)).map(|()| next)
    });
    let (mut always, mut ever) = (Vec::new(), Vec::new());
    for turn in face_turns() {
        let mut count = 0;
        for &(holding, state) in &poses {
            cancel.check()?;
            let seen = Alg::from_moves(Size::THREE, vec![holding.map_move(Size::THREE, turn)]);
            count += usize::from(planner.can_make(state, Run::of(&seen.shears().0)));
        }
        always.extend((count == poses.len()).then_some(turn));
        ever.extend((count > 0).then_some(turn));
    }
    let [always, ever] = [always, ever].map(|own| MoveSet::generated(Size::THREE, own.into_iter()));
    if !design.is_costs && !reaches_all(&ever, size)? {
        let only = if ever.moves().len() == 0 { "no face".into() } else { format!("only {ever}") };
        refuse!(Impossible, "{} cannot solve every {size}: it can turn {only}", design.name);
    }
    Ok(always)
}

/// Whether some face turns make every state of the 2×2×2, or else of the 3×3×3.
fn reaches_all(turns: &MoveSet, size: Size) -> Result<bool> {
    if [0, face_turns().count()].contains(&turns.moves().len()) {
        return Ok(turns.moves().len() > 0);
    }
    let (moves, has_edges) = (CubeMoves::new(turns.clone(), Metric::Htm)?, size != Size::TWO);
    let counts = |places: &Places| {
        places.orbit.is_some_and(|orbit| has_edges || orbit.kind() == OrbitKind::Corner)
    };
    let orbits = Places::of_pieces(Size::THREE).filter(counts);
    let actions = Vec::from_iter(orbits.map(|places| moves.action(places)));
    let resources = Resources::default();
    let budget = Budget::untimed(&resources);
    let patience = &mut Patience { steps: u64::MAX, budget };
    let chain = StabiliserChain::new(&Vec::from_iter(&actions), |_, _| 0, patience);
    Ok(chain.is_some_and(|chain| chain.order() > STATES[usize::from(has_edges)]))
}

/// Refuses a robot that cannot always slip each cut of a big cube.
fn check_cuts(design: &Design, depth: usize, planner: &Planner, cancel: &Cancel) -> Result<()> {
    let (name, size) = (&design.name, planner.size);
    for state in 0..design.states as u8 {
        for (axis, cut) in Axis::ALL.into_iter().flat_map(|a| (1..size.get()).map(move |c| (a, c)))
        {
            cancel.check()?;
            if planner.can_make(state, Run { axis, shears: 1 << (2 * (cut - 1)) }) {
                continue;
            }
            let (layers, half) = (cut.min(size.get() - cut), size.get() / 2);
            if layers > depth && design.rules.iter().any(|rule| rule.is_deep) {
                refuse!(
                    Impossible,
                    "{name} cannot solve every {size}: it must grip {half} layers, and grips {depth}. \
                     If it can, give `depth={half}`"
                );
            }
            let face = if layers == cut { axis.face() } else { axis.face().opposite() };
            let turn = Alg::from_moves(size, vec![Move::from_face(size, face, 0, layers - 1, 1)]);
            refuse!(Impossible, "{name} cannot solve a {size} here: it cannot always turn {turn}");
        }
    }
    Ok(())
}
