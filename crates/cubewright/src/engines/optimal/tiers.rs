//! The sizes of pruning table, and what each must hold.
//!
//! Every table gives the distance to a subgroup that holds the turns of U and D: all pieces
//! oriented, the E slice's edges in that slice, and for the larger ones something more.

use crate::cube::Metric;
use crate::engines::cubies::{FLIPS, SLICES};

/// How far a table tells two halves of a set of pieces apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halves {
    Mixed,
    /// Each half is together, on either side.
    Apart,
    Home,
}

use Halves::{Apart, Home, Mixed};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Tier {
    /// The corners of U and those of D.
    pub corners: Halves,
    /// The two diagonals of the E slice.
    pub edges: Halves,
    /// For htm and qtm, how many cosets are at each distance, up to the greatest that the table
    /// tells apart. A build must find the same counts.
    counts: [&'static [u64]; 2],
}

/// How many of the tiers the processor uses. The last is for a GPU alone.
pub(super) const CPU_TIERS: usize = 5;

#[rustfmt::skip]
pub(super) static TIERS: [Tier; 6] = [
    Tier { corners: Mixed, edges: Mixed, counts: [
        &[1, 4, 50, 592, 7156, 87236, 1043817, 12070278, 124946368, 821605960],
        &[1, 4, 34, 312, 2772, 24996, 225949, 2017078, 17554890, 139132730, 758147361, 1182378518],
    ] },
    Tier { corners: Mixed, edges: Home, counts: [
        &[1, 12, 121, 1500, 18172, 224860, 2745076, 32555746, 359494348, 2982087748, 8338792738],
        &[1, 8, 76, 664, 6025, 55224, 503834, 4564460, 40725326, 345553140, 2399503527, 7578643170],
    ] },
    Tier { corners: Apart, edges: Mixed, counts: [
        &[1, 10, 110, 1297, 15889, 198688, 2480574, 30716745, 371567886, 4106964984, 29532504750,
          42220855966],
        &[1, 8, 70, 640, 5826, 53512, 492571, 4512998, 41136928, 369145092, 3121790311,
          20223346706, 46007533079],
    ] },
    Tier { corners: Home, edges: Mixed, counts: [
        &[1, 12, 133, 1602, 19518, 244892, 3080590, 38441460, 470328584, 5368215656, 44357827016,
          96779083572],
        &[1, 8, 76, 680, 6213, 57456, 531162, 4890384, 44865740, 406982748, 3551010787,
          26016320198, 89443882429],
    ] },
    Tier { corners: Home, edges: Apart, counts: [
        &[1, 12, 141, 1720, 21334, 269302, 3413694, 43066952, 535987448, 6401866068, 64389195262,
          285375678294],
        &[1, 8, 76, 688, 6285, 58168, 538978, 4976264, 45815108, 418730188, 3748959683,
          30928425710, 175874447665],
    ] },
    Tier { corners: Home, edges: Home, counts: [
        &[1, 12, 145, 1792, 22090, 279132, 3538054, 44697636, 558097866, 6739297352, 71573831246,
          432319609390],
        &[1, 8, 76, 688, 6309, 58360, 540722, 4993012, 45975854, 420384580, 3772259661,
          31631651632, 203439048731, 533099426370],
    ] },
];

impl Tier {
    /// How many classes its corners fall into under the 16 symmetries that keep the U-D axis.
    pub fn classes(&self) -> usize {
        [168, 5_112, 9_930][self.corners as usize]
    }

    /// How many ways its edges can be placed.
    pub fn rows(&self) -> usize {
        SLICES * [1, 3, 6][self.edges as usize]
    }

    /// There are 2 bits for each class, row and flip.
    pub fn bytes(&self) -> u64 {
        (self.classes() * self.rows()) as u64 * (FLIPS / 4) as u64
    }

    pub fn counts(&self, metric: Metric) -> &'static [u64] {
        self.counts[usize::from(metric.counts_quarters())]
    }

    /// Entry 0 is any distance up to this. Entries 1 and 2 are that much more, and 3 is the rest.
    pub fn base(&self, metric: Metric) -> u8 {
        self.counts(metric).len() as u8 - 3
    }

    pub fn name(&self, metric: Metric) -> String {
        format!("3x3x3-{metric}-optimal-{}m.v1", self.bytes().div_ceil(1 << 20))
    }
}
