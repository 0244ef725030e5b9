## Création

creation-title = Nouveau personnage
creation-roll-title = Tirez vos caractéristiques
creation-roll = Lancer les dés
creation-fixed = fixée à { $value }
creation-type = Saisir mes propres valeurs
creation-type-help = Pour de vrais dés, ou une aventure déjà commencée.
creation-max = Maximum
creation-max-default = identique
creation-use-values = Utiliser ces valeurs
creation-values-first = Vous avez saisi vos propres valeurs. Utilisez-les, ou renoncez-y, avant de commencer.
creation-confirm-title = En route
creation-name = Nom (facultatif)
creation-start = Commencer l’aventure

## La feuille

tabs = Parties de la feuille
tab-play = Jeu
tab-bag = Sac
belongings = Ce que vous avez
belongings-empty = Aucun objet pour l’instant
stats = Caractéristiques
maximum-of = { $stat } maximum
number-take = Retirer
number-add = Ajouter
number-hint = Un nombre, puis − ou +.
number-to = à
number-stops = mais s’arrête à
field-roll-modifier = Modificateur
death = Votre personnage est mort.
death-help = Si le livre en décide autrement, continuez.
death-rewind = Retour au § { $section }
new-character = Nouveau personnage
leave-question = Créer un nouveau personnage ?
leave-reassurance = Celui-ci reste sur votre étagère.
leave-stay = Rester avec { $name }

dice = Dés
dice-empty = À vous de lancer
dice-more = Autres dés et jets précédents
roll-modifier = Ajouter au prochain jet simple
dice-history = Derniers jets
roll = Lancer { $dice }
passed = Réussi
failed = Raté
check-against = contre { $stat } { $target }
check-other-stat = { $check } : autre caractéristique
damage = Dégâts
damage-apply = { $count ->
    [one] Subir { $count } dégât
   *[other] Subir { $count } dégâts
}
damage-applied = Appliqué

inventory = Inventaire
inventory-empty = Votre sac est vide. Ajoutez vos trouvailles.
item-new = Nouvel objet
entry-help = Ex. : corde, 2 torches et carte, ou « un nom entier ».
entry-added = Ajout de { $items }
entry-item = « { $item } »
entry-spare = « { $item } » en double n’ajoute rien
entry-no-room = { $stat } : pas de place pour { $amount } de plus
entry-short = { $stat } : il en manque { $amount }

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

## Entrées du journal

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
step-passed = { $check } réussi : { $sum } { $against }
step-failed = { $check } raté : { $sum } { $against }
step-damage-applied = { $count ->
    [one] { $count } dégât subi
   *[other] { $count } dégâts subis
}

## Dés, objets et ajouts

creation-no-dice = Rien à tirer aux dés : votre prochain choix fixe ces valeurs.
creation-begin = Commencer
creation-default-name = L’Inconnu des routes
creation-picked = Choix : { $count } sur { $of }
creation-rolled = Les dés ont choisi. Si vous avez lancé les vôtres, touchez un autre choix.
stats-empty = Cette feuille n’a pas encore de nombres. Créez un compteur au bas du sac.
dice-any = Tout jet, comme 3d6+2
random-digit = Chiffre au hasard, de 0 à 9
roll-moved = { $sum } ({ $total } avec { $luck })
roll-any = Lancer
die-dropped = { $face }, écarté
difficulty = Difficulté
check-beat = plus { $stat } { $target } font { $total }, pour battre { $difficulty }
real-dice = Je lance de vrais dés
real-check = Test
real-total = Total
offer-pass = Réussir : { $count } { $luck }
offer-move = Faire { $total } : 1 { $luck }
items = Objets
item-quantity = Quantité
item-note = Note
item-list = Liste
item-bonuses = Bonus une fois équipé
item-equipped = Équipé
item-more = Quantité, note et bonus
list-over = C’est plus que le livre ne le permet.
list-empty = { $list } : rien d’équipé
extras = Ajouter à la feuille
extra-effect = Un effet temporaire, comme une potion
extra-counter = Un compteur à vous
extra-list = Une liste à vous
extra-stat = Caractéristique
extra-by = Écart, comme +2
extra-value = Valeur
step-derived = { $stat } { $change }
step-quantity = « { $item } » de { $before } à { $after }
step-item-edited = « { $item } » modifié
step-stowed = « { $item } » rangé
step-equipped = « { $item } » équipé
step-nudged = Jet passé de { $before } à { $after }
step-nudged-to-pass = Jet passé de { $before } à { $after } : réussi
check-makes = plus { $stat } { $target } font { $total }, pour un objectif { $sign } { $difficulty }
check-needs = avec { $stat } { $target }, pour un objectif { $sign } { $difficulty }
step-verdict = { $check } : { $verdict }, { $sum } { $against }
real-faces = Faces
item-slot = Place
item-damage = Dés de dégâts
item-sets = 2 s’ajoute à une caractéristique, et =4 la fixe.
slots-free = Libre :
word-new = Chercher ou ajouter un mot
creation-best-of = { $dice }, meilleur de { $count }
creation-points = Points restants : { $count } sur { $of }
creation-cost = Coûte { $count }.
companions = Compagnons
