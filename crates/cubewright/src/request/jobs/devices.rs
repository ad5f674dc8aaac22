//! `devices`.

use super::prelude::*;
use crate::device::{self, Device};
use crate::work::Progress;

/// List the processor and the GPUs that `device` can name
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default, extend("x-lists" = true))]
pub(crate) struct ListDevices {
    /// Also time each GPU's random reads of a table as large as the memory limit, or of 2 GiB
    measure: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DeviceRow {
    device: Device,
    /// processor; or for a GPU, discrete, integrated or software
    kind: String,
    name: String,
    /// What reaches a GPU: vulkan, metal or dx12
    backend: Option<&'static str>,
    reads_per_second: Option<u64>,
}

impl Record for DeviceRow {
    fn cells(&self) -> Map<String, Value> {
        let mut cells = crate::request::response::fields(self);
        cells.retain(|key, value| key != "reads_per_second" || !value.is_null());
        cells
    }
}

impl Job for ListDevices {
    type Answer = DeviceRow;

    fn run(&self, call: &Call, out: Out<DeviceRow>) -> Result<()> {
        let work = call.solver(None)?.resources.work;
        let threads = work.threads;
        let name = if threads == 1 { "one thread".into() } else { format!("{threads} threads") };
        let (kind, backend, reads_per_second) = ("processor".into(), None, None);
        let mut rows =
            vec![DeviceRow { device: Device::Cpu, kind, name, backend, reads_per_second }];
        rows.extend(self.gpus(call)?);
        if rows.len() == 1 {
            work.report(Progress::Notice(&device::no_gpu(0).to_string()));
        }
        let measured = if self.measure { "\treads_per_second" } else { "" };
        out.table(rows[0].heading() + measured, rows)
    }
}

impl ListDevices {
    #[cfg(not(feature = "gpu"))]
    fn gpus(&self, _: &Call) -> Result<Vec<DeviceRow>> {
        Ok(Vec::new())
    }

    #[cfg(feature = "gpu")]
    fn gpus(&self, call: &Call) -> Result<Vec<DeviceRow>> {
        use cubewright_gpu::{Adapter, Kind, Table};

        let bytes = call.solver(None)?.resources.memory.unwrap_or(2 << 30).max(1 << 20);
        let row = |(number, gpu): (usize, &Adapter)| {
            let measure = || {
                if gpu.kind != Kind::Discrete {
                    crate::budget::require(bytes, "a table to read")?;
                }
                let rate = gpu.open().and_then(|gpu| Table::new(&gpu, bytes)?.read_rate());
                rate.map(|rate| rate as u64).map_err(|why| device::gpu_failed(number, why))
            };
            Ok(DeviceRow {
                device: Device::Gpu(number),
                kind: format!("{:?}", gpu.kind).to_lowercase(),
                name: gpu.name.clone(),
                backend: Some(gpu.backend),
                reads_per_second: self.measure.then(measure).transpose()?,
            })
        };
        device::GPUS.iter().enumerate().map(row).collect()
    }
}
