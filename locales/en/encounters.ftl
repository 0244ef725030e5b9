## An encounter's rows

field-initiative-short = Init.
field-initiative-bonus = Init. bonus
field-bonus = Bonus
field-side = Side
field-note = Private note
field-hidden = Hidden
field-roll-hp = Roll roster HP
field-rounds = Rounds
field-rounds-help = How long the next condition lasts. By itself, it is for the latest one.
side-foes = Foes
side-party = Party
status-down = Down
combatant-name = Name, or a creature of your roster
combatant-name-example = 5 gob…
party-add = Add the party
party-behind = The party’s HP has changed elsewhere.
party-update = Update
rounds-left = { $count ->
    [one] round left
   *[other] rounds left
}
death-saves = Death saves of { $name }
death-successes = Successes
death-failures = Failures
tie-up = Go earlier
tie-down = Go later
stat-block = Stat block of { $name }
save-changes = Save

## Its tools

initiative-bands = By band
initiative-bands-help = Roll initiative once for each band of foes
initiative-type = Type
initiative-type-help = Type the players’ initiatives
group = Select
group-help = Damage or heal several at once
group-select = Select { $name }
group-half = ½ for { $name }
group-amount = Amount for the selected rows
group-amount-example = 8d6
group-damage = Damage
group-heal = Heal
encounter-skip = Skip defeated foes
encounter-clear = Clear the foes
encounter-notes-empty = Tactics, treasure, what happens in round 3…
by-hand-encounter-dice = Roll real dice, and type the result as an amount.
shortcut-temp-hp = Temporary HP, in the same way
shortcut-open = Open or close the row
shortcut-condition = Add a condition
shortcut-select = Select the row; for half. Then D or H
shortcut-hide = Hide from the players, or reveal
shortcut-death-saves = Death save: success, failure
shortcut-tie = Go later or earlier in a tie
shortcut-remove = Remove the row
shortcut-initiative = Roll initiative; by band
shortcut-undo = Undo, redo

## The players' view

view = Players’ view
view-help = A read-only page for their phones or a television. It shows no foe’s numbers, no notes and nobody hidden.
view-share = Share with the players
view-open = Open it in a new tab
view-stop = Stop sharing
view-empty = Nobody is in the fight yet.
view-gone = This link is not shared any more. Ask your game master for a new one.
view-reconnecting = The connection is lost, so this may be out of date. Reconnecting…

## The roster

roster = Roster
roster-count = { $count ->
    [one] entry in all
   *[other] entries in all
}
roster-matches = { $count ->
    [one] 1 match in the roster. The down arrow leads to it.
   *[other] { $count } matches in the roster. The down arrow leads to them.
}
roster-or-typed = Or press Add for the name as you typed it.
roster-empty = Your creatures and your party go here, and then join any encounter in a tap. Write one, save one from an encounter, or import a list from Improved Initiative or 5e-database.
roster-no-match = No name matches. Try fewer letters.
roster-search = Search the roster
roster-new = New creature
roster-new-member = New party member
roster-previous = Previous page
roster-next = Next page
roster-save = Save to the roster
roster-saved = Saved in the roster
field-hp-or-dice = HP, or dice
field-wounds = HP lost
field-challenge = Challenge
field-traits = Traits
field-actions = Actions
field-actions-example = Spear. +4 to hit, 1d6 + 2 damage.

## What an import writes in a stat block

import-unnamed-creature = Unnamed creature
imported-creatures = { $count ->
    [one] 1 creature
   *[other] { $count } creatures
}
ability-strength = Str
ability-dexterity = Dex
ability-constitution = Con
ability-intelligence = Int
ability-wisdom = Wis
ability-charisma = Cha
stat-block-speed = Speed
stat-block-saves = Saves
stat-block-skills = Skills
stat-block-vulnerabilities = Vulnerable to
stat-block-resistances = Resists
stat-block-immunities = Immune to
stat-block-condition-immunities = Cannot be
stat-block-senses = Senses
stat-block-languages = Languages
stat-block-bonus-actions = Bonus actions:
stat-block-reactions = Reactions:
stat-block-legendary-actions = Legendary actions:
stat-block-mythic-actions = Mythic actions:
stat-block-per-day = { $times } a day
stat-block-recharge = recharges on { $face } or more

## Journal entries

step-dice = Rolled { $rolls }
step-notes = Changed the notes
step-group-damaged = Damaged { $names }
step-group-healed = Healed { $names }
step-tie = New order: { $names }
step-skipping = Defeated foes are now skipped
step-not-skipping = Nobody is skipped now
step-condition-ended = { $name } is no longer { $condition }
step-condition-back = { $name } is { $condition } again
part-condition-timed = { $condition } until round { $round }
part-death-saves = death saves { $successes } passed, { $failures } failed
part-hidden = hidden from the players
part-revealed = revealed to the players
part-note = note changed

## Refusals

refused-creature-gone = That creature is no longer in your roster.
refused-nobody-selected = Tick at least one row first.
refused-initiative = Enter a number such as 12 or 12.5, with at most three decimals, and no further from zero than { $limit }.
refused-side = The side is either “foes” or “party”.
refused-not-tied = { $name } does not tie with that neighbour. Give it another initiative, such as 12.5.
refused-not-dying = { $name } makes no death saves now. Only a party member at 0 HP does.
refused-no-party = Your roster has no party yet. Add its members there, or open a party member’s row and save it to the roster.
refused-in-party = Two members of the party cannot both be called { $name }. Rename one in the roster.
refused-many-creatures = A roster holds at most { $limit } entries. Delete some first.
refused-large-encounter = That is more than Harp can store for one encounter, or in one step. Remove some combatants, notes or conditions first.
refused-many-stat-blocks = The stat blocks of one encounter can hold 1 MB of text, and this one would not fit. Remove a kind of creature first.
