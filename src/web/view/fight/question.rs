//! A question for the odds calculator, as its page and the rulebook editor both ask it.

use std::collections::BTreeSet;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::rules::Fields;
use crate::rules::fight::FightError;
use crate::rules::fight::calculator::{Calculator, Parameter};
use crate::rules::limits;
use crate::web::locale::Locale;
use crate::web::view::{Explain, Problem};

/// A form's fields, and apart from them each value of the repeatable `with`.
#[derive(Clone, Default)]
pub struct Question {
    pub fields: Fields,
    pub with: BTreeSet<String>,
}

/// The fields of one side, or of the fight's own options.
pub struct FieldGroup<'a> {
    pub legend: String,
    pub parameters: Vec<Parameter<'a>>,
    /// Whether it is for a further foe, who may be left out.
    pub is_spare: bool,
}

/// By hand, because no derived type can take both any key and a repeated one.
impl<'de> Deserialize<'de> for Question {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Question {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a form")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut form: M) -> Result<Self, M::Error> {
        while let Some((name, text)) = form.next_entry::<String, String>()? {
            if name == "with" {
                self.with.extend(Some(text).filter(|id| !id.is_empty()));
            } else {
                self.fields.0.insert(name, text);
            }
        }
        Ok(self)
    }
}

impl Question {
    pub fn has_numbers(&self) -> bool {
        self.fields.0.keys().any(|name| name.contains('.'))
    }

    pub fn holds(&self, id: &str) -> bool {
        self.with.contains(id)
    }
}

impl Locale {
    /// The calculator's fields: the hero's, each foe's, those of one more foe, and the fight's options.
    pub fn field_groups(self, calculator: Calculator<'_>) -> Vec<FieldGroup<'_>> {
        let group = |legend: String, parameters| FieldGroup { legend, parameters, is_spare: false };
        let sides = calculator.foe_sides();
        let foe = |side: &str| match side.trim_start_matches("foe") {
            "" => group(self.t("fight-foe").to_string(), calculator.foe(side)),
            place => group(
                self.t("odds-later-foe").with("place", place).to_string(),
                calculator.foe(side),
            ),
        };
        let spare = (2..=limits::FOES_IN_LINE)
            .map(|place| format!("foe{place}"))
            .find(|it| !sides.contains(it));
        let mut groups = vec![group(self.t("odds-hero").to_string(), calculator.hero())];
        groups.extend(sides.iter().map(|side| foe(side)));
        groups.push(group(self.t("terms").to_string(), calculator.values()));
        groups.extend(spare.map(|side| FieldGroup { is_spare: true, ..foe(&side) }));
        groups.retain(|group| !group.parameters.is_empty());
        groups
    }

    pub fn parameter_name(self, parameter: &Parameter<'_>) -> String {
        let name = self.text(parameter.name);
        if parameter.is_max {
            self.t("maximum-of").with("stat", name).to_string()
        } else {
            name.to_owned()
        }
    }

    /// An error of the calculator under its field's label, and the name of that field.
    pub fn calculator_problem(
        self,
        calculator: Calculator<'_>,
        error: &FightError,
    ) -> (Problem, Option<String>) {
        let (problem, groups) = (error.explain(self), self.field_groups(calculator));
        let field = problem.fields.first().cloned();
        let label = |field: &str| {
            let mut all =
                groups.iter().flat_map(|group| group.parameters.iter().map(move |it| (group, it)));
            let (group, parameter) = all.find(|(_, parameter)| parameter.field == field)?;
            Some(format!("{} ({})", self.parameter_name(parameter), group.legend))
        };
        (problem.with_field_label(self, label), field)
    }
}
