## Combatants

field-hp = HP
field-max-hp = Max HP
field-temp-hp = Temp HP
field-armour-class = AC
field-initiative = Initiative
field-count = Count
status-healthy = Healthy
status-bloodied = Bloodied
status-unconscious = Unconscious
status-defeated = Defeated
status-dead = Dead
condition-blinded = Blinded
condition-charmed = Charmed
condition-concentrating = Concentrating
condition-dazed = Dazed
condition-deafened = Deafened
condition-exhausted = Exhausted
condition-frightened = Frightened
condition-grappled = Grappled
condition-incapacitated = Incapacitated
condition-invisible = Invisible
condition-off-guard = Off-guard
condition-paralyzed = Paralyzed
condition-petrified = Petrified
condition-poisoned = Poisoned
condition-prone = Prone
condition-restrained = Restrained
condition-sickened = Sickened
condition-slowed = Slowed
condition-stunned = Stunned
condition-unconscious = Unconscious
condition-other = Another condition
amount-for = Amount for { $name }
do-damage = Damage { $name }
do-heal = Heal { $name }
do-temp-hp = Give { $name } temporary HP
and-more = { $names } and { $count } more

## Encounters

encounter = Encounter
encounters = Encounters
encounters-empty = An encounter tracks HP and turns for a whole table. Start one with New Encounter.
encounter-new = New Encounter
encounter-default-name = Unnamed encounter
encounter-reset = Reset to full health
combatants = Combatants
combatants-empty = Nobody is here yet. Add a combatant: a name is enough.
combatant-add = Add a combatant
combatant-edit = Edit { $name }
hero-add = Add a copy of one of your heroes
initiative-roll = Roll initiative
round = Round
turn-next = Next turn
turn-previous = Previous turn
shortcuts = Shortcuts
shortcuts-use = Enabled
key-escape = Esc
shortcut-leave = Leave a field
shortcut-rows = Row below, row above
shortcut-damage = Damage: D, an amount, Enter
shortcut-heal = Heal: H, an amount, Enter

## A fight on the sheet

fight = Fight
fight-start = Start a fight
fight-foe = Foe
fight-add-foe = Add a foe
foe-name = Name (optional), or the book’s whole line
foe-example = Orc
fight-end = End
fight-other-result = Result
fight-last = Last fight: { $result }
fight-victory = Victory
fight-escape = Escape
fight-defeat = Defeat

## Journal entries

step-fight-started = A fight begins
step-fight-ended = The fight is over: { $result }
step-combatants-added = Added { $names }
step-combatants-removed = Removed { $names }
step-initiative = Rolled initiative for { $names }
step-turn = Round { $round }: { $name }’s turn
step-turns-restarted = Back to the start of round 1
step-reset = Reset everyone to full health
step-damaged = { $name } took { $count } damage: { $parts }
step-healed = { $name } healed: { $parts }
step-edited = { $name }: { $parts }
step-with-status = { $step }. { $status }
part-field = { $field } from { $before } to { $after }
part-field-set = { $field } now { $after }
part-field-cleared = { $field } cleared
part-renamed = renamed { $name }
part-condition-added = now { $condition }
part-condition-removed = no longer { $condition }
