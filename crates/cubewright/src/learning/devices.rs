//! Where a network runs, and what happens when a GPU fails.

use cubewright_learn::Backend;

use crate::device::{Device, no_gpu};
use crate::error::{Error, Result, refusal};
use crate::resources::Resources;

/// A backend, with what callers need to know of it.
#[derive(Clone)]
pub(super) struct Place {
    pub backend: Backend,
    pub device: Device,
    /// About how many floating-point operations a second it trains with.
    pub speed: f64,
}

/// That figure for a thread of the processor.
const THREAD_SPEED: f64 = 3e10;

impl Place {
    pub fn cpu(threads: usize) -> Self {
        Self { backend: Backend::cpu(), device: Device::Cpu, speed: THREAD_SPEED * threads as f64 }
    }

    /// The device that was asked for. `auto` takes a real GPU, if the job is long enough to start one.
    pub fn chosen(resources: &Resources, is_long: bool) -> Result<Self> {
        let cpu = Self::cpu(resources.work.threads);
        match resources.device {
            Device::Gpu(number) => Self::gpu(number, 0.0)?.ok_or_else(|| no_gpu(number)),
            Device::Auto(number) if is_long => {
                Ok(resources.or_cpu(Self::gpu(number, cpu.speed))?.flatten().unwrap_or(cpu))
            }
            _ => Ok(cpu),
        }
    }

    /// A GPU, if there is one that is faster than `speed`.
    #[cfg(feature = "gpu")]
    fn gpu(number: usize, speed: f64) -> Result<Option<Self>> {
        use cubewright_gpu::Kind;
        use cubewright_learn::{Gpu, HAS_GPU};

        use crate::device::{GPUS, gpu_failed};

        let Some(kind) = GPUS.get(number).map(|gpu| gpu.kind).filter(|_| HAS_GPU || speed == 0.0)
        else {
            return Ok(None);
        };
        let earlier = GPUS[..number].iter().filter(|gpu| gpu.kind == kind).count();
        let (gpu, own) = match kind {
            Kind::Discrete => (Gpu::Discrete(earlier), 5e13),
            Kind::Integrated => (Gpu::Integrated(earlier), 1e12),
            Kind::Software => (Gpu::Software, THREAD_SPEED / 10.0),
        };
        let open = || {
            let driver = &GPUS[number].driver;
            let mesa = driver
                .strip_prefix("Mesa ")
                .and_then(|own| own.split('.').next()?.parse::<u32>().ok());
            // The kernels of the network crash Mesa 22's compiler, and the process with it.
            let is_old = mesa.is_some_and(|version| version < 25);
            let opened = if is_old {
                Err(format!("networks need Mesa 25, and its driver is {driver}"))
            } else {
                Backend::gpu(gpu)
            };
            opened.map_err(|why| gpu_failed(number, why))
        };
        let backend = (own > speed).then(open).transpose()?;
        Ok(backend.map(|backend| Self { backend, device: Device::Gpu(number), speed: own }))
    }

    #[cfg(not(feature = "gpu"))]
    fn gpu(_: usize, _: f64) -> Result<Option<Self>> {
        Ok(None)
    }

    /// The error for something that went wrong here.
    pub fn failed(&self, why: String) -> Error {
        match self.device {
            #[cfg(feature = "gpu")]
            Device::Gpu(number) => crate::device::gpu_failed(number, why),
            _ => refusal!(Internal, "the network failed: {why}"),
        }
    }
}
