## On every page

language-name = English
skip-to-content = Skip to content
menu = Menu
theme = Theme
theme-system = Follow the system
theme-light = Light
theme-dark = Dark
language = Language
keep-screen-on = Keep screen on
dismiss = Dismiss
close = Close
cancel = Cancel
quoted = “{ $text }”
set = Set
add = Add
name = Name
rename = Rename
remove = Remove { $name }
labelled = { $label }: { $text }
label-range = { $label } ({ $min } to { $max })

ago-now = just now
ago-minutes = { $count ->
    [one] a minute ago
   *[other] { $count } minutes ago
}
ago-hours = { $count ->
    [one] an hour ago
   *[other] { $count } hours ago
}
ago-days = { $count ->
    [one] a day ago
   *[other] { $count } days ago
}

## Journal

journal = Journal
journal-all = All steps
journal-start = It all begins here
journal-empty = Each thing that you do is written here, and can be undone.
journal-newer = Newer
journal-older = Older
journal-past-the-end = The journal does not go back this far.
undo = Undo
undo-what = Undo:
redo = Redo: { $step }
undone = Undone: { $step }
redone = Redone: { $step }
nothing-changed = Nothing changed
nothing-to-undo = Nothing to undo
nothing-to-redo = Nothing to redo

## Shelf

shelf = Shelf
shelf-empty = No hero stands here yet. New Character makes one in three taps.
shelf-played = Last played { $ago }
shelf-renamed = Renamed
shelf-duplicated = Copy made
shelf-deleted = Deleted, and kept below for { $days } days
shelf-restored = Restored
name-of-copy = { $name } (copy)
duplicate = Duplicate
delete = Delete
restore = Restore
trash = Recently deleted
trash-days-left = { $count ->
    [one] 1 day left
   *[other] { $count } days left
}

## Numbers and books

percent = { $number }%
decimal-mark = { "." }
as-is = { $text }
other-books = Playing another book?
