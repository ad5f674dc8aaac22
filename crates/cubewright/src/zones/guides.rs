//! Chooses the zones whose distances bound a search.
//!
//! A zone's distances grow with the logarithm of its size, nearly whichever pieces it has. What
//! counts is that the zones differ, so each takes up the pieces where the one before stopped.

use super::Aim;
use super::factor::Detail;
use super::index::Plan;

/// The most zones that guide one search.
pub(super) const MOST_GUIDES: usize = 4;

/// Different zones of at most `size` states each.
pub(super) fn plans(aim: &Aim, size: f64) -> Vec<Plan> {
    // For each track, the classes that can move, the rarest first; and the next to be taken up.
    let mut queues: Vec<(usize, Vec<usize>)> = Vec::new();
    for (number, track) in aim.tracks.iter().enumerate().take(16) {
        let mut classes: Vec<usize> = (0..track.classes.len()).collect();
        let can_move = |&class: &usize| {
            let mut plan = Plan::uniform(aim, Detail::Hidden);
            plan.0[number][class] = Detail::Whole;
            plan.size(aim) > 1.0
        };
        classes.retain(can_move);
        classes.sort_by_key(|&class| track.classes[class].count);
        queues.push((number, classes));
    }
    // The true centres are few, and say little alone.
    queues.sort_by_key(|(number, classes)| {
        (aim.tracks[*number].motion.is_true_centres, classes.len())
    });

    let mut plans: Vec<Plan> = Vec::new();
    for guide in 0..MOST_GUIDES {
        let mut plan = Plan::uniform(aim, Detail::Hidden);
        let mut widen = |track: usize, classes: &[usize], detail| {
            let mut wider = plan.clone();
            classes.iter().for_each(|&class| wider.0[track][class] = detail);
            (wider.size(aim) <= size).then(|| plan = wider).is_some()
        };
        if guide == 0 {
            queues.iter().for_each(|(track, classes)| _ = widen(*track, classes, Detail::Twist));
        }
        for (track, classes) in &mut queues {
            let taken =
                classes.iter().take_while(|&&class| widen(*track, &[class], Detail::Whole)).count();
            classes.rotate_left(taken);
        }
        let first = usize::from(!queues.is_empty());
        queues.rotate_left(first);
        if plan.size(aim) > 1.0 && !plans.contains(&plan) {
            plans.push(plan);
        }
    }
    plans
}
