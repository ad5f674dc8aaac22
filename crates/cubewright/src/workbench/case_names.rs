//! The cases of the built-in sets, under the names that cubers use.

use super::sets::Case;
use crate::cube::{Alg, Face, Size};
use crate::methods::{PIECES, Parity, Stickers, named_cases};
use crate::sorting::OrderBy;

fn solved_by(moves: &Alg) -> Stickers {
    Stickers::of_moves(moves.moves()).inverse()
}

/// The cases of the corners, under the names of one column.
fn corners(column: usize) -> impl Iterator<Item = Case> {
    include_str!("corners.tsv").lines().filter(|line| !line.starts_with('#')).map(move |line| {
        let cells = Vec::from_iter(line.split('\t'));
        let moves = Alg::parse(cells[2], Size::THREE).expect("the table's moves are valid");
        Case { name: cells[column].into(), cube: solved_by(&moves) }
    })
}

pub(super) fn of(set: &str) -> Vec<Case> {
    let named = |set| {
        named_cases(set).map(|(name, moves)| Case { name: name.into(), cube: solved_by(moves) })
    };
    match set {
        "coll" => corners(0).collect(),
        "cmll" | "cll" => corners(1).collect(),
        "zbll" => {
            let twisted = corners(0).filter(|case| !case.name.starts_with("O "));
            twisted.flat_map(with_edges).chain(named("pll")).collect()
        }
        set => named(set).collect(),
    }
}

/// The twelve orders of the edges that a case of the corners can have.
fn with_edges(Case { name, cube }: Case) -> Vec<Case> {
    let order = |number: usize| {
        let (mut order, places) = (Stickers::SOLVED, [0, 2, 4, 6].map(|shift| number >> shift & 3));
        for (edge, place) in places.into_iter().enumerate() {
            (0..2).for_each(|k| order.0[PIECES.edges[edge][k]] = PIECES.edges[place][k] as u8);
        }
        ((0..4).all(|place| places.contains(&place)) && !order.has(Parity::Swap)).then_some(order)
    };
    let case = |cube: Stickers| Case { name: format!("{name} {}", baum_harris(&cube)), cube };
    let mut cases = Vec::from_iter((0..256).filter_map(order).map(|order| case(cube.then(&order))));
    cases.order_by(|case| case.name.clone());
    cases
}

/// Baum and Harris's code for the edges at UF and UR: whether each has the Correct, an Adjacent or the
/// Opposite colour to the corner between them. With an `x`, each is compared to the other's sticker.
fn baum_harris(cube: &Stickers) -> String {
    let homes = cube.inverse();
    let colour = |place: usize| Face::ALL[homes.place(place) / 9];
    let ([top, right, front], edges) =
        (PIECES.corners[0], [1, 0].map(|k| colour(PIECES.edges[k][1])));
    let sides =
        [front, right].map(|side| if colour(side) == Face::U { colour(top) } else { colour(side) });
    let compared = |sides: [Face; 2]| {
        [0, 1].map(|k| match edges[k] {
            edge if edge == sides[k] => 'C',
            edge if edge == sides[k].opposite() => 'O',
            _ => 'A',
        })
    };
    match (compared(sides), compared([sides[1], sides[0]])) {
        (['A', 'A'], [a, b]) if [a, b] != ['C', 'C'] => format!("{a}x{b}"),
        ([a, b], _) => format!("{a}s{b}"),
    }
}
