//! Links to Twizzle and alg.cubing.net, read and made offline.

use std::fmt;

use crate::cube::{Alg, Size};
use crate::error::{Result, refuse};

/// The sites whose links are read, and whether each writes `_` for a space and `-` for a prime.
const SITES: [(&str, bool); 3] =
    [("twizzle.net", false), ("alg.cubing.net", true), ("cubedb.net", true)];

/// A link that plays moves in Twizzle. It prints as the URL, which [`Alg::parse`] reads back as the
/// setup and then the moves.
///
/// ```
/// use cubewright::text::Link;
/// use cubewright::{Alg, Size};
///
/// let scramble = Alg::parse("R U2", Size::THREE)?;
/// let link = Link::new(&scramble.inverse()).setup(&scramble)?;
/// assert_eq!(link.to_string(), "https://alpha.twizzle.net/edit/?setup-alg=R+U2&alg=U2+R%27");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub(super) size: Size,
    pub(super) setup: String,
    pub(super) moves: String,
    /// Whether the setup is where the moves end, and not where they start.
    pub(super) is_anchored_at_end: bool,
}

impl Link {
    /// A link that plays these moves from solved.
    pub fn new(moves: &Alg) -> Self {
        let (size, moves) = (moves.size(), moves.to_string());
        Self { size, setup: String::new(), moves, is_anchored_at_end: false }
    }

    /// Starts from the cube that these moves make. They must be for the same size.
    pub fn setup(self, setup: &Alg) -> Result<Self> {
        self.size.expect(setup.size(), "the setup")?;
        Ok(Self { setup: setup.to_string(), ..self })
    }

    /// Shows this text for the moves: the same moves in SiGN, in lines with `//` comments.
    pub fn commented(self, text: impl Into<String>) -> Self {
        Self { moves: text.into(), ..self }
    }

    /// Reads a text that is a link, and gives `None` for any other.
    pub(super) fn read(text: &str) -> Option<Result<Self>> {
        let url = text.trim().trim_matches(['<', '>', '"']);
        let bare = url.strip_prefix("https://").or(url.strip_prefix("http://"));
        let address = bare.unwrap_or(url);
        let host = &address[..address.bytes().take(64).position(|b| b == b'/' || b == b'?')?];
        let site = SITES.iter().find(|site| host.ends_with(site.0) && !host.contains([' ', '\n']));
        (bare.is_some() || site.is_some()).then(|| match site {
            None => {
                refuse!(Notation, "only links to Twizzle and alg.cubing.net are read, not {host:?}")
            }
            Some(_) if url.contains('\n') => {
                refuse!(Notation, "a link must stand alone, on one line")
            }
            Some(&(_, is_escaped)) => Self::from_query(url, is_escaped),
        })
    }

    fn from_query(url: &str, is_escaped: bool) -> Result<Self> {
        let Some((_, query)) = url.split_once('?') else {
            refuse!(Notation, "the link holds no moves")
        };
        let query = query.split('#').next().unwrap_or(query);
        let mut link = Self::new(&Alg::from_moves(Size::THREE, Vec::new()));
        for (key, value) in form_urlencoded::parse(query.as_bytes()) {
            let moves = || match is_escaped {
                true => value.replace('_', " ").replace('-', "'"),
                false => value.to_string(),
            };
            match key.trim_start_matches("experimental-") {
                "alg" => link.moves = moves(),
                "setup" | "setup-alg" | "scramble" => link.setup = moves(),
                "setup-anchor" => link.is_anchored_at_end = value == "end",
                "type" => link.is_anchored_at_end = value == "alg" || value.ends_with("with-setup"),
                "puzzle" | "puzzle-description" => link.size = size_of(&value)?,
                _ => {}
            }
        }
        Ok(link)
    }
}

/// The size of a puzzle, from its name or from its cuts.
fn size_of(puzzle: &str) -> Result<Size> {
    if puzzle.starts_with(|letter: char| letter.is_ascii_digit()) {
        return puzzle.parse();
    }
    let cuts = puzzle.strip_prefix("c f ").map(|cuts| cuts.split(" f ").map(str::parse::<f64>));
    match cuts.and_then(|cuts| cuts.collect::<Result<Vec<f64>, _>>().ok()) {
        Some(cuts) => Size::new(2 * cuts.len() + usize::from(!cuts.contains(&0.0))),
        None => refuse!(Notation, "the link is for {puzzle:.40}, which is not an NxNxN cube"),
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (n, mut query) = (self.size.get(), form_urlencoded::Serializer::new(String::new()));
        // The editor has the sizes to 7. The explorer has names for more, and cuts for any.
        match n {
            3 => &mut query,
            ..=13 | 20 | 30 | 40 => query.append_pair("puzzle", &self.size.to_string()),
            _ => {
                let cut = |k| format!(" f {}", (n - 2 * k) as f64 / n as f64);
                let cuts: String = (1..=n / 2).map(cut).collect();
                query.append_pair("puzzle-description", &format!("c{cuts}"))
            }
        };
        if !self.setup.is_empty() {
            query.append_pair("setup-alg", &self.setup);
        }
        let page = if n <= 7 { "edit" } else { "explore" };
        let query = query.append_pair("alg", &self.moves).finish();
        write!(f, "https://alpha.twizzle.net/{page}/?{query}")
    }
}
