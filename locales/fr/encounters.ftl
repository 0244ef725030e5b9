## Les lignes d’une rencontre

field-initiative-short = Init.
field-initiative-bonus = Bonus d’init.
field-bonus = Bonus
field-side = Camp
field-note = Note privée
field-hidden = Caché
field-roll-hp = Tirer les PV
field-rounds = Rounds
field-rounds-help = La durée du prochain état. Seule, elle vaut pour le dernier ajouté.
side-foes = Ennemis
side-party = Groupe
status-down = Abattu
combatant-name = Nom, ou créature du répertoire
combatant-name-example = 5 gob…
party-add = Ajouter le groupe
party-behind = Les PV du groupe ont changé ailleurs.
party-update = Actualiser
rounds-left = { $count ->
    [1] round restant
   *[other] rounds restants
}
death-saves = Jets contre la mort de { $name }
death-successes = Succès
death-failures = Échecs
tie-up = Jouer avant
tie-down = Jouer après
stat-block = Profil de { $name }
save-changes = Enregistrer

## Ses outils

initiative-bands = Par bande
initiative-bands-help = Tirer l’initiative une fois par bande d’ennemis
initiative-type = Saisir
initiative-type-help = Saisir les initiatives des joueurs
group = Cibler
group-help = Blesser ou soigner plusieurs lignes à la fois
group-select = Cibler { $name }
group-half = ½ pour { $name }
group-amount = Valeur pour les lignes cochées
group-amount-example = 8d6
group-damage = Blesser
group-heal = Soigner
encounter-skip = Sauter les vaincus
encounter-clear = Retirer les ennemis
encounter-notes-empty = Tactiques, trésor, ce qui arrive au round 3…
by-hand-encounter-dice = Lancez de vrais dés, et saisissez le résultat comme valeur.
shortcut-temp-hp = PV temporaires, de la même façon
shortcut-open = Ouvrir ou fermer la ligne
shortcut-condition = Ajouter un état
shortcut-select = Cibler la ligne ; pour moitié. Puis D ou H
shortcut-hide = Cacher aux joueurs, ou révéler
shortcut-death-saves = Jet contre la mort : succès, échec
shortcut-tie = Jouer après ou avant, à égalité
shortcut-remove = Retirer la ligne
shortcut-initiative = Tirer l’initiative ; par bande
shortcut-undo = Annuler, rétablir

## La vue des joueurs

view = Vue des joueurs
view-help = Une page en lecture seule, pour leurs téléphones ou un téléviseur. Elle ne montre ni les valeurs des ennemis, ni les notes, ni les lignes cachées.
view-share = Partager avec les joueurs
view-open = L’ouvrir dans un nouvel onglet
view-stop = Cesser le partage
view-empty = Personne n’est encore dans le combat.
view-gone = Ce lien n’est plus partagé. Demandez-en un nouveau à votre meneur de jeu.
view-reconnecting = La connexion est perdue : ceci n’est peut-être plus à jour. Reconnexion…

## Le répertoire

roster = Répertoire
roster-count = { $count ->
    [0] fiche en tout
    [1] fiche en tout
   *[other] fiches en tout
}
roster-matches = { $count ->
    [one] { $count } résultat dans le répertoire. La flèche du bas y mène.
   *[other] { $count } résultats dans le répertoire. La flèche du bas y mène.
}
roster-or-typed = Ou « Ajouter », pour le nom tel quel.
roster-empty = Vos créatures et votre groupe se rangent ici, puis rejoignent une rencontre d’un geste. Écrivez une fiche, enregistrez-en une depuis une rencontre, ou importez une liste d’Improved Initiative ou de 5e-database.
roster-no-match = Aucun nom ne correspond. Essayez moins de lettres.
roster-search = Chercher dans le répertoire
roster-new = Nouvelle créature
roster-new-member = Nouveau membre
roster-previous = Page précédente
roster-next = Page suivante
roster-save = Garder dans le répertoire
roster-saved = Enregistré dans le répertoire
field-hp-or-dice = PV, ou dés
field-wounds = PV perdus
field-challenge = Puissance
field-traits = Traits
field-actions = Actions
field-actions-example = Lance. +4 pour toucher, 1d6 + 2 dégâts.

## Ce qu’un import écrit dans un profil

import-unnamed-creature = Créature sans nom
imported-creatures = { $count ->
    [one] { $count } créature
   *[other] { $count } créatures
}
ability-strength = For
ability-dexterity = Dex
ability-constitution = Con
ability-intelligence = Int
ability-wisdom = Sag
ability-charisma = Cha
stat-block-speed = Vitesse
stat-block-saves = Sauvegardes
stat-block-skills = Compétences
stat-block-vulnerabilities = Vulnérabilités
stat-block-resistances = Résistances
stat-block-immunities = Immunités
stat-block-condition-immunities = Immunités aux états
stat-block-senses = Sens
stat-block-languages = Langues
stat-block-bonus-actions = Actions bonus :
stat-block-reactions = Réactions :
stat-block-legendary-actions = Actions légendaires :
stat-block-mythic-actions = Actions mythiques :
stat-block-per-day = { $times } par jour
stat-block-recharge = recharge sur { $face } ou plus

## Entrées du journal

step-dice = Jet de { $rolls }
step-notes = Notes modifiées
step-group-damaged = Dégâts : { $names }
step-group-healed = Soins : { $names }
step-tie = Nouvel ordre : { $names }
step-skipping = Les ennemis vaincus sont désormais sautés
step-not-skipping = Plus personne n’est sauté
step-condition-ended = { $name } n’est plus « { $condition } »
step-condition-back = { $name } est de nouveau « { $condition } »
part-condition-timed = « { $condition } » jusqu’au round { $round }
part-death-saves = jets contre la mort, succès { $successes }, échecs { $failures }
part-hidden = caché aux joueurs
part-revealed = révélé aux joueurs
part-note = note modifiée

## Refus

refused-creature-gone = Cette créature n’est plus dans votre répertoire.
refused-nobody-selected = Cochez d’abord au moins une ligne.
refused-initiative = Saisissez un nombre comme 12 ou 12,5, avec trois décimales au plus, et à { $limit } de zéro au plus.
refused-side = Le camp est « foes » ou « party ».
refused-not-tied = { $name } n’est pas à égalité avec ce voisin. Donnez-lui une autre initiative, comme 12,5.
refused-not-dying = { $name } ne fait pas de jets contre la mort. Seul un membre du groupe à 0 PV en fait.
refused-no-party = Votre répertoire n’a pas encore de groupe. Ajoutez-y ses membres, ou ouvrez la ligne d’un membre du groupe pour l’y garder.
refused-in-party = Deux membres du groupe ne peuvent pas s’appeler { $name }. Renommez-en un dans le répertoire.
refused-many-creatures = Un répertoire compte { $limit } fiches au plus. Supprimez-en d’abord.
refused-large-encounter = C’est plus que Harp ne peut enregistrer pour une rencontre, ou en une étape. Retirez d’abord des combattants, des notes ou des états.
refused-many-stat-blocks = Les profils d’une rencontre tiennent en 1 Mo de texte, et celui-ci n’y entrerait pas. Retirez d’abord une sorte de créature.
