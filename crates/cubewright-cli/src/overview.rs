//! The main help's list of commands, grouped by who would use them.

use clap::Command;

/// A command that is not named here comes last.
const READERS: [(&str, &str); 5] = [
    ("For anyone with a cube", "solve scan scramble serve"),
    ("For cubers", "alg algs search analyse fmc insert memo"),
    ("For makers of pictures", "render picture pattern mosaic cycle"),
    ("For researchers", "zone find orbits database stats santa learn"),
    ("For programmers", "apply api tables devices completions man"),
];

/// Clap has only one heading for commands, so it lays out each group as a program of its own.
pub fn grouped(root: Command) -> Command {
    let place = |command: &Command| {
        let place_in = |(group, (_, names)): (usize, &(&str, &str))| {
            Some((group, names.split(' ').position(|name| name == command.get_name())?))
        };
        READERS.iter().enumerate().find_map(place_in).unwrap_or((READERS.len() - 1, 999))
    };
    let mut groups = String::new();
    for (group, (heading, _)) in READERS.iter().enumerate() {
        let members = root.get_subcommands().filter(|own| place(own).0 == group).map(|own| {
            let about = own.get_about().cloned().unwrap_or_default();
            Command::new(own.get_name().to_owned()).about(about).display_order(place(own).1)
        });
        let list = Command::new("").subcommands(members).disable_help_subcommand(true);
        let (list, style) =
            (list.help_template("{subcommands}").render_help(), root.get_styles().get_header());
        groups += &format!("{style}{heading}:{style:#}\n{}\n", list.ansi());
    }
    let options = format!("{0}Options:{0:#}", root.get_styles().get_header());
    root.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}{options}\n{{options}}{{after-help}}"
    ))
}
