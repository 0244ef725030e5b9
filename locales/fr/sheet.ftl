## Creation

creation-title = Nouveau personnage
creation-roll-title = Tirez vos caractéristiques
creation-roll = Lancer les dés
creation-fixed = fixée à { $value }
creation-type = Saisir mes propres valeurs
creation-type-help = Pour de vrais dés, ou une aventure déjà commencée.
creation-max = Maximum
creation-max-default = identique
creation-use-values = Utiliser ces valeurs
creation-confirm-title = En route
creation-name = Nom (facultatif)
creation-start = Commencer l’aventure

## The sheet

stats = Caractéristiques
maximum-of = { $stat } maximum
death = Votre personnage est mort.
death-help = Si le livre en décide autrement, continuez.
new-character = Nouveau personnage
leave-question = Créer un nouveau personnage ?
leave-reassurance = Celui-ci reste sur votre étagère.
leave-stay = Rester avec { $name }

dice = Dés
dice-empty = À vous de lancer
dice-history = Derniers jets
roll = Lancer { $dice }
passed = Réussi
failed = Raté
check-against = contre { $stat } { $target }
check-odds = { $dice } ≤ { $target } · { $percent } %
check-other-stat = { $check } : autre caractéristique
damage = Dégâts
damage-apply = { $count ->
    [one] Subir 1 dégât
   *[other] Subir { $count } dégâts
}
damage-applied = Appliqué

inventory = Inventaire
inventory-empty = Votre sac est vide. Ajoutez vos trouvailles.
item-new = Nouvel objet

notes = Notes
notes-empty = Indices, noms, paragraphes où revenir…
notes-no-script = Appuyez sur Enregistrer avant d’utiliser un autre bouton.
notes-other-tab = — Depuis un autre onglet —
notes-merged = Un autre onglet a aussi modifié ces notes. Son texte se trouve à la fin.
save = Enregistrer
saved = Enregistré !

rules = Règles
rules-start = au départ : { $start }
rules-unofficial = Harp n’est pas officiel. Si ce résumé et votre livre diffèrent, le livre a raison.

## Steps of the journal

step-renamed = « { $before } » devient « { $after } »
step-stat-down = { $stat } : −{ $by }, de { $before } à { $after }
step-stat-up = { $stat } : +{ $by }, de { $before } à { $after }
step-max = { $stat } : le maximum passe de { $old } à { $max }, soit { $after }/{ $max }
step-fatal = { $step }. Le personnage est mort
step-chose = { $choice } : désormais { $option }
step-item-added = Ajout de « { $item } »
step-item-removed = Retrait de « { $item } »
step-rolled = Jet de { $dice } : { $sum }
step-rolled-damage = Jet de dégâts ({ $dice }) : { $sum }
step-passed = { $check } réussi : { $sum } contre { $stat } { $target }
step-failed = { $check } raté : { $sum } contre { $stat } { $target }
step-damage-applied = { $count ->
    [one] 1 dégât subi
   *[other] { $count } dégâts subis
}
