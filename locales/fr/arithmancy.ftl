## Élèves

arithmancy-pitch = Les tables de multiplication à l’école de magie. Réponds vite pour repousser { -shade } et gagner de l’or.
learners-all = Tous les élèves
learner-new = Nouvel élève
learner-house = Ta maison
learner-start = Entrer à l’école
needs-script = Le pavé numérique et le chrono ont besoin de JavaScript. Active-le pour jouer.

## Avant une manche

gold = Or
xp = XP
level = Niveau { $level }
levels-complete = Tous les niveaux sont réussis
level-learned = { $learned } acquis sur { $needed }
tables-of = { $count ->
    [1] Table de { $tables }
   *[other] Tables de { $tables }
}
focus-next = prochain défi dans { $xp } XP
focus-queued = défi :
play = Jouer
practice = Mes tables
practice-start = Réviser ces tables
help = Comment jouer
help-short = Aide
help-cast = Tape la réponse et appuie sur LANCER avant que la barre se vide. Plus elle baisse, plus { -shade } approche ; les réponses rapides le repoussent. Il ne t’attrapera jamais.
help-miss = Se tromper n’est pas grave. Après deux erreurs, des étoiles et une astuce t’aident à trouver. Après trois, tu vois la réponse, et le calcul revient bientôt.
help-flitter = Quand { -flitter } passe, touche-le pour gagner { $gold } pièces d’or.
help-trunk = Dépense ton or dans la Malle : décors, effets, animaux, et ces quatre aides.
help-streak = Ta série compte les jours où tu joues. Un jour de repos par semaine ne l’arrête pas.
help-mtc = Le test chrono pose 25 questions rapides, et te donne ton score à la fin.
sound = Son
read-aloud = Lire à voix haute
streak = { $count ->
    [1] jour de jeu
   *[other] jours de suite
}
daily-goal-met = Fini pour aujourd’hui !
daily-goal-ahead = { $count ->
    [one] Aujourd’hui : { $done } sur { $count }
   *[other] Aujourd’hui : { $done } sur { $count }
}
help-keys = Au clavier : les chiffres pour répondre, Entrée pour lancer, Retour arrière pour corriger, C ou Échap pour tout effacer, P pour la pause, M pour le son.

## Une manche

cast = LANCER
keypad = Pavé numérique
key-clear = Tout effacer
key-erase = Effacer un chiffre
pause = Pause
paused = En pause
resume = Reprendre
round-leave = Arrêter cette manche
paused-dropped = Cette question est mise de côté. Tu ne perds rien.
elsewhere = { $name } joue sur un autre écran
elsewhere-take = Jouer plutôt ici
sign-divide = :
sign-missing = …
spoken-times = { $a } fois { $b }
spoken-divide = { $product } divisé par { $a }
spoken-missing = { $a } fois combien font { $product } ?
star-grid = { $a } rangées de { $b }
star-grid-divide = { $product } étoiles en { $a } rangées. Combien par rangée ?
star-grid-missing = { $a } rangées de combien font { $product } étoiles ?
method-tens = Compte { $count } dizaines.
method-double = Prends le double.
method-twice = C’est le double de { $each }.
method-one-more = Ajoute encore { $each }.
method-one-less = Enlève { $each }.
method-halve = Prends la moitié.
method-two-more = Ajoute { $each }, puis encore { $each }.
method-count-on = Avance de { $each } en { $each } jusqu’à { $product }. Combien de fois { $each } ?
method-count-back = Recule de { $each } en { $each } jusqu’à { $product }. Combien de fois { $each } ?
trouble = Calculs à revoir
focus-mark = Défi +{ $gold }
lucky-left = ×2 encore { $count }
flitter-catch = Attraper { -flitter }
news-fluent = Bravo ! { $fact }
news-slow = Juste ! { $fact }
news-helped = Tu as trouvé ! { $fact }
news-missed = Pas { $answer }. Essaie encore !
news-failed = Lis tout haut, et touche LANCER.
news-timeout = Trop tard ! Lis, et touche LANCER.
news-mastered = { $fact } maîtrisé ! +{ $gold } pièces
news-level = Niveau { $level } réussi ! +{ $gold } pièces
news-focus = Nouveau défi : { $fact }
news-used = { $name } !
news-frog-kept = Il est loin : garde ta grenouille !
news-placed-later = On verra { $fact } plus tard.
news-caught = Tu as attrapé { -flitter } !

## Le test de départ

placement = Départ
placement-offer = Tu connais déjà des tables ?
placement-about = Réponds vite pendant 3 minutes, et commence plus loin.
placement-begin = Prendre de l’avance
placement-skip = Sans prendre d’avance
placement-give-up = Je ne sais pas encore
placement-ahead = Quelle avance !
placement-ahead-about = Les niveaux étoilés sont déjà à toi.
placement-start = Merci d’avoir essayé !
placement-start-about = Tous les sorciers commencent ici. Petit à petit, les tables viendront toutes seules.

## Le test chrono, d’après celui des écoles anglaises

mtc = Test chrono
mtc-short = Test
mtc-practice = Essai
mtc-intro = D’abord trois essais. Tu as { $seconds } secondes pour chacun.
mtc-unofficial = Entraînement non officiel au test que passent les écoliers anglais de 8 à 9 ans.
mtc-gap = Attention…
mtc-ready = On passe au vrai test ?
mtc-ready-about = { $questions } questions, { $seconds } secondes chacune. Tu verras ton score à la fin.
mtc-begin = Commencer
mtc-done = Tu as fini le test !
mtc-right = Bonnes réponses
mtc-paused = avec une pause
mtc-dropped = Cette question va revenir. Tape à nouveau ta réponse.
mtc-empty = Aucun pour l’instant. Revenez au jeu et touchez Test chrono.
mtc-earlier = Tests plus anciens
mtc-missed = Manqués au dernier test chrono :
mtc-latest = Dernier test chrono :

## Après une manche

summary-done = Manche terminée !
summary-perfect = Un sans-faute !
summary-level = Niveau { $level } réussi !
summary-learned = Acquis
summary-missed = À revoir
summary-leave = Terminer
first-try = Premier coup
play-again = Rejouer
goal-ahead = { $count ->
    [one] Encore { $count } pièce pour : { $name }
   *[other] Encore { $count } pièces pour : { $name }
}
goal-reached = Tu as assez d’or pour : { $name }
relaxed-offer = Veux-tu deux fois plus de temps ?
relaxed-accept = Mode Tranquille

## La malle

trunk = Malle de l’élève
trunk-short = Malle
trunk-charms = Aides
trunk-skins = Décors
trunk-trails = Effets
trunk-pets = Animaux
trunk-buy = Acheter pour
trunk-bought = C’est à toi !
trunk-unbought = Rien n’a été acheté : ta malle avait changé. La voici à jour.
trunk-another = Encore ?
trunk-needs-clock = Tu joues sans chrono : cela ne servirait à rien.
trunk-owned = À toi
trunk-worn = Choisi
trunk-wear = Choisir
trunk-put-away = Ranger
frog-about = Renvoie { -shade } à son point de départ.
light-about = Montre les étoiles à compter et arrête le chrono { $seconds } secondes.
hourglass-about = Arrête le chrono { $seconds } secondes.
luck-potion-about = Tes { $questions } prochaines réponses rapportent deux fois plus d’or.
ember-about = Une tour où ronfle un grand feu.
meadow-about = Un jardin au soleil, tout bourdonnant d’abeilles.
sky-about = Un observatoire au clair de lune.
lake-about = Des arches englouties au fond du lac.
spellbook = Grimoire
spellbook-about = Un grand livre qui écrit avec de la lumière.
map-about = Des tours, des forêts et un serpent de mer, à l’encre.
sparks = Étincelles
sparks-about = Chaque bonne réponse crépite.
stars = Étoiles
stars-about = Chaque bonne réponse dessine un arc d’étoiles.
fire = Feu de phénix
fire-about = Chaque bonne réponse s’enflamme.
toad = Crapaud
toad-about = Porte un champignon, et saute quand tu as juste.
cat = Chat
cat-about = Fait l’indifférent. Est très fier de toi.
owl = Hibou
owl-about = Connaît toutes les tables, et ne souffle jamais.
phoenix = Phénix
phoenix-about = Le plus rare de tous les amis.

## La page des parents

progress = Progrès
progress-totals = Calculs retenus d’un jour à l’autre : { $count } sur { $all } (maîtrisés : { $mastered }).
progress-waiting = { $count ->
    [one] { $count } autre est acquis, et attend sa révision.
   *[other] { $count } autres sont acquis, et attendent leur révision.
}
week-this = Cette semaine : { $figures }.
week-last = Rien encore cette semaine. La semaine dernière : { $figures }.
week-none = Cette semaine : rien pour l’instant.
week-days = { $count ->
    [one] { $count } jour
   *[other] { $count } jours
}
week-minutes = { $count ->
    [0] moins d’une minute
    [one] { $count } minute
   *[other] { $count } minutes
}
week-new-facts = { $count ->
    [0] aucun nouveau calcul retenu
    [one] { $count } nouveau calcul retenu
   *[other] { $count } nouveaux calculs retenus
}
week-speed = { $now } s par réponse
week-faster = de { $before } s à { $now } s par réponse
week-slower = de { $before } s à { $now } s par réponse
week-steady = toujours { $now } s par réponse
week-about = Un calcul est retenu quand il est réussi du premier coup un autre jour, et vite, sauf en mode Sans chrono. Les secondes sont la moyenne des réussites du premier coup : des tables plus dures peuvent les faire monter.
chart = Calculs retenus et secondes par réponse, semaine après semaine. Le tableau ci-dessous donne les chiffres.
chart-known = Calculs retenus
chart-speed = Secondes par réponse
chart-table = Toutes les semaines, en tableau
column-week = Lundi
column-days = Jours
column-time = Durée
column-known = Retenus
column-speed = Vitesse
siblings = Les progrès de tous
siblings-empty = Aucun élève pour l’instant. Revenez en ajouter un.
worksheet = Fiche d’exercices
worksheet-answers = Réponses
needs-work = À travailler
trouble-empty = Rien pour l’instant. Un calcul arrive ici après deux erreurs ou un temps écoulé.
trouble-about = Chacun quitte cette liste après { $count } réussites de suite du premier coup.
trouble-count = { $count } à travailler
shaky = Encore lents ou hésitants :
heat-map = Carte des acquis
heat-map-seconds = Afficher les secondes par calcul
heat-map-about = Les réponses rapides font monter la note d’un calcul, les erreurs la font baisser. Une fois acquis, il ne monte qu’aux révisions, espacées de plusieurs jours.
box-unseen = Pas encore posé
box-learning = En cours
box-learned = Acquis
box-mastered = Maîtrisé
box-trouble = À travailler
box-untimed = Monté sans chrono
rounds = Dernières manches
rounds-empty = Aucune pour l’instant. Revenez au jeu et touchez Jouer.
rounds-earlier = Manches plus anciennes
round-fluent = Réponses rapides : { $count }
round-missed = Manqués :
round-helped = Avec une aide :
round-minutes = { $count } min
day-of-month = { $day } { $count ->
    [1] janv.
    [2] févr.
    [3] mars
    [4] avr.
    [5] mai
    [6] juin
    [7] juil.
    [8] août
    [9] sept.
    [10] oct.
    [11] nov.
   *[12] déc.
}
settings = Réglages
settings-save = Enregistrer les réglages
settings-saved = Réglages enregistrés
settings-unsaved = Vos changements ne sont pas encore enregistrés. { $cause }
kinds = Questions
kinds-about = Si la multiplication est cochée, les autres formes d’un calcul arrivent une fois son produit acquis.
kind-times = Multiplication
kind-divide = Division
kind-missing = Multiplication à trou
daily-goal = Objectif du jour
daily-goal-rounds = { $count ->
    [0] Aucun
    [one] { $count } manche
   *[other] { $count } manches
}
lock-title = Tablette d’un enfant
lock-off = La tablette d’un enfant peut changer ces réglages, et renommer cet élève.
lock-on = Verrouillé : la tablette d’un enfant ne peut ni changer ces réglages, ni renommer cet élève.
lock = Verrouiller
unlock = Déverrouiller
lock-about = Le verrou vaut pour les appareils reliés comme tablette d’un enfant. Ceux-là ne peuvent jamais supprimer un élève.
lock-link = En relier un
pace = Rythme
pace-normal = Normal
pace-normal-about = Les grands facteurs ont plus de temps.
pace-relaxed = Tranquille
pace-relaxed-about = Deux fois plus de temps. Utile quand on tape lentement.
pace-untimed = Sans chrono
pace-untimed-about = Ni barre ni temps limite, et { -shade } ne vient pas.
pinned = Tables épinglées : dès la prochaine manche, le bouton Jouer les propose au lieu de suivre les niveaux
stops-at-ten = Arrêter les tables à 10
stops-at-ten-about = Écarte tous les calculs avec 11 ou 12.
reduced-motion = Réduire les animations
reduced-motion-about = Toujours actif si l’appareil le demande.
time-zone = Fuseau horaire : la journée commence à { $hour } h

## Refus

game-unanswered = Harp n’a pas répondu. Vérifie la connexion, puis réessaie.
refused-no-tables = Choisis d’abord au moins une table.
refused-no-such-table = Il n’y a pas de table de { $table } quand les tables vont de 2 à { $highest }.
refused-pin = La table de { $table } ne peut pas être posée quand les tables s’arrêtent à 10. Décochez l’un ou l’autre.
refused-no-kinds = Gardez au moins un type de question coché.
refused-locked = Un adulte a verrouillé ceci. Il peut le changer depuis son appareil.
refused-time-zone = Harp ne connaît pas le fuseau horaire « { $name } ». Choisissez-en un dans la liste.
refused-gold = { $count ->
    [one] Il te manque { $count } pièce d’or.
   *[other] Il te manque { $count } pièces d’or.
}
refused-trunk-full = { $count ->
    [1] Tu l’as déjà.
   *[other] Tu en as { $count } : il n’y a plus de place.
}
refused-not-owned = Tu n’en as pas. Va voir dans la Malle.
