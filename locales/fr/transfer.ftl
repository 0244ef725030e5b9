## Export, impression et Markdown

share = Exporter et imprimer
export-hero = Un fichier à garder
export-hero-help = Ce personnage avec son journal, ses notes, ses signets et sa carte. Tout Harp peut l’importer.
export-all = Tout exporter
export-all-help = Un seul fichier avec tous vos personnages, cartes, rencontres, créatures, livres de règles et élèves. Pour un seul personnage, passez par le menu de sa feuille.
export-download = Télécharger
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
import-help = Un fichier de Harp, de Kai Chronicles, de Gamebook Tracker, de Fighting Fantasy Companion ou de Dagda Companion, ou la valeur de Dagda Compagnon ou de la feuille d’origine. Pour le répertoire, une liste de créatures ou un export complet d’Improved Initiative, ou les monstres de 5e-database. Il s’ajoute à ce que vous avez, sans rien remplacer.
import-file = Fichier à importer
import-paste = Ou collez son texte
import-pasted = Importer ce texte
import-original = Vous venez de la feuille d’origine ?
import-original-help = Ouvrez cette feuille dans le navigateur où vous avez joué, appuyez sur F12, et entrez ceci dans la console. Votre personnage est alors copié, prêt à être collé ci-dessus.
import-compagnon = Vous venez de Dagda Compagnon ?
import-compagnon-help = Il n’a pas d’export. Ouvrez-le dans le navigateur où vous avez joué, appuyez sur F12, et entrez ceci dans la console. Votre personnage est alors copié, prêt à être collé ci-dessus.
import-tracker = Vous venez de Gamebook Tracker ?
import-tracker-help = Son export est un ZIP. Décompressez-le, et choisissez backup.json pour tous vos livres, ou le fichier .json qui porte le nom d’un seul.
import-refused = Rien n’a été importé. { $cause }
import-at = À { $path } : { $cause }
import-empty = Le fichier ou le texte est vide.
import-cut-off = Il est coupé avant la fin. Enregistrez-le ou copiez-le de nouveau en entier.
import-not-json = Ce n’est pas du JSON valide à la ligne { $line }, colonne { $column }. Enregistrez-le ou copiez-le de nouveau, sans le modifier.
import-foreign = Harp ne le reconnaît pas. Il lit ses propres fichiers, et ceux de Kai Chronicles, Gamebook Tracker, Fighting Fantasy Companion, Dagda Companion, Dagda Compagnon, de la feuille d’origine, d’Improved Initiative et de 5e-database, tous en JSON.
import-zip = C’est une archive ZIP. Décompressez-la, puis choisissez le fichier JSON qu’elle contient : pour Gamebook Tracker, c’est backup.json, ou le fichier .json qui porte le nom du livre.
import-newer = Il vient d’un { $tool } plus récent (version { $version } de son format). Mettez Harp à jour pour le lire.
import-not-a-form = L’envoi n’est pas arrivé en entier, ou n’est pas un formulaire avec un champ « file ».
refused-not-one-line = Ce texte doit tenir sur une seule ligne.
refused-inconsistent = Aucune partie n’aurait pu mener à cette valeur.

imported = Import réussi : { $things }.
imported-nothing = Le fichier ne contenait ni personnage, ni carte, ni rencontre, ni créature, ni livre de règles, ni élève.
imported-before = Vous avez déjà tout ce que contient ce fichier : rien n’a été ajouté.
imported-known = { $count ->
    [one] { $count } autre élément était déjà là.
   *[other] { $count } autres éléments étaient déjà là.
}
imported-whole = Rien n’a été laissé de côté.
imported-except = Harp n’a pas pu reprendre :
imported-heroes = { $count ->
    [one] { $count } personnage
   *[other] { $count } personnages
}
imported-encounters = { $count ->
    [one] { $count } rencontre
   *[other] { $count } rencontres
}
imported-rulebooks = { $count ->
    [one] { $count } livre de règles
   *[other] { $count } livres de règles
}
imported-learners = { $count ->
    [one] { $count } élève
   *[other] { $count } élèves
}
omitted-steps = { $count ->
    [one] { $count } étape du journal qui ne mène pas à l’état présent
   *[other] { $count } étapes du journal qui ne mènent pas à l’état présent
}
omitted-old-steps = { $count ->
    [one] { $count } ancienne étape du journal, faute de place dans l’export
   *[other] { $count } anciennes étapes du journal, faute de place dans l’export
}
imported-changes = Voici ce qui a été ajusté, ou mis dans les notes :
imported-more-changes = { $count ->
    [one] { $count } autre, dont le détail est dans les notes.
   *[other] { $count } autres, dont la liste est dans les notes.
}
imported-maps = { $count ->
    [one] { $count } carte
   *[other] { $count } cartes
}

## Pourquoi un fichier de Harp est refusé

flaw-missing = Il manque le champ « { $name } ».
flaw-repeated = Le champ « { $name } » figure deux fois.
flaw-unknown = Harp ne connaît pas « { $name } ».
flaw-too-large = Cette partie est trop volumineuse : elle peut compter { $limit } Mio et environ 100 000 valeurs.
flaw-unreadable = Harp ne peut pas lire cette valeur.
flaw-number = Il faut ici un nombre entier, dans les limites permises.
flaw-text = Il faut ici du texte, entre guillemets.
flaw-boolean = Il faut ici « true » (vrai) ou « false » (faux).
flaw-list = Il faut ici une liste de la bonne longueur, entre crochets.
flaw-object = Il faut ici un objet, entre accolades.
flaw-date = Il faut ici une date, comme 2026-01-31, ou un instant, comme 2026-01-31T09:00:00Z.
flaw-id = Il faut ici un identifiant UUID.
flaw-section = Il faut ici un paragraphe, d’au plus { $limit } lettres et chiffres.
flaw-title = Un titre compte au plus { $limit } caractères.
flaw-dice = Il faut ici des dés, comme 2d6+1.
flaw-fact = Il faut ici un produit des tables de multiplication, comme 7x8.

## Ce qu’un import a fait des valeurs d’un autre outil. La plupart suivent un libellé et un deux-points.

notes-kept = Depuis { $tool } :
notes-adjusted = Ajusté à l’import :
adjusted-changed = « { $was } » est devenu « { $now } ».
adjusted-item-name = « { $was } » est devenu « { $now } ». Sa note garde le nom entier.
adjusted-unreadable = « { $was } » est illisible, et a été laissé de côté.
adjusted-missing = le fichier ne l’indique pas, c’est donc « { $now } ». Corrigez-le sur la feuille.
adjusted-not-picked = rien n’est choisi. Faites votre choix sur la feuille.
adjusted-kept = « { $text } » est dans les notes.
adjusted-no-room = laissé de côté, faute de place.
adjusted-past-limit = { $number } de trop, que Harp a dû laisser de côté.
adjusted-newer = la version { $version } de son format est plus récente que celles que Harp connaît. Vérifiez la feuille.
adjusted-notes-cut = Les notes comptaient { $length } caractères, et ont été coupées à { $limit }.
adjusted-file-cut = Des textes ou des listes du fichier sont trop longs pour être lus en entier. Leur fin a été laissée de côté.
adjusted-unlisted = Autres changements, trop nombreux pour être cités : { $number }.
adjusted-today = aujourd’hui
import-original-name = la feuille d’origine
import-sheets = Feuilles de personnage
import-creatures = Créatures et rencontres
import-name = Nom
import-unnamed = Sans nom
import-max-of = { $stat } (maximum)
import-item = Objet
import-item-past-limit = Objet { $number }, au-delà de la limite
import-quantity-of = { $item } (quantité)
import-foe = Adversaire
import-rolls = Historique des dés
import-note = Note
import-game = Partie
import-mode = Mode
import-mode-narrative = Narratif
import-mode-simplified = Simplifié
import-mode-mortal = Mortel
adjusted-drawing = Harp ne peut pas reprendre son dessin, qui a été laissé de côté.
adjusted-on-map = elles sont sur la carte, au paragraphe { $section }.
adjusted-numbered-items = le fichier n’a qu’un numéro pour { $number } d’entre eux. Leurs noms sont dans la page web du même ZIP.
adjusted-bonus = Harp ajoute { $bonus } pour les objets et les choix. Si le nombre du fichier en tenait déjà compte, corrigez-le sur la feuille.
import-book = Livre
import-notes = Notes
import-map = Carte
import-plan = Plan « { $name } »
import-purse = Bourse
import-reminder = Rappel
import-saves-used = Sauvegardes utilisées
import-fights = Combats
import-fight-won = gagné
import-fight-lost = perdu
import-fight-left = interrompu
import-meals = Repas
import-gold = Or
import-treasure = Trésors
import-potion-drunk = Potion bue
import-skill-bonus = Bonus d’Habileté
import-damage-dealt = Dégâts infligés
import-damage-taken = Dégâts subis
import-ally = Allié (Habileté/Endurance)
import-decisions = Décisions
import-log = Journal
import-sheet-of = Feuille de la tentative { $number }
import-item-numbered = Objet nº { $number }
import-battle = Combat
import-priority-high = Priorité haute
import-priority-low = Priorité basse
import-yes = oui
import-no = non

## What an import of Kai Chronicles says. Those in lower case follow a label and a colon.

kai-unknown-book = la sauvegarde n’en nomme aucun que Harp connaisse ; le personnage a donc les règles communes de la série.
kai-unknown-item = Harp n’a pas de nom pour cet objet. Renommez-le sur la feuille, et ajoutez son bonus éventuel.
kai-stowed = objet rangé, car ce n’est pas l’arme en main.
kai-circles = Cercles de connaissance
kai-circles-added = Kai Chronicles accorde les quatre à un vétéran du Magnakaï. Leurs { $skill } points d’Habileté et { $endurance } d’Endurance font désormais partie des totaux.
kai-mindblast = Kai Chronicles l’affiche avec le { $bonus } de la Puissance psychique. Harp l’ajoute à chaque combat.
kai-earlier-mindblast = Kai Chronicles ajoute { $bonus } pour la Puissance psychique d’une série antérieure, mais pas Harp. Pour le garder, ajoutez un effet.
kai-earlier-weapon = Kai Chronicles ajoute { $bonus } pour une arme maîtrisée dans une série antérieure, mais pas Harp. Pour le garder, ajoutez un effet.
kai-unarmed = Kai Chronicles diffère de { $bonus }, car il lie le bonus à mains nues du rang 10 à la Science des armes du Magnakaï.
kai-doses = { $number } doses.
kai-heals = Rend { $number } points d’Endurance.
kai-boosts = +{ $number } en Habileté pour un combat.
kai-spaces = Prend { $number } places dans le sac à dos.
kai-dessi-stone = Avec la Pierre de Dessi : les morts-vivants perdent le double.
# The rulebooks’ list has this name too.
kai-monastery = Laissé au monastère
kai-disabled = Disciplines inutilisables pour l’instant
kai-backpack = A un sac à dos
kai-adgana = A déjà pris de l’Adgana
kai-tags = Lieux et événements
kai-visited = Paragraphes visités
kai-earlier-books = À la fin de chaque livre précédent
kai-scores = Habileté { $skill }, Endurance { $endurance }
