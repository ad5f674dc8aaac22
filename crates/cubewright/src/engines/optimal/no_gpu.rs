//! What stands in for `gpu/` in a build without it.

use std::sync::Arc;

use super::Optimal;
use super::search::{Iteration, OptimalSearch};
use crate::device::{Device, no_gpu};
use crate::engines::Resources;
use crate::error::Result;

pub(super) enum GpuSearch {}

impl GpuSearch {
    pub fn chosen(_: &Optimal, resources: &Resources) -> Result<Option<Arc<Self>>> {
        if let Device::Gpu(number) = resources.device { Err(no_gpu(number)) } else { Ok(None) }
    }

    pub fn prepare(&self, _: &Optimal, _: &Resources) -> Result<()> {
        match *self {}
    }

    pub fn seconds(&self, _: f64) -> f64 {
        match *self {}
    }

    pub fn prefix_depth(&self, _: &OptimalSearch<'_>, _: usize) -> usize {
        match *self {}
    }

    pub fn search(&self, _: &Iteration<'_>, _: &mut super::Cost, _: &Resources) -> Result<bool> {
        match *self {}
    }
}
