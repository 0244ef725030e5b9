error-damaged = Cet élément est endommagé, et Harp ne peut pas le lire. Vous pouvez le télécharger ou le supprimer dans la liste où il figure. Le reste n’est pas touché.
damaged = Endommagé
damaged-name = { $name } (endommagé)
damaged-no-name = Nom inconnu
damaged-help = Harp ne peut pas lire cet élément. Vous pouvez télécharger ce qui est enregistré, ou le supprimer. Le reste n’est pas touché.
damaged-help-child = Harp ne peut pas lire cet élément. Demande de l’aide à un adulte.
damaged-download = Télécharger
damaged-to-list = Aller à la liste

step-is-damaged = Une étape endommagée
step-damaged-help = Harp ne peut pas lire cette étape, et rien ne peut donc être annulé au-delà. La supprimer efface aussi toutes les étapes précédentes du journal, et c’est irréversible. Votre partie reste telle qu’elle est.
step-damaged-drop = La supprimer pour de bon, avec les précédentes
refused-step-damaged = Une étape du journal est endommagée, et Harp ne peut pas la franchir pour annuler, rétablir ou revenir en arrière. Vous pouvez continuer à jouer.
refused-bookmark-damaged = Ce signet est endommagé, et Harp ne peut pas y revenir. Vous pouvez le retirer.
trail-damaged = Des notes ou des souvenirs sont endommagés, et ne sont pas affichés.

# Where a page shows less than all that is stored.
step-too-large = Une étape trop longue pour être affichée ici
trash-partial = Voici les { $shown } plus récents, sur { $all }.
trail-too-large = On en sait trop ici pour tout afficher.
map-too-large = Cette carte est trop grande pour être affichée en entier, et il y manque des passages, des notes ou des souvenirs. Les itinéraires et les recherches s’en tiennent à ce qui est affiché. Un export contient tout.
