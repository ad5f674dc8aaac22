//! Where heavy work runs: on the processor, or on a graphics processor.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::error::{Error, Result, refusal, refuse};

/// Where a search for a shortest solution, or a network, runs: see [`Solver::device`](crate::Solver::device).
///
/// GPUs are numbered from 0, the most capable first. As text it is `auto`, `cpu` or `gpu`, and
/// `auto:1` or `gpu:1` names the second GPU. The default is `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The processor, until this GPU would pay. If there is none, or it fails, the processor goes on.
    Auto(usize),
    /// The processor alone.
    Cpu,
    /// This GPU, even if it is a software adapter. It needs the cargo feature `gpu`.
    Gpu(usize),
}

impl Device {
    pub(crate) fn is_auto(self) -> bool {
        matches!(self, Self::Auto(_))
    }
}

impl Default for Device {
    fn default() -> Self {
        Self::Auto(0)
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let whole = text.trim().to_ascii_lowercase();
        let (name, number) = whole.split_once(':').unwrap_or((&whole, "0"));
        match (name, number.parse()) {
            ("auto", Ok(number)) => Ok(Self::Auto(number)),
            ("cpu", Ok(0)) => Ok(Self::Cpu),
            ("gpu", Ok(number)) => Ok(Self::Gpu(number)),
            _ => refuse!(
                Usage,
                "\"{text:.40}\" is not a device: give auto, cpu or gpu; gpu:1 is a second GPU"
            ),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, number) = match *self {
            Self::Auto(number) => ("auto", number),
            Self::Cpu => ("cpu", 0),
            Self::Gpu(number) => ("gpu", number),
        };
        if number == 0 { f.write_str(name) } else { write!(f, "{name}:{number}") }
    }
}

impl Serialize for Device {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The machine's GPUs, in the order of their numbers. Finding them starts their drivers.
#[cfg(feature = "gpu")]
pub(crate) static GPUS: std::sync::LazyLock<Vec<cubewright_gpu::Adapter>> =
    std::sync::LazyLock::new(cubewright_gpu::adapters);

/// The error for a GPU that cannot go on.
#[cfg(feature = "gpu")]
pub(crate) fn gpu_failed(number: usize, why: impl fmt::Display) -> Error {
    refusal!(Io, "the GPU ({}) failed: {why}", GPUS[number].name)
}

/// The error for a GPU that is not to be had.
pub(crate) fn no_gpu(number: usize) -> Error {
    match number {
        _ if cfg!(not(feature = "gpu")) => not_built("use a GPU", "gpu"),
        0 => refusal!(Usage, "there is no GPU: none has a driver for Vulkan, Metal or DirectX 12"),
        _ => refusal!(
            Usage,
            "there is no gpu:{number}: the command \"devices\" lists those that there are"
        ),
    }
}

/// The error for what needs a cargo feature that is off.
pub(crate) fn not_built(what: &str, feature: &str) -> Error {
    if cfg!(target_family = "wasm") {
        return refusal!(
            Usage,
            "WebAssembly cannot {what}: the command and the Python package can"
        );
    }
    refusal!(
        Usage,
        "this build cannot {what}: install it again with \"--features {feature}\", or take the wheel or a release binary"
    )
}
