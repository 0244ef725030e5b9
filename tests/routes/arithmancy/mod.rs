//! Arithmancy, through its pages. The rules themselves are tested beside their code.

mod assessments;
mod kinds;
mod learners;
mod play;
mod progress;
mod settings;
mod trunk;

use crate::support::{Form, Page, Server, Visitor};

/// A new server, a player, and the page of their learner before any round.
fn enrolled() -> (Server, Visitor, Page) {
    let server = Server::start();
    let child = server.visitor();
    let lobby = child.new_learner("Mina");
    (server, child, lobby)
}

/// As [`enrolled`], on the first question.
fn in_a_round() -> (Server, Visitor, Page) {
    let (server, child, lobby) = enrolled();
    let page = child.press(&lobby, "#btn-start-round");
    (server, child, page)
}

/// Merges JSON into the stored learner, to skip hours of play or seconds of waiting.
fn patch(server: &Server, json: &str) {
    server.sql(&format!("UPDATE documents SET state = json_patch(state, '{json}')"));
}

fn factors(page: &Page) -> [u32; 2] {
    ["data-a", "data-b"].map(|name| page.attr("#question", name).parse().unwrap())
}

/// The form of an answer that is this far above the right one.
fn answer(page: &Page, error: u32) -> Form {
    let [a, b] = factors(page);
    let right = if page.attr("#question", "data-kind") == "times" { a * b } else { b };
    page.typed("#answer", &(right + error).to_string())
}

fn parents_view(parent: &Visitor, game: &Page) -> Page {
    parent.open(&format!("{}/progress", game.path))
}

fn settings_form(parent: &Visitor, game: &Page) -> Form {
    parents_view(parent, game).form("#btn-save-settings")
}

fn phase(page: &Page) -> &str {
    page.attr("#game", "data-phase")
}

/// Misses three times, and goes on.
fn fail(server: &Server, child: &Visitor, page: Page) -> Page {
    let revealed = (1..=3).fold(page, |page, error| child.submit(&answer(&page, error)));
    patch(server, r#"{"round": {"question": {"revealed": 1000}}}"#);
    child.press(&revealed, "#btn-cast")
}

fn finish(child: &Visitor, mut page: Page) -> Page {
    while page.has("#question") {
        page = child.submit(&answer(&page, 0));
    }
    page
}
