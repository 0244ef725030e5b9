## Actions refusées par les règles

refused-range = Saisissez un nombre entier de { $min } à { $max }.
refused-change = Saisissez un nombre entier de { $min } à { $max }, ou une variation comme +4 ou −1d6.
refused-no-amount = Saisissez la quantité, puis touchez − ou +.
refused-signed = Ce champ attend le nouveau nombre, sans signe. Il n’ajoute ni ne retire rien.
refused-empty-name = Saisissez d’abord un nom.
refused-long-name = Ce nom peut compter { $limit } caractères au plus, et il en a { $length }.
refused-long-notes = Les notes n’ont pas été enregistrées : elles peuvent compter { $limit } caractères au plus, et elles en ont { $length }.
refused-many-items = Un personnage porte { $limit } objets au plus. Retirez-en un d’abord.
refused-many-characters = L’étagère contient { $limit } personnages au plus. Supprimez-en un d’abord.
refused-many-encounters = Vous pouvez garder { $limit } rencontres au plus. Supprimez-en une d’abord.
refused-many-learners = Vous pouvez avoir au plus { $limit } élèves. Supprimez-en un d’abord.
refused-many-combatants = Il peut y avoir { $limit } combattants au plus. Ajoutez-en moins, ou retirez-en d’abord.
refused-many-conditions = Un combattant peut avoir { $limit } états au plus. Retirez-en un d’abord.
refused-combatant-gone = Ce combattant n’est plus là.
refused-no-hp = { $name } n’a pas encore de PV. Touchez sa ligne pour lui en donner.
refused-foe-incomplete = « { $text } » est incomplet. Chaque ennemi a besoin d’un nombre pour : { $stats }.
refused-foe-unknown-stat = Ici, les ennemis n’ont pas de caractéristique « { $text } ». Ils ont : { $stats }.
refused-foe-many-numbers = « { $text } » contient trop de nombres. Un ennemi a besoin de : { $stats }. Nommez toute autre caractéristique, et mettez deux-points après un nom qui finit par un nombre.
refused-no-fight = Ce combat est terminé.
refused-not-in-fight = Un combat sur la fiche n’a ni tours, ni états, ni PV temporaires. Une rencontre en a.
refused-unknown-book = Harp n’a aucun livre nommé « { $id } ».
refused-not-in-rulebook = Les règles de ce livre ne connaissent pas « { $id } ».
refused-item-gone = Cet objet n’est plus dans l’inventaire.
refused-roll-gone = Ce jet de dégâts n’est plus sur la fiche. Relancez le dé.
refused-journal-moved = Cette page était en retard : rien n’a été annulé ni rétabli. Elle est maintenant à jour.
refused-conflict = Ceci a été modifié entre-temps : votre choix n’est pas enregistré. Validez de nouveau pour le garder.
refused-conflict-with = Ceci est devenu { $theirs } entre-temps : votre saisie n’est pas enregistrée. Validez de nouveau pour la garder.
refused-rulebook-changed = Un autre appareil a enregistré ce livre de règles : le vôtre ne l’est pas. Son texte figure sous le vôtre. Enregistrez de nouveau pour le remplacer.
not-saved = Non enregistré : « { $text } »
changed-elsewhere = Un autre appareil est passé à la suite : « { $text } » n’a pas servi.
refused-not-rolled = Lancez d’abord les dés. Si c’est déjà fait, ce personnage est parti depuis un autre onglet, ou ce navigateur refuse les cookies.
refused-not-chosen = Faites chaque choix avant de commencer l’aventure.

## Échecs

error-title = Cela n’a pas marché
back-to-game = Retour à la partie
error-unsaved-notes = Ces notes n’ont pas été enregistrées. Copiez-les avant de partir.
error-unanswered = Pas de connexion : Harp n’a pas répondu, et cela n’a peut-être pas été fait. Réessayez à son retour.
error-not-found = Il n’y a rien ici. Cela a peut-être été supprimé, ou appartient à un autre navigateur. Si c’est votre première visite, autorisez les cookies pour ce site.
error-no-player = Ce navigateur est déconnecté, ou ses cookies ont été effacés. Votre clé de secours vous rend vos parties. Si c’est votre première visite, autorisez les cookies pour ce site.
error-other-player = Le joueur qui a fait cette modification n’est plus connecté ici.
error-deleted = Cela a été supprimé. Vous pouvez le restaurer dans « Supprimés récemment », sous la liste où il se trouvait.
error-cross-site = Cette requête vient d’un autre site, et Harp l’a refusée. Derrière un proxy, lancez Harp avec --public-url et l’adresse que voient les visiteurs.
error-method = Cette adresse n’accepte pas ce type de requête. Utilisez les boutons de la page.
error-too-large = C’est trop en un seul envoi : la limite est de { $limit } Mio.
error-malformed = Harp n’a pas pu lire cette requête. { $detail }
error-database = Harp n’a pas pu utiliser sa base de données : votre dernière modification n’est peut-être pas encore enregistrée. Le disque du serveur est peut-être plein.
error-internal = Harp a rencontré une erreur interne. Le journal du serveur en donne le détail.
error-many-writes = Trop de modifications depuis votre adresse : la limite est de { $limit } par seconde. Patientez un instant.
error-many-players = Trop de nouveaux joueurs depuis votre adresse : la limite est de { $limit } par heure. Réessayez dans une minute.
error-many-guesses = Trop de codes erronés depuis votre adresse : la limite est de { $limit } par minute. Patientez un instant.
error-too-slow = L’envoi a pris trop de temps. Vérifiez la connexion, puis réessayez.
error-busy = Harp est trop occupé pour le moment. Patientez un instant.
error-needs-code = Ce Harp est privé. Ouvrez sa page d’accueil et saisissez le code d’accès.
error-child-device = Cet appareil n’est associé que pour l’Arithmancie.
