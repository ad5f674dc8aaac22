//! Picks the best of a level's candidates in one pass, given how many have each score.

/// Keeps every score under a bar, and an even share of those at it.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
    pub bar: u16,
    /// Of the candidates at the bar, `room` in every `tied` are kept.
    room: usize,
    tied: usize,
    credit: usize,
}

impl Sieve {
    /// Keeps about `room` candidates, and none with a score beyond the histogram.
    pub fn new(histogram: &[u32], mut room: usize) -> Self {
        for (bar, tied) in (0..).zip(histogram.iter().map(|&tied| tied as usize)) {
            if tied >= room {
                return Self { bar, room, tied, credit: tied.saturating_sub(1) };
            }
            room -= tied;
        }
        Self { bar: histogram.len() as u16 - 1, room: 1, tied: 1, credit: 0 }
    }

    /// Whether to keep the next candidate, which has this score.
    #[inline(always)]
    pub fn keeps(&mut self, score: u16) -> bool {
        if score != self.bar {
            return score < self.bar;
        }
        self.credit += self.room;
        let is_kept = self.credit >= self.tied;
        self.credit -= if is_kept { self.tied } else { 0 };
        is_kept
    }
}
