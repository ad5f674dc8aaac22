//! `alg words`, and the directions that `solve` gives in words.

use super::alg::AlgAction;
use super::prelude::*;
use crate::cube::{CORNERS, Face, Orbit, Sticker, stickers_of};
use crate::methods::Colours;
use crate::notation::{ColourScheme, Cube, Instruction};
use crate::puzzles::{Definition, Word};
use crate::render::{Drawing, Palette};

/// The most moves that are put in words.
const MOST_MOVES: usize = 100_000;

/// Say how to make each move, in plain words
#[derive(Deserialize, JsonSchema)]
pub(crate) struct InWords {}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Instructions {
    size: Size,
    words: Vec<Instruction>,
}

impl Record for Instructions {
    fn text(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(listed(&self.words).trim_start_matches('\n'))
    }
}

impl AlgAction for InWords {
    type Answer = Instructions;

    fn answer(&self, call: &Call, alg: Alg) -> Result<Instructions> {
        admit(&alg)?;
        Ok(Instructions {
            size: alg.size(),
            words: Instruction::all(&alg, call.notation()).collect(),
        })
    }

    fn of_puzzle(&self, _: &Call, _: &Definition, _: Word) -> Result<Instructions> {
        refuse!(Usage, "only a cube's moves can be put in words")
    }
}

fn admit(alg: &Alg) -> Result<()> {
    if alg.moves().len() > MOST_MOVES {
        refuse!(Limit, "at most {MOST_MOVES} moves are put in words");
    }
    Ok(())
}

/// A numbered line for each move, under the line of its stage. Each starts with a line break.
fn listed(steps: &[Instruction]) -> String {
    let (digits, wide) =
        (steps.len().to_string().len(), steps.iter().map(|own| own.name.len()).fold(0, usize::max));
    let line = |(Instruction { name, words, stage, .. }, number): (&Instruction, usize)| {
        let stage = stage.as_ref().map(|own| format!("\n\n{own}")).unwrap_or_default();
        format!("{stage}\n{number:digits$}. {name:wide$}  {words}")
    };
    steps.iter().zip(1..).map(line).collect()
}

/// A solution for someone who knows no notation.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Directions {
    /// With `words`: how to hold the cube
    hold: String,
    /// With `words`: each move in plain words
    words: Vec<Instruction>,
}

impl fmt::Display for Directions {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.words.is_empty() {
            true => f.write_str("There is nothing to turn."),
            false => write!(f, "{}{}", self.hold, listed(&self.words)),
        }
    }
}

impl Directions {
    /// A cube that `is_made_up` has the scheme's colours, as one from a scramble has.
    pub fn new(call: &Call, cube: &Cube, solution: &Solution, is_made_up: bool) -> Result<Self> {
        admit(solution.alg())?;
        let mut words = Vec::new();
        // A method's stages are given whole, so that each ends as it says.
        for stage in solution.stages() {
            let first = words.len();
            words.extend(Instruction::all(stage.alg(), call.notation()));
            if let Some(step) = words.get_mut(first) {
                let line = format!("{}: {}", stage.name(), stage.about());
                step.stage = Some(line.trim_end_matches([':', ' ']).replace(char::is_control, " "));
            }
        }
        if solution.stages().is_empty() {
            words.extend(Instruction::all(solution.alg(), call.notation()));
        }
        let is_known = is_made_up || cube.scramble().is_some() || call.scheme.is_some();
        let hold = match holding(call, cube) {
            own if is_known || !has_face_letters(cube) => format!("Hold the cube with {own}."),
            own => format!(
                "Hold the cube as it was read, U on top and F in front. If U is white and F green, that is with {own}."
            ),
        };
        Ok(Self { hold, words })
    }

    /// The same as a PDF, with pictures.
    pub fn sheet(&self, call: &Call, cube: &Cube) -> Result<Vec<u8>> {
        let drawing = Drawing::new(&cube.state().clone().into()).cancel(call.cancel().clone());
        drawing.palette(palette(call, cube).unwrap_or_default()).steps(&self.hold, &self.words)
    }
}

fn has_face_letters(cube: &Cube) -> bool {
    cube.symbols() == ["U", "R", "F", "D", "L", "B"]
}

/// The cube's own colours, if its symbols name them; for face letters, the scheme's.
fn palette(call: &Call, cube: &Cube) -> Option<Palette> {
    let letter = |symbol: &str| {
        if symbol.eq_ignore_ascii_case("black") { Some('K') } else { symbol.chars().next() }
    };
    let own = || {
        cube.symbols()
            .map(letter)
            .into_iter()
            .collect::<Option<String>>()?
            .parse::<ColourScheme>()
            .ok()
    };
    Palette::default().scheme(if has_face_letters(cube) { call.scheme() } else { own()? }).ok()
}

/// How a cube is held, such as `white on top and green facing you, going by the centres`.
pub(super) fn holding(call: &Call, cube: &Cube) -> String {
    let (size, names) = (cube.state().size(), Colours::of(cube, call.scheme()).names);
    let name = |sticker: usize| &names[cube.state().colours()[sticker] as usize];
    if let [Some(top), Some(front)] = [Face::U, Face::F].map(|face| Sticker::centre(size, face)) {
        let [top, front] = [top, front].map(|centre| name(centre.index(size)));
        return format!("{top} on top and {front} facing you, going by the centres");
    }
    let [top, right, front] = stickers_of(Orbit::corners(size), CORNERS[0]).map(name);
    format!(
        "{top} on top, {front} facing you and {right} on the right, going by the top right corner at the front"
    )
}
