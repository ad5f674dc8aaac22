//! The legal cube that costs least, when each sticker has a cost for each of six colours.
//!
//! No sticker is judged alone: whole pieces are assigned to places, so that each is used once.

use crate::cube::{CORNERS, EDGES, Face, Orbit, OrbitKind, PLACES, Size, Sticker, Symmetry};
use crate::cube::{is_odd, schemes, stickers_of};

/// For each sticker, what it would cost to give it each colour. None is negative.
pub(super) type Costs = [[f32; 6]];

/// The colour of each face of a solved cube.
pub(super) type Scheme = [u8; 6];

/// A cost that no fit pays.
const BARRED: f32 = 1e6;

/// The 30 ways to colour a cube with six colours.
pub(super) fn all_schemes() -> impl Iterator<Item = Scheme> {
    let colour = |faces: [Face; 6], face| faces.iter().position(|&own| own == face).unwrap_or(0);
    schemes().map(move |faces| Face::ALL.map(|face| colour(faces, face) as u8))
}

/// Colours for some stickers, and their cost.
#[derive(Clone, Default)]
struct Choice {
    cost: f32,
    colours: Vec<(usize, u8)>,
}

impl Choice {
    fn and(mut self, other: &Self) -> Self {
        self.colours.extend(&other.colours);
        Self { cost: self.cost + other.cost, ..self }
    }

    fn of(costs: &Costs, colours: Vec<(usize, u8)>) -> Self {
        Self { cost: colours.iter().map(|&(at, own)| costs[at][usize::from(own)]).sum(), colours }
    }

    fn barred() -> Self {
        Self { cost: BARRED, colours: Vec::new() }
    }

    fn cheaper(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }
}

/// A cube that fits the costs.
#[derive(Clone)]
pub(super) struct Fit {
    pub cost: f32,
    pub colours: Vec<u8>,
    scheme: Scheme,
}

/// What a cube must obey besides having each piece once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Laws {
    All,
    /// Its pieces may be twisted, flipped or swapped, as on a cube that was put together wrongly.
    PiecesOnly,
}

/// The search in one colour scheme.
#[derive(Clone, Copy)]
pub(super) struct Fitter<'a> {
    pub size: Size,
    pub costs: &'a Costs,
    pub scheme: Scheme,
    pub laws: Laws,
}

/// The cheapest cube of each scheme, cheapest first, while they are within `margin` of the first
/// and cost less than `limit`.
pub(super) fn cheapest(size: Size, costs: &Costs, laws: Laws, limit: f32, margin: f32) -> Vec<Fit> {
    let fitter = |scheme| Fitter { size, costs, scheme, laws };
    let bound = |scheme| {
        let corner = |&place| corner_cost(costs, stickers_of(Orbit::corners(size), place), scheme);
        CORNERS.iter().map(corner).sum::<f32>()
    };
    let mut order = Vec::from_iter(all_schemes().map(|scheme| (bound(scheme), scheme)));
    let (mut fits, mut limit) = (Vec::<Fit>::new(), limit.min(BARRED));
    while let Some(next) = super::least(order.iter().map(|own| own.0)) {
        if let Some(fit) = fitter(order.swap_remove(next).1).fit(limit) {
            limit = limit.min(fit.cost + margin);
            fits.insert(fits.partition_point(|own| own.cost <= fit.cost), fit);
        }
    }
    fits.retain(|fit| fit.cost <= limit);
    fits
}

/// Which stickers have another colour than in the first of these fits, in any legal cube that costs
/// less than `margin` more.
pub(super) fn uncertain(size: Size, costs: &Costs, fits: &[Fit], margin: f32) -> Vec<bool> {
    let (best, mut costs) = (&fits[0], costs.to_vec());
    let mut differs = vec![false; costs.len()];
    for (fit, part) in fits.iter().flat_map(|fit| parts(size).map(move |part| (fit, part))) {
        let choose = |costs: &Costs, limit| {
            Fitter { size, costs, scheme: fit.scheme, laws: Laws::All }.choose(part, limit)
        };
        let own = choose(&costs, BARRED);
        let limit = own.cost + best.cost + margin - fit.cost;
        for &(sticker, _) in &own.colours {
            let kept = costs[sticker];
            costs[sticker][usize::from(best.colours[sticker])] = BARRED;
            if !differs[sticker] && costs[sticker].iter().any(|&cost| cost < limit) {
                let other = choose(&costs, limit);
                for &(at, colour) in other.colours.iter().filter(|_| other.cost < limit) {
                    differs[at] |= colour != best.colours[at];
                }
            }
            costs[sticker] = kept;
        }
    }
    differs
}

/// The cheapest colours with an equal share of each in every orbit. That much holds in whatever
/// order the faces come, and however each is turned.
pub(super) fn balanced(size: Size, costs: &Costs) -> Vec<u8> {
    let centres = Vec::from_iter(Sticker::centres(size).map(|centre| centre.index(size)));
    let mut colours = vec![0; costs.len()];
    for stickers in Orbit::all(size).map(|orbit| orbit.stickers().to_vec()).chain([centres]) {
        for (at, colour) in shared_out(costs, &stickers).colours {
            colours[at] = colour;
        }
    }
    colours
}

/// The least that three stickers, clockwise, cost as a corner of a scheme.
pub(super) fn corner_cost(costs: &Costs, stickers: [usize; 3], scheme: Scheme) -> f32 {
    let own = stickers.map(|k| scheme.map(|colour| costs[k][usize::from(colour)]));
    let mut least = BARRED;
    for [a, b, c] in CORNERS.map(|faces| faces.map(|face| face as usize)) {
        for [x, y, z] in [[a, b, c], [b, c, a], [c, a, b]] {
            least = least.min(own[0][x] + own[1][y] + own[2][z]);
        }
    }
    least
}

/// The parts of a cube that no law joins: each an orbit, but the corners bring the middle edges and
/// the true centres. They come last, since they are slow unless little is left to spend.
fn parts(size: Size) -> impl Iterator<Item = Orbit> {
    let others = Orbit::of_pieces(size).filter(|orbit| orbit.kind() > OrbitKind::Midge);
    others.chain([Orbit::corners(size)])
}

/// The piece for each of `count` places, so that each is used once at the least cost.
pub(super) fn assigned(count: usize, cost: &dyn Fn(usize, usize) -> f32) -> Vec<usize> {
    let costs = (0..count * count).map(|k| cost(k / count, k % count).min(BARRED).into()).collect();
    lsap::solve(count, count, &costs, false).unwrap_or_default().1
}

/// Gives each colour to a sixth of these stickers.
fn shared_out(costs: &Costs, stickers: &[usize]) -> Choice {
    let slots = assigned(stickers.len(), &|place, slot| costs[stickers[place]][slot % 6]);
    Choice::of(costs, stickers.iter().zip(slots).map(|(&at, slot)| (at, slot as u8 % 6)).collect())
}

impl Fitter<'_> {
    /// The cheapest cube, if it costs less than `limit`.
    pub fn fit(&self, limit: f32) -> Option<Fit> {
        let mut whole = Choice::default();
        for part in parts(self.size) {
            let choice = self.choose(part, limit - whole.cost);
            whole = Some(whole.and(&choice)).filter(|whole| whole.cost < limit.min(BARRED))?;
        }
        let mut colours = vec![0; self.costs.len()];
        for (at, colour) in whole.colours {
            colours[at] = colour;
        }
        Some(Fit { cost: whole.cost, colours, scheme: self.scheme })
    }

    fn colour(&self, face: Face) -> u8 {
        self.scheme[face as usize]
    }

    /// The cheapest colours for a part. If those would cost `limit`, it may give dearer ones.
    fn choose(&self, part: Orbit, limit: f32) -> Choice {
        match part.kind() {
            OrbitKind::Corner => self.frame(limit),
            OrbitKind::Wing => self.wings(part),
            _ => shared_out(self.costs, &part.stickers()),
        }
    }

    fn wings(&self, orbit: Orbit) -> Choice {
        let places: [_; PLACES] = std::array::from_fn(|place| {
            Orbit::faces(place).map(|face| orbit.mate(place, face).index(self.size))
        });
        let laid = |place: usize, home| {
            [0, 1].map(|k| (places[place][k], self.colour(Orbit::faces(home)[k])))
        };
        let cost = |(at, colour): (usize, u8)| self.costs[at][usize::from(colour)];
        let homes = assigned(PLACES, &|place, home| laid(place, home).map(cost).iter().sum());
        let colours = homes.into_iter().enumerate().flat_map(|(place, home)| laid(place, home));
        Choice::of(self.costs, colours.collect())
    }

    /// The corners, the middle edges and the true centres, whose three parities sum to even.
    fn frame(&self, limit: f32) -> Choice {
        let (size, mut centres) = (self.size, [Choice::barred(), Choice::barred()]);
        for holding in Symmetry::rotations() {
            let shown = |own: Sticker| (own.index(size), self.colour(holding.map_face(own.face)));
            let choice = Choice::of(self.costs, Sticker::centres(size).map(shown).collect());
            let parity = usize::from(is_odd(Face::ALL.map(|face| holding.map_face(face) as u8)));
            if choice.cost < centres[parity].cost {
                centres[parity] = choice;
            }
        }
        let least = |both: &[Choice; 2]| both[0].cost.min(both[1].cost);
        let (places, limit) =
            (CORNERS.map(|own| stickers_of(Orbit::corners(size), own)), limit - least(&centres));
        let corners = self.turning(places.as_flattened(), CORNERS.as_flattened(), 3, limit);
        let edges = Orbit::midges(size).map_or_else(Default::default, |midges| {
            let places = EDGES.map(|own| stickers_of(midges, own));
            self.turning(places.as_flattened(), EDGES.as_flattened(), 2, limit - least(&corners))
        });
        let parities =
            (0..8usize).filter(|own| own.count_ones() % 2 == 0 || self.laws == Laws::PiecesOnly);
        let whole =
            |own: usize| centres[own & 1].clone().and(&corners[own >> 1 & 1]).and(&edges[own >> 2]);
        parities.map(whole).fold(Choice::barred(), Choice::cheaper)
    }

    /// The cheapest even and the cheapest odd arrangement of pieces with `sides` stickers each.
    ///
    /// It fills the places in order, and keeps the cheapest way for each set of pieces used, sum of
    /// their turns, and parity.
    fn turning(&self, places: &[usize], pieces: &[Face], sides: usize, limit: f32) -> [Choice; 2] {
        let count = places.len() / sides;
        // A way to fill a place is `sides · piece + turn`.
        let laid = |place: usize, way: usize| {
            let sticker = move |k| places[place * sides + (k + way) % sides];
            (0..sides).map(move |k| (sticker(k), self.colour(pieces[way / sides * sides + k])))
        };
        let cost = |(at, colour): (usize, u8)| self.costs[at][usize::from(colour)];
        let ways = places.len();
        let costs = (0..count * ways).map(|k| laid(k / ways, k % ways).map(cost).sum::<f32>());
        let costs = Vec::from_iter(costs);
        // Without the laws it is a plain assignment. That is quick, and nothing lawful costs less.
        let least = |place: usize, piece: usize| {
            costs[place * ways + piece * sides..][..sides].iter().fold(BARRED, |a, &b| b.min(a))
        };
        let lawless = assigned(count, &least).into_iter().enumerate();
        if lawless.map(|(place, piece)| least(place, piece)).sum::<f32>() >= limit {
            return [Choice::barred(), Choice::barred()];
        }
        // A node is `8 · used + 2 · sum + parity`. It holds its cost, its last way and the node before.
        let mut nodes = vec![(limit, 0u8, 0u16); 8 << count];
        nodes[0].0 = 0.0;
        for node in 0..nodes.len() - 8 {
            let (before, used, sum) = (nodes[node].0, node >> 3, node >> 1 & 3);
            if before >= limit {
                continue;
            }
            let costs = &costs[used.count_ones() as usize * ways..];
            for piece in (0..count).filter(|piece| used >> piece & 1 == 0) {
                let parity = (node ^ (used >> piece).count_ones() as usize) & 1;
                for turn in 0..sides {
                    let sum = if sum + turn < sides { sum + turn } else { sum + turn - sides };
                    let sum = if self.laws == Laws::All { sum } else { 0 };
                    let (way, next) =
                        (piece * sides + turn, (used | 1 << piece) << 3 | sum << 1 | parity);
                    if before + costs[way] < nodes[next].0 {
                        nodes[next] = (before + costs[way], way as u8, node as u16);
                    }
                }
            }
        }
        [0, 1].map(|parity| {
            let (mut node, mut colours) = (nodes.len() - 8 + parity, Vec::new());
            if nodes[node].0 >= limit {
                return Choice::barred();
            }
            for place in (0..count).rev() {
                colours.extend(laid(place, nodes[node].1.into()));
                node = nodes[node].2.into();
            }
            Choice::of(self.costs, colours)
        })
    }
}
