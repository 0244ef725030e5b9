//! The rows of combatants, as both a saved encounter and a sheet's fight show them.

mod board;
mod formatter;

use crate::rules::encounter::Action;
use crate::web::extract::context::Ui;
pub use board::{Board, Row};
pub use formatter::{TrackerFormatter, hero_status};

/// Notes what was typed for `action`, under the ids that `templates/tracker/` gives its fields.
pub fn keep_typed(ui: &mut Ui, action: &Action) {
    if let Action::Edit { combatant, .. } | Action::Condition { combatant, .. } = action
        && !ui.htmx
    {
        ui.editing = Some(combatant.clone());
    }
    match action {
        Action::Add(fields) => {
            fields.0.iter().for_each(|(name, text)| ui.keep(format!("add-{name}"), text));
        }
        Action::Edit { combatant, seen, fields } => {
            ui.keep(format!("edit-{combatant}"), seen);
            fields
                .0
                .iter()
                .for_each(|(name, text)| ui.keep(format!("edit-{combatant}-{name}"), text));
        }
        Action::Damage { combatant, amount }
        | Action::Heal { combatant, amount }
        | Action::GrantTempHp { combatant, amount } => {
            ui.keep(format!("amount-{combatant}"), amount);
        }
        Action::Condition { combatant, add: Some(text), .. } => {
            ui.keep(format!("condition-{combatant}"), text);
        }
        _ => {}
    }
}
