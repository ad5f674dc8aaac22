//! `memo`.

use super::analyse::{moves_of, scramble_of};
use super::prelude::*;
use crate::cube::Symmetry;
use crate::notation::moves_centres;
use crate::workbench::memo::{Lettering, Memo};

const SPEFFZ: &str = "ABCDEFGHIJKLMNOPQRSTUVWX";

/// Give the letters of a blindfold solve, and commutators that execute them
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct Memorise {
    /// The scramble, or the state, of a 3x3x3
    scramble: Option<String>,
    /// The stickers of the two buffers [default: UFR,UF]
    buffers: Option<String>,
    /// A file of your letters, in the order of Speffz's A to X: 24, or 24 for corners and 24 for edges
    letters: Option<TextFile>,
    /// The rotations from the holding in which you scramble to that in which you solve, such as z2
    hold: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Memo")]
pub(crate) struct Memorised {
    /// The targets, in order
    corners: String,
    edges: String,
    /// Whether there is an odd number of each
    parity: bool,
    /// For each piece that is only twisted or flipped, the sticker where its U or D colour is
    twists: String,
    flips: String,
    /// The rotation to the holding, and then every stage
    solution: String,
    length: usize,
    metric: Metric,
    stages: Vec<MemoStage>,
}

#[derive(Serialize, JsonSchema)]
struct MemoStage {
    /// hold, corners, edges, parity, twist or flip
    name: &'static str,
    letters: String,
    moves: String,
    commutator: Option<String>,
}

impl Record for Memorised {
    fn text(&self, f: &mut Formatter) -> fmt::Result {
        let rows = [
            ("corners", &self.corners, 2),
            ("edges", &self.edges, 2),
            ("twists", &self.twists, 1),
            ("flips", &self.flips, 1),
        ];
        for (name, letters, group) in rows.into_iter().filter(|row| !row.1.is_empty()) {
            let words = Vec::from_iter(
                Vec::from_iter(letters.chars()).chunks(group).map(String::from_iter),
            );
            writeln!(f, "// {name}: {}", words.join(" "))?;
        }
        for MemoStage { name, letters, moves, commutator } in &self.stages {
            writeln!(
                f,
                "{} // {}",
                commutator.as_ref().unwrap_or(moves),
                format!("{name} {letters}").trim_end()
            )?;
        }
        write!(f, "// {} {}", self.length, self.metric)
    }
}

impl Job for Memorise {
    type Answer = Memorised;

    fn run(&self, call: &Call, out: Out<Memorised>) -> Result<()> {
        let (scramble, buffers) = (
            scramble_of(call, self.scramble.as_deref())?,
            self.buffers.as_deref().unwrap_or("UFR,UF"),
        );
        let usual = Lettering::new(buffers, SPEFFZ)?;
        let lettering = self
            .letters
            .as_ref()
            .map_or(Ok(usual), |file| file.read(|text| Lettering::new(buffers, text)))?;
        let Some(hold) =
            moves_of(call, "hold", self.hold.as_deref().unwrap_or_default())?.as_rotation()
        else {
            refuse!(Usage, "`hold` takes rotations, such as z2 or \"x y\"");
        };
        // A blindfold scramble ends held any way, so the centres are first brought back.
        let centres =
            Symmetry::of_moves(scramble.moves().filter(|&turn| moves_centres(Size::THREE, turn)));
        let rotation =
            Alg::from_moves(Size::THREE, centres.inverse().then(hold).moves(Size::THREE));
        let cube = State::from_scramble(&scramble.then(&rotation)?).standard();
        let Memo { traces: [corners, edges], steps } =
            lettering.memo(&cube, &call.solver(None)?)?;
        let solution =
            steps.iter().try_fold(rotation.clone(), |all, step| all.then(&step.moves))?;
        let held = MemoStage {
            name: "hold",
            letters: String::new(),
            moves: call.written(&rotation),
            commutator: None,
        };
        let steps = steps.into_iter().map(|own| MemoStage {
            name: own.name,
            letters: own.letters,
            moves: call.written(&own.moves),
            commutator: own.commutator.map(|own| own.written(call.notation()).to_string()),
        });
        let metric = call.metric.unwrap_or(Metric::Stm);
        out.answer(Memorised {
            parity: corners.targets.chars().count() % 2 == 1,
            corners: corners.targets,
            edges: edges.targets,
            twists: corners.twisted,
            flips: edges.twisted,
            solution: call.written(&solution),
            length: solution.length(metric),
            metric,
            stages: Some(held).filter(|_| !rotation.is_empty()).into_iter().chain(steps).collect(),
        })
    }
}
