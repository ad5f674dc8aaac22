//! The pruning table of a whole problem, whose distances are exact, and whether it would fit.

use super::abstraction::Abstraction;
use super::orbit_coordinate::{Followed, arrangements};
use super::pruning::MOST_COST;
use super::{
    Budget, Coordinate, Labels, OrbitAction, Patience, Problem, PruningTable, StabiliserChain,
};
use crate::error::{Result, refuse};
use crate::resources::Resources;

/// A table that would take more than this at 4 bits a state gets 2, if its moves allow.
const ROOMY: u64 = 256 << 20;

impl PruningTable {
    /// The table of all that the moves reach from `start`. One that would not fit the memory
    /// allowed is refused at once, in a message that starts with `subject`.
    pub fn exact(
        problem: &Problem,
        start: &[Labels],
        subject: &str,
        resources: &Resources,
    ) -> Result<Self> {
        let dearest = problem.generators.dearest();
        if dearest > MOST_COST {
            refuse!(
                Limit,
                "a zone's moves may count {MOST_COST} at most, and one counts {dearest}"
            );
        }
        let (allowance, least_bits) = (resources.allowance(), if dearest == 1 { 2 } else { 4 });
        let check = |states: f64| {
            if Self::size(states, least_bits) > allowance as f64 {
                let [needed, allowed] =
                    [Self::size(states, least_bits), allowance as f64].map(bytes);
                let states = count(states);
                refuse!(
                    Limit,
                    "{subject} has {states} states, and its table would take {needed}: the memory allowed is {allowed}"
                );
            }
            Ok(())
        };
        let bound = most_states(problem, Budget::untimed(resources));
        resources.work.check()?;
        check(bound)?;
        let whole = Abstraction::uniform(problem, Followed::Whole);
        let coordinate = Coordinate::new(problem, &whole, start, allowance, &resources.work)?;
        check(coordinate.len())?;
        let is_roomy = Self::size(coordinate.len(), 4) <= allowance.min(ROOMY) as f64;
        Self::new(problem, coordinate, if is_roomy { 4 } else { least_bits }, true, resources)
    }

    /// Whether [`Self::exact`] has the memory, if every move counts 1. It builds nothing.
    #[cfg(feature = "requests")]
    pub fn exact_fits(problem: &Problem, resources: &Resources) -> bool {
        let states = most_states(problem, Budget::untimed(resources));
        Self::size(states, 2) <= resources.allowance() as f64
    }
}

/// At most how many states a problem has, without listing any.
pub(crate) fn most_states(problem: &Problem, budget: Budget<'_>) -> f64 {
    /// So few states can just be listed, and so many orbits make too many for any table.
    const FEW_STATES: f64 = 1e6;
    const MANY_ORBITS: usize = 24;
    /// The group of more orbits than this is not worked out as a whole.
    const FEW_ORBITS: usize = 3;
    let counts = problem
        .orbits
        .iter()
        .map(|orbit| arrangements(orbit, &vec![Followed::Whole; orbit.classes.len()]));
    let whole: f64 = counts.clone().product();
    if whole < FEW_STATES || problem.orbits.len() > MANY_ORBITS {
        return whole;
    }
    // A few moves may make far fewer permutations than there are arrangements.
    let patience = &mut Patience { steps: 1 << 29, budget };
    let mut order = |orbits: &[&OrbitAction]| {
        StabiliserChain::new(orbits, |_, _| 0, patience)
            .map_or(f64::INFINITY, |chain| chain.order())
    };
    let apart: f64 = counts
        .zip(&problem.orbits)
        .map(|(count, orbit)| count.min(order(&[&orbit.action])))
        .product();
    let moving: Vec<_> =
        problem.orbits.iter().filter(|orbit| !orbit.is_idle()).map(|orbit| &orbit.action).collect();
    if moving.len() <= FEW_ORBITS { apart.min(order(&moving)) } else { apart }
}

fn count(states: f64) -> String {
    match states {
        ..1e15 => format!("{states:.0}"),
        _ if states.is_finite() => format!("about {states:.2e}"),
        _ => "over 1e308".into(),
    }
}

fn bytes(bytes: f64) -> String {
    let units = ["KiB", "MiB", "GiB", "TiB", "PiB"].into_iter().zip(1..);
    let mut sizes = units.map(|(unit, power)| (bytes / 1024f64.powi(power), unit));
    let found = sizes.find(|&(amount, _)| amount < 1024.0);
    found.map_or_else(
        || format!("{} bytes", count(bytes)),
        |(amount, unit)| format!("{amount:.1} {unit}"),
    )
}
