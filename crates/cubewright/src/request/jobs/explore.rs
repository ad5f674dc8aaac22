//! `zone explore`: a walk from a cube, whose steps are the request's entries.

use super::distance::{Distance, overview};
use super::prelude::*;
use super::zone::read_cube;
use crate::cube::Move;
use crate::render::Net;
use crate::sorting::sorted_set;
use crate::zones::ZoneTable;

const HELP: &str = "\
R U'         turn the cube; a state or attitude letters are composed with it
before R U'  put them before the scramble
+A  -A       a numbered move, 1 to I: after the scramble, or undone before it
down [K]     take a downhill move in the first zone that has one, or in zone K
solve [K]    go all the way down
undo  reset  random  help  quit";

/// The moves that are numbered 1 to 9 and A to I.
const CHOICES: &str = "F' F B B' L' L R R' U' U D D' F2 B2 L2 R2 U2 D2";

/// Walk from a cube, move by move, and see which moves go downhill
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("x-lists" = false))]
pub(crate) struct Explore {
    #[serde(flatten)]
    start: Distance,
}

/// A cube, its distance in each zone, and those with each move after or before its scramble.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Walk")]
pub(crate) struct Surroundings {
    state: String,
    steps: Vec<String>,
    distances: Vec<Option<usize>>,
    orders: Vec<u64>,
    moves: Vec<Neighbour>,
    /// The net, and the lines on the cube and its zones.
    #[serde(skip)]
    preamble: String,
}

#[derive(Serialize, JsonSchema)]
struct Neighbour {
    #[serde(rename = "move")]
    name: String,
    after: Vec<Option<usize>>,
    before: Vec<Option<usize>>,
    /// The attitude letters of those two cubes.
    #[serde(skip)]
    letters: [String; 2],
}

fn shown(distance: Option<usize>) -> isize {
    distance.map_or(-1, |distance| distance as isize)
}

impl Record for Surroundings {
    fn text(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.preamble)?;
        if !self.steps.is_empty() {
            writeln!(f, "so far: {}", self.steps.join(" "))?;
        }
        let letters = self.moves.first().map_or(0, |first| first.letters[0].len());
        let width = 5 * self.distances.len() + letters + usize::from(letters > 0) + 2;
        writeln!(f, "{:6} {:width$}before the scramble (* goes downhill)", "move", "after")?;
        let cell = |(&there, &here): (&Option<usize>, &Option<usize>)| {
            let is_down = there.zip(here).is_some_and(|(there, here)| there < here);
            format!("{:>3}{} ", shown(there), if is_down { '*' } else { ' ' })
        };
        let side = |distances: &[Option<usize>], letters: &str| {
            String::from_iter(distances.iter().zip(&self.distances).map(cell)) + letters
        };
        for Neighbour { name, after, before, letters } in &self.moves {
            let (after, before) = (side(after, &letters[0]), side(before, &letters[1]));
            writeln!(f, "{name:6} {after:width$}{}", before.trim_end())?;
        }
        Ok(())
    }
}

impl Job for Explore {
    type Answer = Surroundings;

    fn run(&self, call: &Call, out: Out<Surroundings>) -> Result<()> {
        let (cube, tables) = self.start.read(call)?;
        let mut tour = Tour { tables, cubes: vec![cube], steps: Vec::new(), draws: 0 };
        out.answer(tour.surroundings(call)?)?;
        call.send(Response::Waiting)?;
        for group in call.entries().into_iter().flatten() {
            for (line, given) in group? {
                match given.as_ref().map_err(Error::clone).and_then(Given::text).map(str::trim) {
                    Ok("") => {}
                    Ok("quit" | "exit" | "q") => return Ok(()),
                    Ok("help" | "?") => call.remark(HELP)?,
                    command => match command.and_then(|command| tour.obey(call, command)) {
                        Ok(()) => out.answer(tour.surroundings(call)?)?,
                        Err(error) => call.send(Response::Skipped(
                            error.with(line, |error, line| error.within(format!("line {line}: "))),
                        ))?,
                    },
                }
                call.send(Response::Waiting)?;
            }
        }
        Ok(())
    }
}

struct Tour {
    tables: Vec<ZoneTable>,
    /// Each cube so far, and the name of the step that made each but the first.
    cubes: Vec<State>,
    steps: Vec<String>,
    draws: u64,
}

impl Tour {
    fn cube(&self) -> &State {
        &self.cubes[self.steps.len()]
    }

    fn obey(&mut self, call: &Call, command: &str) -> Result<()> {
        let size = self.cube().size();
        let (word, rest) = command.split_once(' ').map_or((command, ""), |(a, b)| (a, b.trim()));
        let (step, is_before) = match word {
            "undo" if self.steps.is_empty() => refuse!(Usage, "there is nothing to undo"),
            "undo" | "reset" => {
                self.steps.truncate(if word == "undo" { self.steps.len() - 1 } else { 0 });
                self.cubes.truncate(self.steps.len() + 1);
                return Ok(());
            }
            "random" => {
                self.draws += 1;
                self.cubes.push(call.scrambler(size)?.state(self.draws));
                self.steps.push("random".into());
                return Ok(());
            }
            "down" | "solve" => {
                let (way, most) =
                    (self.way_down(rest)?, if word == "down" { 1 } else { usize::MAX });
                (Alg::new(size, way.moves().take(most))?.into(), false)
            }
            "before" => (read_cube(call, rest, Some(size))?, true),
            _ if word.starts_with(['+', '-']) => {
                let number = usize::from_str_radix(&command[1..], 19).ok();
                let Some(text) = number.and_then(|k| CHOICES.split(' ').nth(k.checked_sub(1)?))
                else {
                    refuse!(Usage, "a choice is one of 1 to 9 and A to I");
                };
                let (turn, is_undone) = (Alg::parse(text, size)?, word.starts_with('-'));
                (if is_undone { turn.inverse() } else { turn }.into(), is_undone)
            }
            _ => (read_cube(call, command, Some(size))?, false),
        };
        let name = step.scramble().map_or_else(|| "a state".into(), |moves| call.written(moves));
        let mut next = self.cube().clone();
        match step.scramble() {
            _ if is_before => next = step.state().then(&next)?,
            Some(moves) => next.apply(moves)?,
            None => next = next.then(step.state())?,
        }
        self.cubes.push(next);
        self.steps.push(if is_before { format!("({name} before)") } else { name });
        Ok(())
    }

    /// A shortest solution in the zone with this number, or else in the first that needs one.
    fn way_down(&self, zone: &str) -> Result<Alg> {
        let tables = match zone.parse::<usize>() {
            _ if zone.is_empty() => &self.tables[..],
            Ok(k) if (1..=self.tables.len()).contains(&k) => &self.tables[k - 1..k],
            _ => refuse!(Usage, "the zones are numbered from 1, as they are listed"),
        };
        for table in tables {
            if let Some(way) = table.solve(self.cube())?.filter(|way| !way.is_empty()) {
                return Ok(way);
            }
        }
        refuse!(Usage, "no move goes downhill")
    }

    fn distances(&self, cube: &State) -> Result<Vec<Option<usize>>> {
        self.tables.iter().map(|table| table.distance(cube)).collect()
    }

    fn surroundings(&self, call: &Call) -> Result<Surroundings> {
        let (cube, tables) = (self.cube(), &self.tables);
        let neighbour = |turn: Move| {
            let (turn, mut after) = (Alg::new(cube.size(), [turn])?, cube.clone());
            after.apply(&turn)?;
            let before = State::from_scramble(&turn).then(cube)?;
            Ok(Neighbour {
                name: call.written(&turn),
                after: self.distances(&after)?,
                before: self.distances(&before)?,
                letters: [after, before].map(|end| end.attitudes().unwrap_or_default()),
            })
        };
        let turns = sorted_set(tables.iter().flat_map(|table| table.moves().moves()));
        let moves = turns.into_iter().map(neighbour).collect::<Result<_>>()?;
        let (distances, mut orders) = (self.distances(cube)?, Vec::new());
        let net = Net::new(cube).coloured(call.context.is_coloured);
        let mut preamble = format!("{net}\n{}\n", overview(cube, &distances)?);
        for ((table, &distance), k) in tables.iter().zip(&distances).zip(1..) {
            let (zone, metric, far) = (table.zone(), table.metric(), shown(distance));
            let (name, order) = (zone.name(), zone.order(cube)?);
            preamble += &format!("zone {k}, {name}: distance {far} {metric}, order {order}\n");
            orders.push(order);
        }
        let (state, steps) = (cube.to_string(), self.steps.clone());
        Ok(Surroundings { state, steps, distances, orders, moves, preamble })
    }
}
