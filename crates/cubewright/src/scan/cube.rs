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
/// A reading with every channel above this share of the brightest is burnt out.
const BURNT: f32 = 0.9;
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

    /// What each sticker's colour costs, beyond the one that it looks most like.
    fn excesses(&self) -> Vec<f32> {
        let costs = self.light.costs();
        self.sources.iter().map(|&k| costs[k][usize::from(self.colours[k])]).collect()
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

/// The ways to explain some readings.
struct Accounts<'a> {
    /// The best that only has an equal share of each colour. No cube can do much better.
    loose: Account<'a>,
    /// Those that are made of real pieces.
    cubes: Vec<Account<'a>>,
    /// How many cubes the faces make equally well in other orders or rotations.
    arrangements: usize,
}

impl<'a> Accounts<'a> {
    fn of(size: Size, readings: &'a [Reading]) -> Self {
        let start = |light| {
            let (colours, sources) = (vec![0; readings.len()], Vec::from_iter(0..readings.len()));
            Account { light, colours, sources, laws: None, cost: 0.0 }
        };
        let starts = Vec::from_iter(Light::guesses(readings).into_iter().map(start));
        let lawless = Vec::from_iter(starts.iter().map(|own| own.settled(size, None, 0.0)));
        let loose = cheapest(&lawless).clone();
        // A small cube has so few stickers that its light may be misjudged unless the laws help
        // from the start.
        let fresh = starts.iter().filter(|_| size <= Size::THREE);
        let likely = lawless.iter().filter(|own| own.cost < loose.cost + REASSEMBLED);
        let lawful = |own: &Account<'a>| own.settled(size, Some(Laws::All), 0.0);
        let (mut cubes, mut found) = (Vec::from_iter(fresh.chain(likely).map(lawful)), Vec::new());
        if cheapest(&cubes).cost > loose.cost + TIE {
            cubes.push(loose.settled(size, Some(Laws::PiecesOnly), REASSEMBLED));
            let least = loose.excesses().iter().sum();
            found = arrangement::search(size, &loose.costs(), [least, least + IMPOSSIBLE], TIE);
        }
        if let Some(Arranged { sources, .. }) = found.first() {
            let moved = Account { sources: sources.clone(), ..loose.clone() };
            cubes.push(moved.settled(size, Some(Laws::All), REARRANGED));
        }
        Self { loose, cubes, arrangements: found.len() }
    }

    /// The stickers of the best cube that differ in a cube nearly as good, or that look unlike the
    /// colour that it gives them.
    fn doubtful(&self, size: Size, readings: &[Reading]) -> Vec<usize> {
        let best = cheapest(&self.cubes);
        let (pattern, mut costs, excesses) = (best.pattern(), best.costs(), best.excesses());
        // Glare may have burnt out any colour, however well the result passes for white.
        for (own, &source) in costs.iter_mut().zip(&best.sources) {
            if readings[source].iter().all(|&channel| channel > BURNT) {
                *own = own.map(|cost| cost.min(DOUBT / 3.0));
            }
        }
        let fits = fit::cheapest(size, &costs, Laws::All, f32::MAX, DOUBT);
        let open = fit::uncertain(size, &costs, &fits, DOUBT);
        let rivals = self.cubes.iter().filter(|own| own.cost < best.cost + DOUBT);
        let (rivals, strays) =
            (Vec::from_iter(rivals.map(Account::pattern)), best.light.strays(&best.colours));
        let is_doubtful = |&k: &usize| {
            let source = best.sources[k];
            let differs = fits[0].colours[k] != best.colours[source]
                || rivals.iter().any(|own| own[k] != pattern[k]);
            open[k] || differs || excesses[k] > DOUBT || strays[source]
        };
        (0..pattern.len()).filter(is_doubtful).collect()
    }
}

/// The cube that readings of six faces show. `names` are the faces' own, for messages.
pub(crate) fn read(size: Size, readings: &[Reading], names: &[String]) -> Result<Scan> {
    let most = readings.as_flattened().iter().fold(f32::MIN_POSITIVE, |most, &own| own.max(most));
    let readings = Vec::from_iter(readings.iter().map(|own| own.map(|own| own / most)));
    let accounts = Accounts::of(size, &readings);
    let (best, loose) = (cheapest(&accounts.cubes), &accounts.loose);
    let as_seen = |own: &Account| Scan {
        colours: String::from_iter(own.pattern()),
        doubtful: Vec::new(),
        is_rearranged: false,
    };
    // Two faces of a cube may look alike, but then nothing else is amiss.
    let is_strained = best.cost > loose.cost + REASSEMBLED + TIE
        || best.excesses().iter().any(|&own| own > DOUBT);
    if let Some([a, b]) = is_strained.then(|| twins(size, &readings)).flatten() {
        refuse!(State, "{} and {} show the same face", names[a], names[b]);
    } else if best.cost > loose.cost + IMPOSSIBLE {
        return Ok(as_seen(loose));
    } else if best.laws == Some(Laws::PiecesOnly) {
        return Ok(as_seen(best));
    }
    let (doubtful, is_rearranged) =
        (accounts.doubtful(size, &readings), best.sources != loose.sources);
    if 2 * doubtful.len() > readings.len() {
        refuse!(State, "the six colours cannot be told apart: try again in better light");
    } else if is_rearranged && accounts.arrangements > 1 {
        let advice = "give them in URFDLB order, each upright as on the net";
        refuse!(
            State,
            "the faces make several cubes in other orders or rotations, and none as they are: {advice}"
        );
    }
    Ok(Scan { doubtful, is_rearranged, ..as_seen(best) })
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
