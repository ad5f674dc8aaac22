//! A puzzle: labels on stickers, and moves that permute the stickers.

use std::sync::Arc;

use super::moves::BaseMove;
use super::santa::SantaPuzzle;
use crate::error::{Result, refuse};

/// Finding a puzzle's pieces can take the square of its stickers for each of its moves.
const MOST_STICKERS: usize = 4096;
const MOST_MOVES: usize = 256;
/// The bytes of a definition or a state, and of a label or a name in one.
const MOST_BYTES: usize = 16 << 20;
const LONGEST_NAME: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    /// A puzzle from a file has none.
    pub name: Option<String>,
    pub(super) form: Form,
    /// The text of each label.
    pub(super) labels: Vec<String>,
    pub(super) solved: PuzzleState,
    pub(super) moves: Vec<BaseMove>,
    pub(super) bans: Vec<Ban>,
    /// The ways to hold it in which it counts as solved. The first is as it is.
    pub(super) holdings: Vec<Holding>,
    pub(super) zones: Vec<NamedZone>,
    /// Whether a user has chosen the moves of its searches.
    pub is_restricted: bool,
}

/// What decides how a puzzle's states and moves are written, and how it is drawn.
#[derive(Clone, Debug)]
pub(super) enum Form {
    Plain,
    /// From a KPuzzle or `.tws` file.
    Sets(Vec<PieceSet>),
    /// Its labels are its faces.
    Solid(Arc<SolidNet>),
    Square1,
    Clock,
    /// One of Santa's, which is written as a plain one.
    Santa(SantaPuzzle),
}

/// Pieces that can take each other's places. Each has a run of `twists` stickers.
#[derive(Clone, Debug)]
pub(super) struct PieceSet {
    pub name: String,
    pub pieces: usize,
    pub twists: usize,
}

#[derive(Debug)]
pub(super) struct SolidNet {
    /// For each face, the name of its colour and that colour in sRGB.
    pub colours: Vec<(&'static str, u32)>,
    /// For each sticker, its corners.
    pub polygons: Vec<Vec<[f32; 2]>>,
}

/// For each place, the number of its sticker's label.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PuzzleState(pub(super) Vec<u16>);

/// A label that must not be at a place: when some move is made, or else ever.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ban {
    pub before: Option<usize>,
    pub place: usize,
    pub label: u16,
}

/// A rotation of the whole puzzle.
#[derive(Clone, Debug)]
pub(super) struct Holding {
    /// Where each place takes its sticker from.
    pub sources: Vec<u16>,
    /// The new label of each, with which the rotated solved state is the solved state again.
    pub colours: Vec<u16>,
}

/// A name for one piece, or for a kind of piece.
#[derive(Clone, Debug)]
pub(super) struct NamedZone {
    pub name: String,
    pub places: Vec<usize>,
    pub is_piece: bool,
}

impl Holding {
    pub fn turned<T: Copy>(&self, items: &[T]) -> Vec<T> {
        self.sources.iter().map(|&source| items[usize::from(source)]).collect()
    }

    pub fn recoloured(&self, labels: &[u16]) -> Vec<u16> {
        labels.iter().map(|&label| self.colours[usize::from(label)]).collect()
    }
}

impl Definition {
    /// Refuses a file's counts, before anything of that size is made.
    pub(super) fn check_counts(stickers: usize, moves: usize) -> Result<()> {
        for (what, count, most) in
            [("stickers", stickers, MOST_STICKERS), ("moves", moves, MOST_MOVES)]
        {
            match count {
                0 => refuse!(Usage, "the puzzle has no {what}"),
                _ if count > most => {
                    refuse!(Limit, "a puzzle may have {most} {what}, and this has {count}")
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Refuses a text before it is read. `what` is its subject in the message.
    pub(super) fn check_bytes(what: &str, text: &str) -> Result<()> {
        if text.len() > MOST_BYTES {
            refuse!(Limit, "{what} is over the limit of {MOST_BYTES} bytes");
        }
        Ok(())
    }

    /// Refuses a long name or label, which is copied for each piece and each move that is written.
    pub(super) fn check_name(name: &str) -> Result<()> {
        if name.len() > LONGEST_NAME {
            refuse!(
                Limit,
                "a name or a label may have {LONGEST_NAME} bytes, and {name:.40?} has more"
            );
        }
        Ok(())
    }

    /// A puzzle with these labels when solved, numbered as they come, and no moves yet.
    pub(super) fn new(form: Form, solved: impl IntoIterator<Item = String>) -> Self {
        let (mut labels, mut numbers) = (Vec::new(), rustc_hash::FxHashMap::default());
        let number = |label: String| {
            *numbers.entry(label).or_insert_with_key(|label| {
                labels.push(label.clone());
                labels.len() as u16 - 1
            })
        };
        let solved = PuzzleState(solved.into_iter().map(number).collect());
        let [sources, colours] =
            [solved.0.len(), labels.len()].map(|count| (0..count as u16).collect());
        let (holdings, (name, moves, bans, zones)) =
            (vec![Holding { sources, colours }], Default::default());
        Self { name, form, labels, solved, moves, bans, holdings, zones, is_restricted: false }
    }

    pub fn stickers(&self) -> usize {
        self.solved.0.len()
    }

    pub fn solved(&self) -> PuzzleState {
        self.solved.clone()
    }

    /// Whether it is solved, in any of its holdings.
    pub fn is_solved(&self, state: &PuzzleState) -> bool {
        self.holdings.iter().any(|holding| holding.turned(&self.solved.0) == state.0)
    }

    /// Lets it be solved in every holding that its rotations reach.
    pub(super) fn hold_freely(&mut self) {
        let rotations: Vec<&BaseMove> = self.moves.iter().filter(|own| own.is_rotation).collect();
        let (holdings, solved) = (&mut self.holdings, &self.solved.0);
        let first = vec![holdings[0].sources.clone()];
        crate::search::flood(first, &vec![1; rotations.len()], |before, turn, _| {
            let (mut sources, mut colours) = (before.clone(), holdings[0].colours.clone());
            rotations[turn].apply(1, &mut sources);
            for (&source, &label) in sources.iter().zip(solved) {
                colours[usize::from(solved[usize::from(source)])] = label;
            }
            let is_new = holdings.iter().all(|known| known.sources != sources);
            holdings.extend(is_new.then(|| Holding { sources: sources.clone(), colours }));
            is_new.then_some(sources)
        });
    }

    /// Adds some places to the zone of this name.
    pub(super) fn name_zone(
        &mut self,
        name: &str,
        is_piece: bool,
        places: impl IntoIterator<Item = usize>,
    ) {
        match self.zones.iter_mut().find(|zone| zone.name == name) {
            Some(zone) => zone.places.extend(places),
            None => self.zones.push(NamedZone {
                name: name.into(),
                places: Vec::from_iter(places),
                is_piece,
            }),
        }
    }

    /// The name of the piece at a place, or of its kind.
    pub(super) fn zone_at(&self, place: usize, is_piece: bool) -> Option<&str> {
        let is_there =
            |zone: &&NamedZone| zone.is_piece == is_piece && zone.places.contains(&place);
        self.zones.iter().find(is_there).map(|zone| &*zone.name)
    }
}
