//! Permutations as lists of where each point goes.

pub(super) type Images = Vec<u16>;

pub(crate) fn then(first: &[u16], second: &[u16]) -> Images {
    first.iter().map(|&point| second[usize::from(point)]).collect()
}

pub(crate) fn inverse(images: &[u16]) -> Images {
    let mut back = images.to_vec();
    for (&to, from) in images.iter().zip(0..) {
        back[usize::from(to)] = from;
    }
    back
}

/// The cycles of a permutation that move something, each in the order of its images.
#[cfg(feature = "requests")]
pub(crate) fn cycles(images: &[u16]) -> Vec<Vec<u16>> {
    let mut is_left = vec![true; images.len()];
    let cycle = |first: u16| {
        let round = std::iter::successors(Some(first), |&point| Some(images[usize::from(point)]));
        round.take_while(|&point| std::mem::take(&mut is_left[usize::from(point)])).collect()
    };
    (0..images.len() as u16).map(cycle).filter(|cycle: &Vec<u16>| cycle.len() > 1).collect()
}

#[cfg(feature = "requests")]
pub(crate) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The order of the permutation with these cycles, unless it overflows.
#[cfg(feature = "requests")]
pub(crate) fn order_of(cycles: &[Vec<u16>]) -> Option<usize> {
    cycles
        .iter()
        .try_fold(1, |order, cycle| (order / gcd(order, cycle.len())).checked_mul(cycle.len()))
}
