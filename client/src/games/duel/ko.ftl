duel-name = 성유물 대전
duel-blurb = 성유물과 전술 스킬, 덱을 고르고 카드로 겨루세요. (2인용)
duel-how = 마나로 소환수와 주문을 내어 상대 영웅의 체력 25를 0으로 만드세요.
duel-guide =
    먼저 두 사람이 동시에 성유물, 전술 스킬, 덱을 고르고 첫 손패에서 바꿀 카드를 정합니다.
    턴마다 카드를 한 장 뽑고, 마나가 하나 늘며 가득 찹니다. 마나로 카드와 스킬을 쓰세요.
    소환수는 나온 다음 턴부터 턴마다 한 번 공격합니다. 수호가 있으면 먼저 공격해야 하고, 보호막은 피해를 한 번 막습니다. +2/+0은 공격력/체력 증가입니다.
    쓸 수 있는 것에는 초록 테두리가 있습니다. 누른 뒤 대상을 누르거나 끌어다 놓으세요. 가리키면 설명이 나옵니다.
    상대 영웅의 체력 25를 0으로 만들면 이깁니다.
    키보드로는 빈 채팅 창에서 ← 키를 눌러 판으로 가고, 화살표로 움직여 Enter로 고릅니다.
duel-example-cost = 마나 비용
duel-example-attack = 공격력
duel-example-health = 체력

## What happened

duel-confirmed = { $name }님이 선택을 마쳤습니다.
duel-chosen_for = { $name }님의 시간이 지나 자동으로 확정되었습니다.
duel-equipped = { $name }님의 구성: { $relic }, { $skill }, { $deck } 덱
duel-opens = { $name }님이 선공입니다.
duel-turn_began = — { $turn }턴: { $name } —
duel-timed_out = { $name }님의 시간이 초과되었습니다.
duel-played = { $name }: { $card } 소환
duel-cast = { $name }: { $card } 시전 — { $rules }
duel-used_skill = { $name }: { $skill } 스킬 사용
duel-relic_stirred = { $name }의 { $relic } 발동
duel-attacked = { $who } → { $defender } 공격
duel-damaged = { $who }: 피해 { $amount }
duel-healed = { $who }: 체력 { $amount } 회복
duel-warded = { $who }: 보호막 깨짐
duel-boosted = { $who }: +{ $attack }/+{ $health }
duel-granted = { $who }: { $keyword } 획득
duel-summoned = { $who } 소환
duel-died = { $who } 쓰러짐
duel-drew = { $name }: 카드 { $count }장 뽑기
duel-hand_full = { $name }님의 손패가 가득 차 카드 한 장을 잃었습니다.
duel-deck_empty = { $name }님의 덱이 비어 체력이 { $amount } 줄었습니다.
duel-owned = { $name }의 { $card }
duel-the-hero = 영웅

duel-refused-already_chosen = 이미 선택을 마쳤습니다.
duel-refused-wrong_step = 아직 그 단계가 아닙니다.
duel-refused-not_offered = 제시되지 않은 선택입니다.
duel-refused-not_in_hand = 손패에 없는 카드입니다.
duel-refused-not_enough_mana = 마나가 부족합니다. (필요 { $cost }, 보유 { $mana })
duel-refused-board_full = 내 전장이 가득 찼습니다.
duel-refused-skill_used = 이번 턴에는 이미 스킬을 사용했습니다.
duel-refused-not_your_creature = 내 전장에 없는 소환수입니다.
duel-refused-not_ready = 방금 나온 소환수는 다음 턴부터 공격할 수 있습니다.
duel-refused-already_attacked = 이번 턴에 이미 공격한 소환수입니다.
duel-refused-no_attack = 공격력이 없는 소환수입니다.
duel-refused-needs_target = 대상을 지정해야 합니다.
duel-refused-no_targets = 지정할 수 있는 대상이 없습니다.
duel-refused-illegal_target = 지정할 수 없는 대상입니다.
duel-refused-guarded = 수호 소환수를 먼저 공격해야 합니다.

## Rules text

effect-damage = { $to }에게 { $amount } 피해.
effect-heal = { $to }의 체력 { $amount } 회복.
effect-boost = { $to }에게 +{ $attack }/+{ $health }.
effect-grant = { $to }에게 { $keyword } 부여.
effect-destroy = { $to } 파괴.
effect-summon = { $card }({ $stats }) { $count }기 소환.
effect-draw = 카드 { $count }장 뽑기.
effect-mana = 이번 턴에 마나 +{ $amount }.
aim-any_target = 대상 하나
aim-any_creature = 소환수 하나
aim-enemy_creature = 적 소환수 하나
aim-own_creature = 아군 소환수 하나
aim-enemy_hero = 적 영웅
aim-own_hero = 내 영웅
aim-enemy_creatures = 모든 적 소환수
aim-own_creatures = { $others ->
        [1] 다른 모든 아군 소환수
       *[0] 모든 아군 소환수
    }
aim-all_creatures = { $others ->
        [1] 다른 모든 소환수
       *[0] 모든 소환수
    }
aim-random_enemy_creature = 무작위 적 소환수
aim-chosen = 처음 고른 대상
aim-it = 그 대상
when-played = 등장: { $effects }
when-dead = 쓰러질 때: { $effects }
when-turn_ends = 내 턴이 끝날 때: { $effects }
when-creature_played = 소환수를 낼 때: { $effects }
when-creature_dies = 내 소환수가 쓰러질 때: { $effects }
when-spell_cast = 주문을 쓸 때: { $effects }
when-skill_used = 스킬을 쓸 때: { $effects }
keyword-guard = 수호
keyword-charge = 돌진
keyword-ward = 보호막
keyword-drain = 흡혈
keyword-lethal = 필살
meaning-guard = 적은 이 소환수를 먼저 공격해야 합니다.
meaning-charge = 나온 턴에 바로 공격할 수 있습니다.
meaning-ward = 다음 피해를 한 번 무시합니다.
meaning-drain = 준 피해만큼 내 영웅이 회복합니다.
meaning-lethal = 피해를 준 소환수를 쓰러뜨립니다.

## Both clients

duel-choose-loadout = 성유물, 전술 스킬, 덱을 고르세요
duel-choose-mulligan = 교체할 카드를 고르세요
duel-standing = 내 마나 { $mana }/{ $crystals }
duel-relic = 성유물
duel-skill = 전술 스킬
duel-deck = 덱
duel-spell = 주문
duel-relic-help = 게임 내내 저절로 발동
duel-skill-help = 마나를 내고 턴마다 한 번
duel-deck-help = 카드 30장
duel-sizes = 손패 { $hand } · 덱 { $deck }
duel-first = 내가 선공입니다.
duel-opener = { $name } (선공)
duel-follower = { $name } (후공)
duel-second = 내가 후공입니다. 교체가 끝나면 { $card } 카드를 받습니다.
setting-setup_seconds = 준비 단계 제한 시간(초)

## The terminal

help-loadout = 성유물 대전: 표시된 번호로 고르기
help-mulligan = 이 카드들을 교체 (없으면 그대로)
help-play = 카드 내기. 대상은 적 영웅 e, 내 영웅 m, 소환수 e1, m2…
help-attack = 내 소환수로 공격 (대상이 없으면 적 영웅)
help-skill = 전술 스킬 사용
help-end = 턴 종료
duel-type-loadout = /loadout 1 2 3처럼 성유물, 스킬, 덱의 번호를 입력하세요.
duel-type-mulligan = /mulligan 뒤에 교체할 카드의 번호를 입력하세요. 번호가 없으면 그대로 둡니다.
duel-type-turn = > 표시는 지금 쓸 수 있는 것: /play 카드 [대상], /attack 소환수 [대상], /skill [대상], /end
duel-hero = { $name }  체력 { $health }  마나 { $mana }/{ $crystals }
duel-hand = 내 손패
duel-cost = 마나 { $cost }

## The window

duel-confirm = 확정
duel-keep = 그대로 시작
duel-replace-count = { $count }장 교체
duel-replace = 교체
duel-mulligan-help = 교체할 카드를 클릭하세요.
duel-waiting = 준비를 마쳤습니다. { $name }님을 기다리는 중…
duel-choosing = 고르는 중…
duel-end-turn = 턴 종료
duel-aim = 대상을 고르세요. Esc로 취소합니다.
duel-new = 방금 나와서 다음 턴부터 공격할 수 있습니다.
duel-just-played = 최근 턴에 낸 카드입니다.
duel-hero-help = { $name }: 체력 { $health }/25. 0이 되면 패배합니다.
duel-mana-help = 마나 { $mana }/{ $crystals }. 턴마다 모두 채워지고 최대 10까지 1씩 늘어납니다.
duel-sizes-help = 손패는 10장까지입니다. 빈 덱에서 뽑으면 체력이 { $next } 줄고, 그 양은 매번 1씩 늘어납니다.
