//! Where tensors are, and in which precision.

use std::panic::{AssertUnwindSafe, catch_unwind};

use burn_tensor::{DType, Device, Int, Tensor, TensorData};

use crate::Result;

/// Whether this build can use a GPU.
pub const HAS_GPU: bool = cfg!(feature = "gpu");

/// A GPU, by its number among those of its kind.
#[derive(Clone, Copy, Debug)]
pub enum Gpu {
    /// One with memory of its own.
    Discrete(usize),
    /// One that shares the processor's.
    Integrated(usize),
    /// A program on the processor.
    Software,
}

/// The processor or a GPU. On the processor, each call runs on the thread that makes it.
#[derive(Clone)]
pub struct Backend {
    pub(crate) device: Device,
    pub(crate) is_gpu: bool,
    /// The type of products and activations. Weights are kept and updated in 32 bits.
    pub(crate) precision: DType,
    /// The type in which labels are sent.
    label: DType,
}

/// Runs some work on tensors. The library panics when a device fails or has no more memory.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or("it gave no reason");
        format!("{:.200}", text.lines().next().unwrap_or_default())
    })
}

impl Backend {
    /// The processor.
    pub fn cpu() -> Self {
        Self { device: Device::flex(), is_gpu: false, precision: DType::F32, label: DType::U8 }
    }

    /// A GPU, in half precision if it has that.
    #[cfg(feature = "gpu")]
    pub fn gpu(gpu: Gpu) -> Result<Self> {
        use burn_tensor::DeviceKind;

        guarded(|| {
            let device = Device::wgpu(match gpu {
                Gpu::Discrete(number) => DeviceKind::DiscreteGpu(number),
                Gpu::Integrated(number) => DeviceKind::IntegratedGpu(number),
                Gpu::Software => DeviceKind::Cpu,
            });
            let either = |small, large| {
                if device.supports_dtype(small) { small } else { large }
            };
            let (precision, label) =
                (either(DType::F16, DType::F32), either(DType::U8, DType::I32));
            Self { device, is_gpu: true, precision, label }
        })
    }

    /// This build has none.
    #[cfg(not(feature = "gpu"))]
    pub fn gpu(_: Gpu) -> Result<Self> {
        Err("this build has networks only for the processor".into())
    }

    pub(crate) fn floats<const D: usize>(&self, values: &[f32], shape: [usize; D]) -> Tensor<D> {
        Tensor::from_data(TensorData::new(values.to_vec(), shape), (&self.device, DType::F32))
    }

    /// For each row of labels, a 1 at `label · places + place` for each of its places, and else 0.
    pub(crate) fn one_hot(&self, states: &[u8], places: usize, labels: usize) -> Tensor<2> {
        let shape = [states.len() / places, labels * places];
        if !self.is_gpu {
            let mut ones = vec![0.0f32; shape[0] * shape[1]];
            for (ones, state) in ones.chunks_mut(shape[1]).zip(states.chunks(places)) {
                for (place, &label) in state.iter().enumerate() {
                    ones[usize::from(label) * places + place] = 1.0;
                }
            }
            return Tensor::from_data(TensorData::new(ones, shape), (&self.device, DType::F32));
        }
        let send = |labels: Vec<u8>, shape: [usize; 3]| {
            Tensor::<3, Int>::from_data(TensorData::new(labels, shape), (&self.device, self.label))
        };
        let wanted = (0..shape[1]).map(|input| (input / places) as u8).collect();
        let states = send(states.to_vec(), [shape[0], 1, places]);
        let ones = states.equal(send(wanted, [1, labels, places]));
        ones.cast(burn_tensor::FloatDType::from(self.precision)).reshape(shape)
    }
}

pub(crate) fn values<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.cast(DType::F32).into_data().try_into_vec().expect("they are floats")
}
