//! A pruning table in a device's memory. No buffer can hold a large one, so it is in pages.

use wgpu::Buffer;

use crate::device::{Failure, Gpu, Group, Result, constants};

/// A row has 2 bits for each of 2,048 flips.
const ROW_WORDS: usize = 128;
/// The length of a shader's array of pages. It is always the same, so that one shader serves all tables.
const ARRAY: usize = 64;
/// The most buffers that a shader binds besides the pages.
const OTHERS: usize = 4;

/// Rows of 512 bytes: for each 64 entries, 8 bytes of their low bits and then 8 of their high bits.
pub struct Table {
    pub(crate) gpu: Gpu,
    pub(crate) rows: usize,
    page_rows: usize,
    pages: Vec<Buffer>,
}

impl Table {
    /// A table of zeros.
    pub fn new(gpu: &Gpu, bytes: u64) -> Result<Self> {
        let (row, limits) = (4 * ROW_WORDS as u64, gpu.device.limits());
        let (rows, page_rows) = ((bytes / row) as usize, (gpu.largest_buffer / row) as usize);
        let bindings =
            (limits.max_storage_buffers_per_shader_stage as usize).saturating_sub(OTHERS);
        if rows.div_ceil(page_rows) > if gpu.has_arrays() { ARRAY } else { bindings } {
            return Err(Failure::Memory);
        }
        let page = |first: usize| gpu.zeros(page_rows.min(rows - first) as u64 * row);
        let pages = (0..rows).step_by(page_rows).map(page).collect::<Result<_>>()?;
        Ok(Self { gpu: gpu.clone(), rows, page_rows, pages })
    }

    /// Sets some words, from the start of a row.
    pub fn write(&self, row: usize, words: &[u32]) {
        let (page, first) = (row / self.page_rows, row % self.page_rows * ROW_WORDS);
        let (here, rest) = words.split_at(words.len().min(self.page_rows * ROW_WORDS - first));
        self.gpu.write(&self.pages[page], first, here);
        if !rest.is_empty() {
            self.write((page + 1) * self.page_rows, rest);
        }
    }

    /// All its words.
    pub fn words(&self) -> Result<Vec<u32>> {
        let read = |page: &Buffer| self.gpu.read(page, 0..page.size() as usize / 4);
        Ok(self.pages.iter().map(read).collect::<Result<Vec<_>>>()?.concat())
    }

    /// The pages as a shader's second group, and the start of that shader. It has `load(row, k)` and,
    /// if the table is written, `store(row, k, value)`, for the 32 vectors of a row.
    pub(crate) fn bind(&self, is_written: bool) -> (Group, String) {
        let access = if is_written { "read_write" } else { "read" };
        let declare =
            |k, kind| format!("@group(1) @binding({k}) var<storage, {access}> page{k}: {kind};\n");
        let at = "vectors[row % PAGE_ROWS * 32u + k]";
        let (group, head, load, store);
        if self.gpu.has_arrays() {
            let pages = Vec::from_iter(self.pages.iter().cycle().take(ARRAY).cloned());
            group = self.gpu.group(&[(&pages, is_written)]);
            let kind = format!("binding_array<Page, {ARRAY}>");
            head = format!("enable wgpu_binding_array;\n{}", declare(0, &kind[..]));
            load = format!("return page0[row / PAGE_ROWS].{at};");
            store = format!("page0[row / PAGE_ROWS].{at} = value;");
        } else {
            let pages = Vec::from_iter(self.pages.chunks(1).map(|page| (page, is_written)));
            group = self.gpu.group(&pages);
            head = (0..pages.len()).map(|k| declare(k, "Page")).collect();
            let switch = |before: &str, after: &str| {
                let case = |k| format!("{{ {before}page{k}.{at}{after}; }}");
                let cases: String =
                    (1..pages.len()).map(|k| format!("case {k}u {} ", case(k))).collect();
                format!("switch row / PAGE_ROWS {{ {cases}default {} }}", case(0))
            };
            (load, store) = (switch("return ", ""), switch("", " = value"));
        }
        let mut source = head + &constants(&[("PAGE_ROWS", self.page_rows)]);
        source += "struct Page { vectors: array<vec4u> }\n";
        source += &format!("fn load(row: u32, k: u32) -> vec4u {{ {load} }}\n");
        if is_written {
            source += &format!("fn store(row: u32, k: u32, value: vec4u) {{ {store} }}\n");
        }
        (group, source)
    }
}
