virus-name = Virus War
virus-blurb = Spread across the board and infect your opponent. For 2 players.
virus-how = Move one cell to clone a virus, or two to jump. Enemy viruses next to where you land become yours.
virus-guide =
    Take turns to move one of your viruses. Click it and then a cell, or drag it.
    One cell away (a dot), it clones, and you have one more. Two cells away (a ring), it jumps.
    Every enemy virus next to where you land becomes yours.
    When nobody can move, or one side is gone, whoever has more viruses wins. A player with no move passes.
    With the keyboard, ← or → brings up a cursor, and Enter picks a virus and then a cell. Or type /move a8b7.
virus-keys = Click or drag, or use ← → and Enter.
virus-typed = /move a8b7 moves from a8 to b7, and /move b7 clones to b7.
virus-clone = Clone
virus-jump = Jump
virus-cloned = { $name } cloned to { $to }{ $infected ->
        [0] .
       *[other] , infecting { $infected }.
    }
virus-jumped = { $name } jumped from { $from } to { $to }{ $infected ->
        [0] .
       *[other] , infecting { $infected }.
    }
virus-passed = { $name } has no move and passes.
virus-timed_out = { $name } ran out of time, so the server moves for them.
virus-counted = The final count is { $x } to { $o }.
virus-stalled = Nobody has cloned for 100 moves.
virus-count = { $count ->
        [one] you have 1 virus
       *[other] you have { $count } viruses
    }
virus-refused-off_board = That cell is not on the board.
virus-refused-not_your_piece = You have no virus on that cell.
virus-refused-occupied = That cell is not empty.
virus-refused-too_far = That is too far: a clone goes one cell, and a jump two.
help-move = Virus War: a8b7 moves, and b7 alone clones
setting-board = Board
choice-8x8 = 8×8
choice-7x7 = 7×7
choice-pillars = Pillars
choice-cross = Cross
choice-lake = Lake
