//! The cases that short commutators do not serve: twists, flips, swaps and a few 3-cycles.
//!
//! Each kind is searched on a small cube. Sweeps of templates give the seeds, setups spread them
//! over every case, and the results are carried to the size and the orbit that were asked for.

use super::Cycler;
use super::cases::{CaseSearch, Cases};
use crate::cube::{
    Alg, Mapping, Metric, Move, Orbit, OrbitKind, Permutation, Places, Shape, Size, UNMOVED,
    inverted,
};
use crate::error::Result;
use crate::notation::Template;
use crate::resources::Resources;
use crate::sorting::OrderBy;
use crate::templates::{Domain, Finder, Goal};

/// Exchanges the wings of two opposite edges, and keeps every centre on its face.
const EDGE_SWAP: &str = "[X2 MX2 Y2 MY2 Z2: MX2]";

fn size(n: usize) -> Size {
    Size::new(n).expect("the small cubes are within the limit")
}

/// The algorithms of some templates that meet a goal.
fn sweep(cycler: &Cycler, domain: Domain, templates: &[Template], goal: &Goal) -> Result<Vec<Alg>> {
    let terms = (Metric::default_for(goal.size()), None);
    Ok(Finder::new().domain(domain).sweep(templates, goal, terms, &cycler.resources.work)?.algs)
}

/// The cheapest algorithms for every case of a shape other than a 3-cycle, which `places` can make.
pub(super) fn search(cycler: &Cycler, places: Places, shape: Shape) -> Result<Cases> {
    let cycler = &Cycler { time: None, centres_are_free: false, ..cycler.clone() };
    let Some(orbit) = places.orbit else {
        return Ok(stretched(&*centre_twists(cycler)?, places.size));
    };
    if (orbit.kind(), shape) == (OrbitKind::Corner, Shape::Swap) {
        return Ok(stretched(&corner_swaps(cycler, places.size)?, places.size));
    }
    // The 7×7×7 has a middle, and a slice that the orbit does not use.
    let (column, set) = match shape {
        Shape::Twist => (0, "twists"),
        Shape::Flip => (3, "flips"),
        _ => (1, "parity"),
    };
    let model = Orbit::at(size(7), 0, column);
    let goal = Goal::any(model.size(), Some(model), shape)?;
    let mut seeds = sweep(cycler, Domain::Quarters, &Template::set(set)?, &goal)?;
    let allows = |alg: &Alg| shape != Shape::Swap || goal.is_met_by(&Permutation::of(alg));
    let spread =
        CaseSearch { allows: &allows, ..CaseSearch::new(model.into(), cycler.metric, model) };
    let work = &cycler.resources.work;
    if shape != Shape::Swap {
        // Two 3-cycles that cancel into each other are sometimes shorter than any template.
        let mut cases: Vec<Mapping> = spread.run(seeds.clone(), work)?.into_keys().collect();
        cases.sort_unstable();
        for case in cases {
            let alg = cycler.solve(&Permutation::within(model.into(), case))?;
            seeds.extend(Some(alg).filter(|alg| alg.moves().all(|turn| turn.width() == 1)));
        }
    }
    let carry = |(case, algs): (Mapping, Vec<Alg>)| {
        Ok((case, algs.iter().map(|alg| alg.moved(model, orbit)).collect::<Result<_>>()?))
    };
    spread.run(seeds, work)?.into_iter().map(carry).collect()
}

/// 3-cycles from longer commutators, which beat a setup to one of eight moves for some corners.
pub(super) fn long_commutators(cycler: &Cycler, orbit: Orbit) -> Result<Vec<Alg>> {
    if orbit.kind() != OrbitKind::Corner {
        return Ok(Vec::new());
    }
    let diagonal: Template = "[X2, [Y Z2: Y']]".parse()?;
    let templates = ["[X Y: Z2] [Y X: Z2]".parse()?, diagonal.inverse(), diagonal];
    let goal = Goal::any(Size::THREE, Some(Orbit::corners(Size::THREE)), Shape::Cycle)?;
    let found = sweep(cycler, Domain::Quarters, &templates, &goal)?;
    found.iter().map(|alg| alg.resized(orbit.size())).collect()
}

/// An algorithm that twists the true centres in this way, or none if they are not to twist.
pub(super) fn centre_twist(cycler: &Cycler, size: Size, twists: &Mapping) -> Result<Option<Alg>> {
    if *twists == UNMOVED {
        return Ok(None);
    }
    // The answer is all but finished, so a cancellation must not lose it.
    let mut cycler = cycler.clone();
    cycler.resources.work.cancel = Default::default();
    Ok(centre_twists(&cycler)?.get(twists).map(|algs| stretch(&algs[0], size)))
}

/// The twists of the 3×3×3's centres. On a bigger cube, each face becomes all the layers up to the middle.
fn centre_twists(cycler: &Cycler) -> Result<std::sync::Arc<Cases>> {
    let (metric, Resources { cache, work, .. }) = (cycler.metric, &cycler.resources);
    cache.shared(format!("centre-twists-{metric}"), work, || {
        let goal = Goal::any(Size::THREE, None, Shape::Twist)?;
        let seeds = sweep(cycler, Domain::Halves, &Template::set("centre-twists")?, &goal)?;
        work.check()?;
        let (places, midges) = (Places::centres(Size::THREE), Orbit::at(Size::THREE, 0, 1));
        let spread = CaseSearch { keep: 12, ..CaseSearch::new(places, metric, midges) };
        let mut seeds = Vec::from_iter(spread.run(seeds, work)?);
        seeds.order_by(|own| own.0);
        let seeds = seeds.into_iter().flat_map(|own| own.1);
        CaseSearch { joins: true, keep: 4, ..spread }.run(seeds.collect(), work)
    })
}

/// Swaps of two corners and two whole edges, followed on big cubes by a swap back of the wings.
fn corner_swaps(cycler: &Cycler, real: Size) -> Result<Cases> {
    let small = size(real.get().min(4 + real.get() % 2));
    let corners = Orbit::corners(small);
    let spread = |orbit: Orbit, seeds| {
        CaseSearch::new(orbit.into(), cycler.metric, corners).run(seeds, &cycler.resources.work)
    };
    let three = Size::THREE;
    let goal = Goal::any(three, Some(Orbit::corners(three)), Shape::Swap)?;
    let found = sweep(cycler, Domain::Quarters, &Template::set("corner-swaps")?, &goal)?;
    let edges = Places::from(Orbit::at(three, 0, 1));
    let swaps =
        found.iter().filter(|alg| Shape::Swap.fits(edges, &Permutation::of(alg).mapping(edges)));
    let mut seeds: Vec<Alg> = swaps.map(|alg| alg.resized(small)).collect::<Result<_>>()?;
    if small.get() > 3 {
        let wings = Orbit::at(small, 0, 1);
        let goal = Goal::any(small, Some(wings), Shape::DoubleSwap)?.by_colour();
        let repairs =
            spread(wings, sweep(cycler, Domain::Quarters, &[EDGE_SWAP.parse()?], &goal)?)?;
        let mut joined = Vec::new();
        for swap in spread(corners, seeds)?.into_values().flatten() {
            let undoing = inverted(&Permutation::of(&swap).mapping(wings.into()));
            for repair in repairs.get(&undoing).into_iter().flatten() {
                joined.extend([swap.then(repair)?, repair.then(&swap)?]);
            }
        }
        seeds = joined;
    }
    spread(corners, seeds)
}

fn stretched(cases: &Cases, to: Size) -> Cases {
    let all = |algs: &[Alg]| algs.iter().map(|alg| stretch(alg, to)).collect();
    cases.iter().map(|(case, algs)| (*case, all(algs))).collect()
}

/// Carries an algorithm to a bigger cube of the same parity, by thickening the two layers that
/// are next to its middle.
fn stretch(alg: &Alg, to: Size) -> Alg {
    let (n, growth) = (alg.size().get(), (to.get() - alg.size().get()) / 2);
    let cut =
        |cut: usize| cut + growth * (usize::from(cut >= n / 2) + usize::from(cut > n.div_ceil(2)));
    let block = |turn: Move| {
        Move::block(turn.axis(), cut(turn.first()), cut(turn.last() + 1) - 1, turn.quarters())
    };
    Alg::from_moves(to, alg.moves().map(block).collect())
}
