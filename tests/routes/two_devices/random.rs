//! Two devices post random forms from their own copies of a page, and no acknowledged change is lost.
//!
//! It finds the pages by following links, and the forms by reading those pages, so it covers a new
//! form without being told. Each text that it types is a word of its own, which can be traced.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::forms::{Field, FoundForm, Kind, forms_of};
use super::two_devices;
use crate::support::{Form, Visitor};

/// Pages that are not crawled, since their forms change who is signed in, delete for good, or start from nothing.
const NOT_OPENED: [&str; 7] =
    ["/storage", "/devices", "/recover", "/import", "/export", "/new", "/download"];

/// What the player's things hold now: each typed word, and the time of each step that is in effect.
fn stored_changes(player: &Visitor) -> BTreeSet<String> {
    let mut all: Value = serde_json::from_str(&player.open("/export").body).unwrap();
    let mut steps = Vec::new();
    for list in ["characters", "encounters"] {
        for thing in all[list].as_array_mut().unwrap() {
            // The words in a journal or a bookmark are only the past.
            let journal = thing["journal"].take();
            steps
                .extend(journal["steps"].as_array().unwrap().iter().map(|it| it["at"].to_string()));
            for bookmark in thing["bookmarks"].as_array_mut().into_iter().flatten() {
                bookmark["character"].take();
            }
        }
    }
    let text = all.to_string();
    text.match_indices("zq")
        .map(|(at, _)| text.get(at..at + 6).unwrap().to_owned())
        .chain(steps)
        .collect()
}

/// The paths of the pages that can be reached from the front page.
fn crawl(player: &Visitor) -> Vec<String> {
    let (mut found, mut queue) = (BTreeSet::new(), vec!["/".to_owned()]);
    while let Some(url) = queue.pop() {
        let page = player.open(&url);
        if !found.insert(page.path.clone()) {
            continue;
        }
        let links = page.all("a[href^='/']");
        let paths =
            links.iter().map(|it| it.attr("href").unwrap().split(['?', '#']).next().unwrap());
        let is_new =
            |path: &&str| !found.contains(*path) && !NOT_OPENED.iter().any(|it| path.ends_with(it));
        queue.extend(paths.filter(is_new).map(str::to_owned).collect::<BTreeSet<_>>());
    }
    Vec::from_iter(found)
}

/// A page as it was loaded at one moment, and the changes that were stored then.
struct Snapshot {
    forms: BTreeMap<String, FoundForm>,
    stored: BTreeSet<String>,
}

struct Play {
    rng: StdRng,
    devices: [Visitor; 2],
    /// The hidden fields to leave out of every form.
    dropped: &'static [&'static str],
    typed: usize,
    statuses: BTreeMap<u16, usize>,
}

impl Play {
    fn load(&self, path: &str) -> Rc<Snapshot> {
        let player = &self.devices[0];
        Rc::new(Snapshot { forms: forms_of(&player.open(path)), stored: stored_changes(player) })
    }

    /// Changes one field as a player might. Returns the word that it typed, if it typed one.
    fn fill(&mut self, form: &mut Form, Field { name, value, kind }: &Field) -> Option<String> {
        self.typed += 1;
        let word = format!("zq{:04}", self.typed);
        let text = match kind {
            Kind::Box(own) => {
                let pair = (name.clone(), own.clone());
                form.fields.retain(|it| *it != pair);
                form.fields.extend(value.is_none().then_some(pair));
                return None;
            }
            Kind::Pick(options) => options.choose(&mut self.rng)?.clone(),
            Kind::Lines => format!("{}\n# {word}", value.as_ref()?),
            Kind::Line if self.rng.random_bool(0.75) => word.clone(),
            Kind::Line | Kind::Number => self.rng.random_range(1..20).to_string(),
        };
        *form = form.clone().set(name, &text);
        text.contains(&word).then_some(word)
    }

    /// Posts a form from a device's `copy` of a page, and compares that page as it really was
    /// `before` and after.
    fn post(
        &mut self,
        device: usize,
        path: &str,
        key: &str,
        copy: &Snapshot,
        before: &Snapshot,
    ) -> Rc<Snapshot> {
        let source = &copy.forms[key];
        let (mut form, count) =
            (source.untouched.clone(), *[0, 1, 1, 1, 2].choose(&mut self.rng).unwrap());
        let touched: Vec<_> = source.fields.sample(&mut self.rng, count).collect();
        let words: Vec<_> =
            touched.iter().filter_map(|field| self.fill(&mut form, field)).collect();
        let button = source.buttons.choose(&mut self.rng).unwrap();
        form.fields.extend(button.field.clone());
        // The two copies may come from one load, but must not pass for one tab.
        form.fields.retain(|(name, _)| name != "tab" && !self.dropped.contains(&name.as_str()));

        let answer = self.devices[device].post(&form);
        *self.statuses.entry(answer.status).or_default() += 1;
        assert!([303, 404, 409, 422].contains(&answer.status), "{form:?}: {}", answer.alert());
        let after = self.load(path);
        if answer.status != 303 {
            assert_eq!(after.stored, before.stored, "a refusal changed something: {form:?}");
        } else if !button.is_removal {
            assert!(
                words.iter().all(|word| after.stored.contains(word)),
                "lost its own text: {form:?}"
            );
            let unseen = &(&before.stored - &after.stored) - &copy.stored;
            assert!(unseen.is_empty(), "lost {unseen:?}, which it never showed: {form:?}");
        }
        if let (Some(was), Some(is)) = (before.forms.get(key), after.forms.get(key)) {
            let (shown, was, is) = (source.words(), was.words(), is.words());
            let unseen = &(&was - &shown) - &is;
            assert!(unseen.is_empty(), "lost the other device's {unseen:?}: {form:?}");
            let mut revived = &(&shown - &was) & &is;
            revived.retain(|(name, _)| touched.iter().all(|field| field.name != *name));
            assert!(revived.is_empty(), "lost the other device's removal of {revived:?}: {form:?}");
        }
        after
    }

    /// Gives each of a page's forms a few posts from each device, with other forms in between.
    fn on_page(&mut self, path: &str) {
        let mut present = self.load(path);
        let first = present.clone();
        // Editors go first, since the buttons remove the things that they edit.
        let (editors, buttons): (Vec<_>, Vec<_>) =
            first.forms.iter().partition(|(_, form)| !form.fields.is_empty());
        let mut detours = Vec::from_iter(&first.forms);
        detours.retain(|(_, form)| form.buttons.iter().all(|button| !button.is_removal));
        for (key, form) in editors.iter().chain(&buttons) {
            let mut copies = [present.clone(), present.clone()];
            for turn in 0..3 + 2 * form.fields.len().min(3) {
                let (device, copy) = (turn % 2, &mut copies[turn % 2]);
                if turn > 1 && self.rng.random_bool(0.4) {
                    *copy = present.clone();
                }
                // A button is pressed just after the other device has done something else.
                let is_detour = (turn == 0 && form.fields.is_empty()) || self.rng.random_bool(0.1);
                let other = detours.choose(&mut self.rng).filter(|_| is_detour);
                let key = other.map_or(*key, |(key, _)| *key);
                if copy.forms.contains_key(key) {
                    present = self.post(device, path, key, copy, &present);
                }
            }
        }
    }
}

/// Plays on every page, and returns how often each status was answered.
fn play(seed: u64, dropped: &'static [&'static str]) -> BTreeMap<u16, usize> {
    let (_server, a, b, sheet) = two_devices();
    let sheet = a.walk(&a.enter(&sheet, "#input-item", "Rope"), "1");
    a.press(&a.add_combatant(&sheet, "name=Troll&hp=900&stat-dex=1"), "#btn-add-bookmark");
    a.add_combatant(&a.new_encounter(), "name=Ogre&hp=90&max_hp=90");
    a.submit(&Form::to("/roster").fill("name=Ann&side=party&hp=30"));
    a.new_learner("Mina");
    a.new_rulebook("format = 1\ntitle = 'Mine'");

    let mut paths = crawl(&a);
    // Ids are random, so they are left out of the order. A title's page is last, as it can remove a map.
    paths.sort_by_key(|path| {
        (
            path.ends_with("/title"),
            path.split('/').filter(|it| it.len() != 36).collect::<String>(),
            path.len(),
        )
    });
    assert!(paths.len() > 20, "{paths:?}");
    let rng = StdRng::seed_from_u64(seed);
    let mut play = Play { rng, devices: [a, b], dropped, typed: 0, statuses: BTreeMap::new() };
    for path in paths {
        play.on_page(&path);
    }
    play.statuses
}

#[test]
fn no_acknowledged_change_is_lost() {
    let statuses = play(14, &[]);
    assert!(statuses[&303] > 100 && statuses[&409] > 10, "{statuses:?}");
}

#[test]
#[should_panic(expected = "which it never showed")]
fn it_would_notice_editors_that_did_not_say_what_they_showed() {
    play(14, &["seen"]);
}
