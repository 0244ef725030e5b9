use std::process::Command;

use crate::support::{Server, harp, playing};

/// Runs a command that must fail, and gives its one line.
fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && message.lines().count() == 1, "{message}");
    message
}

#[test]
fn the_start_message_gives_the_address_the_phone_flag_and_the_database() {
    let server = Server::start();
    let port = server.url().rsplit(':').next().unwrap().to_owned();
    let expected = format!(
        "Harp is ready at http://127.0.0.1:{port}\n\
         To play on a phone, start it with --listen 0.0.0.0:{port}\n\
         Database: {}\n",
        server.file("harp.db").display()
    );
    assert_eq!(server.start_message, expected);
}

#[test]
fn variables_stand_in_for_flags_and_the_folder_is_created() {
    let server = Server::start_with(|folder| {
        let mut command = harp();
        command.arg("serve").env("HARP_LISTEN", "127.0.0.1:0").env("HARP_DB", "new/my ?#%.db");
        command.current_dir(folder.path());
        command
    });
    server.visitor().new_hero("Ada");
    assert!(server.file("new/my ?#%.db").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_database_is_in_the_data_directory() {
    let server = Server::start_with(|folder| {
        let mut command = harp();
        command.args(["--listen", "127.0.0.1:0"]).env("XDG_DATA_HOME", folder.path());
        command
    });
    assert!(server.file("harp/harp.db").exists());
}

#[test]
fn a_failure_to_start_is_one_clear_line() {
    let mut server = Server::start();
    let start = |listen: &str, db: std::path::PathBuf| {
        failure(harp().args(["--listen", listen, "--db"]).arg(db))
    };

    let taken = server.url().replace("http://", "");
    assert!(start(&taken, server.file("other.db")).contains("cannot listen on"));
    assert!(!server.file("other.db").exists());
    assert!(start("3000", server.file("other.db")).contains("HOST:PORT"));
    assert!(failure(harp().arg("--port")).contains("--port"));

    std::fs::write(server.file("letter.txt"), "Dear reader, ".repeat(100)).unwrap();
    assert!(start("127.0.0.1:0", server.file("letter.txt")).contains("not a database"));

    server.kill();
    server.sql("INSERT INTO _sqlx_migrations VALUES (9999, 'later', '2030-01-01', 1, x'00', 0)");
    assert!(start("127.0.0.1:0", server.file("harp.db")).contains("newer Harp"));
}

#[cfg(unix)]
#[test]
fn a_stop_signal_leaves_everything_in_the_one_file() {
    let (mut server, _player, _sheet) = playing();
    Command::new("sh").args(["-c", &format!("kill {}", server.process.id())]).status().unwrap();
    assert!(server.process.wait().unwrap().success());
    assert!(!server.file("harp.db-wal").exists());
    assert_eq!(server.count("documents"), 1);
}
