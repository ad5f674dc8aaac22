//! What a text that is not moves may have been meant as.

use super::prose::{head, is_among, is_hex_colour, words};
use super::sign::{Complaint, UNKNOWN};
use crate::cube::{Face, Size};
use crate::sorting::sorted_set;

/// Letters of other scripts that look like those of moves, each with the letter that it looks like.
const LOOK_ALIKES: [(&str, &str, &str); 2] =
    [("Cyrillic", "ВМЕЅХУхуеѕ", "BMESXYxyes"), ("Greek", "ΒΜΕΧΥΖ", "BMEXYZ")];

/// Words that stand for moves, with what to write instead.
const WORDS: [(&[&str], &str); 6] = [
    (&["switch", "niss", "inverse", "inv"], "write moves on the inverse scramble in ^( )"),
    (&["sexy"], "write R U R' U'"),
    (&["sledge", "sledgehammer"], "write R' F R F'"),
    (&["sune"], "write R U R' U R U2 R'"),
    (&["prime"], "write a prime as in R'"),
    (&["w", "g", "o"], "if it names a colour, give `from=colour`"),
];

/// The complaint about a character that no notation has.
pub(super) fn stray(letter: char) -> Complaint {
    let twin = LOOK_ALIKES.iter().find_map(|(script, strays, twins)| {
        Some((script, strays.chars().zip(twins.chars()).find(|pair| pair.0 == letter)?.1))
    });
    match (twin, letter) {
        (Some((script, twin)), _) => format!("is a {script} letter: write {twin}"),
        (_, '"') => "is not part of any move: write a half turn with 2, and a prime with '".into(),
        (_, '*') => "is not part of any move: for an insertion, add a line such as * = R U".into(),
        (_, '\u{fffd}') => "stands for bytes that were not text: save the file as UTF-8".into(),
        _ => "is not part of any move".into(),
    }
}

/// Whether a word is one move of SSE notation that SiGN does not have.
pub(super) fn is_sse(word: &str) -> bool {
    let is_number = |letter: char| letter.is_ascii_digit() || "-'".contains(letter);
    let after = word.strip_prefix(['N', 'T', 'V', 'W', 'M', 'S', 'C']);
    let face = after.map(|after| after.trim_end_matches(is_number));
    face.map(|face| face.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-'))
        .is_some_and(|face| face.len() == 1 && face.chars().all(|c| Face::from_letter(c).is_some()))
}

/// The complaint about a word that is not moves.
pub(super) fn unknown(word: &str) -> Complaint {
    let bare = word.trim_end_matches(['2', '\'']);
    let named = WORDS.iter().find(|(names, _)| is_among(bare, names));
    let is_joined = word.trim_end_matches('-').contains('-');
    match named {
        Some((_, advice)) => format!("{UNKNOWN}: {advice}"),
        None if is_sse(word) => format!("{UNKNOWN}: for Superset ENG, give `from=sse`"),
        None if is_joined => format!("{UNKNOWN}: put spaces between moves"),
        None => UNKNOWN.into(),
    }
}

pub(super) const TYPE_THE_COLOURS: &str =
    "give a letter or a name for each sticker's colour, or paint the cube in the studio";

/// Whether a text is only codes such as `#ff8000`, which as moves would be a comment.
pub(super) fn is_colour_codes(text: &str) -> bool {
    let mut all = words(head(text)).take(64).peekable();
    all.peek().is_some()
        && all.all(is_hex_colour)
        && head(text).contains('#')
        && !text.starts_with("# ")
}

/// What a text that was refused as a cube is, if it is plainly something that is not read.
pub(super) fn not_a_cube(text: &str) -> Option<String> {
    let text = text.trim();
    let ending =
        text.rsplit_once('.').filter(|_| !text.contains(['\n', '\''])).unwrap_or_default().1;
    let all =
        || words(head(text)).filter(|word| !is_among(word, &["rgb", "rgba", "bgr", "r", "g", "b"]));
    let values: Option<Vec<u8>> = all().map(|word| word.parse().ok()).collect();
    let count = words(text).count();
    let are_levels =
        values.is_some_and(|values| values.len() > 2 && values.iter().any(|&v| v >= 100));
    let numbers = head(text).split(|c: char| " \n\t,;[]()".contains(c)).filter(|n| !n.is_empty());
    let shares: Option<Vec<f64>> = numbers.take(64).map(|number| number.parse().ok()).collect();
    let are_shares = shares.is_some_and(|all| {
        all.len() > 2 && all.iter().all(|&v| v <= 1.0) && all.iter().any(|v| v.fract() > 0.0)
    });
    let are_codes = is_colour_codes(text) && (count < 24 || sorted_set(all()).len() > 8);
    if text.starts_with("data:image/")
        || is_among(ending, &["png", "jpg", "jpeg", "gif", "webp", "heic", "bmp"])
    {
        Some(format!("this is an image, not a cube: {TYPE_THE_COLOURS}"))
    } else if is_among(ending, &["txt", "csv", "tsv", "json", "jsonl"]) {
        Some("this is the name of a file, not a cube: give the file as the input".into())
    } else if are_codes || are_shares || (are_levels && Size::with_stickers(count).is_none()) {
        Some(format!("these are RGB values, not a cube's six colours: {TYPE_THE_COLOURS}"))
    } else {
        None
    }
}

/// The complaint about a line that was refused, if it is plainly something other than cube moves.
pub(super) fn foreign(line: &str) -> Option<&'static str> {
    let line = &line[..line.floor_char_boundary(256)];
    let packed: String = line.split_whitespace().collect::<String>().to_lowercase();
    let is_pair = |(a, b): (&str, &str)| a.parse::<i8>().is_ok() && b.parse::<i8>().is_ok();
    let mut brackets = packed.split('(').skip(1).filter_map(|rest| rest.split_once(')'));
    let errors = ["error", "valueerror", "traceback", "exception"];
    if ["r++", "r--", "d++", "d--"].iter().any(|turn| packed.contains(turn)) {
        Some("is Megaminx notation, which is not for a cube: give `puzzle=megaminx`")
    } else if brackets.any(|(inside, _)| inside.split_once(',').is_some_and(is_pair)) {
        Some("is Square-1 notation, which is not for a cube: give `puzzle=square1`")
    } else if packed.starts_with("ur") && packed.contains("all") && packed.contains('+') {
        Some("is Clock notation, which is not for a cube: give `puzzle=clock`")
    } else if errors.iter().any(|word| packed.starts_with(word)) {
        Some("is another solver's error text, not moves")
    } else {
        None
    }
}
