//! The options that say in which style a cube is solved, and how its solution is shown.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use clap::Args;
use cubewright::style::{Method, TurnCosts};
use cubewright::{Cube, Error, Result, Solution, Solver, State};
use serde::Serialize;

use super::Context;
use crate::output;
use crate::text::read_text;

#[derive(Args)]
pub struct Style {
    /// Solve the 3x3x3 as a person would: beginner, keyhole, cfop, roux, zz, or a method's .toml file
    #[arg(long)]
    method: Option<String>,

    /// The colour that a method starts on; bottom; or any, for the best [default: white, unless
    /// the solve has been begun on another]
    #[arg(long, value_name = "COLOUR", requires = "method")]
    cross: Option<String>,

    /// Your own algorithms for F2L, OLL and PLL, as text or CSV; it may be given more than once
    #[arg(long, value_name = "FILE", requires = "method")]
    sheet: Vec<PathBuf>,

    /// Minimise what the turns of the 3x3x3 cost a robot, as this TOML file gives it
    #[arg(long, value_name = "FILE", conflicts_with = "method")]
    costs: Option<PathBuf>,
}

impl Style {
    /// The solver, with the method or the costs if there are any.
    pub fn solver(&self, context: &Context, solver: Solver) -> Result<Solver> {
        if let Some(path) = &self.costs {
            return Ok(solver.costs(read(context, path, TurnCosts::from_toml)?));
        }
        let Some(name) = &self.method else { return Ok(solver) };
        let mut method = match name.to_ascii_lowercase().ends_with(".toml") {
            true => read(context, name.as_ref(), Method::from_toml)?,
            false => name.parse()?,
        };
        if let Some(colour) = &self.cross {
            method = method.cross(colour)?;
        }
        for path in &self.sheet {
            method = read(context, path, |text| method.sheet(text))?;
        }
        Ok(solver.method(method.scheme(context.options.scheme.unwrap_or_default())))
    }
}

/// What `parse` makes of a file's text. Its errors name the file.
fn read<T>(context: &Context, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse(&read_text(path, &context.cancel)?)
        .map_err(|error| Error::new(error.kind(), format!("{}: {error}", path.display())))
}

#[derive(Args)]
pub struct Showing {
    /// Print a line for each stage, with a // comment on what it does
    #[arg(long)]
    explain: bool,

    /// Add a link that plays the solution in Twizzle, as a // comment
    #[arg(long)]
    link: bool,
}

/// A solution in JSON. A random cube's has the state too.
#[derive(Serialize)]
struct Record<'a, S> {
    #[serde(flatten)]
    solution: S,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'a State>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

impl Showing {
    /// What is printed for a solution.
    pub fn text(
        &self,
        context: &Context,
        solver: &Solver,
        (cube, is_random): (&Cube, bool),
        solution: Solution,
    ) -> Result<Box<dyn Display + Send>> {
        let notation = cube.adapt(context.options.notation_out());
        let explanation = self.explain.then(|| solution.explained(notation));
        let link = self.link.then(|| solver.link(cube, &solution)).transpose()?;
        let link = link.map(|link| link.to_string());
        if context.options.json {
            let (solution, state) = (solution.written(notation), is_random.then(|| cube.state()));
            return Ok(Box::new(output::json(&Record { solution, state, explanation, link })));
        }
        Ok(Box::new(fmt::from_fn(move |f| {
            let gap = match &explanation {
                Some(text) => f.write_str(text).map(|()| "\n")?,
                None if solution.alg().is_empty() => "",
                None => solution.written(notation).fmt(f).map(|()| " ")?,
            };
            link.iter().try_for_each(|link| write!(f, "{gap}// {link}"))
        })))
    }
}
