//! Tests of what others see while a long write is under way, and of what is left after it fails.

use futures_util::FutureExt;
use sqlx::AssertSqlSafe;
use tokio::sync::oneshot;

use crate::rules::encounter::Encounter;
use crate::store::{Author, Error, Owner, PageState, Store};

fn author(token: &str) -> Author {
    Author::new(Owner::new(token, false), String::new(), PageState::default(), None, || true)
}

async fn store_with_two_players(folder: &tempfile::TempDir) -> Store {
    let (store, _task) = Store::open_or_create(&folder.path().join("harp.db")).await.unwrap();
    for token in ["ada", "bea"] {
        store.create(&author(token), Encounter::named(token).unwrap()).await.unwrap();
    }
    store
}

async fn execute(store: &Store, sql: &'static str) {
    let mut slice = store.writer.slice().await.unwrap();
    sqlx::raw_sql(sql).execute(&mut *slice.db).await.unwrap();
    slice.commit().await.unwrap();
}

/// Every row that a long write may change, as text.
async fn contents(store: &Store) -> Vec<Option<String>> {
    let mut all = Vec::new();
    for (table, columns) in [
        ("players", "id, bytes, long_write"),
        ("documents", "id, player_id, deleted_at"),
        ("titles", "id, player_id, family, name, folded, is_untitled"),
        ("attempts", "id, title_id, number"),
        ("visits", "attempt_id, id"),
        ("lore", "title_id, section, state"),
        ("undo_log", "id"),
    ] {
        let sql =
            format!("SELECT group_concat(json_array({columns}) ORDER BY {columns}) FROM {table}");
        all.push(sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&store.readers).await.unwrap());
    }
    all
}

#[tokio::test(flavor = "multi_thread")]
async fn others_write_between_its_slices_while_its_own_player_waits() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_with_two_players(&folder).await;
    let (ada, bea) = (author("ada"), author("bea"));
    let ((pause, paused), (resume, resumed)) = (oneshot::channel(), oneshot::channel());
    let write = store.long_write(&ada, |write| {
        Box::pin(async move {
            for name in ["First", "Second"] {
                write.scope().await?.insert(uuid::Uuid::new_v4(), Encounter::named(name)?).await?;
            }
            write.pause().await?;
            pause.send(()).unwrap();
            resumed.await.unwrap();
            write
                .scope()
                .await?
                .insert(uuid::Uuid::new_v4(), Encounter::named("Third")?)
                .await
                .map(drop)
        })
    });
    let others = async {
        paused.await.unwrap();
        let mut read = store.shelf(&ada.owner, |it: Encounter| it.name).boxed();
        let mut tap = store.create(&ada, Encounter::named("Fourth").unwrap()).boxed();
        for _ in 0..20 {
            store.create(&bea, Encounter::named("Hers").unwrap()).await.unwrap();
            assert!((&mut read).now_or_never().is_none() && (&mut tap).now_or_never().is_none());
        }
        resume.send(()).unwrap();
        assert!(read.await.unwrap().live.len() >= 4);
        tap.await.unwrap();
    };
    tokio::join!(write, others).0.unwrap();
    assert_eq!(store.shelf(&ada.owner, |it: Encounter| it.name).await.unwrap().live.len(), 5);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failure_after_any_slice_leaves_every_row_as_it_was() {
    const CHANGES: [&str; 12] = [
        "INSERT INTO documents (uuid, player_id, kind, version, created_at, played_at, state) VALUES (x'01', 1, 'encounter', 1, 0, 0, '{}')",
        "INSERT INTO steps (document_id, number, created_at, changes) SELECT max(id), 1, 0, '[]' FROM documents",
        "UPDATE documents SET player_id = 1 WHERE id = 2",
        "UPDATE documents SET deleted_at = 0 WHERE id = 1",
        "INSERT INTO titles (id, uuid, player_id, family, name, folded) VALUES (2, x'02', 1, 'harp', 'New', 'new')",
        "UPDATE titles SET player_id = 1, name = 'Other', folded = 'other', is_untitled = 1 WHERE id = 1",
        "INSERT INTO attempts (id, title_id, number, reading) VALUES (2, 1, 2, 0)",
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 301)
         INSERT INTO visits (attempt_id, id, section) SELECT 2, i, i FROM n",
        "UPDATE attempts SET title_id = 2, number = 9 WHERE id = 1",
        "INSERT INTO lore VALUES (2, '1', '{}')",
        "UPDATE lore SET state = '{}' WHERE title_id = 1",
        "DELETE FROM lore WHERE title_id = 1",
    ];
    let folder = tempfile::tempdir().unwrap();
    let store = store_with_two_players(&folder).await;
    let map = r#"INSERT INTO titles (id, uuid, player_id, family, name, folded) VALUES (1, x'01', 2, 'harp', 'L''œil; --', 'l');
        INSERT INTO attempts (id, title_id, number, reading) VALUES (1, 1, 1, 0);
        INSERT INTO visits (attempt_id, id, section) VALUES (1, 1, '1');
        INSERT INTO lore VALUES (1, '1', '{"notes": [{"attempt": 1, "text": "It''s 100%s ?1"}]}')"#;
    execute(&store, map).await;

    let (before, ada) = (contents(&store).await, author("ada"));
    for count in 1..=CHANGES.len() {
        let write = store.long_write(&ada, move |write| {
            Box::pin(async move {
                write.lock(2).await?;
                for sql in CHANGES.into_iter().take(count) {
                    sqlx::query(sql).execute(write.scope().await?.db).await?;
                    write.pause().await?;
                }
                assert!(count % 2 == 0, "a panic is a failure too");
                Err::<(), _>(Error::Busy)
            })
        });
        assert!(matches!(write.await, Err(Error::Busy | Error::NotSaved)));
        assert_eq!(contents(&store).await, before, "after {count}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_purge_spares_the_row_that_takes_the_id_of_one_that_it_has_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_with_two_players(&folder).await;
    // The trigger stands for Ada's write arriving just after Bea's document has gone.
    let setup = "UPDATE documents SET deleted_at = 0 WHERE id = 2;
        CREATE TEMP TRIGGER next_write AFTER DELETE ON documents WHEN old.player_id = 2 BEGIN
            INSERT INTO documents (uuid, player_id, kind, version, created_at, played_at, state)
            VALUES (x'01', 1, 'encounter', 1, 0, 0, '{}');
        END";
    execute(&store, setup).await;
    store.sweep().await.unwrap();
    assert_eq!(contents(&store).await[1].as_deref(), Some("[1,1,null],[2,1,null]"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_who_awaits_the_purge_cannot_be_locked() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_with_two_players(&folder).await;
    execute(&store, "UPDATE players SET is_deleted = 1 WHERE id = 2").await;
    let locked = store.long_write(&author("ada"), |write| Box::pin(write.lock(2))).await;
    assert!(matches!(locked, Err(Error::Locked)));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rollback_ends_even_if_it_restores_text_that_is_not_utf8() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_with_two_players(&folder).await;
    let map = "INSERT INTO titles (id, uuid, player_id, family, name, folded) VALUES (1, x'01', 1, 'harp', '', '');
        INSERT INTO lore VALUES (1, '1', 'Avoid ' || CAST(x'ff' AS TEXT))";
    execute(&store, map).await;
    let ada = author("ada");
    let write = store.long_write(&ada, |write| {
        Box::pin(async move {
            sqlx::query("DELETE FROM lore").execute(write.scope().await?.db).await?;
            write.pause().await?;
            Err::<(), _>(Error::Busy)
        })
    });
    assert!(matches!(write.await, Err(Error::Busy)));
    assert!(!store.usage(&ada.owner).await.unwrap().is_locked);
    assert_eq!(contents(&store).await[5].as_deref(), Some("[1,\"1\",\"Avoid \u{fffd}\"]"));
}
