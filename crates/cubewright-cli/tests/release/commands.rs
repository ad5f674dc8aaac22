//! The commands and their flags, as `-h` lists them.

use crate::record::{self, Facts, Record};
use crate::serving::cubewright;

/// The items of a note in the help, such as `[aliases: --mask, --hide]`.
fn noted<'a>(help: &'a str, title: &str) -> Vec<&'a str> {
    let note = help.split_once(&format!("[{title}")).and_then(|(_, rest)| rest.split_once(": "));
    let items = note.and_then(|(_, rest)| rest.split_once(']'));
    items.map_or(Vec::new(), |(items, _)| items.split(", ").collect())
}

/// The facts in one line of help. `--json` is a switch, `--size=` takes a value, `--size|-n` is
/// another name, `--format=svg` is an allowed value, and `<argument>` is given by position.
fn facts(line: &str) -> Facts {
    let (usage, help) = line.split_once("  ").unwrap_or((line, ""));
    let mut words = usage.split([' ', ',', '[']);
    let name = words.clone().find(|word| word.starts_with("--")).unwrap_or("<argument>");
    let takes_value = usage.starts_with('-') && usage.contains('<');
    let short = words.next().filter(|word| word.len() == 2 && word.starts_with('-'));

    let mut facts = Facts::from([if takes_value { format!("{name}=") } else { name.into() }]);
    for alias in short.into_iter().chain(noted(help, "alias")) {
        facts.insert(format!("{name}|{alias}"));
    }
    facts.extend(noted(help, "possible values").iter().map(|value| format!("{name}={value}")));
    facts
}

/// Adds a command, and those below it.
fn survey(words: &[&str], found: &mut Record) {
    let help = cubewright().args(&words[1..]).arg("-h").env("COLUMNS", "1000").output().unwrap();
    let (help, mut section) = (String::from_utf8(help.stdout).unwrap(), "");
    for line in help.lines() {
        match line.strip_prefix("  ").map(str::trim) {
            None => section = line,
            Some(item) if section == "Commands:" || section.starts_with("For ") => {
                match item.split(' ').next().unwrap() {
                    "help" => {}
                    name => survey(&[words, &[name]].concat(), found),
                }
            }
            Some(item) if item.starts_with(['-', '<', '[']) => {
                found.entry(words.join(" ")).or_default().extend(facts(item));
            }
            Some(_) => {}
        }
    }
}

#[test]
fn every_command_and_flag_is_still_there() {
    let mut found = Record::new();
    survey(&["cubewright"], &mut found);
    record::check("commands.tsv", &found);
}
