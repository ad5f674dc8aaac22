//! A user's own algorithms for F2L, OLL and PLL, from text or CSV.

use super::cases::{CASES, Case, Recogniser, Set};
use super::holding::HOLDINGS;
use super::layers::after_y;
use super::macros::Algorithm;
use super::recipe::LONGEST;
use super::stickers::{Stickers, mask_of};
use crate::cube::{Alg, Axis, Move, Size};
use crate::error::{Result, refuse};
use crate::notation::{Listed, Listing};

/// The most wrong lines that one error names.
const MOST_FAULTS: usize = 10;

/// The case of each algorithm, with notices on what was passed over, or an error that names the
/// lines that are wrong.
pub(super) fn read(text: &str) -> Result<(Vec<Case>, Vec<String>)> {
    let (recogniser, mut cases, mut faults) = (Recogniser::new(), Vec::new(), Vec::new());
    let mut listing = Listing::sheet();
    for row in listing.all(text.trim_start_matches('\u{feff}')) {
        match recognise(&recogniser, &row) {
            Ok(case) => cases.push(case),
            Err(fault) => faults.push(format!("line {}: {fault}", row.line)),
        }
    }
    if faults.len() > MOST_FAULTS {
        let more = faults.drain(MOST_FAULTS..).count();
        faults.push(format!("and {more} more"));
    }
    if !faults.is_empty() {
        refuse!(Notation, "{}", faults.join("; "));
    }
    if cases.is_empty() {
        refuse!(Usage, "the sheet has no algorithms");
    }
    Ok((cases, listing.take_notices()))
}

fn recognise(recogniser: &Recogniser, row: &Listed) -> Result<Case, String> {
    let given = row.text.clone().and_then(|text| Alg::parse_short(&text, Size::THREE));
    let given = given.map_err(|error| error.to_string())?;
    if given.moves().len() > LONGEST {
        return Err(format!("the algorithm has more than {LONGEST} moves"));
    }
    let moves = trimmed(given.moves().collect());
    let effect = Stickers::of_moves(moves.iter().copied());
    let (case, side) = recogniser.case(&effect).map_err(|fault| format!("{given} {fault}"))?;
    let name = &case.algorithm.name;
    if let Some(label) = row.labels.iter().find(|label| contradicts(label, case)) {
        return Err(format!("{given} solves {name}, not {label}"));
    }
    let moves = Alg::from_moves(
        Size::THREE,
        moves.iter().map(|&m| after_y(Size::THREE, m, side)).collect(),
    );
    let algorithm = Algorithm::of_case(name, moves, Some((4 - side) % 4));
    Ok(Case { set: case.set, algorithm })
}

/// The moves without the turns of U and `y` at their ends, which a solve chooses for itself, and
/// with the rotation that brings the centres back.
fn trimmed(mut moves: Vec<Move>) -> Vec<Move> {
    let is_adjustment =
        |turn: &Move| turn.axis() == Axis::Y && turn.first() == 0 && matches!(turn.last(), 0 | 2);
    moves.drain(..moves.iter().take_while(|turn| is_adjustment(turn)).count());
    while moves.pop_if(|turn| turn.width() == 3).is_some() {}
    let (effect, centres) = (Stickers::of_moves(moves.iter().copied()), mask_of([4, 13]));
    let back = HOLDINGS.iter().find(|holding| effect.then(&holding.effect).keeps(centres));
    moves.extend(back.into_iter().flat_map(|holding| holding.moves.moves()));
    while moves.pop_if(|turn| is_adjustment(turn) && turn.last() == 0).is_some() {}
    moves
}

/// A case's name, without what people spell in several ways.
pub(crate) fn plain_name(name: &str) -> String {
    let word: String = name.chars().filter(|own| own.is_alphanumeric()).collect();
    let word = word.to_lowercase().replace("permutation", "").replace("perm", "");
    word.replace("oll0", "oll").trim_start_matches("pll").to_owned()
}

/// Whether a label names another case, or another set. Sheets number F2L in several ways, so those
/// numbers are not held against them.
fn contradicts(label: &str, case: &Case) -> bool {
    let (word, set) = (plain_name(label), case.set);
    match CASES.iter().find(|other| plain_name(&other.algorithm.name) == word) {
        // A lone letter may be the name of a shape of OLL, such as T.
        Some(other) if other.set != set => word.len() > 2 || label.contains(['p', 'P']),
        Some(other) => set != Set::F2l && other.algorithm.name != case.algorithm.name,
        None => Set::named(label.trim()).is_some_and(|other| other != set),
    }
}
