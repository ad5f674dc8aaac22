//! States that other programs give by piece: arrays, Reid's notation, and numbered stickers.
//! Each reader spells the state out as stickers, and leaves the laws to be checked as usual.

use super::prose::{head, offset, words};
use crate::cube::{CORNERS, EDGES, Face, Orbit, Size, stickers_of};
use crate::error::{Result, refuse};

/// The places of Reid's notation, each with its faces in the order that it reads them.
const REID: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
/// The order of the centres, there and in cubing.js.
const REID_CENTRES: [Face; 6] = [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D];

fn faces(name: &str) -> Option<Vec<Face>> {
    name.chars().map(|letter| Face::from_letter(letter.to_ascii_uppercase())).collect()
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
        stickers
            .into_iter()
            .zip(colours)
            .for_each(|(at, colour)| self.letters[at] = colour.letter());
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
                refuse!(
                    State,
                    "the {what} of the {noun} run from 0 to {}, but one is {number}",
                    limit - 1
                );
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
    let given: Vec<Vec<Face>> = words(head(text)).take(27).map(faces).collect::<Option<_>>()?;
    let places = REID.split(' ').filter_map(faces).chain(REID_CENTRES.map(|face| vec![face]));
    let mut cube = Assembly::new(Size::THREE);
    for (place, colours) in places.zip(&given) {
        if place.len() != colours.len() {
            return None;
        }
        // He reads each corner anticlockwise.
        let clockwise = |faces: &[Face]| {
            [&faces[..1], &Vec::from_iter(faces[1..].iter().rev().copied())].concat()
        };
        cube.put(&clockwise(&place), clockwise(colours));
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
            (Ok(_), _) if text[..offset(text, word)].ends_with('-') => {
                lists.last_mut()?.1.push(usize::MAX)
            }
            (Ok(number), Some((_, numbers))) => numbers.push(number),
            _ => {
                let name = word.to_lowercase().replace("permutation", "pieces");
                if keys.contains(&name.as_str()) {
                    orbit.clone_from(&name);
                }
                lists.push((
                    if name == orbit { name } else { format!("{orbit}.{name}") },
                    Vec::new(),
                ));
            }
        }
    }
    let get = |key: &str| lists.iter().find(|list| list.0 == key).map(|list| &list.1[..]);
    let is_kociemba = get("cp").is_some();
    let (names, corners, edges, centres): (_, Vec<_>, Vec<_>, _) = if is_kociemba {
        let names = ["cp", "co", "ep", "eo", "center"];
        (names, CORNERS.map(Vec::from).into(), EDGES.map(Vec::from).into(), Face::ALL)
    } else {
        get("corners.pieces")?;
        let places = || REID.split(' ').filter_map(faces);
        let corners = places().skip(12).map(|faces| vec![faces[0], faces[2], faces[1]]).collect();
        let names = [
            "corners.pieces",
            "corners.orientation",
            "edges.pieces",
            "edges.orientation",
            "centers.pieces",
        ];
        (names, corners, places().take(12).collect(), REID_CENTRES)
    };
    let [cp, co, ep, eo, middle] = names.map(get);
    let has_edges = ep.or(eo).is_some();
    let mut cube = Assembly::new(if has_edges { Size::THREE } else { Size::TWO });
    let mut assemble = || {
        cube.lay("corners", &corners, cp.unwrap_or_default(), co.unwrap_or_default())?;
        if has_edges {
            cube.lay("edges", &edges, ep.unwrap_or_default(), eo.unwrap_or_default())?;
        }
        middle.map_or(Ok(()), |middle| {
            cube.lay("centres", &centres.map(|f| vec![f]), middle, &[0; 6])
        })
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
    let mut sample: Vec<_> = words(head(text)).take(SAMPLE).map(split).collect::<Option<_>>()?;
    sample.sort_unstable();
    sample.dedup();
    if sample.len() < SAMPLE - 2 {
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
    let spell = || match (first..first + count).find(|&number| !is_seen[number]) {
        Some(missing) => {
            refuse!(State, "the stickers are numbered, but number {missing} is missing")
        }
        None => {
            Ok(numbers.iter().map(|&k| char::from(b'0' + ((k - first) / area) as u8)).collect())
        }
    };
    Some(spell())
}
