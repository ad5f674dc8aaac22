//! Looks for the slip that made a cube impossible: a misread sticker, two exchanged, a piece put
//! back wrongly, or faces that were turned, mirrored or listed in another order.

use super::Unfolding;
use super::pieces::stickers_of;
use super::{CORNERS, Colouring, EDGES, Face, Fault, FaultKind, Orbit, Repair, Size, State};
use super::{Sticker, laws, listed};
use crate::sorting::sorted_set;

const MOST_REPAIRS: usize = 12;
/// How many stickers one search may look at, which holds it to a fraction of a second.
const BUDGET: usize = 1 << 24;
/// What checking one cube costs besides its stickers, in the same unit.
const CHECK_COST: usize = 100;
/// The most ways to fill in unknown stickers that are tried on a small cube.
const MOST_FILLINGS: usize = 50_000;
/// The most faults that exchanging two stickers, neither a true centre, is taken to explain.
const FAULTS_OF_AN_EXCHANGE: usize = 8;

/// The ways to lay a face down: `k % 4` quarter turns clockwise, from 4 on after a mirroring.
const LAYINGS: [&str; 8] = [
    "left alone",
    "turned 90 degrees clockwise",
    "turned 180 degrees",
    "turned 90 degrees anticlockwise",
    "mirrored left to right",
    "mirrored in its rising diagonal",
    "mirrored top to bottom",
    "read by columns",
];

/// The face orders of other programs, which are tried first.
const USUAL_ORDERS: [&str; 6] = ["URFDLB", "ULFRBD", "UFRBLD", "UDLRFB", "UDFBLR", "FRBLUD"];

const IN_PLACE: [usize; 6] = [0, 1, 2, 3, 4, 5];

/// The repairs of a cube with these faults, the likeliest first.
pub(super) fn search(cube: &Colouring, faults: &[Fault]) -> Vec<Repair> {
    let corners = CORNERS.map(|place| stickers_of(Orbit::corners(Size::TWO), place));
    let mut search = RepairSearch { cube, corners, budget: BUDGET, found: Vec::new() };
    let is_of_pieces = |fault: &Fault| match fault.kind {
        // A flipped wing marks four stickers, since it cannot be told from its twin.
        FaultKind::Flip => fault.stickers.len() <= 2,
        kind => matches!(kind, FaultKind::Twist | FaultKind::Parity),
    };
    let (counts, area) = (cube.counts(), cube.size.area());
    match counts.len() {
        ..=5 => {}
        7.. => search.strays(),
        _ if counts != [area; 6] => search.misread(&counts, faults),
        _ if faults.iter().all(is_of_pieces) => search.reassembled(faults),
        _ => {
            search.exchanged(faults);
            search.budget = BUDGET;
            search.relaid();
        }
    }
    search.found
}

/// Legal ways to give the `open` stickers the colours that are short: at least two, if there are.
/// `None` means that there are too many to try.
pub(super) fn completions(cube: &Colouring, open: &[usize]) -> Option<Vec<Vec<u8>>> {
    let (counts, area) = (cube.counts(), cube.size.area());
    if counts[..6].iter().any(|&count| count > area) {
        return Some(Vec::new());
    }
    let short = |colour: u8| std::iter::repeat_n(colour, area - counts[usize::from(colour)]);
    if counts[6..].iter().sum::<usize>() > open.len() {
        return None;
    }
    let mut filling: Vec<u8> = (0..6).flat_map(short).collect();
    let (mut colours, mut found) = (cube.colours.clone(), Vec::new());
    for _ in 0..(BUDGET / colours.len()).clamp(1, MOST_FILLINGS) {
        for (&index, &colour) in open.iter().zip(&filling) {
            colours[index] = colour;
        }
        if laws::obeyed(cube.size, &colours).is_some() {
            found.push(colours.clone());
        }
        if found.len() > 1 || !next_permutation(&mut filling) {
            return Some(found);
        }
    }
    None
}

/// Steps to the next order of the items, unless this is the last.
fn next_permutation<T: Ord>(items: &mut [T]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = items.iter().rposition(|item| *item > items[pivot]).unwrap_or(pivot);
    items.swap(pivot, larger);
    items[pivot + 1..].reverse();
    true
}

/// The cube in which each face is the one at `from`, laid down in one of the [`LAYINGS`].
pub(crate) fn relay<T: Copy>(
    size: Size,
    colours: &[T],
    from: [usize; 6],
    layings: [usize; 6],
    out: &mut [T],
) {
    let n = size.get();
    for (face, (from, laying)) in Face::ALL.into_iter().zip(from.into_iter().zip(layings)) {
        for (row, column) in (0..n).flat_map(|row| (0..n).map(move |column| (row, column))) {
            let seen = if laying < 4 { column } else { size.mirror(column) };
            out[Sticker { face, row, column: seen }.turned(size, laying).index(size)] =
                colours[(from * n + row) * n + column];
        }
    }
}

struct RepairSearch<'a> {
    cube: &'a Colouring,
    /// The stickers of each corner of a 2×2×2.
    corners: [[usize; 3]; 8],
    budget: usize,
    found: Vec<Repair>,
}

impl RepairSearch<'_> {
    fn is_done(&self) -> bool {
        self.budget == 0 || self.found.len() == MOST_REPAIRS
    }

    /// Keeps these colours as a repair if they are legal and new.
    fn offer(&mut self, colours: &[u8], describe: impl FnOnce() -> String) {
        let size = self.cube.size;
        if self.is_done() {
            return;
        }
        self.budget = self.budget.saturating_sub(colours.len() + CHECK_COST);
        if let Some(faces) = laws::obeyed(size, colours)
            && self.found.iter().all(|repair| repair.colours != colours)
        {
            let named = colours.iter().map(|&colour| faces[usize::from(colour)]).collect();
            let is_changed = |&index: &usize| colours[index] != self.cube.colours[index];
            self.found.push(Repair {
                message: describe(),
                state: State::from_legal(size, named),
                colours: colours.to_vec(),
                stickers: (0..colours.len()).filter(is_changed).collect(),
            });
        }
    }

    /// Gives each sticker with a seventh symbol one of the colours that are short.
    fn strays(&mut self) {
        let cube = self.cube;
        let strays = cube.positions(|colour| colour >= 6);
        for colours in completions(cube, &strays).unwrap_or_default() {
            self.offer(&colours, || format!("legal if {}", cube.told(&strays, &colours)));
        }
    }

    /// The stickers that the faults mark, each once.
    fn marked(faults: &[Fault]) -> Vec<usize> {
        sorted_set(faults.iter().flat_map(Fault::stickers).copied())
    }

    /// Changes one sticker from the colour that has one too many to that which has one too few.
    fn misread(&mut self, counts: &[usize], faults: &[Fault]) {
        let (cube, area) = (self.cube, self.cube.size.area());
        let with = |count| counts.iter().position(|&other| other == count);
        let (Some(spare), Some(short)) = (with(area + 1), with(area - 1)) else { return };
        let mut colours = cube.colours.clone();
        for index in Self::marked(faults) {
            if usize::from(colours[index]) == spare {
                colours[index] = short as u8;
                let (right, wrong) = (&cube.symbols[short], &cube.symbols[spare]);
                let told = || format!("legal if {} is {right}, not {wrong}", cube.name(index));
                self.offer(&colours, told);
                colours[index] = spare as u8;
            }
        }
    }

    fn exchanged(&mut self, faults: &[Fault]) {
        let (cube, marked) = (self.cube, Self::marked(faults));
        // Many faults can come from two stickers only if they are true centres, which name the faces.
        let mut suspects = Vec::from_iter(Sticker::centres(cube.size).map(|c| c.index(cube.size)));
        if faults.len() <= FAULTS_OF_AN_EXCHANGE {
            suspects.retain(|centre| !marked.contains(centre));
            suspects.extend(marked);
        }
        let mut colours = cube.colours.clone();
        for (k, &a) in suspects.iter().enumerate() {
            for &b in suspects[k + 1..].iter().filter(|&&b| cube.colours[b] != cube.colours[a]) {
                colours.swap(a, b);
                let told =
                    || format!("legal if {} and {} are exchanged", cube.name(a), cube.name(b));
                self.offer(&colours, told);
                colours.swap(a, b);
            }
        }
    }

    /// Undoes a twist, a flip and a swap. Where the piece cannot be known, any one will do.
    fn reassembled(&mut self, faults: &[Fault]) {
        let cube = self.cube;
        let corner = stickers_of(Orbit::corners(cube.size), CORNERS[0]).to_vec();
        let edges = Orbit::midges(cube.size).map_or(Vec::new(), |orbit| {
            EDGES[..2].iter().flat_map(|&place| stickers_of(orbit, place)).collect()
        });
        for (turn, direction) in [(1, "clockwise"), (2, "anticlockwise")] {
            let (mut colours, mut steps) = (cube.colours.clone(), Vec::new());
            for fault in faults {
                let firsts = fault.stickers.iter().step_by((fault.stickers.len() / 2).max(1));
                let both = format!("the pieces at {}", listed(firsts.map(|&k| cube.name(k))));
                let twist = format!("is twisted {direction}");
                let (any, such_as, piece, done): (&[usize], _, &str, &str) = match fault.kind {
                    FaultKind::Twist => (&corner, "one corner, such as URF", "that corner", &twist),
                    FaultKind::Flip => {
                        (&edges[..2], "one edge, such as UR", "that edge", "is flipped")
                    }
                    _ => (&edges, "two edges, such as UR and UF", &both, "are swapped"),
                };
                let (stickers, step) = match fault.stickers() {
                    [] => (any, format!("any {such_as}, {done}")),
                    marked => (marked, format!("{piece} {done}")),
                };
                let shift = if fault.kind == FaultKind::Twist { turn } else { stickers.len() / 2 };
                let old = Vec::from_iter(stickers.iter().map(|&index| colours[index]));
                for (k, colour) in old.into_iter().enumerate() {
                    colours[stickers[(k + shift) % stickers.len()]] = colour;
                }
                steps.push(step);
            }
            self.offer(&colours, || format!("legal if {}", listed(steps)));
        }
    }

    /// Turns, mirrors and reorders whole faces. Each way is tried on the corners alone first.
    fn relaid(&mut self) {
        let cube = self.cube;
        let (n, last) = (cube.size.get(), cube.size.mirror(0));
        let corner = |k: usize| cube.colours[(k / 4 * n + k / 2 % 2 * last) * n + k % 2 * last];
        let pocket: [u8; 24] = std::array::from_fn(corner);
        let attempt = |search: &mut Self, from, layings, describe: &dyn Fn() -> String| {
            let mut corners = [0; 24];
            relay(Size::TWO, &pocket, from, layings, &mut corners);
            if !search.is_done() && search.may_be_corners(&corners) {
                let mut colours = cube.colours.clone();
                relay(cube.size, &cube.colours, from, layings, &mut colours);
                search.offer(&colours, describe);
            }
        };
        let reorder = |search: &mut Self, order: &[Face]| {
            let given = cube.order.unwrap_or(Face::ALL);
            let position = |face| order.iter().position(|&other| other == face).unwrap_or(0);
            let from = Face::ALL.map(|face| given[position(face)] as usize);
            attempt(search, from, [0; 6], &|| {
                let name = String::from_iter(order.iter().map(|face| face.letter()));
                let moved = (0..6).filter(|&k| from[k] != k);
                let told =
                    moved.map(|k| format!("face {} is {}", Face::ALL[from[k]], Face::ALL[k]));
                match cube.order {
                    Some(_) => format!("legal in face order {name} (`faces={name}`)"),
                    None => format!("legal if {}", listed(told)),
                }
            });
        };

        for name in USUAL_ORDERS {
            reorder(self, &name.chars().filter_map(Face::from_letter).collect::<Vec<_>>());
        }
        for (laying, how) in LAYINGS.iter().enumerate().skip(1) {
            attempt(self, IN_PLACE, [laying; 6], &|| format!("legal if every face is {how}"));
            for face in Face::ALL {
                let layings = Face::ALL.map(|other| if other == face { laying } else { 0 });
                attempt(self, IN_PLACE, layings, &|| format!("legal if face {face} is {how}"));
            }
        }
        if cube.order.is_some() {
            let beside = |k: usize| cube.colours[(k / n % n * 6 + k / (n * n)) * n + k % n];
            self.offer(&(0..cube.colours.len()).map(beside).collect::<Vec<_>>(), || {
                "legal if the faces stand side by side, with a row of each in turn".into()
            });
            // The stickers as they were written, whatever order their faces were taken in.
            let written = cube
                .order
                .iter()
                .flatten()
                .flat_map(|&face| &cube.colours[face as usize * n * n..][..n * n]);
            let written: Vec<u8> = written.copied().collect();
            for net in Unfolding::ALL {
                let told = || format!("legal if it is a net read line by line: {net}");
                self.offer(&net.folded(cube.size, &written), told);
            }
        }
        let is_explained = !self.found.is_empty();
        for turned in 2..=6 {
            if !self.found.is_empty() {
                break;
            }
            // Two bits a face hold its quarter turns.
            let all = (0..1 << 12).map(|bits| IN_PLACE.map(|face| bits >> (2 * face) & 3));
            for layings in all.filter(|all| all.iter().filter(|&&k| k > 0).count() == turned) {
                attempt(self, IN_PLACE, layings, &|| {
                    let faces = Face::ALL.into_iter().zip(layings).filter(|&(_, k)| k > 0);
                    let told = faces.map(|(face, k)| format!("face {face} is {}", LAYINGS[k]));
                    format!("legal if {}", listed(told))
                });
            }
        }
        let (mut order, before) = (Face::ALL, self.found.len());
        while !is_explained && self.found.len() == before && next_permutation(&mut order) {
            reorder(self, &order);
        }
    }

    /// A quick test that holds in any colour scheme: the corners show eight different sets of three
    /// colours, and each set's complement is among them. A set has one bit for each colour.
    fn may_be_corners(&self, pocket: &[u8; 24]) -> bool {
        let sets = self.corners.map(|corner| corner.iter().fold(0u32, |s, &i| s | 1 << pocket[i]));
        let present = sets.iter().fold(0u64, |all, set| all | 1 << set);
        present.count_ones() == 8
            && sets.iter().all(|set| set.count_ones() == 3 && present >> (set ^ 0b11_1111) & 1 == 1)
    }
}
