//! The `cubewright` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    cubewright_cli::run(std::env::args_os()).into()
}
