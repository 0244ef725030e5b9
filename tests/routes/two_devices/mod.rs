//! Two devices of one player, each often out of date.

mod editors;
mod events;
mod forms;
mod identity;
mod imports;
mod journal;
mod offline;
mod random;
mod truth;

use crate::support::{Page, Server, Visitor, playing};

/// A server, two linked devices, and the sheet that both have open.
fn two_devices() -> (Server, Visitor, Visitor, Page) {
    let (server, a, sheet) = playing();
    let b = server.visitor();
    b.follow(&a.new_link("#btn-link-device"));
    (server, a, b, sheet)
}
