## Sur toutes les pages

language-name = Français
skip-to-content = Aller au contenu
menu = Menu
theme = Thème
theme-system = Suivre le système
theme-light = Clair
theme-dark = Sombre
language = Langue
keep-screen-on = Garder l’écran allumé
dismiss = Masquer
close = Fermer
cancel = Renoncer
quoted = « { $text } »
set = Valider
add = Ajouter
name = Nom
rename = Renommer
remove = Retirer { $name }
labelled = { $label } : { $text }
label-range = { $label } (de { $min } à { $max })

ago-now = à l’instant
ago-minutes = { $count ->
    [1] il y a une minute
   *[other] il y a { $count } minutes
}
ago-hours = { $count ->
    [1] il y a une heure
   *[other] il y a { $count } heures
}
ago-days = { $count ->
    [1] il y a un jour
   *[other] il y a { $count } jours
}

## Journal

journal = Journal
journal-all = Tout voir
journal-start = Tout commence ici
journal-empty = Tout ce que vous faites s’écrit ici, et peut être annulé.
journal-newer = Plus récent
journal-older = Plus ancien
journal-past-the-end = Le journal ne remonte pas si loin.
undo = Annuler
undo-what = Annuler :
redo = Rétablir : { $step }
undone = Annulé : { $step }
redone = Rétabli : { $step }
nothing-changed = Rien n’a changé
nothing-to-undo = Rien à annuler
nothing-to-redo = Rien à rétablir

## Étagère

shelf = Étagère
shelf-empty = Personne ici pour l’instant. « Nouveau personnage » en crée un en trois gestes.
shelf-played = Dernière partie { $ago }
shelf-renamed = Nom modifié
shelf-duplicated = Copie créée
shelf-deleted = Supprimé, et gardé ci-dessous { $days } jours
shelf-restored = Restauré
name-of-copy = { $name } (copie)
duplicate = Dupliquer
delete = Supprimer
restore = Restaurer
trash = Supprimés récemment
trash-days-left = { $count ->
    [one] encore { $count } jour
   *[other] encore { $count } jours
}

## Nombres et livres

percent = { $number } %
decimal-mark = ,
as-is = { $text }
other-books = Un autre livre ?
