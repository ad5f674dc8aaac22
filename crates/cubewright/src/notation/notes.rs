//! What people and solvers write around moves: a label before them, and a count after them.

use super::prose::{is_one_of, names_case};
use super::sign::number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Scramble,
    /// It heads the whole solution, which may have been given in steps already.
    Summary,
    /// The usual name of a step.
    Step,
    Other,
}

/// The names of steps. Some could be read as moves.
const STEPS: &str = "alg algorithm auf cmll cross dr ell eo f2b f2l fb finish htr inspection l2e \
    l4e ll lse moves oll pair pll sb zbll";

/// The label at the start of a line, with its length up to and including its colon.
pub(super) fn label(line: &str, mut is_moves: impl FnMut(&str) -> bool) -> Option<(Label, usize)> {
    const LONGEST: usize = 48;
    let colon = line.bytes().take(LONGEST).take_while(|&b| b != b'\n').position(|b| b == b':')?;
    let (name, after) = (&line[..colon], line[colon + 1..].trim_start_matches(' '));
    let is_plain = |letter: char| letter.is_alphanumeric() || " -_#().".contains(letter);
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(is_plain)
        || name.matches('(').count() != name.matches(')').count()
    {
        return None;
    }
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).collect();
    let first = words[0].trim_end_matches(char::is_numeric).to_lowercase();
    let words = words.into_iter().filter(|word| word.contains(char::is_alphabetic));
    let (moves, others): (Vec<&str>, Vec<&str>) = words.partition(|word| is_moves(word));
    let is_name = |word: &&str| word.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    let is_step = is_one_of(&first, STEPS);
    let label = match first.as_str() {
        "scramble" | "setup" => Label::Scramble,
        "solution" | "final" | "skeleton" | "after" => Label::Summary,
        _ if name.eq_ignore_ascii_case("the final solution") => Label::Summary,
        _ if names_case(name, after) => Label::Other,
        _ if moves.len() > 1 => return None,
        _ if is_step && !(others.is_empty() && after.starts_with('[')) => Label::Step,
        _ if others.iter().any(is_name) => Label::Other,
        _ => return None,
    };
    Some((label, colon + 1))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    /// `(18)`.
    Bare,
    /// `(18f)`, which on a big cube is a move too.
    Faces,
    /// With any other unit, as in `(18f*)`, `(24q)`, `(18 moves)` or `(18f, 24q)`.
    Sure,
}

const UNITS: [&str; 14] =
    ["", "f", "q", "h", "s", "move", "moves", "turns", "htm", "ftm", "qtm", "stm", "etm", "obtm"];

/// The count of moves that ends a line, read from after its `(`: its kind, number and length.
pub(super) fn tag(rest: &str) -> Option<(Tag, usize, usize)> {
    const LONGEST: usize = 32;
    let (count, _) = rest.get(..1).and_then(|_| number(&mut &*rest))?;
    let close = rest.bytes().take(LONGEST).position(|byte| byte == b')')?;
    let (inside, after) = (&rest[..close], rest[close + 1..].trim_start_matches([' ', '\t']));
    let is_count = |part: &str| {
        let mut unit = part.trim();
        number(&mut unit).is_some()
            && UNITS.contains(&unit.trim_matches([' ', '*']).to_ascii_lowercase().as_str())
    };
    let is_last =
        after.is_empty() || ["\n", "|", "//", "#"].iter().any(|end| after.starts_with(end));
    let unit = inside.trim_start_matches(|letter: char| letter.is_ascii_digit());
    // `(2F)` is a slice.
    (is_last && unit != "F" && inside.split([',', '/']).all(is_count)).then(|| match unit {
        "" => (Tag::Bare, count, close + 1),
        "f" => (Tag::Faces, count, close + 1),
        _ => (Tag::Sure, count, close + 1),
    })
}
