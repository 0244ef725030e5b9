//! Reads every form of a page into plain data, whatever the form.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use scraper::{ElementRef, Selector};

use crate::support::{Form, Page};

macro_rules! selectors {
    ($($(#[$doc:meta])* $name:ident = $text:literal;)+) => {$(
        $(#[$doc])* static $name: LazyLock<Selector> = LazyLock::new(|| Selector::parse($text).unwrap());
    )+};
}
selectors! {
    CONTROLS = "input[name]:not([type=file]), textarea[name]:not([readonly]), select[name], button";
    OPTIONS = "option";
    /// Buttons that post nothing, would take a page away or change its language, or add to the other device's number.
    NOT_PRESSED = ".btn-delete, #preferences *, [disabled], [type=reset], [type=button], [name=sign]";
    /// Buttons that ask for a whole thing to go, with whatever was typed in it. Turning closes a won fight.
    REMOVALS = "[class*=btn-remove], .effect, [name=result], #btn-turn-to, .exit";
}

/// Hidden fields that say what a page showed, and not which thing a form is for.
const VERSIONS: [&str; 4] = ["seen", "revision", "digest", "tab"];

pub enum Kind {
    /// A tick box, with what it posts when ticked.
    Box(String),
    /// A radio button or a list, with the values that it offers.
    Pick(Vec<String>),
    Number,
    Line,
    Lines,
}

pub struct Field {
    pub name: String,
    /// What it posts, which is nothing for an unticked box.
    pub value: Option<String>,
    pub kind: Kind,
}

pub struct Button {
    pub field: Option<(String, String)>,
    pub is_removal: bool,
}

pub struct FoundForm {
    /// What it posts if nothing is typed.
    pub untouched: Form,
    /// Its visible fields.
    pub fields: Vec<Field>,
    pub buttons: Vec<Button>,
}

impl FoundForm {
    /// Each word in its visible fields, with that field's name.
    pub fn words(&self) -> BTreeSet<(&str, &str)> {
        let texts =
            self.fields.iter().filter_map(|it| Some((it.name.as_str(), it.value.as_ref()?)));
        let words = texts
            .flat_map(|(name, text)| text.split([' ', '\n', ',', '/']).map(move |it| (name, it)));
        words.filter(|(_, word)| !word.is_empty()).collect()
    }
}

/// Returns a page's forms, under names by which they are found in another copy of it: where each
/// posts, its hidden fields, and its first control.
pub fn forms_of(page: &Page) -> BTreeMap<String, FoundForm> {
    let forms = page.all("form[method=post]:not([enctype])").into_iter().map(read_form);
    forms.filter(|(_, form)| !form.buttons.is_empty()).collect()
}

fn read_form(element: ElementRef) -> (String, FoundForm) {
    let mut key = element.attr("action").unwrap().split('#').next().unwrap().to_owned();
    let mut form = FoundForm { untouched: Form::to(&key), fields: Vec::new(), buttons: Vec::new() };
    for control in element.select(&CONTROLS) {
        let name = control.attr("name").unwrap_or_default().to_owned();
        if control.attr("type") == Some("hidden") {
            key.extend((!VERSIONS.contains(&name.as_str())).then(|| value_of(control)));
            form.untouched.fields.push((name, value_of(control)));
            continue;
        }
        if form.fields.is_empty() && form.buttons.is_empty() {
            key += control.attr("id").unwrap_or(&name);
        }
        if control.value().name() != "button" {
            let field = read_field(name, control);
            form.untouched.fields.extend(field.value.clone().map(|it| (field.name.clone(), it)));
            form.fields.push(field);
        } else if !NOT_PRESSED.matches(&control) {
            let field = (!name.is_empty()).then(|| (name, value_of(control)));
            form.buttons.push(Button { field, is_removal: REMOVALS.matches(&control) });
        }
    }
    (key, form)
}

fn read_field(name: String, control: ElementRef) -> Field {
    let (own, options) = (value_of(control), control.select(&OPTIONS));
    let if_checked = control.attr("checked").map(|_| own.clone());
    let (value, kind) = match control
        .attr("type")
        .or(control.attr("inputmode"))
        .unwrap_or(control.value().name())
    {
        "checkbox" => (if_checked, Kind::Box(own)),
        "radio" => (if_checked, Kind::Pick(vec![own])),
        "select" => {
            let picked = options.clone().min_by_key(|it| it.attr("selected").is_none());
            (picked.map(value_of), Kind::Pick(options.map(value_of).collect()))
        }
        "number" | "numeric" | "decimal" => (Some(own), Kind::Number),
        "textarea" => (Some(own), Kind::Lines),
        _ => (Some(own), Kind::Line),
    };
    Field { name, value, kind }
}

fn value_of(element: ElementRef) -> String {
    element.attr("value").map_or_else(|| element.text().collect(), str::to_owned)
}
