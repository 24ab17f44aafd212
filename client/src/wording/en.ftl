## What happened

notice-arrived = { $name } joined.
notice-left = { $name } left.
notice-renamed = { $old } is now { $name }.
notice-entered = You are in room { $code }.
notice-watching = { $name } is watching.
notice-seated_next_round = { $name } plays from the next round.
notice-away = { $name } lost the connection. The seat is kept for { $seconds } s.
notice-returned = { $name } is back.
notice-benched = { $name } let three turns pass and is now watching. Type /join to sit down again.
notice-removed = The host removed { $name }.
notice-new_host = { $name } is now the host.
notice-round_began = Round { $round } begins.
notice-round_restarted = Nobody had played yet, so the round starts again.
notice-queued = Looking for a match of { $game }.
notice-left_queue = You are no longer looking for a match.
notice-bot_offered = Nobody has come yet. Keep waiting, or play a bot with /bot easy, /bot normal or /bot hard.
notice-matched = You are matched with { $name }.
notice-never_loaded = { $name } did not load in time and was removed.
notice-called_off = The match was called off.
notice-match_won = { $name } wins the match{ $ending ->
        [resigned] { " " }by resignation.
        [left] : the opponent left.
        [never_returned] : the opponent did not come back.
        [timed_out] : the opponent let three turns pass.
       *[played] .
    }
notice-match_drawn = { $ending ->
        [abandoned] Neither player came back, so nobody wins.
        [removed] A player was removed, so nobody wins.
        [timed_out] Both players let three turns pass, so nobody wins.
       *[played] The match is a draw.
    }
notice-rematch_offered = { $name } asks for a rematch.
notice-rematch_lapsed = The rematch offer has lapsed.
notice-muted = You no longer see what { $name } says. /unmute undoes this.
notice-unmuted = You see what { $name } says again.
notice-rated = { $name }'s rating is now { $rating } ({ $change }).
notice-cannot_store = The server cannot write to its disk. All games are paused, and no clock is running.
notice-storing_again = The server can write again, and the games go on.
notice-voided = The game ran into a fault of the server. It does not count, and its room is closed.
notice-welcome = Welcome to { $server }.
notice-operator = From the operator: { $text }
notice-greeting = { $text }
notice-draining = The server will close when the running games end. No new ones can begin.
note-server-stopped = The server has shut down. Your place is kept, and you will be connected again when it is back.
note-invite = Invite: { $invite }
note-local-invite = This invite works only on this computer; friends elsewhere need the server's own address and the room code: { $invite }
note-held = That will be sent as soon as the connection is back.
note-reconnecting = The connection was lost. Reconnecting…
note-reconnected = Connected again.
note-seat-lost = Your place in the room could not be kept.

## Refusals

refused-not_seated = You have no seat in this round.
refused-not_your_turn = It is not your turn.
refused-wrong_game = That command is for another game.
refused-line_too_long = That line has { $length } characters and was not sent: the limit is { $limit }.
refused-too_fast = You are sending too fast. Wait a moment and send that again.
refused-not_in_room = You are not in a room.
refused-unknown_room = There is no room { $code }.
refused-room_full = That room has no free seat. To watch it, type /watch { $code }
refused-too_many_spectators = That room has no space for more spectators.
refused-too_many_rooms = This server has no space for another room. Join one with /join.
refused-too_many_wrong_codes = Too many wrong room codes have come from your network. Try again in a minute.
refused-voided = The server could not carry that out.
refused-silenced = The operator has muted you. You can still play.
refused-draining = The server is about to close, so no new game can begin.
refused-too_many_bots = This server has no more bots to spare.
refused-no_place_for_bot = Say which game, such as /bot easy virus, or use /bot in a room with a free seat.
refused-unknown_level = There is no level { $level }. The levels are: easy, normal, hard.
refused-already_seated = You already have a seat here.
refused-already_watching = You are already watching this room.
refused-in_match = You are in a match. Finish it, /resign or /leave first.
refused-removed_from_room = The host removed you from that room.
refused-unknown_setting = There is no setting { $key }. This game has: { $known }.
refused-bad_setting = { $key } cannot be { $value }. It takes { $expected }.
refused-not_host = Only the host of this room can do that.
refused-nothing_to_start = There is nothing to start.
refused-no_match = You are not playing a match.
refused-match_not_over = A rematch is for the players of a finished match.
refused-opponent_left = Your opponent has left.
refused-not_queued = You are not looking for a match.
refused-unknown_player = Nobody here is called { $name }.
refused-not_yourself = You cannot do that to yourself.
refused-too_many_muted = You have muted too many players. /unmute one first.
refused-name_blank = A name needs at least one letter or digit.
refused-name_too_long = A name has at most { $limit } characters.
refused-name_bad_character = A name cannot contain { $character }.
refused-name_taken = The name { $name } is taken, or looks like one that is.
refused-name_reserved = Names like { $name } are given out by the server.
refused-cannot_store = That was not done: the server cannot write to its disk. Try again when it says so.
refused-cannot_read = The server could not read that from its disk. Its log has the cause.
refused-unknown_match = There is no match { $id } that you may see. /history lists yours.
refused-no_such_step = That replay has only { $steps } steps.
refused-too_many_actions = That is too many changes for one step. What you last chose stands.
refused-unknown_command = There is no command /{ $command }. /help lists them.
refused-usage = Use it like this: { $usage }
refused-unknown_game = There is no game { $game }. The games are: { $known }.
refused-not_utf8 = That line is not UTF-8 and was not sent. Set your terminal to UTF-8.
refused-too_many_unsent = That line was not sent: too many are still waiting for the server.

## Failures: one sentence each, that says what to do

address-host = That is not an address: type a host name or an IP address, such as example.org or 192.168.0.5:7717.
address-port = The port in that address is wrong: type a number from 1 to 65535 after the colon.
address-room = The room code in that address is wrong: type six letters and digits after the slash.
address-key = The key in that invite is cut short or mistyped: copy the whole invite again.
failure-unknown_host = No computer called { $host } was found: check the spelling and your network connection.
failure-server_down = No server is running at { $address }: check the address, or ask the host to start it.
failure-no_answer = { $address } does not answer: check the address, and that the host's firewall lets TCP port { $port } through.
failure-not_bullpen = What answers at { $address } is not a Bullpen server: check the address and the port.
failure-server_older = The server at { $address } runs an older version of Bullpen: ask the host to update it.
failure-server_newer = The server at { $address } runs a newer version of Bullpen: update this program.
failure-full = The server at { $address } is full: try again in a while.
failure-needs_password = The server at { $address } needs a password: ask the host for it. On the command line, give it with --password.
failure-wrong_password = That is not the password of { $address }: check it, or ask the host.
failure-too_many_tries = Too many wrong passwords have come from your network: try again in a few minutes.
failure-too_many_new_players = Too many new players have come from your network: try again in a few minutes, or ask the host to raise the limit.
failure-banned = You are banned from this server: ask its host if you think that is a mistake.
failure-kicked = The server's operator has disconnected you: you may connect again.
failure-too_many_from_address = Too many players are connected from your network: try again later, or ask the host to raise the limit.
failure-udp_blocked = The server answers but UDP is blocked: ask the host to open UDP port { $port }, or try another network.
failure-key_changed = The server's key has changed, so this may be an impostor: if the host confirms the new key, connect to { $invite }
failure-wrong_key = The server's key is not the one in the invite, so this may be an impostor: ask the host whether the invite is now { $invite }
failure-replaced = You connected from somewhere else, so this connection has ended: connect again to play here.
failure-shut_down = The server has shut down: connect again when the host has started it.
failure-disk_failing = The server at { $address } cannot use its disk: ask the host to look at its log, then connect again.
failure-garbled = This program and the server did not understand each other: check that both are the same version.
failure-lost = The connection to { $address } was lost: check your network, then connect again.
failure-file = Cannot use { $path } ({ $cause }): mend it, or choose another folder with --profile.
failure-system = The system refused something that Bullpen needs ({ $cause }): close some programs and try again.
failure-no_display = There is no display to open a window on: run this on a desktop, or play in the terminal with "bullpen text ADDRESS".
failure-missing_library = The window needs { $library }: install it (on Debian and Ubuntu, the package { $package }), or use "bullpen text ADDRESS".

## The timer widget and results

timer-time = Time left { $time }
timer-my-turn = Your turn
timer-their-turn = { $name }'s turn
timer-others = The others are playing
timer-choosing = Waiting for { $name } to choose
timer-opponent = Waiting for an opponent
timer-players = Waiting for players
timer-host = Waiting for the host to start
timer-loading = Waiting for { $name } to load
timer-next-round = Waiting for the next round
timer-rematch = Waiting for an answer to the rematch
timer-over = The match is over
result-won = You win!
result-lost = You lose
result-draw = Draw
result-winner = { $name } wins
ending-played = The match was played to its end.
ending-resigned = { $name } resigned.
ending-left = { $name } left.
ending-never_returned = { $name } did not come back.
ending-timed_out = { $name } let three turns pass.
ending-removed = { $name } was removed.
ending-abandoned = Neither player came back.

## Help and lists

help-join = Take a seat; with no code, at a public baseball table
help-watch = Watch a room
help-create = Open a private room (public=on lists it)
help-queue = Look for a match
help-cancel = Stop looking
help-bot = Give a free seat to the computer (easy, normal or hard), or play it at GAME
help-rooms = List the public rooms
help-invite = Show the address that brings a friend here
help-start = Start your table (start=host)
help-kick = Remove someone from your room
help-resign = Give up the match
help-rematch = Ask for another match, or accept
help-history = List your finished matches
help-replay = Watch a finished match again
help-leaderboard = List the best-rated players
help-leave = Go back to the lobby
help-name = Change your name
help-mute = Hide what someone says
help-unmute = Show it again
help-help = Show this list
help-quit = Leave the server
help-game = GAME { $game } is { $name }: { $settings }
help-chat = Any other line is chat, or a guess.
rooms-heading = Public rooms, page { $page } of { $pages }:
rooms-none = There are no public rooms yet.
rooms-free = { $seats ->
        [0] full
        [one] 1 free seat
       *[other] { $seats } free seats
    }
past-heading = Your matches, newest first. /replay ID shows one again.
past-none = There are no finished matches to show.
past-older = /history { $id } lists older ones.
past-won = Won
past-lost = Lost
past-no-winner = No winner
past-against = against { $names }
past-alone = alone
past-now = just now
past-minutes = { $count } min ago
past-hours = { $count } h ago
past-days = { $count ->
        [one] 1 day ago
       *[other] { $count } days ago
    }
past-record = won { $wins } of { $matches }
leaders-heading = The best at { $game }. A rating with ? rests on few matches.
leaders-none = Nobody is rated here yet. Matches from the queue are rated.
leaders-more = /leaderboard { $next } lists more.
replay-hint = /replay { $id } STEP shows the board at any step.
setting-seconds = Seconds a turn
setting-pause = Seconds between rounds
setting-start = The table starts
setting-public = List among the public rooms
choice-on = Yes
choice-off = No
choice-auto = By itself
choice-host = When I say so
quality-good = Good connection
quality-slow = Slow connection
quality-unsteady = Unsteady connection

## The terminal

text-lobby = You are { $name }, in the lobby. Try /join, /queue virus, /bot duel, /rooms or /help.
text-waited = Still looking for a match ({ $time }). /cancel stops.
text-waiting = Type /invite for the address that brings a friend here, or /bot to play the computer.
text-over = /rematch asks for another match, and /leave goes back to the lobby.
text-tally = Wins: { $tally }

## The window

start-tagline = Turn-based games with chat, for anyone to host
start-name = Your name (optional)
start-alone = Play alone
start-alone-blurb = Start a round of number baseball right away
start-play = Play
start-join = Join friends
start-bot = Play a bot
start-bot-blurb = Three games at three levels, with no network
start-host-blurb = Friends on your network can join
start-nearby = On your network · { $address }
start-recent = Visited before
start-none-nearby = Games that are hosted on your network appear here.
start-host = Host a game
start-local = Join the game on this computer
start-address-hint = Address or invite
start-connecting = Connecting to { $address }…
start-trust = Trust the new key
start-password = Password
button-join = Join
button-watch = Watch
button-cancel = Cancel
button-copy = Copy invite
button-copied = Copied
button-leave = Leave
button-disconnect = Disconnect
button-start = Start
button-sit = Take a seat
button-resign = Resign
button-rematch = Rematch
button-accept = Accept rematch
button-menu = Main menu
button-mute = Mute
button-unmute = Unmute
button-kick = Remove from room
button-replay = Replay
button-close = Close
button-back = Back
chat-latest = Latest ↓
button-settings = Settings
button-guide = How to play
guide-keys = Tab and the arrows move, Enter presses, Escape goes back. In the chat, ↑ brings back earlier lines and Page Up scrolls. F1 opens this page, and F2 the settings.
settings-language = Language
settings-system = System
settings-size = Text size
settings-sound = Sound
settings-on = On
settings-off = Off
size-small = Small
size-normal = Normal
size-large = Large
size-largest = Largest
call-match = Your game is starting
chat-news = New messages ↓
button-play = Play
button-pause = Pause
button-newer = Newer
button-older = Older
tab-play = Games
tab-history = History
tab-leaders = Leaderboard
leaders-provisional = A rating with ? rests on few matches.
result-rating = Rating { $rating } ({ $change })
bar-reconnecting = Reconnecting…
bar-round-trip = { $ms } ms
menu-queue = Find a match
menu-table = Join a table
menu-create = Create a room
menu-custom = Custom game
menu-bot = Play a bot
room-add-bot = Add a bot
room-other-bot = Another bot
level-easy = Easy
level-normal = Normal
level-hard = Hard
level-easy-blurb = For your first game
level-normal-blurb = Sensible, but thinks only a little ahead
level-hard-blurb = Plays to win
bot-unrated = A match against a bot is not rated.
menu-rooms = Public rooms
menu-online = { $players } online
menu-code-hint = Room code
menu-waiting = Looking for an opponent… { $time }
menu-hosting = You are hosting. Give friends this invite:
create-confirm = Create
chat-lobby = Lobby chat
chat-room = Chat
chat-log = What happened
chat-hint = Chat, or /help
chat-korean = Korean or English typing (Shift+Space)
room-players = Players
room-wins = Wins
room-you = you
room-host = host
room-away = away { $time }
room-gone = no longer playing
room-newcomer = next round
room-spectators = { $count } watching
room-round = Round { $round }
room-round-of = Round { $round } of { $rounds }
room-code = Friends join with this code
room-versus = vs
room-ready = Ready
room-loading = Loading…
room-offered = Rematch offered · { $time }
ask-close = { $players ->
        [one] Another player is on your server.
       *[other] { $players } other players are on your server.
    } Closing it stops their games until you host again.
ask-close-yes = Close the server
ask-forfeit = This gives the match to your opponent.
ask-stay = Keep playing
