# Play with no connection.

outbox-since = Hors ligne depuis { $time }.
outbox-sending = De retour en ligne.
outbox-waiting = En attente : { $number }
outbox-failed = Modifications non enregistrées : { $number }
outbox-help = Une modification en attente est gardée, même si vous fermez cet onglet, et part dès que Harp répond.
outbox-expired = Vieille de plus de 30 jours, elle n’a pas été envoyée.
outbox-unsent = Laissé dans un champ ouvert, sans être enregistré.
outbox-off = non
outbox-retry = Réessayer
outbox-overwrite = Garder la mienne
outbox-discard = Abandonner

offline-needed = Pas de connexion, et cela en demande une.
offline-no-storage = Le stockage de ce navigateur est plein ou bloqué : Harp ne peut garder ni modifications ni pages hors ligne. Libérez de la place, ou autorisez les données du site.
offline-corrected = { $name } : maintenant { $now }, et non { $shown }.
offline-not-kept = Il faut une connexion pour l’ouvrir
offline-none-left = Il ne semble plus en rester. Appuyez encore pour le faire quand même.
by-hand-fight = Combat à la main
by-hand-round = Combattez à la main : lancez les dés, puis reportez les blessures de chaque camp.
by-hand-odds = Assauts et chances demandent une connexion. Lancez les dés, puis reportez les blessures.
by-hand-foe = Commencez un combat, et saisissez à la main les valeurs de l’ennemi.
by-hand-dice = Lancez des dés simples, comme 2d6+1, et appliquez le résultat à la main.
by-hand-undo = Revenez en arrière à la main : touchez un nombre pour le corriger, ou allez au paragraphe.
by-hand-initiative = Touchez l’initiative d’un combattant pour la saisir à la main.
