//! Tells words from moves and stickers, so that titles and comments can be passed over.

use super::clean::Clean;
use super::sign::is_move;
use crate::cube::Face;
use crate::sorting::sorted_set;

/// A line is judged by this many of its first bytes.
const HEAD: usize = 4096;

/// The colours that stickers have. The first six are those of U, R, F, D, L and B.
const COLOURS: [&str; 14] = [
    "white", "red", "green", "yellow", "orange", "blue", "black", "grey", "gray", "purple", "pink",
    "brown", "cyan", "magenta",
];

const FACES: [&[&str]; 6] = [
    &["u", "up", "top", "upper"],
    &["r", "right"],
    &["f", "front"],
    &["d", "down", "bottom"],
    &["l", "left"],
    &["b", "back", "rear"],
];

/// Words that mark a line as the title of a list.
const TITLE_WORDS: &str = "algorithms algs cubes date export exported generated list liste lista \
    practice round session sheet solves states";

/// What a scramble is called, in the languages that timers are most used in.
pub(super) const SCRAMBLE_WORDS: &str = "scramble scrambles mischung mischungen mélange mélanges \
    mezcla mezclas embaralhamento embaralhamentos mescolata скрамбл скрамблы 打乱 打亂 打乱公式 \
    スクランブル 스크램블";

/// The names under which a state is kept, in a file or a program.
pub(super) const STATE_NAMES: [&str; 10] = [
    "state", "facelets", "stickers", "cube", "faces", "colours", "colors", "pattern", "array",
    "tensor",
];

pub(super) fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(HEAD)]
}

/// The lines of a text, which may end in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The runs of letters and digits.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Where a part of `text` starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn span_of(text: &str, part: &str) -> super::lexer::Span {
    offset(text, part)..offset(text, part) + part.len()
}

pub(super) fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// Whether a word is one of a list of words in lower case.
pub(super) fn is_one_of(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub(super) fn face_named(word: &str) -> Option<Face> {
    FACES.iter().position(|names| is_among(word, names)).map(|k| Face::ALL[k])
}

/// The face that usually has the colour with this name or initial.
pub(super) fn face_coloured(word: &str) -> Option<Face> {
    let names = |colour: &&str| is_among(word, &[colour, &colour[..1]]);
    COLOURS[..6].iter().position(names).map(|k| Face::ALL[k])
}

pub(super) fn is_colour_name(word: &str) -> bool {
    is_among(word, &COLOURS)
}

/// Whether a word is the name of a colour, or is short for one, as `Wh` and `grn` are.
pub(super) fn is_colour(word: &str) -> bool {
    let shortens = |name: &&str| {
        let (mut letters, mut wanted) =
            (name.bytes(), word.bytes().map(|b| b.to_ascii_lowercase()));
        letters.next() == wanted.next() && wanted.all(|letter| letters.any(|other| other == letter))
    };
    word.len() > 1 && COLOURS.iter().any(shortens)
}

/// Whether a word is the six digits of a colour such as `#ff8000`.
pub(super) fn is_hex_colour(word: &str) -> bool {
    word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The line without a comment at its end.
pub(super) fn uncommented(line: &str) -> &str {
    let starts_comment = |&at: &usize| {
        let (before, marked) = line.split_at(at);
        let text = marked.strip_prefix("//").or(marked.strip_prefix('#'));
        // Either mark might be the symbol of a colour, or start one such as `#ff0000`.
        text.is_some_and(|text| {
            !before.ends_with(|letter: char| !letter.is_whitespace())
                && (text.is_empty() || text.starts_with(' ') || is_prose(text))
                && (!text.contains(&marked[..1]) || is_prose(text))
        })
    };
    let mut marks = line.match_indices(['/', '#']).map(|(at, _)| at).take(8);
    &line[..marks.find(starts_comment).unwrap_or(line.len())]
}

/// Whether the text has a move with a prime or a number, as no state has.
pub(super) fn has_turns(text: &str) -> bool {
    let parts = |letter: char| letter.is_whitespace() || ",;:|\"()[]{}<>@".contains(letter);
    let is_turn = |word: &str| {
        let quoted = word.strip_prefix('\'').map(|rest| rest.strip_suffix('\'').unwrap_or(rest));
        let word = quoted.unwrap_or(word);
        word.contains(|letter: char| letter == '\'' || letter.is_ascii_digit()) && is_move(word)
    };
    head(text).bytes().any(|byte| byte == b'\'' || byte.is_ascii_digit())
        && head(text).lines().any(|line| uncommented(line).split(parts).any(is_turn))
}

/// Whether a text is several moves, give or take a slip, and little else.
pub(super) fn is_moves(text: &str) -> bool {
    const SAMPLE: usize = 12;
    let parts = |letter: char| letter.is_whitespace() || ",:|()[]{}<>`".contains(letter);
    let clean = Clean::new(head(text));
    let all = uncommented(&clean.text).split(parts).filter(|word| !word.is_empty()).take(SAMPLE);
    let (count, moves) = (all.clone().count(), all.clone().filter(|word| is_move(word)).count());
    let is_run = || all.clone().any(|word| word.len() > 4 && word.contains('\''));
    (moves > 1 || is_run()) && 3 * moves >= 2 * count
}

/// Whether a text is only the names of pieces, such as `UBL`, `UF-UB-DF` or, with a letter, `A (UBL)`.
pub(super) fn is_pieces(text: &str) -> bool {
    let text = match text.strip_suffix(')').and_then(|text| text.split_once(" (")) {
        Some((letter, piece) | (piece, letter)) if letter.len() == 1 => piece,
        _ => text,
    };
    let is_piece = |word: &str| {
        let axes = word.chars().map(|letter| Some("URFDLB".find(letter)? % 3));
        let axes: Option<Vec<usize>> = axes.take(4).collect();
        word.len() > 1 && axes.is_some_and(|axes| sorted_set(axes).len() == word.len())
    };
    let is_plain = |letter: char| letter.is_ascii_uppercase() || " ->→".contains(letter);
    text.len() < 24
        && text.chars().all(is_plain)
        && words(text).next().is_some()
        && words(text).all(is_piece)
}

/// Whether what stands before a colon is a case's pieces. As a setup, it would be spaced as `moves` is.
pub(super) fn names_case(name: &str, moves: &str) -> bool {
    let moves = moves.lines().next().unwrap_or_default().trim();
    name.trim().len() > 2 && is_pieces(name.trim()) && moves.contains(' ') && is_moves(moves)
}

/// Whether a line may be a row of a state, perhaps after the name of its face.
pub(super) fn may_be_stickers(line: &str) -> bool {
    let is_run = |word: &str| word.bytes().all(|letter| b"URFDLBWGYO".contains(&letter));
    let is_name = |word: &str| is_colour(word) || face_named(word).is_some();
    words(head(line))
        .all(|word| is_run(word) || is_name(word) || is_among(word, &["face", "w", "g", "y", "o"]))
        && !has_turns(line)
}

/// Whether a line is mostly words, and so neither moves nor stickers.
pub(super) fn is_prose(line: &str) -> bool {
    let line = head(line);
    let all = words(line).filter(|word| word.contains(char::is_alphabetic));
    let is_word = |word: &str| {
        // Some scripts have no spaces between their words.
        let is_too_long = word.len() > 24 && word.is_ascii();
        if word.len() < 3 || is_too_long || is_colour(word) || face_named(word).is_some() {
            return false;
        }
        let mut strange = different(word);
        strange.retain(|letter| !"urfdlbwgyo".contains(*letter));
        let is_spelled = word.chars().all(char::is_alphabetic) && strange.len() > 1;
        is_title_word(word)
            || is_among(word, &STATE_NAMES)
            || (is_spelled && different(line).len() > 6)
    };
    // The names of colours in any language repeat, as the words of a title do not.
    let is_repeated = |word| all.clone().filter(|&other| other == word).count() > 3;
    all.clone().any(is_word)
        && 2 * all.clone().filter(|word| is_move(word)).count() < all.clone().count()
        && !all.clone().take(4).any(is_repeated)
}

/// Whether a line is prose that plainly heads a list, and is no mistyped cube: it ends with a colon,
/// or has a word of titles, a year, a puzzle's name or letters that no notation has.
pub(super) fn is_title(line: &str) -> bool {
    let is_year = |word: &str| word.parse().is_ok_and(|year: u16| (1974..2100).contains(&year));
    let is_foreign = |word: &str| word.chars().count() > 1 && !word.is_ascii();
    is_prose(line)
        && (line.trim_end().ends_with(':')
            || words(line).any(|word| is_title_word(word) || is_year(word) || is_foreign(word))
            || super::events::mentioned(line).is_some())
}

fn is_title_word(word: &str) -> bool {
    let word = word.to_lowercase();
    is_one_of(&word, TITLE_WORDS) || (word != "scramble" && is_one_of(&word, SCRAMBLE_WORDS))
}

pub(super) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// The different letters of a text, in lower case.
fn different(text: &str) -> Vec<char> {
    sorted_set(text.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase))
}

/// As much of a title as a notice quotes.
pub(super) fn title_start(line: &str) -> &str {
    let line = line.trim();
    &line[..line.floor_char_boundary(60)]
}

pub(super) fn title_notice(line: &str) -> String {
    format!("passed over the title {:?}", title_start(line))
}
