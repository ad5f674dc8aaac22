//! `net`, and the drawing of a puzzle other than the cube.

use super::prelude::*;
use super::puzzle::PuzzleOptions;
use crate::puzzles::{Definition, Goal, Net};
use crate::render::Rgb;
use crate::render::scene::{Figure, Scene};

/// Give the net of a puzzle other than the cube as polygons, for a page to draw and to paint on
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Unfold {
    #[serde(flatten)]
    puzzle: PuzzleOptions,
    /// A state, which need obey no law, and in which ? is a sticker with no colour [default: solved]
    state: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Net")]
pub(crate) struct Unfolded {
    /// The moves that its searches use
    moves: Vec<String>,
    /// The labels that a sticker can be given
    colours: Vec<LabelColour>,
    /// The words of the state
    cells: Vec<String>,
    width: f32,
    height: f32,
    /// From the back to the front
    shapes: Vec<Polygon>,
}

#[derive(Serialize, JsonSchema)]
struct LabelColour {
    label: String,
    name: &'static str,
    colour: String,
}

#[derive(Serialize, JsonSchema)]
struct Polygon {
    points: Vec<[f32; 2]>,
    colour: String,
    border: bool,
    /// The word of the state that it shows
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<usize>,
    /// On a dial, the hour that it stands for
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<usize>,
}

impl Record for Unfolded {}

impl Job for Unfold {
    type Answer = Unfolded;

    fn run(&self, call: &Call, out: Out<Unfolded>) -> Result<()> {
        let Some(puzzle) = self.puzzle.read(call, None)? else {
            refuse!(Usage, "give a `puzzle` other than a cube")
        };
        let labels = self
            .state
            .as_ref()
            .map_or(Ok(Goal::from(&puzzle.solved())), |text| puzzle.goal(text))?;
        let (Net { size, shapes }, hex) = (puzzle.net(&labels), |rgb| Rgb::hex(rgb).to_string());
        let rounded = |point: [f32; 2]| point.map(|own| (own * 1e3).round() / 1e3);
        let [width, height] = rounded(size);
        let colours = puzzle.palette().into_iter().map(|(label, name, rgb)| LabelColour {
            label: label.into(),
            name,
            colour: hex(rgb),
        });
        let shapes = shapes.into_iter().map(|own| Polygon {
            points: own.points.into_iter().map(rounded).collect(),
            colour: hex(own.colour),
            border: own.has_border,
            cell: own.cell,
            value: own.value,
        });
        let (moves, cells) = (puzzle.move_names(), puzzle.cells(&labels));
        out.answer(Unfolded {
            moves,
            colours: colours.collect(),
            cells,
            width,
            height,
            shapes: shapes.collect(),
        })
    }
}

pub(super) fn scene(puzzle: &Definition, labels: &Goal) -> Scene {
    const BORDER: f32 = 0.08;
    const PIXELS: f32 = 40.0;
    let Net { size: [width, height], shapes } = puzzle.net(labels);
    let mut scene = Scene::new(width, height, PIXELS);
    for shape in shapes {
        let (points, count) = (shape.points, |points: &[_]| points.len() as f32);
        let middle =
            [0, 1].map(|k| points.iter().map(|point| point[k]).sum::<f32>() / count(&points));
        let border = Figure::Outline {
            points: points.clone(),
            line: BORDER,
            colour: Rgb::INK,
            is_filled: false,
        };
        let filled =
            Figure::Outline { points, line: 0.01, colour: Rgb::hex(shape.colour), is_filled: true };
        let text = shape.text.map(|text| Figure::text(middle, 0.4, 0.8, text, Rgb::INK));
        scene.add([filled].into_iter().chain(shape.has_border.then_some(border)).chain(text));
    }
    scene
}
