//! Enforces each route's [`Access`], for strangers on a closed server and for a child's device.

use axum::Extension;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;

use crate::store::Owner;
use crate::web::error::{RequestError, Result};
use crate::web::extract::RequestContext;
use crate::web::route::{Access, Policy};
use crate::web::state::App;
use crate::web::urls::paths;

pub async fn enforce(
    State(app): State<App>,
    Extension(policy): Extension<Policy>,
    ctx: RequestContext,
    owner: Owner,
    request: Request,
    next: Next,
) -> Result<Response> {
    match policy.access {
        Access::Anyone => {}
        Access::Children if owner.is_child => {}
        Access::Players if owner.is_child => return Err(RequestError::ChildDevice.into()),
        _ if !app.needs_access_code(&owner).await? => {}
        _ if request.method().is_safe() => return Ok(ctx.redirect(paths::Access)),
        _ => return Err(RequestError::NeedsAccessCode.into()),
    }
    Ok(next.run(request).await)
}
