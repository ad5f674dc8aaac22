//! The letters of a blindfold solve, and commutators that execute them.

use super::alg;
use crate::cube::{
    Alg, Facelet, Homes, Mapping, Metric, OrbitKind, PLACES, Permutation, Places, Shape, Size,
    State, composed, cycling, inverted, twisting,
};
use crate::error::{Error, Result, refuse};
use crate::notation::{Commutator, Namer, Naming, cleaned};
use crate::solve::Solver;

/// For the corners and for the edges: a buffer, and a letter for each sticker, in Speffz's order.
pub(crate) struct Lettering {
    buffers: [Facelet; 2],
    letters: [Vec<char>; 2],
}

/// What is memorised for one kind of piece.
#[derive(Default)]
pub(crate) struct Trace {
    pub targets: String,
    /// For each piece that is only twisted or flipped, the sticker where its U or D colour is. An edge with
    /// neither goes by F or B.
    pub twisted: String,
}

pub(crate) struct MemoStep {
    /// `corners`, `edges`, `parity`, `twist` or `flip`.
    pub name: &'static str,
    pub letters: String,
    pub moves: Alg,
    pub commutator: Option<Commutator>,
}

pub(crate) struct Memo {
    pub traces: [Trace; 2],
    pub steps: Vec<MemoStep>,
}

fn speffz(sticker: Facelet) -> usize {
    usize::from(sticker.name(Naming::Speffz).as_bytes()[0] - b'A')
}

impl Lettering {
    /// `buffers` names a corner's sticker and an edge's. `letters` has 24 for both, or 24 for each.
    pub fn new(buffers: &str, letters: &str) -> Result<Self> {
        let names = buffers.split([',', ' ', '/']).filter(|name| !name.is_empty());
        let read = |name: &str| {
            Namer::new(Size::THREE).naming(Naming::Piece).sticker(&name.to_uppercase())
        };
        let given = names.map(read).collect::<Result<Vec<_>>>()?;
        let find = |kind| {
            given.iter().copied().find(|own| own.orbit().is_some_and(|orbit| orbit.kind() == kind))
        };
        let (Some(corner), Some(edge), 2) =
            (find(OrbitKind::Corner), find(OrbitKind::Midge), given.len())
        else {
            refuse!(Usage, "`buffers` are a corner and an edge, such as UFR,UF");
        };
        let text = cleaned(letters);
        // A line may start with a label, such as `corners:` or `U:`.
        let lines = text.lines().map(|line| {
            line.split('#').next().unwrap_or_default().rsplit([':', '=']).next().unwrap_or_default()
        });
        let all = Vec::from_iter(
            lines
                .flat_map(str::chars)
                .filter(|own| !own.is_whitespace() && !",;\"'[]".contains(*own)),
        );
        if ![PLACES, 2 * PLACES].contains(&all.len()) {
            refuse!(
                Usage,
                "there are {} letters: give 24, or 24 for the corners and then 24 for the edges",
                all.len()
            );
        }
        let letters = [all[..PLACES].to_vec(), all[all.len() - PLACES..].to_vec()];
        for (own, buffer) in letters.iter().zip([corner, edge]) {
            // The buffer is never a target, so its letters may be anything.
            let unused = Vec::from_iter(buffer.mates().chain([buffer]).map(speffz));
            let used = Vec::from_iter((0..PLACES).filter(|k| !unused.contains(k)).map(|k| own[k]));
            if let Some(k) = (1..used.len()).find(|&k| used[..k].contains(&used[k])) {
                refuse!(Usage, "two stickers have the letter {:?}", used[k]);
            }
        }
        Ok(Self { buffers: [corner, edge], letters })
    }

    fn spell(&self, kind: usize, stickers: &[usize]) -> String {
        stickers
            .iter()
            .map(|&own| self.letters[kind][speffz(self.buffers[kind].places().facelet(own))])
            .collect()
    }

    /// The stickers that the buffer is swapped with in turn, and the homes of all after that.
    fn trace(&self, kind: usize, cube: &State) -> (Vec<usize>, Mapping) {
        let (places, buffer) = (self.buffers[kind].places(), self.buffers[kind].place());
        let (mut homes, mut targets) = (Homes::new(places).read(cube), Vec::new());
        loop {
            let is_away =
                |place: usize| places.round(place).all(|own| own != usize::from(homes[place]));
            // When the buffer's own piece comes back, the first letter that is unsolved starts a new cycle.
            let next = (0..PLACES)
                .filter(|&place| is_away(place))
                .min_by_key(|&own| speffz(places.facelet(own)));
            let Some(target) = is_away(buffer).then(|| homes[buffer].into()).or(next) else {
                return (targets, homes);
            };
            homes = composed(&cycling(places, &[buffer, target]), &homes);
            targets.push(target);
        }
    }

    /// The memo of a cube whose centres are home, and moves for each part of it, checked by replay.
    pub fn memo(&self, cube: &State, solver: &Solver) -> Result<Memo> {
        let solver = solver.clone().metric(solver.metric.unwrap_or(Metric::Stm));
        let (mut traces, mut parts) =
            (<[Trace; 2]>::default(), [Vec::new(), Vec::new(), Vec::new()]);
        let mut parity = (Permutation::identity(Size::THREE), String::new());
        for (kind, names) in [["corners", "twist"], ["edges", "flip"]].into_iter().enumerate() {
            let (places, buffer): (Places, _) =
                (self.buffers[kind].places(), self.buffers[kind].place());
            let (targets, homes) = self.trace(kind, cube);
            let mut cases = Vec::new();
            for pair in targets.chunks(2) {
                let (mapping, letters) =
                    (cycling(places, &[&[buffer], pair].concat()), self.spell(kind, pair));
                match pair.len() {
                    2 => cases.push((Shape::Cycle, mapping, letters)),
                    _ => {
                        parity = (
                            parity.0.then(&Permutation::within(places, mapping)),
                            parity.1 + &letters,
                        )
                    }
                }
            }
            traces[kind].targets = self.spell(kind, &targets);
            let is_upright = |&own: &usize| {
                places.round(own).all(|mate| {
                    crate::cube::rank(places.facelet(own).face())
                        <= crate::cube::rank(places.facelet(mate).face())
                })
            };
            for home in (0..PLACES)
                .filter(is_upright)
                .filter(|&own| places.round(own).all(|mate| mate != buffer))
            {
                let place = usize::from(inverted(&homes)[home]);
                if let Some(steps @ 1..) = places.round(place).position(|own| own == home) {
                    let mapping = composed(
                        &twisting(places, place, steps),
                        &twisting(places, buffer, places.ways() - steps),
                    );
                    cases.push((
                        [Shape::Twist, Shape::Flip][kind],
                        mapping,
                        self.spell(kind, &[place]),
                    ));
                    traces[kind].twisted += &self.spell(kind, &[place]);
                }
            }
            for group in cases.chunk_by(|a, b| a.0 == b.0) {
                let (catalogue, is_twist) = (
                    solver.catalogue(Size::THREE, places.orbit, group[0].0)?,
                    group[0].0 != Shape::Cycle,
                );
                for (_, mapping, letters) in group {
                    let entry = catalogue.find(&Permutation::within(places, *mapping))?;
                    let (name, letters, moves) =
                        (names[usize::from(is_twist)], letters.clone(), entry.alg.clone());
                    parts[2 * usize::from(is_twist)].push(MemoStep {
                        name,
                        letters,
                        moves,
                        commutator: entry.commutator(),
                    });
                }
            }
        }
        if let (swaps, letters) = parity
            && !letters.is_empty()
        {
            let moves = solver.cycle_by_colour(&swaps)?.alg;
            parts[1].push(MemoStep { name: "parity", letters, moves, commutator: None });
        }
        let steps = Vec::from_iter(parts.into_iter().flatten());
        let mut end = cube.clone();
        end.apply(&alg(steps.iter().flat_map(|step| step.moves.moves())))?;
        if end.is_solved() { Ok(Memo { traces, steps }) } else { Err(Error::failed_replay()) }
    }
}
