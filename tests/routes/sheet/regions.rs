//! A reply redraws as little as it can, so whatever it leaves alone must still be true.
//! These tests play every kind of step, and compare the patched sheet with a reload after each.
//! A round's dice are typed in. The dice buttons roll at random, but no later step depends on their results.

use scraper::ElementRef;

use crate::books::KAI;
use crate::support::{Form, Page, Server, Visitor};

/// One element of a page, without its children.
#[derive(Debug, PartialEq)]
struct Element {
    depth: usize,
    id: Option<String>,
    tag_and_text: String,
}

/// Lists an element and its descendants in document order, leaving out what no reply redraws.
fn flatten(element: ElementRef<'_>, depth: usize) -> Vec<Element> {
    let id = element.attr("id");
    if matches!(id, Some("key-reminder" | "notes-section")) {
        return Vec::new();
    }
    let texts = element.children().filter_map(|node| node.value().as_text());
    let text: String = texts.map(|text| text.trim()).collect();
    let tag_and_text = format!("{:?}{text}", element.value());
    let mut all = vec![Element { depth, id: id.map(str::to_owned), tag_and_text }];
    all.extend(element.child_elements().flat_map(|child| flatten(child, depth + 1)));
    all
}

/// A sheet that is loaded once, and then kept up to date by replies alone, as htmx does it.
struct Tab {
    player: Visitor,
    shown: Vec<Element>,
    /// The latest reload, whose forms the next step uses.
    page: Page,
}

impl Tab {
    fn open(server: &Server, book: &str, options: &str) -> Self {
        let player = server.visitor();
        let page = player.hero_of(book, options);
        Self { player, shown: flatten(page.all("#sheet-main")[0], 0), page }
    }

    fn send(&mut self, form: &Form) {
        let step = self.page.attr("#undo-bar", "data-step");
        let reply = self.player.htmx().with("Harp-Step", step).post(form);
        assert_eq!(reply.status, 200, "{form:?}: {}", reply.alert());
        for partial in reply.all("hx-partial:not([hx-target='#status'], [hx-target='head title'])")
        {
            self.swap(partial);
        }

        self.page = self.player.open(&self.page.path);
        let stored = flatten(self.page.all("#sheet-main")[0], 0);
        for (shown, stored) in self.shown.iter().zip(&stored) {
            assert_eq!(shown, stored, "{form:?} redrew only {:?}", reply.regions());
        }
        assert_eq!(self.shown.len(), stored.len(), "{form:?}");
    }

    /// Replaces a partial's target, and all that is inside it, with the partial's content.
    fn swap(&mut self, partial: ElementRef<'_>) {
        let target = partial.attr("hx-target").unwrap();
        let start = self.shown.iter().position(|it| it.id.as_deref() == target.strip_prefix('#'));
        let start = start.unwrap_or_else(|| panic!("the sheet has no {target}"));
        let depth = self.shown[start].depth;
        let inside = self.shown[start + 1..].iter().take_while(|it| it.depth > depth).count();
        let content = partial.child_elements().flat_map(|child| flatten(child, depth));
        self.shown.splice(start..=start + inside, content);
    }

    fn press(&mut self, button: &str) {
        self.send(&self.page.form(button).without("warn"));
    }

    fn press_each(&mut self, selector: &str) {
        let buttons = self.page.all(selector);
        let ids: Vec<_> = buttons.iter().map(|it| format!("#{}", it.attr("id").unwrap())).collect();
        assert!(!ids.is_empty(), "no {selector}");
        for id in ids {
            self.press(&id);
        }
    }

    /// Sets some fields of a control's form, and submits it: see [`Form::fill`].
    fn fill(&mut self, control: &str, fields: &str) {
        self.send(&self.page.form(control).fill(fields));
    }

    /// Plays the steps that every book has outside a fight, and rewinds to a hero with 29 health.
    fn explore(&mut self, health: &str) {
        self.fill(&format!("#edit-max-{health}"), "value=49");
        self.fill(&format!("#edit-stat-{health}"), "value=29");
        self.fill("#input-section", "section=1");
        self.press_each(".step-button[value='-1'], #purse [value='1']");
        self.press_each("#dice-buttons button[id]:not(.offer)");
        self.fill("#edit-name", "name=Bea");
        self.press("#tick-1");
        self.fill("#input-item", "name=2 keys and 3 coins");
        self.press("#tick-2");
        self.fill("#input-item", "name=Rope");
        self.press(".btn-remove-item");
        self.fill("#btn-add-counter", "name=Fuel&max=6");
        self.press(".stat:last-child .step-button");
        self.fill(&format!("#edit-stat-{health}"), "value=0");
        self.fill("#input-section", "section=2");
        self.press("#btn-undo-death");
        self.press("#btn-rewind-death");
    }

    /// Starts a fight against two foes, and plays the steps that need no round.
    /// Small numbers keep the odds, which every reload works out, cheap.
    fn start_fight(&mut self, foe: &str) {
        self.fill("#btn-add-combatant", &format!("name=Wolf&hp=12&count=2&{foe}"));
        self.press("#fight-terms .chips [aria-pressed=false]");
        self.fill("#btn-set-terms", "modifier=1");
        self.fill("#input-dice", "dice=3d1");
        self.press("#health-buttons [value='-1']");
        for row in ["#combatant-hero", ".combatant:last-child"] {
            self.fill(&format!("{row} .btn-damage"), "amount=3");
            self.fill(&format!("{row} .btn-heal"), "amount=1");
        }
    }

    /// Ends the fight in each way, and then undoes every step since the hero was made.
    fn finish(&mut self) {
        self.fill("#combatant-hero .btn-damage", "amount=99");
        assert_eq!(self.page.text("#fight-result"), "Defeat");
        self.press("#btn-undo-death");
        self.fill(".combatant:last-child .btn-damage", "amount=99");
        self.fill(".combatant:nth-child(2) .btn-damage", "amount=99");
        assert_eq!(self.page.text("#fight-result"), "Victory");
        for button in ["#btn-end-fight", "#btn-undo", "#btn-redo", "#btn-undo", "#btn-undo"] {
            self.press(button);
        }
        self.press("#btn-fight-on");
        while self.page.has("#btn-undo[aria-disabled=false]") {
            self.press("#btn-undo");
        }
    }
}

#[test]
fn in_harp_the_patched_sheet_always_matches_a_reload() {
    let server = Server::start();
    let mut tab = Tab::open(&server, "harp", "stealth");
    tab.fill("#edit-stat-luck", "value=5");
    tab.explore("hp");
    tab.press("#option-talent-instinct");
    tab.press("#btn-damage");
    tab.press("#btn-apply-damage");
    tab.fill("#btn-real-check", "check=skill/dex&result=9");
    tab.press("#btn-luck-pass");
    tab.fill("#btn-add-effect", "name=Potion&stat=dex&by=1");
    tab.press("#effects button");

    tab.start_fight("stat-dex=7");
    tab.fill("#btn-round", "rolls=9,12");
    tab.fill("#offers button:last-child", "rolls=6");
    tab.fill("#btn-round", "rolls=4,1");
    tab.press("#offers button");
    tab.finish();
}

#[test]
fn in_fighting_fantasy_the_patched_sheet_always_matches_a_reload() {
    let server = Server::start();
    let mut tab = Tab::open(&server, "fighting-fantasy", "skill_potion");
    tab.explore("stamina");
    tab.press_each("#deeds button");

    tab.start_fight("stat-skill=9");
    tab.fill("#btn-round", "rolls=12,2");
    tab.fill("#offers button:last-child", "rolls=2");
    tab.fill("#btn-round", "rolls=2,12");
    tab.press("#btn-round");
    tab.finish();
}

#[test]
fn in_lone_wolf_the_patched_sheet_always_matches_a_reload() {
    let server = Server::start();
    let mut tab = Tab::open(&server, "lone-wolf", KAI);
    tab.fill("#edit-stat-combat_skill", "value=9");
    tab.explore("endurance");
    tab.press_each("#deeds button");
    tab.press_each(".btn-equip");

    tab.start_fight("stat-combat_skill=15");
    tab.fill("#btn-round", "rolls=4");
    tab.fill("#btn-round", "rolls=0");
    tab.finish();
}

#[test]
fn in_fabled_lands_the_patched_sheet_always_matches_a_reload() {
    let server = Server::start();
    let mut tab = Tab::open(&server, "fabled-lands", "rogue");
    tab.explore("stamina");
    tab.press_each("#deeds button");
    tab.fill("#btn-check-ability-magic", "difficulty=13");

    tab.start_fight("stat-combat=3&stat-defence=7");
    tab.fill("#btn-round", "rolls=9,9");
    tab.fill("#btn-round", "rolls=2,2");
    tab.finish();
}
