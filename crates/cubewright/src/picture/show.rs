//! A picture that a cube can show, and the moves that show it.

use std::time::{Duration, Instant};

use super::face::{self, Budget, Front};
use crate::cube::{ANY, Face, Metric, Puzzle, Size, State, Symmetry, Target};
use crate::error::{Error, Result, refuse};
use crate::render::Texture;
use crate::solve::{Solution, Solver};

/// The largest cube for a picture.
pub(super) const LARGEST: usize = 1024;

/// What some faces of a cube should show. It is always possible: every way to make one either
/// refuses an impossible picture or changes it to the nearest possible one.
///
/// ```
/// use cubewright::paint::Picture;
/// use cubewright::Solver;
///
/// let cross = Picture::from_face("G W G  W W W  G W G", None, Default::default())?;
/// let moves = Solver::new().show(&cross)?;
/// assert!(moves.is_optimal() && moves.length() <= 8);
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) size: Size,
    pub(super) goal: Goal,
    pub(super) differing: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// For each sticker, a colour or [`ANY`].
    Colours(Vec<u8>),
    Symbols(Texture, Front),
}

impl Picture {
    /// The picture of colours on F that are known to be possible.
    pub(super) fn on_front(size: Size, face: &[u8]) -> Self {
        let mut colours = vec![ANY; size.stickers()];
        colours[Face::F as usize * size.area()..][..size.area()].copy_from_slice(face);
        Self { size, goal: Goal::Colours(colours), differing: 0 }
    }

    /// The size of the cube.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many stickers had to differ from what was asked, since no cube could show that.
    pub fn differing(&self) -> usize {
        self.differing
    }

    /// The colours of a face, row by row, as URFDLB letters with `?` for any.
    /// It is `None` for a face that is left free, or that shows symbols.
    pub fn face(&self, face: Face) -> Option<String> {
        let letter =
            |&colour: &u8| Face::ALL.get(usize::from(colour)).map_or('?', |face| face.letter());
        self.colours(face).map(|colours| colours.iter().map(letter).collect())
    }

    /// The texture whose symbols it is made of, unless it is made of colours.
    pub fn texture(&self) -> Option<&Texture> {
        match &self.goal {
            Goal::Symbols(texture, _) => Some(texture),
            Goal::Colours(_) => None,
        }
    }

    pub(super) fn colours(&self, face: Face) -> Option<&[u8]> {
        let Goal::Colours(colours) = &self.goal else { return None };
        colours
            .chunks(self.size.area())
            .nth(face as usize)
            .filter(|own| own.iter().any(|&colour| colour != ANY))
    }

    /// The faces that want some colour.
    pub(super) fn faces(&self) -> Vec<Face> {
        Face::ALL.into_iter().filter(|&face| self.colours(face).is_some()).collect()
    }
}

impl Solver {
    /// Finds moves that show a picture, from solved. They start with any rotation that helps, and
    /// end with the picture upright on its faces.
    ///
    /// One face of a cube up to the 3×3×3 takes the fewest moves. Without a [`Self::metric`],
    /// larger cubes count in stm, since pictures are made of slices.
    pub fn show(&self, picture: &Picture) -> Result<Solution> {
        let (size, started, n) = (picture.size, Instant::now(), picture.size.get() as u64);
        let metric = self.metric.unwrap_or(if n <= 3 { Metric::Htm } else { Metric::Stm });
        let time = Duration::from_millis(if n <= 4 { 500 } else { (800 + 10 * n).min(6000) });
        if self.moves.is_some() {
            refuse!(Usage, "a picture cannot be made in chosen moves");
        }
        let budget =
            Budget { time: self.time.unwrap_or(time), enough: self.max_length.unwrap_or(0) };
        let (alg, optimal) = match (&picture.goal, &picture.faces()[..]) {
            (Goal::Symbols(_, front), _) => face::solve(front, metric, budget, &self.resources)?,
            (_, &[face]) => {
                let front =
                    Front::of_colours(size, picture.colours(face).unwrap_or_default().to_vec());
                let (alg, optimal) = face::solve(&front, metric, budget, &self.resources)?;
                let ending = Symmetry::taking([Face::F, Face::U], [face, face.neighbours()[0]]);
                (face::ending_with(alg, ending), optimal)
            }
            (Goal::Colours(colours), _) => {
                let solution = self.clone().metric(metric).reach(size, colours)?;
                let target = Target::from_mask(size, colours.clone());
                let held = Puzzle {
                    is_free: false,
                    ..Puzzle::between(&State::solved(size), None, &target)?
                };
                let mut endings =
                    Symmetry::rotations().map(|end| face::ending_with(solution.alg().clone(), end));
                let alg =
                    endings.find(|alg| held.is_solved_by(alg)).ok_or_else(Error::failed_replay)?;
                (alg, solution.is_optimal())
            }
        };
        if let Some(most) = self.max_length.filter(|&most| alg.length(metric) > most) {
            refuse!(NotFound, "found no way to show the picture in at most {most} {metric}");
        }
        Ok(Solution::new(alg, metric, optimal, started.elapsed()))
    }
}
