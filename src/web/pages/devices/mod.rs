//! A player's devices: linking one, the recovery key, signing out, and deleting everything.

mod join;
mod manage;
mod page;
mod storage;

use crate::web::route::{Access, Route, Work, get, post};

pub fn routes() -> Vec<Route> {
    vec![
        get(manage::show),
        post(manage::make_link),
        post(manage::make_key),
        post(manage::decline_key),
        post(manage::delete_all).doing(Work::LongWrite),
        post(manage::rename),
        post(manage::sign_out),
        get(join::show_link).open_to(Access::Anyone),
        post(join::confirm_link).doing(Work::LongWrite).open_to(Access::Anyone),
        get(join::show_recovery).open_to(Access::Anyone),
        post(join::recover).doing(Work::LongWrite).open_to(Access::Anyone),
        get(storage::show),
        post(storage::delete_for_good).doing(Work::LongWrite),
        post(storage::empty_trash).doing(Work::LongWrite),
    ]
}
