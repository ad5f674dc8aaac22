//! The cubes that one phase hands to the next, and the moves that led to them.

use std::sync::Arc;

use super::features::{ModelCube, OrbitIndices, Site, orbit_indices};
use super::layout::{OrbitLayout, Reorientation};
use super::phase::Phase;
use super::specs::{PhaseSpec, PhaseTurn, Renaming};
use crate::cube::{Axis, Face, Move, PLACES, Size, Symmetry, UNMOVED};
use crate::platform::simd::{Kernel, Lanes};

/// A phase, with the layers of its model cube matched to some layers of a real one.
pub(super) struct PlacedPhase {
    pub spec: PhaseSpec,
    pub phase: Arc<Phase>,
    views: Vec<Reorientation>,
    /// Orbits whose pieces may be named anew, each with its ways. Every view is tried with every
    /// choice of them.
    pub namings: Vec<(usize, Vec<Lanes>)>,
    orbit_indices: OrbitIndices,
    size: Size,
    turns: Vec<PhaseTurn>,
    /// By move, then by orbit.
    effects: Vec<Lanes>,
    /// The index of the innermost centres, whose colours name the faces of an even cube.
    core: Option<usize>,
    renamings: Vec<Reorientation>,
    /// The indices of the wings that the phase pairs, and of the next ones in, if it is to take
    /// those for middle edges.
    anchors: Option<[usize; 2]>,
}

impl PlacedPhase {
    /// The layers of the phase's model stand for these depths of the cube.
    pub fn new(layout: &OrbitLayout, spec: PhaseSpec, phase: Arc<Phase>, depths: &[usize]) -> Self {
        let turn = |own: &PhaseTurn| {
            let turn = own.turn;
            if spec.size == layout.size.get() && depths.iter().copied().eq(0..depths.len()) {
                return *own;
            }
            let depth = depths[turn.width() - 1];
            let first = if turn.first() == 0 { 0 } else { layout.size.mirror(depth) };
            PhaseTurn {
                turn: Move::block(turn.axis(), first, first + depth, turn.quarters()),
                ..*own
            }
        };
        let turns: Vec<PhaseTurn> = phase.turns.iter().map(turn).collect();
        let view = |&(rotation, renaming): &_| Reorientation::new(rotation, renaming);
        let undoing = |holding: &Symmetry| view(&(Symmetry::IDENTITY, holding.inverse()));
        let has_inner_wings = spec.size == 5 && 2 * depths[1] + 3 < layout.size.get();
        let wings = |k| layout.orbit_index(0, depths[1] + k).expect("there are such wings");
        Self {
            size: layout.size,
            orbit_indices: orbit_indices(layout, depths),
            effects: turns.iter().flat_map(|&turn| layout.effect(turn)).collect(),
            core: layout.orbit_index(layout.core(), layout.core()),
            namings: Vec::new(),
            views: spec.views.iter().map(view).collect(),
            renamings: spec.holdings.iter().map(undoing).collect(),
            anchors: (has_inner_wings && spec.pairs_wings()).then(|| [0, 1].map(wings)),
            turns,
            phase,
            spec,
        }
    }

    pub fn model_cube<'a>(&'a self, cube: &'a [Lanes]) -> ModelCube<'a> {
        ModelCube { cube, orbit_indices: &self.orbit_indices }
    }

    /// The index in a cube of one of the model's orbits.
    pub fn orbit_index(&self, (row, column): Site) -> usize {
        self.orbit_indices[row][column]
    }

    pub fn naming_count(&self) -> usize {
        self.namings.iter().map(|(_, ways)| ways.len()).product()
    }

    pub fn view_count(&self) -> usize {
        self.views.len() * self.naming_count()
    }

    fn reorientation(&self, view: usize) -> &Reorientation {
        &self.views[view % self.views.len()]
    }

    /// Replaces a cube by one of its views.
    #[inline(always)]
    fn turn_to(&self, kernel: impl Kernel, cube: &mut [Lanes], view: usize) {
        let (reorientation, mut naming) = (self.reorientation(view), view / self.views.len());
        for orbit in cube.iter_mut() {
            *orbit = reorientation.show(kernel, *orbit);
        }
        for (orbit, ways) in &self.namings {
            cube[*orbit] = kernel.gather(ways[naming % ways.len()], cube[*orbit]);
            naming /= ways.len();
        }
    }

    /// Sets `cube` to a view of another, as the phase reads it. Where the next wings in stand for
    /// the middle edges, each wing is named by the place of its mate among those.
    #[inline(always)]
    pub fn show(&self, kernel: impl Kernel, other: &[Lanes], view: usize, cube: &mut Vec<Lanes>) {
        cube.clear();
        cube.extend_from_slice(other);
        self.turn_to(kernel, cube, view);
        let Some([wings, mates]) = self.anchors else { return };
        let mut places = Lanes([0; 32]);
        for place in 0..PLACES {
            places.0[usize::from(cube[mates].0[place])] = place as u8;
        }
        cube[wings] = kernel.gather(places, cube[wings]);
        cube[self.orbit_indices[0][2]] = Lanes::of_orbit(UNMOVED);
    }

    /// How the colours of a cube in the goal are renamed, so that the next phase finds them at
    /// home.
    fn renaming(&self, cube: &[Lanes]) -> Option<&Reorientation> {
        let core = cube[self.core?];
        let fits = |view: &&Reorientation| {
            let colour = |face: Face| {
                view.renaming.map_face(Face::ALL[usize::from(core.0[4 * face as usize] / 4)])
            };
            match self.spec.renaming {
                Renaming::None => false,
                Renaming::Axes => colour(Face::U).axis() == Axis::Y,
                Renaming::Faces => [Face::U, Face::R].into_iter().all(|face| colour(face) == face),
            }
        };
        self.renamings.iter().find(fits)
    }
}

/// How a cube came from one in the pool before.
#[derive(Clone, Copy)]
struct Origin {
    from: u32,
    /// Where its moves end in the pool's list.
    end: u32,
    /// All its moves, since the scramble.
    length: u16,
    view: u16,
    renaming: Symmetry,
}

/// Cubes, in order of length.
#[derive(Default)]
pub(super) struct Pool {
    cubes: Vec<Lanes>,
    orbits: usize,
    origins: Vec<Origin>,
    steps: Vec<u8>,
}

/// The moves from the scramble to a cube of a pool, which is then rotated and recoloured as given.
pub(super) struct ReductionPath {
    pub moves: Vec<Move>,
    pub rotation: Symmetry,
    pub renaming: Symmetry,
}

impl Pool {
    /// One cube, which has taken moves of this length.
    pub fn of(cube: Vec<Lanes>, length: usize) -> Self {
        let origin = Origin {
            from: 0,
            end: 0,
            length: length as u16,
            view: 0,
            renaming: Symmetry::IDENTITY,
        };
        Self { orbits: cube.len(), cubes: cube, origins: vec![origin], steps: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn length(&self, index: usize) -> usize {
        self.origins[index].length.into()
    }

    pub fn cube(&self, index: usize) -> &[Lanes] {
        &self.cubes[index * self.orbits..][..self.orbits]
    }

    /// Frees the cubes, and keeps how they were made.
    pub fn drop_cubes(&mut self) {
        self.cubes = Vec::new();
    }

    /// Adds a view of a cube from the pool before, after a path that is given last move first.
    pub fn push(
        &mut self,
        kernel: impl Kernel,
        placed: &PlacedPhase,
        before: &Self,
        from: usize,
        view: usize,
        path: &[u8],
    ) {
        let (start, orbits) = (self.cubes.len(), before.orbits);
        self.orbits = orbits;
        self.cubes.extend_from_slice(before.cube(from));
        let cube = &mut self.cubes[start..];
        let renaming = kernel.enter(
            #[inline(always)]
            || {
                placed.turn_to(kernel, cube, view);
                for &step in path.iter().rev() {
                    let effects = &placed.effects[usize::from(step) * orbits..];
                    for (orbit, &effect) in cube.iter_mut().zip(effects) {
                        *orbit = kernel.gather(*orbit, effect);
                    }
                }
                let Some(view) = placed.renaming(cube) else { return Symmetry::IDENTITY };
                for orbit in cube.iter_mut() {
                    *orbit = view.show(kernel, *orbit);
                }
                view.renaming
            },
        );
        self.steps.extend(path.iter().rev());
        let cost: usize = path.iter().map(|&step| placed.phase.cost(step.into())).sum();
        self.origins.push(Origin {
            from: from as u32,
            end: self.steps.len() as u32,
            length: (before.length(from) + cost) as u16,
            view: view as u16,
            renaming,
        });
    }
}

/// The path to a cube of the last pool. The first pool is the scramble, and each phase made one
/// more.
pub(super) fn path(phases: &[PlacedPhase], pools: &[Pool], index: usize) -> ReductionPath {
    let Some((placed, earlier)) = phases.split_last() else {
        let [rotation, renaming] = [Symmetry::IDENTITY; 2];
        return ReductionPath { moves: Vec::new(), rotation, renaming };
    };
    let pool = &pools[phases.len()];
    let origin = pool.origins[index];
    let mut path = path(earlier, pools, origin.from as usize);
    let view = placed.reorientation(origin.view.into());
    path.rotation = path.rotation.then(view.rotation);
    path.renaming = path.renaming.then(view.renaming).then(origin.renaming);
    let start = index.checked_sub(1).map_or(0, |before| pool.origins[before].end);
    let back = path.rotation.inverse();
    for &step in &pool.steps[start as usize..origin.end as usize] {
        let moves = placed.turns[usize::from(step)].moves(placed.size);
        path.moves.extend(moves.map(|turn| back.map_move(placed.size, turn)));
    }
    path
}
