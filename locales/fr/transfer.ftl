## Export, impression et Markdown

share = Exporter et imprimer
export-hero = Un fichier à garder
export-hero-help = Ce personnage avec son journal, ses notes, ses signets et sa carte. Tout Harp peut l’importer.
export-all = Tout exporter
export-all-help = Un seul fichier avec tous vos personnages, cartes, rencontres, livres de règles et élèves. Pour un seul personnage, passez par le menu de sa feuille.
export-download = Télécharger
export-shortened = { $count ->
    [one] La plus ancienne étape du journal a été omise, pour que ce fichier tienne en { $limit } Mio.
   *[other] Les { $count } plus anciennes étapes du journal ont été omises, pour que ce fichier tienne en { $limit } Mio.
}
export-shortened-name = sans les anciennes étapes
export-too-large = Même sans les journaux, cela dépasserait les { $limit } Mio qu’un import accepte. Exportez vos personnages un par un.
print = Imprimer
print-filled = La feuille de ce personnage
print-blank = Une feuille vierge à imprimer
item-stowed = rangé
markdown = Markdown
markdown-help = La feuille et son histoire, à publier sur un forum ou un blog.
markdown-copy = Copier en Markdown
markdown-latest = Les { $count } dernières étapes :
copied = Copié !

## Import

import-export = Importer ou exporter
import = Importer
creation-import = Importer un personnage
import-help = Un fichier de Harp ou de Dagda Companion, ou la valeur de la feuille d’origine. Il s’ajoute à ce que vous avez, sans rien remplacer.
import-file = Fichier à importer
import-paste = Ou collez son texte
import-pasted = Importer ce texte
import-original = Vous venez de la feuille d’origine ?
import-original-help = Ouvrez cette feuille dans le navigateur où vous avez joué, appuyez sur F12, et entrez ceci dans la console. Votre personnage est alors copié, prêt à être collé ci-dessus.
import-refused = Rien n’a été importé. { $cause }
import-at = À { $path } : { $cause }
import-empty = Le fichier ou le texte est vide.
import-cut-off = Il est coupé avant la fin. Enregistrez-le ou copiez-le de nouveau en entier.
import-not-json = Ce n’est pas du JSON valide à la ligne { $line }, colonne { $column }. Enregistrez-le ou copiez-le de nouveau, sans le modifier.
import-foreign = Harp ne le reconnaît pas. Il lit ses propres fichiers, l’export de Dagda Companion et la valeur de la feuille d’origine, tous en JSON.
import-newer = Il vient d’un { $tool } plus récent (version { $version } de son format). Mettez Harp à jour pour le lire.
import-not-a-form = L’envoi n’est pas arrivé en entier, ou n’est pas un formulaire avec un champ « file ».
refused-not-one-line = Ce texte doit tenir sur une seule ligne.
refused-inconsistent = Aucune partie n’aurait pu mener à cette valeur.

imported = Import réussi : { $things }.
imported-nothing = Le fichier ne contenait ni personnage, ni rencontre, ni livre de règles, ni élève.
imported-before = Vous avez déjà tout ce que contient ce fichier : rien n’a été ajouté.
imported-known = { $count ->
    [one] { $count } autre élément était déjà là.
   *[other] { $count } autres éléments étaient déjà là.
}
imported-whole = Rien n’a été laissé de côté.
imported-except = Harp n’a pas pu reprendre :
imported-heroes = { $count ->
    [one] 1 personnage
   *[other] { $count } personnages
}
imported-encounters = { $count ->
    [one] 1 rencontre
   *[other] { $count } rencontres
}
imported-rulebooks = { $count ->
    [one] 1 livre de règles
   *[other] { $count } livres de règles
}
imported-learners = { $count ->
    [one] 1 élève
   *[other] { $count } élèves
}
omitted-steps = { $count ->
    [one] 1 étape du journal qui ne mène pas à l’état présent
   *[other] { $count } étapes du journal qui ne mènent pas à l’état présent
}
omitted-old-steps = { $count ->
    [one] 1 ancienne étape du journal, faute de place dans l’export
   *[other] { $count } anciennes étapes du journal, faute de place dans l’export
}
omitted-rolls = { $count ->
    [one] 1 jet de l’historique des dés
   *[other] { $count } jets de l’historique des dés
}
omitted-option = un talent que ce livre n’a pas ; choisissez-en un sur la feuille
omitted-settings = le nom et le mode de la partie, dont Harp n’a pas l’usage
omitted-slot-notes = { $count ->
    [one] 1 note présente seulement dans une sauvegarde
   *[other] { $count } notes présentes seulement dans des sauvegardes
}
omitted-fields = { $count ->
    [one] 1 champ que Harp ne connaît pas
   *[other] { $count } champs que Harp ne connaît pas
}
