//! What every form must do: keep what was typed if it is refused, and say how it may be sent.
//! The tests find the forms by themselves.

use std::collections::BTreeSet;

use scraper::{ElementRef, Selector};

use crate::support::{Form, Page, Visitor, playing};

const TEXT_FIELDS: &str = "input[name]:not([type]), input[type=number]";

/// Each form of a page that has text fields, with a different unacceptable text in each of them.
fn spoiled_forms(page: &Page) -> Vec<(Form, Vec<String>)> {
    let select = |form: ElementRef, selector| {
        let fields = form.select(&Selector::parse(selector).unwrap()).collect::<Vec<_>>();
        let pair = |it: &ElementRef| {
            (it.attr("name").unwrap().to_owned(), it.attr("value").unwrap_or("").to_owned())
        };
        fields.iter().map(pair).collect::<Vec<_>>()
    };
    // The form in `<noscript>` shares its field with the one beside it.
    let forms = page.all("form[method=post]:not(noscript *)").into_iter().filter_map(|element| {
        let mut form = Form::to(element.attr("action").unwrap().split('#').next().unwrap());
        form.fields = select(element, "input[type=hidden], input[type=radio][checked]");
        let first_button = element
            .select(&Selector::parse("button:not([type=button], [disabled])").unwrap())
            .next()?;
        form.fields.extend(
            first_button
                .attr("name")
                .zip(first_button.attr("value"))
                .map(|(a, b)| (a.into(), b.into())),
        );
        for menu in element.select(&Selector::parse("select").unwrap()) {
            let first = menu.child_elements().next().unwrap().attr("value").unwrap_or("");
            form = form.set(menu.attr("name").unwrap(), first);
        }
        let mut texts = Vec::new();
        for (name, _) in select(element, TEXT_FIELDS) {
            texts.push(format!("<{name}> \"é\" & {}", "x".repeat(1000)));
            form = form.set(&name, texts.last().unwrap());
        }
        (!texts.is_empty()).then_some((form, texts))
    });
    forms.collect()
}

/// Returns how many forms were tried.
fn assert_each_form_keeps_its_text(player: &Visitor, page: &Page) -> usize {
    let forms = spoiled_forms(page);
    for (form, texts) in &forms {
        let names: Vec<_> =
            form.fields.iter().map(|(name, text)| (name, text.get(..20).unwrap_or(text))).collect();
        let refused = player.post(form);
        assert_eq!(refused.status, 422, "{} {names:?}", form.url);
        let fields = refused.all(TEXT_FIELDS);
        for text in texts {
            let showing = fields.iter().filter(|field| field.attr("value") == Some(text));
            assert_eq!(showing.count(), 1, "{} {names:?}: {}", form.url, text.get(..20).unwrap());
        }
    }
    forms.len()
}

#[test]
fn every_form_shows_what_was_typed_in_its_own_fields_and_in_no_others() {
    let (_server, player, sheet) = playing();
    let sheet = player.enter(&player.walk(&sheet, "1"), "#input-item", "Rope");
    let sheet = player.enter(&sheet, "#input-item", "Lamp");
    let sheet = player.add_combatant(&sheet, "name=Rat&hp=3&stat-dex=5&count=2");
    let encounter = player.add_combatant(&player.new_encounter(), "name=Orc&hp=9&count=2");
    player.new_learner("Mina");
    player.new_hero("Bo");

    assert!(assert_each_form_keeps_its_text(&player, &sheet) > 20);
    assert!(assert_each_form_keeps_its_text(&player, &encounter) >= 8);
    let title = format!("{}/title", sheet.path);
    for path in [
        &title,
        "/characters",
        "/characters/new",
        "/encounters",
        "/roster/new",
        "/arithmancy",
        "/recover",
    ] {
        assert!(assert_each_form_keeps_its_text(&player, &player.open(path)) > 0, "{path}");
    }
    assert!(assert_each_form_keeps_its_text(&player, &player.map_of(&sheet)) > 0);
}

/// How a post must be sent. An edit can wait offline, but a player must see a roll or a jump at once.
fn expected_send_mode(url: &str, fields: &[(&str, &str)]) -> &'static str {
    let field = |name| fields.iter().find(|(it, _)| *it == name).map(|(_, value)| *value);
    match (url.rsplit('/').next().unwrap(), field("do")) {
        (
            _,
            Some("roll" | "roll-damage" | "check" | "round" | "roll-initiative" | "roll-bands"),
        ) => "roll",
        // Of the actions of the books tried here, only this one rolls dice.
        (_, Some("perform")) if field("action") == Some("gain_rank") => "now",
        ("bookmarks", _) if field("restore").is_some() => "now",
        (
            "actions" | "fight" | "name" | "heroes" | "section" | "bookmarks" | "party"
            | "save-combatant",
            _,
        ) => "edit",
        ("notes", _) => "draft",
        _ => "now",
    }
}

#[test]
fn edits_declare_that_they_can_wait_offline_and_nothing_else_does() {
    let (_server, player, harp) = playing();
    let mut pages = vec![player.add_combatant(&player.new_encounter(), "name=Orc&hp=9&count=2")];
    let fabled = player.hero_of("fabled-lands", "rogue");
    for (sheet, foe) in [(harp, "stat-dex=5"), (fabled, "stat-combat=3&stat-defence=7")] {
        let sheet = player.enter(&player.walk(&sheet, "1 2"), "#input-item", "Rope");
        let sheet = player.press(&sheet, "#btn-add-bookmark");
        pages.push(player.open(&sheet.path));
        pages.push(player.add_combatant(&sheet, &format!("name=Rat&hp=3&count=2&{foe}")));
    }

    let mut modes = BTreeSet::new();
    let buttons = Selector::parse("button:not([type=button])").unwrap();
    let hidden = Selector::parse("input[type=hidden]").unwrap();
    for form in pages.iter().flat_map(|page| page.all("form[hx-post]")) {
        let url = form.attr("hx-post").unwrap();
        for button in form.select(&buttons) {
            let controls = form.select(&hidden).chain([button]);
            let fields: Vec<_> =
                controls.filter_map(|it| it.attr("name").zip(it.attr("value"))).collect();
            let mode = button.attr("data-send").or(form.attr("data-send")).unwrap_or("now");
            assert_eq!(mode, expected_send_mode(url, &fields), "{url} {fields:?}");
            modes.insert(mode);
        }
    }
    assert_eq!(modes, ["draft", "edit", "now", "roll"].into());
}
