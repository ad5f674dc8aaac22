//! Dijkstra's search, for costs that are too uneven for levels. Its caller takes each node in turn
//! and offers the children, so two can be run towards each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A node, and the cheapest way to it so far.
#[derive(Clone, Copy)]
pub(crate) struct Reached<N> {
    pub node: N,
    pub cost: u64,
    /// The number of the node before, and the move from there. A start has none.
    pub link: Option<(u32, u16)>,
}

/// Nodes are numbered as they are first met.
pub(crate) struct CheapestFirst<N> {
    numbers: FxHashMap<N, u32>,
    reached: Vec<Reached<N>>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<N: Copy + Eq + Hash> CheapestFirst<N> {
    pub fn new(starts: impl IntoIterator<Item = N>) -> Self {
        let (numbers, reached, queue) = Default::default();
        let mut search = Self { numbers, reached, queue };
        for node in starts {
            search.offer(Reached { node, cost: 0, link: None });
        }
        search
    }

    /// Gives the node's number, if this is the cheapest way to it so far.
    pub fn offer(&mut self, way: Reached<N>) -> Option<u32> {
        let number = match self.numbers.entry(way.node) {
            Entry::Occupied(known) if self.reached[*known.get() as usize].cost <= way.cost => {
                return None;
            }
            Entry::Occupied(known) => {
                self.reached[*known.get() as usize] = way;
                *known.get()
            }
            Entry::Vacant(free) => {
                self.reached.push(way);
                *free.insert(self.reached.len() as u32 - 1)
            }
        };
        self.queue.push(Reverse((way.cost, number)));
        Some(number)
    }

    /// The cheapest node that has not been taken, with its number. No way to it is cheaper.
    pub fn take(&mut self) -> Option<(u32, Reached<N>)> {
        let waiting = std::iter::from_fn(|| self.queue.pop());
        let mut current = waiting.filter_map(|Reverse((cost, number))| {
            Some((number, self.reached[number as usize])).filter(|(_, way)| way.cost == cost)
        });
        current.next()
    }

    /// No node that is still to be taken costs less than this, if there is any.
    pub fn floor(&self) -> Option<u64> {
        self.queue.peek().map(|&Reverse((cost, _))| cost)
    }

    /// How many nodes have been met.
    pub fn len(&self) -> usize {
        self.reached.len()
    }

    /// A node's number and cost, if it has been met.
    pub fn find(&self, node: &N) -> Option<(u32, u64)> {
        self.numbers.get(node).map(|&number| (number, self.reached[number as usize].cost))
    }

    /// The moves that lead to a node, the last first.
    pub fn way_back(&self, number: u32) -> impl Iterator<Item = u16> {
        let link = |number: u32| self.reached[number as usize].link;
        std::iter::successors(link(number), move |&(before, _)| link(before)).map(|link| link.1)
    }
}
