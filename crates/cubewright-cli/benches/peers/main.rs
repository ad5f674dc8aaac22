//! Measures the `cubewright` command, beside any peers whose commands are given, and prints ratios.
//!
//! `cargo bench --bench peers -- --help` lists the options. The method is in docs/benchmarks.md.

#[cfg(unix)]
mod big;
#[cfg(unix)]
mod builds;
#[cfg(unix)]
mod charts;
#[cfg(unix)]
mod cubers;
#[cfg(unix)]
mod gpu;
#[cfg(unix)]
mod install;
#[cfg(unix)]
mod learning;
#[cfg(unix)]
mod measure;
#[cfg(unix)]
mod puzzles;
#[cfg(unix)]
mod robots;
#[cfg(unix)]
mod searches;
#[cfg(unix)]
mod suites;

fn main() {
    #[cfg(unix)]
    suites::main();
    #[cfg(not(unix))]
    eprintln!("The benchmark reads the processor time of child processes, which needs Unix.");
}
