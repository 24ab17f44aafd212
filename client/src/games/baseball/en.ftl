baseball-name = Number Baseball
baseball-blurb = Guess the secret digits from strikes and balls. For 1 to 8 players.
baseball-how = Type a guess into the chat, or use the keypad. A right digit is a strike (S) in the right place, and a ball (B) in another.
baseball-guide =
    The server hides a number of three different digits. The first to guess it wins the round.
    On your turn, type a guess into the chat or tap it on the keypad, before the timer runs out.
    A strike (S) is a right digit in the right place. A ball (B) is a right digit in another place. With neither, it is an out.
    Everyone sees every guess, so yours help the others too. Each guess or timeout costs a chance.
    Keep notes in the memo: one click crosses a digit out, and a second marks it as certain.
baseball-secret = The secret
baseball-guess = Guess
baseball-erase = Erase
baseball-memo = Memo: rule out or in
baseball-memo-open = { $digit } is possible
baseball-memo-out = { $digit } is ruled out
baseball-memo-in = { $digit } is ruled in
baseball-shape = { $length } different digits from { $lowest } to 9
baseball-guessed = { $name }: { $guess } -> { $verdict }
baseball-timed_out = { $name } ran out of time.
baseball-out_of_chances = { $name } has no chances left.
baseball-won = { $name } wins the round!
baseball-drawn = Nobody found the secret. The round is a draw.
baseball-revealed = The secret was { $secret }.
baseball-narrowing = Secrets still possible, before and after each guess:
baseball-chances = { $chances ->
        [one] 1 chance left
       *[other] { $chances } chances left
    }
baseball-refused-no_chances = You have no chances left.
baseball-refused-bad_format = A guess is { $length } digits from { $lowest } to 9.
baseball-refused-repeated_digit = A guess cannot use a digit twice.
baseball-refused-already_guessed = That number has already been guessed.
setting-digits = Digits
setting-zero = The secret may have a 0
setting-chances = Chances each
setting-turns = Take turns
setting-reveal = Show the secret after a round
