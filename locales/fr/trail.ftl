## Sur la feuille

trail = Parcours
section = Paragraphe
turn-to = Aller au
turn-go = OK
letters = Saisir des lettres
section-edit = Note, choix et marques
section-choices = Choix pas encore suivis
section-note = Note
section-saved = Paragraphe enregistré
mark-death = Mort
mark-victory = Victoire
ticks = Cases à cocher
tick-box = Case { $number }
ticks-count = { $count ->
    [one] { $count } case cochée
   *[other] { $count } cases cochées
}
known-death = { $count ->
    [1] Vous avez péri ici à la tentative { $attempts }
   *[other] Vous avez péri ici aux tentatives { $attempts }
}
known-victory = { $count ->
    [1] Vous avez gagné ici à la tentative { $attempts }
   *[other] Vous avez gagné ici aux tentatives { $attempts }
}
marked-death = Marqué comme une mort
marked-victory = Marqué comme une victoire
known-visit = { $count ->
    [0] Vous avez déjà lu ce paragraphe
    [1] Déjà lu à la tentative { $attempts }
   *[other] Déjà lu aux tentatives { $attempts }
}
known-fight = Combat :
known-fight-won = Combat gagné :
known-fight-fled = Combat fui :
known-fight-lost = Combat perdu :
known-fight-drawn = Combat sans vainqueur :
known-found = Trouvé :
fight-again = Recombattre
note-choices = Noter les choix
note-choices-hint = Touchez le numéro pour noter les choix.
trail-empty = Saisissez chaque paragraphe : Harp s’en souviendra.
hide-spoilers = Ne rien dévoiler
spoilers-hidden = Les autres tentatives sont masquées, comme les adversaires et les objets. Harp s’en souvient toujours.
exit-to = Vers le
exit-untried = à explorer
exit-tried = déjà suivi
exit-death = mort
exit-victory = victoire

rewind = Revenir ici
journal-no-section = Au départ
bookmark = Signet
bookmark-name = Nom (facultatif)
bookmark-add = Signet
bookmark-restore = Revenir
bookmark-remove = Retirer ce signet pour de bon
bookmark-added = Signet posé
bookmark-removed = Signet retiré
bookmarks-empty = Un signet, c’est un doigt dans la page : un geste suffit pour revenir à cet instant.

step-turned = Passage au { $section }
step-moved-on = Départ pour « { $title } »
step-ticked = Case cochée au { $section }
step-unticked = Case décochée au { $section }
step-rewound = Retour au { $section }
step-bookmark = Retour à « { $name } »

## Titres

title = Titre du livre
untitled = Livre sans titre
attempt = Tentative { $number }
title-link = Réessayer ou changer de livre
try-again = Réessayer
try-again-help = Tire un nouveau personnage pour ce livre. La carte et vos notes vous suivent, et celui-ci reste sur votre étagère.
move-on = Passer à un autre livre
move-on-help = Ce personnage continue avec tout ce qu’il porte. Chaque livre garde sa propre carte.
move-on-title = Titre du livre suivant
title-correct = Corriger le titre
title-correct-help = Pour une faute de frappe, ou un personnage qui était dans un autre livre depuis le début. Son parcours rejoint la carte de ce livre, et ses règles ne changent pas.
creation-which-book = Quel livre ?
creation-another-book = Un autre livre
creation-title-help = Chaque livre a sa propre carte. Vous pourrez le nommer plus tard.
creation-again = Nouvelle tentative : la carte et vos notes vous suivent.

## La carte

map-label = Carte
maps = Cartes
map-of = Carte : { $title }
map-rename = Titre, pour toutes les tentatives
map-sections = { $count ->
    [one] { $count } paragraphe visité
   *[other] { $count } paragraphes visités
}
map-attempts = { $count ->
    [one] { $count } tentative
   *[other] { $count } tentatives
}
map-empty = Rien n’est encore tracé. Utilisez « Aller au » sur la feuille au fil de la lecture, et la carte se dessine toute seule.
map-pick = Touchez un paragraphe pour voir ce que vous en savez.
map-partial = Voici les { $drawn } paragraphes les plus proches, sur { $all }. Choisissez-en un dans la liste pour voir ses alentours.
map-zoom-in = Agrandir
map-zoom-out = Réduire
map-fit = Ajuster la carte, puis la voir en entier
map-here = Voir où est le personnage
map-key-here = Vous êtes ici
map-key-path = Votre chemin
map-key-route = Itinéraire
map-key-untried = À explorer
map-download = Télécharger la carte
map-list = La carte en liste
map-leads-to = Mène au
map-search = Chercher
map-search-label = Chercher dans les notes, les objets et les adversaires
map-found = { $count ->
    [0] Aucune note, aucun objet ni adversaire ne correspond. Essayez avec moins de mots.
    [one] Trouvé dans { $count } paragraphe.
   *[other] Trouvé dans { $count } paragraphes.
}
map-nearest = Voici les { $count } plus proches.
route-label = Paragraphe où mène l’itinéraire
route-example = Vers §
route-find = Trouver l’itinéraire
route-to = Itinéraire vers le § { $section }
route-here = Vous êtes déjà au § { $section }.
route-safe = { $count ->
    [one] Le § { $section } est à { $count } étape.
   *[other] Le § { $section } est à { $count } étapes, sans mort connue en chemin.
}
route-to-death = { $count ->
    [one] Le § { $section } est à { $count } étape, mais c’est une mort connue.
   *[other] Le § { $section } est à { $count } étapes, mais c’est une mort connue.
}
route-deadly = Aucun itinéraire sûr vers le § { $section } : tous passent par une mort connue. Voici le plus court.
route-unknown = Aucun itinéraire connu ne mène d’ici au § { $section }. Essayez un choix à explorer, ou revenez en arrière.
route-not-mapped = Aucun itinéraire connu vers le § { $section } : il n’est pas encore sur la carte.
route-no-hero = Aucun personnage n’est sur cette carte : l’itinéraire vers le § { $section } n’a pas de départ.
untried-title = Choix à explorer
untried-empty = Aucun. Notez les choix au fil de la lecture : ceux que vous laissez de côté vous attendront ici.
untried-safe = { $count ->
    [1] Depuis ici, au § { $from }
   *[other] Depuis le § { $from }, à { $count } étapes
}
untried-deadly = Depuis le § { $from }, à { $count } étapes, après une mort connue
untried-unknown = Depuis le § { $from }, sans chemin connu pour y retourner

## Refus

refused-section = Saisissez un seul paragraphe, comme 45 ou 101a.
refused-long-section = Un paragraphe a au plus { $limit } caractères, et celui-ci en a { $length }.
refused-no-choices = Saisissez les paragraphes où mène celui-ci, comme 12, 87.
refused-many-choices = Un paragraphe a au plus { $limit } choix.
refused-many-ticks = Un personnage peut cocher des cases dans { $limit } paragraphes au plus. Décochez-en d’abord.
refused-many-bookmarks = Un personnage a au plus { $limit } signets. Retirez-en un d’abord.
refused-many-titles = Vous pouvez avoir au plus { $limit } titres. Reprenez-en un.
refused-bookmark-gone = Ce signet a été retiré.
refused-visit-gone = Ce paragraphe n’est plus dans le journal : rien n’a changé.
refused-fight-gone = Votre personnage a quitté ce paragraphe ou commencé un autre combat : aucun adversaire n’a été ajouté.
refused-section-full = Un paragraphe contient au plus { $limit } notes, choix et marques. Retirez-en d’abord.

## D’un livre à l’autre

move-on-later = Un autre livre de la série
move-on-other = Ou saisissez tout autre titre : ce personnage s’y rend tel quel.
move-on-to = En route pour « { $title } »
move-on-fight = Le combat en cours s’arrête ici.
move-on-picks = { $count ->
    [1] Un seul choix.
   *[other] Jusqu’à { $count } choix.
}
move-on-held = Vous avez déjà : { $names }.
move-on-points = Points à répartir : { $count }.
move-on-new-choice = Vos choix en ouvrent un autre.
move-on-too-many = { $choice } : vous pouvez en prendre { $count } au plus.
move-on-left = Ce qui reste derrière vous
move-on-left-help = Les règles ne permettent pas d’emporter ceci. Cochez ce que vous voulez garder malgré tout.
move-on-start = Commencer ce livre
move-on-undo = Une seule annulation défait tout ce passage.
refused-carry-over = Ce personnage ne peut pas passer à ce livre depuis celui où il se trouve. Rechargez la page pour voir où il peut aller.
picks-due = Encore { $count } à choisir
past-last-section = Ce livre s’arrête au § { $last }. Vérifiez le numéro, ou annulez.
move-on-points-left = { $choice } : répartissez d’abord les { $count } points.
refused-carried-over = Ce personnage est déjà passé à ce livre : rien n’a donc changé. Sa feuille montre ce qui a été choisi.
