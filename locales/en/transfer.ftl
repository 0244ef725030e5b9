## Export, print and Markdown

share = Export and print
export-hero = A file to keep
export-hero-help = This hero with their journal, notes, bookmarks and map. Any Harp can import it.
export-all = Export everything
export-all-help = One file with all your characters, maps, encounters, rulebooks and learners. To export one hero, use the menu on their sheet.
export-download = Download
export-shortened = { $count ->
    [one] The oldest journal step was left out, to keep this file under { $limit } MiB.
   *[other] The { $count } oldest journal steps were left out, to keep this file under { $limit } MiB.
}
export-shortened-name = without oldest steps
export-too-large = Even without journals, this would be more than the { $limit } MiB that an import takes. Export your heroes one at a time.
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
import-help = A file from Harp or Dagda Companion, or the value of the original single-page sheet. It is added to what you have, and replaces nothing.
import-file = File to import
import-paste = Or paste its text
import-pasted = Import this text
import-original = Coming from the original sheet?
import-original-help = Open that sheet in the browser where you played, press F12, and enter this in the Console. It copies your hero, ready to paste above.
import-refused = Nothing was imported. { $cause }
import-at = At { $path }: { $cause }
import-empty = The file or text is empty.
import-cut-off = It is cut off before its end. Save or copy the whole of it again.
import-not-json = It is not valid JSON at line { $line }, column { $column }. Save or copy it again, unchanged.
import-foreign = Harp does not recognise it. It reads its own files, Dagda Companion’s export, and the original sheet’s value, all of which are JSON.
import-newer = It comes from a newer { $tool } (version { $version } of its format). Upgrade Harp to read it.
import-not-a-form = The upload did not arrive whole, or is not a form with a field “file”.
refused-not-one-line = This must be a single line of text.
refused-inconsistent = No play could have led to this value.

imported = Imported { $things }.
imported-nothing = The file held no characters, encounters, rulebooks or learners.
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
omitted-rolls = { $count ->
    [one] 1 entry of the dice history
   *[other] { $count } entries of the dice history
}
omitted-option = a talent that this book does not have; choose one on the sheet
omitted-settings = the game’s own name and mode, which Harp has no use for
omitted-slot-notes = { $count ->
    [one] 1 note that only a save slot had
   *[other] { $count } notes that only save slots had
}
omitted-fields = { $count ->
    [one] 1 field that Harp does not know
   *[other] { $count } fields that Harp does not know
}
