//! Training: the gradient of a batch, and the optimiser.
//!
//! The gradient is written out, which is a dozen lines for this network, and lets each product have
//! the shape and the precision that suit the device.

use std::ops::Add;

use burn_tensor::{DType, Tensor};

use crate::Result;
use crate::backend::{Backend, guarded, values};
use crate::network::{Network, closes_block, stacks};
use crate::weights::{HIDDEN, Weights};

/// On a GPU, a weight's gradient is summed over so many rows at a time. One product over the whole
/// batch would have too few outputs to fill the device, and could overflow half precision.
const GPU_ROWS: usize = 2048;
/// Muon's greatest step for the input, the narrow and the hidden layers; and Adam's for the output,
/// times the width.
const RATES: [f32; 4] = [0.03, 0.01, 0.01, 0.25];

/// States on random walks from the goal.
#[derive(Default)]
pub struct Samples {
    /// Their labels, one state after another.
    pub states: Vec<u8>,
    /// For each: its number of steps, the move that undoes the last, and the move that comes next.
    pub steps: Vec<[f32; 3]>,
}

/// For each layer, the gradient of the loss, summed over some samples.
pub struct Gradient(pub(crate) Vec<Tensor<2>>);

impl Add for Gradient {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.into_iter().zip(other.0).map(|(own, other)| own + other).collect())
    }
}

/// A network that is being trained.
pub struct Trainer {
    network: Network,
    stacks: Vec<Tensor<3>>,
    /// The running means of each stack's gradient, and of the square of the output's.
    momenta: Vec<Tensor<3>>,
    squares: Tensor<3>,
    updates: i32,
}

impl Trainer {
    /// Goes on from some weights.
    pub fn new(backend: &Backend, weights: &Weights) -> Result<Self> {
        guarded(|| {
            let stacks = stacks(backend, weights);
            let (momenta, squares) =
                (stacks.iter().map(Tensor::zeros_like).collect(), stacks[3].zeros_like());
            Self {
                network: Network::of(backend, weights.shape, &stacks),
                stacks,
                momenta,
                squares,
                updates: 0,
            }
        })
    }

    /// The network as it is now.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Its weights.
    pub fn weights(&self) -> Result<Weights> {
        let stacks = || std::array::from_fn(|k| values(self.stacks[k].clone()));
        guarded(|| Weights { shape: self.network.shape, stacks: stacks() })
    }

    /// Waits until the device has done all that it was given.
    pub fn wait(&self) -> Result<()> {
        guarded(|| self.network.backend.device.sync())?.map_err(|error| error.to_string())
    }

    /// The move back should get one less than a sample's steps, and the next move one more.
    pub fn gradient(&self, samples: &Samples) -> Result<Gradient> {
        let (network, rows) = (&self.network, samples.steps.len());
        let Network { backend, shape, layers } = network;
        guarded(|| {
            let mut flow = network.forward(&samples.states, true);
            let distances = network.distances(flow.pop().expect("it has layers"));
            let steps = backend.floats(samples.steps.as_flattened(), [rows, 3]);
            let moves = Vec::from_iter((0..shape.outputs()).map(|number| number as f32));
            let moves = backend.floats(&moves, [1, shape.outputs()]);
            let column = |k: usize| steps.clone().narrow(1, k, 1);
            let [back, next] =
                [1, 2].map(|k| column(k).equal(moves.clone()).cast(burn_tensor::FloatDType::F32));
            let errors = distances - column(0);
            let errors = back * (errors.clone() + 1.0) + next * (errors - 1.0);
            let mut slope = (errors / network.unit()).cast(backend.precision);

            let (mut sums, mut skipped) = (Vec::new(), None);
            for (k, input) in flow.into_iter().enumerate().rev() {
                sums.push(summed(input.clone(), slope.clone(), backend.is_gpu));
                if k > 0 {
                    let mut earlier = slope.clone().matmul(layers[k].clone().transpose());
                    if let Some(skipped) =
                        std::mem::replace(&mut skipped, closes_block(k).then_some(slope))
                    {
                        earlier = earlier + skipped;
                    }
                    // The processor's `sign` takes as long as the product does.
                    slope = earlier
                        * if backend.is_gpu { input.sign() } else { (input * 1e20).clamp_max(1) };
                }
            }
            sums.reverse();
            Gradient(sums)
        })
    }

    /// Steps against a gradient, whatever its scale. `rate` is at most 1.
    pub fn update(&mut self, Gradient(mut layers): Gradient, rate: f32) -> Result<()> {
        self.updates = self.updates.saturating_add(1);
        guarded(|| {
            for (k, count) in [1, 1, HIDDEN, 1].into_iter().enumerate() {
                let gradient: Tensor<3> = Tensor::stack(layers.drain(..count).collect(), 0);
                let mean = |old: &Tensor<3>, new: Tensor<3>, kept: f32| {
                    old.clone() * kept + new * (1.0 - kept)
                };
                let step = if k < 3 {
                    self.momenta[k] = mean(&self.momenta[k], gradient.clone(), 0.95);
                    orthogonal(
                        mean(&self.momenta[k], gradient, 0.95),
                        self.network.backend.precision,
                    )
                } else {
                    self.momenta[k] = mean(&self.momenta[k], gradient.clone(), 0.9);
                    self.squares = mean(&self.squares, gradient.square(), 0.99);
                    let spread = (self.squares.clone() / (1.0 - 0.99f32.powi(self.updates))).sqrt();
                    self.momenta[k].clone() / (spread + 1e-6) / self.network.shape.width as f32
                };
                self.stacks[k] = self.stacks[k].clone() - step * (rate * RATES[k]);
            }
            self.network = Network::of(&self.network.backend, self.network.shape, &self.stacks);
        })
    }
}

/// The sum over rows of the outer products of a layer's inputs and its slopes.
fn summed(inputs: Tensor<2>, slopes: Tensor<2>, is_gpu: bool) -> Tensor<2> {
    let ([rows, from], [_, to]) = (inputs.dims(), slopes.dims());
    if !is_gpu || rows % GPU_ROWS != 0 {
        return inputs.transpose().matmul(slopes).cast(DType::F32);
    }
    let inputs = inputs.reshape([rows / GPU_ROWS, GPU_ROWS, from]).transpose();
    let parts = inputs.matmul(slopes.reshape([rows / GPU_ROWS, GPU_ROWS, to]));
    parts.cast(DType::F32).sum_dim(0).reshape([from, to])
}

/// Each matrix with its singular values brought near 1, by the Newton–Schulz iteration of the Muon
/// optimiser (Keller Jordan and others, 2024), whose coefficients these are.
fn orthogonal(stack: Tensor<3>, precision: DType) -> Tensor<3> {
    let [_, rows, columns] = stack.dims();
    if rows > columns {
        return orthogonal(stack.transpose(), precision).transpose();
    }
    let norms = stack.clone().square().sum_dim(2).sum_dim(1).sqrt();
    let mut stack = (stack / (norms + 1e-12)).cast(precision);
    for _ in 0..5 {
        let gram = stack.clone().matmul(stack.clone().transpose());
        let factor = gram.clone().matmul(gram.clone()) * 2.0315 - gram * 4.775;
        stack = factor.matmul(stack.clone()) + stack * 3.4445;
    }
    stack.cast(DType::F32)
}
