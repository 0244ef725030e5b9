//! Finds creatures of the roster by what is typed in the form that adds a combatant.

use uuid::Uuid;

use crate::rules::encounter::{Creature, Side, split_count};
use crate::rules::typed::truncated;
use crate::rules::{Fields, limits, typed};
use crate::store::{self, Owner, RosterEntry};
use crate::web::state::App;

/// As many as fit above a phone's keyboard.
const SUGGESTIONS: u32 = 5;

#[derive(Default)]
pub struct Suggestions {
    pub typed: String,
    /// The same, without a count.
    name: String,
    pub count: Option<u8>,
    pub found: Vec<(Uuid, Creature)>,
}

impl Suggestions {
    /// It tries the whole text as a name, then without a count, then without a plural's `s`.
    pub async fn find(app: &App, owner: &Owner, text: &str) -> store::Result<Self> {
        let typed = truncated(text.trim(), limits::NAME_LENGTH);
        let (name, count) = split_count(&typed);
        let mut readings = vec![(typed.as_str(), None), (name, count)];
        readings.extend(name.strip_suffix('s').filter(|_| count.is_some()).map(|it| (it, count)));
        readings.dedup();
        for (name, count) in readings.into_iter().filter(|(name, _)| !name.is_empty()) {
            let found = app.store.search_roster(owner, name, SUGGESTIONS).await?;
            if !found.is_empty() {
                return Ok(Self { typed: typed.clone(), name: name.to_owned(), count, found });
            }
        }
        Ok(Self { typed, ..Self::default() })
    }

    /// The creature that Enter adds: the first, if each typed word begins a word of its name.
    pub fn best(&self) -> Option<&Creature> {
        let (_, first) = self.found.first()?;
        let own = typed::words(&first.name);
        let begins_one = |word: &String| own.iter().any(|it| it.starts_with(word));
        typed::words(&self.name).iter().all(begins_one).then_some(first)
    }
}

/// The creature of the roster that the form for a new combatant asks for, if any, and that form with
/// any count that was typed in the name.
///
/// `creature` holds an id, or `best`. Without it, Harp's own form gets a creature by its whole name.
pub async fn chosen(
    app: &App,
    owner: &Owner,
    mut form: Fields,
) -> store::Result<(Option<Creature>, Fields)> {
    let (wanted, text) = (form.text("creature"), form.text("name").to_owned());
    if wanted.is_empty() && form.text("full").is_empty() {
        return Ok((None, form));
    }
    let suggestions = Suggestions::find(app, owner, &text).await?;
    let has_hp = form.has_hp();
    let is_meant = |it: &&Creature| {
        let is_whole_name = it.name.to_lowercase() == suggestions.name.to_lowercase();
        // Someone who is given HP, or put in the party, is seldom a creature that begins alike.
        let is_foe = Side::typed(form.text("side")) == Ok(Side::Foes);
        let fits = if it.is_party() { !has_hp } else { is_foe };
        fits && (is_whole_name || (wanted == "best" && !has_hp))
    };
    let creature = match Uuid::try_parse(wanted) {
        Ok(id) => Some(app.store.document::<RosterEntry>(owner, id).await?.creature),
        Err(_) => suggestions.best().filter(is_meant).cloned(),
    };
    let (name, count) = split_count(&text);
    let count = if creature.is_some() { suggestions.count } else { count };
    if let Some(count) = count.filter(|_| form.text("count").trim().is_empty()) {
        form.0.extend([("name".into(), name.into()), ("count".into(), count.to_string())]);
    }
    Ok((creature, form))
}
