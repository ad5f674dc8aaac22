use std::collections::BTreeMap;

use clap::Args;
use cubewright::orbits::{Facelet, Naming, Orbit, OrbitKind};
use cubewright::{Face, Result, Size, State};
use serde_json::json;

use super::Context;
use crate::naming::{self, Names};
use crate::status::Outcome;
use crate::table::table;

/// List the orbits of a size, or the names of stickers
///
/// An orbit is 24 sticker places that moves mix only with each other. With --orbit, --stickers or
/// the name of a sticker, prints each sticker under all its names.
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright orbits --size 7
  cubewright orbits --size 7 --orbit 5
  cubewright orbits --size 7 5:A UFR UFr zyx 12")]
pub struct Orbits {
    /// Stickers to convert, under any of their names
    sticker: Vec<String>,

    #[command(flatten)]
    names: Names,

    /// List every sticker of the cube
    #[arg(long, conflicts_with_all = ["sticker", "orbit"])]
    stickers: bool,

    /// Count the orbits of each kind
    #[arg(long, conflicts_with_all = ["sticker", "orbit", "stickers"])]
    count: bool,

    /// List the twists and flips in this state; or where stickers are listed, add their colours in it
    #[arg(long, allow_hyphen_values = true, conflicts_with = "count")]
    state: Option<String>,
}

/// A rough cost of a solve, in moves for each orbit.
const MOVES_AN_ORBIT: usize = 10;

impl Orbits {
    pub fn run(self, context: &Context) -> Outcome {
        let cube = self.state.map(|text| context.options.reader().state(&text)).transpose()?;
        let state = cube.as_ref().map(|cube| cube.state());
        let size = state.map_or(context.options.size_or_default(), State::size);
        if !self.sticker.is_empty() {
            let namer = self.names.namer(size)?;
            let named = self.sticker.iter().map(|name| namer.sticker(name));
            return stickers(context, named.collect::<Result<Vec<_>>>()?, state);
        }
        if let Some(orbit) = self.names.orbit(size)? {
            return stickers(context, members(size, orbit), state);
        }
        if self.stickers {
            let every = (0..size.stickers()).filter_map(|index| Facelet::new(size, index).ok());
            return stickers(context, every, state);
        }
        if let Some(state) = state {
            return twists(context, state);
        }
        let status = if self.count { counts(context, size) } else { list(context, size) }?;
        let (count, more) = (
            Orbit::all(size).count(),
            if size.get() % 2 == 1 { " and the true centres" } else { "" },
        );
        let estimate = MOVES_AN_ORBIT * count;
        context.console.notice(format_args!(
            "{count} orbits{more}; at one short 3-cycle each, about {estimate} moves"
        ));
        Ok(status)
    }
}

/// An orbit's stickers, by letter.
fn members(size: Size, orbit: Option<Orbit>) -> Vec<Facelet> {
    let area = size.stickers() / 6;
    let indices = orbit.map_or_else(
        || (0..6).map(|face| face * area + area / 2).collect(),
        |orbit| orbit.stickers().to_vec(),
    );
    let mut members: Vec<Facelet> =
        indices.into_iter().filter_map(|index| Facelet::new(size, index).ok()).collect();
    members.sort_by_cached_key(|sticker| sticker.name(Naming::Letter));
    members
}

fn list(context: &Context, size: Size) -> Outcome {
    let orbits =
        (size.get() % 2 == 1).then_some(None).into_iter().chain(Orbit::all(size).map(Some));
    let row = |orbit: Option<Orbit>| {
        let layers: Vec<usize> =
            orbit.map(Orbit::depths).into_iter().flatten().map(|depth| depth + 1).collect();
        let letters: BTreeMap<String, String> = members(size, orbit)
            .iter()
            .map(|sticker| (sticker.name(Naming::Letter), sticker.name(Naming::Piece)))
            .collect();
        [
            json!(naming::number(orbit)),
            json!(naming::kind(orbit)),
            json!(layers),
            json!(orbit.and_then(Orbit::partner).map(Orbit::number)),
            json!(letters),
        ]
    };
    table(context, ["orbit", "kind", "slices", "partner", "letters"], orbits.map(row))
}

fn counts(context: &Context, size: Size) -> Outcome {
    let mut counts: BTreeMap<OrbitKind, usize> = BTreeMap::new();
    Orbit::all(size).for_each(|orbit| *counts.entry(orbit.kind()).or_default() += 1);
    table(
        context,
        ["kind", "orbits"],
        counts.into_iter().map(|(kind, count)| [json!(kind.name()), json!(count)]),
    )
}

fn twists(context: &Context, state: &State) -> Outcome {
    let turning = Orbit::all(state.size())
        .filter(|orbit| matches!(orbit.kind(), OrbitKind::Corner | OrbitKind::Midge));
    let mut rows = Vec::new();
    for orbit in turning {
        let row = |(place, twist): (Facelet, usize)| {
            let place = place.name(Naming::Piece);
            [json!(orbit.number()), json!(orbit.kind().name()), json!(place), json!(twist)]
        };
        rows.extend(state.twists(orbit)?.into_iter().map(row));
    }
    table(context, ["orbit", "kind", "place", "twist"], rows)
}

/// Lists stickers under every name, and with their colours if there is a state.
fn stickers(
    context: &Context,
    stickers: impl IntoIterator<Item = Facelet>,
    state: Option<&State>,
) -> Outcome {
    let colours: Vec<Face> = state.into_iter().flat_map(State::stickers).collect();
    let row = |sticker: Facelet| {
        let [letter, speffz, piece, address] =
            [Naming::Letter, Naming::Speffz, Naming::Piece, Naming::Address]
                .map(|naming| json!(sticker.name(naming)));
        let [number, index, fruldb] = [Naming::Number, Naming::Index, Naming::Fruldb]
            .map(|naming| json!(sticker.name(naming).parse::<usize>().ok()));
        let mates: Vec<String> = sticker
            .mates()
            .map(|mate| format!("{}:{}", naming::number(mate.orbit()), mate.name(Naming::Letter)))
            .collect();
        let (orbit, kind) =
            (json!(naming::number(sticker.orbit())), json!(naming::kind(sticker.orbit())));
        let (face, row, column) =
            (json!(sticker.face().letter()), json!(sticker.row()), json!(sticker.column()));
        [
            orbit,
            kind,
            letter,
            number,
            speffz,
            piece,
            address,
            face,
            row,
            column,
            index,
            fruldb,
            json!(mates),
        ]
        .into_iter()
        .chain(colours.get(sticker.index()).map(|colour| json!(colour.letter())))
    };
    let header = [
        "orbit", "kind", "letter", "number", "speffz", "piece", "address", "face", "row", "column",
        "index", "fruldb", "mates",
    ];
    let header: Vec<&str> = header.into_iter().chain(state.map(|_| "colour")).collect();
    table(context, header, stickers.into_iter().map(row))
}
