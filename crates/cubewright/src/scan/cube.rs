//! From the readings of six faces to a cube: weighs the ways to explain them, and lists the doubts.

use super::arrangement::{self, Arranged};
use super::fit::{self, Laws};
use super::light::{self, Light};
use super::{Reading, least};
use crate::cube::{Size, Sticker, listed, relay};
use crate::error::{Result, refuse};

/// Costs are minus the logarithms of likelihoods. A sticker is doubtful if a cube in which it differs
/// costs less than this more.
const DOUBT: f32 = 6.0;
/// What it costs to suppose that the faces came in another order or rotation, that the cube was put
/// together wrongly, and that no cube has these colours.
const REARRANGED: f32 = 9.0;
const REASSEMBLED: f32 = 16.0;
const IMPOSSIBLE: f32 = 30.0;
/// Two arrangements whose costs differ by less than this cannot be told apart.
const TIE: f32 = 3.0;
/// The most rounds of assigning colours and refitting the light.
const ROUNDS: usize = 8;

/// A cube as it was seen, which need not be legal.
pub(crate) struct Scan {
    /// A colour's letter for each sticker, in URFDLB order.
    pub colours: String,
    /// The stickers that a person should check.
    pub doubtful: Vec<usize>,
    /// Whether the faces had to be put in another order, or turned.
    pub is_rearranged: bool,
}

impl Scan {
    /// A sentence on the doubtful stickers.
    pub fn doubts(&self, size: Size) -> String {
        let told = |&k: &usize| {
            format!("{} is {}", Sticker::from_index(size, k).name(size), &self.colours[k..=k])
        };
        format!("some stickers are doubtful: check that {}", listed(self.doubtful.iter().map(told)))
    }
}

/// A way to explain the readings.
#[derive(Clone)]
struct Account<'a> {
    light: Light<'a>,
    /// The colour of each reading, and the reading of each sticker.
    colours: Vec<u8>,
    sources: Vec<usize>,
    /// The laws that it keeps, if it is made of real pieces.
    laws: Option<Laws>,
    cost: f32,
}

impl<'a> Account<'a> {
    /// What each colour costs for each sticker.
    fn costs(&self) -> Vec<[f32; 6]> {
        let costs = self.light.costs();
        self.sources.iter().map(|&k| costs[k]).collect()
    }

    /// Assigns colours under some laws and refits the light, by turns, until the colours settle.
    fn settled(&self, size: Size, laws: Option<Laws>, surcharge: f32) -> Self {
        let mut own = Self { laws, ..self.clone() };
        for round in 0..ROUNDS {
            let (costs, before) = (own.costs(), own.colours.clone());
            let colours = match laws {
                Some(laws) => {
                    fit::cheapest(size, &costs, laws, f32::MAX, 0.0).swap_remove(0).colours
                }
                None => fit::balanced(size, &costs),
            };
            for (&source, colour) in own.sources.iter().zip(colours) {
                own.colours[source] = colour;
            }
            own.light.refit(&own.colours);
            if round > 0 && own.colours == before {
                break;
            }
        }
        (0..3).for_each(|_| own.light.refit(&own.colours));
        Self { cost: own.light.cost(&own.colours) + surcharge, ..own }
    }

    /// The letter of each sticker's colour.
    fn pattern(&self) -> Vec<char> {
        let letters = self.light.letters();
        self.sources.iter().map(|&k| letters[usize::from(self.colours[k])]).collect()
    }
}

fn cheapest<'a, 'b>(accounts: &'b [Account<'a>]) -> &'b Account<'a> {
    &accounts[least(accounts.iter().map(|own| own.cost)).unwrap_or(0)]
}

/// The cube that readings of six faces show. `names` are the faces' own, for messages.
pub(crate) fn read(size: Size, readings: &[Reading], names: &[String]) -> Result<Scan> {
    let most = readings.as_flattened().iter().fold(f32::MIN_POSITIVE, |most, &own| own.max(most));
    let readings = Vec::from_iter(readings.iter().map(|own| own.map(|own| own / most)));
    let given = Vec::from_iter(0..readings.len());
    let start = |light| Account {
        light,
        colours: vec![0; given.len()],
        sources: given.clone(),
        laws: None,
        cost: 0.0,
    };
    let starts = Vec::from_iter(Light::guesses(&readings).into_iter().map(start));
    let lawless = Vec::from_iter(starts.iter().map(|own| own.settled(size, None, 0.0)));
    let loose = cheapest(&lawless);
    // A small cube has so few stickers that the light may be misjudged unless the laws help from the start.
    let fresh = starts.iter().filter(|_| size <= Size::THREE);
    let likely = lawless.iter().filter(|own| own.cost < loose.cost + REASSEMBLED);
    let mut accounts =
        Vec::from_iter(fresh.chain(likely).map(|own| own.settled(size, Some(Laws::All), 0.0)));
    let mut rivals = 0;
    if cheapest(&accounts).cost > loose.cost + TIE {
        accounts.push(loose.settled(size, Some(Laws::PiecesOnly), REASSEMBLED));
        let costs = loose.costs();
        let least = loose.colours.iter().zip(&costs).map(|(&own, all)| all[usize::from(own)]).sum();
        let found = arrangement::search(size, &costs, [least, least + IMPOSSIBLE], TIE);
        rivals = found.len();
        for Arranged { sources, .. } in found.into_iter().take(1) {
            accounts.push(Account { sources, ..loose.clone() }.settled(
                size,
                Some(Laws::All),
                REARRANGED,
            ));
        }
    }
    let best = cheapest(&accounts);
    let is_rearranged = best.sources != given;
    if std::env::var("SCAN_DEBUG").is_ok() {
        eprintln!(
            "{:?} {:?} rivals {rivals} {}",
            lawless.iter().map(|a| a.cost).collect::<Vec<_>>(),
            accounts.iter().map(|a| a.cost).collect::<Vec<_>>(),
            best.light.debug()
        );
    }
    let (costs, pattern) = (best.costs(), best.pattern());
    let excess = |k: usize| costs[k][usize::from(best.colours[best.sources[k]])];
    // Two faces of a cube may look alike, but then nothing else is amiss.
    let is_strained = best.cost > loose.cost + REASSEMBLED + TIE || (0..costs.len()).any(|k| excess(k) > DOUBT);
    if let Some([a, b]) = twins(size, &readings).filter(|_| is_strained) {
        refuse!(State, "{} and {} show the same face", names[a], names[b]);
    } else if best.cost > loose.cost + IMPOSSIBLE {
        return Ok(Scan {
            colours: String::from_iter(loose.pattern()),
            doubtful: Vec::new(),
            is_rearranged: false,
        });
    } else if is_rearranged && rivals > 1 {
        let advice = "give the faces in URFDLB order, each upright as on the net";
        refuse!(
            State,
            "the faces make no cube as they are, and several in other orders or rotations: {advice}"
        );
    }
    let mut differs = vec![false; pattern.len()];
    if best.laws == Some(Laws::All) {
        differs = fit::uncertain(
            size,
            &costs,
            &fit::cheapest(size, &costs, Laws::All, f32::MAX, DOUBT),
            DOUBT,
        );
    }
    for other in accounts.iter().filter(|own| own.cost < best.cost + DOUBT).map(Account::pattern) {
        (0..pattern.len()).for_each(|k| differs[k] |= other[k] != pattern[k]);
    }
    // The laws may have overruled a sticker that was plainly of another colour.
    let strays = best.light.strays(&best.colours);
    let is_doubtful = |&k: &usize| differs[k] || excess(k) > DOUBT || strays[best.sources[k]];
    let doubtful = Vec::from_iter((0..pattern.len()).filter(is_doubtful));
    if 2 * doubtful.len() > pattern.len() {
        refuse!(State, "the six colours cannot be told apart: try again in better light");
    }
    Ok(Scan { colours: String::from_iter(pattern), doubtful, is_rearranged })
}

/// The two faces that look most alike in some rotation, if they could be one face under two lights.
fn twins(size: Size, readings: &[Reading]) -> Option<[usize; 2]> {
    let (area, mut turned, mut pairs) = (size.area(), readings.to_vec(), Vec::new());
    for quarters in 0..4 {
        relay(size, readings, [0, 1, 2, 3, 4, 5], [quarters; 6], &mut turned);
        for [a, b] in (0..6).flat_map(|b| (0..b).map(move |a| [a, b])) {
            pairs.push((
                light::unlikeness(&readings[a * area..][..area], &turned[b * area..][..area]),
                [a, b],
            ));
        }
    }
    let (unlikeness, pair) = pairs[least(pairs.iter().map(|own| own.0))?];
    (unlikeness < 1.0).then_some(pair)
}
