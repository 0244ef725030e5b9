//! The command line: flags, variables and subcommands.

use std::fs;
use std::process::Command;

use crate::support::{Server, failure, harp, playing, success};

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
fn a_blank_variable_is_unset_for_every_command_but_the_access_code_is_refused() {
    let help = success(harp().arg("--help"));
    let names = help.split("[env: ").skip(1).map(|rest| rest.split(['=', ']']).next().unwrap());
    let names: Vec<_> = names.filter(|name| *name != "HARP_ACCESS_CODE").collect();
    assert!(names.contains(&"HARP_BACKUP_DIR"), "{help}");
    for (blank, serve) in [("", &[][..]), (" ", &["serve"])] {
        let in_folder = |folder: &std::path::Path| {
            let mut command = harp();
            command.envs(names.iter().map(|name| (name, blank))).env("XDG_DATA_HOME", folder);
            command.current_dir(folder);
            command
        };
        let server = Server::start_with(|folder| {
            let mut command = in_folder(folder.path());
            command.args(serve).args(["--listen", "127.0.0.1:0"]);
            command
        });
        server.visitor().new_hero("Ada");
        for command in ["players", "check", "link 1"] {
            success(in_folder(&server.file("")).args(command.split(' ')));
        }
        assert_eq!(server.files(""), ["harp"]);
        let mut with_code = in_folder(&server.file(""));
        with_code.env("HARP_ACCESS_CODE", blank).args(serve).args(["--listen", "127.0.0.1:0"]);
        assert!(failure(&mut with_code).contains("it is empty"));
    }
}

#[test]
fn a_link_says_what_to_put_in_place_of_an_address_that_is_not_public() {
    let (mut server, _, _) = playing();
    let hint = "put that address in its place";
    assert!(success(&mut server.command("link 1")).contains(hint));
    assert!(
        !success(&mut server.command("link 1 --public-url http://192.0.2.7:80")).contains(hint)
    );
    server.restart_with_flags("--public-url https://example.org");
    assert!(!success(&mut server.command("link 1")).contains(hint));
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
fn a_failure_to_start_is_one_clear_line_and_changes_nothing() {
    let mut server = Server::start();
    let taken = server.url().replace("http://", "");
    assert!(
        failure(harp().args(["--listen", &taken, "--db"]).arg(server.file("other.db")))
            .contains("cannot listen on")
    );
    server.stop();
    fs::write(server.file("letter.txt"), "Dear reader, ".repeat(100)).unwrap();
    fs::write(server.file("recipes.db"), "").unwrap();
    server.sql(&format!(
        "ATTACH '{}' AS other; CREATE TABLE other.recipes (name)",
        server.file("recipes.db").display()
    ));
    server.sql("INSERT INTO _sqlx_migrations VALUES (9999, 'later', '2030-01-01', 1, x'00', 0)");

    let contents = || {
        server
            .files("")
            .into_iter()
            .map(|name| (fs::read(server.file(&name)).unwrap(), name))
            .collect::<Vec<_>>()
    };
    let before = contents();
    for (flags, cause) in [
        ("--listen 3000", "HOST:PORT"),
        ("--port", "--port"),
        ("--public-url example.org", "must look like https://"),
        ("--trusted-proxy nginx", "10.0.0.0/8"),
        ("--access-code=", "it is empty"),
        ("--db letter.txt", "not a database"),
        ("--db .", "not a database"),
        ("--db recipes.db", "not a database of Harp's"),
        ("--db harp.db", "newer Harp"),
        ("--db letter.txt/harp.db", "cannot create the folder"),
        ("--backup-dir letter.txt", "cannot create the folder"),
        // Not even root can write here.
        #[cfg(target_os = "linux")]
        ("--db /proc/harp.db", "may not write"),
    ] {
        let mut command = harp();
        command
            .current_dir(server.file(""))
            .env("HARP_LISTEN", "127.0.0.1:0")
            .env("HARP_DB", "new.db");
        let message = failure(command.args(flags.split(' ')));
        assert!(message.contains(cause) && contents() == before, "{flags}: {message}");
    }
}

#[test]
fn a_missing_argument_is_named() {
    for (command, missing) in [("backup", "<FILE>"), ("link", "<PLAYER>"), ("rulebook", "check")] {
        let cause = failure(harp().arg(command));
        assert!(cause.contains(missing), "{cause}");
    }
}

#[test]
fn only_serve_and_restore_create_a_database() {
    let mut server = Server::start();
    server.stop();
    fs::remove_file(server.file("harp.db")).unwrap();
    for command in ["backup copy.db", "check", "players", "link 1"] {
        assert!(failure(&mut server.command(command)).contains("no such file"), "{command}");
    }
    assert_eq!(server.files(""), [""; 0]);
}

#[test]
fn health_asks_the_running_server() {
    let mut server =
        Server::with_flags("--public-url https://example.org/harp --access-code sesame");
    let mut health = harp();
    health.args(["health", "--listen", &server.url().replace("http://127.0.0.1", "0.0.0.0")]);
    assert_eq!(success(&mut health), "ok\n");
    server.sql("ALTER TABLE players RENAME TO lost");
    assert!(failure(&mut health).contains("503"));
    server.kill();
    assert!(failure(&mut health).contains("no Harp answers"));
}

#[test]
fn the_host_finds_a_player_and_lets_them_back_in() {
    let (server, player, sheet) = playing();
    player.new_learner("Mina");
    server.visitor().new_hero("Bea");
    let listed = success(&mut server.command("players"));
    assert!(listed.starts_with(&format!("Database: {}\n", server.file("harp.db").display())));
    let row: Vec<_> = listed.lines().last().unwrap().split('\t').collect();
    assert_eq!([row[0], row[2], row[3]], ["1", "Ada", "Mina"]);
    assert!(jiff::civil::DateTime::strptime("%F %R", row[1]).unwrap().year() > 2025);

    let printed = success(&mut server.command("link 1"));
    let link = printed.lines().last().unwrap().strip_prefix(&server.url()).unwrap();
    assert_eq!(server.visitor().follow(link).path, sheet.path);
    assert!(
        success(&mut server.command("link 1 --public-url https://example.org/harp/"))
            .contains("\nhttps://example.org/harp/link/")
    );
    assert!(failure(&mut server.command("link 9")).contains("no player 9"));
}

/// The route tests all run the binary from another folder. `scripts/check-install` builds from the package.
#[test]
fn the_package_holds_every_file_that_a_build_embeds() {
    let listed = success(Command::new(env!("CARGO")).args([
        "package",
        "--list",
        "--allow-dirty",
        "--offline",
    ]));
    let mut pending = Vec::from(
        [
            "src",
            "locales",
            "migrations",
            "rulebooks",
            "static",
            "templates",
            "build.rs",
            "Cargo.lock",
        ]
        .map(std::path::PathBuf::from),
    );
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|it| it.unwrap().path())),
            Err(_) => assert!(
                listed.lines().any(|line| path == std::path::Path::new(line)),
                "{}",
                path.display()
            ),
        }
    }
}
