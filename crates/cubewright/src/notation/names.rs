//! The names of stickers: letters, numbers, pieces, Speffz and direction addresses.

use std::str::FromStr;

use super::blame;
use super::sign::{Complaint, number};
use crate::cube::{Face, Facelet, Orbit, OrbitKind, PLACES, Places, Shape, Size, Sticker, rank};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::sorting::OrderBy;

/// The letter of each place, face by face in URFDLB order, clockwise from the top left.
const LETTERS: &[u8; PLACES] = b"GHEFIJKLDABCRSTQNOPMWXUV";
const SPEFFZ: &[u8; PLACES] = b"ABCDMNOPIJKLUVWXEFGHQRST";
/// The letters in the order of their numbers. Corners are numbered piece by piece, clockwise.
const NUMBERED: &[u8; PLACES] = b"DABCIJKLGHEFNOPMRSTQWXUV";
const NUMBERED_CORNERS: &[u8; PLACES] = b"DOFAEIBLSCRPWJHXGNUMQVTK";
const CENTRE_LETTERS: &[u8; 6] = b"EIAQMU";
const DIRECTIONS: &[u8; 6] = b"yxzYXZ";
/// The order of the faces in Orbit Cube's numbering.
const FRULDB: [Face; 6] = [Face::F, Face::R, Face::U, Face::L, Face::D, Face::B];

/// A way to name stickers. The first three name a sticker only within its orbit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Naming {
    /// The orbit letter, `A` to `X`.
    #[default]
    Letter,
    /// The number in the orbit, 0 to 23.
    Number,
    /// The Speffz letter, as blindfold solvers have it.
    Speffz,
    /// The sticker's face, then the other faces that its piece is on or near: `UFR`, `UFr`, `Uf3r`.
    Piece,
    /// The same in directions, with `x y z` for R U F and `X Y Z` for L D B: `zxy`.
    Address,
    /// The position in a state, from 0.
    Index,
    /// The position from 0 when the faces are in the order F R U L D B, as Orbit Cube has them.
    Fruldb,
}

impl Naming {
    const NAMES: [(&str, Self); 7] = [
        ("letter", Self::Letter),
        ("number", Self::Number),
        ("speffz", Self::Speffz),
        ("piece", Self::Piece),
        ("address", Self::Address),
        ("index", Self::Index),
        ("fruldb", Self::Fruldb),
    ];
}

impl FromStr for Naming {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let singular = text.strip_suffix('s').filter(|rest| !rest.ends_with('s'));
        super::choose("naming", singular.unwrap_or(text), &Self::NAMES)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        super::choose("kind", text.strip_suffix('s').unwrap_or(text), &Self::NAMES)
    }
}

impl Facelet {
    /// The sticker's name. A true centre has its face's letter for Speffz.
    pub fn name(self, naming: Naming) -> String {
        let (place, face, area) = (self.place(), self.face(), self.size().area());
        match (naming, self.orbit()) {
            (Naming::Letter, None) => char::from(CENTRE_LETTERS[face as usize]).into(),
            (Naming::Letter, _) => char::from(LETTERS[place]).into(),
            (Naming::Number, None) => face_number(face).to_string(),
            (Naming::Number, _) => place_number(self.places(), place).to_string(),
            (Naming::Speffz, None) => face.to_string(),
            (Naming::Speffz, Some(orbit)) => {
                // Off the diagonals, the letter is that of the nearest side.
                let side = if orbit.row() > orbit.column() { place + 3 } else { place } % 4;
                char::from(SPEFFZ[place / 4 * 4 + side]).into()
            }
            (Naming::Piece, _) => {
                let mut sides = sides(self);
                sides.order_by(|&(side, depth)| (depth, rank(side)));
                let spell = |(side, depth): (Face, usize)| match depth {
                    0 => side.to_string(),
                    1 => side.letter().to_ascii_lowercase().into(),
                    _ => format!("{}{}", depth + 1, side.letter().to_ascii_lowercase()),
                };
                [(face, 0)].into_iter().chain(sides).map(spell).collect()
            }
            (Naming::Address, _) => {
                let mut sides = sides(self);
                sides.order_by(|&(side, _)| direction(side).to_ascii_lowercase());
                let spell = |(side, depth)| match depth {
                    0 => direction(side).into(),
                    _ => format!("{}{}", depth + 1, direction(side)),
                };
                [(face, 0)].into_iter().chain(sides).map(spell).collect()
            }
            (Naming::Index, _) => self.index().to_string(),
            (Naming::Fruldb, _) => (face_number(face) * area + self.index() % area).to_string(),
        }
    }
}

fn face_number(face: Face) -> usize {
    FRULDB.iter().position(|&other| other == face).expect("every face is listed")
}

/// The number, 0 to 23, of a place in an orbit.
pub(crate) fn place_number(places: Places, place: usize) -> usize {
    let order = if places.kind() == Some(OrbitKind::Corner) { NUMBERED_CORNERS } else { NUMBERED };
    order.iter().position(|&letter| letter == LETTERS[place]).expect("every letter is numbered")
}

/// The places in the order of their letters.
pub(crate) fn alphabetical() -> impl Iterator<Item = usize> + Clone {
    (b'A'..=b'X').filter_map(|letter| LETTERS.iter().position(|&other| other == letter))
}

/// The neighbouring faces that a sticker is nearer to than to their opposites, each with its depth.
fn sides(facelet: Facelet) -> Vec<(Face, usize)> {
    let (size, Sticker { face, row, column }) = (facelet.size(), facelet.sticker());
    let depths = [row, size.mirror(column), size.mirror(row), column];
    face.neighbours().into_iter().zip(depths).filter(|&(_, depth)| depth < size.get() / 2).collect()
}

fn direction(face: Face) -> char {
    DIRECTIONS[face as usize].into()
}

/// Reads stickers and permutations from their names.
///
/// A name may start with the number of its orbit, as in `5:A`. Unless a [`Naming`] is given, it is
/// told by its look; Speffz letters look like orbit letters, so they must be asked for.
///
/// ```
/// use cubewright::orbits::{Namer, Naming};
/// use cubewright::Size;
///
/// let namer = Namer::new(Size::THREE);
/// assert_eq!(namer.sticker("zyx")?.name(Naming::Piece), "FUR");
/// assert_eq!(namer.permutation("(UF UR UB)")?, namer.permutation("2:(E H G)")?);
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Namer {
    pub(super) size: Size,
    pub(super) within: Option<Places>,
    naming: Option<Naming>,
}

impl Namer {
    /// A reader of names on a cube of this size.
    pub fn new(size: Size) -> Self {
        Self { size, within: None, naming: None }
    }

    /// Takes names to be in this orbit unless they say otherwise. `None` is the true centres.
    pub fn within(self, orbit: Option<Orbit>) -> Self {
        let size = orbit.map_or(self.size, Orbit::size);
        Self { size, within: Some(Places { size, orbit }), ..self }
    }

    /// Reads every name in this way. Speffz is for single letters, and other names may go with them.
    pub fn naming(self, naming: Naming) -> Self {
        Self { naming: Some(naming), ..self }
    }

    /// Reads an orbit: its number, or its kind if the size has only one of that kind, such as
    /// `corners`. The true centres, `0` or `centres`, give `None`.
    pub fn orbit(&self, text: &str) -> Result<Option<Orbit>> {
        let size = self.size;
        let name = text.to_ascii_lowercase().replace("center", "centre");
        let kind = match name.strip_suffix('s').unwrap_or(&name) {
            "edge" => "midge",
            "t-centre" | "+-centre" => "plus-centre",
            kind => kind,
        };
        match text.parse() {
            Ok(number @ 1..) => return Orbit::numbered(size, number).map(Some),
            Err(_) if !matches!(kind, "centre" | "true-centre") => {}
            _ if size.middle().is_some() => return Ok(None),
            _ => refuse!(Usage, "a {size} has no true centres, which are orbit 0"),
        }
        let mut found = Orbit::of_pieces(size).filter(|orbit| orbit.kind().name() == kind);
        let Some(orbit) = found.next() else {
            let advice = "give a number, or a kind such as corners";
            refuse!(Usage, "a {size} has no orbit {text:?}: {advice}");
        };
        if let Some(other) = found.next() {
            let advice = format!("give a number, such as {} or {}", orbit.number(), other.number());
            refuse!(Usage, "a {size} has several orbits of {kind}s: {advice}");
        }
        Ok(Some(orbit))
    }

    /// Reads one sticker.
    pub fn sticker(&self, text: &str) -> Result<Facelet> {
        let (namer, name) = match text.split_once(':') {
            Some((orbit, name)) => (self.within(self.orbit(orbit.trim())?), name),
            None => (*self, text),
        };
        namer.read(name.trim()).map_err(|why| blame(ErrorKind::Notation, text, 0..text.len(), why))
    }

    pub(super) fn read(&self, name: &str) -> Result<Facelet, Complaint> {
        let size = self.size;
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
        let look = match self.within {
            None if is_number => Naming::Index,
            Some(_) if is_number => Naming::Number,
            Some(_) if name.len() == 1 => Naming::Letter,
            _ if name.starts_with(Face::ALL.map(direction)) => Naming::Address,
            None if name.len() == 1 && !"URFDLB".contains(name) => Naming::Letter,
            _ => Naming::Piece,
        };
        let is_meant = |&naming: &Naming| naming != Naming::Speffz || look == Naming::Letter;
        let naming = self.naming.filter(is_meant).unwrap_or(look);
        let found = match naming {
            Naming::Letter | Naming::Number | Naming::Speffz => {
                let alone = "is a name within an orbit: give the orbit too, as in 1:A";
                let places = self.within.ok_or(alone)?;
                let plain =
                    name.parse().map_or(name.to_ascii_uppercase(), |k: usize| k.to_string());
                let mut all = (0..PLACES).map(|place| places.facelet(place));
                let range = match places.orbit {
                    Some(_) => "letters run from A to X, and numbers from 0 to 23",
                    None => "its letters are A E I M Q U, and its numbers 0 to 5",
                };
                all.find(|facelet| facelet.name(naming) == plain)
                    .ok_or_else(|| format!("is not a sticker of {places}: {range}"))?
            }
            Naming::Index | Naming::Fruldb => {
                let last = size.stickers() - 1;
                let index = name.parse().ok().filter(|&index| index <= last);
                let index =
                    index.ok_or_else(|| format!("is not a sticker: a {size} has 0 to {last}"))?;
                let Sticker { face, row, column } = Sticker::from_index(size, index);
                let face = if naming == Naming::Index { face } else { FRULDB[face as usize] };
                Facelet::of(size, Sticker { face, row, column })
            }
            Naming::Piece | Naming::Address => self.locate(name, naming)?,
        };
        if let Some(places) = self.within.filter(|&places| places != found.places()) {
            return Err(format!("is in {}, not in {places}", found.places()));
        }
        Ok(found)
    }

    /// Finds the sticker with a name that lists faces or directions.
    fn locate(&self, name: &str, naming: Naming) -> Result<Facelet, Complaint> {
        let size = self.size;
        let unknown = || format!("is not the name of one sticker on a {size}");
        // Each face that is named, with its depth if that is written, and the depth that it implies.
        let mut parts: Vec<(Face, Option<usize>, usize)> = Vec::new();
        let is_cased = name.starts_with(|first: char| first.is_ascii_uppercase());
        let mut rest = name;
        while !rest.is_empty() {
            let depth = number(&mut rest).map(|(layer, _)| layer.wrapping_sub(1));
            let letter = rest.chars().next().ok_or_else(unknown)?;
            let face = match naming {
                Naming::Piece => Face::from_letter(letter.to_ascii_uppercase()),
                _ => Face::ALL.into_iter().find(|&face| direction(face) == letter),
            };
            let is_new = |face: &Face| parts.iter().all(|part| part.0.axis() != face.axis());
            let face = face.filter(is_new).ok_or_else(unknown)?;
            let is_inner = naming == Naming::Piece && is_cased && letter.is_ascii_lowercase();
            parts.push((face, depth, is_inner.into()));
            rest = &rest[1..];
        }
        let Some((&(face, None, _), named)) = parts.split_first() else { return Err(unknown()) };

        // Within an orbit the directions alone tell the stickers apart, and a wing's piece will do.
        if let Some(places) = self.within {
            let is_wing = places.partner().is_some();
            // A wing's other sticker is on the first face that is named at the least depth.
            let edge = named.iter().min_by_key(|&&(_, depth, implied)| depth.unwrap_or(implied));
            let is_named = |side: Face| named.iter().any(|part| part.0 == side);
            let fits = |facelet: Facelet| {
                let sides = sides(facelet);
                let has = |&(side, depth, _): &(Face, Option<usize>, usize)| {
                    sides.iter().any(|own| own.0 == side && depth.is_none_or(|at| at == own.1))
                };
                facelet.face() == face
                    && named.iter().all(has)
                    && sides.iter().all(|&(side, depth)| is_named(side) || (depth > 0 && is_wing))
                    && (!is_wing || edge.is_some_and(|edge| sides.contains(&(edge.0, 0))))
            };
            let all = || (0..PLACES).map(|place| places.facelet(place));
            let by_mate = || all().find(|facelet| is_wing && facelet.mates().any(fits));
            if let Some(found) = all().find(|&facelet| fits(facelet)).or_else(by_mate) {
                return Ok(found);
            }
        }
        let mut cell = [size.middle(); 3];
        for &(side, depth, implied) in &parts {
            let depth = Some(depth.unwrap_or(implied)).filter(|&at| at < (size.get() / 2).max(1));
            cell[side.axis() as usize] = Some(side.layer(size, depth.ok_or_else(unknown)?));
        }
        let [Some(y), Some(x), Some(z)] = cell else { return Err(unknown()) };
        Ok(Facelet::of(size, Sticker::on(size, face, [y, x, z])))
    }
}
