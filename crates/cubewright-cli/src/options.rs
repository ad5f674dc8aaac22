//! The options that mean the same in every command.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use cubewright::text::{ColourScheme, FaceOrder};
use cubewright::{Alg, Metric, Notation, Reader, Result, Scrambler, Size};

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// The cube's size, 1 to 4096 [default: that of a state, else 3]
    #[arg(short = 'n', long, global = true, value_name = "N")]
    pub size: Option<Size>,

    /// What counts as one move: htm, qtm, stm, sstm or ssqtm [default: htm to size 7, stm above]
    #[arg(long, global = true)]
    pub metric: Option<Metric>,

    /// The order in which given states list their faces [default: URFDLB]
    #[arg(long, global = true, value_name = "ORDER")]
    pub faces: Option<FaceOrder>,

    /// The notation of given moves: sign, wca, sse, slice, colour, kaggle, prefix or niss
    /// [default: sign, refusing what could be another]
    #[arg(long, global = true, value_name = "NOTATION")]
    from: Option<Notation>,

    /// The notation of printed moves [default: sign]
    #[arg(long, global = true, value_name = "NOTATION")]
    to: Option<Notation>,

    /// The colours of the faces, in URFDLB order [default: WRGYOB]
    #[arg(long, global = true, value_name = "COLOURS")]
    pub scheme: Option<ColourScheme>,

    /// Make the same random cubes each time
    #[arg(long, global = true, value_name = "S")]
    pub seed: Option<u64>,

    /// How many threads to use [default: all]
    #[arg(long, global = true, value_name = "K")]
    pub threads: Option<NonZeroUsize>,

    /// The most memory for tables; 1GiB buys the large 3x3x3 tables
    #[arg(long, global = true, value_name = "BYTES", value_parser = bytes)]
    pub memory: Option<u64>,

    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    /// Write the results to a file, which appears only when it is complete
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Print no summaries, notices or progress bars
    #[arg(short, long, global = true)]
    pub quiet: bool,

    /// The largest size and the most moves, if the options came from a stranger.
    #[arg(skip)]
    pub limits: Option<(Size, usize)>,
}

pub fn bytes(text: &str) -> Result<u64, String> {
    parse_size::parse_size(text).map_err(|_| "give an amount such as 512MiB or 2GiB".into())
}

impl Options {
    pub fn size_or_default(&self) -> Size {
        self.size.unwrap_or(Size::THREE)
    }

    pub fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// The notation that moves are given in.
    pub fn notation_in(&self) -> Notation {
        self.from.unwrap_or_default().with_scheme(self.scheme.unwrap_or_default())
    }

    /// The notation that moves are printed in.
    pub fn notation_out(&self) -> Notation {
        self.to.unwrap_or_default().with_scheme(self.scheme.unwrap_or_default())
    }

    pub fn read_moves(&self, text: &str, size: Size) -> Result<Alg> {
        self.reader().size(size).algs(text)?.into_alg()
    }

    pub fn write_moves(&self, alg: &Alg) -> String {
        alg.written(self.notation_out()).to_string()
    }

    pub fn reader(&self) -> Reader {
        let mut reader = Reader::new().faces(self.faces.unwrap_or_default());
        if let Some((size, moves)) = self.limits {
            reader = reader.limits(size, moves);
        }
        if self.from.is_some() {
            reader = reader.notation(self.notation_in());
        }
        match self.size {
            Some(size) => reader.size(size),
            None => reader,
        }
    }

    /// Refuses a cube that is larger than the limits allow.
    pub fn admit(&self, size: Size) -> Result<()> {
        self.reader().size(size).algs("").map(drop)
    }

    pub fn scrambler(&self) -> Result<Scrambler> {
        self.scrambler_for(self.size_or_default())
    }

    pub fn scrambler_for(&self, size: Size) -> Result<Scrambler> {
        self.seed.map_or_else(|| Scrambler::new(size), |seed| Ok(Scrambler::seeded(size, seed)))
    }
}
