//! The network: one-hot labels, a wide layer, a narrow one, residual blocks, and a distance for each move.
//!
//! No layer has a bias or a norm. The first needs none, since each place always has one label, and
//! without them a pass is little but products of matrices.

use burn_tensor::activation::relu;
use burn_tensor::{DType, Tensor};

use crate::Result;
use crate::backend::{Backend, guarded, values};
use crate::weights::{HIDDEN, Shape, Weights};

/// The rows of a pass on the processor, few enough that a layer stays in its cache.
const CPU_ROWS: usize = 256;
/// The rows of a pass on a GPU, which tunes its kernels anew for each size.
const GPU_ROWS: [usize; 2] = [1 << 12, 1 << 16];
/// The most numbers in a layer of one such pass.
const GPU_LAYER: usize = 1 << 26;

/// A network on a device.
#[derive(Clone)]
pub struct Network {
    pub(crate) backend: Backend,
    pub(crate) shape: Shape,
    /// Each layer's matrix, in the backend's precision.
    pub(crate) layers: Vec<Tensor<2>>,
}

impl Network {
    /// Puts weights on a device.
    pub fn new(backend: &Backend, weights: &Weights) -> Result<Self> {
        guarded(|| Self::of(backend, weights.shape, &stacks(backend, weights)))
    }

    pub(crate) fn of(backend: &Backend, shape: Shape, stacks: &[Tensor<3>]) -> Self {
        let matrices = |stack: &Tensor<3>| {
            let ([count, rows, columns], stack) = (stack.dims(), stack.clone());
            let precision = backend.precision;
            (0..count).map(move |k| {
                stack.clone().narrow(0, k, 1).cast(precision).reshape([rows, columns])
            })
        };
        Self { backend: backend.clone(), shape, layers: stacks.iter().flat_map(matrices).collect() }
    }

    /// Whether it is on a GPU, where one thread should give it all the work.
    pub fn is_on_gpu(&self) -> bool {
        self.backend.is_gpu
    }

    /// The input of each layer, and then the output of the last.
    pub(crate) fn forward(&self, states: &[u8], keeps_all: bool) -> Vec<Tensor<2>> {
        let mut flow = vec![self.backend.one_hot(states, self.shape.places, self.shape.labels)];
        for (k, layer) in self.layers.iter().enumerate() {
            let mut sum = flow[flow.len() - 1].clone().matmul(layer.clone());
            if closes_block(k) {
                sum = sum + flow[flow.len() - 2].clone();
            }
            if !keeps_all {
                flow.drain(..flow.len() - usize::from(closes_block(k + 1)));
            }
            flow.push(if k + 1 < self.layers.len() { relu(sum) } else { sum });
        }
        flow
    }

    /// The distances that some outputs stand for.
    pub(crate) fn distances(&self, outputs: Tensor<2>) -> Tensor<2> {
        outputs.cast(DType::F32) * self.unit() + self.shape.depth as f32 / 2.0
    }

    /// The moves that an output of 1 stands for.
    pub(crate) fn unit(&self) -> f32 {
        self.shape.depth as f32 / 8.0
    }

    /// How many scores a state gets. Those after its moves' mean nothing.
    pub fn stride(&self) -> usize {
        self.shape.outputs()
    }

    /// The greatest distance that it was trained on.
    pub fn depth(&self) -> usize {
        self.shape.depth
    }

    /// The same network, once a GPU has compiled and tuned its kernels for it.
    pub fn warmed(self) -> Result<Self> {
        for rows in [1, 4 * GPU_ROWS[0] + 1].into_iter().filter(|_| self.is_on_gpu()) {
            self.scores(&[&vec![0; rows * self.shape.places]])?;
        }
        Ok(self)
    }

    /// For each state and each move, the distance that it expects after that move.
    ///
    /// States and scores are both in parts, of which all but the last have a like number of states.
    /// If there are several of states, that number is a power of two.
    pub fn scores(&self, parts: &[&[u8]]) -> Result<Vec<Vec<f32>>> {
        let Shape { places, labels, width, .. } = self.shape;
        let pass = |states: &[u8]| {
            self.distances(self.forward(states, false).pop().expect("it has layers"))
        };
        guarded(|| {
            if !self.backend.is_gpu {
                let batches = parts.iter().flat_map(|part| part.chunks(CPU_ROWS * places));
                return batches.map(|own| values(pass(own))).collect();
            }
            let count = parts.iter().map(|part| part.len()).sum::<usize>() / places;
            let most = 1 << (GPU_LAYER / (places * labels).max(2 * width)).ilog2();
            let rows = GPU_ROWS[usize::from(count > 4 * GPU_ROWS[0])].min(most);
            let (mut batch, mut queued) = (Vec::with_capacity(rows * places), Vec::new());
            // All are queued before any is read, so the device works while the next is sent.
            for states in parts.iter().flat_map(|part| part.chunks(rows * places)) {
                batch.extend_from_slice(states);
                if batch.len() == rows * places {
                    queued.push(pass(&batch));
                    batch.clear();
                }
            }
            if !batch.is_empty() {
                batch.resize(rows * places, 0);
                queued.push(pass(&batch));
            }
            let mut scores = Vec::from_iter(queued.into_iter().map(values));
            if let Some(last) = scores.last_mut() {
                last.truncate(((count - 1) % rows + 1) * self.stride());
            }
            scores
        })
    }
}

/// Whether a layer is the second of a block, to whose output the block's input is added.
pub(crate) fn closes_block(layer: usize) -> bool {
    (3..2 + HIDDEN).contains(&layer) && layer % 2 == 1
}

pub(crate) fn stacks(backend: &Backend, weights: &Weights) -> Vec<Tensor<3>> {
    let stacks = weights.stacks.iter().zip(weights.shape.stacks());
    stacks.map(|(values, shape)| backend.floats(values, shape)).collect()
}
