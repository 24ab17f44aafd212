//! What anyone can do to netcode.

use std::collections::BTreeMap;

use renetcode::{ClientAuthentication, NetcodeClient};

use super::super::cipher::{self, Cipher};
use super::super::{datagram, token};
use super::*;

#[test]
fn no_datagram_header_panics_either_end() {
    let mut pair = Pair::open();
    for prefix in 0..=255 {
        for length in (1..40).chain([325, 1078, 1400]) {
            let mut datagram = vec![0xff; length];
            datagram[0] = prefix;
            pair.client.handle_datagram(pair.now, &mut datagram.clone()).unwrap();
            for from in [address(1), address(2)] {
                pair.server.handle_datagram(pair.now, from, &mut datagram.clone(), |_| {
                    panic!("garbage was answered");
                });
            }
        }
    }
    pair.server.send(pair.id, vec![1], Urgency::News);
    pair.run_ms(20);
    assert_eq!(pair.received, [[1]]);
}

#[test]
fn one_key_never_seals_two_packets_under_one_number() {
    // An instance's first challenge would be number 0, like the accept; its second is number 1.
    let mut pair = Pair::new();
    for _ in 0..2 {
        let mut downs = 0..;
        pair.loses =
            Box::new(move |way, _| way == Way::Down && matches!(downs.next(), Some(0 | 2)));
        pair.run_ms(1000);
        for n in 0..10 {
            pair.server.send(pair.id, vec![n], Urgency::News);
            pair.run_ms(20);
        }
        assert_eq!(pair.received.len(), 10);
        // Each way has its own key. A request is not sealed with it, and has no number.
        let mut by_number = BTreeMap::new();
        for (way, sent) in pair.sent.iter().filter(|(_, sent)| !is_request(sent)) {
            let number = (*way == Way::Up, datagram::sequence(sent));
            assert_eq!(*by_number.entry(number).or_insert(sent), sent);
        }
        pair.server.close(pair.now, pair.id);
        pair.run_ms(20);
        pair = Pair::on(pair.server);
    }
}

fn is_request(datagram: &[u8]) -> bool {
    matches!(datagram::header(datagram), Some(datagram::Header::Request { .. }))
}

#[test]
fn the_cipher_and_renetcode_read_each_others_payloads() {
    let (mut server, now) = (ServerLink::default(), Duration::ZERO);
    let connect_token = server.invite(now).1.open().unwrap();
    let mut cipher = Cipher::of_server(&connect_token);
    let mut netcode =
        NetcodeClient::new(now, ClientAuthentication::Secure { connect_token }).unwrap();
    for _ in ["request", "response"] {
        let mut greeting = netcode.update(STEP).unwrap().0.to_vec();
        server.handle_datagram(now, address(1), &mut greeting, |reply| {
            netcode.process_packet(&mut reply.to_vec());
        });
    }
    // Enough for the numbers to take a second byte.
    for payload in (1..300).map(|length| vec![length as u8; length]) {
        let mut datagram = netcode.generate_payload_packet(&payload).unwrap().1.to_vec();
        let sequence = datagram::sequence(&datagram).unwrap();
        assert_eq!(cipher.open(sequence, &mut datagram), Some(&payload[..]));
        datagram.clear();
        cipher.seal(&payload, &mut datagram);
        assert_eq!(netcode.process_packet(&mut datagram), Some(&payload[..]));
    }
}

#[test]
fn a_token_works_once() {
    let mut pair = Pair::open();
    pair.server.close(pair.now, pair.id);
    pair.run_ms(20);
    pair.client = ClientLink::new(pair.now, &pair.token).unwrap();
    pair.sent.clear();
    pair.run_ms(1000);
    assert!(pair.count(Way::Up) > 0);
    assert_eq!(pair.count(Way::Down), 0);
}

#[test]
fn an_unused_token_expires_and_says_so() {
    let mut pair = Pair::new();
    pair.loses = Box::new(|_, _| true);
    pair.run_ms(10_100);
    assert_eq!(pair.events, [LinkEvent::Ended(Fault::Closed)]);
}

#[test]
fn replayed_packets_do_not_keep_a_connection_alive() {
    let mut pair = Pair::open();
    let recorded = pair.sent.clone();
    pair.loses = Box::new(|_, _| true);
    for _ in 0..5 {
        pair.in_flight.extend(recorded.iter().map(|(way, sent)| (pair.now, *way, sent.clone())));
        pair.run_ms(1000);
    }
    assert_eq!([pair.client_fault, pair.server_fault()], [Some(Fault::Silent); 2]);
}

#[test]
fn no_damage_to_a_token_panics_the_client() {
    let token = Pair::new().token;
    let mut usable = 0;
    for index in 0..token.clone().bytes_mut().len() {
        for byte in [0, 0xff] {
            let mut damaged = token.clone();
            damaged.bytes_mut()[index] = byte;
            if let Ok(mut client) = ClientLink::new(Duration::ZERO, &damaged) {
                usable += usize::from(client.flush(STEP, |_| {}).is_ok());
            }
        }
    }
    assert!(usable > 2000, "most of a token is opaque to the client");
}

#[test]
fn a_client_that_takes_nothing_is_dropped() {
    let mut pair = Pair::open();
    (0..300).for_each(|_| pair.server.send(pair.id, vec![0; 1000], Urgency::News));
    pair.run_ms(10);
    assert_eq!(pair.server_fault(), Some(Fault::Backlog));
}

#[test]
fn a_payload_is_opened_once_in_any_order_and_never_if_it_is_altered_or_too_old() {
    let mut pair = Pair::open();
    pair.loses = Box::new(|_, _| true);
    pair.sent.clear();
    for _ in 0..200 {
        pair.client.send(vec![1]).unwrap();
        pair.client
            .flush(pair.now, |datagram| pair.sent.push((Way::Up, datagram.to_vec())))
            .unwrap();
    }
    let mut cipher = Cipher::of_server(&pair.token.open().unwrap());
    let mut opens = |index: usize, damage: u8| {
        let mut datagram = pair.sent[index].1.clone();
        datagram[9] ^= damage;
        cipher.open(datagram::sequence(&datagram).unwrap(), &mut datagram).is_some()
    };
    assert!(!opens(5, 1));
    let order = [5, 5, 3, 3, 4, 140, 5, 12, 13, 13, 139];
    let opened: Vec<_> = order.into_iter().filter(|&index| opens(index, 0)).collect();
    assert_eq!(opened, [5, 3, 4, 140, 13, 139]);
}

#[test]
fn a_client_with_netcodes_all_zero_key_is_not_answered() {
    let (mut server, now) = (Pair::new().server, Duration::ZERO);
    let (protocol_id, server_addr) = (token::PROTOCOL_ID, token::SEALED_ADDRESS);
    let unsecure =
        ClientAuthentication::Unsecure { protocol_id, client_id: 1, server_addr, user_data: None };
    let mut client = NetcodeClient::new(now, unsecure).unwrap();
    let (request, _) = client.update(STEP).unwrap();
    server.handle_datagram(now, address(1), request, |_| panic!("it was answered"));
}

#[test]
fn no_answer_in_a_handshake_is_larger_than_what_it_answers() {
    let sent = Pair::open().sent;
    let lengths: Vec<_> = sent.iter().map(|(way, datagram)| (*way, datagram.len())).collect();
    let [(Way::Up, request), (Way::Down, challenge), (Way::Up, response), (Way::Down, accept)] =
        lengths[..4]
    else {
        panic!("{lengths:?}")
    };
    assert!(challenge < request && accept < response, "{lengths:?}");
}

#[test]
fn answering_with_the_challenge_of_another_token_does_not_become_that_client() {
    let (mut server, now) = (ServerLink::default(), Duration::ZERO);
    let mut challenged = |port| {
        let ((id, token), mut challenge) = (server.invite(now), Vec::new());
        let ask = |request: &[u8]| {
            server.handle_datagram(now, address(port), &mut request.to_vec(), |it| {
                challenge = it.to_vec()
            });
        };
        ClientLink::new(now, &token).unwrap().flush(now, ask).unwrap();
        let (token, prefix, number) = (token.open().unwrap(), challenge[0], challenge[1].into());
        let key = cipher::key(&token.server_to_client_key);
        let body =
            key.open_in_place(cipher::nonce(number), cipher::aad(prefix), &mut challenge[2..]);
        (id, token, body.unwrap().to_vec())
    };
    let [(own_id, token, _), (.., others_challenge)] = [1, 2].map(&mut challenged);
    // The response, and then a payload.
    for (prefix, number, mut body) in [(0x13, 1, others_challenge), (0x15, 2, vec![0])] {
        let key = cipher::key(&token.client_to_server_key);
        key.seal_in_place_append_tag(cipher::nonce(number.into()), cipher::aad(prefix), &mut body)
            .unwrap();
        server.handle_datagram(
            now,
            address(1),
            &mut [&[prefix, number], &body[..]].concat(),
            |_| {},
        );
    }
    assert_eq!(
        [server.poll_event(), server.poll_event()],
        [Some((own_id, LinkEvent::Opened)), None]
    );
}
