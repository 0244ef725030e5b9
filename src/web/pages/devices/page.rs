//! What the page of devices sees.

use askama::Template;
use axum::response::Response;
use qrcode::{Color, QrCode};

use crate::rules::limits;
use crate::store::{Account, Owner};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};

/// Shown once, in the reply to the post that made it.
pub enum Secret {
    Link { url: String, is_for_child: bool },
    Key(String),
}

#[derive(Template)]
#[template(path = "devices/page.html")]
struct DevicesPage {
    ui: Ui,
    account: Account,
    secret: Option<Secret>,
}

impl Page for DevicesPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.devices()
    }
}

impl DevicesPage {
    fn name_of(&self, label: &str) -> String {
        if label.is_empty() { self.ui.t("device-unknown").to_string() } else { label.to_owned() }
    }
}

/// Its width in modules, and SVG path data for the dark ones.
fn qr_code(text: &str) -> Option<(usize, String)> {
    let code = QrCode::new(text).ok()?;
    let (width, colors) = (code.width(), code.into_colors());
    let dark = colors.iter().enumerate().filter(|(_, color)| **color == Color::Dark);
    Some((
        width,
        dark.map(|(place, _)| format!("M{} {}h1v1h-1z", place % width, place / width))
            .collect::<Vec<_>>()
            .concat(),
    ))
}

/// Whether only the computer that Harp runs on could open it.
fn is_local(url: &str) -> bool {
    ["//localhost", "//127.", "//[::1]"].iter().any(|start| url.contains(start))
}

pub async fn page(app: &App, ui: Ui, owner: &Owner, secret: Option<Secret>) -> Result<Response> {
    DevicesPage { ui, account: app.store.account(owner).await?, secret }.respond()
}
