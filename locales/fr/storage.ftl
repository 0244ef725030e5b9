error-locked = Harp est encore occupé par votre dernière importation, copie ou fusion. Patientez un instant.
error-over-quota = Non enregistré : votre quota de { $limit } Mio serait dépassé.
make-room = Faites de la place dans Stockage, sur l’étagère.
error-disk-full = Le disque du serveur est plein : cela n’a pas été fait. Vous pouvez encore lire et supprimer. Prévenez la personne qui gère ce Harp.
error-record-too-large = Un personnage ou une rencontre deviendrait trop volumineux pour être exporté. Retirez-en d’abord quelque chose.
refused-many-attempts = Une carte peut compter au plus { $limit } tentatives. Donnez un autre titre à celle-ci.
omitted-damaged = { $count ->
    [one] { $count } élément endommagé a été laissé de côté. Il figure dans le fichier sous « damaged ».
   *[other] { $count } éléments endommagés ont été laissés de côté. Ils figurent dans le fichier sous « damaged ».
}
refused-in-use = Cet élément est de nouveau utilisé : il n’a pas été supprimé.

storage = Stockage
storage-used = { $used } utilisés
storage-used-of = { $used } utilisés sur { $limit } Mio
storage-help = Ce sont les journaux, les signets et les cartes qui prennent le plus de place. Ce que vous supprimez compte encore pendant 30 jours, sauf si vous le supprimez définitivement ici.
storage-over = Vous n’avez plus de place. Rien n’est perdu, et vous pouvez encore lire, exporter et supprimer. Pour continuer à jouer, supprimez définitivement quelque chose.
storage-trash = { $count ->
    [one] Supprimé récemment : { $count } élément, { $size }
   *[other] Supprimés récemment : { $count } éléments, { $size }
}
storage-trash-help = Tout ce que vous pouviez encore restaurer sera supprimé définitivement. C’est irréversible. Les cartes sont conservées.
storage-empty-trash = Tout supprimer définitivement
storage-largest = Les plus volumineux
storage-nothing = Rien n’est encore enregistré. Créez un personnage depuis l’étagère.
storage-thing = { $kind ->
    [map] Carte
    [encounter] Rencontre
    [creature] Créature
    [rulebook] Livre de règles
    [learner] Élève
   *[character] Personnage
} · { $size }
storage-in-trash = à la corbeille
storage-for-good = Supprimer définitivement
storage-for-good-help = C’est irréversible.
storage-deleted = Supprimé définitivement.
size-kib = { $number } Kio
size-mib = { $number } Mio
