//! What the route tests share: a server, its visitors, and their pages.

mod page;
mod server;
mod stream;
mod visitor;

use std::fs;
use std::path::Path;

pub use page::{Form, Page};
pub use server::{Server, failure, harp, success, terminate};
pub use stream::Stream;
pub use visitor::Visitor;

/// A new server, a player, and the sheet of their hero: see [`Visitor::new_hero`].
pub fn playing() -> (Server, Visitor, Page) {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.new_hero("Ada");
    (server, player, sheet)
}

/// The text of every file under a folder of the project, pictures aside.
pub fn sources(folder: impl AsRef<Path>) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_none_or(|it| it != "png"))
        .map(|path| if path.is_dir() { sources(path) } else { fs::read_to_string(path).unwrap() })
        .collect()
}

/// Waits for something that another process is about to do.
pub fn eventually(holds: impl Fn() -> bool) {
    for _ in 0..3000 {
        if holds() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it never came about");
}
