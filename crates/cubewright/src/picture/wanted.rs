//! Reads a wanted face, and says why it is impossible if it is.

use super::face::FaceProblem;
use super::show::{Design, Picture, checked};
use crate::cube::{ANY, Face, Facelet, OrbitKind, PLACES, Places, Size, Sticker};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::ColourScheme;
use crate::render::{Print, Texture, place_name, place_named};
use crate::search::matching::choose_distinct;
use crate::sorting::OrderBy;

/// The words of a face, each with its place, leaving out those that stand for any sticker.
struct FaceWords<'a> {
    size: Size,
    words: Vec<(Sticker, &'a str)>,
}

impl<'a> FaceWords<'a> {
    /// Reads N² words row by row, or words of the form `place=sticker`.
    fn new(words: Vec<&'a str>, size: Option<Size>) -> Result<Self> {
        let pair = |word: &'a str| word.split_once('=').filter(|pair| pair.0.len() > 2);
        let pairs: Option<Vec<_>> = words.iter().map(|&word| pair(word)).collect();
        let (size, words) = match pairs.filter(|pairs| !pairs.is_empty()) {
            Some(pairs) => {
                let is_of_four = place_named(Size::MAX, pairs[0].0).is_none();
                let (size, mut words) =
                    (size.unwrap_or(Size::new(3 + usize::from(is_of_four))?), Vec::new());
                for (name, word) in pairs {
                    let Some(place) = place_named(size, name) else {
                        let hint = "give one such as r1c2, or on a 4x4x4, CTL";
                        refuse!(Notation, "a {size} has no place {name:?}: {hint}");
                    };
                    if words.iter().any(|&(other, _)| other == place) {
                        refuse!(Notation, "place {name} is given twice");
                    }
                    words.push((place, word));
                }
                (size, words)
            }
            None => {
                let (count, n) = (words.len(), size.map_or(words.len().isqrt().max(1), Size::get));
                if count != n * n {
                    let square = |size| format!("but that of a {size} has {}", n * n);
                    let fault = size.map_or("which do not make a square".into(), square);
                    refuse!(State, "the face has {count} stickers, {fault}");
                }
                let places =
                    (0..count).map(|k| Sticker { face: Face::F, row: k / n, column: k % n });
                (Size::new(n)?, places.zip(words).collect())
            }
        };
        let words = words.into_iter().filter(|&(_, word)| word != ".").collect();
        Ok(Self { size: checked(size)?, words })
    }

    fn refusal(&self, kind: ErrorKind, (place, word): (Sticker, &str), reason: &str) -> Error {
        let word: String = word.escape_debug().take(32).collect();
        let place = place_name(self.size, place);
        Error::new(kind, format!("{word} cannot show at {place}: {reason}"))
    }

    /// Refuses a face whose stickers are on too few pieces.
    fn check_pieces(&self, front: &FaceProblem) -> Result<()> {
        let size = self.size;
        // Each wing's two orbits are one for this purpose.
        let orbit = |&(place, _): &(Sticker, &str)| {
            let places = Facelet::of(size, place).places();
            places.partner().map_or(places, |partner| partner.min(places))
        };
        let mut words = self.words.clone();
        words.order_by(orbit);
        for words in words.chunk_by(|a, b| orbit(a) == orbit(b)).filter(|words| words.len() > 1) {
            let pieces = |&(place, _): &(Sticker, &str)| {
                let places = Facelet::of(size, place).places();
                let all = (0..PLACES).map(|k| places.facelet(k).sticker());
                let fitting = all.filter(|&other| front.suits(other, place));
                fitting.map(|other| other.cell(size)).collect()
            };
            let offers: Vec<Vec<_>> = words.iter().map(pieces).collect();
            let Err(mut rivals) = choose_distinct(&offers) else { continue };
            rivals.sort_unstable();
            let name = |&k: &usize| format!("{} at {}", words[k].1, place_name(size, words[k].0));
            let names: Vec<String> = rivals.iter().map(name).collect();
            let kind =
                Facelet::of(size, words[0].0).orbit().map_or("centre", |orbit| orbit.kind().name());
            let symbol = |k: usize| words[k].1.split('/').next();
            let [first, second] = &names[..] else {
                let reason = format!("only {} {kind} pieces have those stickers", names.len() - 1);
                refuse!(Impossible, "{} cannot all show: {reason}", names.join(", "));
            };
            let reason = match symbol(rivals[0]) == symbol(rivals[1]) {
                true => "only one piece has that sticker".into(),
                false => format!("they are stickers of one piece, the same {kind}"),
            };
            refuse!(Impossible, "{first} and {second} cannot both show: {reason}");
        }
        Ok(())
    }
}

impl Picture {
    /// Reads what F should show, row by row, with `.` for any sticker.
    ///
    /// The stickers are colours, in the scheme's letters or URFDLB; or else those of the
    /// [numbered texture](Texture::named), such as `43/270` for sticker 43 turned 270° clockwise.
    /// Words such as `CTL=22` or `r2c3=W` give single places. Without a size, the count gives it.
    pub fn from_face(text: &str, size: Option<Size>, scheme: ColourScheme) -> Result<Self> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        let words: Vec<&str> = words.filter(|word| !matches!(*word, "" | "/" | "|")).collect();
        let mut values = words.iter().filter_map(|word| word.rsplit('=').next());
        if values.any(|value| value.starts_with(|c: char| c.is_ascii_digit())) {
            let given = FaceWords::new(words, size)?;
            return Self::of_symbols(&given, &Texture::numbered(given.size)?);
        }
        let is_letter = |letter: &&str| !letter.trim_matches([',', '/', '|']).trim().is_empty();
        let letters = text.split_inclusive(|_| true).filter(is_letter);
        let words = if text.contains('=') { words } else { letters.collect() };
        let mut given = FaceWords::new(words, size)?;
        given.words.retain(|&(_, word)| word != "?");
        let colour = |names: [char; 6], word: &str| {
            let letter: char = word.parse().ok()?;
            names.iter().position(|name| letter.eq_ignore_ascii_case(name))
        };
        let [colours, faces] =
            [Face::ALL.map(|face| scheme.letter(face)), Face::ALL.map(Face::letter)];
        let count =
            |names| given.words.iter().filter(|(_, word)| colour(names, word).is_some()).count();
        let names = if count(colours) >= count(faces) { colours } else { faces };
        let mut want = vec![ANY; given.size.area()];
        for &(place, word) in &given.words {
            let reason = || format!("the colours are {scheme}, or else URFDLB");
            want[place.row * given.size.get() + place.column] = colour(names, word)
                .ok_or_else(|| given.refusal(ErrorKind::Notation, (place, word), &reason()))?
                as u8;
        }
        let front = FaceProblem::of_colours(given.size, want);
        // Four places of any other orbit can always have their colours.
        let kind = |place| Facelet::of(front.size, place).places().kind();
        given.words.retain(|&(place, _)| kind(place) == Some(OrbitKind::Wing));
        given.check_pieces(&front)?;
        Ok(Self::on_front(given.size, &front.want))
    }

    /// Reads the symbols of a texture that F should show: upright, or turned as in `A/90` or `A/E`.
    /// Any copy of a symbol will do, and `.` is any sticker.
    pub fn from_symbols(text: &str, texture: &Texture) -> Result<Self> {
        let is_word = |word: &&str| !matches!(*word, "/" | "|") || texture.read(word).is_ok();
        let words = text.split_whitespace().filter(is_word);
        Self::of_symbols(&FaceWords::new(words.collect(), Some(texture.size()))?, texture)
    }

    fn of_symbols(given: &FaceWords, texture: &Texture) -> Result<Self> {
        let size = given.size;
        // A sticker's place fixes which way up it is, so its label is how it would look in the top
        // left block of a face.
        let look = |places: Places, k: usize| {
            texture.turned(texture.prints()[places.facelet(k).index()], PLACES - k)
        };
        let label =
            |places: Places, print: Print| (0..PLACES).position(|k| look(places, k) == print);
        let (have, want) = (vec![0; size.stickers()], vec![ANY; size.area()]);
        let mut front = FaceProblem { size, have, want, centres: u32::MAX };
        for places in Places::all(size) {
            for k in 0..PLACES {
                let own = label(places, look(places, k)).unwrap_or(k);
                front.have[places.facelet(k).index()] = own as u8;
            }
        }
        for &(place, word) in &given.words {
            let refusal = |kind, reason: String| given.refusal(kind, (place, word), &reason);
            let print = texture.read(word).map_err(|why| refusal(ErrorKind::Notation, why))?;
            let facelet = Facelet::of(size, place);
            let (places, wanted) =
                (facelet.places(), texture.turned(print, PLACES - facelet.place()));
            let Some(found) = label(places, wanted) else {
                return Err(refusal(ErrorKind::Impossible, obstacle(texture, facelet, print)));
            };
            front.want[place.row * size.get() + place.column] = found as u8;
            if places.orbit.is_none() {
                front.centres =
                    (0..PLACES).fold(0, |mask, k| mask | u32::from(look(places, k) == wanted) << k);
            }
        }
        given.check_pieces(&front)?;
        Ok(Self { size, goal: Design::Symbols(texture.clone(), front), differing: 0 })
    }
}

/// Why no sticker can show a print at a place.
fn obstacle(texture: &Texture, place: Facelet, print: Print) -> String {
    let (size, places) = (texture.size(), place.places());
    let own = (0..PLACES).map(|k| {
        texture.turned(texture.prints()[places.facelet(k).index()], PLACES + place.place() - k)
    });
    let copies = own.filter(|own| own.symbol == print.symbol);
    let mut turns: Vec<u32> = copies.map(|own| 90 * u32::from(own.quarters)).collect();
    turns.sort_unstable();
    turns.dedup();
    let degrees = |turn: u32| if turn == 0 { "upright".into() } else { format!("turned {turn}°") };
    if !turns.is_empty() {
        let ways: Vec<String> = turns.into_iter().map(degrees).collect();
        let (ways, wanted) = (ways.join(" or "), degrees(90 * u32::from(print.quarters)));
        return format!("it can stand there only {ways}, not {wanted}");
    }
    let Some(index) = texture.prints().iter().position(|other| other.symbol == print.symbol) else {
        return "no sticker bears it".into();
    };
    let home = Facelet::of(size, Sticker::from_index(size, index)).places();
    format!("that is the wrong orbit, since the sticker is in {home} and the place in {places}")
}
