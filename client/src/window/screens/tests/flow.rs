use super::*;

#[test]
fn each_way_in_is_one_click() {
    let mut harness = window(Language::En, None);
    assert_eq!(click(&mut harness, "Play alone"), [Intent::Go(Destination::Alone)]);
    assert_eq!(click(&mut harness, "Host a game"), [Intent::Go(Destination::Host)]);
    assert_eq!(click(&mut harness, "Play a bot"), [Intent::Go(Destination::Offline)]);
    let local = Intent::Dial("127.0.0.1:7717".into());
    assert_eq!(click(&mut harness, "Join the game on this computer"), [local]);
    assert_eq!(click(&mut harness, "한국어"), [Intent::Speak(Some(Language::Ko))]);
}

#[test]
fn a_changed_key_can_be_accepted() {
    let mut harness = window(Language::En, None);
    let failure = Failure::KeyChanged { invite: "example.org:7717#key".into() };
    harness.state_mut().screens.start.problem = Some(Problem::Failed(failure, None));
    harness.run();
    assert_eq!(
        click(&mut harness, "Trust the new key"),
        [Intent::Dial("example.org:7717#key".into())]
    );
}

#[test]
fn the_menu_queues_and_its_form_starts_from_the_servers_settings() {
    let mut settings = Settings::defaults(GameKind::Virus);
    settings.set("seconds", "45").unwrap();
    let mut harness =
        window(Language::En, Some(Snapshot { room_defaults: [settings].into(), ..lobby() }));
    assert_eq!(
        click(&mut harness, "Find a match"),
        [Intent::Send(Request::Queue(GameKind::Virus))]
    );
    for label in ["Create a room", "7×7", "+"] {
        assert_eq!(click(&mut harness, label), []);
    }
    let settings = [("board", "7x7"), ("seconds", "46"), ("public", "off")];
    let settings = settings.map(|(key, value)| (Text::excerpt(key), Text::excerpt(value))).into();
    assert_eq!(
        click(&mut harness, "Create"),
        [Intent::Send(Request::Create { game: GameKind::Virus, settings })]
    );
}

#[test]
fn a_table_shows_its_timer_and_chat_in_either_language_and_then_asks_for_no_frame() {
    for (language, timer) in [
        (Language::En, ["Time left 00:12", "Your turn / 3 chances left"]),
        (Language::Ko, ["남은 시간 00:12", "내 턴 / 내 남은 기회 3회"]),
    ] {
        let mut harness = window(language, Some(playing(GameKind::Baseball, None)));
        let chat = Happening::Chat { from: name("민수"), text: Text::excerpt("안녕") };
        harness
            .state_mut()
            .model
            .apply(Output::Change { snapshot: None, notes: vec![Note::Event(chat)] });
        harness.run();
        assert!(
            timer
                .iter()
                .chain(&["민수: 안녕"])
                .all(|label| harness.query_by_label(label).is_some())
        );
        assert_eq!(harness.run(), 1);
    }
}

#[test]
fn the_board_takes_the_keys_only_while_the_chat_box_is_empty() {
    let mut harness = window(Language::En, Some(playing(GameKind::Virus, None)));
    for draft in ["hi", ""] {
        press(&mut harness, draft);
        for key in [Key::ArrowDown, Key::ArrowDown, Key::Enter] {
            harness.press_key(key);
            harness.run();
        }
    }
    let action = crate::games::command("move", "a7", None).unwrap();
    assert_eq!(
        harness.state().intents,
        [typed("hi"), Intent::Send(Request::Act { action, stage: Stage(5) })]
    );
}

#[test]
fn resigning_and_closing_a_server_with_guests_are_asked_about_first() {
    let mut harness = window(Language::En, Some(playing(GameKind::Virus, None)));
    assert_eq!(click(&mut harness, "Resign"), []);
    assert_eq!(click(&mut harness, "Keep playing"), []);
    click(&mut harness, "Resign");
    assert_eq!(click(&mut harness, "Resign"), [Intent::Send(Request::Resign)]);
    harness.state_mut().screens.question =
        Some(Question::CloseServer { guests: 2, then: Intent::Quit });
    harness.run();
    assert_eq!(click(&mut harness, "Close the server"), [Intent::Quit]);
}

#[test]
fn the_result_leads_to_a_rematch_or_to_the_menu() {
    let lost = MatchResult {
        id: MatchId(7),
        rating_changes: Some([12, -12]),
        winner: Some(Seat(1)),
        ending: Ending::Resigned,
    };
    let mut harness = window(Language::En, Some(playing(GameKind::Virus, Some(lost))));
    assert!(
        ["You lose", "Tony resigned."].iter().all(|label| harness.query_by_label(label).is_some())
    );
    assert_eq!(click(&mut harness, "Rematch"), [Intent::Send(Request::Rematch)]);
    assert_eq!(click(&mut harness, "Main menu"), [Intent::Send(Request::Leave)]);
}

#[cfg(not(windows))]
#[test]
fn the_code_box_keeps_its_own_mode() {
    let mut harness = window(Language::En, Some(lobby()));
    press(&mut harness, "⇧");
    harness.ctx.memory_mut(|memory| memory.request_focus(egui::Id::new(text_box::CODE_BOX)));
    harness.run();
    press(&mut harness, "k7qf2m⇧z⏎");
    assert_eq!(harness.state().intents, [typed("/join k7qf2mㅋ")]);
}

#[test]
fn a_player_can_give_up_on_a_connection_that_does_not_come_back() {
    let mut harness = window(Language::En, Some(playing(GameKind::Virus, None)));
    harness.state_mut().model.apply(Output::Status(crate::session::Status::Reconnecting));
    harness.run();
    assert!(harness.query_by_label("Reconnecting…").is_some());
    assert_eq!(click(&mut harness, "Disconnect"), [Intent::Disconnect]);
}

#[test]
fn servers_nearby_and_recent_ones_are_listed_once_each() {
    let mut harness = window(Language::En, None);
    let address = "192.168.0.5:7717".parse().unwrap();
    harness.state_mut().nearby = vec![Nearby { name: Text::excerpt("Room 204"), address }];
    harness.state_mut().preferences.recent = vec![address.to_string(), "example.org:7717".into()];
    harness.run();
    assert_eq!(click(&mut harness, "Room 204"), [Intent::Dial(address.to_string())]);
    assert_eq!(click(&mut harness, "example.org:7717"), [Intent::Dial("example.org:7717".into())]);
    assert!(harness.query_by_label("192.168.0.5:7717").is_none());
}

#[test]
fn each_setting_takes_effect_as_it_is_chosen() {
    let mut harness = window(Language::En, None);
    click(&mut harness, "Settings");
    assert_eq!(click(&mut harness, "Largest"), [Intent::Resize(TextSize::Largest)]);
    assert_eq!(click(&mut harness, "Off"), [Intent::Mute(true)]);
    assert_eq!(click(&mut harness, "System"), [Intent::Speak(None)]);
}

#[test]
fn a_bot_is_offered_in_the_menu_after_15_seconds_in_a_queue_and_for_a_free_seat() {
    let game = GameKind::Virus;
    let menu =
        |ticket| Snapshot { room_defaults: [Settings::defaults(game)].into(), ticket, ..lobby() };
    let waited = |seconds_waited| menu(Some(Ticket { game, seconds_waited }));
    assert!(window(Language::En, Some(waited(14))).query_by_label("Play a bot").is_none());
    for (me, label, game) in [
        (menu(None), "Play a bot", Some(game)),
        (waited(15), "Play a bot", Some(game)),
        (waiting(game), "Add a bot", None),
    ] {
        let mut harness = window(Language::En, Some(me));
        click(&mut harness, label);
        click(&mut harness, "Hard");
        let request = Request::Bot { level: Level::Hard, game };
        assert_eq!(click(&mut harness, "Start"), [Intent::Send(request)]);
    }
}

#[test]
fn a_server_that_needs_a_password_is_dialled_again_with_the_one_that_is_typed() {
    let mut harness = window(Language::En, None);
    let server = "example.org:7717/K7QF2M";
    harness.state_mut().screens.start.problem =
        Some(Problem::Failed(Failure::NeedsPassword, server.parse().ok()));
    harness.run();
    press(&mut harness, "sesame");
    assert_eq!(keys(&mut harness, &[Key::Enter]), [Intent::Dial(server.into())]);
    assert_eq!(harness.state().screens.start.password, "sesame");
}
