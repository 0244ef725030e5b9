## Combattants

field-hp = PV
field-max-hp = PV max
field-temp-hp = PV temp.
field-armour-class = CA
field-initiative = Initiative
field-count = Nombre
status-healthy = En forme
status-bloodied = En sang
status-unconscious = Inconscient
status-defeated = Vaincu
status-dead = Mort
condition-blinded = Aveuglé
condition-charmed = Charmé
condition-concentrating = Concentré
condition-dazed = Hébété
condition-deafened = Assourdi
condition-exhausted = Épuisé
condition-frightened = Effrayé
condition-grappled = Agrippé
condition-incapacitated = Neutralisé
condition-invisible = Invisible
condition-off-guard = Pris au dépourvu
condition-paralyzed = Paralysé
condition-petrified = Pétrifié
condition-poisoned = Empoisonné
condition-prone = À terre
condition-restrained = Entravé
condition-sickened = Nauséeux
condition-slowed = Ralenti
condition-stunned = Étourdi
condition-unconscious = Inconscient
condition-other = Autre état
amount-for = Valeur pour { $name }
do-damage = Blesser { $name }
do-heal = Soigner { $name }
do-temp-hp = Donner des PV temporaires à { $name }
and-more = { $count ->
    [one] { $names } et { $count } autre
   *[other] { $names } et { $count } autres
}

## Rencontres

encounter = Rencontre
encounters = Rencontres
encounters-empty = Une rencontre suit les PV et les tours de toute une table. Créez-en une avec « Nouvelle rencontre ».
encounter-new = Nouvelle rencontre
encounter-default-name = Rencontre sans nom
encounter-reset = Tout remettre à neuf
combatants = Combattants
combatants-empty = Personne pour l’instant. Ajoutez un combattant : un nom suffit.
combatant-add = Ajouter un combattant
combatant-edit = Modifier { $name }
hero-add = Ajouter la copie d’un personnage
initiative-roll = Tirer l’initiative
round = Round
turn-next = Tour suivant
turn-previous = Tour précédent
shortcuts = Raccourcis
shortcuts-use = Activés
key-escape = Échap
shortcut-leave = Quitter un champ
shortcut-rows = Ligne suivante, précédente
shortcut-damage = Blesser : D, une valeur, Entrée
shortcut-heal = Soigner : H, une valeur, Entrée

## Un combat sur la feuille

fight = Combat
fight-start = Engager un combat
fight-foe = Ennemi
fight-add-foe = Ajouter un ennemi
foe-name = Nom (facultatif), ou toute la ligne du livre
foe-example = Orque
fight-end = Finir
fight-other-result = Issue
fight-last = Dernier : { $result }
fight-victory = Victoire
fight-escape = Fuite
fight-defeat = Défaite

## Entrées du journal

step-fight-started = Un combat s’engage
step-fight-ended = Fin du combat : { $result }
step-combatants-added = Arrivée : { $names }
step-combatants-removed = Départ : { $names }
step-initiative = Initiative tirée pour { $names }
step-turn = Round { $round } : { $name } joue
step-turns-restarted = Retour au début du round 1
step-reset = Tout le monde retrouve sa pleine santé
step-damaged = { $count ->
    [one] { $name } subit { $count } dégât : { $parts }
   *[other] { $name } subit { $count } dégâts : { $parts }
}
step-healed = { $name } reçoit des soins : { $parts }
step-edited = { $name } : { $parts }
step-with-status = { $step }. { $status }
part-field = { $field } de { $before } à { $after }
part-field-set = { $field } à { $after }
part-field-cleared = champ { $field } vidé
part-renamed = devient { $name }
part-condition-added = désormais « { $condition } »
part-condition-removed = n’est plus « { $condition } »
