//! Every path that Harp serves, as a type.
//!
//! The same type routes a request, extracts its id and writes its links, so a link to a route
//! that does not exist fails to compile.

use std::fmt;

use axum::extract::rejection::PathRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum_extra::routing::TypedPath;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Derives [`TypedPath`] for each row.
macro_rules! paths {
    ($($name:ident $(($id:ty))? = $path:tt;)+) => {$(
        #[derive(TypedPath, Deserialize)]
        #[typed_path($path, rejection(NotFound))]
        pub struct $name $((pub $id))?;

        $(impl From<$name> for $id {
            fn from(path: $name) -> Self {
                path.0
            }
        })?
    )+};
}

paths! {
    Home = "/";
    Health = "/healthz";
    WebManifest = "/manifest.webmanifest";
    ServiceWorker = "/worker.js";
    StaticFile(String) = "/static/{*file}";
    Preferences = "/preferences";
    Events = "/events";

    Access = "/access";
    Devices = "/devices";
    NewLink = "/devices/link";
    NewKey = "/devices/key";
    DeclineKey = "/devices/no-key";
    DeleteAll = "/devices/delete-all";
    RenameDevice(Uuid) = "/devices/{id}/rename";
    SignOut(Uuid) = "/devices/{id}/sign-out";
    Link(String) = "/link/{id}";
    Recover = "/recover";
    Storage = "/storage";
    EmptyTrash = "/storage/empty-trash";
    DeleteForGood(Uuid) = "/storage/{id}/delete";

    Shelf = "/characters";
    RenameCharacter(Uuid) = "/characters/{id}/rename";
    DuplicateCharacter(Uuid) = "/characters/{id}/duplicate";
    DeleteCharacter(Uuid) = "/characters/{id}/delete";
    RestoreCharacter(Uuid) = "/characters/{id}/restore";

    DownloadDocument(Uuid) = "/documents/{id}/download";

    Books = "/books";

    Creation = "/characters/new";
    CreationRoll = "/characters/new/roll";
    CreationStats = "/characters/new/stats";
    CreationChoose = "/characters/new/choose";
    CreationStart = "/characters/new/start";
    CreationCancel = "/characters/new/cancel";
    TryAgain(Uuid) = "/characters/{id}/again";

    Sheet(Uuid) = "/characters/{id}";
    SheetActions(Uuid) = "/characters/{id}/actions";
    SheetFight(Uuid) = "/characters/{id}/fight";
    SheetUndo(Uuid) = "/characters/{id}/undo";
    SheetRedo(Uuid) = "/characters/{id}/redo";
    SheetJournal(Uuid) = "/characters/{id}/journal";
    SheetDropSteps(Uuid) = "/characters/{id}/journal/drop";
    SheetSection(Uuid) = "/characters/{id}/section";
    SheetMap(Uuid) = "/characters/{id}/map";
    Notes(Uuid) = "/characters/{id}/notes";
    Leave(Uuid) = "/characters/{id}/leave";
    Rewind(Uuid) = "/characters/{id}/rewind";
    FightAgain(Uuid) = "/characters/{id}/fight-again";
    Bookmarks(Uuid) = "/characters/{id}/bookmarks";
    Title(Uuid) = "/characters/{id}/title";
    MoveOn(Uuid) = "/characters/{id}/move-on";
    Share(Uuid) = "/characters/{id}/share";
    Print(Uuid) = "/characters/{id}/print";
    PrintBlank = "/print";

    ExportCharacter(Uuid) = "/characters/{id}/export";
    Export = "/export";
    Import = "/import";

    Map(Uuid) = "/maps/{id}";
    MapSection(Uuid) = "/maps/{id}/section";
    DownloadMap(Uuid) = "/maps/{id}/download";
    RenameMap(Uuid) = "/maps/{id}/rename";

    Encounters = "/encounters";
    RenameEncounter(Uuid) = "/encounters/{id}/rename";
    DuplicateEncounter(Uuid) = "/encounters/{id}/duplicate";
    DeleteEncounter(Uuid) = "/encounters/{id}/delete";
    RestoreEncounter(Uuid) = "/encounters/{id}/restore";
    Encounter(Uuid) = "/encounters/{id}";
    EncounterActions(Uuid) = "/encounters/{id}/actions";
    EncounterHeroes(Uuid) = "/encounters/{id}/heroes";
    EncounterName(Uuid) = "/encounters/{id}/name";
    EncounterUndo(Uuid) = "/encounters/{id}/undo";
    EncounterRedo(Uuid) = "/encounters/{id}/redo";
    EncounterJournal(Uuid) = "/encounters/{id}/journal";
    EncounterDropSteps(Uuid) = "/encounters/{id}/journal/drop";
    EncounterCreatures(Uuid) = "/encounters/{id}/creatures";
    EncounterParty(Uuid) = "/encounters/{id}/party";
    SaveCombatant(Uuid) = "/encounters/{id}/save-combatant";
    ShareView(Uuid) = "/encounters/{id}/share";
    StopSharingView(Uuid) = "/encounters/{id}/stop-sharing";
    PlayersView(String) = "/view/{id}";
    PlayersViewEvents(String) = "/view/{id}/events";

    Roster = "/roster";
    NewCreature = "/roster/new";
    Creature(Uuid) = "/roster/{id}";
    DeleteCreature(Uuid) = "/roster/{id}/delete";
    RestoreCreature(Uuid) = "/roster/{id}/restore";

    Rulebooks = "/rulebooks";
    NewRulebook = "/rulebooks/new";
    RulebookGuide = "/rulebooks/guide";
    UploadRulebook = "/rulebooks/upload";
    Rulebook(String) = "/rulebooks/{id}";
    OwnRulebook(Uuid) = "/rulebooks/{id}";
    DownloadRulebook(String) = "/rulebooks/{id}/download";
    DeleteRulebook(Uuid) = "/rulebooks/{id}/delete";
    RestoreRulebook(Uuid) = "/rulebooks/{id}/restore";

    DiceOdds = "/odds";
    FightOdds = "/odds/fight";

    Learners = "/arithmancy";
    RenameLearner(Uuid) = "/arithmancy/{id}/rename";
    DeleteLearner(Uuid) = "/arithmancy/{id}/delete";
    RestoreLearner(Uuid) = "/arithmancy/{id}/restore";
    Game(Uuid) = "/arithmancy/{id}";
    GameActions(Uuid) = "/arithmancy/{id}/actions";
    Trunk(Uuid) = "/arithmancy/{id}/trunk";
    Progress(Uuid) = "/arithmancy/{id}/progress";
    LearnerSettings(Uuid) = "/arithmancy/{id}/settings";
    LockLearner(Uuid) = "/arithmancy/{id}/lock";
    Worksheet(Uuid) = "/arithmancy/{id}/worksheet";
    Siblings = "/arithmancy/progress";
}

impl Link {
    /// What comes before a link's secret.
    pub fn prefix() -> String {
        Self(String::new()).to_string()
    }
}

/// Cuts a path before any secret that it holds, so that it can be logged.
pub fn without_secret(path: &str) -> &str {
    let prefixes = [Link::prefix(), PlayersView(String::new()).to_string()];
    let starts = prefixes.iter().filter_map(|prefix| path.split_inclusive(prefix.as_str()).next());
    starts.min_by_key(|start| start.len()).unwrap_or(path)
}

/// The list that holds what a path names. For any other path, it is the shelf.
pub fn list_for(path: &str) -> &'static str {
    let lists = [Encounters::PATH, Roster::PATH, Rulebooks::PATH, Learners::PATH];
    lists.into_iter().find(|list| path.starts_with(list)).unwrap_or(Shelf::PATH)
}

/// The answer to a malformed id, which is the same as to an unknown one.
#[derive(Default)]
pub struct NotFound;

impl From<PathRejection> for NotFound {
    fn from(_: PathRejection) -> Self {
        Self
    }
}

impl IntoResponse for NotFound {
    fn into_response(self) -> Response {
        StatusCode::NOT_FOUND.into_response()
    }
}

/// A path with a query string. `TypedPath::with_query_params` would write `?&`.
pub struct WithQuery<P>(P, String);

pub fn with_query<P: TypedPath>(path: P, query: impl Serialize) -> WithQuery<P> {
    WithQuery(path, serde_urlencoded::to_string(query).unwrap_or_default())
}

/// A path with `?book=ID`.
pub fn with_book<P: TypedPath>(path: P, book: &str) -> WithQuery<P> {
    with_query(path, [("book", book)])
}

/// A path of creation, with `?book=ID` and perhaps `&again=`.
pub fn with_again<P: TypedPath>(path: P, book: &str, again: Option<bool>) -> WithQuery<P> {
    with_query(path, [("book", Some(book.to_owned())), ("again", again.map(|it| it.to_string()))])
}

impl<P: TypedPath> TypedPath for WithQuery<P> {
    const PATH: &'static str = P::PATH;
}

impl<P: TypedPath> fmt::Display for WithQuery<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(path, query) = self;
        if query.is_empty() { write!(f, "{path}") } else { write!(f, "{path}?{query}") }
    }
}
