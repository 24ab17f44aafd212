nim-name = 님 게임
nim-blurb = 마지막 막대를 가져가세요. (2인용)
nim-how = 막대를 1~3개 가져갑니다. 마지막 막대를 가져간 사람이 이깁니다.
nim-guide =
    번갈아 막대를 1~3개 가져갑니다.
    마지막 막대를 가져간 사람이 이깁니다.
nim-take = { $count }개 가져가기
nim-took = { $name }님이 { $count }개를 가져갔습니다.
nim-timed_out = { $name }님의 시간이 끝났습니다.
nim-refused-bad_count = 1개에서 { $most }개까지 가져갈 수 있습니다.
help-take = 님 게임: 막대를 이만큼 가져갑니다
setting-sticks = 막대 수
