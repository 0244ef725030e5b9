error-damaged = Cet élément est endommagé, et Harp ne peut pas le lire. Vous pouvez le télécharger ou le supprimer dans la liste où il figure. Le reste n’est pas touché.
