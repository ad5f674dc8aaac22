//! `alg info`: describes what an algorithm does.

use std::collections::BTreeMap;

use super::alg::AlgAction;
use super::options::number_and_kind;
use super::prelude::*;
use super::puzzle::either;
use crate::budget;
use crate::cube::{Orbit, Permutation};
use crate::notation::Naming;
use crate::puzzles::{Definition, Word};
use crate::sorting::inserted;

/// About what the description of an orbit takes, with its text.
const BYTES_AN_ORBIT: u64 = 1000;

/// Give the lengths, the order, the parity and the cycles in each orbit
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Describe {
    /// How to name stickers: letter, number, speffz, piece, address, index or fruldb [default: letter]
    names: Option<Naming>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "CubeInfo")]
pub(crate) struct Info {
    size: Size,
    lengths: BTreeMap<&'static str, usize>,
    order: u64,
    colour_order: u64,
    supercube_order: u64,
    /// Odd if any orbit is
    parity: &'static str,
    supercube_safe: bool,
    orbits: Vec<OrbitInfo>,
}

#[derive(Serialize, JsonSchema)]
struct OrbitInfo {
    orbit: usize,
    kind: &'static str,
    parity: &'static str,
    cycles: String,
    pieces: String,
    /// The places on which a twisted or flipped piece ends
    twists: BTreeMap<String, usize>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct PuzzleInfo {
    lengths: BTreeMap<&'static str, usize>,
    /// Null if it is too large to count
    order: Option<usize>,
    /// The pieces that it moves or twists, or in a plain puzzle the places
    moved: Vec<String>,
}

prints_as!(PuzzleInfo, |own| format_args!(
    "length: {}\norder: {}\nmoved: {}",
    Vec::from_iter(own.lengths.iter().map(|(metric, length)| format!("{length} {metric}")))
        .join(", "),
    own.order.map_or("too large to count".into(), |order| order.to_string()),
    own.moved.join(" ")
));

either!(AnyInfo as "Info": Info, PuzzleInfo);

impl AlgAction for Describe {
    type Answer = AnyInfo;

    fn of_puzzle(&self, _: &Call, puzzle: &Definition, word: Word) -> Result<AnyInfo> {
        let metrics = [puzzle.default_metric(), Metric::Htm, Metric::Qtm].into_iter();
        let metrics =
            metrics.chain((puzzle.default_metric() == Metric::Slices).then_some(Metric::Wca));
        let lengths = inserted(metrics.map(|metric| (metric.name(), puzzle.length(&word, metric))));
        Ok(PuzzleInfo { lengths, order: puzzle.order(&word), moved: puzzle.moved(&word) }.into())
    }

    fn answer(&self, call: &Call, alg: Alg) -> Result<AnyInfo> {
        // A turn of a face moves every orbit, and each is held twice while they are sorted.
        budget::require(5 * alg.size().stickers() as u64, "describing these moves")?;
        let effect = Permutation::until(&alg, call.cancel())?;
        budget::require(BYTES_AN_ORBIT * effect.orbits().count() as u64, "describing these moves")?;
        let parity = |is_odd| if is_odd { "odd" } else { "even" };
        let describe = |orbit: Option<Orbit>| OrbitInfo {
            orbit: number_and_kind(orbit).0,
            kind: number_and_kind(orbit).1,
            parity: parity(effect.is_odd(orbit)),
            cycles: effect.written_within(orbit, self.names.unwrap_or_default()),
            pieces: effect.written_within(orbit, Naming::Piece),
            twists: inserted(
                (effect.twists(orbit).into_iter())
                    .filter(|&(_, twist)| twist > 0)
                    .map(|(place, twist)| (place.name(Naming::Piece), twist)),
            ),
        };
        Ok(Info {
            size: alg.size(),
            lengths: inserted(Metric::ALL.iter().map(|&own| (own.name(), alg.length(own)))),
            order: effect.order(),
            colour_order: effect.colour_order(),
            supercube_order: effect.supercube_order(),
            parity: parity(effect.orbits().any(|orbit| effect.is_odd(orbit))),
            supercube_safe: effect.is_supercube_safe(),
            orbits: effect.orbits().map(describe).collect(),
        }
        .into())
    }
}

impl Record for Info {
    fn text(&self, f: &mut Formatter) -> fmt::Result {
        let lengths = Metric::ALL.iter().map(|own| format!("{} {own}", self.lengths[own.name()]));
        write!(f, "length: {}\norder: {}", Vec::from_iter(lengths).join(", "), self.order)?;
        if self.colour_order != self.order {
            write!(f, "; {} by colour", self.colour_order)?;
        }
        if self.supercube_order != self.order {
            write!(f, "; {} with the twist of the true centres", self.supercube_order)?;
        }
        let is_safe = if self.supercube_safe { "yes" } else { "no" };
        write!(f, "\nparity: {}\nsupercube-safe: {is_safe}", self.parity)?;
        for OrbitInfo { orbit, kind, parity, cycles, pieces, twists } in &self.orbits {
            write!(f, "\norbit {orbit} ({kind}s, {parity}): {cycles}")?;
            if pieces != cycles {
                write!(f, "\n  pieces: {pieces}")?;
            }
            if *orbit > 0 && !twists.is_empty() {
                let (name, marks) =
                    if *kind == "midge" { ("flips", [""; 3]) } else { ("twists", ["", "+", "-"]) };
                write!(f, "\n  {name}:")?;
                twists.iter().try_for_each(|(place, &k)| write!(f, " {place}{}", marks[k]))?;
            }
        }
        Ok(())
    }
}
