#![allow(dead_code, unused_imports, unused_macros)]

#[path = "../../crates/cubewright/src/platform"]
mod platform {
    pub mod simd;
}
