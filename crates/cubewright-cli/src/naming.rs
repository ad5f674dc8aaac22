//! The options that say which orbit is meant, and how its stickers are named.

use clap::Args;
use cubewright::orbits::{Namer, Naming, Orbit};
use cubewright::{Result, Size};

#[derive(Args)]
pub struct Names {
    /// The orbit: its number as `orbits` lists it, or a kind such as corners; 0 is the true centres
    #[arg(long, value_name = "K")]
    orbit: Option<String>,

    /// How stickers are named: letter, number, speffz, piece, address, index or fruldb
    /// [default: told by their look, and printed as letters]
    #[arg(long, value_name = "NAMING")]
    names: Option<Naming>,
}

impl Names {
    /// The orbit, if one was given. The inner `None` is the true centres.
    pub fn orbit(&self, size: Size) -> Result<Option<Option<Orbit>>> {
        self.orbit.as_deref().map(|text| Namer::new(size).orbit(text)).transpose()
    }

    pub fn namer(&self, size: Size) -> Result<Namer> {
        let namer = self.orbit(size)?.into_iter().fold(Namer::new(size), Namer::within);
        Ok(self.names.into_iter().fold(namer, Namer::naming))
    }

    pub fn naming(&self) -> Naming {
        self.names.unwrap_or_default()
    }
}

pub fn number(orbit: Option<Orbit>) -> usize {
    orbit.map_or(0, Orbit::number)
}

pub fn kind(orbit: Option<Orbit>) -> &'static str {
    orbit.map_or("true-centre", |orbit| orbit.kind().name())
}
