//! The phases, as data, and the order in which each size takes them.
//!
//! A phase is described on a model cube of size 4 to 7. A bigger cube lends it some of its layers.
//!
//! The weights, powers, reaches, widths and intakes are tuned: docs/reduction.md says how. A table
//! is named by its phase and its term's number, so a change to moves, features or depths needs a new
//! `version`.

use super::features::Feature::{self, *};
use super::features::{Half, Site};
use crate::cube::Axis::{X, Y, Z};
use crate::cube::{Axis, Face, Metric, Move, Size, Symmetry, Turned};

/// For the faces and for each wider block, the least quarters that it may turn about the axes of
/// U, R and F, or 0 if it may not turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct PhaseMoves([[u8; 3]; 3]);

const ANY: [u8; 3] = [1, 1, 1];
/// Blocks that keep the centres of R and L on their axis.
const RING: [u8; 3] = [2, 1, 2];
/// Blocks that keep all centres on their axes.
const HALF: [u8; 3] = [2, 2, 2];
/// Faces that flip no edge.
const UNFLIPPING: [u8; 3] = [1, 2, 1];
/// Faces, and blocks, that keep the edges between U and D there, and paired.
const DOMINO: [u8; 3] = [1, 2, 2];
const UPRIGHT: [u8; 3] = [0, 2, 2];
const STILL: [u8; 3] = [0, 0, 0];

/// A move of a phase: a turn, and the quarters that both faces of its axis turn with it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PhaseTurn {
    pub turn: Move,
    pub faces: u8,
}

impl PhaseTurn {
    pub fn inverse(self) -> Self {
        Self { turn: self.turn.inverse(), faces: (4 - self.faces) % 4 }
    }

    pub fn moves(self, size: Size) -> impl Iterator<Item = Move> {
        let faces = [0, size.mirror(0)].into_iter().filter(move |_| self.faces != 0);
        faces.map(move |layer| Move::layer(self.turn.axis(), layer, self.faces)).chain([self.turn])
    }
}

impl PhaseMoves {
    /// What a 5×5×5 can do with its centres on their axes.
    pub const LOOSE: Self = Self([ANY, HALF, STILL]);

    /// The moves, with those of the same layers together. Half an even cube turns from one side
    /// only. In a metric of single layers, only the innermost layer of each block turns.
    pub fn moves(self, size: Size, metric: Metric) -> Vec<PhaseTurn> {
        let (mut moves, is_sliced) = (Vec::new(), metric.turned() == Turned::Layer);
        for (depth, steps) in self.0.into_iter().enumerate().take(size.get() / 2) {
            let first = if is_sliced { depth } else { 0 };
            for face in Face::ALL {
                let step = steps[face.axis() as usize];
                if step == 0 || (!is_sliced && face.is_far() && 2 * (depth + 1) == size.get()) {
                    continue;
                }
                let turn = |quarters| Move::from_face(size, face, first, depth, quarters);
                let amounts = (step..4).step_by(step.into());
                moves.extend(amounts.map(|quarters| PhaseTurn { turn: turn(quarters), faces: 0 }));
                // With the cube held otherwise, 2U2 U D' is 2U 2D, which counts no more than 2U2.
                let has_free_faces = (metric, size.get(), depth, step) == (Metric::Ssqtm, 4, 1, 2)
                    && self.0[0][face.axis() as usize] == 1;
                if has_free_faces && !face.is_far() {
                    moves.extend([1, 3].map(|faces| PhaseTurn { turn: turn(2), faces }));
                }
            }
        }
        moves
    }
}

/// One term of a phase's heuristic.
pub(super) struct TermSpec {
    pub features: Vec<Feature>,
    /// The depth of its table of distances, in turns and in quarter turns. Without one, it counts
    /// where its two features differ.
    pub depths: Option<[usize; 2]>,
    /// It adds this weight times this power of its reading to a score.
    pub weight: f64,
    pub power: f64,
    /// Whether its centres need only be as on a 5×5×5, and not solved.
    pub is_loose: bool,
}

/// What must be put right when a phase may end with an even cube's colours on other faces.
#[derive(Clone, Copy)]
pub(super) enum Renaming {
    None,
    Axes,
    Faces,
}

/// A phase's table of the states nearest to its goal.
#[derive(Clone, Copy)]
pub(super) struct PerimeterSpec {
    pub mebibytes: usize,
    /// Few of those states score worse than if every term showed this distance.
    pub reach: f64,
}

pub(super) struct PhaseSpec {
    pub size: usize,
    pub name: &'static str,
    pub version: u8,
    pub turns: PhaseMoves,
    /// The goal is whatever these sets of moves, one after another, can solve.
    pub later: Vec<PhaseMoves>,
    /// The holdings that count as solved.
    pub holdings: Vec<Symmetry>,
    pub renaming: Renaming,
    /// The rotations and renamings in which each cube is tried.
    pub views: Vec<(Symmetry, Symmetry)>,
    pub terms: Vec<TermSpec>,
    pub perimeter: Option<PerimeterSpec>,
    /// A column of wings that must also end with one piece of each edge low, which no term sees.
    pub separated: Option<usize>,
    /// The width of its beam, and the number of cubes that it takes in, as shares of the full
    /// width.
    pub width: f64,
    pub intake: f64,
}

fn table(weight: f64, features: &[Feature]) -> TermSpec {
    TermSpec {
        features: features.to_vec(),
        depths: Some([usize::MAX; 2]),
        weight,
        power: 2.0,
        is_loose: false,
    }
}

fn mismatch(weight: f64, a: Site, b: Site, axis: Axis) -> TermSpec {
    TermSpec { depths: None, power: 1.5, ..table(weight, &[Colours(a, axis), Colours(b, axis)]) }
}

/// How far the two orbits of a 6×6×6's obliques are from agreeing.
fn oblique_mismatch(axis: Axis) -> TermSpec {
    TermSpec { power: 1.0, ..mismatch(0.5, SIX[0], SIX[1], axis) }
}

/// How far the three orbits of a 7×7×7's bars are from agreeing.
fn mismatches(axis: Axis) -> Vec<TermSpec> {
    [BAR[0], BAR[2]].map(|oblique| mismatch(1.0, oblique, BAR[1], axis)).into()
}

/// The centres of one axis, on their way to bars.
fn bars(sites: &[Site], axis: Axis) -> TermSpec {
    TermSpec { is_loose: true, ..table(1.0, &sides(sites, &[axis])) }
}

fn sides(sites: &[Site], axes: &[Axis]) -> Vec<Feature> {
    axes.iter().flat_map(|&axis| sites.iter().map(move |&site| Sides(site, axis))).collect()
}

/// The rotations that take R to each of the three axes.
fn thirds() -> [Symmetry; 3] {
    let third = Symmetry::taking([Face::U, Face::R], [Face::R, Face::F]);
    [Symmetry::IDENTITY, third, third.inverse()]
}

/// The rotations that take each of these axes to itself.
fn keeping(axes: &[Axis]) -> Vec<Symmetry> {
    let keeps = |rotation: &Symmetry| {
        axes.iter().all(|&axis| rotation.map_face(axis.face()).axis() == axis)
    };
    Symmetry::rotations().filter(keeps).collect()
}

impl PhaseSpec {
    fn new(size: usize, name: &'static str, turns: [[u8; 3]; 3], terms: Vec<TermSpec>) -> Self {
        let has_variants =
            terms.iter().flat_map(|term| &term.features).any(|feature| feature.variants() > 1);
        Self {
            size,
            name,
            version: 1,
            turns: PhaseMoves(turns),
            later: Vec::new(),
            holdings: vec![Symmetry::IDENTITY],
            renaming: Renaming::None,
            views: vec![(Symmetry::IDENTITY, Symmetry::IDENTITY)],
            terms,
            perimeter: None,
            separated: None,
            width: 1.0,
            intake: if has_variants { 0.06 } else { 0.6 },
        }
    }

    /// Its goal is what these sets of moves can solve.
    fn before(self, later: &[[[u8; 3]; 3]]) -> Self {
        Self { later: later.iter().copied().map(PhaseMoves).collect(), ..self }
    }

    /// The phase may hold the cube in any of these ways.
    fn turned(self, rotations: &[Symmetry]) -> Self {
        Self { views: rotations.iter().map(|&rotation| (rotation, rotation)).collect(), ..self }
    }

    fn with_perimeter(self, mebibytes: usize, reach: f64) -> Self {
        Self { perimeter: Some(PerimeterSpec { mebibytes, reach }), ..self }
    }

    /// Whether it looks at where wings are, and not just at their parity.
    pub fn pairs_wings(&self) -> bool {
        let mut features = self.terms.iter().flat_map(|term| &term.features);
        features.any(|feature| matches!(feature, WingFlips(_) | Pairs(..) | Four(..)))
    }

    /// The phase may end with the colours on other faces, which are then renamed.
    fn ending(self, renaming: Renaming) -> Self {
        let holdings = keeping(if matches!(renaming, Renaming::Axes) { &[X] } else { &[X, Y] });
        Self { holdings, renaming, ..self }
    }

    fn with_intake(self, intake: f64) -> Self {
        Self { intake, ..self }
    }

    fn with_width(self, width: f64) -> Self {
        Self { width, ..self }
    }
}

/// The centres of a 4×4×4, those of a 5×5×5, and the obliques and inner centres of bigger models.
const FOUR: Site = (1, 1);
const FIVE: [Site; 2] = [(1, 1), (1, 2)];
const SIX: [Site; 3] = [(1, 2), (2, 1), (2, 2)];
const BAR: [Site; 3] = [(1, 2), (1, 3), (2, 1)];
const SEVEN: [Site; 2] = [(2, 2), (2, 3)];

/// The low wings, the high wings and the middle edges of a 5×5×5.
const LOW: Half = (1, 0);
const HIGH: Half = (1, 1);
const MIDDLE: Half = (2, 0);

/// The moves that pair edges, and those that pair the last eight of a 5×5×5.
const PAIRING: [[u8; 3]; 3] = [UNFLIPPING, HALF, STILL];
const LAST_EIGHT: [[u8; 3]; 3] = [DOMINO, UPRIGHT, STILL];

/// Brings the centres of R and L to their axis. On sizes 6 and 7, only as far as bars.
fn axis(size: usize) -> PhaseSpec {
    let home = |site| table(1.0, &[Colours(site, X)]);
    match size {
        4 => PhaseSpec::new(
            4,
            "axis",
            [ANY; 3],
            vec![TermSpec { depths: Some([6, 7]), ..home(FOUR) }],
        )
        .with_width(0.2),
        5 => PhaseSpec::new(5, "axis", [ANY; 3], FIVE.map(home).into())
            .with_width(0.5)
            .with_perimeter(32, 5.0),
        6 => PhaseSpec::new(6, "axis", [ANY; 3], vec![home(SIX[2]), oblique_mismatch(X)]),
        _ => PhaseSpec::new(7, "axis", [ANY, ANY, RING], mismatches(X)),
    }
}

/// The same for the other centres, with the wings made even.
fn axes(size: usize) -> PhaseSpec {
    let home = |site: Site| table(1.0, &[Colours(site, Y), WingParity(site.0)]);
    match size {
        4 => {
            let centres = table(1.0, &[Colours(FOUR, Y), Sides(FOUR, X), WingParity(1)]);
            let centres = TermSpec { depths: Some([6, 8]), ..centres };
            PhaseSpec {
                separated: Some(1),
                ..PhaseSpec::new(4, "axes", [ANY, RING, STILL], vec![centres])
            }
            .before(&[PAIRING])
            .ending(Renaming::Axes)
            .with_width(0.4)
        }
        5 => PhaseSpec::new(5, "axes", [ANY, RING, STILL], FIVE.map(home).into())
            .with_width(0.5)
            .with_perimeter(8, 5.5),
        6 => PhaseSpec::new(6, "axes", [ANY, RING, RING], vec![home(SIX[2]), oblique_mismatch(Y)])
            .ending(Renaming::Axes),
        _ => PhaseSpec::new(7, "axes", [ANY, RING, HALF], mismatches(Y)),
    }
}

/// Solves the innermost centres, and makes bars of those around them.
fn centres(size: usize) -> Vec<PhaseSpec> {
    let whole = |site| table(1.0, &sides(&[site], &Axis::ALL));
    match size {
        5 => vec![
            PhaseSpec::new(5, "centres", [ANY, HALF, STILL], FIVE.map(whole).into())
                .with_perimeter(16, 6.0),
        ],
        6 => {
            let terms = Axis::ALL.map(|axis| bars(&SIX, axis)).into_iter().chain([whole(SIX[2])]);
            vec![
                PhaseSpec::new(6, "centres", [ANY, HALF, HALF], terms.collect())
                    .ending(Renaming::Faces),
            ]
        }
        // In one phase, the beam ends among states that only long commutators would finish. So
        // R and L are done first, and then U and D so far that they need no more quarter turns.
        _ => {
            let inner = |axes: &[Axis]| table(1.0, &sides(&SEVEN, axes));
            let (second, third) = ([[1, 0, 1], HALF, [0, 2, 0]], [[2, 0, 1], HALF, [0, 2, 0]]);
            let last = vec![bars(&BAR, Y), bars(&BAR, Z), inner(&[Y, Z])];
            vec![
                PhaseSpec::new(7, "centres-x", [ANY, HALF, HALF], vec![bars(&BAR, X), inner(&[X])])
                    .turned(&thirds())
                    .with_perimeter(16, 5.5)
                    .with_width(0.5),
                PhaseSpec::new(7, "centres-y", second, vec![bars(&BAR, Y), inner(&[Y])])
                    .before(&[third])
                    .turned(&[Symmetry::IDENTITY, Symmetry::rotation(X, 1)])
                    .with_width(0.5),
                PhaseSpec::new(7, "centres-z", third, last),
            ]
        }
    }
}

/// Separates each edge's wings into a low and a high one, so that R and L need no more quarter turns.
fn flips(size: usize) -> PhaseSpec {
    let spec = match size {
        4 => {
            let terms = vec![table(1.0, &[WingFlips(1)]), table(1.0, &[Sides(FOUR, X)])];
            let spec = PhaseSpec::new(4, "flips", [ANY, HALF, STILL], terms).before(&[PAIRING]);
            PhaseSpec { holdings: keeping(&[X, Y]), ..spec }
        }
        _ => {
            // With the flips last, the entries of a cube's variants are side by side.
            let others = table(1.0, &[sides(&FIVE, &[X]), vec![MidgeFlips(2)]].concat());
            let terms = vec![table(1.0, &[WingFlips(1)]), others];
            PhaseSpec { version: 2, ..PhaseSpec::new(5, "flips", [ANY, HALF, STILL], terms) }
                .before(&[PAIRING, LAST_EIGHT])
                .with_perimeter(64, 4.5)
        }
    };
    spec.turned(&thirds()).with_width(0.5)
}

/// Pairs all the edges of a 4×4×4 as a 3×3×3 can have them, and solves its centres.
fn pairs() -> PhaseSpec {
    let centres = [sides(&[FOUR], &Axis::ALL), vec![CornerParity(1)]].concat();
    // A beam soon holds only pairings this near, and the rest are a hundred times as many.
    let edges = TermSpec { depths: Some([8, 12]), ..table(1.0, &[Pairs(LOW, HIGH, 12)]) };
    PhaseSpec::new(4, "pairs", PAIRING, vec![edges, table(1.0, &centres)])
        .ending(Renaming::Faces)
        .with_intake(0.08)
        .with_perimeter(32, 6.0)
}

/// The last two phases of a 4×4×4 supercube, which also put each face's centres in order.
fn in_order() -> [PhaseSpec; 2] {
    let (mut axes, mut pairs) = (axes(4), pairs());
    axes.terms.push(table(1.0, &[Order(FOUR, X)]));
    pairs.terms.extend([Y, Z].map(|axis| table(1.0, &[Order(FOUR, axis), Order(FOUR, X)])));
    [PhaseSpec { name: "super-axes", ..axes }, PhaseSpec { name: "super-pairs", ..pairs }]
}

/// Pairs four edges of a 5×5×5 and puts them between U and D, so that F and B need no more quarter
/// turns.
fn four() -> PhaseSpec {
    let [a, b, c] =
        [(LOW, MIDDLE), (HIGH, MIDDLE), (LOW, HIGH)].map(|(a, b)| table(1.0, &[Four(a, b)]));
    let terms = [a, b, c, table(0.7, &sides(&FIVE, &[X, Z]))]
        .map(|term| TermSpec { power: 1.3, ..term })
        .into();
    PhaseSpec::new(5, "four", PAIRING, terms)
        .before(&[LAST_EIGHT])
        .turned(&[Symmetry::IDENTITY, Symmetry::rotation(X, 1)])
        .with_perimeter(64, 4.8)
}

/// Pairs the other eight, and solves the centres.
fn eight() -> PhaseSpec {
    let with = |a, b, site| table(1.0, &[Pairs(a, b, 8), Sides(site, Y)]);
    let centres = table(0.4, &sides(&FIVE, &Axis::ALL));
    let terms = vec![
        with(LOW, MIDDLE, FIVE[1]),
        with(HIGH, MIDDLE, FIVE[1]),
        with(LOW, HIGH, FIVE[0]),
        centres,
    ];
    PhaseSpec::new(5, "eight", LAST_EIGHT, terms).with_perimeter(64, 6.0)
}

/// Phases, each with the depths that its model's layers stand for.
pub(super) type Chain = Vec<(PhaseSpec, Vec<usize>)>;

/// The phases for the centres around the innermost. Pairing the first wings solves the outermost
/// ring, so if that follows, they only make its bars.
///
/// Each step goes from the middle outwards, since a narrower block moves the rings within it only
/// as a face does.
fn rings(size: Size, is_paired: bool) -> Chain {
    let (is_even, core) = (size.middle().is_none(), (size.get() - 1) / 2);
    let mut chain = Vec::new();
    let mut rings = |specs: &dyn Fn(usize) -> Vec<PhaseSpec>, is_needed: &dyn Fn(usize) -> bool| {
        for depth in (1..core).rev() {
            let models = (is_even.then(|| (6, vec![0, depth, core])).into_iter())
                .chain((depth + 1..core).rev().map(|cut| (7, vec![0, depth, cut, core])))
                .chain(is_needed(depth).then(|| (5, vec![0, depth, core])));
            for (model, depths) in models {
                chain.extend(specs(model).into_iter().map(|spec| (spec, depths.clone())));
            }
        }
    };
    rings(&|model| vec![axis(model)], &|_| true);
    rings(&|model| vec![axes(model)], &|_| true);
    // Making an odd cube's first bars solves its innermost ring.
    rings(&centres, &|depth| if depth == 1 { !is_paired } else { is_even || depth + 1 < core });
    chain
}

/// The phases that solve the centres alone.
pub(super) fn centres_only(size: Size) -> Chain {
    let mut chain = rings(size, false);
    if size.get() == 4 {
        let axes = vec![table(1.0, &[Colours(FOUR, Y)])];
        let sides = vec![table(1.0, &sides(&[FOUR], &Axis::ALL))];
        let specs = [
            axis(4),
            PhaseSpec::new(4, "centre-axes", [ANY, RING, STILL], axes).with_width(0.2),
            PhaseSpec::new(4, "centres", [ANY, HALF, STILL], sides).with_width(0.2),
        ];
        chain.extend(specs.map(|spec| (spec, vec![0, 1])));
    }
    chain[0].0.views = thirds().map(|rotation| (rotation, rotation)).into();
    chain
}

/// The phases that reduce a size. Wings go inwards, each orbit joining the next.
pub(super) fn chain(size: Size, is_supercube: bool) -> Chain {
    let (is_even, core) = (size.middle().is_none(), (size.get() - 1) / 2);
    let mut chain = rings(size, true);
    for depth in 1..core {
        chain.extend([flips(5), four(), eight()].map(|spec| (spec, vec![0, depth, core])));
    }
    let last = match core {
        1 if is_supercube => [axis(4)].into_iter().chain(in_order()).collect(),
        1 => vec![axis(4), axes(4), pairs()],
        _ if is_even => vec![flips(4), pairs()],
        _ => Vec::new(),
    };
    chain.extend(last.into_iter().map(|spec| (spec, vec![0, core])));
    // Any axis can be the first, and on an even cube it can take any colours.
    let renamings = |rotation| if is_even { thirds().to_vec() } else { vec![rotation] };
    let views = thirds().into_iter().flat_map(|rotation| {
        renamings(rotation).into_iter().map(move |renaming| (rotation, renaming))
    });
    chain[0].0.views = views.collect();
    chain
}
