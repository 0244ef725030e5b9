//! How a page declares a route: its handler, and the policy that the middleware enforces for it.
//!
//! A handler's first argument is a typed path, which gives the route its URL.

use axum::extract::DefaultBodyLimit;
use axum::handler::Handler;
use axum::routing::{self, MethodRouter};
use axum_extra::routing::{SecondElementIs, TypedPath};

use super::state::App;

pub struct Route {
    pub path: &'static str,
    pub handler: MethodRouter<App>,
    pub policy: Policy,
}

/// The default is the strictest, so a new route is closed until it says otherwise.
#[derive(Clone, Copy, Default)]
pub struct Policy {
    pub access: Access,
    pub body: Body,
    pub work: Work,
}

/// Who may use a route.
#[derive(Clone, Copy, Default)]
pub enum Access {
    /// Players, except on a child's device. Without an access code, any visitor is a player.
    #[default]
    Players,
    /// Players, on a child's device too.
    Children,
    /// Also visitors who have not given the access code.
    Anyone,
}

/// What kind of work a handler does, which decides how it waits for memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Work {
    #[default]
    Page,
    /// It needs little memory for a long time, which must not keep other players waiting.
    LongWrite,
    /// An import or an export, which has a queue of its own.
    Transfer,
}

/// What kind of request body a route takes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Body {
    /// A form, which is read whole before the handler runs.
    #[default]
    Form,
    /// A large file, which the handler reads and limits itself.
    Import,
}

/// Room for the longest notes, of four-byte characters, percent-encoded.
pub const FORM_MIB: usize = 2;

impl Body {
    pub fn limit(self) -> DefaultBodyLimit {
        match self {
            Self::Form => DefaultBodyLimit::max(FORM_MIB << 20),
            Self::Import => DefaultBodyLimit::disable(),
        }
    }
}

pub fn get<H, T, P>(handler: H) -> Route
where
    H: Handler<T, App>,
    T: SecondElementIs<P> + 'static,
    P: TypedPath,
{
    Route { path: P::PATH, handler: routing::get(handler), policy: Policy::default() }
}

pub fn post<H, T, P>(handler: H) -> Route
where
    H: Handler<T, App>,
    T: SecondElementIs<P> + 'static,
    P: TypedPath,
{
    Route { path: P::PATH, handler: routing::post(handler), policy: Policy::default() }
}

impl Route {
    pub fn open_to(mut self, access: Access) -> Self {
        self.policy.access = access;
        self
    }

    pub fn doing(mut self, work: Work) -> Self {
        self.policy.work = work;
        self
    }

    pub fn taking(mut self, body: Body) -> Self {
        self.policy.body = body;
        self
    }
}
