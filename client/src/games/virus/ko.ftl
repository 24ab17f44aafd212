virus-name = 세균전
virus-blurb = 판 위로 퍼져 나가며 상대의 세균을 감염시키세요. (2인용)
virus-how = 한 칸 움직이면 복제, 두 칸 움직이면 점프합니다. 도착한 칸 주변의 상대 세균은 내 것이 됩니다.
virus-guide =
    번갈아 내 세균 하나를 움직입니다. 세균과 칸을 차례로 누르거나 끌어다 놓으세요.
    한 칸 옆(점)으로 가면 복제되어 하나 늘어나고, 두 칸 옆(고리)으로 가면 점프합니다.
    도착한 칸에 닿아 있는 상대 세균은 모두 내 것이 됩니다.
    아무도 움직일 수 없거나 한쪽이 전멸하면 세균이 많은 쪽이 이깁니다. 둘 곳이 없으면 차례를 넘깁니다.
    키보드로는 ← 또는 → 키로 커서를 띄우고 Enter로 세균과 칸을 고릅니다. /move a8b7 처럼 입력해도 됩니다.
virus-keys = 클릭, 끌기, 또는 ← → 키와 Enter
virus-typed = /move a8b7은 a8에서 b7로 이동, /move b7은 b7에 복제입니다.
virus-clone = 복제
virus-jump = 점프
virus-cloned = { $name }님이 { $to }에 복제{ $infected ->
        [0] 했습니다.
       *[other] 하여 { $infected }개를 감염시켰습니다.
    }
virus-jumped = { $name }님이 { $from }에서 { $to } 칸으로 점프{ $infected ->
        [0] 했습니다.
       *[other] 하여 { $infected }개를 감염시켰습니다.
    }
virus-passed = { $name }님은 둘 곳이 없어 턴을 넘깁니다.
virus-timed_out = { $name }님의 시간이 초과되어 서버가 대신 둡니다.
virus-counted = 최종 세균 수는 { $x } 대 { $o }입니다.
virus-stalled = 100수 동안 복제가 없었습니다.
virus-count = 내 세균 { $count }개
virus-refused-off_board = 판에 없는 칸입니다.
virus-refused-not_your_piece = 그 칸에는 내 세균이 없습니다.
virus-refused-occupied = 빈칸이 아닙니다.
virus-refused-too_far = 너무 멉니다. 복제는 한 칸, 점프는 두 칸까지입니다.
help-move = 세균전: a8b7은 이동, b7만 쓰면 복제
setting-board = 판
choice-8x8 = 8×8
choice-7x7 = 7×7
choice-pillars = 기둥
choice-cross = 십자
choice-lake = 호수
