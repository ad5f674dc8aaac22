//! A network's weights as plain numbers, and as a safetensors file.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::Result;

/// The layers of the residual blocks, two to a block.
pub(crate) const HIDDEN: usize = 4;
const NAMES: [&str; 4] = ["input", "narrow", "hidden", "output"];

/// The sizes of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The labels in a state.
    pub places: usize,
    /// Each is below this.
    pub labels: usize,
    /// The moves, each of which gets a distance.
    pub moves: usize,
    /// The units of a layer. The first has twice as many.
    pub width: usize,
    /// The greatest distance that it is trained on.
    pub depth: usize,
}

impl Shape {
    /// One for each move, and some to spare, since products are quicker in multiples of 8.
    pub(crate) fn outputs(&self) -> usize {
        self.moves.next_multiple_of(8)
    }

    /// For each of [`NAMES`]: how many matrices, and their inputs and outputs.
    pub(crate) fn stacks(&self) -> [[usize; 3]; 4] {
        let Self { places, labels, width, .. } = *self;
        let outputs = self.outputs();
        [
            [1, places * labels, 2 * width],
            [1, 2 * width, width],
            [HIDDEN, width, width],
            [1, width, outputs],
        ]
    }

    /// How many weights it has.
    pub fn weights(&self) -> usize {
        self.stacks().iter().map(|stack| stack.iter().product::<usize>()).sum()
    }
}

/// A network, on no device.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// Its sizes.
    pub shape: Shape,
    pub(crate) stacks: [Vec<f32>; 4],
}

impl Weights {
    /// An untrained network, which expects the same of every move. `draw` is uniform from −1 to 1.
    pub fn new(shape: Shape, mut draw: impl FnMut() -> f32) -> Self {
        // These keep the activations at about the same size in every layer.
        let width = shape.width as f32;
        let variances = [2.0 / shape.places as f32, 1.0 / width, 0.5 / width, 0.0];
        let stacks = std::array::from_fn(|k| {
            let (count, range) = (shape.stacks()[k].iter().product(), (3.0 * variances[k]).sqrt());
            (0..count).map(|_: usize| range * draw()).collect()
        });
        Self { shape, stacks }
    }

    /// The bytes of its numbers, for a checksum.
    pub fn bytes(&self) -> impl Iterator<Item = &[u8]> {
        self.stacks.iter().map(|stack| bytemuck::cast_slice(stack))
    }

    /// A safetensors file, with this as its metadata.
    pub fn to_file(&self, metadata: HashMap<String, String>) -> Vec<u8> {
        let view = |(bytes, shape): (_, [usize; 3])| {
            TensorView::new(Dtype::F32, shape.into(), bytes).expect("a stack has its shape")
        };
        let views = NAMES.into_iter().zip(self.bytes().zip(self.shape.stacks()).map(view));
        safetensors::serialize(views, Some(metadata)).expect("the header is small")
    }

    /// The metadata of a safetensors file.
    pub fn metadata(file: &[u8]) -> Result<HashMap<String, String>> {
        let (_, header) = SafeTensors::read_metadata(file).map_err(|error| error.to_string())?;
        Ok(header.metadata().clone().unwrap_or_default())
    }

    /// The weights in a file, which must have this shape.
    pub fn from_file(file: &[u8], shape: Shape) -> Result<Self> {
        let file = SafeTensors::deserialize(file).map_err(|error| error.to_string())?;
        let mut stacks = <[Vec<f32>; 4]>::default();
        for ((stack, name), wanted) in stacks.iter_mut().zip(NAMES).zip(shape.stacks()) {
            let tensor = file.tensor(name).map_err(|error| error.to_string())?;
            if tensor.dtype() != Dtype::F32 || tensor.shape() != wanted {
                return Err(format!("its tensor {name} is not {wanted:?} floats"));
            }
            *stack = bytemuck::pod_collect_to_vec(tensor.data());
        }
        Ok(Self { shape, stacks })
    }
}
