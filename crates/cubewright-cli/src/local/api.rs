use clap::{Args, ValueEnum};

use crate::options::Session;
use crate::serve::openapi;
use crate::status::{Outcome, Status};

/// Describe every request and its answers, for programs that call the HTTP API
#[derive(Args)]
#[command(after_help = "Examples:
  cubewright api typescript -o cubewright.d.ts")]
pub struct Api {
    /// The form of the description
    language: Language,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Openapi,
    Typescript,
}

impl Api {
    pub fn run(self, session: &Session) -> Outcome {
        let text = match self.language {
            Language::Openapi => format!("{:#}\n", openapi::document()),
            Language::Typescript => cubewright::request::typescript(),
        };
        session.output()?.save(text.as_bytes()).map(|()| Status::Done)
    }
}
