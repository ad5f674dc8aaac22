//! Finds and opens graphics processors, runs shaders on them, and turns their faults into errors.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;

use pollster::block_on;
use wgpu::{Buffer, BufferUsages, Features};

/// What a shader needs to pick one of many buffers by number. Only Vulkan has it.
const ARRAYS: Features = Features::BUFFER_BINDING_ARRAY
    .union(Features::STORAGE_RESOURCE_BINDING_ARRAY)
    .union(Features::SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING);
/// The percentage of a device's memory beyond which it refuses a buffer, rather than page it out.
const MOST_USED: u8 = 92;
/// A device that takes this long over what should take a tenth of a second has hung.
const HUNG: Duration = Duration::from_secs(60);

/// Why a device did not do what it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It has too little memory. It can still do less.
    Memory,
    /// A queue was too small for the search. It can still do less.
    Overflow,
    /// The caller asked it to stop.
    Stopped,
    /// It is of no more use, for this reason.
    Broken(String),
}

/// A result whose error is a [`Failure`].
pub type Result<T> = std::result::Result<T, Failure>;

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Memory => "it has too little free memory",
            Self::Overflow => "a queue overflowed",
            Self::Stopped => "it was stopped",
            Self::Broken(why) => why,
        })
    }
}

pub(crate) fn broken(why: impl fmt::Display) -> Failure {
    Failure::Broken(why.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
}

/// What sort of device it is, the most capable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It has memory of its own.
    Discrete,
    /// It shares the processor's memory.
    Integrated,
    /// It is a program on the processor.
    Software,
}

/// A device that could be opened.
#[derive(Debug)]
pub struct Adapter {
    /// What its maker calls it.
    pub name: String,
    /// What sort it is.
    pub kind: Kind,
    /// The interface that reaches it: `vulkan`, `metal` or `dx12`.
    pub backend: &'static str,
    /// Its driver's version, in the driver's words.
    pub driver: String,
    handle: wgpu::Adapter,
}

/// The devices of this machine, the most capable first.
pub fn adapters() -> Vec<Adapter> {
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    options.flags = wgpu::InstanceFlags::empty();
    options.memory_budget_thresholds.for_resource_creation = Some(MOST_USED);
    let instance = wgpu::Instance::new(options.with_env());
    let describe = |handle: wgpu::Adapter| {
        let info = handle.get_info();
        let kind = match info.device_type {
            wgpu::DeviceType::DiscreteGpu => Kind::Discrete,
            wgpu::DeviceType::Cpu => Kind::Software,
            _ => Kind::Integrated,
        };
        Adapter {
            name: info.name,
            kind,
            backend: info.backend.to_str(),
            driver: info.driver_info,
            handle,
        }
    };
    let all = block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    let mut all: Vec<Adapter> = all.into_iter().map(describe).collect();
    all.sort_by_key(|adapter| adapter.kind);
    // On Windows two interfaces reach each device, and it should be listed once.
    let backend = all.first().map(|adapter| adapter.backend);
    all.retain(|adapter| Some(adapter.backend) == backend);
    all
}

/// An open device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The most bytes that a shader can see of one buffer.
    pub(crate) largest_buffer: u64,
    /// That it was lost, and the first other fault, which may only follow from that.
    faults: Arc<[OnceLock<Failure>; 2]>,
    /// What has been compiled, by source and entry point.
    kernels: Arc<Mutex<HashMap<(String, &'static str), wgpu::ComputePipeline>>>,
}

impl Adapter {
    /// Opens it, with all that it has to offer.
    pub fn open(&self) -> Result<Gpu> {
        let has_arrays = self.handle.features().contains(ARRAYS);
        let options = wgpu::DeviceDescriptor {
            required_features: if has_arrays { ARRAYS } else { Features::empty() },
            required_limits: self.handle.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = block_on(self.handle.request_device(&options)).map_err(broken)?;
        let faults = Arc::<[OnceLock<Failure>; 2]>::default();
        let (lost, erred) = (faults.clone(), faults.clone());
        device.set_device_lost_callback(move |_, why| {
            drop(lost[0].set(broken(format_args!("it was lost {why}"))));
        });
        device.on_uncaptured_error(Arc::new(move |error| drop(erred[1].set(broken(error)))));
        let limits = device.limits();
        let largest_buffer = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        Ok(Gpu { device, queue, largest_buffer, faults, kernels: Arc::default() })
    }
}

impl Gpu {
    /// Gives the device up, as its driver might at any time. All that it is asked from then on fails.
    pub fn lose(&self) {
        self.device.destroy();
    }

    pub(crate) fn has_arrays(&self) -> bool {
        self.device.features().contains(ARRAYS)
    }

    /// Keeps pages and stacks within so many bytes, as a smaller device would.
    pub fn limit_buffers(&mut self, bytes: u64) {
        self.largest_buffer = self.largest_buffer.min(bytes);
    }

    fn check(&self) -> Result<()> {
        if self.faults[1].get().is_some() {
            // A loss is reported only when the device is polled.
            drop(self.poll(wgpu::PollType::Poll));
        }
        self.faults.iter().find_map(OnceLock::get).cloned().map_or(Ok(()), Err)
    }

    /// wgpu panics if the driver loses the device while it is polled.
    fn poll(&self, wait: wgpu::PollType) -> Result<()> {
        let polled = catch_unwind(AssertUnwindSafe(|| self.device.poll(wait)));
        polled.map_err(|_| broken("it was lost"))?.map(drop).map_err(broken)
    }

    fn allocate(&self, size: u64, usage: BufferUsages) -> Result<Buffer> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let options =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        let buffer = self.device.create_buffer(&options);
        block_on(scope.pop())
            .map_or_else(|| self.check().map(|()| buffer), |_| Err(Failure::Memory))
    }

    /// A buffer of zeros, for shaders.
    pub(crate) fn zeros(&self, bytes: u64) -> Result<Buffer> {
        self.allocate(
            bytes,
            BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
        )
    }

    /// A buffer that holds these words.
    pub(crate) fn holding(&self, words: &[u32]) -> Result<Buffer> {
        let buffer = self.zeros(size_of_val(words) as u64)?;
        self.write(&buffer, 0, words);
        Ok(buffer)
    }

    /// Puts words in a buffer, from its word `first`, before whatever runs next.
    pub(crate) fn write(&self, buffer: &Buffer, first: usize, words: &[u32]) {
        self.queue.write_buffer(buffer, 4 * first as u64, bytemuck::cast_slice(words));
    }

    /// Binds lists of buffers, each with whether shaders may write to it. A longer list is an array.
    pub(crate) fn group(&self, bindings: &[(&[Buffer], bool)]) -> Group {
        let describe = |(&(buffers, is_written), binding): (&(&[Buffer], bool), u32)| {
            let ty = wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: !is_written },
                has_dynamic_offset: false,
                min_binding_size: None,
            };
            let count = (buffers.len() as u32).try_into().ok().filter(|_| buffers.len() > 1);
            wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty,
                count,
            }
        };
        let entries = &Vec::from_iter(bindings.iter().zip(0..).map(describe));
        let layout = wgpu::BindGroupLayoutDescriptor { label: None, entries };
        let layout = self.device.create_bind_group_layout(&layout);
        let wholes: Vec<Vec<_>> = (bindings.iter())
            .map(|(buffers, _)| buffers.iter().map(Buffer::as_entire_buffer_binding).collect())
            .collect();
        let entries = wholes.iter().zip(0..).map(|(whole, binding)| {
            let resource = match &whole[..] {
                [one] => wgpu::BindingResource::Buffer(one.clone()),
                many => wgpu::BindingResource::BufferArray(many),
            };
            wgpu::BindGroupEntry { binding, resource }
        });
        let entries = &Vec::from_iter(entries);
        let group = wgpu::BindGroupDescriptor { label: None, layout: &layout, entries };
        Group { buffers: self.device.create_bind_group(&group), layout }
    }

    /// Compiles an entry point, unless that has been done. It must set its own workgroup memory.
    pub(crate) fn kernel(&self, source: &str, entry: &'static str, groups: &[Group; 2]) -> Kernel {
        let compile = || {
            let source = wgpu::ShaderSource::Wgsl(source.into());
            let module = wgpu::ShaderModuleDescriptor { label: Some(entry), source };
            let bind_group_layouts = &groups.each_ref().map(|group| Some(&group.layout));
            let layout =
                wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: Some(&self.device.create_pipeline_layout(&layout)),
                module: &self.device.create_shader_module(module),
                entry_point: Some(entry),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[],
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            })
        };
        let mut kernels = self.kernels.lock().unwrap_or_else(PoisonError::into_inner);
        kernels.entry((source.into(), entry)).or_insert_with(compile).clone()
    }

    /// Runs kernels in turn, each on a grid of workgroups, and then reads some words of a buffer.
    pub(crate) fn run<'k>(
        &self,
        groups: &[Group; 2],
        kernels: impl IntoIterator<Item = (&'k Kernel, [u32; 2])>,
        (buffer, words): (&Buffer, Range<usize>),
    ) -> Result<Vec<u32>> {
        let mut commands = self.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        for (group, number) in groups.iter().zip(0..) {
            pass.set_bind_group(number, &group.buffers, &[]);
        }
        for (kernel, [across, down]) in kernels {
            pass.set_pipeline(kernel);
            pass.dispatch_workgroups(across, down, 1);
        }
        drop(pass);
        self.finish(commands, buffer, words)
    }

    /// Some words of a buffer.
    pub(crate) fn read(&self, buffer: &Buffer, words: Range<usize>) -> Result<Vec<u32>> {
        self.finish(self.device.create_command_encoder(&Default::default()), buffer, words)
    }

    fn finish(
        &self,
        mut commands: wgpu::CommandEncoder,
        buffer: &Buffer,
        words: Range<usize>,
    ) -> Result<Vec<u32>> {
        let bytes = 4 * words.len() as u64;
        let copy = self.allocate(bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
        commands.copy_buffer_to_buffer(buffer, 4 * words.start as u64, &copy, 0, bytes);
        let (send, mapped) = mpsc::channel();
        commands.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |result| {
            drop(send.send(result));
        });
        let commands = commands.finish();
        self.check()?;
        let submission_index = Some(self.queue.submit([commands]));
        let waited = self.poll(wgpu::PollType::Wait { submission_index, timeout: Some(HUNG) });
        self.check()?;
        waited?;
        mapped.recv_timeout(HUNG).map_err(broken)?.map_err(broken)?;
        Ok(bytemuck::pod_collect_to_vec(&copy.get_mapped_range(..).map_err(broken)?))
    }
}

pub(crate) type Kernel = wgpu::ComputePipeline;

/// Buffers as a shader sees them.
pub(crate) struct Group {
    layout: wgpu::BindGroupLayout,
    buffers: wgpu::BindGroup,
}

/// The lines of a shader that define these constants.
pub(crate) fn constants(values: &[(&str, usize)]) -> String {
    values.iter().map(|(name, value)| format!("const {name} = {value}u;\n")).collect()
}
