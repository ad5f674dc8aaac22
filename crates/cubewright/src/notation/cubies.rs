//! States that other programs give by piece: arrays, Reid's notation, and numbered stickers.
//! Each reader spells the state out as stickers, and leaves the laws to be checked as usual.

use super::prose::{head, offset, words};
use crate::cube::{CORNERS, EDGES, Face, Orbit, Size, stickers_of};
use crate::error::{Result, refusal, refuse};
use crate::sorting::sorted_set;

/// The places of Reid's notation, each with its faces in the order that it reads them.
const REID: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
/// The order of the centres, there and in cubing.js.
const REID_CENTRES: [Face; 6] = [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D];

fn reid_places() -> impl Iterator<Item = Vec<Face>> {
    REID.split(' ').filter_map(Face::from_letters)
}

/// A piece's faces in the other direction, from the same first one.
fn reversed(faces: &[Face]) -> Vec<Face> {
    faces[..1].iter().chain(faces[1..].iter().rev()).copied().collect()
}

/// A 2×2×2 or a 3×3×3 that is being put together.
struct Assembly {
    size: Size,
    letters: Vec<char>,
}

impl Assembly {
    fn new(size: Size) -> Self {
        let letters = Face::ALL.iter().flat_map(|face| vec![face.letter(); size.area()]).collect();
        Self { size, letters }
    }

    /// Puts a colour on each face of the piece at a place, whose faces go clockwise.
    fn put(&mut self, place: &[Face], colours: impl IntoIterator<Item = Face>) {
        let stickers = match (place, Orbit::midges(self.size)) {
            (&[a, b, c], _) => stickers_of(Orbit::corners(self.size), [a, b, c]).to_vec(),
            (&[a, b], Some(midges)) => stickers_of(midges, [a, b]).to_vec(),
            (&[face], Some(_)) => vec![9 * face as usize + 4],
            _ => Vec::new(),
        };
        for (at, colour) in stickers.into_iter().zip(colours) {
            self.letters[at] = colour.letter();
        }
    }

    /// Lays out one kind of piece, given the piece at each of `places` and how it is turned.
    fn lay(
        &mut self,
        noun: &str,
        places: &[Vec<Face>],
        pieces: &[usize],
        turns: &[usize],
    ) -> Result<()> {
        let (count, sides) = (places.len(), places[0].len());
        for (what, numbers, limit) in [("pieces", pieces, count), ("orientations", turns, sides)] {
            if numbers.len() != count {
                let found = numbers.len();
                refuse!(State, "the {noun} have {found} {what}, but a {} has {count}", self.size);
            } else if let Some(number) = numbers.iter().find(|&&number| number >= limit) {
                let range = format!("the {what} of the {noun} run from 0 to {}", limit - 1);
                refuse!(State, "{range}, but one is {number}");
            }
        }
        for (place, (&piece, &turn)) in places.iter().zip(pieces.iter().zip(turns)) {
            self.put(place, (0..sides).map(|k| places[piece][(k + sides - turn) % sides]));
        }
        Ok(())
    }
}

/// Reid's twenty places, each written as the colours that it shows, and perhaps the six centres.
pub(super) fn reid(text: &str) -> Option<String> {
    let given = words(head(text)).take(27).map(Face::from_letters).collect::<Option<Vec<_>>>()?;
    let places = reid_places().chain(REID_CENTRES.map(|face| vec![face]));
    let mut cube = Assembly::new(Size::THREE);
    for (place, colours) in places.zip(&given) {
        if place.len() != colours.len() {
            return None;
        }
        // He reads each corner anticlockwise.
        cube.put(&reversed(&place), reversed(colours));
    }
    matches!(given.len(), 20 | 26).then(|| String::from_iter(cube.letters))
}

/// Kociemba's `cp`, `co`, `ep` and `eo`, or a pattern of cubing.js, in JSON or any like syntax.
pub(super) fn arrays(text: &str) -> Option<Result<String>> {
    const LONGEST: usize = 1 << 14;
    let keys = ["cp", "co", "ep", "eo", "center", "centers", "corners", "edges"];
    if text.len() > LONGEST || !text.contains('[') || !text.contains(['p', 'P']) {
        return None;
    }
    // Each key with its numbers. Those of cubing.js follow their orbit's name, as in `edges.pieces`.
    let (mut lists, mut orbit) = (Vec::<(String, Vec<usize>)>::new(), String::new());
    for word in words(text) {
        match (word.parse::<usize>(), lists.last_mut()) {
            (Ok(_), list) if text[..offset(text, word)].ends_with('-') => list?.1.push(usize::MAX),
            (Ok(number), Some((_, numbers))) => numbers.push(number),
            _ => {
                let name = word.to_lowercase().replace("permutation", "pieces");
                if keys.contains(&name.as_str()) {
                    orbit.clone_from(&name);
                }
                let key = if name == orbit { name } else { format!("{orbit}.{name}") };
                lists.push((key, Vec::new()));
            }
        }
    }
    let get = |key: &str| lists.iter().find(|list| list.0 == key).map(|list| &list.1[..]);
    let (arrays, corners, edges, centres): (_, Vec<_>, Vec<_>, _) = if get("cp").is_some() {
        let arrays = [("cp", "co"), ("ep", "eo")].map(|(pieces, turns)| [pieces, turns].map(get));
        (arrays, CORNERS.map(Vec::from).into(), EDGES.map(Vec::from).into(), Face::ALL)
    } else {
        get("corners.pieces")?;
        let of = |orbit| ["pieces", "orientation"].map(|key| get(&format!("{orbit}.{key}")));
        let corners = reid_places().skip(12).map(|faces| reversed(&faces)).collect();
        (["corners", "edges"].map(of), corners, reid_places().take(12).collect(), REID_CENTRES)
    };
    let [[cp, co], [ep, eo]] = arrays;
    let middle = get(if get("cp").is_some() { "center" } else { "centers.pieces" });
    let has_edges = ep.or(eo).is_some();
    let mut cube = Assembly::new(if has_edges { Size::THREE } else { Size::TWO });
    let mut assemble = || {
        cube.lay("corners", &corners, cp.unwrap_or_default(), co.unwrap_or_default())?;
        if has_edges {
            cube.lay("edges", &edges, ep.unwrap_or_default(), eo.unwrap_or_default())?;
        }
        let centres = centres.map(|face| vec![face]);
        middle.map_or(Ok(()), |middle| cube.lay("centres", &centres, middle, &[0; 6]))
    };
    Some(assemble().map(|()| String::from_iter(cube.letters)))
}

/// Stickers that each have a name of their own: a number from 0 or 1, `N17`, or a place as in `U9`.
pub(super) fn numbered(text: &str) -> Option<Result<String>> {
    const SAMPLE: usize = 24;
    let split = |word: &str| {
        let digits = word.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(word);
        let number = digits.parse::<u32>().ok()? as usize;
        Some((word.chars().next().and_then(Face::from_letter), number))
    };
    let sample: Vec<_> = words(head(text)).take(SAMPLE).map(split).collect::<Option<_>>()?;
    if sorted_set(sample).len() < SAMPLE - 2 {
        return None;
    }
    let size = Size::with_stickers(words(text).count())?;
    let (area, count) = (size.area(), size.stickers());
    let number = |word| match split(word)? {
        (Some(face), k) => (1..=area).contains(&k).then_some(face as usize * area + k),
        (None, k) => (k <= count).then_some(k),
    };
    let numbers: Vec<usize> = words(text).map(number).collect::<Option<_>>()?;
    let first = usize::from(!numbers.contains(&0));
    let mut is_seen = vec![false; count + 1];
    numbers.iter().for_each(|&number| is_seen[number] = true);
    if let Some(missing) = (first..first + count).find(|&number| !is_seen[number]) {
        let error = refusal!(State, "the stickers are numbered, but number {missing} is missing");
        return Some(Err(error));
    }
    Some(Ok(numbers.iter().map(|&k| char::from(b'0' + ((k - first) / area) as u8)).collect()))
}
