//! Works out which face each colour of an unchecked cube belongs to.

use super::pieces::{identify, stickers_of};
use super::{CORNERS, Face, Orbit, Size, Sticker, Symmetry};

/// The corner that names the faces of an even cube.
pub(super) const ANCHOR: [Face; 3] = [Face::D, Face::B, Face::L];

/// The face of each of the colours `0..6`, in the standard naming: on odd sizes each centre names
/// its face; on even sizes the corner at DBL names D, B and L, and opposite colours are those that
/// share no corner. There is none if two centres have one colour.
pub(super) fn faces_of_colours(size: Size, colours: &[u8]) -> Option<[Face; 6]> {
    if size.middle().is_none() {
        return Some(by_corners(size, colours));
    }
    let (mut faces, mut seen) = (Face::ALL, 0u8);
    for centre in Sticker::centres(size) {
        let colour = colours[centre.index(size)];
        faces[usize::from(colour)] = centre.face;
        seen |= 1 << colour;
    }
    (seen.count_ones() == 6).then_some(faces)
}

/// Of the 30 colour schemes, the one under which most corners are real, so that a cube with a few
/// wrong corners is blamed for those and not for the rest.
pub(super) fn by_corners(size: Size, colours: &[u8]) -> [Face; 6] {
    let read = |place| stickers_of(Orbit::corners(size), place).map(|i| usize::from(colours[i]));
    let corners = CORNERS.map(read);
    let is_real = |scheme: &[Face; 6], corner: [usize; 3]| {
        identify(&CORNERS, corner.map(|colour| scheme[colour])).is_some()
    };
    let scheme = schemes()
        .max_by_key(|scheme| corners.iter().filter(|&&corner| is_real(scheme, corner)).count())
        .expect("there are schemes");
    let anchor = read(ANCHOR);
    if !is_real(&scheme, anchor) {
        return scheme;
    }
    let upright = Symmetry::taking([scheme[anchor[0]], scheme[anchor[1]]], [ANCHOR[0], ANCHOR[1]]);
    scheme.map(|face| upright.map_face(face))
}

/// The 30 schemes, each held with colour 0 on U and the lowest of the four side colours on F.
pub(crate) fn schemes() -> impl Iterator<Item = [Face; 6]> {
    use Face::{B, D, F, L, R, U};
    let rings = [[R, L, B], [R, B, L], [L, R, B], [L, B, R], [B, R, L], [B, L, R]];
    (1..6).flat_map(move |down| {
        rings.into_iter().map(move |[a, b, c]| {
            let mut scheme = [U, D, F, a, b, c];
            scheme[1..=down].rotate_left(1);
            scheme
        })
    })
}
