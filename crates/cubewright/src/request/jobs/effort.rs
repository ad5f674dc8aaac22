//! `alg effort`, and the options of the jobs that rank by effort.

use std::sync::Arc;

use super::alg::AlgAction;
use super::prelude::*;
use crate::hands::{Hands, THUMBS};
use crate::puzzles::{Definition, Word};

/// The most moves that are rated.
const MOST_MOVES: usize = 10_000;

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct HandOptions {
    /// Whose effort counts: two hands, one, or those of a .toml file [default: two]
    hands: Option<Source>,
}

impl HandOptions {
    pub fn read(&self) -> Result<Hands> {
        self.hands
            .as_ref()
            .map_or_else(|| "two".parse(), |own| own.read(str::parse, Hands::from_toml))
    }
}

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct RankOptions {
    /// What makes one algorithm better than another: its length, or its effort [default: length]
    #[schemars(extend("enum" = ["length", "effort"], "x-not-with" = ["puzzle"]))]
    rank: Option<String>,
    #[serde(flatten)]
    hands: HandOptions,
}

impl RankOptions {
    /// The hands to rank for, if either option asks for effort.
    pub fn read(&self) -> Result<Option<Arc<Hands>>> {
        let is_effort = self
            .rank
            .as_ref()
            .map_or(self.hands.hands.is_some(), |own| own.eq_ignore_ascii_case("effort"));
        is_effort.then(|| self.hands.read().map(Arc::new)).transpose()
    }
}

/// Rate how hard the algorithm is to turn, as one number: lower is easier
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct RateEffort {
    #[serde(flatten)]
    hands: HandOptions,
    /// Give a line for each grip, with a // comment on where the thumbs go
    explain: bool,
    #[serde(skip)]
    read: std::sync::OnceLock<Result<Hands>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Effort")]
pub(crate) struct Rated {
    effort: f32,
    regrips: usize,
    fingering: Vec<Fingered>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Fingered {
    r#move: String,
    /// left or right; none for a rotation
    hand: Option<&'static str>,
    finger: String,
    /// The faces that the left thumb and the right are on, before it
    thumbs: String,
    /// Which hands regrip just before it
    regrip: Vec<&'static str>,
}

prints_as!(Rated, |own| own.explanation.clone().unwrap_or(own.effort.to_string()));

impl AlgAction for RateEffort {
    type Answer = Rated;

    fn answer(&self, call: &Call, alg: Alg) -> Result<Rated> {
        const SIDES: [&str; 2] = ["left", "right"];
        let hands = self.read.get_or_init(|| self.hands.read()).as_ref().map_err(Error::clone)?;
        if alg.moves().len() > MOST_MOVES {
            refuse!(Limit, "an effort is for at most {MOST_MOVES} moves");
        }
        let (size, moves) = (alg.size(), Vec::from_iter(alg.moves()));
        let steps = hands.fingering(size, &moves).into_iter().zip(&moves);
        let fingering = Vec::from_iter(steps.map(|(step, &turn)| Fingered {
            r#move: call.written(&Alg::from_moves(size, vec![turn])),
            hand: step.trick.hand.map(|hand| SIDES[hand]),
            finger: step.trick.finger.clone(),
            thumbs: step.grip.iter().map(|&wrist| THUMBS[wrist]).collect(),
            regrip: (0..2).filter(|&hand| step.regrips[hand]).map(|hand| SIDES[hand]).collect(),
        }));
        let (effort, regrips) =
            (hands.effort(size, &moves), fingering.iter().map(|own| own.regrip.len()).sum());
        let line = |grip: &[Fingered]| {
            let (moves, [left, right]) = (
                Vec::from_iter(grip.iter().map(|own| &*own.r#move)),
                [0, 1].map(|k| &grip[0].thumbs[k..=k]),
            );
            let start = if grip[0].regrip.is_empty() {
                "start".into()
            } else {
                format!("regrip {}", grip[0].regrip.join(" and "))
            };
            format!("{} // {start}: left thumb on {left}, right on {right}\n", moves.join(" "))
        };
        let lines = fingering.chunk_by(|_, next| next.regrip.is_empty()).map(line);
        let explanation =
            self.explain.then(|| format!("{}// effort {effort}", String::from_iter(lines)));
        Ok(Rated { effort, regrips, fingering, explanation })
    }

    fn of_puzzle(&self, _: &Call, _: &Definition, _: Word) -> Result<Rated> {
        refuse!(Usage, "only a cube's moves have an effort")
    }
}
