## What happened

notice-arrived = { $name }님이 들어왔습니다.
notice-left = { $name }님이 나갔습니다.
notice-renamed = 이름이 바뀌었습니다: { $old } → { $name }
notice-entered = { $code } 방에 들어왔습니다.
notice-watching = { $name }님이 관전합니다.
notice-seated_next_round = { $name }님은 다음 라운드부터 참여합니다.
notice-away = { $name }님의 연결이 끊겼습니다. { $seconds }초 동안 자리를 유지합니다.
notice-returned = { $name }님이 돌아왔습니다.
notice-benched = { $name }님이 세 턴 연속 시간을 넘겨 관전으로 바뀌었습니다. /join 명령으로 다시 앉을 수 있습니다.
notice-removed = 방장이 { $name }님을 내보냈습니다.
notice-new_host = 이제 { $name }님이 방장입니다.
notice-round_began = { $round }라운드를 시작합니다.
notice-round_restarted = 아직 아무도 시작하지 않아 라운드를 새로 시작합니다.
notice-queued = { $game } 상대를 찾고 있습니다.
notice-left_queue = 상대 찾기를 취소했습니다.
notice-bot_offered = 아직 상대가 없습니다. 더 기다리거나 /bot easy, /bot normal, /bot hard 명령으로 봇과 대전하세요.
notice-matched = { $name }님과 대전합니다.
notice-never_loaded = { $name }님이 제시간에 준비하지 못해 방에서 나갔습니다.
notice-called_off = 대전이 취소되었습니다.
notice-match_won = { $ending ->
        [resigned] 상대가 기권하여{ " " }
        [left] 상대가 나가서{ " " }
        [never_returned] 상대가 돌아오지 않아{ " " }
        [timed_out] 상대가 세 턴 연속 시간을 넘겨{ " " }
       *[played] { "" }
    }{ $name }님이 승리했습니다.
notice-match_drawn = { $ending ->
        [abandoned] 두 사람 모두 돌아오지 않아 승패 없이 끝났습니다.
        [removed] 플레이어가 내보내져 승패 없이 끝났습니다.
        [timed_out] 두 사람 모두 세 턴 연속 시간을 넘겨 승패 없이 끝났습니다.
       *[played] 무승부입니다.
    }
notice-rematch_offered = { $name }님이 재대결을 신청했습니다.
notice-rematch_lapsed = 재대결 신청이 만료되었습니다.
notice-muted = { $name }님의 채팅을 숨깁니다. /unmute 명령으로 되돌릴 수 있습니다.
notice-unmuted = { $name }님의 채팅을 다시 표시합니다.
notice-rated = { $name }님의 레이팅: { $rating } ({ $change })
notice-cannot_store = 서버가 디스크에 기록할 수 없어 모든 게임과 시계를 멈췄습니다.
notice-storing_again = 서버가 다시 기록할 수 있게 되어 게임을 계속합니다.
notice-voided = 서버 오류로 게임이 무효가 되어 방을 닫았습니다.
notice-welcome = { $server }에 오신 것을 환영합니다.
notice-operator = 운영자 공지: { $text }
notice-greeting = { $text }
notice-draining = 진행 중인 게임이 끝나면 서버가 닫힙니다. 새 게임은 시작할 수 없습니다.
note-server-stopped = 서버가 종료되었습니다. 자리는 유지되며, 서버가 다시 켜지면 자동으로 연결합니다.
note-invite = 초대 주소: { $invite }
note-local-invite = 이 초대 주소는 이 컴퓨터에서만 쓸 수 있습니다. 다른 컴퓨터에서는 서버의 주소와 방 코드가 필요합니다: { $invite }
note-held = 연결이 돌아오는 대로 보냅니다.
note-reconnecting = 연결이 끊겼습니다. 다시 연결하는 중…
note-reconnected = 다시 연결되었습니다.
note-seat-lost = 방의 자리를 유지하지 못했습니다.

## Refusals

refused-not_seated = 이번 라운드에는 자리가 없습니다.
refused-not_your_turn = 내 턴이 아닙니다.
refused-wrong_game = 다른 게임의 명령입니다.
refused-line_too_long = { $length }자여서 보내지 못했습니다. 한 줄은 { $limit }자까지입니다.
refused-too_fast = 너무 빠르게 보내고 있습니다. 잠시 뒤에 다시 보내 주세요.
refused-not_in_room = 방에 들어가 있지 않습니다.
refused-unknown_room = { $code } 방이 없습니다.
refused-room_full = 빈자리가 없습니다. 관전하려면 /watch { $code } 명령을 입력하세요.
refused-too_many_spectators = 관전석이 가득 찼습니다.
refused-too_many_rooms = 이 서버에는 방을 더 만들 수 없습니다. /join 명령으로 참가해 보세요.
refused-too_many_wrong_codes = 이 네트워크에서 틀린 방 코드가 너무 많이 왔습니다. 1분 뒤에 다시 시도하세요.
refused-voided = 서버가 요청을 처리하지 못했습니다.
refused-silenced = 운영자가 채팅을 금지했습니다. 게임은 계속할 수 있습니다.
refused-draining = 서버가 곧 닫히므로 새 게임을 시작할 수 없습니다.
refused-too_many_bots = 이 서버에서는 봇을 더 만들 수 없습니다.
refused-no_place_for_bot = /bot easy virus처럼 게임을 함께 적거나, 빈자리가 있는 방에서 /bot 명령을 쓰세요.
refused-unknown_level = { $level } 난이도는 없습니다. 난이도: easy, normal, hard
refused-already_seated = 이미 자리에 앉아 있습니다.
refused-already_watching = 이미 이 방을 관전하고 있습니다.
refused-in_match = 대전 중입니다. 대전을 마치거나 /resign 또는 /leave 명령을 먼저 쓰세요.
refused-removed_from_room = 방장이 내보낸 방에는 다시 들어갈 수 없습니다.
refused-unknown_setting = { $key } 설정은 없습니다. 이 게임의 설정: { $known }
refused-bad_setting = { $key } 설정에 { $value } 값은 쓸 수 없습니다. 가능한 값: { $expected }
refused-not_host = 방장만 할 수 있습니다.
refused-nothing_to_start = 시작할 게임이 없습니다.
refused-no_match = 대전 중이 아닙니다.
refused-match_not_over = 재대결은 대전을 마친 플레이어만 신청할 수 있습니다.
refused-opponent_left = 상대가 나갔습니다.
refused-not_queued = 상대를 찾는 중이 아닙니다.
refused-unknown_player = { $name }님을 찾을 수 없습니다.
refused-not_yourself = 자신에게는 할 수 없습니다.
refused-too_many_muted = 채팅을 숨긴 사람이 너무 많습니다. 먼저 /unmute 명령을 쓰세요.
refused-name_blank = 이름에는 글자나 숫자가 하나 이상 있어야 합니다.
refused-name_too_long = 이름은 { $limit }자까지입니다.
refused-name_bad_character = 이름에 쓸 수 없는 문자입니다: { $character }
refused-name_taken = 이미 쓰고 있거나 그와 비슷해 보이는 이름입니다: { $name }
refused-name_reserved = { $name } 같은 이름은 서버가 정해 줍니다.
refused-cannot_store = 서버가 디스크에 기록할 수 없어 처리하지 못했습니다. 복구 안내가 나오면 다시 시도하세요.
refused-cannot_read = 서버가 디스크에서 읽지 못했습니다. 원인은 서버 로그에 있습니다.
refused-unknown_match = 볼 수 있는 { $id }번 대전이 없습니다. 내 대전은 /history 명령으로 확인하세요.
refused-no_such_step = 이 다시 보기는 { $steps }단계까지만 있습니다.
refused-too_many_actions = 한 단계에서 너무 많이 바꿨습니다. 마지막 선택이 그대로 적용됩니다.
refused-unknown_command = /{ $command } 명령은 없습니다. /help 명령으로 목록을 보세요.
refused-usage = 사용법: { $usage }
refused-unknown_game = { $game } 게임은 없습니다. 게임 목록: { $known }
refused-not_utf8 = UTF-8이 아니어서 보내지 못했습니다. 터미널을 UTF-8로 설정하세요.
refused-too_many_unsent = 서버의 응답을 기다리는 줄이 너무 많아 보내지 못했습니다.

## Failures: one sentence each, that says what to do

address-host = 주소가 올바르지 않으니 example.org 또는 192.168.0.5:7717처럼 호스트 이름이나 IP 주소를 입력하세요.
address-port = 포트가 올바르지 않으니 콜론 뒤에 1부터 65535까지의 숫자를 입력하세요.
address-room = 방 코드가 올바르지 않으니 빗금 뒤에 영문과 숫자 여섯 자를 입력하세요.
address-key = 초대 주소의 키가 잘렸거나 틀렸으니 초대 주소 전체를 다시 복사하세요.
failure-unknown_host = { $host } 컴퓨터를 찾을 수 없으니 철자와 네트워크 연결을 확인하세요.
failure-server_down = { $address }에 실행 중인 서버가 없으니 주소를 확인하거나 호스트에게 서버를 켜 달라고 하세요.
failure-no_answer = { $address }에서 응답이 없으니 주소가 맞는지, 호스트의 방화벽에 TCP { $port } 포트가 열려 있는지 확인하세요.
failure-not_bullpen = { $address }에서 응답한 것은 Bullpen 서버가 아니니 주소와 포트를 확인하세요.
failure-server_older = { $address } 서버가 이전 버전이니 호스트에게 업데이트를 요청하세요.
failure-server_newer = { $address } 서버가 더 새 버전이니 이 프로그램을 업데이트하세요.
failure-full = { $address } 서버가 가득 찼으니 잠시 뒤에 다시 시도하세요.
failure-needs_password = { $address } 서버에는 비밀번호가 필요합니다: 호스트에게 물어보세요. 명령줄에서는 --password로 입력합니다.
failure-wrong_password = { $address } 서버의 비밀번호가 아닙니다: 다시 확인하거나 호스트에게 물어보세요.
failure-too_many_tries = 이 네트워크에서 틀린 비밀번호가 너무 많이 왔습니다: 몇 분 뒤에 다시 시도하세요.
failure-too_many_new_players = 이 네트워크에서 새 플레이어가 너무 많이 왔습니다: 몇 분 뒤에 다시 시도하거나 호스트에게 제한을 늘려 달라고 하세요.
failure-banned = 이 서버에서 차단되었습니다: 잘못된 것 같다면 호스트에게 문의하세요.
failure-kicked = 서버 운영자가 연결을 끊었습니다: 다시 접속할 수 있습니다.
failure-too_many_from_address = 같은 네트워크에서 접속한 사람이 너무 많으니 나중에 다시 시도하거나 호스트에게 한도를 늘려 달라고 하세요.
failure-udp_blocked = 서버는 응답하지만 UDP가 막혀 있으니 호스트에게 UDP { $port } 포트를 열어 달라고 하거나 다른 네트워크에서 시도하세요.
failure-key_changed = 서버의 키가 바뀌어 가짜 서버일 수 있으니 호스트에게 새 키를 확인한 뒤 이 주소로 접속하세요: { $invite }
failure-wrong_key = 서버의 키가 초대 주소와 달라 가짜 서버일 수 있으니 호스트에게 이 주소가 맞는지 확인하세요: { $invite }
failure-replaced = 다른 곳에서 접속하여 이 연결이 끝났으니 여기서 하려면 다시 접속하세요.
failure-shut_down = 서버가 종료되었으니 호스트가 서버를 켜면 다시 접속하세요.
failure-disk_failing = { $address } 서버가 디스크를 쓸 수 없으니 호스트에게 로그 확인을 부탁한 뒤 다시 접속하세요.
failure-garbled = 서버와 주고받은 내용을 이해할 수 없으니 양쪽의 버전이 같은지 확인하세요.
failure-lost = { $address } 서버와 연결이 끊겼으니 네트워크를 확인한 뒤 다시 접속하세요.
failure-file = { $path } 경로를 쓸 수 없으니({ $cause }) 고치거나 --profile 옵션으로 다른 폴더를 지정하세요.
failure-system = 시스템이 필요한 작업을 거부했으니({ $cause }) 다른 프로그램을 닫고 다시 시도하세요.
failure-no_display = 창을 열 디스플레이가 없으니 데스크톱에서 실행하거나 터미널에서 "bullpen text 주소"로 플레이하세요.
failure-missing_library = 창을 열려면 { $library } 라이브러리가 필요하니 설치하거나(데비안과 우분투에서는 { $package } 패키지) "bullpen text 주소"를 쓰세요.

## The timer widget and results

timer-time = 남은 시간 { $time }
timer-my-turn = 내 턴
timer-their-turn = { $name }님의 턴
timer-others = 다른 사람들이 진행 중
timer-choosing = { $name }님의 선택을 기다리는 중
timer-opponent = 상대를 기다리는 중
timer-players = 플레이어를 기다리는 중
timer-host = 방장이 시작하기를 기다리는 중
timer-loading = { $name }님의 준비를 기다리는 중
timer-next-round = 다음 라운드를 기다리는 중
timer-rematch = 재대결 응답을 기다리는 중
timer-over = 대전 종료
result-won = 승리!
result-lost = 패배
result-draw = 무승부
result-winner = { $name }님 승리
ending-played = 대전을 끝까지 마쳤습니다.
ending-resigned = { $name }님이 기권했습니다.
ending-left = { $name }님이 나갔습니다.
ending-never_returned = { $name }님이 돌아오지 않았습니다.
ending-timed_out = { $name }님이 세 턴 연속 시간을 넘겼습니다.
ending-removed = 방장이 { $name }님을 내보냈습니다.
ending-abandoned = 두 사람 모두 돌아오지 않았습니다.

## Help and lists

help-join = 자리에 앉기 (코드가 없으면 공개 숫자 야구 방)
help-watch = 관전하기
help-create = 비공개 방 만들기 (public=on이면 목록에 표시)
help-queue = 대전 상대 찾기
help-cancel = 상대 찾기 취소
help-bot = 빈자리에 봇 앉히기 (easy, normal, hard). 게임을 적으면 바로 대전
help-rooms = 공개 방 목록
help-invite = 친구를 부를 초대 주소 보기
help-start = 내 방의 게임 시작 (start=host)
help-kick = 내 방에서 내보내기
help-resign = 기권하기
help-rematch = 재대결 신청 또는 수락
help-history = 내 대전 기록 보기
help-replay = 끝난 대전 다시 보기
help-leaderboard = 레이팅 순위 보기
help-leave = 로비로 돌아가기
help-name = 이름 바꾸기
help-mute = 채팅 숨기기
help-unmute = 채팅 다시 보기
help-help = 이 목록 보기
help-quit = 서버에서 나가기
help-game = GAME { $game } ({ $name }): { $settings }
help-chat = 그 밖의 줄은 채팅이나 숫자 제출입니다.
rooms-heading = 공개 방 ({ $page }/{ $pages }쪽):
rooms-none = 아직 공개 방이 없습니다.
rooms-free = { $seats ->
        [0] 빈자리 없음
       *[other] 빈자리 { $seats }개
    }
past-heading = 내 대전 기록입니다(최근 순). /replay 번호 명령으로 다시 볼 수 있습니다.
past-none = 보여 줄 대전 기록이 없습니다.
past-older = 이전 기록: /history { $id }
past-won = 승리
past-lost = 패배
past-no-winner = 승자 없음
past-against = 상대: { $names }
past-alone = 혼자
past-now = 방금
past-minutes = { $count }분 전
past-hours = { $count }시간 전
past-days = { $count }일 전
past-record = { $matches }전 { $wins }승
leaders-heading = { $game } 순위입니다. ?가 붙은 레이팅은 대전 수가 적어 아직 불확실합니다.
leaders-none = 아직 순위가 없습니다. 상대 찾기로 한 대전에 레이팅이 매겨집니다.
leaders-more = 다음 쪽: /leaderboard { $next }
replay-hint = /replay { $id } 단계 명령으로 그 시점의 판을 볼 수 있습니다.
setting-seconds = 턴 제한 시간(초)
setting-pause = 라운드 사이 대기(초)
setting-start = 시작 방법
setting-public = 공개 방 목록에 표시
choice-on = 예
choice-off = 아니요
choice-auto = 자동으로
choice-host = 방장이 시작
quality-good = 연결 양호
quality-slow = 연결 느림
quality-unsteady = 연결 불안정

## The terminal

text-lobby = { $name }님, 로비입니다. /join, /queue virus, /bot duel, /rooms, /help 명령을 써 보세요.
text-waited = 아직 상대를 찾고 있습니다({ $time }). /cancel 명령으로 취소합니다.
text-waiting = 친구를 부를 주소는 /invite, 봇과 하려면 /bot 명령을 입력하세요.
text-over = /rematch 명령으로 재대결을 신청하거나 /leave 명령으로 로비에 돌아갑니다.
text-tally = 승수: { $tally }

## The window

start-tagline = 채팅하며 즐기는 턴제 게임
start-name = 이름 (선택)
start-alone = 혼자 하기
start-alone-blurb = 숫자 야구 한 판 바로 시작
start-play = 플레이
start-join = 친구와 함께
start-bot = 봇과 대전
start-bot-blurb = 세 가지 게임, 세 가지 난이도. 인터넷 없이도 됩니다
start-host-blurb = 같은 네트워크의 친구가 들어올 수 있습니다
start-nearby = 같은 네트워크 · { $address }
start-recent = 최근 접속
start-none-nearby = 같은 네트워크에서 열린 게임이 여기에 나타납니다.
start-host = 서버 열기
start-local = 이 컴퓨터의 게임에 참가
start-address-hint = 주소 또는 초대 링크
start-connecting = { $address }에 연결하는 중…
start-trust = 새 키 신뢰하기
start-password = 비밀번호
button-join = 참가
button-watch = 관전
button-cancel = 취소
button-copy = 초대 주소 복사
button-copied = 복사됨
button-leave = 나가기
button-disconnect = 연결 끊기
button-start = 시작
button-sit = 자리에 앉기
button-resign = 기권
button-rematch = 재대결
button-accept = 재대결 수락
button-menu = 메인 메뉴
button-mute = 채팅 숨기기
button-unmute = 채팅 다시 보기
button-kick = 방에서 내보내기
button-replay = 다시 보기
button-close = 닫기
button-back = 뒤로
chat-latest = 최근 메시지 ↓
button-settings = 설정
button-guide = 게임 방법
guide-keys = Tab과 화살표로 이동, Enter로 선택, Escape로 돌아갑니다. 채팅에서 ↑는 이전에 보낸 말, Page Up은 스크롤입니다. F1은 이 화면, F2는 설정을 엽니다.
settings-language = 언어
settings-system = 시스템
settings-size = 글자 크기
settings-sound = 소리
settings-on = 켜기
settings-off = 끄기
size-small = 작게
size-normal = 보통
size-large = 크게
size-largest = 아주 크게
call-match = 게임 시작
chat-news = 새 메시지 ↓
button-play = 재생
button-pause = 일시 정지
button-newer = 최근
button-older = 이전
tab-play = 게임
tab-history = 대전 기록
tab-leaders = 순위
leaders-provisional = ?가 붙은 레이팅은 대전 수가 적어 아직 불확실합니다.
result-rating = 레이팅 { $rating } ({ $change })
bar-reconnecting = 다시 연결하는 중…
bar-round-trip = { $ms }ms
menu-queue = 상대 찾기
menu-table = 바로 참가
menu-create = 방 만들기
menu-custom = 사용자 설정
menu-bot = 봇과 대전
room-add-bot = 봇 추가
room-other-bot = 다른 봇
level-easy = 쉬움
level-normal = 보통
level-hard = 어려움
level-easy-blurb = 처음 해 보는 분께
level-normal-blurb = 무난하게 두지만 멀리 내다보지는 않습니다
level-hard-blurb = 이기려고 둡니다
bot-unrated = 봇과의 대전에는 레이팅이 매겨지지 않습니다.
menu-rooms = 공개 방
menu-online = { $players }명 접속 중
menu-code-hint = 방 코드
menu-waiting = 상대를 찾는 중… { $time }
menu-hosting = 서버를 열었습니다. 친구에게 이 초대 주소를 보내세요.
create-confirm = 만들기
chat-lobby = 로비 채팅
chat-room = 채팅
chat-log = 진행 기록
chat-hint = 채팅 또는 /help
chat-korean = 한/영 전환 (Shift+Space)
room-players = 플레이어
room-wins = 승
room-you = 나
room-host = 방장
room-away = 자리 비움 { $time }
room-gone = 참여 안 함
room-newcomer = 다음 라운드
room-spectators = { $count }명 관전 중
room-round = { $round }라운드
room-round-of = { $round } / { $rounds }라운드
room-code = 친구는 이 코드로 참가할 수 있습니다
room-versus = 대
room-ready = 준비 완료
room-loading = 준비 중…
room-offered = 재대결 신청 · { $time }
ask-close = 내 서버에 다른 플레이어가 { $players }명 있습니다. 서버를 닫으면 다시 열 때까지 그들의 게임도 멈춥니다.
ask-close-yes = 서버 닫기
ask-forfeit = 상대의 승리로 대전이 끝납니다.
ask-stay = 계속하기
