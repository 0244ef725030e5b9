## Export, print and Markdown

share = Export and print
export-hero = A file to keep
export-hero-help = This hero with their journal, notes, bookmarks and map. Any Harp can import it.
export-all = Export everything
export-all-help = One file with all your characters, maps, encounters, roster, rulebooks and learners. To export one hero, use the menu on their sheet.
export-download = Download
print = Print
print-filled = This hero’s sheet
print-blank = A blank sheet to print
item-stowed = stowed
markdown = Markdown
markdown-help = The sheet and its story, to post on a forum or a blog.
markdown-copy = Copy as Markdown
markdown-latest = The latest { $count } steps:
copied = Copied!

## Import

import-export = Import or export
import = Import
creation-import = Import a character
import-help = A file from Harp, Kai Chronicles, Gamebook Tracker, Fighting Fantasy Companion or Dagda Companion, or the value of Dagda Compagnon or of the original single-page sheet. For the roster, a creature list or a whole export from Improved Initiative, or 5e-database’s monsters. It is added to what you have, and replaces nothing.
import-file = File to import
import-paste = Or paste its text
import-pasted = Import this text
import-original = Coming from the original sheet?
import-original-help = Open that sheet in the browser where you played, press F12, and enter this in the Console. It copies your hero, ready to paste above.
import-compagnon = Coming from Dagda Compagnon?
import-compagnon-help = It has no export. Open it in the browser where you played, press F12, and enter this in the Console. It copies your hero, ready to paste above.
import-tracker = Coming from Gamebook Tracker?
import-tracker-help = Its export is a ZIP. Unzip it, and pick backup.json for all your books, or the .json file named after one book.
import-refused = Nothing was imported. { $cause }
import-at = At { $path }: { $cause }
import-empty = The file or text is empty.
import-cut-off = It is cut off before its end. Save or copy the whole of it again.
import-not-json = It is not valid JSON at line { $line }, column { $column }. Save or copy it again, unchanged.
import-foreign = Harp does not recognise it. It reads its own files, and those of Kai Chronicles, Gamebook Tracker, Fighting Fantasy Companion, Dagda Companion, Dagda Compagnon, the original sheet, Improved Initiative and 5e-database, all of which are JSON.
import-zip = It is a ZIP archive. Unzip it, then pick the JSON file inside: from Gamebook Tracker, that is backup.json, or the .json file named after the book.
import-newer = It comes from a newer { $tool } (version { $version } of its format). Upgrade Harp to read it.
import-not-a-form = The upload did not arrive whole, or is not a form with a field “file”.
refused-not-one-line = This must be a single line of text.
refused-inconsistent = No play could have led to this value.

imported = Imported { $things }.
imported-nothing = The file held no characters, maps, encounters, creatures, rulebooks or learners.
imported-before = You have all that this file holds already, so nothing was added.
imported-known = { $count ->
    [one] 1 more was here already.
   *[other] { $count } more were here already.
}
imported-whole = Nothing was left behind.
imported-except = Harp could not carry over:
imported-heroes = { $count ->
    [one] 1 character
   *[other] { $count } characters
}
imported-encounters = { $count ->
    [one] 1 encounter
   *[other] { $count } encounters
}
imported-rulebooks = { $count ->
    [one] 1 rulebook
   *[other] { $count } rulebooks
}
imported-learners = { $count ->
    [one] 1 learner
   *[other] { $count } learners
}
omitted-steps = { $count ->
    [one] 1 journal step that does not lead to the present state
   *[other] { $count } journal steps that do not lead to the present state
}
omitted-old-steps = { $count ->
    [one] 1 old journal step that the export had no room for
   *[other] { $count } old journal steps that the export had no room for
}
imported-changes = These were adjusted, or put in the notes:
imported-more-changes = { $count ->
    [one] 1 more, listed in the notes.
   *[other] { $count } more, listed in the notes.
}
imported-maps = { $count ->
    [one] 1 map
   *[other] { $count } maps
}

## Why one of Harp’s own files is refused

flaw-missing = The field “{ $name }” is missing.
flaw-repeated = The field “{ $name }” is there twice.
flaw-unknown = Harp does not know “{ $name }”.
flaw-too-large = This part is too large: it can have { $limit } MiB, and about 100,000 values.
flaw-unreadable = Harp cannot read this value.
flaw-number = This must be a whole number, within its limits.
flaw-text = This must be text, in quotes.
flaw-boolean = This must be true or false.
flaw-list = This must be a list of the right length, in square brackets.
flaw-object = This must be an object, in braces.
flaw-date = This must be a date, such as 2026-01-31, or a time, such as 2026-01-31T09:00:00Z.
flaw-id = This must be a UUID.
flaw-section = This must be a section, of at most { $limit } letters and digits.
flaw-title = A title has at most { $limit } characters.
flaw-dice = This must be dice, such as 2d6+1.
flaw-fact = This must be a fact of the times tables, such as 7x8.

## What an import did to another tool’s values. Most follow a label and a colon.

notes-kept = From { $tool }:
notes-adjusted = Adjusted by the import:
adjusted-changed = “{ $was }” became “{ $now }”.
adjusted-item-name = “{ $was }” became “{ $now }”. Its note has the whole name.
adjusted-unreadable = “{ $was }” could not be read, and was left out.
adjusted-missing = the file gives none, so it is “{ $now }”. Correct it on the sheet.
adjusted-not-picked = nothing is picked. Choose on the sheet.
adjusted-kept = “{ $text }” is in the notes.
adjusted-no-room = left out, for lack of room.
adjusted-past-limit = { $number } left out, for lack of room.
adjusted-newer = version { $version } of its format is newer than Harp knows. Check the sheet.
adjusted-notes-cut = The notes had { $length } characters, and were cut to { $limit }.
adjusted-file-cut = Some texts or lists in the file are too long to read whole. Their ends were left out.
adjusted-unlisted = Other changes, too many to list: { $number }.
adjusted-today = today
import-original-name = the original sheet
import-sheets = Character sheets
import-creatures = Creatures and encounters
import-name = Name
import-unnamed = Unnamed
import-max-of = { $stat } (maximum)
import-item = Item
import-item-past-limit = Item { $number }, past the limit
import-quantity-of = { $item } (quantity)
import-foe = Foe
import-rolls = Dice history
import-note = Note
import-game = Game
import-mode = Mode
import-mode-narrative = Narrative
import-mode-simplified = Simplified
import-mode-mortal = Mortal
adjusted-drawing = Harp has no place for its drawing, which was left out.
adjusted-on-map = they are on the map, at section { $section }.
adjusted-numbered-items = the file has only a number for { $number } of them. The web page in the same ZIP has their names.
adjusted-bonus = Harp adds { $bonus } for items and picks. If the file’s number counted that already, correct it on the sheet.
import-book = Book
import-notes = Notes
import-map = Map
import-plan = Plan “{ $name }”
import-purse = Purse
import-reminder = Reminder
import-saves-used = Saves used
import-fights = Fights
import-fight-won = won
import-fight-lost = lost
import-fight-left = broken off
import-meals = Meals
import-gold = Gold
import-treasure = Treasure
import-potion-drunk = Potion drunk
import-skill-bonus = Skill bonus
import-damage-dealt = Damage dealt
import-damage-taken = Damage taken
import-ally = Ally (Skill/Stamina)
import-decisions = Decisions
import-log = Log
import-sheet-of = Sheet of attempt { $number }
import-item-numbered = Item #{ $number }
import-battle = Fight
import-priority-high = High priority
import-priority-low = Low priority
import-yes = yes
import-no = no

## What an import of Kai Chronicles says. Those in lower case follow a label and a colon.

kai-unknown-book = the save names none that Harp knows, so the hero has the series’ common rules.
kai-unknown-item = Harp has no name for this item. Rename it on the sheet, and add any bonus.
kai-stowed = stowed, since it is not the weapon in hand.
kai-circles = Lore-circles
kai-circles-added = Kai Chronicles gives a Magnakai veteran all four. Their { $skill } Combat Skill and { $endurance } Endurance are now part of the scores.
kai-mindblast = Kai Chronicles shows it with Mindblast’s { $bonus }. Harp adds that in each fight.
kai-earlier-mindblast = Kai Chronicles adds { $bonus } for the Mindblast of an earlier series, and Harp does not. To keep it, add an effect.
kai-earlier-weapon = Kai Chronicles adds { $bonus } for a weapon mastered in an earlier series, and Harp does not. To keep it, add an effect.
kai-unarmed = Kai Chronicles differs by { $bonus }, as it ties a Grand Crown’s unarmed bonus to the Magnakai’s Weaponmastery.
kai-doses = { $number } doses.
kai-heals = Restores { $number } Endurance.
kai-boosts = +{ $number } Combat Skill for one fight.
kai-spaces = Takes { $number } spaces in the backpack.
kai-dessi-stone = With the Dessi Stone: the undead lose double.
# The rulebooks’ list has this name too.
kai-monastery = Left at the monastery
kai-disabled = Disciplines that cannot be used for now
kai-backpack = Has a backpack
kai-adgana = Has taken Adgana
kai-tags = Places and events
kai-visited = Sections visited
kai-earlier-books = At the end of each earlier book
kai-scores = Combat Skill { $skill }, Endurance { $endurance }
