## The names that belong to the owners of the Harry Potter books are in this
## file alone. To host the game under others, change them here and rebuild.

-shade = dementor
-flitter = snitch

arithmancy = Arithmancy
fan-notice = An unofficial fan game. Names from the Harry Potter books belong to their owners, who have no part in it.
frog = Chocolate Frog
light = Lumos
hourglass = Time-Turner
luck-potion = Felix Felicis
ember = Gryffindor
meadow = Hufflepuff
sky = Ravenclaw
lake = Slytherin
map = Marauder’s Map
