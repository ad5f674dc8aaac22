//! `orbits`.

use std::collections::BTreeMap;

use super::options::{NameOptions, number_and_kind};
use super::prelude::*;
use crate::cube::{Face, Facelet, Orbit, OrbitKind};
use crate::notation::Naming;
use crate::sorting::{OrderBy, inserted};

/// A rough cost of a solve, in moves for each orbit.
const MOVES_AN_ORBIT: usize = 10;

/// List the orbits of a size, or the names of stickers
///
/// An orbit is 24 sticker places that moves mix only with each other. With `orbit`, `stickers` or
/// the name of a sticker, gives each sticker under all its names.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default, extend("x-lists" = true))]
pub(crate) struct ListOrbits {
    /// Stickers to convert, under any of their names
    sticker: Vec<String>,
    #[serde(flatten)]
    names: NameOptions,
    /// List every sticker of the cube
    #[schemars(extend("x-not-with" = ["sticker", "orbit"]))]
    stickers: bool,
    /// Count the orbits of each kind
    #[schemars(extend("x-not-with" = ["sticker", "orbit", "stickers", "state"]))]
    count: bool,
    /// List the twists and flips in this state; or where stickers are listed, add their colours in it
    state: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum OrbitRow {
    Orbit {
        orbit: usize,
        kind: &'static str,
        slices: Vec<usize>,
        partner: Option<usize>,
        letters: BTreeMap<String, String>,
    },
    Count {
        kind: &'static str,
        orbits: usize,
    },
    Twist {
        orbit: usize,
        kind: &'static str,
        place: String,
        twist: usize,
    },
    Sticker {
        orbit: usize,
        kind: &'static str,
        letter: String,
        number: Option<usize>,
        speffz: String,
        piece: String,
        address: String,
        face: char,
        row: usize,
        column: usize,
        index: usize,
        fruldb: Option<usize>,
        mates: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        colour: Option<char>,
    },
}

impl Record for OrbitRow {}

impl Job for ListOrbits {
    type Answer = OrbitRow;

    fn run(&self, call: &Call, out: Out<OrbitRow>) -> Result<()> {
        let cube = self.state.as_ref().map(|text| call.reader().state(text)).transpose()?;
        let state = cube.as_ref().map(|cube| cube.state());
        let size = state.map_or(call.size_or_default(), State::size);
        let colours: Vec<Face> = state.into_iter().flat_map(State::stickers).collect();
        let named = |sticker| all_names(sticker, &colours);
        if !self.sticker.is_empty() {
            let namer = self.names.namer(size)?;
            let rows = self.sticker.iter().map(|name| namer.sticker(name).map(named));
            return out.rows(rows.collect::<Result<Vec<_>>>()?);
        } else if let Some(orbit) = self.names.orbit(size)? {
            return out.rows(members(size, orbit).into_iter().map(named));
        } else if self.stickers {
            return out.rows((0..size.stickers()).flat_map(|k| Facelet::new(size, k)).map(named));
        } else if let Some(state) = state {
            let blank = OrbitRow::Twist { orbit: 0, kind: "", place: String::new(), twist: 0 };
            return out.table(blank.heading(), twists(state)?);
        }
        let has_centres = size.middle().is_some();
        if self.count {
            let mut counts: BTreeMap<OrbitKind, usize> = BTreeMap::new();
            for orbit in Orbit::all(size) {
                *counts.entry(orbit.kind()).or_default() += 1;
            }
            let row =
                |(kind, orbits): (OrbitKind, _)| OrbitRow::Count { kind: kind.name(), orbits };
            out.table(row((OrbitKind::Corner, 0)).heading(), counts.into_iter().map(row))?;
        } else {
            let orbits = has_centres.then_some(None).into_iter().chain(Orbit::all(size).map(Some));
            out.rows(orbits.map(|orbit| overview(size, orbit)))?;
        }
        let count = Orbit::all(size).count();
        let (more, moves) =
            (if has_centres { " and the true centres" } else { "" }, MOVES_AN_ORBIT * count);
        call.sum_up(format!("{count} orbits{more}; at one short 3-cycle each, about {moves} moves"))
    }
}

/// An orbit's stickers, by letter.
fn members(size: Size, orbit: Option<Orbit>) -> Vec<Facelet> {
    let centres = || (0..6).map(|face| face * size.area() + size.area() / 2).collect();
    let indices = orbit.map_or_else(centres, |orbit| orbit.stickers().to_vec());
    let mut members = Vec::from_iter(indices.into_iter().flat_map(|k| Facelet::new(size, k)));
    members.order_by(|sticker| sticker.name(Naming::Letter));
    members
}

fn overview(size: Size, orbit: Option<Orbit>) -> OrbitRow {
    let names = |sticker: &Facelet| (sticker.name(Naming::Letter), sticker.name(Naming::Piece));
    let (number, kind) = number_and_kind(orbit);
    OrbitRow::Orbit {
        orbit: number,
        kind,
        slices: orbit.map(Orbit::depths).into_iter().flatten().map(|depth| depth + 1).collect(),
        partner: orbit.and_then(Orbit::partner).map(Orbit::number),
        letters: inserted(members(size, orbit).iter().map(names)),
    }
}

fn twists(state: &State) -> Result<Vec<OrbitRow>> {
    let can_twist = |orbit: &Orbit| matches!(orbit.kind(), OrbitKind::Corner | OrbitKind::Midge);
    let mut rows = Vec::new();
    for own in Orbit::all(state.size()).filter(can_twist) {
        let (orbit, kind) = number_and_kind(Some(own));
        for (place, twist) in state.twists(own)? {
            rows.push(OrbitRow::Twist { orbit, kind, place: place.name(Naming::Piece), twist });
        }
    }
    Ok(rows)
}

/// A sticker under every name, and with its colour if there are any.
fn all_names(sticker: Facelet, colours: &[Face]) -> OrbitRow {
    let mate = |mate: Facelet| {
        format!("{}:{}", number_and_kind(mate.orbit()).0, mate.name(Naming::Letter))
    };
    let (orbit, kind) = number_and_kind(sticker.orbit());
    OrbitRow::Sticker {
        orbit,
        kind,
        letter: sticker.name(Naming::Letter),
        number: sticker.name(Naming::Number).parse().ok(),
        speffz: sticker.name(Naming::Speffz),
        piece: sticker.name(Naming::Piece),
        address: sticker.name(Naming::Address),
        face: sticker.face().letter(),
        row: sticker.row(),
        column: sticker.column(),
        index: sticker.index(),
        fruldb: sticker.name(Naming::Fruldb).parse().ok(),
        mates: sticker.mates().map(mate).collect(),
        colour: colours.get(sticker.index()).map(|colour| colour.letter()),
    }
}
