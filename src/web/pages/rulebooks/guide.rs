//! The manual for authors, `docs/rulebooks.md`, as a page.

use std::sync::LazyLock;

use askama::Template;
use axum::response::Response;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::urls::paths;
use crate::web::view::Page;

static GUIDE: LazyLock<String> = LazyLock::new(|| {
    let mut events: Vec<_> =
        Parser::new_ext(include_str!("../../../../docs/rulebooks.md"), Options::ENABLE_TABLES)
            .collect();
    for place in 0..events.len() {
        if let Some(
            [Event::Start(Tag::Heading { id, .. }), Event::Text(text) | Event::Code(text), ..],
        ) = events.get_mut(place..)
        {
            *id = Some(slug::slugify(text.replace(['\'', '.'], "")).into());
        }
    }
    // The other pages of the manual are not served, so a link to one becomes its text.
    let mut is_dropped = false;
    events.retain(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            is_dropped = !dest_url.starts_with('#');
            !is_dropped
        }
        Event::End(TagEnd::Link) => !is_dropped,
        _ => true,
    });
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    // These may scroll sideways, so a keyboard must be able to reach them.
    page.replace("<pre>", "<pre tabindex=\"0\">").replace("<table>", "<table tabindex=\"0\">")
});

#[derive(Template)]
#[template(path = "rulebooks/guide.html")]
struct GuidePage {
    ctx: RequestContext,
    guide: &'static str,
}

impl Page for GuidePage {
    fn address(&self) -> String {
        self.ctx.url(paths::RulebookGuide)
    }
}

pub async fn show(_: paths::RulebookGuide, ctx: RequestContext) -> Result<Response> {
    GuidePage { ctx, guide: &GUIDE }.respond()
}
