## Creation

creation-title = A new hero
creation-roll-title = Roll your stats
creation-roll = Roll Stats
creation-fixed = fixed at { $value }
creation-type = Type my own values
creation-type-help = For real dice, or an adventure that is already under way.
creation-max = Maximum
creation-max-default = the same
creation-use-values = Use these values
creation-values-first = You have typed values of your own. Use them, or cancel them, before you start.
creation-confirm-title = Set out
creation-name = Name (optional)
creation-start = Start Adventure

## The sheet

tabs = Parts of the sheet
tab-play = Play
tab-bag = Bag
belongings = What you have
belongings-empty = No items yet
stats = Stats
maximum-of = Maximum { $stat }
number-take = Take away
number-add = Add
number-hint = Type an amount, then − or +.
number-to = to
number-stops = but stops at
field-roll-modifier = Modifier
death = Your hero has died.
death-help = If the book says otherwise, play on.
death-rewind = Back to § { $section }
new-character = New Character
leave-question = Start a new character?
leave-reassurance = This hero stays on your shelf.
leave-stay = Stay with { $name }

dice = Dice
dice-empty = Roll below
dice-more = Other dice, and earlier rolls
roll-modifier = Add to the next plain roll
dice-history = Latest rolls
roll = Roll { $dice }
passed = Passed
failed = Failed
check-against = against { $stat } { $target }
check-other-stat = { $check } with another stat
damage = Damage
damage-apply = Take { $count } damage
damage-applied = Applied

inventory = Inventory
inventory-empty = Your bag is empty. Add what you find.
item-new = New item
entry-help = Try: rope, 2 torches and a map. "Quotes" keep a name whole.
entry-added = Added { $items }
entry-item = “{ $item }”
entry-spare = A second “{ $item }” adds nothing
entry-no-room = { $stat }: no room for { $amount } more
entry-short = { $stat }: { $amount } short

notes = Notes
notes-empty = Clues, names, sections to come back to…
notes-no-script = Press Save before you use another button.
notes-other-tab = — From another tab —
notes-merged = Another tab changed these notes too. Its text is now at the end.
save = Save
saved = Saved!

rules = Rules
rules-start = starts at { $start }
rules-unofficial = Harp is unofficial. Where this summary and your book differ, the book is right.

## Journal entries

step-renamed = Renamed “{ $before }” to “{ $after }”
step-stat-down = { $stat } down { $by }, from { $before } to { $after }
step-stat-up = { $stat } up { $by }, from { $before } to { $after }
step-max = Maximum { $stat } from { $old } to { $max }, now at { $after }/{ $max }
step-fatal = { $step }. The hero has died
step-chose = { $choice } changed to { $option }
step-item-added = Added “{ $item }”
step-item-removed = Removed “{ $item }”
step-rolled = Rolled { $dice }: { $sum }
step-rolled-damage = Rolled { $dice } for damage: { $sum }
step-passed = { $check } passed: { $sum } { $against }
step-failed = { $check } failed: { $sum } { $against }
step-damage-applied = Took { $count } damage

## Dice, items and extras

creation-no-dice = There is nothing to roll: your next choice sets these.
creation-begin = Begin
creation-default-name = The Traveller
creation-picked = { $count } of { $of } picked
creation-rolled = The dice chose. If you rolled your own, tap another.
stats-empty = This sheet has no numbers yet. Add a counter at the foot of the bag.
dice-any = Any dice, such as 3d6+2
random-digit = Random number, 0 to 9
roll-moved = { $sum } ({ $total } with { $luck })
roll-any = Roll
die-dropped = { $face }, dropped
difficulty = Difficulty
check-beat = plus { $stat } { $target } makes { $total }, to beat { $difficulty }
real-dice = I roll real dice
real-check = Check
real-total = Total
offer-pass = Pass: { $count } { $luck }
offer-move = Make it { $total }: 1 { $luck }
items = Items
item-quantity = Quantity
item-note = Note
item-list = List
item-bonuses = Bonuses while equipped
item-equipped = Equipped
item-more = Quantity, note and bonuses
list-over = That is more than the book allows.
list-empty = { $list }: none equipped
extras = Add to this sheet
extra-effect = A temporary effect, such as a potion
extra-counter = A counter of your own
extra-list = A list of your own
extra-stat = Stat
extra-by = Change, such as +2
extra-value = Value
step-derived = { $stat } { $change }
step-quantity = “{ $item }” from { $before } to { $after }
step-item-edited = Edited “{ $item }”
step-stowed = Stowed “{ $item }”
step-equipped = Equipped “{ $item }”
step-nudged = Moved the roll from { $before } to { $after }
step-nudged-to-pass = Moved the roll from { $before } to { $after }, which passes
check-makes = plus { $stat } { $target } makes { $total }, and needs { $sign } { $difficulty }
check-needs = with { $stat } { $target }, and needs { $sign } { $difficulty }
step-verdict = { $check }: { $verdict }, { $sum } { $against }
real-faces = Faces
item-slot = Slot
item-damage = Damage dice
item-sets = 2 adds to a stat, and =4 sets it.
slots-free = Free:
word-new = Find or add a word
creation-best-of = { $dice }, best of { $count }
creation-points = Points left: { $count } of { $of }
creation-cost = Costs { $count }.
companions = Companions
