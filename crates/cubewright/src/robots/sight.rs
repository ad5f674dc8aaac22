//! A robot's scan: which sticker each reading is, once the cube has been turned to show them all.

use serde::Deserialize;

use super::design::Rule;
use crate::cube::{Face, Size, Symmetry};
use crate::error::{Result, refuse};
use crate::sorting::sorted_set;

const MOST_STEPS: usize = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScanSettings {
    face: char,
    top: Option<char>,
    #[serde(default)]
    order: Order,
    steps: Vec<String>,
}

/// The order of one face's readings.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give \"rows\", \"rings\", or a list of the stickers' numbers")]
#[cfg_attr(not(feature = "requests"), expect(dead_code))]
enum Order {
    Named(OrderName),
    Listed(Vec<usize>),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum OrderName {
    Rows,
    /// From the centre outwards, each ring anticlockwise from its top left.
    Rings,
}

impl Default for Order {
    fn default() -> Self {
        Self::Named(OrderName::Rows)
    }
}

#[cfg_attr(not(feature = "requests"), expect(dead_code))]
pub(super) struct Sight {
    face: Face,
    /// The quarter turns from the face as on the net to the face as it is seen.
    quarters: usize,
    order: Order,
    /// For each look, the rotation that the cube makes from then to the end.
    rotations: Vec<Symmetry>,
}

impl Sight {
    pub fn new(settings: ScanSettings, rules: &[Rule]) -> Result<Self> {
        let Some(face) = Face::from_letter(settings.face) else {
            refuse!(Usage, "the face is one of U, R, F, D, L and B");
        };
        let side = |letter| face.side(Face::from_letter(letter)?);
        let Some(quarters) = settings.top.map_or(Some(0), side) else {
            refuse!(Usage, "the top is one of the four faces beside {face}");
        };
        if settings.steps.len() > MOST_STEPS {
            refuse!(Limit, "the steps are over the limit of {MOST_STEPS}");
        }
        let (mut state, mut rotations) = (0, Vec::<Symmetry>::new());
        for (step, number) in settings.steps.iter().zip(1..) {
            let (name, amount) = step.trim().split_once(' ').unwrap_or((step.trim(), "1"));
            if name == "look" && rotations.len() < 7 {
                rotations.push(Symmetry::IDENTITY);
                continue;
            }
            let amount = amount.trim().parse();
            let mut named = rules.iter().filter(|own| own.name == name && Ok(own.amount) == amount);
            let Some((rule, next)) = named.find_map(|own| Some((own, own.next[state]?))) else {
                refuse!(Usage, "step {number}, {step:?}, is not an action that is allowed then");
            };
            let Some(rotation) = rule.effect(Size::THREE)?.as_rotation() else {
                refuse!(Usage, "step {number}, {step:?}, turns a layer");
            };
            rotations.iter_mut().for_each(|own| *own = own.then(rotation));
            state = next.into();
        }
        let seen = sorted_set(rotations.iter().map(|own| own.map_face(face) as u8));
        if (rotations.len(), seen.len()) != (6, 6) {
            let (looks, faces) = (rotations.len(), seen.len());
            refuse!(Usage, "the steps must look at each face once, not {looks} times at {faces}");
        } else if state != 0 {
            refuse!(Usage, "the steps must leave the parts as they start, as a solve finds them");
        }
        Ok(Self { face, quarters, order: settings.order, rotations })
    }

    /// For each sticker, the number of its reading.
    #[cfg(feature = "requests")]
    pub fn readings(&self, size: Size, are_photographs: bool) -> Result<Vec<usize>> {
        use crate::cube::Sticker;

        let (n, area) = (size.get(), size.area());
        let at = |k: usize| Sticker { face: self.face, row: k / n, column: k % n };
        let ring = |depth: usize| {
            let left = move || (depth..size.mirror(depth)).map(move |row| at(row * n + depth));
            (0..4).flat_map(move |side| left().map(move |own| own.turned(size, 3 * side)))
        };
        let seen: Vec<Sticker> = match &self.order {
            Order::Named(OrderName::Rings) if !are_photographs => {
                let rings = (0..n / 2).rev().flat_map(ring);
                Sticker::centre(size, self.face).into_iter().chain(rings).collect()
            }
            Order::Listed(numbers) if !are_photographs => {
                if numbers.len() != area || !(1..=area).all(|own| numbers.contains(&own)) {
                    refuse!(
                        Usage,
                        "the robot's order is not of a {size}: list 1 to {area}, once each"
                    );
                }
                numbers.iter().map(|number| at(number - 1)).collect()
            }
            _ => (0..area).map(at).collect(),
        };
        let mut readings = vec![0; size.stickers()];
        for (look, rotation) in self.rotations.iter().enumerate() {
            for (k, own) in seen.iter().enumerate() {
                let sticker = rotation.map_sticker(size, own.turned(size, self.quarters));
                readings[sticker.index(size)] = look * area + k;
            }
        }
        Ok(readings)
    }
}
