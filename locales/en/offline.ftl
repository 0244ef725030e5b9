# Play with no connection.

outbox-since = Offline since { $time }.
outbox-sending = Back online.
outbox-waiting = Changes pending: { $number }
outbox-failed = Changes not saved: { $number }
outbox-help = A pending change is kept, even if you close this tab, and is sent once Harp answers again.
outbox-expired = Over 30 days old, so it was not sent.
outbox-unsent = Left in an open editor, and not saved.
# The new state of a switch that was turned off, as in "Equipped → no".
outbox-off = no
outbox-retry = Try again
outbox-overwrite = Use mine
outbox-discard = Discard

offline-needed = No connection, and that needs one.
offline-no-storage = This browser’s storage is full or blocked, so Harp cannot keep changes or pages while offline. Free some space, or allow site data.
offline-corrected = { $name } is now { $now }, not { $shown }.
offline-not-kept = Needs a connection to open
offline-none-left = None seems to be left. Press again to do it anyway.
by-hand-fight = Fight by hand
by-hand-round = Fight by hand: roll the dice, then tap the wounds onto each side.
by-hand-odds = Rounds and odds need a connection. Roll the dice, then tap the wounds onto each side.
by-hand-foe = Start a fight, and type the foe’s numbers by hand.
by-hand-dice = Roll plain dice, such as 2d6+1, and apply the result by hand.
by-hand-undo = Set things back by hand: tap a number to type over it, or turn to the section.
by-hand-initiative = Tap a combatant’s initiative to type it by hand.
