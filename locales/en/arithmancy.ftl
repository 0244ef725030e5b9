## Learners

arithmancy-pitch = Times tables at a school of magic. Quick answers push the { -shade } back and earn gold.
learners-all = All learners
learner-new = New learner
learner-house = Your House
learner-start = Enter the school
needs-script = The keypad and the clock need JavaScript. Turn it on to play.

## Before a round

gold = Gold
xp = XP
level = Level { $level }
levels-complete = Every level is complete
level-learned = { $learned } of { $needed } learned
tables-of = { $count ->
    [one] Table of { $tables }
   *[other] Tables of { $tables }
}
focus-next = next focus fact in { $xp } XP
focus-queued = focus on
play = Play
practice = Choose tables to practise
practice-start = Practise these
help = How to play
help-short = Help
help-cast = Type the answer and CAST before the bar runs out. The { -shade } drifts closer as it drains, and quick answers push it back. It can never catch you.
help-miss = A wrong answer is fine. After two, stars help you count. After three, you see the answer, and meet it again soon.
help-flitter = When the { -flitter } flies by, tap it for { $gold } gold.
help-trunk = Spend your gold in the Student Trunk on scenes, trails, pets and these four helpers.
help-keys = On a keyboard: digits to type, Enter to CAST, Backspace to erase, C or Esc to clear, P to pause.

## A round

cast = CAST
keypad = Keypad
key-clear = Clear
key-erase = Erase a digit
pause = Pause
paused = Paused
resume = Resume
round-leave = End this round
star-grid = { $a } rows of { $b }
trouble = Tricky facts
focus-mark = Focus +{ $gold }
lucky-left = ×2 for { $count }
flitter-catch = Catch the { -flitter }
news-fluent = Brilliant! { $fact }
news-slow = Right! { $fact }
news-helped = You got it! { $fact }
news-missed = Not { $answer }. Try again!
news-failed = Say it aloud, then CAST to go on.
news-timeout = Time’s up! Say it, then CAST.
news-mastered = { $fact } mastered! +{ $gold } gold
news-level = Level { $level } complete! +{ $gold } gold
news-focus = New focus fact: { $fact }
news-used = { $name }!
news-caught = You caught the { -flitter }!

## After a round

summary-done = Round complete!
summary-perfect = A perfect round!
summary-level = Level { $level } complete!
summary-learned = Learned
summary-missed = Worth another look
summary-leave = Done
first-try = First try
play-again = Play again
goal-ahead = { $count } more gold for: { $name }
goal-reached = You have the gold for: { $name }
relaxed-offer = Want twice the time to answer?
relaxed-accept = Go Relaxed

## The trunk

trunk = Student Trunk
trunk-short = Trunk
trunk-charms = Helpers
trunk-skins = Scenes
trunk-trails = Trails
trunk-pets = Pets
trunk-buy = Buy for
trunk-bought = It’s yours!
trunk-another = Another?
trunk-needs-clock = You play without a clock, so this would do nothing.
trunk-owned = Yours
trunk-worn = In use
trunk-wear = Use it
trunk-put-away = Put it away
frog-about = Sends the { -shade } back to where it started.
light-about = Shows the stars to count, and stops the clock for { $seconds } seconds.
hourglass-about = Stops the clock for { $seconds } seconds.
luck-potion-about = Your next { $questions } answers earn double gold.
ember-about = A tower room with a roaring fire.
meadow-about = A sunny garden, humming with bees.
sky-about = An observatory under the moon.
lake-about = Sunken arches at the bottom of the lake.
spellbook = Spellbook
spellbook-about = A great book that writes in light.
map-about = Towers, forests and a sea serpent, all in ink.
sparks = Sparks
sparks-about = Every right answer crackles.
stars = Stars
stars-about = Every right answer draws an arch of stars.
fire = Phoenix Fire
fire-about = Every right answer goes up in flames.
toad = Toad
toad-about = Wears a toadstool, and hops when you are right.
cat = Cat
cat-about = Pretends not to care. Is very proud of you.
owl = Owl
owl-about = Knows all the tables, and never tells.
phoenix = Phoenix
phoenix-about = The rarest friend of all.

## The parent's view

progress = Progress
progress-totals = Of { $all } facts: { $learned } learned, { $mastered } of them mastered.
needs-work = Needs work
trouble-empty = Nothing for now. A fact comes here after three misses or a timeout.
trouble-about = Each leaves this list after { $count } first-try answers in a row.
trouble-count = { $count } to work on
shaky = Still slow or unsure:
heat-map = Heat map
heat-map-about = Quick answers raise a fact’s number, and misses lower it. Once learned, it rises only at reviews, days apart.
box-unseen = Not asked yet
box-learning = Learning
box-learned = Learned
box-mastered = Mastered
box-trouble = Needs work
box-untimed = Last rose untimed
rounds = Recent rounds
rounds-empty = None yet. Go back to the game and tap Play.
rounds-earlier = Earlier rounds
round-fluent = { $count } quick
round-missed = Missed:
round-minutes = { $count } min
round-date = { $day } { $count ->
    [1] Jan
    [2] Feb
    [3] Mar
    [4] Apr
    [5] May
    [6] Jun
    [7] Jul
    [8] Aug
    [9] Sep
    [10] Oct
    [11] Nov
   *[12] Dec
}, { $time }
settings = Settings
settings-save = Save settings
settings-saved = Settings saved
pace = Pace
pace-normal = Normal
pace-normal-about = Larger factors get more time.
pace-relaxed = Relaxed
pace-relaxed-about = Twice the time. Good for slow typists.
pace-untimed = Untimed
pace-untimed-about = No bar, no timeout and no { -shade }.
pinned = Pinned tables: from the next round, Play asks these instead of following the levels
stops-at-ten = Stop the tables at 10
stops-at-ten-about = Leaves out every fact with 11 or 12.
reduced-motion = Reduce motion
reduced-motion-about = Always on if the device asks for it.
time-zone = Time zone: a new day begins at { $hour }:00

## Refusals

game-unanswered = Harp did not answer. Check the connection, then try again.
refused-no-tables = Choose at least one table first.
refused-no-such-table = There is no table of { $table } while the tables go from 2 to { $highest }.
refused-time-zone = Harp knows no time zone called “{ $name }”. Choose one from the list.
refused-gold = You need { $count } more gold.
refused-trunk-full = { $count ->
    [one] You have this already.
   *[other] You have { $count }, and no more will fit.
}
refused-not-owned = You do not have this. Get it from the Student Trunk.
