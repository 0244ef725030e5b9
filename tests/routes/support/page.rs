//! Replies from the server, and the forms that they hold.

use std::cell::OnceCell;

use reqwest::blocking::RequestBuilder;
use reqwest::header::HeaderMap;
use scraper::{ElementRef, Html, Selector};

/// An answer from the server: a page, regions for htmx, or a redirect.
pub struct Page {
    pub path: String,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
    /// Parsed on first use, since parsing is most of a test's time and many replies go unread.
    html: OnceCell<Html>,
}

#[derive(Debug, Clone)]
pub struct Form {
    pub url: String,
    pub fields: Vec<(String, String)>,
}

impl Form {
    pub fn to(url: &str) -> Self {
        Self { url: url.to_owned(), fields: Vec::new() }
    }

    /// Sets the fields of a query such as `name=Rat&hp=3`.
    pub fn fill(self, query: &str) -> Self {
        let pairs = query.split_terminator('&').map(|pair| pair.split_once('=').unwrap());
        pairs.fold(self, |form, (name, value)| form.set(name, value))
    }

    pub fn without(mut self, name: &str) -> Self {
        self.fields.retain(|(other, _)| other != name);
        self
    }

    pub fn set(mut self, name: &str, value: &str) -> Self {
        self = self.without(name);
        self.fields.push((name.to_owned(), value.to_owned()));
        self
    }
}

impl Page {
    pub fn read(request: RequestBuilder) -> Self {
        let response = request.send().unwrap();
        let (path, status) = (response.url().path().to_owned(), response.status().as_u16());
        let headers = response.headers().clone();
        let body = response.text().unwrap();
        Self { path, status, headers, body, html: OnceCell::new() }
    }

    /// The id in its URL.
    pub fn id(&self) -> &str {
        self.path.rsplit('/').next().unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn all(&self, selector: &str) -> Vec<ElementRef<'_>> {
        let html = self.html.get_or_init(|| Html::parse_document(&self.body));
        html.select(&Selector::parse(selector).unwrap()).collect()
    }

    pub fn has(&self, selector: &str) -> bool {
        !self.all(selector).is_empty()
    }

    fn first(&self, selector: &str) -> ElementRef<'_> {
        *self.all(selector).first().unwrap_or_else(|| panic!("no {selector} in {}", self.body))
    }

    /// The exact text of the first match.
    pub fn raw_text(&self, selector: &str) -> String {
        self.first(selector).text().collect()
    }

    /// The text of the first match, with its white space folded.
    pub fn text(&self, selector: &str) -> String {
        folded(self.first(selector))
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        self.all(selector).into_iter().map(folded).collect()
    }

    pub fn attr(&self, selector: &str, name: &str) -> &str {
        self.first(selector).attr(name).unwrap_or_else(|| panic!("no {name} on {selector}"))
    }

    /// The sections that a map draws with this class, in order.
    pub fn drawn(&self, class: &str) -> Vec<&str> {
        let nodes = self.all(&format!("#map-picture .{class}[data-section]"));
        let mut sections: Vec<_> =
            nodes.iter().filter_map(|node| node.attr("data-section")).collect();
        sections.sort_by_key(|section| (section.len(), *section));
        sections
    }

    pub fn alert(&self) -> String {
        self.texts("[role=alert], hx-partial[hx-target='#alert']").concat()
    }

    /// What a reply to htmx tells a screen reader.
    pub fn announcement(&self) -> String {
        self.text("hx-partial[hx-target='#status']")
    }

    /// The regions that a reply to htmx redraws.
    pub fn regions(&self) -> Vec<&str> {
        self.all("hx-partial").iter().filter_map(|partial| partial.attr("hx-target")).collect()
    }

    /// What a browser posts when this control submits its form.
    pub fn form(&self, control: &str) -> Form {
        let control = self.first(control);
        let mut ancestors = control.ancestors().filter_map(ElementRef::wrap);
        let form = ancestors.find(|element| element.value().name() == "form").unwrap();
        assert_eq!(form.attr("method"), Some("post"));

        let url = form.attr("action").unwrap().split('#').next().unwrap();
        let named = "[name]:not(select, [type=radio], [type=checkbox]), [name][checked]";
        let named = Selector::parse(named).unwrap();
        let sent = form
            .select(&named)
            .filter(|field| field.value().name() != "button" || *field == control);
        sent.fold(Form::to(url), |form, field| {
            let value = field.attr("value").map_or_else(|| field.text().collect(), str::to_owned);
            form.set(field.attr("name").unwrap(), &value)
        })
    }

    /// A field's form, with this text in the field.
    pub fn typed(&self, field: &str, text: &str) -> Form {
        self.form(field).set(self.attr(field, "name"), text)
    }
}

fn folded(element: ElementRef<'_>) -> String {
    element.text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
