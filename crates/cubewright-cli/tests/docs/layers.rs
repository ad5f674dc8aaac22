//! The modules depend one way, in the order of ARCHITECTURE.md's table.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::page::root;

/// A module's path from its crate's root, which is itself the empty path.
type Module = Vec<String>;
/// The source of each module that has a file, apart from unit tests.
type Sources = BTreeMap<Module, String>;

fn read_folder(folder: &Path, parent: &[String], sources: &mut Sources) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = [parent, &[name.into()]].concat();
        if name == "tests" {
            continue;
        } else if path.is_dir() {
            read_folder(&path, &module, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let module = if ["mod", "lib"].contains(&name) { parent.into() } else { module };
            sources.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
}

fn sources(name: &str) -> Sources {
    let mut sources = Sources::new();
    read_folder(&root().join("crates").join(name).join("src"), &[], &mut sources);
    sources
}

/// The words and the signs of a file, without its comments and its unit tests.
fn tokens(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_sign = |c: char| !c.is_alphanumeric() && c != '_';
    let mut tokens = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for part in line.split_inclusive(is_sign) {
            let (word, sign) = part.split_at(part.rfind(is_sign).unwrap_or(part.len()));
            tokens.extend([word, sign].into_iter().filter(|token| !token.trim().is_empty()));
        }
    }
    tokens
}

/// Reads a path such as `super::a::{b, c::d}` below `base`, and gives the tokens that follow it.
fn read_path<'a>(
    mut base: Module,
    tokens: &'a [&'a str],
    paths: &mut Vec<Module>,
) -> &'a [&'a str] {
    match tokens[0] {
        "{" => {
            let mut rest = tokens;
            while rest[0] != "}" && rest[1] != "}" {
                rest = read_path(base.clone(), &rest[1..], paths);
                rest = &rest[rest.iter().position(|token| [",", "}"].contains(token)).unwrap()..];
            }
            return &rest[if rest[0] == "}" { 1 } else { 2 }..];
        }
        "crate" => base.clear(),
        "super" => _ = base.pop(),
        "self" => {}
        name => base.push(name.into()),
    }
    if let [_, ":", ":", rest @ ..] = tokens {
        return read_path(base, rest, paths);
    }
    paths.push(base);
    &tokens[1..]
}

/// For each module at the top of a crate, the others that its files name. The root is `lib`.
fn imports(sources: &Sources) -> BTreeMap<String, BTreeSet<String>> {
    let top = |path: &Module| match path.first() {
        Some(name) if sources.contains_key(&path[..1]) => name.clone(),
        _ => "lib".to_string(),
    };
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, source) in sources {
        let (tokens, mut paths) = (tokens(source), Vec::new());
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            rest = match rest {
                ["crate" | "super", ":", ":", ..] => read_path(module.clone(), rest, &mut paths),
                // The root names its modules without a prefix.
                [_, ":", ":", ..] if module.is_empty() => read_path(vec![], rest, &mut paths),
                _ => &rest[1..],
            };
        }
        let others = paths.iter().map(top).filter(|other| *other != top(module));
        imports.entry(top(module)).or_default().extend(others);
    }
    imports
}

/// The imports that lie on a circle: those from which others lead back to the importer.
fn circles(sources: &Sources) -> Vec<String> {
    let imports = imports(sources);
    let leads = |from: &String, to: &String| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
        while let Some(module) = open.pop() {
            open.extend(imports[module].iter().filter(|&next| seen.insert(next)));
        }
        seen.contains(to)
    };
    let all = imports.iter().flat_map(|(user, used)| used.iter().map(move |used| (user, used)));
    all.filter(|(user, used)| leads(used, user)).map(|(a, b)| format!("{a} uses {b}")).collect()
}

#[test]
fn no_import_circle_spans_modules() {
    let found = ["cubewright", "cubewright-cli"].map(|name| circles(&sources(name)));
    assert!(found.iter().all(Vec::is_empty), "in the library, and in the command: {found:#?}");
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let files = [
        ("", "mod a;\nmod b;\nuse a::Start;\npub struct Root;"),
        ("a", "use crate::{b::{inner::X, Y as Z,}, d};"),
        ("b", "/// See crate::d.\nuse self::inner::X;"),
        ("b inner", "use super::Y;\nfn f() { super::super::c::g() }"),
        ("c", "use crate::Root;"),
        ("d", "#[cfg(test)]\nmod tests {\nuse crate::a; }"),
    ];
    let module = |path: &str| path.split_whitespace().map(String::from).collect();
    let sources = files.map(|(path, source)| (module(path), source.into())).into();
    assert_eq!(circles(&sources), ["a uses b", "b uses c", "c uses lib", "lib uses a"]);
}

#[test]
fn a_library_module_uses_only_those_above_it_in_the_table() {
    let page = fs::read_to_string(root().join("ARCHITECTURE.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| module |"));
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let names = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let table: Vec<&str> = names.map(|name| name.trim_end_matches('/')).chain(["lib"]).collect();

    let imports = imports(&sources("cubewright"));
    let listed = BTreeSet::from_iter(table.iter().copied());
    assert_eq!(listed, imports.keys().map(String::as_str).collect());
    let mut faults = Vec::new();
    for (row, &module) in table.iter().enumerate() {
        let below = imports[module].iter().filter(|used| !table[..row].contains(&used.as_str()));
        faults.extend(below.map(|used| format!("{module} uses {used}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_search_knows_no_cube() {
    let allowed = ["budget", "error", "platform", "resources", "sorting", "tables", "work"]
        .map(String::from)
        .into();
    let used = &imports(&sources("cubewright"))["search"];
    assert!(used.is_subset(&allowed), "{used:?}");
}

#[test]
fn only_the_platform_names_the_system() {
    let names = ["Instant", "SystemTime", "thread", "rayon", "memmap2", "fs", "env", "unsafe"];
    let mut faults = Vec::new();
    for (module, source) in sources("cubewright") {
        let own = tokens(&source);
        // "thread" is also a word of messages, where no path follows it.
        let is_path =
            |pair: &&[&str]| names.contains(&pair[0]) && [":", ";", ",", "{"].contains(&pair[1]);
        if module.first().is_none_or(|top| top != "platform") {
            faults.extend(
                own.windows(2).filter(is_path).map(|pair| format!("{module:?}: {}", pair[0])),
            );
        }
    }
    assert_eq!(faults, [""; 0]);
}
