//! Print and Markdown.

use crate::support::playing;

#[test]
fn the_printed_sheet_has_every_item_and_the_blank_one_nothing_filled_in() {
    let (_server, player, sheet) = playing();
    player.enter(&sheet, "#input-item-weapons", "Sling");
    let sheet = player.enter(&player.walk(&sheet, "45"), "#input-item", "Apple");
    player.submit(&sheet.form("#edit-item-3").fill("quantity=3&note=Sour&bonus-dex=1"));
    player.enter(&sheet, "#notes-area", "Mind the <pit>");
    let share = player.open(sheet.attr("#share-link", "href"));

    let paper = player.open(share.attr("#print-link", "href"));
    assert_eq!(paper.texts(".paper-box b")[..4], ["45", "20/20", "7 (+1)", "3"]);
    assert_eq!(
        paper.texts(".paper-item, .paper-notes p"),
        ["Apple ×3 (Dexterity +1; Sour)", "Sling", "Mind the <pit>"]
    );

    let blank = player.open(share.attr("#blank-sheet-link", "href"));
    assert_eq!(blank.texts(".paper-box b, .paper-item, .paper-notes p").concat(), "");
    assert_eq!(
        (blank.all(".paper-lists li").len(), blank.all(".paper-options span").len()),
        (26, 7)
    );
}

#[test]
fn markdown_tells_the_story_in_order_and_keeps_text_as_text() {
    let (_server, player, sheet) = playing();
    player.enter(&player.walk(&sheet, "1"), "#input-item", "*Rope*");
    player.press(&player.walk(&sheet, "45"), "#btn-hp-minus5");
    player.enter(&sheet, "#notes-area", "# One\nTwo");
    let markdown = player.open(sheet.attr("#share-link", "href")).raw_text("#markdown");
    assert!(
        markdown.starts_with("# Ada\n\n*The Harp of Four Seasons*\n\n- **HP** 15/20\n"),
        "{markdown}"
    );
    let rest = "- **Talent** Stealth\n\n## Bag\n\n- \\*Rope\\*\n\n## Notes\n\n\\# One  \nTwo\n\n## Trail\n\n1 → 45\n\n## Journal\n\n\
        ### § 1\n\n- Turned to 1\n- Added “\\*Rope\\*”\n\n### § 45\n\n- Turned to 45\n- HP down 5, from 20 to 15\n";
    assert!(markdown.ends_with(rest), "{markdown}");
}
