use std::collections::HashMap;
use std::hash::Hash;

use super::{ANY, Alg, Face, Move, Orbit, Random, Size, State, Sticker, Symmetry, Target, grid};
use super::{supercube::Centres, target::TargetKind};
use crate::error::{Result, refuse};
use crate::sorting::sorted_set;
use crate::work::Cancel;

/// Up to this size the replay check follows every sticker.
const FULL_REPLAY: usize = 128;
/// Above it, this many depths chosen at random, besides the faces and the middle.
const SAMPLED_DEPTHS: usize = 40;

/// A cube with any labels on its stickers, and the label that each place must end with.
///
/// Stickers with the same label are alike. Unlike a [`Target`], the goal is held one way only.
///
/// ```
/// use cubewright::{Puzzle, Size, Solver};
///
/// let start: Vec<char> = "UFUFRRRRFDFDDBDBLLLLUBUB".chars().collect();
/// let goal: Vec<char> = "UUUURRRRFFFFDDDDLLLLBBBB".chars().collect();
/// let puzzle = Puzzle::new(Size::TWO, &start, &goal)?;
/// assert_eq!(Solver::new().solve_puzzle(&puzzle)?.to_string(), "R'");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) size: Size,
    /// A label for each sticker. Labels are compared only within an orbit.
    pub(crate) have: Vec<u8>,
    /// A label or [`ANY`] for each place.
    pub(crate) want: Vec<u8>,
    /// If their twists matter, the true centres as they are and as they must end.
    pub(crate) centres: Option<[Centres; 2]>,
    /// Whether the cube may end held in any way.
    pub(crate) is_free: bool,
    /// How many stickers may end wrong.
    pub(crate) wildcards: usize,
}

impl Puzzle {
    /// The puzzle of taking `start` to `goal`, each 6·N² labels in URFDLB order.
    pub fn new<L: Eq + Hash>(size: Size, start: &[L], goal: &[L]) -> Result<Self> {
        for (name, count) in [("start", start.len()), ("goal", goal.len())] {
            let needed = size.stickers();
            if count != needed {
                refuse!(State, "the {name} has {count} stickers, but a {size} has {needed}");
            }
        }
        let (mut have, mut want) = (vec![0; start.len()], vec![0; goal.len()]);
        let centres = Sticker::centres(size).map(|centre| centre.index(size)).collect();
        for stickers in Orbit::all(size).map(|orbit| orbit.stickers().to_vec()).chain([centres]) {
            let mut numbers = HashMap::new();
            for (labels, numbered) in [(start, &mut have), (goal, &mut want)] {
                for &index in &stickers {
                    let next = numbers.len() as u8;
                    numbered[index] = *numbers.entry(&labels[index]).or_insert(next);
                }
            }
        }
        Ok(Self { size, have, want, centres: None, is_free: false, wildcards: 0 })
    }

    /// Lets up to this many stickers end wrong, whichever saves most moves.
    pub fn wildcards(self, wildcards: usize) -> Self {
        Self { wildcards, ..self }
    }

    /// The cube's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The puzzle of taking a cube, perhaps known by its scramble, to a target.
    pub(crate) fn between(start: &State, scramble: Option<&Alg>, target: &Target) -> Result<Self> {
        Self::between_until(start, scramble, target, &Cancel::new())
    }

    /// The same, unless it is cancelled while it simulates a long scramble or target.
    pub(crate) fn between_until(
        start: &State,
        scramble: Option<&Alg>,
        target: &Target,
        cancel: &Cancel,
    ) -> Result<Self> {
        const ALIKE: &str = "colours do not tell a supercube's centres apart";
        let size = start.size();
        // Every sticker of a 2×2×2 is told apart by the colours of its piece.
        let is_supercube = target.is_supercube && size.get() > 2;
        let solved = || if is_supercube { place_numbers(size) } else { solved_colours(size) };
        let play = |alg: &Alg| -> Result<_> {
            let (mut labels, mut centres) = (solved(), Centres::default());
            alg.simulated(cancel, |moves| grid::apply(size, &mut labels, moves))?;
            centres.apply(size, alg.moves().filter(|_| is_supercube));
            Ok((labels, centres))
        };
        let (have, centres_had) = match scramble {
            _ if !is_supercube => (start.labels(), Centres::default()),
            Some(scramble) => play(scramble)?,
            None => refuse!(Usage, "{ALIKE}: give its scramble, not its state"),
        };
        let fits = |other| size.expect(other, "the target");
        let (want, centres_wanted) = match &target.goal {
            TargetKind::Solved => (solved(), Centres::default()),
            TargetKind::Moves(moves) => fits(moves.size()).and_then(|()| play(moves))?,
            TargetKind::Zone(zone) => {
                refuse!(Usage, "{} is a zone, which is no single cube", zone.name())
            }
            TargetKind::Colours(..) if is_supercube => {
                refuse!(Usage, "{ALIKE}: give the target as moves")
            }
            TargetKind::Colours(other, colours) => {
                fits(*other).map(|()| (colours.clone(), Centres::default()))?
            }
        };
        let centres =
            (is_supercube && size.middle().is_some()).then_some([centres_had, centres_wanted]);
        Ok(Self { size, have, want, centres, is_free: true, wildcards: 0 })
    }

    /// The ways in which the cube may end up held.
    pub(crate) fn holdings(&self) -> impl Iterator<Item = Symmetry> + use<> {
        Symmetry::rotations().take(if self.is_free { 24 } else { 1 })
    }

    /// The label wanted at a place when the goal is rotated, given the inverse of that rotation.
    pub(crate) fn wanted(&self, back: Symmetry, sticker: Sticker) -> u8 {
        self.want[back.map_sticker(self.size, sticker).index(self.size)]
    }

    /// The labels wanted everywhere when the goal is rotated.
    pub(crate) fn wanted_all(&self, holding: Symmetry) -> Vec<u8> {
        let (size, area, back) = (self.size, self.size.area(), holding.inverse());
        let mut want = Vec::with_capacity(size.stickers());
        for face in Face::ALL {
            let source = &self.want[back.map_face(face) as usize * area..][..area];
            // A face of one label looks the same however it is turned.
            if holding == Symmetry::IDENTITY || source[1..] == source[..area - 1] {
                want.extend_from_slice(source);
            } else {
                let wanted = |index| self.wanted(back, Sticker::from_index(size, index));
                want.extend((want.len()..want.len() + area).map(wanted));
            }
        }
        want
    }

    /// Whether the moves reach the goal: on every sticker up to size 128, and above that on the
    /// smaller cube that a random sample of the layers makes.
    pub(crate) fn is_solved_by(&self, alg: &Alg) -> bool {
        let mut end = if self.size.get() <= FULL_REPLAY {
            let mut end = self.clone();
            grid::apply(self.size, &mut end.have, alg.moves());
            end
        } else {
            self.sampled_after(alg)
        };
        if let Some([had, _]) = &mut end.centres {
            had.apply(self.size, alg.moves());
        }
        end.is_done()
    }

    /// Whether the goal is met already.
    pub(crate) fn is_done(&self) -> bool {
        self.holdings().any(|holding| self.is_done_in(holding))
    }

    fn is_done_in(&self, holding: Symmetry) -> bool {
        let back = holding.inverse();
        let places = self.have.iter().enumerate();
        let wanted = |index| self.wanted(back, Sticker::from_index(self.size, index));
        let mut wrong = places.filter(|&(index, &label)| ![label, ANY].contains(&wanted(index)));
        wrong.nth(self.wildcards).is_none()
            && self.centres.is_none_or(|[had, wanted]| had == wanted.then(holding))
    }

    /// The small cube that a sample of the layers makes, after the moves.
    fn sampled_after(&self, alg: &Alg) -> Self {
        let n = self.size.get();
        let mut random = Random::new(alg.moves().len() as u64, 0);
        let depths = (0..SAMPLED_DEPTHS).map(|_| random.below(n / 2)).chain([0, (n - 1) / 2]);
        let kept = sorted_set(depths.flat_map(|depth| [depth, self.size.mirror(depth)]));
        let sample = |labels: &[u8]| -> Vec<u8> {
            let rows = (0..6).flat_map(|face| kept.iter().map(move |row| (face * n + row) * n));
            rows.flat_map(|row| kept.iter().map(move |column| labels[row + column])).collect()
        };
        let size = Size::new(kept.len()).expect("a sample is smaller than its cube");
        let mut end = Self { size, have: sample(&self.have), want: sample(&self.want), ..*self };
        // For each layer, how many kept layers come before it.
        let before: Vec<usize> =
            (0..=n).map(|layer| kept.partition_point(|&other| other < layer)).collect();
        let moves = alg.moves().filter_map(|turn| {
            let (first, end) = (before[turn.first()], before[turn.last() + 1]);
            (first < end).then(|| Move::block(turn.axis(), first, end - 1, turn.quarters()))
        });
        grid::apply(size, &mut end.have, moves);
        end
    }
}

fn solved_colours(size: Size) -> Vec<u8> {
    let mut colours = vec![0; size.stickers()];
    for (face, colour) in colours.chunks_mut(size.area()).zip(0..) {
        face.fill(colour);
    }
    colours
}

/// For each sticker, the number of its place in its orbit.
pub(super) fn place_numbers(size: Size) -> Vec<u8> {
    let mut numbers = solved_colours(size);
    for orbit in Orbit::all(size) {
        for (index, place) in orbit.stickers().into_iter().zip(0..) {
            numbers[index] = place;
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_replay_check_tells_right_from_wrong_at_any_size() {
        for n in [2, 3, 6, 129, 200] {
            let size = Size::new(n).unwrap();
            let scramble = Random::new(6, 0).any_moves(size, 20);
            let puzzle =
                Puzzle::between(&State::from_scramble(&scramble), None, &Target::solved()).unwrap();
            let with = |text| {
                Alg::new(
                    size,
                    scramble.inverse().moves().chain(Alg::parse(text, size).unwrap().moves()),
                )
                .unwrap()
            };
            assert!(puzzle.is_solved_by(&with("")) && puzzle.is_solved_by(&with("x y")));
            assert!(!puzzle.is_solved_by(&with("R")));
            assert!(!Puzzle { is_free: false, ..puzzle }.is_solved_by(&with("x")));
        }
    }

    #[test]
    fn a_supercube_sees_a_twisted_centre() {
        let twist = Alg::parse("(U R L U2 R' L')2", Size::THREE).unwrap();
        let puzzle = Puzzle::between(
            &State::from_scramble(&twist),
            Some(&twist),
            &Target::solved().supercube(),
        )
        .unwrap();
        assert!(!puzzle.is_solved_by(&Alg::parse("", Size::THREE).unwrap()));
        assert!(puzzle.is_solved_by(&Alg::parse("(U R L U2 R' L')2 z", Size::THREE).unwrap()));
    }
}
