use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::Generator;

#[test]
fn an_idle_pair_trades_one_heartbeat_each_way_every_two_seconds() {
    let mut pair = Pair::open();
    pair.sent.clear();
    pair.run_ms(21_000);
    assert_eq!([pair.count(Way::Up), pair.count(Way::Down)], [10, 10]);
    assert_eq!((pair.client_fault, pair.server_fault()), (None, None));
}

#[test]
fn news_costs_one_datagram_and_one_ack() {
    let mut pair = Pair::open();
    pair.sent.clear();
    pair.server.send(pair.id, vec![1], Urgency::News);
    pair.server.send(pair.id, vec![2], Urgency::News);
    pair.run_ms(1500);
    assert_eq!(pair.received, [[1], [2]]);
    assert_eq!([pair.count(Way::Up), pair.count(Way::Down)], [1, 1]);
}

#[test]
fn a_countdown_is_not_acked_and_leaves_the_round_trip_true() {
    let mut pair = Pair::new();
    pair.delay = Duration::from_millis(30);
    pair.run_ms(500);
    pair.server.send(pair.id, vec![0], Urgency::News);
    pair.run_ms(100);
    pair.sent.clear();
    for second in 1..=20 {
        pair.server.send(pair.id, vec![second], Urgency::Passing);
        pair.run_ms(1000);
    }
    assert_eq!([pair.count(Way::Up), pair.count(Way::Down)], [9, 20]);
    assert_eq!(pair.received.len(), 21);
    assert_eq!(pair.events, [LinkEvent::Opened, LinkEvent::RoundTrip(Duration::from_millis(60))]);
}

#[test]
fn a_passing_message_never_arrives_out_of_order() {
    let mut rng = Generator::seed_from_u64(1);
    let (mut pair, mut lots) = (Pair::open(), Generator::seed_from_u64(2));
    pair.loses = Box::new(move |_, _| lots.random_bool(0.2));
    for number in 0..250 {
        let urgency = if number % 5 == 0 { Urgency::News } else { Urgency::Passing };
        pair.server.send(pair.id, vec![number], urgency);
        pair.delay = Duration::from_millis(rng.random_range(0..80));
        pair.run_ms(30);
    }
    pair.run_ms(2000);
    let arrived = pair.received.concat();
    assert!(arrived.is_sorted_by(|a, b| a < b), "{arrived:?}");
    assert_eq!(arrived.iter().filter(|&number| number % 5 == 0).count(), 50);
    assert!((80..250).contains(&arrived.len()), "{}", arrived.len());
}

#[test]
fn an_answer_needs_no_ack_and_a_lost_one_is_asked_for_again() {
    for (lost, datagrams) in [(0, [1, 1]), (1, [2, 2])] {
        let (mut pair, mut downs) = (Pair::open(), 0..);
        pair.sent.clear();
        pair.loses = Box::new(move |way, _| way == Way::Down && downs.next() < Some(lost));
        pair.client.send(vec![1]).unwrap();
        pair.run_ms(10);
        let (_, _, mut request) = pair.in_flight.remove(0);
        pair.server.handle_datagram(pair.now, address(1), &mut request, |_| {});
        pair.server.send(pair.id, vec![2], Urgency::Answer);
        pair.run_ms(200);
        assert_eq!(pair.received, [[2]]);
        assert_eq!([pair.count(Way::Up), pair.count(Way::Down)], datagrams);
    }
}

#[test]
fn a_burst_of_news_is_not_repeated_in_each_datagram_and_still_outlives_a_loss() {
    let mut pair = Pair::open();
    pair.sent.clear();
    pair.loses = Box::new(|_, _| true);
    for number in 0..4 {
        pair.server.send(pair.id, vec![number; 100], Urgency::News);
        pair.server.flush(pair.now + STEP / 10 * number.into(), true, |_, datagram| {
            pair.sent.push((Way::Down, datagram.to_vec()));
        });
    }
    let lengths: Vec<_> = pair.sent.iter().map(|(_, datagram)| datagram.len() / 100).collect();
    assert_eq!(lengths, [1; 4]);
    pair.loses = Box::new(|_, _| false);
    pair.run_ms(300);
    assert_eq!(pair.received, [0, 1, 2, 3].map(|number| [number; 100]));
}

#[test]
fn only_what_asks_for_no_answer_is_short_enough_to_be_left_waiting() {
    let mut pair = Pair::open();
    pair.server.send(pair.id, vec![1], Urgency::News);
    pair.run_ms(3000);
    let ups = pair.sent.iter().filter(|(way, _)| *way == Way::Up);
    let short: Vec<_> = ups.map(|(_, datagram)| datagram.len() <= UNHURRIED_BYTES).collect();
    // The handshake and the first probe, then an ack and a heartbeat.
    assert_eq!(short, [false, false, false, true, true]);
}

#[test]
fn lost_news_is_resent_within_about_a_round_trip() {
    let mut pair = Pair::open();
    pair.client.send(vec![0]).unwrap();
    pair.loses = Box::new(|_, _| true);
    pair.run_ms(10);
    pair.loses = Box::new(|_, _| false);
    pair.run_ms(70);
    assert!(pair.events.contains(&LinkEvent::Message(vec![0].into())));
}

#[test]
fn messages_of_every_size_arrive_once_and_in_order_through_loss_and_reordering() {
    for seed in 0..8 {
        let [mut rng, mut lots] = [seed, !seed].map(Generator::seed_from_u64);
        let mut pair = Pair::open();
        pair.loses = Box::new(move |_, _| lots.random_bool(0.3));
        let sizes = [1, 1, 1, 1, 40, 1199, 1200, 1201, 1500, MAX_MESSAGE_BYTES];
        let mut messages: Vec<_> = (0..600).map(|n| vec![n as u8]).collect();
        messages.extend((0..60).map(|n| vec![n; sizes[rng.random_range(0..sizes.len())]]));
        for burst in messages.chunks(300) {
            burst.iter().for_each(|m| pair.server.send(pair.id, m.clone(), Urgency::Answer));
            pair.run_ms(10);
        }
        for _ in 0..2000 {
            pair.delay = Duration::from_millis(rng.random_range(0..60));
            pair.run_ms(10);
        }
        assert_eq!((pair.client_fault, pair.server_fault()), (None, None), "seed {seed}");
        assert!(pair.received == messages, "seed {seed}");
    }
}

#[test]
fn the_handshake_survives_the_loss_of_any_one_datagram() {
    for lost in 0..5 {
        let (mut pair, mut sent) = (Pair::new(), 0..);
        pair.loses = Box::new(move |_, _| sent.next() == Some(lost));
        pair.run_ms(400);
        assert_eq!(pair.events.first(), Some(&LinkEvent::Opened), "datagram {lost}");
    }
}

#[test]
fn both_ends_notice_silence_within_five_seconds() {
    let mut pair = Pair::open();
    pair.loses = Box::new(|_, _| true);
    pair.run_ms(4500);
    assert_eq!((pair.client_fault, pair.server_fault()), (None, None));
    pair.run_ms(400);
    assert_eq!([pair.client_fault, pair.server_fault()], [Some(Fault::Silent); 2]);
}

#[test]
fn two_lost_heartbeats_end_nothing() {
    let mut pair = Pair::open();
    pair.loses = Box::new(|_, _| true);
    pair.run_ms(4200);
    pair.loses = Box::new(|_, _| false);
    pair.run_ms(5000);
    assert_eq!((pair.client_fault, pair.server_fault()), (None, None));
}

#[test]
fn last_words_are_resent_before_a_connection_closes() {
    let (mut pair, mut sent) = (Pair::open(), 0..);
    pair.loses = Box::new(move |_, _| sent.next() == Some(0));
    pair.server.send(pair.id, vec![9], Urgency::News);
    pair.server.close(pair.now, pair.id);
    pair.run_ms(300);
    assert_eq!(pair.received, [[9]]);
    assert_eq!(pair.server_fault(), Some(Fault::Closed));
}

#[test]
fn more_clients_connect_than_one_netcode_server_holds() {
    let (mut server, now) = (ServerLink::default(), Duration::ZERO);
    for port in 0..1100 {
        let mut client = ClientLink::new(now, &server.invite(now).1).unwrap();
        for _ in 0..3 {
            let (mut up, mut down) = (Vec::new(), Vec::new());
            client.flush(now, |datagram| up = datagram.to_vec()).unwrap();
            server.handle_datagram(now, address(port), &mut up, |reply| down = reply.to_vec());
            client.handle_datagram(now, &mut down).unwrap();
        }
    }
    let events = std::iter::from_fn(|| server.poll_event());
    assert_eq!(events.filter(|(_, event)| *event == LinkEvent::Opened).count(), 1100);
}

#[test]
fn a_client_that_wakes_to_old_datagrams_knows_at_once_that_it_was_dropped() {
    let mut pair = Pair::open();
    pair.server.send(pair.id, vec![1], Urgency::News);
    pair.run_ms(10);
    pair.now += Duration::from_secs(60);
    pair.run_ms(10);
    assert_eq!(pair.client_fault, Some(Fault::Silent));
}

#[test]
fn a_new_client_connects_at_once_from_the_address_of_one_that_has_gone() {
    let gone = Pair::open();
    let mut pair = Pair::on(gone.server);
    pair.now = gone.now;
    pair.run_ms(100);
    pair.server.send(pair.id, vec![1], Urgency::News);
    pair.run_ms(20);
    assert_eq!(pair.received, [[1]]);
}
