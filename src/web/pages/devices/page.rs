//! The page of devices.

use askama::Template;

use crate::rules::limits;
use crate::store::{Account, Device, Owner};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::locale::Locale;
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
    pub form: FormState,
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
        let account = app.store.account(owner).await?;
        Ok(Self { ctx, flash, form: FormState::default(), account, secret })
    }
}

/// The name of a device that has this label.
pub fn device_name(locale: Locale, label: &str) -> String {
    if label.is_empty() { locale.t("device-unknown").to_string() } else { label.to_owned() }
}

/// Four characters of a device's id, which tell two of the same make apart.
fn device_code(device: &Device) -> String {
    format!("{:04X}", device.id.as_fields().0 >> 16)
}
