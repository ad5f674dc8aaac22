//! The ways to start on a 3×3×3, on the corners of a 2×2×2, or on a cube that has been reduced.

use std::cmp::Reverse;

use super::graph::StageGraph;
use super::held::HeldCube;
use super::holding::{HOLDINGS, Holding};
use super::stickers::{CENTRES, PIECES, Stickers};
use crate::cube::{Face, Size, Symmetry};

/// Which colours may go on the bottom.
#[derive(Clone, Copy)]
pub(super) struct Bottom {
    /// The one that is wanted, or `None` for any.
    pub colour: Option<Face>,
    /// Whether another is taken if more stages are solved on it.
    pub yields: bool,
}

#[derive(Clone)]
pub(super) struct Start {
    /// The cube before it is taken in hand, with each colour named after the face that it will fill.
    pub cube: Stickers,
    /// The colour that will fill each face.
    pub colours: Symmetry,
    pub holding: &'static Holding,
}

impl Start {
    /// The starts to try. With time to spare, they include those with other fronts.
    pub fn all(held: &HeldCube, graph: &StageGraph, bottom: Bottom, has_time: bool) -> Vec<Self> {
        let (shown, is_pocket) = (held.reduced(), held.size() == Size::TWO);
        let named_by = |stickers: [usize; 2], holding| {
            let faces = stickers.map(|sticker| Face::ALL[sticker / Size::THREE.area()]);
            let colours = Symmetry::taking(faces, stickers.map(|sticker| shown[sticker]));
            let names = Face::ALL.map(|colour| colours.inverse().map_face(colour));
            let cube = Stickers::of_faces(&shown.map(|colour| names[colour as usize]), is_pocket);
            Self { cube, colours, holding }
        };
        let mut starts: Vec<Self> = if is_pocket {
            // With no centres, the corner that is held at DBL says where each colour belongs.
            let [down, back, _] = PIECES.corners[6];
            let anchor =
                |holding: &Holding| [down, back].map(|k| holding.effect.inverse().place(k));
            HOLDINGS.iter().map(|holding| named_by(anchor(holding), holding)).collect()
        } else {
            let first = named_by([CENTRES[0], CENTRES[1]], &HOLDINGS[0]);
            let distinct = HOLDINGS.iter().filter(|own| own.front == 0 || !graph.ignores_front());
            distinct.map(|holding| Self { holding, ..first.clone() }).collect()
        };
        let Some(colour) = bottom.colour else { return starts };
        starts.retain(|start| bottom.yields || start.bottom() == colour);
        let rank =
            |start: &&Self| (Reverse(graph.progress(&start.held())), start.bottom() != colour);
        let first = starts.iter().min_by_key(rank).expect("each colour can go down").clone();
        starts.retain(|start| {
            let is_other = !std::ptr::eq(start.holding, first.holding);
            (has_time || is_pocket) && is_other && start.bottom() == first.bottom()
        });
        starts.insert(0, first);
        starts
    }

    /// The colour that goes on the bottom.
    fn bottom(&self) -> Face {
        self.colours.map_face(self.holding.bottom)
    }

    /// The cube once it is in hand.
    pub fn held(&self) -> Stickers {
        self.cube.rotated(&self.holding.effect)
    }
}
