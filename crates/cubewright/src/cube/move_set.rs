use super::{Alg, Axis, Metric, Move, Size, Symmetry, Turned, display_as};
use crate::error::{Result, refuse};
use crate::sorting::sorted_set;

/// The moves that a search may use. Each brings its multiples: `R` allows `R2` and `R'` too, and
/// `R2` only itself.
///
/// ```
/// use cubewright::{MoveSet, Size};
///
/// let set = MoveSet::parse("<U, R2>", Size::THREE)?;
/// assert_eq!((set.to_string().as_str(), set.moves().count()), ("U R2", 4));
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveSet {
    size: Size,
    /// In order, so that the turns of one block, and the blocks of one axis, are together.
    moves: Vec<Move>,
}

impl MoveSet {
    /// The moves of an algorithm, and their multiples. None may rotate the whole cube.
    pub fn of(moves: &Alg) -> Result<Self> {
        let size = moves.size();
        if moves.is_empty() {
            refuse!(Usage, "the set of moves is empty: give some, such as \"R U\"");
        }
        if let Some(turn) = moves.moves().find(|turn| turn.width() == size.get()) {
            let rotation = Alg::from_moves(size, vec![turn]);
            refuse!(Usage, "{rotation} rotates the whole cube, which is no move to search with");
        }
        Ok(Self::generated(size, moves.moves()))
    }

    /// Refuses the text of a set if a generator in it is compound, as in `<R U R', U>`. `moves` is
    /// what it reads as without its commas, each move by the layers that it turns.
    pub(crate) fn check_single(text: &str, moves: &[impl Ord]) -> Result<()> {
        let has_commas = text.contains(',');
        let parts = |letter: char| {
            ",\n".contains(letter) || (!has_commas && (letter == '.' || letter.is_whitespace()))
        };
        let items = text.split(parts).filter(|item| item.contains(char::is_alphanumeric)).count();
        // One word of different moves, such as `RUF`, is the usual name of their set.
        let is_name = items == 1
            && !has_commas
            && !text.contains([' ', '\''])
            && sorted_set(moves).len() == moves.len();
        if text.contains(['(', '[', ':']) || (moves.len() > items && !is_name) {
            let advice = "give single moves, such as \"R U\" or \"<R, U>\"";
            refuse!(Usage, "a search cannot take a sequence of moves as one move: {advice}");
        }
        Ok(())
    }

    /// Whether each run of turns about one axis is spelled its one best way: the cheapest, and then
    /// with the narrowest blocks. Where blocks overlap there are others: `R M` is also `R2 Rw'`.
    pub(crate) fn spells_best(&self, alg: &Alg, metric: Metric) -> bool {
        let (moves, cost) = (Vec::from_iter(alg.moves()), |turn| metric.cost(self.size, turn));
        let price = |run: &[Move]| run.iter().map(|&turn| cost(turn)).sum::<usize>();
        let runs = moves.chunk_by(|a, b| a.axis() == b.axis());
        runs.filter(|run| price(run) > 1).all(|run| {
            let allowed = Vec::from_iter(self.moves().filter(|turn| turn.axis() == run[0].axis()));
            let layers = run.iter().fold(vec![0; self.size.get()], |all, &turn| turned(all, turn));
            let width = |way: &[Move]| way.iter().map(|turn| turn.width()).sum::<usize>();
            let ways = spellings(&layers, &allowed, price(run), &cost);
            let best = ways.iter().min_by_key(|way| (price(way), width(way)));
            best.is_none_or(|best| best.len() == run.len() && run.iter().all(|m| best.contains(m)))
        })
    }

    /// Every move that counts 1 in a metric, but only one of two that differ by a rotation.
    pub fn all(size: Size, metric: Metric) -> Result<Self> {
        const LARGEST: usize = 32;
        let n = size.get();
        if n > LARGEST {
            refuse!(Limit, "a {size} has too many moves to try them all: name some");
        }
        let is_wanted = |&(first, last): &(usize, usize)| {
            let width = last + 1 - first;
            let is_outer = first == 0 || last == n - 1;
            // Turning an outer block equals turning the rest of the cube back: keep the smaller.
            let is_lesser = 2 * width < n || (2 * width == n && first == 0);
            match metric.turned() {
                Turned::OuterBlock => is_outer && is_lesser,
                Turned::Block => !is_outer || is_lesser,
                Turned::Layer => width == 1 && (!is_outer || is_lesser),
            }
        };
        let blocks = (0..n).flat_map(|first| (first..n).map(move |last| (first, last)));
        let moves = blocks
            .filter(is_wanted)
            .flat_map(|(first, last)| Axis::ALL.map(|axis| Move::block(axis, first, last, 1)));
        Ok(Self::generated(size, moves))
    }

    pub(crate) fn generated(size: Size, generators: impl Iterator<Item = Move>) -> Self {
        let multiples =
            |turn: Move| (0..3).filter_map(move |more| turn.plus(more * turn.quarters()));
        Self { size, moves: sorted_set(generators.flat_map(multiples)) }
    }

    /// The size of cube that the moves are for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every move, with its multiples.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone + '_ {
        self.moves.iter().copied()
    }

    /// One move for each block of layers, of which the others are multiples.
    pub(crate) fn generators(&self) -> impl Iterator<Item = Move> + '_ {
        let blocks = self.moves.chunk_by(|a, b| (a.axis(), a.layers()) == (b.axis(), b.layers()));
        let is_primed = |turn| Alg::from_moves(self.size, vec![turn]).to_string().ends_with('\'');
        blocks.filter_map(move |block| {
            // The one that is written without a prime.
            block.iter().copied().filter(|&turn| !is_primed(turn)).min_by_key(|m| m.quarters() == 2)
        })
    }

    /// Whether some move takes a true centre to another face.
    pub(crate) fn moves_centres(&self) -> bool {
        self.size.middle().is_some_and(|middle| self.moves().any(|m| m.layers().contains(&middle)))
    }

    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        Self::generated(self.size, self.moves().map(|turn| symmetry.map_move(self.size, turn)))
    }
}

/// The quarters by which each layer of an axis has turned, after one more move.
fn turned(mut layers: Vec<u8>, turn: Move) -> Vec<u8> {
    for quarters in &mut layers[turn.layers()] {
        *quarters = (*quarters + turn.quarters()) % 4;
    }
    layers
}

/// Every way to turn each layer by its quarters with some of these moves, within a cost.
fn spellings(
    layers: &[u8],
    moves: &[Move],
    most: usize,
    cost: &impl Fn(Move) -> usize,
) -> Vec<Vec<Move>> {
    let Some(first) = layers.iter().position(|&quarters| quarters != 0) else {
        return vec![Vec::new()];
    };
    let mut ways = Vec::new();
    // The moves are in order of their first layers, so no later one reaches this layer.
    for &turn in moves.iter().take_while(|turn| turn.first() <= first) {
        let Some(left) = most.checked_sub(cost(turn)) else { continue };
        let later =
            moves.partition_point(|own| (own.first(), own.last()) <= (turn.first(), turn.last()));
        let rests = spellings(&turned(layers.into(), turn.inverse()), &moves[later..], left, cost);
        ways.extend(rests.into_iter().map(|rest| [vec![turn], rest].concat()));
    }
    ways
}

display_as!(MoveSet, |set| Alg::from_moves(set.size, set.generators().collect()));

impl Alg {
    /// The algorithm with its commuting turns in the order of a [`MoveSet`], as searches list them.
    pub(crate) fn in_order(&self) -> Self {
        let mut moves: Vec<Move> = self.moves().collect();
        for run in moves.chunk_by_mut(|a, b| a.axis() == b.axis()) {
            run.sort_unstable();
        }
        Self::from_moves(self.size(), moves)
    }
}
