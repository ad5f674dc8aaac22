//! A trained network, with what it was trained on, and its file.

use std::collections::{BTreeMap, HashMap};

use cubewright_learn::{Shape, Weights};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Game;
use crate::cube::Metric;
use crate::error::{Result, refusal, refuse};

const FORMAT: &str = "cubewright-model";
const VERSION: &str = "1";

/// How far training had got at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// Both count from the model's first training.
    pub seconds: f64,
    pub samples: u64,
    /// The root of the mean squared error of its distances, on walks that it has not seen.
    pub loss: f64,
    /// A beam of this width was tried on some random states, and solved so many in this mean length.
    pub beam: usize,
    pub tried: usize,
    pub solved: usize,
    pub length: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    /// What messages call its puzzle.
    pub puzzle: String,
    pub metric: Metric,
    pub(super) fingerprint: u64,
    pub(super) weights: Weights,
    pub curve: Vec<Checkpoint>,
}

impl Model {
    pub fn weights(&self) -> usize {
        self.weights.shape.weights()
    }

    /// Refuses any game but its own.
    pub fn check(&self, game: &Game) -> Result<()> {
        let (Self { puzzle, metric, .. }, shape) = (self, self.weights.shape);
        let fits = (shape.places, shape.labels, shape.moves)
            == (game.goal.len(), game.labels, game.steps.len());
        if self.fingerprint == game.fingerprint && fits {
            Ok(())
        } else if (puzzle, *metric) == (&game.name, game.metric) {
            refuse!(Usage, "the model is for {puzzle} with other moves or another goal than these")
        } else {
            refuse!(
                Usage,
                "the model is for {puzzle} in {metric}, not for {} in {}",
                game.name,
                game.metric
            )
        }
    }

    pub fn to_file(&self) -> Vec<u8> {
        let Shape { places, labels, moves, width, depth } = self.weights.shape;
        let fields = [
            ("format", FORMAT.into()),
            ("version", VERSION.into()),
            ("puzzle", self.puzzle.clone()),
            ("metric", self.metric.to_string()),
            ("fingerprint", self.fingerprint.to_string()),
            ("places", places.to_string()),
            ("labels", labels.to_string()),
            ("moves", moves.to_string()),
            ("width", width.to_string()),
            ("depth", depth.to_string()),
            ("curve", serde_json::json!(self.curve).to_string()),
        ];
        let mut fields =
            HashMap::from(fields.map(|(key, value): (&str, String)| (key.into(), value)));
        fields.insert("checksum".into(), checksum(&fields, &self.weights));
        self.weights.to_file(fields)
    }

    pub fn from_file(file: &[u8]) -> Result<Self> {
        let damaged = |why: &str| refusal!(Usage, "the model is damaged: {why}");
        let mut fields = Weights::metadata(file).map_err(|why| {
            refusal!(Usage, "the model is damaged, or no safetensors file: {why}")
        })?;
        let given = fields.remove("checksum");
        let text = |key: &str| fields.get(key).map_or("", String::as_str);
        if text("format") != FORMAT {
            refuse!(Usage, "this safetensors file is not a model that \"learn\" made");
        } else if text("version") != VERSION {
            refuse!(
                Usage,
                "the model is of version {:.20}, and this Cubewright reads version {VERSION}",
                text("version")
            );
        }
        let unread = |key: &str| damaged(&format!("its {key} cannot be read"));
        let size = |key| {
            text(key)
                .parse()
                .ok()
                .filter(|size| (1..=1 << 16).contains(size))
                .ok_or_else(|| unread(key))
        };
        let (places, labels, moves) = (size("places")?, size("labels")?, size("moves")?);
        let shape = Shape { places, labels, moves, width: size("width")?, depth: size("depth")? };
        let weights = Weights::from_file(file, shape).map_err(|why| damaged(&why))?;
        if given != Some(checksum(&fields, &weights)) {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(Self {
            puzzle: text("puzzle").into(),
            metric: text("metric").parse().map_err(|_| unread("metric"))?,
            fingerprint: text("fingerprint").parse().map_err(|_| unread("fingerprint"))?,
            curve: serde_json::from_str(text("curve")).map_err(|_| unread("curve"))?,
            weights,
        })
    }
}

fn checksum(fields: &HashMap<String, String>, weights: &Weights) -> String {
    let mut hash = Xxh3::new();
    hash.update(serde_json::json!(BTreeMap::from_iter(fields)).to_string().as_bytes());
    weights.bytes().for_each(|bytes| hash.update(bytes));
    hash.digest().to_string()
}
