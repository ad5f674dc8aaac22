//! The few moves that give every orbit the parity that a permutation asks for, after which
//! 3-cycles can do the rest. Where there are none, this says why, and what would mend that.

use super::cases::Cases;
use crate::cube::{
    Alg, Axis, Face, Mapping, Move, Orbit, OrbitKind, PLACES, Permutation, Places, Symmetry,
    composed, cycling, twisting,
};
use crate::error::{Result, refuse};
use crate::notation::{Naming, alphabetical};
use crate::search::flood;
use crate::sorting::OrderBy;

/// The most skeletons that are handed to the search.
const MOST: usize = 48;
/// On bigger cubes, trying every swap as a skeleton takes longer than it is worth.
const LARGEST_FOR_SWAPS: usize = 16;
/// About the moves that it takes to send one piece home, and to twist one true centre.
const PIECE_COST: usize = 3;
const TWIST_COST: usize = 5;

const MOST_ORBITS: usize = 2000;

/// Refuses work in more orbits than insertion can serve.
pub(super) fn check_orbits(count: usize) -> Result<()> {
    if count > MOST_ORBITS {
        refuse!(
            Limit,
            "this would take work in {count} orbits, over the limit of {MOST_ORBITS}: solve to a target instead"
        );
    }
    Ok(())
}

/// Some moves, and what is left of the goal after them.
pub(super) struct Skeleton {
    pub alg: Alg,
    pub rest: Permutation,
}

impl Skeleton {
    fn new(goal: &Permutation, moves: Vec<Move>) -> Self {
        let alg = Alg::from_moves(goal.size(), moves);
        Self { rest: Permutation::of(&alg.inverse()).then(goal), alg }
    }

    /// The orbits that 3-cycles cannot finish, each with the least change that would let them.
    fn obstructions(&self, centres_are_free: bool) -> Vec<Obstruction> {
        let mut obstructions = Vec::new();
        for (places, _) in
            self.rest.mappings().filter(|(places, _)| !(centres_are_free && places.is_centre()))
        {
            let twist: usize = self.rest.twists(places.orbit).iter().map(|piece| piece.1).sum();
            let excess = twist % if places.orbit.is_some() { places.ways() } else { 2 };
            obstructions.extend(self.rest.is_odd(places.orbit).then_some(Obstruction::Odd(places)));
            obstructions.extend((excess > 0).then_some(Obstruction::Twisted(places, excess)));
        }
        obstructions
    }
}

#[derive(Clone, Copy)]
enum Obstruction {
    Odd(Places),
    Twisted(Places, usize),
}

impl Obstruction {
    /// The swap or twist that mends it, on pieces that the goal leaves alone if there are any.
    fn remedy(self, goal: &Permutation) -> (Places, Mapping) {
        let (Self::Odd(places) | Self::Twisted(places, _)) = self;
        let mapping = goal.mapping(places);
        let mut order: Vec<usize> = alphabetical().collect();
        order.order_by(|&place| usize::from(mapping[place]) != place);
        let first = order[0];
        let is_other_piece = |&place: &usize| places.round(first).all(|mate| mate != place);
        let second = order.into_iter().find(is_other_piece).expect("an orbit has several pieces");
        match self {
            Self::Odd(_) => (places, cycling(places, &[first, second])),
            Self::Twisted(_, excess) => (places, twisting(places, first, places.ways() - excess)),
        }
    }

    fn reason(self, goal: &Permutation) -> String {
        match self {
            Self::Odd(places) if goal.is_odd(places.orbit) => {
                format!("{places} would have odd parity on its own")
            }
            Self::Odd(places) => {
                format!("the parity of the other orbits needs {places} to be odd too")
            }
            Self::Twisted(places, excess) => match places.kind() {
                None => "the twist of the true centres must have the parity of the corners".into(),
                Some(OrbitKind::Midge) => "an odd number of midges would flip".into(),
                _ => format!("the corners would twist by {excess}/3 of a turn in all"),
            },
        }
    }
}

/// The best skeletons for a goal. With free centres, those need only end on the right faces.
/// `swaps` gives algorithms that exchange two pieces of an orbit of corners or wings.
pub(super) fn skeletons(
    goal: &Permutation,
    centres_are_free: bool,
    naming: Naming,
    swaps: impl FnOnce(Orbit) -> Result<Cases>,
) -> Result<Vec<Skeleton>> {
    let size = goal.size();
    let holdings = holdings(goal)?;
    let odd = |kind| -> Vec<usize> {
        let is_odd = |orbit: &Orbit| orbit.kind() == kind && goal.is_odd(Some(*orbit));
        goal.orbits().flatten().filter(is_odd).map(Orbit::column).collect()
    };
    let (mut corners, wings) = (odd(OrbitKind::Corner), odd(OrbitKind::Wing));
    // Odd corners make orbits of centres odd all over the cube. A goal that names few orbits lacks
    // those, so it is judged with even corners, which refuses it without listing them all.
    if !corners.is_empty() && size.area() / 4 > MOST_ORBITS {
        if centres_are_free || goal.orbits().count() > MOST_ORBITS / 2 {
            check_orbits(size.area() / 4)?;
        }
        corners.clear();
    }
    // A quarter turn of a layer changes the parity of the corners or wings at its depth.
    let skeleton = |holding: &[Move], depths: &[usize], variant: usize| {
        let turn = |&depth: &usize| {
            Move::from_face(size, Face::ALL[variant / 2], depth, depth, 1 + 2 * (variant % 2) as u8)
        };
        Skeleton::new(goal, holding.iter().copied().chain(depths.iter().map(turn)).collect())
    };
    let depths = [corners.as_slice(), &wings].concat();
    let obstructions =
        |depths: &[usize]| skeleton(&holdings[0], depths, 0).obstructions(centres_are_free);
    let own = obstructions(&depths);
    if !own.is_empty() {
        // It may take less to make the corners or the wings even than to make the centres follow them.
        let fewest = [obstructions(&[]), obstructions(&corners), obstructions(&wings), own]
            .into_iter()
            .rev()
            .min_by_key(Vec::len);
        return refusal(goal, &fewest.unwrap_or_default(), naming);
    }
    // Each of the six faces, either way.
    let variants = if depths.is_empty() { 1 } else { 12 };
    let all = holdings
        .iter()
        .flat_map(|holding| (0..variants).map(|variant| skeleton(holding, &depths, variant)));
    let mut all: Vec<Skeleton> = all.take(16 * MOST).collect();
    // A swap changes the same parities as that quarter turn, and disturbs far less.
    if let Some((&depth, others)) = depths.split_first().filter(|_| size.get() <= LARGEST_FOR_SWAPS)
    {
        let mut swaps: Vec<Alg> =
            swaps(Orbit::at(size, 0, depth))?.into_values().flatten().collect();
        swaps.order_by(|swap| swap.moves().collect::<Vec<Move>>());
        let after_holding =
            |swap: &Alg| holdings[0].iter().copied().chain(swap.moves()).collect::<Vec<Move>>();
        all.extend(swaps.iter().map(|swap| skeleton(&after_holding(swap), others, 0)));
    }
    let estimate = |skeleton: &Skeleton| {
        let left = |(places, homes): (Places, Mapping)| {
            let look = |place: usize| {
                if centres_are_free && places.is_centre() { place / 4 } else { place }
            };
            let wrong =
                (0..PLACES).filter(|&place| look(homes[place].into()) != look(place)).count()
                    / places.ways();
            wrong * if places.orbit.is_some() { PIECE_COST } else { TWIST_COST }
        };
        skeleton.alg.moves().len() + skeleton.rest.mappings().map(left).sum::<usize>()
    };
    all.order_by(estimate);
    // The search does not see the true centres, so its starts must not leave more of them to twist.
    let twisted = |skeleton: &Skeleton| {
        let twists = skeleton.rest.centre_twists();
        twists.iter().filter(|&&twist| twist > 0 && !centres_are_free).count()
    };
    let allowed = twisted(&all[0]);
    all.retain(|skeleton| twisted(skeleton) <= allowed);
    all.truncate(MOST);
    Ok(all)
}

fn refusal<T>(goal: &Permutation, obstructions: &[Obstruction], naming: Naming) -> Result<T> {
    const SHOWN: usize = 3;
    let mut addition = Permutation::identity(goal.size());
    for (places, remedy) in obstructions.iter().map(|obstruction| obstruction.remedy(goal)) {
        addition.set(places, composed(&addition.mapping(places), &remedy));
    }
    let mut reasons: Vec<String> =
        obstructions.iter().take(SHOWN).map(|obstruction| obstruction.reason(goal)).collect();
    reasons.extend(
        (obstructions.len() > SHOWN).then(|| format!("and so on, in {} ways", obstructions.len())),
    );
    let (reasons, whole) = (reasons.join("; "), goal.then(&addition));
    let overlaps = addition.mappings().any(|(places, extra)| {
        let own = goal.mapping(places);
        (0..PLACES)
            .any(|place| usize::from(extra[place]) != place && usize::from(own[place]) != place)
    });
    let addition = match overlaps {
        false => addition.written(naming).to_string(),
        true => format!(
            "{} afterwards, which makes {}",
            addition.written(naming),
            whole.written(naming)
        ),
    };
    refuse!(
        Impossible,
        "no algorithm does only this: {reasons}. The smallest addition is {addition}"
    )
}

/// Short sequences of middle slices that take the true centres to their faces, the shortest first.
fn holdings(goal: &Permutation) -> Result<Vec<Vec<Move>>> {
    let mapping = goal.mapping(Places::centres(goal.size()));
    let fits = |rotation: Symmetry| {
        let goes_to = |face: Face| mapping[4 * face as usize] / 4;
        Face::ALL.into_iter().all(|face| rotation.map_face(face) as u8 == goes_to(face))
    };
    let Some(middle) = goal.size().middle().filter(|_| !fits(Symmetry::IDENTITY)) else {
        return Ok(vec![Vec::new()]);
    };
    if !Symmetry::rotations().any(fits) {
        refuse!(
            Impossible,
            "the true centres are fixed to each other, so they move only as in a rotation of the cube"
        );
    }
    // Four turns reach every rotation. Every way is wanted, so none is dropped as a repeat.
    let (costs, mut found) = ([1; 9], Vec::new());
    flood(vec![(Vec::<Move>::new(), Symmetry::IDENTITY)], &costs, |(path, rotation), k, length| {
        let turn = Move::layer(Axis::ALL[k / 3], middle, 1 + k as u8 % 3);
        if length > 4 || path.last().is_some_and(|last| last.axis() == turn.axis()) {
            return None;
        }
        let (path, rotation) =
            ([&path[..], &[turn]].concat(), rotation.then(Symmetry::of_move(turn)));
        found.extend(fits(rotation).then(|| path.clone()));
        Some((path, rotation))
    });
    Ok(found)
}
