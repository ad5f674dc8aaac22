//! `zone distance`, and the cube and zones that it shares with `zone explore`.

use clap::Args;
use cubewright::zone::{Zone, ZoneTable};
use cubewright::{Result, Size, State};
use serde_json::json;

use super::{Context, Rules, read_cube};
use crate::goal::{is_zone_file, read_zone};
use crate::status::{Outcome, Status, usage};
use crate::table::table;

#[derive(Args)]
pub struct Subject {
    /// The zones, and then the cube: a scramble, a state or attitude letters
    /// [default zones: Min-Steps' three]
    #[arg(value_name = "ZONE... CUBE")]
    words: Vec<String>,

    /// A zone, whatever it looks like; may be repeated
    #[arg(long)]
    zone: Vec<String>,

    /// The cube, whatever it looks like
    #[arg(long)]
    cube: Option<String>,

    /// A uniformly random cube
    #[arg(long, conflicts_with = "cube")]
    random: bool,

    #[command(flatten)]
    rules: Rules,
}

impl Subject {
    /// The cube, which is solved if none is given, and the table of each zone.
    pub fn read(&self, context: &Context) -> Result<(State, Vec<ZoneTable>)> {
        let mut zones: Vec<&str> =
            self.zone.iter().chain(&self.words).map(String::as_str).collect();
        let mut size = context.options.size;
        let is_named = |text: &str| is_zone_file(text) || Zone::preset(text, Size::THREE).is_some();
        let is_last = self.cube.is_none()
            && !self.random
            && self.words.last().is_some_and(|last| !is_named(last));
        let text = self.cube.as_deref().or(zones.pop_if(|_| is_last));
        if let Some(file) = zones.iter().find(|zone| is_zone_file(zone)) {
            size = Some(read_zone(file, size)?.size());
        }
        let cube = match text {
            _ if self.random => {
                context.options.scrambler_for(size.unwrap_or(Size::THREE))?.state(0)
            }
            text => read_cube(context, text.unwrap_or_default(), size)?.state().clone(),
        };
        if zones.is_empty() {
            zones = match cube.size() {
                Size::TWO => vec!["minsteps-2"],
                Size::THREE => vec!["minsteps-1", "minsteps-2", "minsteps-3"],
                size => {
                    return Err(usage(format!("name a zone of the {size}")));
                }
            };
        }
        let tables = zones.iter().map(|zone| self.rules.table(context, zone, Some(cube.size())));
        let tables = tables.collect::<Result<_>>()?;
        Ok((cube, tables))
    }
}

/// A line on a cube as a whole: its letters, its order, and the sum and the greatest of its distances.
pub fn overview(cube: &State, distances: &[Option<usize>]) -> Result<String> {
    let order = Zone::parse("all", cube.size())?.order(cube)?;
    let letters = cube.attitudes().map(|letters| format!("{letters}: ")).unwrap_or_default();
    let known = || distances.iter().flatten();
    Ok(match known().max().filter(|_| distances.len() > 1) {
        Some(most) => format!(
            "{letters}order {order}; distances: greatest {most}, sum {}",
            known().sum::<usize>()
        ),
        None => format!("{letters}order {order}"),
    })
}

pub fn run(context: &Context, subject: &Subject) -> Outcome {
    let (cube, tables) = subject.read(context)?;
    let (mut rows, mut distances) = (Vec::new(), Vec::new());
    for zone in &tables {
        let solution = zone.solve(&cube)?;
        let distance = solution.as_ref().map(|moves| moves.length(zone.metric()));
        let shown =
            if distance.is_some() || context.options.json { json!(distance) } else { json!(-1) };
        let solution = solution.map(|moves| context.options.write_moves(&moves));
        rows.push([
            json!(zone.zone().name()),
            shown,
            json!(zone.zone().order(&cube)?),
            json!(solution),
        ]);
        distances.push(distance);
    }
    table(context, ["zone", "distance", "order", "solution"], rows)?;
    context.console.notice(overview(&cube, &distances)?);
    if distances.contains(&None) {
        context
            .console
            .notice("-1: the zone does not apply, since its moves cannot solve this cube");
    }
    Ok(Status::Done)
}
