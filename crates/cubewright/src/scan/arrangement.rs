//! Finds the order and the rotations in which six faces make a legal cube.

use super::fit::{Costs, Fit, Fitter, Laws, Scheme, all_schemes, corner_cost};
use crate::cube::{
    CORNERS, EDGES, Face, Orbit, PLACES, Size, Sticker, Symmetry, relay, stickers_of,
};

/// The order in which faces are placed: each touches as many of those before it as can be.
const ORDER: [Face; 6] = [Face::U, Face::F, Face::R, Face::B, Face::L, Face::D];
/// The most steps of a search, which hold it to a fraction of a second. To place a face is one.
const BUDGET: usize = 300_000;
const STEPS_OF_A_FIT: usize = 300;

/// A cube, and for each of its stickers, the reading that it was.
#[derive(Clone)]
pub(super) struct Arranged {
    pub fit: Fit,
    pub sources: Vec<usize>,
}

/// The different cubes that the faces make, cheapest first: those within `margin` of the first, if
/// that costs less than `limit`. No cube costs less than `least`.
pub(super) fn search(
    size: Size,
    costs: &Costs,
    [least, limit]: [f32; 2],
    margin: f32,
) -> Vec<Arranged> {
    let (area, all) = (size.area(), Vec::from_iter(0..costs.len()));
    let turned = [0, 1, 2, 3].map(|quarters| {
        let mut sources = all.clone();
        relay(size, &all, [0, 1, 2, 3, 4, 5], [quarters; 6], &mut sources);
        sources
    });
    let mut layings = Vec::<&[usize]>::new();
    for (face, turned) in (0..6).flat_map(|face| turned.iter().map(move |own| (face, own))) {
        let own = &turned[face * area..][..area];
        // A face that looks the same when it is turned need not be tried both ways.
        let is_alike = |(&a, &b): (&usize, &usize)| {
            (0..6).all(|c| {
                costs[a][c].min(costs[b][c]) > 2.0 * margin || costs[a][c] + costs[b][c] == 0.0
            })
        };
        if !layings.iter().any(|old| old[0] / area == face && old.iter().zip(own).all(is_alike)) {
            layings.push(own);
        }
    }
    let mut search = Search {
        joins: std::array::from_fn(|depth| Joins::at(size, depth)),
        size,
        costs,
        layings: &layings,
        sources: all.clone(),
        limit: least + margin,
        margin,
        budget: BUDGET,
        found: Vec::new(),
    };
    // A low limit prunes far more, so it is raised by steps.
    let mut reached = f32::MIN;
    while reached < search.limit && search.budget > 0 {
        reached = search.limit;
        all_schemes().for_each(|scheme| search.place(scheme, 0, 0, 0.0));
        search.limit = match search.found.first() {
            Some(best) => best.0.fit.cost + margin,
            None => (reached + 2.0 * margin).min(limit),
        };
    }
    let found = search.found.into_iter().filter(|own| own.0.fit.cost <= search.limit);
    found.map(|own| own.0.held_as_read(size)).collect()
}

/// The same list for a cube that is held another way.
fn rotated<T: Copy>(size: Size, items: &[T], rotation: Symmetry) -> Vec<T> {
    let source = |k| rotation.map_sticker(size, Sticker::from_index(size, k)).index(size);
    (0..items.len()).map(|k| items[source(k)]).collect()
}

/// What is the same for one cube however it is held, and whatever its colours are called.
fn signature(size: Size, colours: &[u8]) -> Vec<usize> {
    let renamed = |rotation| {
        let own = rotated(size, colours, rotation);
        let firsts = [0, 1, 2, 3, 4, 5].map(|colour| own.iter().position(|&other| other == colour));
        own.iter().filter_map(|&colour| firsts[usize::from(colour)]).collect()
    };
    Symmetry::rotations().map(renamed).min().unwrap_or_default()
}

impl Arranged {
    /// The cube in the holding that leaves most faces where they were given, and upright.
    fn held_as_read(mut self, size: Size) -> Self {
        let moved = |&rotation: &Symmetry| {
            let firsts =
                rotated(size, &self.sources, rotation).into_iter().enumerate().step_by(size.area());
            firsts
                .map(|(k, own)| {
                    2 * u32::from(k / size.area() != own / size.area()) + u32::from(k != own)
                })
                .sum::<u32>()
        };
        let rotation = Symmetry::rotations().min_by_key(moved).unwrap_or(Symmetry::IDENTITY);
        self.fit.colours = rotated(size, &self.fit.colours, rotation);
        Self { sources: rotated(size, &self.sources, rotation), ..self }
    }
}

/// The stickers of the pieces that a face completes, when those before it are placed.
struct Joins {
    corners: Vec<[usize; 3]>,
    edges: Vec<[usize; 2]>,
}

impl Joins {
    fn at(size: Size, depth: usize) -> Self {
        let is_new = |faces: &[Face]| {
            faces.contains(&ORDER[depth]) && faces.iter().all(|own| ORDER[..=depth].contains(own))
        };
        let corners = CORNERS.into_iter().filter(|own| is_new(own));
        let mut edges = Vec::new();
        for orbit in (1..size.get().div_ceil(2)).map(|column| Orbit::at(size, 0, column)) {
            let places = (0..PLACES).filter(|&place| is_new(&Orbit::faces(place)));
            // A middle edge has two places in its orbit.
            let places = places
                .filter(|&own| Some(orbit) != Orbit::midges(size) || Orbit::faces(own).is_sorted());
            edges.extend(
                places.map(|own| Orbit::faces(own).map(|face| orbit.mate(own, face).index(size))),
            );
        }
        Self { corners: corners.map(|own| stickers_of(Orbit::corners(size), own)).collect(), edges }
    }
}

struct Search<'a> {
    joins: [Joins; 6],
    size: Size,
    costs: &'a Costs,
    /// Each way to lay a face down, as its readings row by row.
    layings: &'a [&'a [usize]],
    /// The reading at each sticker of the faces that are placed.
    sources: Vec<usize>,
    limit: f32,
    margin: f32,
    budget: usize,
    /// Each with its signature.
    found: Vec<(Arranged, Vec<usize>)>,
}

impl Search<'_> {
    /// Tries each unused face next, while the pieces so far could cost less than the limit.
    fn place(&mut self, scheme: Scheme, depth: usize, used: u32, cost: f32) {
        let Some(&face) = ORDER.get(depth) else { return self.judge(scheme) };
        let area = self.size.area();
        // Any arrangement can be held with the first face on top, upright.
        for laying in if depth == 0 { &self.layings[..1] } else { self.layings } {
            let bit = 1 << (laying[0] / area);
            if used & bit == 0 && self.budget > 0 {
                self.budget -= 1;
                self.sources[face as usize * area..][..area].copy_from_slice(laying);
                let cost = cost + self.cost(scheme, &self.joins[depth]);
                if cost < self.limit {
                    self.place(scheme, depth + 1, used | bit, cost);
                }
            }
        }
    }

    /// The least cost of the pieces that a face completes.
    fn cost(&self, scheme: Scheme, joins: &Joins) -> f32 {
        let corner =
            |own: &[usize; 3]| corner_cost(self.costs, own.map(|k| self.sources[k]), scheme);
        let edge = |own: &[usize; 2]| {
            let [a, b] =
                own.map(|k| scheme.map(|colour| self.costs[self.sources[k]][usize::from(colour)]));
            let either = |[x, y]: [Face; 2]| {
                (a[x as usize] + b[y as usize]).min(a[y as usize] + b[x as usize])
            };
            EDGES.into_iter().map(either).fold(f32::MAX, f32::min)
        };
        joins.corners.iter().map(corner).chain(joins.edges.iter().map(edge)).sum()
    }

    fn judge(&mut self, scheme: Scheme) {
        let (size, sources) = (self.size, self.sources.clone());
        self.budget = self.budget.saturating_sub(STEPS_OF_A_FIT);
        let costs = Vec::from_iter(sources.iter().map(|&k| self.costs[k]));
        let Some(fit) = (Fitter { size, costs: &costs, scheme, laws: Laws::All }).fit(self.limit)
        else {
            return;
        };
        let (own, cost) = (signature(size, &fit.colours), fit.cost);
        self.limit = self.limit.min(cost + self.margin);
        if self.found.iter().all(|old| old.1 != own || old.0.fit.cost > cost) {
            self.found.retain(|old| old.1 != own);
            let at = self.found.partition_point(|old| old.0.fit.cost <= cost);
            self.found.insert(at, (Arranged { fit, sources }, own));
        }
    }
}
