//! Several cubes in one picture: side by side on a sheet, or in turn as an animation.

use super::arrows::ACCENT;
use super::scene::{Figure, Scene};
use super::stickers::{Brush, Snapshot};
use super::view::{Movement, View};
use super::{Drawing, film};
use crate::cube::{Alg, Face, Move, Size, State};
use crate::error::{Result, refuse};
use crate::notation::parse_by_name;
use crate::render::Rgb;
use crate::sorting::OrderBy;

/// An animation of more moves shows several at a time.
const MOST_FRAMES: usize = 600;
/// The most stickers in all the frames of an animation.
const MOST_STICKERS: usize = 200_000_000;
/// The most cubes on a sheet, and the most stickers on all of them.
const MOST_CUBES: usize = 200;
const MOST_ON_A_SHEET: usize = 10_000_000;
/// How long an animation rests at its start and at its end, in hundredths of a second.
const PAUSES: [u16; 2] = [100, 200];
const CAPTION: Rgb = Rgb::hex(0x6b7280);

/// A set of cubes with captions. It reads the names that are given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sheet {
    /// `steps`: the cube at the start, and after each move of the algorithm.
    Steps,
    /// `moves`: what each different move of the algorithm does alone; without one, every kind of move.
    Moves,
    /// `attitudes`: the 24 ways to hold the cube, each with its letter and its rotation.
    Attitudes,
}

parse_by_name!(Sheet, "sheet", "steps" => Steps, "moves" => Moves, "attitudes" => Attitudes);

/// The 24 rotations in the order of their letters, each with its moves on a size.
fn attitudes(size: Size) -> Result<Vec<(char, Alg)>> {
    let mut all = Vec::new();
    for tilt in ["", "x", "x'", "x2", "z", "z'"] {
        for spin in ["", "y", "y'", "y2"] {
            let text = format!("{tilt} {spin}").replace("x2 y2", "z2");
            let letters = State::from_scramble(&Alg::parse(&text, Size::TWO)?).attitudes();
            let letter = letters.and_then(|letters| letters.chars().next()).unwrap_or('?');
            all.push((letter, Alg::parse(&text, size)?));
        }
    }
    all.order_by(|attitude| attitude.0);
    Ok(all)
}

/// Faces, wide turns, slices and rotations, each three ways.
fn every_move(size: Size) -> Vec<Move> {
    let n = size.get();
    let faces = [Face::R, Face::L, Face::U, Face::D, Face::F, Face::B];
    let mut blocks: Vec<(Face, usize, usize)> = Vec::new();
    for last in (0..2).filter(|&last| n > last + 1) {
        blocks.extend(faces.map(|face| (face, 0, last)));
    }
    if n > 2 {
        blocks.extend([Face::L, Face::D, Face::F].map(|face| (face, 1, n - 2)));
    }
    blocks.extend([Face::R, Face::U, Face::F].map(|face| (face, 0, n - 1)));
    let turns =
        |(face, first, last)| [1, 3, 2].map(|k| Move::from_face(size, face, first, last, k));
    blocks.into_iter().flat_map(turns).collect()
}

/// The scene with a line of text under it.
fn captioned(mut scene: Scene, text: String, size: Size) -> Scene {
    let em = 0.2 * size.get() as f32;
    let centre = [scene.width / 2.0, scene.height + 0.45 * em];
    scene.add([Figure::text(centre, em, 0.95 * scene.width, text, CAPTION)]);
    scene.height += 1.6 * em;
    scene
}

impl Drawing {
    fn name(&self, moves: &[Move]) -> String {
        Alg::from_moves(self.size, moves.to_vec()).written(self.notation).to_string()
    }

    pub(super) fn sheet_scene(&self, sheet: Sheet, view: View) -> Result<Scene> {
        let (size, brush, moves) = (self.size, Brush::new(self), Vec::from_iter(self.alg.moves()));
        let mut cubes: Vec<(String, Vec<Move>)> = Vec::new();
        match sheet {
            Sheet::Steps => {
                cubes.push(("start".into(), Vec::new()));
                let step = |k: usize| (self.name(&moves[k..=k]), moves[..=k].to_vec());
                cubes.extend((0..moves.len().min(MOST_CUBES)).map(step));
            }
            Sheet::Moves => {
                for turn in if moves.is_empty() { every_move(size) } else { moves } {
                    if cubes.len() <= MOST_CUBES && cubes.iter().all(|cube| cube.1 != [turn]) {
                        cubes.push((self.name(&[turn]), vec![turn]));
                    }
                }
            }
            Sheet::Attitudes => {
                for (letter, rotation) in attitudes(size)? {
                    let moves: Vec<Move> = rotation.moves().collect();
                    let joint = if moves.is_empty() { "" } else { ": " };
                    cubes.push((format!("{letter}{joint}{}", self.name(&moves)), moves));
                }
            }
        }
        self.check_sheet(cubes.len())?;
        let first = if sheet == Sheet::Attitudes { self.shown()? } else { self.start()? };
        let columns = if sheet == Sheet::Moves && cubes.len() > 24 { 9 } else { 6 };
        let mut cubes = cubes.into_iter().enumerate().map(|(k, (caption, moves))| {
            let (alg, mut stickers) = (Alg::from_moves(size, moves), first.clone());
            stickers.apply(&alg, &self.cancel)?;
            // Arrows show only the move that led here.
            let earlier = if sheet == Sheet::Steps { k.saturating_sub(1) } else { 0 };
            let alg = Alg::from_moves(size, alg.moves().skip(earlier).collect());
            Ok((caption, self.scene(&brush, &stickers, view, Movement::None, Some(&alg))))
        });
        self.grid(&mut cubes, columns, 0.4)
    }

    /// Refuses a sheet of this many cubes, if that is too many.
    pub(crate) fn check_sheet(&self, count: usize) -> Result<()> {
        if count > MOST_CUBES.min(MOST_ON_A_SHEET / self.size.stickers()) {
            let most = format!("{MOST_CUBES} cubes and {MOST_ON_A_SHEET} stickers");
            refuse!(Limit, "a sheet holds at most {most}");
        }
        self.require_memory(count)
    }

    /// Scenes of one size in rows, each over its caption, at a share of their own scale.
    fn grid(
        &self,
        cubes: &mut dyn ExactSizeIterator<Item = Result<(String, Scene)>>,
        columns: usize,
        share: f32,
    ) -> Result<Scene> {
        let columns = columns.min(cubes.len());
        let (rows, mut whole) = (cubes.len().div_ceil(columns), Scene::new(0.0, 0.0, 0.0));
        for (k, cube) in cubes.enumerate() {
            let (caption, scene) = self.cancel.check().and(cube)?;
            let scene = captioned(scene, caption, self.size);
            let (width, height) = (scene.width, scene.height);
            (whole.width, whole.height) = (width * columns as f32, height * rows as f32);
            whole.scale = scene.scale * if self.has_text() { 0.7 } else { share };
            whole.place(scene, width * (k % columns) as f32, height * (k / columns) as f32);
        }
        Ok(whole)
    }

    /// One picture of several drawings of one size, each over its name. They must have passed
    /// [`Self::check_sheet`].
    #[cfg(feature = "requests")]
    pub(crate) fn gallery(all: &[(String, Self)], format: super::Format) -> Result<Vec<u8>> {
        let first = &all[0].1;
        let mut cubes = all.iter().map(|(name, drawing)| {
            first.size.expect(drawing.size, name)?;
            drawing.check().and_then(|()| Ok((name.clone(), drawing.still()?)))
        });
        let columns = if first.view.is_none_or(|view| view == View::Net) { 3 } else { 6 };
        first.grid(&mut cubes, columns, 0.6)?.sized(first.width)?.encode(format, &first.cancel)
    }

    /// The algorithm, move by move, as a GIF.
    pub(super) fn animation(&self, view: View) -> Result<Vec<u8>> {
        let (size, brush, moves) = (self.size, Brush::new(self), Vec::from_iter(self.alg.moves()));
        let frames = MOST_FRAMES.min(MOST_STICKERS / size.stickers()).max(2);
        let stride = moves.len().div_ceil(frames);
        let poses = if view.is_flat() { 1 } else { (frames / moves.len()).clamp(1, 8) };
        let (mut stickers, count) = (self.start()?, moves.len().div_ceil(stride));
        let scene = |stickers: &Snapshot, motion, caption| {
            let mut scene =
                captioned(self.scene(&brush, stickers, view, motion, None), caption, size);
            scene.scale = (0.8 * scene.scale).min(1000.0 / scene.width);
            scene.sized(self.width)
        };
        let opening =
            scene(&stickers, Movement::Resting, "start".into()).map(|scene| (scene, PAUSES[0]));
        let rest = (0..count * poses).map(|frame| {
            self.cancel.check()?;
            let (step, pose) = (frame / poses, frame % poses + 1);
            let end = moves.len().min((step + 1) * stride);
            let name =
                if stride == 1 { self.name(&moves[step..end]) + "   " } else { String::new() };
            let caption = format!("{name}{end}/{}", moves.len());
            if pose < poses {
                let share = pose as f32 / poses as f32;
                // Smoothstep, so that the turn starts and ends slowly.
                let motion = Movement::Turning(moves[step], share * share * (3.0 - 2.0 * share));
                let delay = if moves[step].quarters() == 2 { 6 } else { 4 };
                return Ok((scene(&stickers, motion, caption)?, delay));
            }
            stickers
                .apply(&Alg::from_moves(size, moves[step * stride..end].to_vec()), &self.cancel)?;
            let delay = match view.is_flat() {
                _ if end == moves.len() => PAUSES[1],
                // About 15 seconds in all.
                true => (1500 / count).clamp(4, 60) as u16,
                false => 3 * poses as u16,
            };
            Ok((scene(&stickers, Movement::Resting, caption)?, delay))
        });
        let faces = Face::ALL.map(|face| self.palette.rgb(face as u8));
        let flats = [&faces[..], &[Rgb::MASKED, Rgb::INK, Rgb::WHITE, ACCENT]].concat();
        let is_flat = !self.has_images() && view != View::SeeThrough;
        let scenes = &mut [opening].into_iter().chain(rest);
        film::encode(scenes, is_flat.then_some(&flats), &self.cancel)
    }
}
