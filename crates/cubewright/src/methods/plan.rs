//! Every order in which a method's stages can be done, with the tables that each needs.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::goal::Goal;
use super::recipe::Task;
use super::routes::Routes;
use super::stickers::{LAYOUT, Stickers};
use super::walks::Walks;
use crate::error::{Result, refuse};
use crate::work::Work;

const MOST_SITUATIONS: usize = 2000;

pub(super) struct Plan {
    pub tasks: Vec<Task>,
    /// The name of each step of a solve. A task for slots takes one step for each.
    pub names: Vec<String>,
    /// What can be done next, for each set of things that may have been solved. The first is the start.
    pub situations: Vec<Vec<Choice>>,
    pub jobs: Vec<Job>,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// The side on which it is done, or `None` if it is the same on all.
    pub side: Option<u8>,
    pub job: usize,
    /// The situation after it.
    pub next: usize,
}

/// A task, with what it must leave solved as that is seen from its side.
pub(super) struct Job {
    pub task: usize,
    /// It is done when any of these is met.
    pub goals: Vec<Goal>,
    /// The stickers that it solves.
    pub focus: u64,
    way: OnceLock<Way>,
}

pub(super) enum Way {
    Walks(Walks),
    Routes(Routes),
}

impl Job {
    pub fn is_done(&self, cube: &Stickers) -> bool {
        self.goals.iter().any(|goal| goal.is_met(cube))
    }

    /// Its table, which [`Plan::prepare`] has built.
    pub fn way(&self) -> &Way {
        self.way.get().expect("the plan was prepared")
    }
}

impl Plan {
    pub fn new(tasks: Vec<Task>) -> Result<Self> {
        let steps: Vec<usize> = (0..tasks.len())
            .flat_map(|task| std::iter::repeat_n(task, tasks[task].slots.unwrap_or(1).into()))
            .collect();
        let name = |step: usize| {
            let name = &tasks[steps[step]].name;
            let count = |steps: &[usize]| steps.iter().filter(|&&k| tasks[k].name == *name).count();
            match count(&steps) {
                1 => name.clone(),
                _ => format!("{name} {}", count(&steps[..=step])),
            }
        };
        let names = (0..steps.len()).map(name).collect();
        let mut plan = Self { tasks, names, situations: Vec::new(), jobs: Vec::new() };
        let (mut level, mut jobs) = (vec![Goal::none()], HashMap::new());
        for task in steps {
            level = plan.add_step(task, &level, &mut jobs)?;
        }
        let is_solved = |goal: &Goal| LAYOUT.pieces().flatten().all(|&k| goal.allowed[k] == 1 << k);
        if !level.iter().all(is_solved) || plan.tasks.last().is_some_and(|t| t.modulo.len() > 1) {
            refuse!(Usage, "the method's stages leave some of the cube unsolved");
        }
        plan.situations.extend(level.iter().map(|_| Vec::new()));
        Ok(plan)
    }

    /// Adds a situation for each of the goals that may have been met, and gives those after it.
    fn add_step(
        &mut self,
        number: usize,
        level: &[Goal],
        jobs: &mut HashMap<(usize, Goal), usize>,
    ) -> Result<Vec<Goal>> {
        let (task, first) = (&self.tasks[number], self.situations.len() + level.len());
        let is_round = |goal: &Goal| goal.rotated(Stickers::y(1)) == *goal;
        let mut after: Vec<Goal> = Vec::new();
        for kept in level {
            let mut choices = Vec::new();
            for side in 0..if task.slots.is_some() { 4 } else { 1 } {
                let seen = kept.rotated(Stickers::y(side));
                let (goal, focus) = (seen.and(&task.goal), task.goal.beyond(&seen));
                if task.needs.beyond(&seen) != 0 || (focus == 0 && task.slots.is_some()) {
                    continue;
                }
                let next = goal.rotated(Stickers::y(4 - side));
                let known = after.iter().position(|other| *other == next).unwrap_or(after.len());
                after.extend((known == after.len()).then_some(next));
                let side = (!is_round(&seen) || !is_round(&goal)).then_some(side);
                let job = *jobs.entry((number, seen)).or_insert_with(|| {
                    let goals = task.modulo.iter().map(|effect| goal.moved(effect)).collect();
                    self.jobs.push(Job { task: number, goals, focus, way: OnceLock::new() });
                    self.jobs.len() - 1
                });
                choices.push(Choice { side, job, next: first + known });
            }
            self.situations.push(choices);
        }
        if after.is_empty() {
            refuse!(
                Usage,
                "stage {:?} has no slot left, or none that has what it needs",
                task.name
            );
        }
        if first + after.len() > MOST_SITUATIONS {
            refuse!(Limit, "the method's slots can be filled in too many orders");
        }
        Ok(after)
    }

    /// Builds the tables, unless that has been done.
    pub fn prepare(&self, work: &Work) -> Result<()> {
        for job in self.jobs.iter().filter(|job| job.way.get().is_none()) {
            work.check()?;
            let task = &self.tasks[job.task];
            if task.turns.is_some() {
                job.way.get_or_init(|| Way::Walks(Walks::new(task, &job.goals, job.focus)));
            } else {
                let routes = Routes::new(task, &job.goals[0], job.focus, work)?;
                job.way.get_or_init(|| Way::Routes(routes));
            }
        }
        Ok(())
    }

    /// How many steps a cube has behind it already.
    pub fn progress(&self, cube: &Stickers) -> usize {
        let is_done = |choice: &&Choice| {
            self.jobs[choice.job].is_done(&cube.rotated(Stickers::y(choice.side.unwrap_or(0))))
        };
        let (mut situation, mut steps) = (0, 0);
        while let Some(choice) = self.situations[situation].iter().find(is_done) {
            (situation, steps) = (choice.next, steps + 1);
        }
        steps
    }

    /// Whether the method starts alike whichever face is in front.
    pub fn is_round(&self) -> bool {
        self.situations[0].iter().all(|choice| choice.side.is_none())
    }
}
