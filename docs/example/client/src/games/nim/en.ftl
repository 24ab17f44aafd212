nim-name = Nim
nim-blurb = Take the last stick. For 2 players.
nim-how = Take one to three sticks. Whoever takes the last one wins.
nim-guide =
    Take turns to take one, two or three sticks.
    Whoever takes the last one wins.
nim-take = Take { $count }
nim-took = { $name } takes { $count }.
nim-timed_out = { $name } ran out of time.
nim-refused-bad_count = Take from 1 to { $most }.
help-take = Nim: take this many sticks
setting-sticks = Sticks
