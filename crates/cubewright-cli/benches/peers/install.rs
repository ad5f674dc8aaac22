//! How long `cargo install` takes from nothing, once the dependencies have been downloaded.

use std::path::{Path, PathBuf};

use crate::measure::peer;
use crate::suites::header;

pub fn measure(others: &[PathBuf]) {
    header(&["checkout", "wall time", "processor time", "program"]);
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let others =
        others.iter().map(|path| (path.file_name().unwrap_or_default().to_string_lossy(), path));
    for (name, path) in [("this one".into(), &own)].into_iter().chain(others) {
        let folder = tempfile::tempdir().expect("a scratch folder");
        // The shell reads both folders from its input, so that neither needs quoting.
        let folders = format!("{}\n{}\n", path.display(), folder.path().display());
        let cargo = |words| {
            peer(&format!(r#"read -r from; read -r to; cd "$from" && cargo {words}"#), &folders)
        };
        cargo("fetch --locked");
        let run = cargo(
            r#"install --frozen --path crates/cubewright-cli --root "$to" --target-dir "$to/target""#,
        );
        let bytes = folder.path().join("bin/cubewright").metadata().expect("the program").len();
        println!(
            "| {name} | {:.0} s | {:.0} s | {:.0} MB |",
            run.wall,
            run.cpu,
            bytes as f64 / 1e6
        );
    }
}
