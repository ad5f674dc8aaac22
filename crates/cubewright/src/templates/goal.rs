//! What a found algorithm must do, and which stickers do not matter.

use crate::cube::{
    EVERYWHERE, Face, Facelet, Mapping, Orbit, OrbitKind, PLACES, Permutation, Places, Shape, Size,
    UNMOVED, face_mask, inverted,
};
use crate::error::{Result, refuse};

/// A set of places, one bit for each.
pub(super) type SourceMask = u32;

/// Places whose stickers do not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mask {
    /// Every centre, true or not.
    Centres,
    /// The pieces of the outer layer at a face: with U, the last layer.
    Layer(Face),
    /// Everything but one face.
    AllBut(Face),
    /// Everything but the centres of one face.
    AllButCentres(Face),
    /// One orbit with its partner, or with `None`, the true centres.
    Orbit(Option<Orbit>),
    /// One sticker.
    Sticker(Facelet),
}

impl Mask {
    fn covers(self, facelet: Facelet) -> bool {
        let places = facelet.places();
        match self {
            Self::Centres => places.is_centre(),
            Self::Layer(face) => {
                facelet.face() == face || facelet.mates().any(|mate| mate.face() == face)
            }
            Self::AllBut(face) => facelet.face() != face,
            Self::AllButCentres(face) => facelet.face() != face || !places.is_centre(),
            Self::Orbit(orbit) => {
                places.orbit == orbit || places.partner().is_some_and(|other| other.orbit == orbit)
            }
            Self::Sticker(sticker) => sticker == facelet,
        }
    }
}

#[derive(Clone, Debug)]
enum Requirement {
    /// The inverse of the wanted permutation, which gives each place's source.
    Exactly(Permutation),
    Any(Places, Shape),
    Showing(Vec<Option<Face>>),
}

/// What an algorithm must do to a solved supercube. Stickers that it does not mention must stay.
#[derive(Clone, Debug)]
pub struct Goal {
    size: Size,
    requirement: Requirement,
    masks: Vec<Mask>,
    by_colour: bool,
}

impl Goal {
    fn new(size: Size, requirement: Requirement) -> Self {
        Self { size, requirement, masks: Vec::new(), by_colour: false }
    }

    /// Exactly this permutation.
    pub fn exactly(permutation: &Permutation) -> Self {
        Self::new(permutation.size(), Requirement::Exactly(permutation.inverse()))
    }

    /// A change of this shape to any pieces of an orbit, or with `None`, of the true centres.
    pub fn any(size: Size, orbit: Option<Orbit>, shape: Shape) -> Result<Self> {
        orbit.map_or(Ok(()), |orbit| size.expect(orbit.size(), "the orbit"))?;
        let places = Places { size, orbit };
        shape.check(places).map(|()| Self::new(size, Requirement::Any(places, shape)))
    }

    /// These colours, written as a state in URFDLB letters with `?` for any colour.
    pub fn showing(text: &str) -> Result<Self> {
        let mut colours = Vec::new();
        for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
            if symbol != '?' && Face::from_letter(symbol).is_none() {
                refuse!(
                    State,
                    "sticker {} of the goal is {symbol:?}: use URFDLB, and ? for any",
                    colours.len() + 1
                );
            }
            colours.push(Face::from_letter(symbol));
        }
        match Size::with_stickers(colours.len()) {
            Some(size) => Ok(Self::new(size, Requirement::Showing(colours))),
            None => refuse!(State, "the goal has {} stickers, but a cube has 6·N²", colours.len()),
        }
    }

    /// The same goal, but any sticker may end on these places.
    pub fn ignoring(mut self, mask: Mask) -> Self {
        self.masks.push(mask);
        self
    }

    /// The same goal on an ordinary cube, where stickers of one colour look alike.
    pub fn by_colour(self) -> Self {
        Self { by_colour: true, ..self }
    }

    /// The size of the cube.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether an algorithm with this effect meets the goal.
    pub fn is_met_by(&self, effect: &Permutation) -> bool {
        let fits = |places: Places| {
            let (allowed, sources) = (self.allowed(places), inverted(&effect.mapping(places)));
            (0..PLACES).all(|place| allowed[place] >> sources[place] & 1 == 1)
        };
        let changed = effect.mappings().map(|(places, _)| places).chain(self.named());
        effect.size() == self.size
            && self
                .shape()
                .is_none_or(|(places, shape)| shape.fits(places, &effect.mapping(places)))
            && changed.flat_map(|places| [Some(places), places.partner()]).flatten().all(fits)
    }

    /// The orbits in which something may have to move.
    pub(super) fn named(&self) -> Vec<Places> {
        match &self.requirement {
            Requirement::Exactly(sources) => sources.mappings().map(|(places, _)| places).collect(),
            Requirement::Any(places, _) => vec![*places],
            Requirement::Showing(_) => {
                let must_move = |&places: &Places| {
                    let allowed = self.allowed(places);
                    (0..PLACES).any(|place| allowed[place] >> place & 1 == 0)
                };
                Places::all(self.size).filter(must_move).collect()
            }
        }
    }

    pub(super) fn shape(&self) -> Option<(Places, Shape)> {
        if let Requirement::Any(places, shape) = self.requirement {
            Some((places, shape))
        } else {
            None
        }
    }

    /// For each place of an orbit, the places whose stickers may end there. The orbit that must
    /// take a shape is left free.
    pub(super) fn allowed(&self, places: Places) -> [SourceMask; PLACES] {
        let from = |sources: Mapping, by_colour: bool| {
            sources.map(|source| if by_colour { face_mask(source.into()) } else { 1 << source })
        };
        let mut allowed = match &self.requirement {
            Requirement::Exactly(sources) => from(sources.mapping(places), self.by_colour),
            Requirement::Any(own, _) if *own == places || own.partner() == Some(places) => {
                [EVERYWHERE; PLACES]
            }
            Requirement::Any(own, Shape::Swap)
                if own.partner().is_none() && places.kind() == Some(OrbitKind::Midge) =>
            {
                [EVERYWHERE; PLACES]
            }
            Requirement::Any(_, shape) => {
                from(UNMOVED, self.by_colour || (*shape == Shape::Swap && places.is_centre()))
            }
            Requirement::Showing(colours) => std::array::from_fn(|place| {
                colours[places.facelet(place).index()]
                    .map_or(EVERYWHERE, |colour| face_mask(4 * colour as usize))
            }),
        };
        for mask in &self.masks {
            for place in (0..PLACES).filter(|&place| mask.covers(places.facelet(place))) {
                allowed[place] = EVERYWHERE;
            }
        }
        allowed
    }
}
