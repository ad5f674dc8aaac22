//! The cheapest of all solutions, by a search in the robot's actions from both ends.
//!
//! A node is the robot's state and the cube as the robot sees it, with its colours renamed the standard
//! way. So a cube is solved in just one way, however it is held.

use super::machine::Machine;
use super::planner::ActionPlan;
use crate::cube::{Alg, Face, State, Symmetry, turn_labels};
use crate::search::{CheapestFirst, Reached};
use crate::work::Cancel;

/// Three bits for each of up to 54 stickers, and in the last byte, the robot's state.
type Node = [u64; 3];
const STICKERS_A_WORD: usize = 18;
const STATE_SHIFT: u32 = 56;

/// One direction of the search.
struct Side {
    search: CheapestFirst<Node>,
    /// For each motion, the place from which it fills each place.
    sources: Vec<Vec<u8>>,
    /// For each state, the motions from it, each with the state that follows.
    allowed: Vec<Vec<(u16, u8)>>,
}

struct Packing {
    anchors: [usize; 2],
    /// For the colours at the anchors, the standard name of each colour.
    names: [[[u8; 6]; 6]; 6],
}

impl Packing {
    fn pack(&self, colours: &[u8], sources: &[u8], state: u8) -> Node {
        let [down, back] = self.anchors.map(|k| usize::from(colours[usize::from(sources[k])]));
        let (names, mut node) = (&self.names[down][back], [0, 0, u64::from(state) << STATE_SHIFT]);
        for (word, sources) in node.iter_mut().zip(sources.chunks(STICKERS_A_WORD)) {
            let name = |&source: &u8| u64::from(names[usize::from(colours[usize::from(source)])]);
            *word |= sources.iter().rev().fold(0, |word, source| word << 3 | name(source));
        }
        node
    }

    fn colours(node: Node) -> [u8; 3 * STICKERS_A_WORD] {
        std::array::from_fn(|k| {
            (node[k / STICKERS_A_WORD] >> (3 * (k % STICKERS_A_WORD))) as u8 & 7
        })
    }
}

/// Looks for a cheaper solution than `best` of a cube of size 2 or 3, which is given by any solution.
/// It says whether `best` is then the cheapest of all, which it may not know after `most` nodes.
pub(crate) fn cheapest_of_all(
    machine: &Machine,
    solution: &Alg,
    best: &mut Option<ActionPlan>,
    most: usize,
    cancel: &Cancel,
) -> bool {
    let (planner, size) = (&machine.planner, machine.size());
    let mut packing = Packing { anchors: State::anchors(size), names: Default::default() };
    for rotation in Symmetry::rotations() {
        let [down, back] =
            [Face::D, Face::B].map(|face| rotation.inverse().map_face(face) as usize);
        packing.names[down][back] = Face::ALL.map(|face| rotation.map_face(face) as u8);
    }
    let places = Vec::from_iter(0..size.stickers() as u8);
    let sources = |alg: &Alg| {
        let mut sources = places.clone();
        turn_labels(size, &mut sources, alg.moves());
        sources
    };
    let (effects, solved) =
        (planner.motions.iter().map(|own| &own.action.moves), State::solved(size).labels());
    let mut before = vec![Vec::new(); planner.allowed.len()];
    for (allowed, state) in planner.allowed.iter().zip(0..) {
        allowed.iter().for_each(|&(k, next)| before[usize::from(next)].push((k, state)));
    }
    let goals = (0..before.len() as u8).map(|state| packing.pack(&solved, &places, state));
    let mut sides = [
        Side {
            search: CheapestFirst::new([packing.pack(&solved, &sources(&solution.inverse()), 0)]),
            sources: effects.clone().map(sources).collect(),
            allowed: planner.allowed.clone(),
        },
        Side {
            search: CheapestFirst::new(goals),
            sources: effects.map(|own| sources(&own.inverse())).collect(),
            allowed: before,
        },
    ];
    loop {
        let [forward, backward] = &mut sides;
        let to_beat = |best: &Option<ActionPlan>| best.as_ref().map_or(u64::MAX, |plan| plan.price);
        let floors = forward.search.floor().zip(backward.search.floor());
        if floors.is_none_or(|(a, b)| a + b >= to_beat(best)) {
            return true;
        } else if forward.search.len() + backward.search.len() > most || cancel.is_cancelled() {
            return false;
        }
        let is_forward = forward.search.len() <= backward.search.len();
        let (own, other) = if is_forward { (forward, backward) } else { (backward, forward) };
        let Some((parent, Reached { node, cost, .. })) = own.search.take() else { continue };
        let colours = Packing::colours(node);
        for &(k, state) in &own.allowed[(node[2] >> STATE_SHIFT) as usize] {
            let node = packing.pack(&colours, &own.sources[usize::from(k)], state);
            let cost = cost + planner.motions[usize::from(k)].price;
            if let Some(number) = own.search.offer(Reached { node, cost, link: Some((parent, k)) })
                && let Some((twin, rest)) = other.search.find(&node)
                && cost + rest < to_beat(best)
            {
                let mut motions = Vec::from_iter(own.search.way_back(number));
                motions.reverse();
                motions.extend(other.search.way_back(twin));
                if !is_forward {
                    motions.reverse();
                }
                *best = Some(ActionPlan { price: cost + rest, motions });
            }
        }
    }
}
