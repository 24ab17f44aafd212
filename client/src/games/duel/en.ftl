duel-name = Relic Duel
duel-blurb = Pick a relic, a skill and a deck, then duel with cards. For 2 players.
duel-how = Spend mana on creatures and spells, and bring the enemy hero from 25 health to 0.
duel-guide =
    First both players choose a relic, a skill and a deck, and may replace cards in their opening hand.
    Each turn you draw a card, and your mana refills and grows by one. Spend it on cards and on your skill.
    A creature attacks once a turn, from the turn after it arrives. Guard must be attacked first, Ward ignores one hit, and +2/+0 adds attack and health.
    What you can use has a green edge. Click it and then its target, or drag it there. Hover over anything for details.
    Bring the enemy hero from 25 health to 0.
    With the keyboard, ← leads from the empty chat box to the table. The arrows move, and Enter clicks.
duel-example-cost = Mana cost
duel-example-attack = Attack
duel-example-health = Health

## What happened

duel-confirmed = { $name } has chosen.
duel-chosen_for = { $name } ran out of time, so the server confirmed for them.
duel-equipped = { $name } brings { $relic }, { $skill } and the deck { $deck }.
duel-opens = { $name } goes first.
duel-turn_began = — Turn { $turn }: { $name } —
duel-timed_out = { $name } ran out of time.
duel-played = { $name } plays { $card }.
duel-cast = { $name } casts { $card }: { $rules }
duel-used_skill = { $name } uses { $skill }.
duel-relic_stirred = { $name }'s { $relic } takes effect.
duel-attacked = { $who } attacks { $defender }.
duel-damaged = { $who } takes { $amount } damage.
duel-healed = { $who } regains { $amount } health.
duel-warded = { $who } loses its Ward.
duel-boosted = { $who } gets +{ $attack }/+{ $health }.
duel-granted = { $who } gains { $keyword }.
duel-summoned = { $who } is summoned.
duel-died = { $who } dies.
duel-drew = { $name } draws { $count ->
        [one] a card.
       *[other] { $count } cards.
    }
duel-hand_full = { $name }'s hand is full, and a card is lost.
duel-deck_empty = { $name }'s deck is empty, which costs { $amount } health.
duel-owned = { $name }'s { $card }
duel-the-hero = the hero

duel-refused-already_chosen = You have already chosen.
duel-refused-wrong_step = That comes later in the duel.
duel-refused-not_offered = That choice was not offered.
duel-refused-not_in_hand = That card is not in your hand.
duel-refused-not_enough_mana = That costs { $cost } mana, and you have { $mana }.
duel-refused-board_full = Your side of the board is full.
duel-refused-skill_used = You have already used your skill this turn.
duel-refused-not_your_creature = You have no such creature.
duel-refused-not_ready = That creature has just arrived. It can attack next turn.
duel-refused-already_attacked = That creature has already attacked this turn.
duel-refused-no_attack = That creature has no attack.
duel-refused-needs_target = That needs a target.
duel-refused-no_targets = There is nothing to use that on.
duel-refused-illegal_target = That is not a legal target.
duel-refused-guarded = A creature with Guard must be attacked first.

## Rules text

effect-damage = Deal { $amount } damage to { $to }.
effect-heal = Restore { $amount } health to { $to }.
effect-boost = Give { $to } +{ $attack }/+{ $health }.
effect-grant = Give { $to } { $keyword }.
effect-destroy = Destroy { $to }.
effect-summon = Summon { $card } ({ $stats }){ $count ->
        [one] .
       *[other] { " " }×{ $count }.
    }
effect-draw = { $count ->
        [one] Draw a card.
       *[other] Draw { $count } cards.
    }
effect-mana = Gain { $amount } mana this turn.
aim-any_target = any target
aim-any_creature = a creature
aim-enemy_creature = an enemy creature
aim-own_creature = a friendly creature
aim-enemy_hero = the enemy hero
aim-own_hero = your hero
aim-enemy_creatures = all enemy creatures
aim-own_creatures = { $others ->
        [1] your other creatures
       *[0] your creatures
    }
aim-all_creatures = { $others ->
        [1] all other creatures
       *[0] all creatures
    }
aim-random_enemy_creature = a random enemy creature
aim-chosen = the chosen target
aim-it = it
when-played = On play: { $effects }
when-dead = On death: { $effects }
when-turn_ends = At the end of your turn: { $effects }
when-creature_played = When you play a creature: { $effects }
when-creature_dies = When your creature dies: { $effects }
when-spell_cast = When you cast a spell: { $effects }
when-skill_used = When you use your skill: { $effects }
keyword-guard = Guard
keyword-charge = Charge
keyword-ward = Ward
keyword-drain = Drain
keyword-lethal = Lethal
meaning-guard = Must be attacked first.
meaning-charge = Can attack at once.
meaning-ward = Ignores the next damage.
meaning-drain = Its damage heals your hero.
meaning-lethal = Kills any creature that it damages.

## Both clients

duel-choose-loadout = Choose a relic, a skill and a deck
duel-choose-mulligan = Choose the cards to replace
duel-standing = your mana { $mana }/{ $crystals }
duel-relic = Relic
duel-skill = Skill
duel-deck = Deck
duel-spell = Spell
duel-relic-help = always active
duel-skill-help = costs mana, once a turn
duel-deck-help = 30 cards
duel-sizes = Hand { $hand } · Deck { $deck }
duel-first = You go first.
duel-opener = { $name } (first)
duel-follower = { $name } (second)
duel-second = You go second, and get { $card } after this.
setting-setup_seconds = Seconds for each setup step

## The terminal

help-loadout = Relic Duel: choose by the numbers shown
help-mulligan = Replace these cards, or none
help-play = Play a card. A target is e or m for the enemy's hero or yours, or e1, m2… for a creature
help-attack = Attack with your creature; with no target, the enemy hero
help-skill = Use your skill
help-end = End your turn
duel-type-loadout = Type /loadout RELIC SKILL DECK, such as /loadout 1 2 3.
duel-type-mulligan = Type /mulligan and the numbers of the cards to replace, or /mulligan alone to keep all.
duel-type-turn = > marks what you can use: /play CARD [TARGET], /attack CREATURE [TARGET], /skill [TARGET], /end
duel-hero = { $name }  health { $health }  mana { $mana }/{ $crystals }
duel-hand = Your hand
duel-cost = { $cost } mana

## The window

duel-confirm = Confirm
duel-keep = Keep all
duel-replace-count = Replace { $count }
duel-replace = Replace
duel-mulligan-help = Click the cards that you want to replace.
duel-waiting = You are ready. Waiting for { $name }…
duel-choosing = Choosing…
duel-end-turn = End turn
duel-aim = Choose a target, or press Escape.
duel-new = Just arrived: it can attack next turn.
duel-just-played = Played in the latest turn.
duel-hero-help = { $name }: { $health } of 25 health. A hero at 0 loses.
duel-mana-help = { $mana } of { $crystals } mana. Each turn refills it and adds a crystal, up to 10.
duel-sizes-help = A hand holds 10 cards. Drawing from an empty deck costs { $next } health, and 1 more each time.
