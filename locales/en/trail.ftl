## On the sheet

trail = Trail
section = Section
turn-to = Turn to
turn-go = Go
letters = Type letters
section-edit = Note, choices and marks
section-choices = Choices not taken yet
section-note = Note
section-saved = Section saved
mark-death = Death
mark-victory = Victory
ticks = Tick boxes
tick-box = Box { $number }
ticks-count = { $count ->
    [one] 1 box ticked
   *[other] { $count } boxes ticked
}
known-death = { $count ->
    [one] You died here on attempt { $attempts }
   *[other] You died here on attempts { $attempts }
}
known-victory = { $count ->
    [one] You won here on attempt { $attempts }
   *[other] You won here on attempts { $attempts }
}
marked-death = Marked as a death
marked-victory = Marked as a victory
known-visit = { $count ->
    [0] You have been here before
    [one] You were here on attempt { $attempts }
   *[other] You were here on attempts { $attempts }
}
known-fight = Fight:
known-fight-won = Fight won:
known-fight-fled = Fight fled:
known-fight-lost = Fight lost:
known-fight-drawn = Fight drawn:
known-found = Found:
fight-again = Fight again
note-choices = Note the choices
note-choices-hint = Tap the number to note the choices.
trail-empty = Enter each section, and Harp remembers it.
hide-spoilers = Hide spoilers
spoilers-hidden = Other attempts are hidden, and so are foes and items. Harp still remembers them.
exit-to = To
exit-untried = untried
exit-tried = tried
exit-death = death
exit-victory = victory

rewind = Rewind here
journal-no-section = Setting out
bookmark = Bookmark
bookmark-name = Name (optional)
bookmark-add = Bookmark
bookmark-restore = Go back
bookmark-remove = Remove this bookmark for good
bookmark-added = Bookmark added
bookmark-removed = Bookmark removed
bookmarks-empty = A bookmark is a finger in the page: one tap brings your hero back to this moment.

step-turned = Turned to { $section }
step-moved-on = Moved on to “{ $title }”
step-ticked = Ticked a box at { $section }
step-unticked = Cleared a box at { $section }
step-rewound = Rewound to { $section }
step-bookmark = Went back to “{ $name }”

## Titles

title = Title of the book
untitled = Untitled book
attempt = Attempt { $number }
title-link = Try again or change book
try-again = Try again
try-again-help = Rolls a new hero for this book. The map and your notes go with you, and this hero stays on your shelf.
move-on = Move on to another book
move-on-help = This hero goes on with everything they carry. Each book keeps its own map.
move-on-title = Title of the next book
title-correct = Correct the title
title-correct-help = For a slip, or a hero who was in another book all along. Their trail goes to that book’s map, and their rules stay the same.
creation-which-book = Which book?
creation-another-book = Another book
creation-title-help = Each book has its own map. You can name it later.
creation-again = Another attempt: the map and your notes come along.

## The map

map-label = Map
maps = Maps
map-of = Map of { $title }
map-rename = Title, for every attempt
map-sections = { $count ->
    [one] 1 section visited
   *[other] { $count } sections visited
}
map-attempts = { $count ->
    [one] 1 attempt
   *[other] { $count } attempts
}
map-empty = Nothing is mapped yet. Use “Turn to” on the sheet as you read, and the map draws itself.
map-pick = Tap a section to see what you know of it.
map-partial = This shows the nearest { $drawn } of { $all } sections. Pick one in the list to see the part around it.
map-zoom-in = Zoom in
map-zoom-out = Zoom out
map-fit = Fit the map; press again for all of a large one
map-here = Show where the hero is
map-key-here = You are here
map-key-path = Your path
map-key-route = Route
map-key-untried = Not tried yet
map-download = Download the map
map-list = The map as a list
map-leads-to = Leads to
map-search = Search
map-search-label = Search the notes, items and foes
map-found = { $count ->
    [0] No note, item or foe matches. Try fewer words.
    [one] Found in 1 section.
   *[other] Found in { $count } sections.
}
map-nearest = These are the nearest { $count }.
route-label = Section to find a route to
route-example = To §
route-find = Find the route
route-to = Route to § { $section }
route-here = You are at § { $section } already.
route-safe = { $count ->
    [one] § { $section } is 1 turn away.
   *[other] § { $section } is { $count } turns away, with no known death on the way.
}
route-to-death = { $count ->
    [one] § { $section } is 1 turn away, but it is a known death.
   *[other] § { $section } is { $count } turns away, but it is a known death.
}
route-deadly = No safe route to § { $section } is known: each passes through a known death. This is the shortest.
route-unknown = No known route leads from here to § { $section }. An untried choice may, or you can rewind.
route-not-mapped = No route to § { $section } is known: it is not on the map yet.
route-no-hero = No hero stands on this map, so a route to § { $section } has nowhere to start.
untried-title = Untried choices
untried-empty = None. Note a section’s choices as you read, and those that you pass by wait here.
untried-safe = { $count ->
    [one] From here, at § { $from }
   *[other] From § { $from }, { $count } turns away
}
untried-deadly = From § { $from }, { $count } turns away, past a known death
untried-unknown = From § { $from }, with no known way back there

## Refusals

refused-section = Type one section, such as 45 or 101a.
refused-long-section = A section can have at most { $limit } characters, and this has { $length }.
refused-no-choices = Type the sections that this one leads to, such as 12, 87.
refused-many-choices = A section can have at most { $limit } choices.
refused-many-ticks = A hero can have ticked boxes in at most { $limit } sections. Clear one first.
refused-many-bookmarks = A hero can have at most { $limit } bookmarks. Remove one first.
refused-many-titles = You can have at most { $limit } titles. Use an earlier one.
refused-bookmark-gone = That bookmark has been removed.
refused-visit-gone = That section is no longer in the journal, so nothing was rewound.
refused-fight-gone = Your hero has left that section or begun another fight, so no foe was added.
refused-section-full = A section can hold at most { $limit } notes, choices and marks. Remove some first.

## Carrying a hero over

move-on-later = Another book of the series
move-on-other = Or type any other title: this hero goes there as they are.
move-on-to = On to { $title }
move-on-fight = The open fight ends here.
move-on-picks = { $count ->
    [one] Pick one.
   *[other] Pick up to { $count }.
}
move-on-held = You have: { $names }.
move-on-points = Points to share out: { $count }.
move-on-new-choice = Your picks have opened one more choice.
move-on-too-many = { $choice }: you can take { $count } at most.
move-on-left = Left behind
move-on-left-help = The rules do not carry these over. Tick any that you want to keep all the same.
move-on-start = Start this book
move-on-undo = One undo takes the whole move back.
refused-carry-over = This hero cannot go on to that book from where they are now. Reload the page to see where they can.
picks-due = { $count } more to pick
past-last-section = This book ends at § { $last }. Check the number, or undo.
move-on-points-left = { $choice }: share out all { $count } points first.
refused-carried-over = This hero has moved on to that book already, so this changed nothing. Their sheet shows what was picked.
