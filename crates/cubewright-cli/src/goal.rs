//! The options that say where a solve or a search ends, and in which moves.

use std::path::Path;

use clap::Args;
use cubewright::zone::Zone;
use cubewright::{Cancel, Cube, Error, MoveSet, Reader, Result, Size, Solver, Target};

use crate::input::read_text;
use crate::options::Options;

#[derive(Args)]
pub struct Goal {
    /// Reach this instead of solved: moves; a state in the cube's symbols, where ? is any sticker;
    /// a pattern (see `pattern --list`); a step such as cross or dr (see `zone list`); or a zone file
    #[arg(long, value_name = "CUBE", allow_hyphen_values = true)]
    target: Option<String>,

    /// Solve only these pieces, such as "DF DR orientation(edges)"
    #[arg(long, value_name = "PIECES", conflicts_with_all = ["target", "supercube"])]
    zone: Option<String>,

    /// Accept the target on any side of the cube: a cross of any colour
    #[arg(long)]
    any_orientation: bool,

    /// Bring every sticker home and upright; the cube must be given as a scramble
    #[arg(long)]
    supercube: bool,

    /// Use only these moves and their multiples, such as "R U" or "U R2 F2"
    #[arg(long)]
    moves: Option<String>,
}

impl Goal {
    pub fn target(&self, reader: &Reader, cube: &Cube) -> Result<Target> {
        let size = cube.state().size();
        let target = match (&self.zone, &self.target) {
            (Some(text), _) => read_zone(text, Some(size))?.into(),
            (_, Some(text)) if is_zone_file(text) => read_zone(text, Some(size))?.into(),
            (_, Some(text)) => reader.target(text, cube)?,
            (None, None) => Target::solved(),
        };
        let target = if self.any_orientation { target.in_any_orientation() } else { target };
        Ok(if self.supercube { target.supercube() } else { target })
    }

    pub fn solver(&self, solver: Solver, options: &Options, size: Size) -> Result<Solver> {
        with_moves(solver, self.moves.as_deref(), options, size)
    }
}

/// The solver, held to the moves of `--moves` if there are any.
pub fn with_moves(
    solver: Solver,
    moves: Option<&str>,
    options: &Options,
    size: Size,
) -> Result<Solver> {
    let Some(text) = moves else { return Ok(solver) };
    let set = MoveSet::parse_as(text, size, options.notation_in())
        .map_err(|error| Error::new(error.kind(), format!("in --moves, {error}")))?;
    Ok(solver.moves(set))
}

pub fn is_zone_file(text: &str) -> bool {
    Path::new(text).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// Reads a preset, a list of pieces, or a file whose name ends in `.toml`.
pub fn read_zone(text: &str, size: Option<Size>) -> Result<Zone> {
    if !is_zone_file(text) {
        return Zone::parse(text, size.unwrap_or(Size::THREE));
    }
    let settings = read_text(text.as_ref(), &Cancel::new())?;
    Zone::from_toml(&settings, size)
        .map_err(|error| Error::new(error.kind(), format!("{text}: {error}")))
}
