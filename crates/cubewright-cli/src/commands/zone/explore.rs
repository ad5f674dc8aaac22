//! `zone explore`: a walk from a cube, with one command a line from standard input.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::io::{self, IsTerminal};

use cubewright::draw::Net;
use cubewright::zone::ZoneTable;
use cubewright::{Alg, Error, Move, Result, State};
use serde_json::json;

use super::distance::{Subject, overview};
use super::{Context, read_cube};
use crate::input::Lines;
use crate::status::{Outcome, Status, usage};

const HELP: &str = "\
R U'         turn the cube; a state or attitude letters are composed with it
before R U'  put them before the scramble
+A  -A       Min-Steps' choices, 1 to I: after the scramble, or undone before it
down [K]     take a downhill move in the first zone that has one, or in zone K
solve [K]    go all the way down
undo  reset  random  help  quit";

/// The moves of Min-Steps' choices 1 to I.
const CHOICES: &str = "F' F B B' L' L R R' U' U D D' F2 B2 L2 R2 U2 D2";

struct Walk<'a> {
    context: &'a Context,
    tables: Vec<ZoneTable>,
    /// Each cube so far, with the step that made it.
    trail: Vec<(State, String)>,
    draws: u64,
}

pub fn run(context: &Context, subject: &Subject) -> Outcome {
    let (cube, tables) = subject.read(context)?;
    let mut walk = Walk { context, tables, trail: vec![(cube, String::new())], draws: 0 };
    let (mut output, mut status) = (context.output()?, Status::Done);
    let is_coloured = output.wants_colour();
    let mut show = |walk: &Walk<'_>| -> Outcome<()> {
        output.line(walk.view(is_coloured)?)?;
        output.flush()
    };
    show(&walk)?;
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        context.console.notice(HELP);
    }
    'walk: for group in Lines::open("-".as_ref(), &context.cancel) {
        for line in group? {
            match line.text.as_deref().map(str::trim).map_err(Error::clone) {
                Ok("") => {}
                Ok("quit" | "exit" | "q") => break 'walk,
                Ok("help" | "?") => context.console.notice(HELP),
                command => match command.and_then(|command| walk.obey(command)) {
                    Ok(()) => show(&walk)?,
                    Err(error) => {
                        context.console.error(format_args!("line {}: {error}", line.number));
                        status = if is_typed { status } else { Status::BadInput };
                    }
                },
            }
        }
    }
    output.finish()?;
    Ok(status)
}

impl Walk<'_> {
    fn cube(&self) -> &State {
        &self.trail[self.trail.len() - 1].0
    }

    fn obey(&mut self, command: &str) -> Result<()> {
        let (size, options) = (self.cube().size(), &self.context.options);
        let (word, rest) =
            command.split_once(' ').map_or((command, ""), |(word, rest)| (word, rest.trim()));
        let (step, is_before) = match word {
            "undo" if self.trail.len() == 1 => return Err(usage("there is nothing to undo")),
            "undo" | "reset" => {
                self.trail.truncate(if word == "undo" { self.trail.len() - 1 } else { 1 });
                return Ok(());
            }
            "random" => {
                self.draws += 1;
                self.trail.push((options.scrambler_for(size)?.state(self.draws), "random".into()));
                return Ok(());
            }
            "down" | "solve" => {
                let tables = match rest.parse::<usize>() {
                    _ if rest.is_empty() => &self.tables[..],
                    number => (number.ok().and_then(|k| self.tables.get(k.checked_sub(1)?..k)))
                        .ok_or_else(|| {
                            usage("the zones are numbered from 1, as they are listed")
                        })?,
                };
                let ways = tables
                    .iter()
                    .map(|table| table.solve(self.cube()))
                    .collect::<Result<Vec<_>>>()?;
                let way = ways.into_iter().flatten().find(|way| !way.is_empty());
                let way = way.ok_or_else(|| usage("no move goes downhill"))?;
                (
                    Alg::new(size, way.moves().take(if word == "down" { 1 } else { usize::MAX }))?
                        .into(),
                    false,
                )
            }
            "before" => (read_cube(self.context, rest, Some(size))?, true),
            _ if word.starts_with(['+', '-']) => {
                let choice = usize::from_str_radix(&command[1..], 19).ok();
                let choice =
                    choice.and_then(|number| CHOICES.split(' ').nth(number.checked_sub(1)?));
                let turn = Alg::parse(
                    choice.ok_or_else(|| usage("a choice is one of 1 to 9 and A to I"))?,
                    size,
                )?;
                if word.starts_with('+') {
                    (turn.into(), false)
                } else {
                    (turn.inverse().into(), true)
                }
            }
            _ => (read_cube(self.context, command, Some(size))?, false),
        };
        let name =
            step.scramble().map_or_else(|| "a state".into(), |moves| options.write_moves(moves));
        let mut next = self.cube().clone();
        match step.scramble() {
            _ if is_before => next = step.state().then(&next)?,
            Some(moves) => next.apply(moves)?,
            None => next = next.then(step.state())?,
        }
        self.trail.push((next, if is_before { format!("({name} before)") } else { name }));
        Ok(())
    }

    fn distances(&self, cube: &State) -> Result<Vec<Option<usize>>> {
        self.tables.iter().map(|table| table.distance(cube)).collect()
    }

    /// The cube, its distances, and those after and before each move.
    fn view(&self, is_coloured: bool) -> Result<String> {
        let (cube, options) = (self.cube(), &self.context.options);
        let here = self.distances(cube)?;
        let turns: BTreeSet<Move> =
            self.tables.iter().flat_map(|table| table.moves().moves()).collect();
        let mut rows = Vec::new();
        for turn in turns {
            let (turn, mut after) = (Alg::new(cube.size(), [turn])?, cube.clone());
            after.apply(&turn)?;
            let ends = [after, State::from_scramble(&turn).then(cube)?];
            rows.push((
                options.write_moves(&turn),
                [self.distances(&ends[0])?, self.distances(&ends[1])?],
                ends,
            ));
        }
        let steps: Vec<&str> = self.trail[1..].iter().map(|step| step.1.as_str()).collect();
        let orders =
            self.tables.iter().map(|table| table.zone().order(cube)).collect::<Result<Vec<_>>>()?;
        if options.json {
            let moves = rows.iter().map(|(name, [after, before], _)| json!({ "move": name, "after": after, "before": before }));
            let moves: Vec<_> = moves.collect();
            let view = json!({ "state": cube, "steps": steps, "distances": here, "orders": orders, "moves": moves });
            return Ok(view.to_string());
        }

        let shown =
            |distance: Option<usize>| distance.map_or("-1".into(), |distance| distance.to_string());
        let mut text =
            format!("{}\n{}\n", Net::new(cube).coloured(is_coloured), overview(cube, &here)?);
        for (((table, &distance), order), number) in
            self.tables.iter().zip(&here).zip(orders).zip(1..)
        {
            let (name, metric) = (table.zone().name(), table.metric());
            let _ = writeln!(
                text,
                "zone {number}, {name}: distance {} {metric}, order {order}",
                shown(distance)
            );
        }
        if !steps.is_empty() {
            let _ = writeln!(text, "so far: {}", steps.join(" "));
        }
        let width = 5 * here.len() + cube.attitudes().map_or(0, |letters| letters.len() + 1) + 2;
        let _ =
            writeln!(text, "{:6} {:width$}before the scramble (* goes downhill)", "move", "after");
        for (name, distances, ends) in rows {
            let mut line = format!("{name:6} ");
            for (distances, end) in distances.iter().zip(ends) {
                let cell = |(&there, &here): (&Option<usize>, &Option<usize>)| {
                    let is_down = there.zip(here).is_some_and(|(there, here)| there < here);
                    format!("{:>3}{} ", shown(there), if is_down { '*' } else { ' ' })
                };
                let cells: String = distances.iter().zip(&here).map(cell).collect();
                let _ = write!(line, "{:width$}", cells + &end.attitudes().unwrap_or_default());
            }
            let _ = writeln!(text, "{}", line.trim_end());
        }
        Ok(text)
    }
}
