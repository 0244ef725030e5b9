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
practice = Pick tables
practice-start = Practise these
help = How to play
help-short = Help
help-cast = Type the answer and CAST before the bar runs out. The { -shade } drifts closer as it drains, and quick answers push it back. It can never catch you.
help-miss = A wrong answer is fine. After two, stars and a hint help you work it out. After three, you see the answer, and meet it again soon.
help-flitter = When the { -flitter } flies by, tap it for { $gold } gold.
help-trunk = Spend your gold in the Student Trunk on scenes, trails, pets and these four helpers.
help-streak = Your streak counts the days that you play. A day off each week does not end it.
help-mtc = The Year 4 check asks 25 quick questions, and tells you how you did at the end.
sound = Sound
read-aloud = Read questions aloud
streak = { $count ->
    [1] day played
   *[other] days running
}
daily-goal-met = Done for today!
daily-goal-ahead = { $count ->
    [one] { $done } of { $count } round today
   *[other] { $done } of { $count } rounds today
}
help-keys = On a keyboard: digits to type, Enter to CAST, Backspace to erase, C or Esc to clear, P to pause, M for the sound.

## A round

cast = CAST
keypad = Keypad
key-clear = Clear
key-erase = Erase a digit
pause = Pause
paused = Paused
resume = Resume
round-leave = End this round
paused-dropped = That question was put aside. It costs you nothing.
elsewhere = { $name } is playing on another screen
elsewhere-take = Play here instead
sign-divide = ÷
sign-missing = ?
spoken-times = { $a } times { $b }
spoken-divide = { $product } divided by { $a }
spoken-missing = { $a } times what makes { $product }?
star-grid = { $a } rows of { $b }
star-grid-divide = { $product } stars in { $a } rows. How many in each row?
star-grid-missing = { $a } rows of how many make { $product } stars?
method-tens = Count { $count } tens.
method-double = Now double it.
method-twice = That is twice { $each }.
method-one-more = Now add { $each } more.
method-one-less = Now take away { $each }.
method-halve = Now halve it.
method-two-more = Now add { $each }, and { $each } again.
method-count-on = Count on in { $each }s to { $product }. How many { $each }s in all?
method-count-back = Count back in { $each }s to { $product }. How many { $each }s now?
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
news-frog-kept = It’s still far off. Keep your frog!
news-placed-later = We’ll learn { $fact } later.
news-caught = You caught the { -flitter }!

## The placement

placement = Head start
placement-offer = Know some tables already?
placement-about = Answer quickly for about 3 minutes, and start further on.
placement-begin = Get a head start
placement-skip = Skip the head start
placement-give-up = I don’t know this one yet
placement-ahead = What a head start!
placement-ahead-about = The levels with a star are yours already.
placement-start = Thank you for trying!
placement-start-about = Every wizard begins here. A few at a time, we’ll make the tables quick and easy.

## The Year 4 multiplication tables check

mtc = Year 4 check
mtc-short = Check
mtc-practice = Practice
mtc-intro = Three to practise first. You have { $seconds } seconds for each.
mtc-unofficial = An unofficial rehearsal of the check that English schools give in Year 4.
mtc-gap = Get ready…
mtc-ready = Ready for the real thing?
mtc-ready-about = { $questions } questions, { $seconds } seconds each. You’ll see your score at the end.
mtc-begin = Start
mtc-done = You finished the check!
mtc-right = Right answers
mtc-paused = with a pause
mtc-dropped = That question will be asked again. Type your answer afresh.
mtc-empty = None yet. Go back to the game and tap Year 4 check.
mtc-earlier = Earlier checks
mtc-missed = Missed in the latest Year 4 check:
mtc-latest = Latest Year 4 check:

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
trunk-unbought = Nothing was bought: your trunk had changed. Here it is now.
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
progress-totals = Of { $all } facts: { $count } known on a later day, { $mastered } of them mastered.
progress-waiting = { $count ->
    [one] { $count } more is learned, and waits for its review.
   *[other] { $count } more are learned, and wait for their review.
}
week-this = This week: { $figures }.
week-last = Nothing yet this week. Last week: { $figures }.
week-none = This week: nothing yet.
week-days = { $count ->
    [one] { $count } day
   *[other] { $count } days
}
week-minutes = { $count ->
    [0] under a minute
    [one] { $count } minute
   *[other] { $count } minutes
}
week-new-facts = { $count ->
    [one] { $count } new fact
   *[other] { $count } new facts
}
week-speed = { $now } s an answer
week-faster = { $before } s down to { $now } s
week-slower = { $before } s up to { $now } s
week-steady = steady at { $now } s
week-about = A fact counts as known once it is right at the first try on a later day, and quickly unless the pace is Untimed. Seconds are the average of first-try answers, so harder tables can raise them.
chart = Facts known and seconds per answer, week by week. The table below has the figures.
chart-known = Facts known
chart-speed = Seconds per answer
chart-table = Every week, as a table
column-week = Week of
column-days = Days
column-time = Time
column-known = Known
column-speed = Speed
siblings = Everyone’s progress
siblings-empty = No learners yet. Go back and add one.
worksheet = Practice sheet
worksheet-answers = Answers
needs-work = Needs work
trouble-empty = Nothing for now. A fact comes here after two misses or a timeout.
trouble-about = Each leaves this list after { $count } first-try answers in a row.
trouble-count = { $count } to work on
shaky = Still slow or unsure:
heat-map = Heat map
heat-map-seconds = Show seconds for each fact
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
round-helped = Helped:
round-minutes = { $count } min
day-of-month = { $day } { $count ->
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
}
settings = Settings
settings-save = Save settings
settings-saved = Settings saved
settings-unsaved = Your changes are not saved yet. { $cause }
kinds = Questions
kinds-about = With multiplication ticked, a fact’s other forms come once its product is learned.
kind-times = Multiplication
kind-divide = Division
kind-missing = Missing factors
daily-goal = Daily goal
daily-goal-rounds = { $count ->
    [0] None
    [one] { $count } round
   *[other] { $count } rounds
}
lock-title = A child’s tablet
lock-off = A child’s tablet can change these settings, and rename this learner.
lock-on = Locked: a child’s tablet cannot change these settings, or rename this learner.
lock = Lock
unlock = Unlock
lock-about = The lock holds on devices that were linked as a child’s tablet. Those can never delete a learner.
lock-link = Link one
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
refused-pin = The table of { $table } cannot be asked while the tables stop at 10. Untick one or the other.
refused-no-kinds = Keep at least one kind of question ticked.
refused-locked = A grown-up has locked this. It can be changed from their device.
refused-time-zone = Harp knows no time zone called “{ $name }”. Choose one from the list.
refused-gold = You need { $count } more gold.
refused-trunk-full = { $count ->
    [one] You have this already.
   *[other] You have { $count }, and no more will fit.
}
refused-not-owned = You do not have this. Get it from the Student Trunk.
