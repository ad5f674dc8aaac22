//! Ctrl-C at several moments of every command, and the files that it leaves.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};

use cubewright::request::Route;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{command, finish, run};

/// A command that goes on this long after Ctrl-C has not heard it.
const HANG: Duration = Duration::from_secs(20);
const STATE: &str = "DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD";

/// Work of minutes at least, where the command has any. Words are parted by two spaces.
const CALLS: &str = r#"solve  --random  --count=1000000000
solve  --random  --size=40  --time=1h
solve  --size=200  (100Fw 100Rw)900000
solve  --puzzle=megaminx  --random  --time=1h
solve  --puzzle=4x4x5  --random  --optimal
scan  --rgb=-
scramble  --count=1000000000
apply  --size=200  (100Fw 100Rw)900000
alg  expand  (R U)20000000
alg  simplify  (R U)10000000
alg  invert  (R U)20000000
alg  mirror  (R U)20000000
alg  rotate  (R U)20000000
alg  power  --times=20000000  R U
alg  move  --to-size=5  (R U)20000000
alg  commutator  (R U)10000000
alg  info  --size=1000  R 5Uw 300Fw 200Rw
alg  stickers  --size=200  (100Fw 100Rw)900000
alg  words  (R U)50000
alg  effort  --lines
algs  zbll  --time=1h
analyse  STATE  R U  --time=1h
fmc  STATE  --time=1h
insert  R U R' D R U' R' D' F2 L B  B' L' F2  --time=1h
memo  STATE
orbits  --size=4096
cycle  --size=7  --time=1h  5:(A F K)(B G L) 6:(A B C D E)
database  --size=7  --orbit=5
find  --size=7  --orbit=6  --template=X Y Z V [P Q, A G]
search  STATE  --moves=R L F B D
zone  table  edges  --moves=R U F
zone  distance  corners  STATE
zone  explore  corners
zone  export  corners
zone  attitudes  R
zone  model  --check
zone  list
render  --format=gif  --width=2000  (R U)300
picture  --size=40  --time=1h  --text=HI
pattern  checkerboard  --size=9  --time=1h
mosaic  IMAGE  --cubes=50x50  --size=20
stats  --count=1000000000
santa  -
learn  --size=2  --time=1h  --width=16  --device=cpu
devices
tables  build  --optimal
serve  --port=0"#;

fn interrupt(mut child: Child) -> Child {
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    let sent = Instant::now();
    // Waiting would close its input.
    let input = child.stdin.take();
    while child.try_wait().unwrap().is_none() {
        if sent.elapsed() > HANG {
            child.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    drop(input);
    child
}

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: Result<fs::DirEntry, _>| entry.unwrap().file_name().into_string().unwrap();
    let mut names = Vec::from_iter(fs::read_dir(folder).unwrap().map(name));
    names.sort();
    names
}

#[test]
fn every_command_stops_at_any_moment_and_leaves_no_draft() {
    // A shell's background job ignores SIGINT, and so would its children until they listen. They
    // do not inherit a handler.
    ctrlc::set_handler(|| std::process::exit(130)).unwrap();
    let image = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/stored/image.png");
    let calls = CALLS.replace("STATE", STATE).replace("IMAGE", image);
    for route in Route::all()
        .iter()
        .filter(|route| !["prepare", "net", "face", "complete"].contains(&route.name()))
    {
        let words = route.name().replace(' ', "  ");
        assert!(calls.lines().any(|call| call.starts_with(&words)), "{words} has no call");
    }
    let try_at = |call: &str, moment: u64| {
        let folder = tempfile::tempdir().unwrap();
        let mut command = command(&Vec::from_iter(call.split("  ").chain(["-q", "-o", "out"])));
        let child = command.current_dir(&folder).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(moment));
        let output = interrupt(child).wait_with_output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        // It may have ended already, or not yet have begun to listen.
        let is_stopped = matches!(output.status.code(), Some(0 | 130))
            || output.status.signal() == Some(Signal::SIGINT as i32);
        let is_stopped = is_stopped || errors.contains("--features learn");
        assert!(is_stopped, "{call} at {moment} ms: {}: {errors}", output.status);
        let left = names(folder.path());
        assert!(left.iter().all(|name| name.starts_with("out")), "{call} left {left:?}");
    };
    std::thread::scope(|scope| {
        for moment in [20, 150, 500] {
            let (calls, try_at) = (&calls, &try_at);
            scope.spawn(move || calls.lines().for_each(|call| try_at(call, moment)));
        }
    });
}

#[test]
fn an_interrupted_batch_keeps_the_old_file_and_its_finished_rows() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.txt"), "old").unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap_or_default();
    for name in ["out.partial.txt", "out.partial-2.txt"] {
        let mut child = command(&["solve", "-o", "out.txt"]).current_dir(&folder).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "R2\nU2").unwrap();
        while read(&names(folder.path())[0]) != "R2\nU2\n"
            || !names(folder.path())[0].starts_with('.')
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        let (status, _, errors) = finish(interrupt(child));
        assert!(status == 130 && errors.contains(name), "{errors}");
        assert_eq!((read("out.txt"), read(name)), ("old".into(), "R2\nU2\n".into()));
    }
    assert_eq!(names(folder.path()).len(), 3);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let image = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/stored/image.png");
    let long = "x".repeat(300);
    for call in [
        &["solve", "--random", "--time=1h", "-o", "no/such/folder"][..],
        &["solve", "--random", "--time=1h", "-o", "no-such-folder/"],
        &["solve", "--random", "--time=1h", "-o", &long],
        &["zone", "table", "edges", "--memory=1MiB", "--summary", "no/such/file"],
        &["mosaic", image, "--cubes=0", "--preview", "no/such/file.png"],
    ] {
        let (status, _, errors) = run(call, b"");
        assert!(status == 2 && errors.contains("cannot write"), "{call:?}: {errors}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn work_that_the_memory_cannot_hold_is_refused() {
    for call in [
        "solve -n 4096 R",
        "alg expand '(R U)100000000'",
        "alg stickers -n 4096 R",
        "alg info -n 4096 R",
        "scramble -n 4096 --as-state",
        "render --view face --width 8400 --format png R",
    ] {
        let script = format!("ulimit -v 300000; exec \"$0\" --threads 1 {call}");
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_cubewright")]).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && errors.contains("MiB of memory"),
            "{call}: {errors}"
        );
    }
}
