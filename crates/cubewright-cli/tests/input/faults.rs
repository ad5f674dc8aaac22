use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Child;

use crate::{Run, command};

const TABLE: &str = "2x2x2-htm.v1";

fn start(cache: &Path) -> Child {
    let mut solve = command(&["solve", "UFUFRRRRFDFDDBDBLLLLUBUB"]);
    solve.env("CUBEWRIGHT_CACHE", cache).spawn().unwrap()
}

/// Asserts the right answer, and returns the notices.
#[track_caller]
fn finish(child: Child) -> String {
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.status, &*run.output), (0, "R'\n"), "{}", run.errors);
    run.errors
}

#[test]
fn a_damaged_table_is_rebuilt() {
    let cache = tempfile::tempdir().unwrap();
    let path = cache.path().join(format!("{TABLE}.table"));
    finish(start(cache.path()));
    let sound = fs::read(&path).unwrap();
    let changed = |at: usize| [&sound[..at], &[!sound[at]], &sound[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "truncated"),
        (sound[..sound.len() / 2].to_vec(), "length"),
        (changed(16), "version"),
        (changed(sound.len() / 2), "checksum"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert!(finish(start(cache.path())).contains(cause));
        assert!(fs::read(&path).unwrap() == sound);
    }
}

#[test]
fn processes_wait_for_one_builder() {
    let cache = tempfile::tempdir().unwrap();
    let lock = File::create(cache.path().join(format!("{TABLE}.lock"))).unwrap();
    lock.lock().unwrap();
    let mut children = [(); 3].map(|()| start(cache.path()));
    for child in &mut children {
        let notice = BufReader::new(child.stderr.as_mut().unwrap()).lines().next();
        assert!(notice.unwrap().unwrap().contains("waiting"));
    }
    lock.unlock().unwrap();
    children.into_iter().for_each(|child| assert!(!finish(child).contains("rebuilding")));
}

#[test]
fn a_killed_builder_leaves_nothing_in_the_way() {
    let cache = tempfile::tempdir().unwrap();
    let mut builder = start(cache.path());
    while !cache.path().join(format!("{TABLE}.lock")).exists() {
        assert!(builder.try_wait().unwrap().is_none());
    }
    builder.kill().unwrap();
    builder.wait().unwrap();
    // As a kill in the middle of writing leaves it.
    fs::write(cache.path().join(format!("{TABLE}.partial")), "cubewright ta").unwrap();
    assert!(!finish(start(cache.path())).contains("rebuilding"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_keeps_tables_in_memory_and_fails_the_output() {
    let cache = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/full", cache.path().join(format!("{TABLE}.partial"))).unwrap();
    assert!(finish(start(cache.path())).contains("in memory"));
    assert!(!cache.path().join(format!("{TABLE}.table")).exists());
    let full = File::options().write(true).open("/dev/full").unwrap();
    Run::from(command(&["solve", "R"]).stdout(full).output().unwrap()).says("cannot write");
}

#[test]
fn a_cache_that_cannot_be_written_is_still_read() {
    let cache = tempfile::tempdir().unwrap();
    let [lock, table] = ["lock", "table"].map(|end| cache.path().join(format!("{TABLE}.{end}")));
    finish(start(cache.path()));
    // A folder in the way of the lock stops even the superuser, whom permissions do not.
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    assert!(!finish(start(cache.path())).contains("in memory"));
    fs::write(&table, "damaged").unwrap();
    assert!(finish(start(cache.path())).contains("in memory"));
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for arguments in [&["solve", "R"][..], &["apply", "R"], &["alg", "expand", "(R U)99999"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(command(arguments).stdout(writer).output().unwrap());
        assert_eq!((run.status, &*run.errors), (0, ""));
    }
}
