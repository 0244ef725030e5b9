//! A player's own rulebooks.

use reqwest::Method;

use crate::support::{Page, Server, Visitor, harp};

const VARIANT: &str = "format = 1\nextends = 'fighting-fantasy'\ntitle = 'L’Île <\"noire\">'\nchoices.potion = false\n\
                       [stats.honour]\nname = 'Honour'\nstart = 3\n";

fn upload(player: &Visitor, bytes: &[u8]) -> Page {
    let head = b"--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.toml\"\r\n\r\n";
    let request = player
        .request(Method::POST, "/rulebooks/upload")
        .header("Content-Type", "multipart/form-data; boundary=b");
    Page::read(request.body([head, bytes, b"\r\n--b--\r\n"].concat()))
}

#[test]
fn a_built_in_file_can_be_read_downloaded_and_extended_but_not_changed() {
    let server = Server::start();
    let player = server.visitor();
    let file = std::fs::read_to_string("rulebooks/lone-wolf.toml").unwrap();
    let list = player.open("/rulebooks");
    assert!(
        list.has("[href='/rulebooks/lone-wolf']") && list.has("[href='/rulebooks/castle-death']")
    );
    let page = player.open("/rulebooks/lone-wolf");
    assert_eq!(page.raw_text("#rulebook-text[readonly]"), file);
    assert_eq!(player.open(page.attr("#download-rulebook", "href")).body, file);
    assert_eq!(player.post(&page.form("#rulebook-text")).status, 404);

    let own =
        player.press(&player.open(page.attr("#extend-rulebook", "href")), "#btn-save-rulebook");
    assert!(player.hero_of(own.id(), crate::books::KAI).has("#stat-endurance-max"));
}

#[test]
fn editing_or_deleting_a_rulebook_never_changes_its_heroes() {
    let mut server = Server::start();
    let player = server.visitor();
    let book = player.new_rulebook(VARIANT);
    assert!(player.open("/").has(&format!("#other-books [href$='{}']", book.id())));
    let old = player.hero_of(book.id(), "");
    player.enter(&book, "#rulebook-text", &VARIANT.replace("honour", "fame"));
    let new_character = player.htmx().post(&old.form("#btn-reset-char"));
    let creation =
        player.press(&player.open(new_character.header("hx-redirect")), "#btn-roll-stats");
    assert!(creation.has("#creation-fame"));

    player.press(&player.open("/rulebooks"), ".btn-delete");
    server.sql("UPDATE documents SET deleted_at = 0 WHERE kind = 'rulebook'");
    server.restart();
    assert_eq!(player.press(&old, "#btn-honour-plus").text("#stat-honour"), "4");
    assert_eq!(player.open("/characters").text(".eyebrow"), "Untitled book · L’Île <\"noire\">");
    assert!(player.open(new_character.header("hx-redirect")).has("#creation-honour"));
    assert_eq!(server.visitor().get(new_character.header("hx-redirect")).status, 404);
}

#[test]
fn a_copy_is_kept_for_as_long_as_a_hero_could_come_back() {
    let mut server = Server::start();
    let player = server.visitor();
    let book = player.new_rulebook(VARIANT);
    player.hero_of(book.id(), "");
    player.press(&player.open("/characters"), ".btn-delete");
    for (age, copies) in [("deleted_at", 1), ("0", 0)] {
        server.sql(&format!("UPDATE documents SET deleted_at = {age} WHERE kind = 'character'"));
        server.restart();
        // A write queues behind the sweep that runs at the start.
        player.press(&book, "#btn-save-rulebook");
        assert_eq!(server.count("rulebook_copies"), copies);
    }
}

#[test]
fn a_draft_whose_rulebook_is_gone_does_not_block_the_front_door() {
    let server = Server::start();
    let player = server.visitor();
    let creation = format!("/characters/new?book={}", player.new_rulebook(VARIANT).id());
    player.press(&player.open(&creation), "#btn-roll-stats");
    assert_eq!(server.visitor().get(&creation).status, 404);
    player.press(&player.open("/rulebooks"), ".btn-delete");
    assert!(player.open("/").has("#creation-dex"));
}

#[test]
fn a_mistake_gives_its_line_keeps_the_text_and_stores_nothing() {
    let server = Server::start();
    let player = server.visitor();
    let book = player.new_rulebook(VARIANT);
    let wrong = format!("\n{}# </textarea>", VARIANT.replace("start", "strat"));
    for page in
        [player.post(&book.typed("#rulebook-text", &wrong)), upload(&player, wrong.as_bytes())]
    {
        assert_eq!(
            (page.status, page.alert().as_str()),
            (422, "Line 8: unknown key `strat`; did you mean `start`?")
        );
        assert_eq!(
            [page.raw_text("#rulebook-text"), page.text("#mistake")],
            [&wrong, "8 strat = 3"]
        );
    }
    assert!(upload(&player, &vec![b'#'; 256 * 1024 + 1]).alert().contains("at most 256 KiB"));
    assert_eq!(
        (player.open(&book.path).raw_text("#rulebook-text").as_str(), server.count("documents")),
        (VARIANT, 1)
    );
}

#[test]
fn a_file_from_windows_is_uploaded_and_comes_back_with_a_sound_name() {
    let server = Server::start();
    let player = server.visitor();
    let wide: Vec<_> = format!("\u{feff}{}", VARIANT.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let book = player.open(upload(&player, &wide).header("location"));
    let file = player.open(book.attr("#download-rulebook", "href"));
    assert_eq!(
        (file.body.as_str(), file.header("content-disposition")),
        (VARIANT, "attachment; filename=\"l-ile-noire.toml\"")
    );
    let duel = format!(
        "/odds/fight?book={}&hero.skill=9&hero.stamina=2&foe.skill=9&foe.stamina=2",
        book.id()
    );
    assert_eq!(player.open(&duel).text("#odds-win"), "50%");
}

#[test]
fn a_player_keeps_a_hundred_and_the_next_stays_in_the_editor() {
    let server = Server::start();
    let player = server.visitor();
    let form = player.open("/rulebooks/new").typed("#rulebook-text", "format = 1\ntitle = 'Tiny'");
    assert!((0..100).all(|_| player.post(&form).status == 303));
    let refused = player.post(&form);
    assert!(
        refused.alert().contains("at most 100") && refused.text("#rulebook-text").contains("Tiny")
    );
}

#[test]
fn the_command_checks_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let check = |text: Option<&str>| {
        let file = folder.path().join(if text.is_some() { "book.toml" } else { "missing.toml" });
        text.inspect(|text| std::fs::write(&file, text).unwrap());
        let output = harp().args(["rulebook", "check"]).arg(file).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(said.lines().count(), 1, "{said}");
        (output.status.success(), said)
    };
    assert!(matches!(check(Some(VARIANT)), (true, said) if said.contains("is valid. Stats: 6")));
    assert!(
        matches!(check(Some(&VARIANT.replace("start = 3", "formula = 'honour'"))), (false, said) if said.contains("book.toml, line 7: these formulas make a cycle"))
    );
    assert!(matches!(check(None), (false, said) if said.contains("cannot read")));
}

const BRAWL: &str = "format = 1\ntitle = 'Brawl'\nstats.life = { name = 'Life', role = 'health', max = 4 }\n\
    [fight.steps.clash]\nroll.toss = '1d2'\ncases = [{ if = 'toss == 1', lose.foe.life = 2 }, { lose.hero.life = 2 }]";

#[test]
fn the_editor_tries_a_fight_with_no_hero_and_saves_nothing() {
    let server = Server::start();
    let author = server.visitor();
    let editor = author.open("/rulebooks/new");
    let tried = author.post(&editor.form("#btn-try-fight").set("text", BRAWL));
    assert_eq!(
        [tried.text("#odds-win"), tried.attr("[name='foe.life']", "value").into()],
        ["50%", "4"]
    );
    assert!(tried.text("#trial-rounds li").starts_with("Round 1. Toss: "));

    let again = author.post(&tried.form("#btn-try-again").set("foe.life", "2"));
    assert_eq!(
        (again.text("#odds-win").as_str(), again.raw_text("#rulebook-text").as_str()),
        ("75%", BRAWL)
    );
    let refused = author.post(&tried.form("#btn-try-again").set("foe.life", "none"));
    assert_eq!(refused.attr("[aria-invalid=true]", "name"), "foe.life");
    let mistaken = author
        .with("Accept-Language", "fr")
        .post(&tried.form("#btn-try-fight").set("text", &BRAWL.replace("toss ==", "tos ==")));
    assert!(
        mistaken.attr("#mistake", "data-line") == "6"
            && mistaken.alert().contains("vouliez-vous dire `toss`")
    );
    assert_eq!(server.count("documents"), 0);

    let guide = author.open(editor.attr("#rulebook-guide", "href"));
    for link in guide.all("#guide a") {
        assert!(guide.has(link.attr("href").unwrap()), "{}", link.html());
    }
}

#[test]
fn editing_a_book_discards_a_roll_made_under_the_old_text() {
    let server = Server::start();
    let author = server.visitor();
    let editor = author.new_rulebook(BRAWL);
    let creation = editor.attr("#play-rulebook", "href");
    let rolled = author.press(&author.open(creation), "#btn-roll-stats");
    author.submit(&editor.form("#btn-save-rulebook").set(
        "text",
        &BRAWL.replace("[fight", "stats.wits = { name = 'Wits', start = '1d6' }\n[fight"),
    ));
    assert!(
        rolled.has("#btn-start-adventure") && !author.open(creation).has("#btn-start-adventure")
    );
    assert_ne!(author.post(&rolled.form("#btn-start-adventure")).status, 303);
}

/// A book with so many actions, each of which adds to a stat so many times.
fn book_of_actions(actions: usize, effects: usize, more: &str) -> String {
    let effects = "{ stat = 'n', add = 1 },".repeat(effects);
    let action =
        |n| format!("[actions.act_number_{n}]\nname = 'Act'\n{more}\neffects = [{effects}]\n");
    let actions: String = (0..actions).map(action).collect();
    format!("format = 1\ntitle = 'Busy'\nstats.n.name = 'Tally'\n{actions}")
}

#[test]
fn a_hero_of_a_book_with_thousands_of_effects_opens_and_the_journal_stays_short() {
    let mut server = Server::start();
    let player = server.visitor();
    let book = player.new_rulebook(&book_of_actions(100, 50, "on = 'turn'"));
    let sheet = player.hero_of(book.id(), "");
    assert!(server.sql("SELECT length(text) FROM rulebook_copies") <= 256 * 1024);
    server.restart();
    let actions = sheet.form("#btn-n-plus").set("do", "turn").set("section", "7");
    assert_eq!(player.submit(&actions).text("#stat-n"), "5000");
    assert!(player.open(&format!("{}/journal", sheet.path)).body.len() < 50_000);

    server.sql("UPDATE rulebook_copies SET text = text || '#' || printf('%.*c', 300000, 'a')");
    server.restart();
    for path in [sheet.path.as_str(), "/characters", "/"] {
        assert_eq!(player.open(path).status, 200);
    }
}

#[test]
fn a_stored_book_with_an_endless_name_opens_with_it_cut() {
    let mut server = Server::start();
    let player = server.visitor();
    let book = player.new_rulebook(&book_of_actions(1, 100, ""));
    let sheet = player.hero_of(book.id(), "");
    let endless = "'Tally', printf('%.*c', 200000, 'a')";
    server.sql(&format!("UPDATE rulebook_copies SET text = replace(text, {endless})"));
    server.sql(&format!("UPDATE documents SET state = replace(state, {endless})"));
    server.restart();
    let action = sheet.form("#btn-n-plus").set("do", "perform").set("action", "act_number_0");
    for _ in 0..10 {
        player.post(&action);
    }
    let journal = player.open(&format!("{}/journal", sheet.path)).body;
    assert!(journal.contains(&"a".repeat(80)) && journal.len() < 200_000);
    assert!(player.hero_of(book.id(), "").has("#stat-n"));
    let editor = player.open(&book.path);
    assert!(player.post(&editor.form("#btn-save-rulebook")).alert().contains("at most 80"));
}
