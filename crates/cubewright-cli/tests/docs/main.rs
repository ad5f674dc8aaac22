//! Every code block of the README and the manual. docs/development.md explains their labels.
#![cfg(unix)]

mod desk;
mod layers;
mod page;
#[allow(dead_code)]
#[path = "../serving/mod.rs"]
mod serving;

/// The benchmark, for the definition of its options.
#[allow(dead_code)]
#[path = "../../benches/peers"]
mod peers {
    pub mod big;
    pub mod builds;
    pub mod charts;
    pub mod cubers;
    pub mod gpu;
    pub mod install;
    pub mod learning;
    pub mod measure;
    pub mod puzzles;
    pub mod robots;
    pub mod searches;
    pub mod suites;
}

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use crate::desk::{Desk, Verdict};
use crate::page::{Block, Example, Page, root};
use crate::peers::{
    big, builds, charts, cubers, gpu, install, learning, measure, puzzles, robots, searches, suites,
};

/// The pages whose blocks the Python package's tests run, whatever their language.
const PYTHON_PAGES: [&str; 2] = ["docs/python.md", "docs/clusters.md"];

#[derive(Clone, Copy, PartialEq)]
enum Effort {
    /// Slow commands only have their arguments checked.
    Quick,
    /// They run to the end, in a clone.
    Full,
}

/// The commands of a block, if it has any. Otherwise it is put where something else will test it.
fn examples(page: &Page, block: &Block, desk: &Desk) -> Result<Vec<Example>, String> {
    let (language, mark) = block.label.split_once(' ').unwrap_or((&block.label, ""));
    let (mark, file) = mark.split_once('=').unwrap_or((mark, ""));
    let check = |holds: bool, fault: &str| holds.then(Vec::new).ok_or(format!("{file}: {fault}"));
    match (language, mark) {
        ("sh", "" | "slow") => Ok(block.script()),
        ("console", "") => block.session(),
        ("python" | "pycon", "") => Ok(Vec::new()),
        // tests/web/node.spec.js runs these.
        ("js", "") if ["README.md", "docs/javascript.md"].contains(&&*page.name) => Ok(Vec::new()),
        // src/lib.rs makes these doctests.
        ("rust", "") if page.name == "README.md" => Ok(Vec::new()),
        ("text", "figure") => Ok(Vec::new()),
        ("text" | "toml" | "json", "file") => {
            fs::write(desk.folder().join(file), &block.text).map_err(|error| error.to_string())?;
            let is_reader = |later: &Block| {
                let runs = later.label == "sh" || later.label == "console";
                runs && later.line > block.line && later.text.contains(file)
            };
            check(page.blocks.iter().any(is_reader), "no later command reads it")
        }
        (_, "tested-by") => {
            let test = fs::read_to_string(root().join(file)).unwrap_or_default();
            check(test.contains(&page.name), "it does not read this page")
        }
        _ => Err(format!("nothing tests a block labelled {:?}", block.label)),
    }
}

/// Whether a command names a variable that is not set, such as the command of a peer.
fn lacks_variable(command: &str) -> bool {
    let name = |rest: &str| {
        rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().map(String::from)
    };
    let mut names = command.split('$').skip(1).filter_map(name);
    names.any(|name| !["", "PWD"].contains(&name.as_str()) && env::var_os(name).is_none())
}

fn try_example(desk: &mut Desk, example: &Example, is_slow: bool, effort: Effort) -> Verdict {
    let (command, started) = (&example.command, Instant::now());
    let is_sampled = is_slow && (effort == Effort::Quick || lacks_variable(command));
    let verdict = if is_sampled { desk.sample(command) } else { desk.run(example) };
    let how = if is_sampled { "checked" } else { "ran" };
    println!("{:6.1} s  {how:7}  {command}", started.elapsed().as_secs_f32());
    verdict.map_err(|fault| format!("{command}\n{fault}"))
}

/// What is wrong with the blocks of a page.
fn faults(page: &Page, effort: Effort) -> Vec<String> {
    let mut desk = if effort == Effort::Full { Desk::in_clone() } else { Desk::new() };
    let mut faults = Vec::new();
    for block in &page.blocks {
        let mut note = |fault| faults.push(format!("{}:{}: {fault}", page.name, block.line));
        for example in examples(page, block, &desk).map_err(&mut note).unwrap_or_default() {
            try_example(&mut desk, &example, is_slow(block), effort).unwrap_or_else(&mut note);
        }
    }
    faults
}

fn is_slow(block: &Block) -> bool {
    block.label == "sh slow"
}

/// Tests the pages that are `wanted`. The variable `PAGE` picks those with its text in their names.
fn test_pages(effort: Effort, wanted: impl Fn(&Page) -> bool) {
    let (mut pages, part) = (Page::all(), env::var("PAGE").unwrap_or_default());
    pages.retain(|page| page.name.contains(&part) && !PYTHON_PAGES.contains(&page.name.as_str()));
    assert!(!pages.is_empty(), "there is no page {part:?}");
    pages.retain(wanted);
    let faults: Vec<String> = pages.iter().flat_map(|page| faults(page, effort)).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn every_example_works() {
    test_pages(Effort::Quick, |_| true);
}

/// The lines under `Examples:` in the help of a command, and of those below it.
fn examples_in_help(words: &[&str]) -> Vec<String> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_cubewright"));
    let help = program.args(words).arg("--help").env("COLUMNS", "1000").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let section = |title: &'static str| {
        let parts = help.split("\n\n").filter(move |part| part.starts_with(title));
        parts.flat_map(|part| part.lines().filter_map(|line| line.strip_prefix("  ")))
    };
    let names =
        section("Commands:").chain(section("For ")).filter_map(|line| line.split(' ').next());
    let below = names.filter(|&name| !["", "help"].contains(&name));
    let below = below.flat_map(|name| examples_in_help(&[words, &[name]].concat()));
    section("Examples:").map(String::from).chain(below).collect()
}

#[test]
fn every_example_in_the_help_works() {
    let examples = examples_in_help(&[]);
    assert!(examples.len() > 50, "{examples:?}");
    // Any port but 0 may be taken.
    let script = examples
        .join("\n")
        .replace("--port 8080", "--port 0")
        .replace("serve\n", "serve --port 0\n");
    let page = format!("```sh\nmkdir -p ~/.config/fish/completions\n{script}\n```");
    let faults = faults(&Page::parse("--help", &page), Effort::Quick);
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
#[ignore = "builds, installs, benchmarks and makes the largest tables"]
fn the_slow_examples_run_to_their_ends() {
    test_pages(Effort::Full, |page| page.blocks.iter().any(is_slow));
}

#[test]
fn a_wrong_or_untested_block_is_caught() {
    let blocks = [
        ("```sh\ncubewright solve R\ncubewright solve Q\n```", "exit status: 2"),
        ("```console\n$ cubewright alg invert R\nR\n```", "it prints\nR'"),
        ("```console\n$ cubewright alg invert R\nerror: no\n```", "exit status: 0"),
        ("```console\ncubewright solve R\n```", "starts with `$ `"),
        ("```sh slow\ncubewright solve R --optimum\n```", "--optimum"),
        ("```sh slow\ncargo install --paths .\n```", "--paths"),
        ("```sh slow\ncargo bench --bench peers -- tree\n```", "'tree'"),
        ("```sh slow\nsleep 600\n```", "no way to check"),
        ("```sh\ncurl localhost:8333/api/v1/solve -d '{\"cub\": 1}'\n```", "400"),
        ("```toml file=a.toml\nversion = 1\n```", "no later command"),
        ("```json tested-by=Cargo.toml\n{}\n```", "does not read"),
        ("```bash\ntrue\n```", "nothing tests"),
        ("```text\ntrue\n```", "nothing tests"),
        ("```rust\nmain\n```", "nothing tests"),
        ("- item\n\n  ~~~\n  true\n  ~~~", "nothing tests"),
        ("    true", "nothing tests"),
        ("<pre>true</pre>", "nothing tests"),
    ];
    for (source, fault) in blocks {
        let faults = faults(&Page::parse("new.md", source), Effort::Quick);
        assert!(faults.len() == 1 && faults[0].contains(fault), "{source}\n{faults:?}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in Page::all() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let here = Path::new(&page.name);
            let there = if file.is_empty() { here.into() } else { here.with_file_name(file) };
            let has_anchor =
                || Page::read(there.to_str().unwrap()).anchors.contains(&anchor.into());
            let leads = root().join(&there).exists() && (anchor.is_empty() || has_anchor());
            assert!(leads, "{}: {link} leads nowhere", page.name);
        }
    }
}
