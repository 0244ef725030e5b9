//! How the sheet shows a fight. `templates/sheet/fight/` has the markup.

mod formatter;
mod view;

pub use formatter::{FightFormatter, is_round};
pub use view::FightView;
