## Appareils

devices = Appareils
devices-yours = Vos appareils
devices-empty = Aucun pour l’instant. Celui-ci s’ajoute dès que vous créez un personnage.
devices-help = Chaque appareil trouve son propre code sur cette page, à côté de « Cet appareil ». Touchez-en un pour le nommer.
device-unknown = Un navigateur
device-this = Cet appareil
device-child = Arithmancie seule
device-times = Ajouté { $linked }, dernière partie { $seen }
device-signed-out = Appareil déconnecté
sign-out = Déconnecter
sign-out-question = Déconnecter cet appareil ? Il vous faudra un lien ou votre clé de secours pour revenir.
link-device = Associer un appareil
link-help = Jouez les mêmes personnages sur téléphone, tablette et ordinateur, sans mot de passe.
link-child = Associer la tablette d’un enfant
link-qr = Code QR du lien
link-made = Scannez ceci avec l’autre appareil, ou ouvrez-y le lien. Il sert une seule fois, pendant { $minutes } minutes.
link-made-child = Cet appareil n’aura que l’Arithmancie.
link-copy = Copier le lien
link-local = Seul cet ordinateur peut ouvrir cette adresse. Lancez Harp avec --listen 0.0.0.0:3000, et remplacez le début de ce lien par l’adresse qu’il affiche pour un téléphone.
secret-lost = La réponse s’est perdue en route, et un secret n’est montré qu’une fois. Créez-en un autre.
delete-all = Supprimer toutes mes données
delete-all-help = Cela supprime vos personnages, cartes, rencontres, créatures, livres de règles et élèves, et déconnecte tous vos appareils.
all-deleted = Toutes vos données ont été supprimées.
delete-all-confirm = Je comprends que c’est irréversible
delete-all-unconfirmed = Rien n’a été supprimé. Cochez la case pour confirmer.

## La clé de secours

key = Clé de secours
key-help = Si les cookies de ce navigateur sont effacés, ou l’appareil perdu, la clé vous rend tout.
key-get = Obtenir une clé de secours
key-made = Notez-la, ou rangez-la avec vos mots de passe. Elle n’est montrée qu’une fois, et quiconque la détient peut jouer à votre place.
key-copy = Copier la clé
key-age = Vous avez créé une clé { $ago }.
key-replace = La remplacer par une nouvelle
key-replace-question = Créer une nouvelle clé ? L’ancienne ne servira plus.
key-reminder = Vos parties sont liées à ce navigateur. Une clé de secours vous les rend si ses cookies sont effacés.
key-decline = Non merci

## Récupération, liaison et code d’accès

already-here = Je joue déjà ici
signed-out = Cet appareil a été déconnecté.
use-key = Se connecter avec une clé ou un lien
grown-ups = Pour les adultes
recover = Retrouver mes parties
recover-help = Saisissez votre clé de secours, ou collez un lien venant d’un autre de vos appareils.
recover-other-ways = Pas de clé ? Sur un appareil où vous jouez encore, ouvrez Appareils dans le menu, puis « Associer un appareil ». La personne qui héberge ce Harp peut aussi vous envoyer un lien.
join-title = Associer cet appareil ?
join-help = Il partagera tout avec l’appareil qui a créé le lien : personnages, cartes, rencontres et élèves.
join-child = Il s’ouvrira sur l’Arithmancie, avec les élèves de l’appareil qui a créé le lien, et n’aura accès à rien d’autre.
join-child-own = Cet appareil est le vôtre. Il perdra ses personnages, ses cartes et ses rencontres. Ils restent enregistrés, mais hors de sa portée.
join-child-no-key = C’est aussi votre seul moyen d’y accéder : il vous faut d’abord une clé de secours.
join-child-back = Pour revenir en arrière, choisissez « { $link } » dans son menu, et donnez une clé de secours ou un lien venant d’un autre appareil.
join-same = Cet appareil est déjà celui de ce joueur. Le lien est destiné à l’autre.
join-caution = Ne continuez que si vous avez créé ou demandé ce lien.
join-things = Cet appareil a déjà : { $names }.
join-come = Ses personnages et tout le reste vous suivent, et rien n’est perdu.
join-come-child = Tout cela rejoint le joueur qui a créé le lien, et rien n’est perdu. Seuls les élèves s’afficheront ici.
join-stay = Tout cela reste sur vos autres appareils, ou derrière votre clé de secours.
join-bring = Tout emporter, avec mes autres appareils
join-leave = Le laisser à mes autres appareils ou à ma clé
join-confirm = Associer cet appareil
join-confirm-bring = Associer, et tout emporter
join-cancel = Pas maintenant
refused-link = Ce lien a déjà servi, ou date de plus de { $minutes } minutes. Créez-en un autre.
refused-key = Ce n’est pas une clé de secours de ce Harp, ou elle a été remplacée. Vérifiez-la.
refused-last-way-in = Il ne resterait aucun moyen de retrouver vos parties. Obtenez d’abord une clé de secours, ou associez un autre appareil.

access-title = Ce Harp est privé
access-help = La personne qui l’héberge peut vous donner le code d’accès. Il n’est demandé qu’une fois.
access-code = Code d’accès
access-enter = Entrer
access-wrong = Ce n’est pas le code d’accès.
