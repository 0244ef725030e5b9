error-locked = Harp est encore occupé par votre dernière importation, copie ou fusion. Patientez un instant.
error-over-quota = Cela dépasserait votre quota de stockage de { $limit } Mio : rien n’a été enregistré. Faites de la place sur la page Stockage, sous Appareils.
error-disk-full = Le disque du serveur est plein : cela n’a pas été fait. Vous pouvez encore lire et supprimer. Prévenez la personne qui gère ce Harp.
error-record-too-large = Un personnage ou une rencontre deviendrait trop volumineux pour être exporté. Retirez-en d’abord quelque chose.
refused-many-attempts = Une carte peut compter au plus { $limit } tentatives. Donnez un autre titre à celle-ci.
refused-map-in-use = Cette carte ne peut pas être supprimée tant qu’un personnage est passé par son livre. Supprimez d’abord ce personnage définitivement.
omitted-damaged = { $count ->
    [one] Un élément endommagé a été laissé de côté. Il figure dans le fichier sous « damaged ».
   *[other] { $count } éléments endommagés ont été laissés de côté. Ils figurent dans le fichier sous « damaged ».
}
