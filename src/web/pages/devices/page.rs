//! The page of devices.

use askama::Template;
use qrcode::{Color, QrCode};

use crate::rules::limits;
use crate::store::{Account, Owner};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Flash, Page};

/// A new link or recovery key. It is shown once, in the reply to the post that made it.
pub enum Secret {
    Link { url: String, is_for_child: bool },
    Key(String),
}

#[derive(Template)]
#[template(path = "devices/page.html")]
pub struct DevicesPage {
    ctx: RequestContext,
    flash: Flash,
    account: Account,
    secret: Option<Secret>,
}

impl Page for DevicesPage {
    fn address(&self) -> String {
        self.ctx.url(paths::Devices)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl DevicesPage {
    pub async fn load(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        flash: Flash,
        secret: Option<Secret>,
    ) -> Result<Self> {
        Ok(Self { ctx, flash, account: app.store.account(owner).await?, secret })
    }

    fn device_name(&self, label: &str) -> String {
        if label.is_empty() { self.ctx.t("device-unknown").to_string() } else { label.to_owned() }
    }
}

/// A QR code for `text`: its width in squares, and SVG path data for the dark squares.
fn qr_code(text: &str) -> Option<(usize, String)> {
    let code = QrCode::new(text).ok()?;
    let (width, colors) = (code.width(), code.into_colors());
    let dark = colors.iter().enumerate().filter(|(_, color)| **color == Color::Dark);
    let squares: Vec<_> =
        dark.map(|(index, _)| format!("M{} {}h1v1h-1z", index % width, index / width)).collect();
    Some((width, squares.concat()))
}

/// Whether only the computer that Harp runs on could open this URL.
fn is_local(url: &str) -> bool {
    ["//localhost", "//127.", "//[::1]"].iter().any(|start| url.contains(start))
}
