baseball-name = 숫자 야구
baseball-blurb = 스트라이크와 볼을 단서로 비밀 숫자를 맞히세요. (1~8인용)
baseball-how = 채팅 창이나 키패드로 숫자를 입력하세요. 숫자와 자리가 모두 맞으면 스트라이크(S), 숫자만 맞으면 볼(B)입니다.
baseball-guide =
    서버가 서로 다른 숫자 세 개를 숨깁니다. 먼저 맞히는 사람이 그 판을 이깁니다.
    내 턴이 되면 시간이 끝나기 전에 채팅 창이나 키패드로 숫자를 입력하세요.
    숫자와 자리가 모두 맞으면 스트라이크(S), 숫자만 맞으면 볼(B), 하나도 없으면 아웃입니다.
    모든 추측이 공개되므로 내 추측은 상대에게도 단서가 됩니다. 추측하거나 시간을 넘길 때마다 기회가 하나 줄어듭니다.
    메모의 숫자를 한 번 누르면 제외, 한 번 더 누르면 포함으로 표시됩니다.
baseball-secret = 정답
baseball-guess = 던지기
baseball-erase = 지우기
baseball-memo = 메모: 제외 / 포함
baseball-memo-open = { $digit } 미정
baseball-memo-out = { $digit } 제외
baseball-memo-in = { $digit } 포함
baseball-shape = { $lowest }부터 9까지의 서로 다른 숫자 { $length }개
baseball-guessed = { $name }: { $guess } -> { $verdict }
baseball-timed_out = { $name }님의 시간이 초과되었습니다.
baseball-out_of_chances = { $name }님이 기회를 모두 사용했습니다.
baseball-won = { $name }님이 정답을 맞혔습니다!
baseball-drawn = 아무도 맞히지 못했습니다. 이번 라운드는 무승부입니다.
baseball-revealed = 정답은 { $secret }입니다.
baseball-narrowing = 추측 전후에 남아 있던 정답 후보의 수:
baseball-chances = 내 남은 기회 { $chances }회
baseball-refused-no_chances = 기회를 모두 사용했습니다.
baseball-refused-bad_format = { $lowest }부터 9까지의 숫자 { $length }개를 입력하세요.
baseball-refused-repeated_digit = 같은 숫자를 두 번 쓸 수 없습니다.
baseball-refused-already_guessed = 이미 제출된 숫자입니다.
setting-digits = 자릿수
setting-zero = 0 포함
setting-chances = 1인당 기회
setting-turns = 차례대로 진행
setting-reveal = 라운드가 끝나면 정답 공개
