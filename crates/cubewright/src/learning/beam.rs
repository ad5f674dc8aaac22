//! The shared beam, in which a child's score is the distance that a network expects after its move.

use std::sync::Mutex;

use cubewright_learn::Network;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::Game;
use crate::platform::Deadline;
use crate::search::beam::{Beam, BeamProblem, Candidate, LevelLimits, Pace, Shortlist};
use crate::work::{Work, locked};

/// The width until a level has been timed, and the least that the clock narrows it to.
pub(super) const NARROWEST: usize = 16;
/// A beam plans for this share of the levels that a narrower one needed.
const GAIN: f64 = 0.9;
/// Within this share of that depth from the goal, the beam is an eighth as wide.
const NEAR: f64 = 0.2;
/// A score is in these parts of a move.
const SCALE: f32 = 1024.0;
/// Duplicates are found in so many parts of the hashes, each by one thread.
const SHARDS: usize = 32;
/// The nodes that are worth a thread.
const NODES_A_THREAD: usize = 4096;
const STATES_A_THREAD: usize = 64;

/// One beam, from the starts to the goal.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub pace: Pace,
    /// When it gives up.
    pub end: Deadline,
    /// The levels that it expects to need, and the most that are of use.
    pub levels: f64,
    pub longest: usize,
}

struct Guided<'a> {
    pass: Pass,
    game: &'a Game,
    network: &'a Network,
    work: &'a Work,
    /// The states of the last level, and their scores.
    states: Rows<u8>,
    scores: Rows<f32>,
    /// The hashes of the states of every level so far.
    seen: Vec<Mutex<FxHashSet<u64>>>,
    width: usize,
    /// The greatest width that it filled.
    filled: usize,
    is_solved: bool,
    failure: Option<String>,
}

/// Rows of one length, in the parts in which they were made. All parts but the last are as long as each other.
struct Rows<T> {
    parts: Vec<Vec<T>>,
    length: usize,
    /// The rows in a part.
    rows: usize,
}

impl<T> Rows<T> {
    fn new(parts: Vec<Vec<T>>, length: usize) -> Self {
        Self { rows: parts.first().map_or(1, |part| part.len() / length), parts, length }
    }

    #[inline]
    fn get(&self, row: usize) -> &[T] {
        &self.parts[row / self.rows][row % self.rows * self.length..][..self.length]
    }
}

impl Pass {
    /// The steps to the goal, if it gets there, and the greatest width that it filled.
    pub fn run(
        self,
        game: &Game,
        network: &Network,
        starts: &[Vec<u8>],
        work: &Work,
    ) -> Result<(Option<Vec<usize>>, usize), String> {
        if starts.contains(&game.goal) {
            return Ok((Some(Vec::new()), 0));
        }
        let length = game.goal.len();
        let mut guided = Guided {
            pass: self,
            game,
            network,
            work,
            states: Rows::new(vec![starts.concat()], length),
            scores: Rows::new(Vec::new(), 1),
            seen: (0..SHARDS).map(|_| Mutex::default()).collect(),
            width: 0,
            filled: 0,
            is_solved: false,
            failure: None,
        };
        for hash in starts.iter().map(|state| xxh3_64(state)) {
            locked(&guided.seen[shard(hash)]).insert(hash);
        }
        guided.survey();
        let beam = Beam::run(&mut guided, starts.iter().map(|_| (i32::MAX, ())), work);
        let steps = guided
            .is_solved
            .then(|| beam.path(beam.depth, 0).1.into_iter().map(usize::from).collect());
        guided.failure.map_or(Ok((steps, guided.filled)), Err)
    }
}

fn shard(hash: u64) -> usize {
    (hash >> 32) as usize % SHARDS
}

impl Guided<'_> {
    fn threads(&self, nodes: usize) -> Work {
        Work {
            threads: self.work.threads.min(nodes.div_ceil(NODES_A_THREAD)).max(1),
            ..self.work.clone()
        }
    }

    /// Runs the network on the last level.
    fn survey(&mut self) {
        let Self { states, network, work, .. } = &*self;
        let scores = if network.is_on_gpu() {
            network.scores(&Vec::from_iter(states.parts.iter().map(Vec::as_slice)))
        } else {
            let score = |part: usize| match work.cancel.is_cancelled() {
                true => {
                    Ok(vec![vec![0.0; states.parts[part].len() / states.length * network.stride()]])
                }
                false => network.scores(&[&states.parts[part]]),
            };
            work.map(states.parts.len(), score)
                .into_iter()
                .map(|own| own.map(|own| own.concat()))
                .collect()
        };
        match scores {
            Ok(scores) => self.scores = Rows::new(scores, self.network.stride()),
            Err(why) => self.failure = Some(why),
        }
    }

    /// The width that ends on time. Near the goal the network is sure, and a narrow beam will do.
    fn width(&self, beam: &Beam<Self>) -> usize {
        let Pass { pace, levels, .. } = self.pass;
        if pace.deadline == Deadline::NEVER {
            return pace.width;
        }
        let near = NEAR * self.network.depth() as f64;
        let distance =
            beam.scores.iter().min().map_or(0.0, |&score| f64::from(score) / f64::from(SCALE));
        let distance = distance.min(self.network.depth() as f64);
        let left = (GAIN * levels - beam.depth as f64).max(distance) - near;
        let width = beam.affordable(pace.deadline, left.max(0.0) + 1.0 + near / 8.0).unwrap_or(0);
        let width = if distance < near { width.min(self.filled / 8) } else { width };
        width.clamp(NARROWEST.min(pace.width), pace.width)
    }
}

impl BeamProblem for Guided<'_> {
    /// Its state is the row of `states` with its index.
    type Node = ();
    type Step = u16;
    type Score = i32;

    const HAS_DUPLICATES: bool = false;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        if self.is_solved
            || beam.nodes.is_empty()
            || beam.depth >= self.pass.longest
            || self.pass.end.has_passed()
        {
            return None;
        }
        self.width = self.width(beam);
        let room = self.width + self.width / 2 + 16;
        Some(LevelLimits {
            room,
            threads: self.threads(beam.nodes.len()).threads,
            ..LevelLimits::of_width(self.width)
        })
    }

    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n ())>,
        children: &mut Shortlist<Self>,
    ) {
        for (parent, ()) in parents.filter(|_| self.failure.is_none()) {
            for (score, step) in self.scores.get(parent).iter().zip(0..self.game.steps.len() as u16)
            {
                children.offer((score * SCALE) as i32, parent, step);
            }
        }
    }

    /// Drops duplicates, and makes and surveys the next level's states, on all threads. The goal ends the search.
    fn select(&mut self, candidates: &mut Vec<Candidate<Self>>, room: usize) {
        let (game, length, work) = (self.game, self.states.length, self.threads(candidates.len()));
        let (cutoff, goal) =
            (Candidate::cutoff(candidates, room).unwrap_or(i32::MAX), Mutex::new(None));
        let shares =
            Vec::from_iter(candidates.chunks(candidates.len().div_ceil(work.threads).max(1)));
        let hashed = work.map(shares.len(), |share| {
            let (mut shards, mut child) = (vec![Vec::new(); SHARDS], vec![0; length]);
            for &own in shares[share].iter().filter(|own| own.score <= cutoff) {
                if game.step(self.states.get(own.parent as usize), own.step.into(), &mut child) {
                    if child == game.goal {
                        *locked(&goal) = Some(own);
                    }
                    let hash = xxh3_64(&child);
                    shards[shard(hash)].push((hash, own));
                }
            }
            shards
        });
        if let Some(own) = locked(&goal).take() {
            (*candidates, self.is_solved) = (vec![own], true);
            return;
        }
        let fresh = work.map(SHARDS, |shard| {
            let (seen, mut best) = (locked(&self.seen[shard]), FxHashMap::default());
            for &(hash, own) in
                hashed.iter().flat_map(|own| &own[shard]).filter(|own| !seen.contains(&own.0))
            {
                let known: &mut Candidate<Self> = best.entry(hash).or_insert(own);
                *known = std::cmp::min_by_key(*known, own, |own| (own.score, own.parent, own.step));
            }
            Vec::from_iter(best)
        });
        let mut scores = Vec::from_iter(fresh.iter().flatten().map(|own| own.1.score));
        let is_full = scores.len() > self.width;
        let cutoff = if is_full { *scores.select_nth_unstable(self.width - 1).1 } else { i32::MAX };
        let kept = work.map(SHARDS, |shard| {
            let kept = fresh[shard].iter().filter(|own| own.1.score <= cutoff);
            locked(&self.seen[shard]).extend(kept.clone().map(|own| own.0));
            Vec::from_iter(kept.map(|own| own.1))
        });
        let was_cut = is_full || candidates.len() >= room;
        *candidates = kept.concat();
        candidates.truncate(self.width);
        self.filled = self.filled.max(if was_cut { self.width } else { 0 });

        // On the processor a part is also what a thread gives the network at a time.
        let rows = match self.network.is_on_gpu() {
            true => NODES_A_THREAD,
            false => candidates.len().div_ceil(self.work.threads).clamp(STATES_A_THREAD, 1024),
        };
        let parts = Vec::from_iter(candidates.chunks(rows));
        let parts = work.map(parts.len(), |part| {
            let mut states = vec![0; parts[part].len() * length];
            for (own, child) in parts[part].iter().zip(states.chunks_mut(length)) {
                game.step(self.states.get(own.parent as usize), own.step.into(), child);
            }
            states
        });
        self.states = Rows::new(parts, length);
        self.survey();
    }

    fn child(&self, _: &[()], _: &Candidate<Self>) {}

    fn key(&self, (): &()) -> u64 {
        0
    }
}
