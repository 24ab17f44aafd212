baseball-name = Number Baseball
baseball-blurb = Guess the secret digits from strikes and balls. For 1 to 8 players.
baseball-how = Type your guess into the chat. A right digit is a strike (S) in the right place, and a ball (B) in another.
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
