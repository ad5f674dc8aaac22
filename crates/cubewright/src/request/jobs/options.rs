//! Groups of options that several jobs take.

use super::effort::RankOptions;
use super::prelude::*;
use crate::cube::{Facelet, Orbit, Target, Zone};
use crate::methods::Method;
use crate::notation::{Cube, Namer, Naming};
use crate::puzzles::{Definition, Goal, PuzzleState};
use crate::robots::{Robot, TurnCosts};

/// The ways to give one cube.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(super) struct CubeOptions {
    /// A scramble, or a state of 6·N² stickers
    #[schemars(extend("x-not-with" = ["scramble", "state", "random"]))]
    pub cube: Option<Words>,
    /// A scramble, whatever it looks like
    #[schemars(extend("x-not-with" = ["state", "random"]))]
    pub scramble: Option<String>,
    /// A state, whatever it looks like
    #[schemars(extend("x-not-with" = ["random"]))]
    pub state: Option<String>,
    /// A uniformly random cube: the first state that scramble gives for the same `seed`
    pub random: bool,
}

impl CubeOptions {
    /// The state of another puzzle, if one is given.
    pub fn of_puzzle(&self, call: &Call, puzzle: &Definition) -> Result<Option<PuzzleState>> {
        let text = |text| super::puzzle::text_for(call, puzzle, text);
        Ok(Some(match (self, call.object("cube")) {
            (_, Some(given)) => puzzle.state_or_scramble(text(given.text()?)?)?,
            (Self { cube: Some(Words(own)), .. }, _) => puzzle.state_or_scramble(text(own)?)?,
            (Self { scramble: Some(own), .. }, _) => {
                puzzle.after(&puzzle.solved(), &puzzle.read(text(own)?)?)?
            }
            (Self { state: Some(own), .. }, _) => puzzle.state(text(own)?)?,
            (Self { random: true, .. }, _) => {
                super::puzzle::random_state(call, puzzle, call.seed()?, 0)?
            }
            _ => return Ok(None),
        }))
    }
}

/// Where a solve or a search ends, and in which moves.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(super) struct GoalOptions {
    /// Reach this instead of solved: moves; a state in the cube's symbols, where ? is any sticker;
    /// a pattern; a preset zone such as cross or dr; or a zone's .toml file
    pub target: Option<Source>,
    /// Solve only these pieces, such as "DF DR orientation(edges)"
    #[schemars(extend("x-not-with" = ["target", "supercube"]))]
    pub zone: Option<Source>,
    /// Accept the target on any side of the cube: a cross of any colour
    any_orientation: bool,
    /// Bring every sticker home and upright; the cube must be given as a scramble
    supercube: bool,
    /// Use only these moves and their multiples, such as "R U" or "U R2 F2"
    pub moves: Option<String>,
}

impl GoalOptions {
    pub fn of_puzzle(&self, call: &Call, puzzle: &Definition) -> Result<Goal> {
        if self.any_orientation || self.supercube {
            refuse!(Usage, "`any_orientation` and `supercube` are for cubes");
        }
        match (&self.zone, call.object("target"), &self.target) {
            (Some(zone), ..) => super::puzzle::zone(puzzle, zone),
            (_, Some(given), _) => puzzle.target(given.text()?),
            (.., Some(own)) => puzzle
                .target(own.text())
                .or_else(|error| puzzle.zone(own.text()).map_err(|_| error)),
            _ => Ok(Goal::from(&puzzle.solved())),
        }
    }

    /// The solver held to the moves, and the target of a cube.
    pub fn of(&self, call: &Call, solver: &Solver, cube: &Cube) -> Result<(Solver, Target)> {
        let size = cube.state().size();
        let target = match (&self.zone, call.object("target"), &self.target) {
            (Some(zone), ..) => read_zone(call, zone, Some(size))?.into(),
            (_, Some(given), _) => given.target(&call.reader(), cube)?,
            (.., Some(source)) => source.read(
                |text| call.reader().target(text, cube),
                |text| Ok(Zone::from_toml(text, Some(size))?.into()),
            )?,
            _ => Target::solved(),
        };
        let target = if self.any_orientation { target.in_any_orientation() } else { target };
        let target = if self.supercube { target.supercube() } else { target };
        Ok((call.with_moves(solver.clone(), self.moves.as_deref(), size)?, target))
    }
}

/// Reads a preset, a list of pieces, or a file.
pub(super) fn read_zone(call: &Call, source: &Source, size: Option<Size>) -> Result<Zone> {
    let zone = source.read(
        |text| Zone::parse(text, size.unwrap_or(Size::THREE)),
        |text| Zone::from_toml(text, size),
    )?;
    call.admit(zone.size()).map(|()| zone)
}

/// In which style a cube is solved.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(super) struct StyleOptions {
    /// Solve as a person would: beginner (from size 2); ortega (2); keyhole, cfop, roux or zz (3);
    /// reduction (from 4); or a method's .toml file
    method: Option<Source>,
    /// The colour that a method starts on; bottom; or any, for the best [default: white, unless
    /// the solve has been begun on another]
    #[schemars(extend("x-needs" = "method"))]
    cross: Option<String>,
    /// Files of your own algorithms for F2L, OLL and PLL, as text or CSV
    #[schemars(extend("x-needs" = "method"))]
    sheet: Vec<TextFile>,
    #[serde(flatten)]
    rank: RankOptions,
    /// Minimise what the turns of the 3x3x3 cost a robot, as this TOML file gives it
    #[schemars(extend("x-not-with" = ["method"]))]
    costs: Option<TextFile>,
    /// Minimise the cost of a robot's actions: mindcuber, cubotino, grippers, or a robot's .toml file
    #[schemars(extend("x-not-with" = ["method", "costs"]))]
    robot: Option<Source>,
    /// How many layers that robot can grip; a bigger cube needs half of its own
    #[schemars(extend("x-needs" = "robot", "minimum" = 1))]
    depth: Option<usize>,
    /// Keep shortening each solution for this long, such as 10ms, 2s or 5m
    time: Option<Time>,
}

impl StyleOptions {
    pub fn is_for_cubes(&self) -> bool {
        self.method.is_some() || self.costs.is_some() || self.robot.is_some()
    }

    pub fn solver(&self, call: &Call) -> Result<Solver> {
        let costs = self.costs.as_ref().map(|file| file.read(TurnCosts::from_toml)).transpose()?;
        if costs.is_some() && costs == TurnCosts::from_toml("").ok() {
            call.note(
                None,
                &["the costs file is empty or changes nothing: every turn costs 1".into()],
            )?;
        }
        let mut solver = call.solver(self.time)?.with(costs, Solver::costs);
        if let Some(source) = &self.robot {
            let robot = source.read(str::parse, Robot::from_toml)?;
            solver = solver.robot(self.depth.into_iter().try_fold(robot, Robot::depth)?);
        }
        let (source, hands) = match (&self.method, self.rank.read()?) {
            (Some(source), hands) => (source, hands),
            (None, Some(_)) => refuse!(Usage, "only a `method` is ranked by effort"),
            (None, None) => return Ok(solver),
        };
        let mut method = source.read(str::parse, Method::from_toml)?;
        method.hands = hands;
        if let Some(colour) = &self.cross {
            method = method.cross(colour)?;
        }
        for file in &self.sheet {
            let notices;
            (method, notices) = file.read(|text| method.noted_sheet(text))?;
            call.note(
                None,
                &Vec::from_iter(notices.iter().map(|own| format!("in a sheet, {own}"))),
            )?;
        }
        Ok(solver.method(method.scheme(call.scheme())))
    }
}

/// Which orbit is meant, and how its stickers are named.
#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct NameOptions {
    /// The orbit: its number in the list of orbits, or a kind such as corners; 0 is the true centres
    orbit: Option<String>,
    /// How stickers are named: letter, number, speffz, piece, address, index or fruldb
    /// [default: told by their look, and written as letters]
    names: Option<Naming>,
}

impl NameOptions {
    /// The orbit, if one was given. The inner `None` is the true centres.
    pub fn orbit(&self, size: Size) -> Result<Option<Option<Orbit>>> {
        self.orbit.as_deref().map(|text| Namer::new(size).orbit(text)).transpose()
    }

    pub fn namer(&self, size: Size) -> Result<Namer> {
        Ok(Namer::new(size).with(self.orbit(size)?, Namer::within).with(self.names, Namer::naming))
    }

    pub fn naming(&self) -> Naming {
        self.names.unwrap_or_default()
    }

    /// The naming for what is said about some cycles: the chosen one, or else the one that they are in.
    pub fn naming_of(&self, cycles: &str, size: Size) -> Result<Naming> {
        let stickers = self.stickers_in(cycles, size)?;
        let fits = |&naming: &Naming| {
            stickers.iter().any(|(word, own)| word.len() > 1 && own.name(naming) == *word)
        };
        Ok(self
            .names
            .or([Naming::Piece, Naming::Address].into_iter().find(fits))
            .unwrap_or_default())
    }

    /// The stickers that some cycles name, in order, each with its name there.
    pub fn stickers_in<'t>(&self, cycles: &'t str, size: Size) -> Result<Vec<(&'t str, Facelet)>> {
        let (mut namer, mut stickers) = (self.namer(size)?, Vec::new());
        for word in
            cycles.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '-')
        {
            let name = word.trim_matches(|letter: char| !letter.is_alphanumeric());
            match namer.orbit(name) {
                Ok(orbit) if word.ends_with(':') => namer = namer.within(orbit),
                _ => stickers.extend(namer.sticker(name).map(|own| (name, own))),
            }
        }
        Ok(stickers)
    }

    /// Some cycles as they were asked for, with the orbit if that was given apart.
    pub fn as_asked(&self, cycles: &str, size: Size) -> Result<String> {
        let orbit = self.orbit(size)?.filter(|_| cycles.trim_start().starts_with('('));
        let orbit = orbit.map(|orbit| format!("{}:", number_and_kind(orbit).0));
        Ok(orbit.unwrap_or_default() + cycles.trim())
    }
}

/// The number and the kind of an orbit, or of the true centres.
pub(super) fn number_and_kind(orbit: Option<Orbit>) -> (usize, &'static str) {
    orbit.map_or((0, "true-centre"), |orbit| (orbit.number(), orbit.kind().name()))
}
