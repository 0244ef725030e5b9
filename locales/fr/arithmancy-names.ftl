## Les noms qui appartiennent aux ayants droit de Harry Potter ne figurent que
## dans ce fichier. Pour en employer d’autres, changez-les ici et recompilez.

-shade = le Détraqueur
-flitter = le Vif d’or

arithmancy = Arithmancie
fan-notice = Jeu de fans non officiel. Les noms tirés de Harry Potter appartiennent à leurs ayants droit, qui n’y ont aucune part.
frog = Chocogrenouille
light = Lumos
hourglass = Retourneur de Temps
luck-potion = Felix Felicis
ember = Gryffondor
meadow = Poufsouffle
sky = Serdaigle
lake = Serpentard
map = Carte du Maraudeur
