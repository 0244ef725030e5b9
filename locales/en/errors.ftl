## Actions that the rules refuse

refused-range = Enter a whole number from { $min } to { $max }.
refused-change = Enter a whole number from { $min } to { $max }, or a change such as +4 or −1d6.
refused-no-amount = Type the amount, then tap − or +.
refused-signed = This field takes the new number, without a sign. It does not add or take away.
refused-empty-name = Type a name first.
refused-long-name = This name can have at most { $limit } characters, and it has { $length }.
refused-long-notes = The notes were not saved: they can have at most { $limit } characters, and they have { $length }.
refused-many-items = A character can carry at most { $limit } items. Remove one first.
refused-many-characters = The shelf holds at most { $limit } characters. Delete one first.
refused-many-encounters = You can keep at most { $limit } encounters. Delete one first.
refused-many-learners = You can have at most { $limit } learners. Delete one first.
refused-many-combatants = There can be at most { $limit } combatants. Add fewer, or remove some first.
refused-many-conditions = A combatant can have at most { $limit } conditions. Remove one first.
refused-combatant-gone = That combatant is no longer here.
refused-no-hp = { $name } has no HP yet. Tap that row to give it some.
refused-foe-incomplete = “{ $text }” is not a whole foe. Each needs a number for: { $stats }.
refused-foe-unknown-stat = Foes here have no stat called “{ $text }”. They have: { $stats }.
refused-foe-many-numbers = “{ $text }” has too many numbers. A foe needs: { $stats }. Name any other stat, and put a colon after a name that ends in a number.
refused-no-fight = That fight is over.
refused-not-in-fight = A fight on the sheet has no turns, conditions or temporary HP. An encounter does.
refused-unknown-book = Harp has no book called “{ $id }”.
refused-not-in-rulebook = This book’s rules have nothing called “{ $id }”.
refused-item-gone = That item is no longer in the inventory.
refused-roll-gone = That damage roll is no longer on the sheet. Roll again.
refused-journal-moved = This page was behind, so nothing was undone or redone. It is up to date now.
refused-conflict = This has been changed in the meantime, so yours is not saved. Set it again to replace that.
refused-conflict-with = This has been changed to { $theirs } in the meantime, so yours is not saved. Set it again to replace that.
refused-rulebook-changed = Another device has saved this rulebook, so yours is not saved. Its text is below yours. Save again to replace it.
not-saved = Not saved: “{ $text }”
changed-elsewhere = Another device has moved on from here, so “{ $text }” was not used.
refused-not-rolled = Roll your stats first. If you already have, that hero set out from another tab, or this browser refuses cookies.
refused-not-chosen = Make each choice before you start the adventure.

## Failures

error-title = That did not work
back-to-game = Back to the game
error-unsaved-notes = These notes were not saved. Copy them before you leave.
error-unanswered = No connection: Harp did not answer, so that may not have been done. Try again once it is back.
error-not-found = There is nothing here. It may have been deleted, or belong to another browser. If this is your first visit, allow cookies for this site.
error-no-player = This browser is signed out, or its cookies were cleared. Your recovery key brings your games back. If this is your first visit, allow cookies for this site.
error-other-player = The player who made this change is no longer signed in here.
error-deleted = This has been deleted. You can restore it under “Recently deleted”, below the list that it was in.
error-cross-site = This request came from another site, so Harp refused it. If Harp runs behind a proxy, start it with --public-url and the address that visitors see.
error-method = This address does not take that kind of request. Use the buttons on the page.
error-too-large = That is too much to send at once: the limit is { $limit } MiB.
error-malformed = Harp could not read this request. { $detail }
error-database = Harp could not use its database, so your last change may not be saved yet. The server’s disk may be full.
error-internal = Harp ran into a fault of its own. The server’s log has the details.
error-many-writes = Too many changes came from your address: the limit is { $limit } a second. Wait a moment.
error-many-players = Too many new players came from your address: the limit is { $limit } an hour. Try again in a minute.
error-many-guesses = Too many wrong codes came from your address: the limit is { $limit } a minute. Wait a moment.
error-too-slow = That took too long to arrive. Check the connection, and try again.
error-busy = Harp is too busy just now. Wait a moment.
error-needs-code = This Harp is private. Open its front page, and enter the access code.
error-child-device = This device is linked for Arithmancy only.
