//! The part of a method's file that reduces a big cube.

use std::sync::OnceLock;

use serde::Deserialize;

use super::super::layers::model;
use super::super::recipe::{LONGEST, MOST_STAGES};
use super::centres;
use super::edges::{EdgeForm, Pairing};
use crate::cube::{Alg, Face, Size};
use crate::error::{Error, Result, refuse};

/// The most forms of all the techniques together.
const MOST_FORMS: usize = 48;

/// A stage of the reduction, as it is written.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in super::super) struct ReduceEntry {
    name: String,
    goal: String,
    techniques: Vec<String>,
}

/// One thing to learn, as it is written: an algorithm in its forms, and the sentence for its use.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in super::super) struct TechniqueEntry {
    name: String,
    #[serde(default)]
    about: String,
    forms: Vec<String>,
}

pub(super) struct ReduceSpec {
    pub name: String,
    /// The centre that it builds, or `None` if it joins edges.
    pub centre: Option<Face>,
    pub techniques: Vec<usize>,
}

/// A technique, read as one for centres, for edges or for both, as the stages use it.
pub(super) struct Technique {
    pub name: String,
    pub about: String,
    pub centre_forms: Vec<Alg>,
    /// On the 4×4×4 and on the 5×5×5.
    edge_forms: [Vec<EdgeForm>; 2],
    pairings: [OnceLock<Vec<Pairing>>; 2],
}

impl Technique {
    /// Its forms on a model, and the ways to set them up.
    pub fn pairings(&self, model: Size) -> (&[EdgeForm], &[Pairing]) {
        let (forms, pairings) =
            (&self.edge_forms[model.get() - 4], &self.pairings[model.get() - 4]);
        (forms, pairings.get_or_init(|| Pairing::all(forms, model)))
    }

    /// Reads the forms, unless an earlier stage has.
    fn read(&mut self, forms: &[String], is_for_centres: bool) -> Result<()> {
        let read = if is_for_centres { self.centre_forms.len() } else { self.edge_forms[0].len() };
        for text in &forms[read..] {
            if Alg::parse_short(text, model(6))?.moves().len() > LONGEST {
                refuse!(Limit, "an algorithm has more than {LONGEST} moves");
            }
            if is_for_centres {
                self.centre_forms.push(centres::parse(text)?);
            } else {
                self.edge_forms[0].push(EdgeForm::parse(text, model(4))?);
                self.edge_forms[1].push(EdgeForm::parse(text, model(5))?);
            }
        }
        Ok(())
    }
}

/// The stages that reduce a big cube to a 3×3×3: first those for centres, then those for edges.
pub(in super::super) struct Reduction {
    pub(super) specs: Vec<ReduceSpec>,
    pub(super) techniques: Vec<Technique>,
}

impl Reduction {
    pub fn new(stages: &[ReduceEntry], entries: &[TechniqueEntry]) -> Result<Self> {
        let forms: usize = entries.iter().map(|entry| entry.forms.len()).sum();
        if stages.len() > MOST_STAGES || forms > MOST_FORMS {
            refuse!(Limit, "a reduction has at most {MOST_STAGES} stages and {MOST_FORMS} forms");
        }
        let mut all = Self { specs: Vec::new(), techniques: Vec::new() };
        for stage in stages {
            let within = |error: Error| error.within(format_args!("in stage {:?}, ", stage.name));
            all.add(stage, entries).map_err(within)?;
        }
        let builds = |centre| all.specs.iter().any(|spec| spec.centre == centre);
        let centres = Face::ALL.into_iter().filter(|&face| builds(Some(face))).count();
        if centres < 5 || !builds(None) {
            refuse!(Usage, "above size 3, a method needs stages to reduce 5 centres and the edges");
        }
        Ok(all)
    }

    fn add(&mut self, stage: &ReduceEntry, entries: &[TechniqueEntry]) -> Result<()> {
        let centre = stage.goal.parse().ok().and_then(Face::from_letter);
        if centre.is_none() && stage.goal != "edges" {
            refuse!(Usage, "the goal must be edges, or the letter of a centre, such as D");
        }
        if centre.is_some() && self.specs.last().is_some_and(|last| last.centre.is_none()) {
            refuse!(Usage, "a centre must come before the edges");
        }
        let mut techniques = Vec::new();
        for name in &stage.techniques {
            let Some(entry) = entries.iter().find(|entry| entry.name == *name) else {
                refuse!(Usage, "there is no technique {name:?}");
            };
            let known = self.techniques.iter().position(|own| own.name == *name);
            let number = known.unwrap_or(self.techniques.len());
            if known.is_none() {
                let (centre_forms, edge_forms, pairings) = Default::default();
                let (name, about) = (name.clone(), entry.about.clone());
                self.techniques.push(Technique { name, about, centre_forms, edge_forms, pairings });
            }
            self.techniques[number].read(&entry.forms, centre.is_some())?;
            techniques.extend((!techniques.contains(&number)).then_some(number));
        }
        self.specs.push(ReduceSpec { name: stage.name.clone(), centre, techniques });
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.specs.iter().map(|spec| &spec.name[..])
    }
}
