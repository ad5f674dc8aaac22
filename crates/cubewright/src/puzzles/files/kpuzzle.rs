//! KPuzzle's JSON, as cubing.js has it now and in its older keys.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::sets::{self, Slots};
use super::{Json, Members};
use crate::error::{Result, refusal};
use crate::puzzles::definition::PieceSet;
use crate::puzzles::{Definition, PuzzleState};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct KPuzzleFile<'a> {
    #[serde(borrow)]
    orbits: &'a RawValue,
    #[serde(alias = "startStateData", alias = "startPieces")]
    default_pattern: &'a RawValue,
    moves: Members<'a>,
    #[serde(default, alias = "experimentalDerivedMoves")]
    derived_moves: Option<Members<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct KOrbit {
    #[serde(default)]
    orbit_name: String,
    num_pieces: usize,
    #[serde(alias = "orientations")]
    num_orientations: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct KSlots {
    #[serde(alias = "permutation")]
    pieces: Option<Vec<usize>>,
    #[serde(alias = "orientationDelta")]
    orientation: Option<Vec<i64>>,
    orientation_mod: Option<Vec<usize>>,
}

/// Reads an object with the slots of each set. A set that it leaves out stays as it is.
fn slots<'a>(
    json: Json<'a>,
    part: &'a str,
    sets: &[PieceSet],
    is_move: bool,
) -> Result<Vec<Slots>> {
    let mut all: Vec<Slots> = sets.iter().map(Slots::identity).collect();
    for (name, raw) in json.read::<Members>(part)?.0 {
        let Some(k) = sets.iter().position(|set| set.name == name) else {
            return Err(json.blame(raw)(refusal!(Usage, "the puzzle has no orbit {name:.40?}")));
        };
        let (
            KSlots { pieces, orientation, orientation_mod },
            Slots { pieces: same, twists, moduli },
        ) = (json.read(raw.get())?, all[k].clone());
        if pieces.is_none() && orientation.is_none() {
            return Err(json.blame(raw)(refusal!(Usage, "{name} lists no pieces or permutation")));
        }
        all[k] = Slots {
            pieces: pieces.unwrap_or(same),
            twists: orientation.unwrap_or(twists),
            moduli: orientation_mod.unwrap_or(moduli),
        };
        if is_move { all[k].check_move(&sets[k], 0) } else { all[k].check(&sets[k]) }
            .map_err(json.blame(raw))?;
    }
    Ok(all)
}

pub(super) fn definition(json: Json<'_>) -> Result<Definition> {
    let KPuzzleFile { orbits, default_pattern, moves: Members(moves), derived_moves } =
        json.read(json.0)?;
    let named =
        |(name, raw): (String, &RawValue)| Ok(KOrbit { orbit_name: name, ..json.read(raw.get())? });
    let listed: Vec<KOrbit> = match orbits.get().starts_with('{') {
        true => {
            json.read::<Members>(orbits.get())?.0.into_iter().map(named).collect::<Result<_>>()?
        }
        false => json.read(orbits.get())?,
    };
    let set = |own: KOrbit| PieceSet {
        name: own.orbit_name,
        pieces: own.num_pieces,
        twists: own.num_orientations,
    };
    let (sets, Members(derived)) =
        (Vec::from_iter(listed.into_iter().map(set)), derived_moves.unwrap_or_default());
    sets::check_sets(&sets, 0, moves.len() + derived.len()).map_err(json.blame(orbits))?;
    let solved = slots(json, default_pattern.get(), &sets, false)?;
    let mut puzzle = sets::definition(&sets, &solved).map_err(json.blame(default_pattern))?;
    for (name, raw) in moves {
        let sources = sets::sources(&sets, &slots(json, raw.get(), &sets, true)?);
        sets::add_move(&mut puzzle, &name, &sources, true).map_err(json.blame(raw))?;
    }
    let sequences = derived.iter().map(|(name, raw)| Ok((&**name, json.read(raw.get())?)));
    sets::add_sequences(&mut puzzle, &sequences.collect::<Result<Vec<_>>>()?, true)
        .map_err(|(k, error)| json.blame(derived[k].1)(error))?;
    Ok(puzzle)
}

/// Reads a KPattern's data.
pub(super) fn pattern(
    puzzle: &Definition,
    sets: &[PieceSet],
    json: Json<'_>,
) -> Result<PuzzleState> {
    let Members(members) = json.read(json.0)?;
    let (part, members) = match members.iter().find(|member| member.0 == "patternData") {
        Some((_, inner)) => (inner.get(), json.read::<Members>(inner.get())?.0),
        None => (json.0, members),
    };
    if let Some(set) = sets.iter().find(|set| members.iter().all(|member| member.0 != set.name)) {
        return Err(refusal!(State, "the state lacks the orbit {}", set.name));
    }
    sets::state(puzzle, sets, &slots(json, part, sets, false)?)
}

/// A state as a KPattern's data.
pub(in crate::puzzles) fn spelled(
    puzzle: &Definition,
    sets: &[PieceSet],
    state: &PuzzleState,
) -> String {
    let (mut all, mut labels) = (Map::new(), &state.0[..]);
    for (k, set) in sets.iter().enumerate() {
        let own;
        (own, labels) = labels.split_at(set.pieces * set.twists);
        let slots = own
            .iter()
            .step_by(set.twists)
            .map(|&label| sets::unlabel(&puzzle.labels[usize::from(label)]));
        let (pieces, twists): (Vec<usize>, Vec<usize>) =
            slots.map(|[piece, twist]| (piece, twist)).unzip();
        let moduli = Vec::from_iter(
            pieces.iter().map(|&piece| sets::modulus(puzzle, k, piece) % set.twists),
        );
        let mut data = json!({ "pieces": pieces, "orientation": twists });
        if moduli.iter().any(|&modulus| modulus > 0) {
            data["orientationMod"] = moduli.into();
        }
        all.insert(set.name.clone(), data);
    }
    Value::Object(all).to_string()
}
