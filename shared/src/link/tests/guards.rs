use std::collections::BTreeMap;

use octets::OctetsMut;
use rand::{RngExt, SeedableRng};

use super::super::cipher::Cipher;
use super::super::connection::Connection;
use super::super::{datagram, payload};
use super::*;
use crate::games::Generator;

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
        let mut by_number = BTreeMap::new();
        for (_, sent) in pair.sent.iter().filter(|(way, _)| *way == Way::Down) {
            assert_eq!(*by_number.entry(datagram::sequence(sent)).or_insert(sent), sent);
        }
        pair.server.close(pair.now, pair.id);
        pair.run_ms(20);
        pair = Pair::on(pair.server);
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

/// A renet packet of `kind`: the bytes of `head`, then `fields` as varints, then `body`.
fn packet(kind: u8, sequence: u64, head: &[u8], fields: &[u64], body: &[u8]) -> Vec<u8> {
    let mut buffer = [0; 1400];
    let mut writer = OctetsMut::with_slice(&mut buffer);
    writer.put_u8(kind).unwrap();
    writer.put_varint(sequence).unwrap();
    writer.put_bytes(head).unwrap();
    for &field in fields.iter().chain(&[body.len() as u64]) {
        writer.put_varint(field).unwrap();
    }
    writer.put_bytes(body).unwrap();
    let length = writer.off();
    buffer[..length].to_vec()
}

fn message(sequence: u64, id: u64, body: &[u8]) -> Vec<u8> {
    packet(0, sequence, &[0, 0, 1], &[id], body)
}

fn slice(id: u64, index: u64, count: u64) -> Vec<u8> {
    packet(2, 0, &[0], &[id, index, count], &[7; 1200])
}

/// Hands a connection packets as an authenticated peer could, and counts the messages delivered.
fn feed(packets: &[Vec<u8>]) -> Result<usize, Fault> {
    let (mut connection, mut payloads, mut delivered) = (Connection::new(STEP), Vec::new(), 0);
    payload::pack(packets, Default::default(), |payload| payloads.push(payload.to_vec()))?;
    for payload in payloads {
        connection.handle_payload(STEP, &payload, |_| delivered += 1)?;
    }
    connection.flush(STEP * 300, |payload| assert!(payload.len() <= 1300))?;
    Ok(delivered)
}

#[test]
fn honest_packets_pass_inspection() {
    assert_eq!(feed(&[slice(0, 1, 2), message(1, 1, &[1]), slice(0, 0, 2)]), Ok(2));
    assert_eq!(feed(&[vec![0, 0, 0, 0, 0]]), Ok(0), "a packet with no message");
}

#[test]
fn packets_that_would_panic_or_bloat_renet_end_the_connection() {
    for (what, packets) in [
        ("a slice past the count", vec![slice(0, 2, 2)]),
        ("a count that grows", vec![slice(0, 0, 2), slice(0, 5, 9)]),
        ("a count that claims more memory back", vec![slice(0, 0, 2), slice(0, 1, 9)]),
        ("too many slices", vec![slice(0, 0, 11)]),
        ("an empty message", vec![message(0, 5, &[])]),
        ("an id far ahead", vec![message(0, 256, &[1])]),
    ] {
        assert_eq!(feed(&packets), Err(Fault::Malformed), "{what}");
    }
}

#[test]
fn no_mutation_of_a_packet_panics_a_connection() {
    let mut rng = Generator::seed_from_u64(1);
    let mut verdicts = [0; 2];
    for _ in 0..3000 {
        let ack = packet(4, 3, &[], &[9, 2, 1, 1], &[]);
        let mut packets = [slice(0, 0, 2), slice(0, 1, 2), message(2, 1, &[1, 2, 3]), ack];
        for _ in 0..2 {
            let packet = &mut packets[rng.random_range(0..4)];
            packet[rng.random_range(0..7)] = rng.random::<u8>() >> rng.random_range(0..8);
        }
        verdicts[usize::from(feed(&packets).is_ok())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn scattered_sequence_numbers_cannot_grow_the_list_of_acks_without_end() {
    let (mut connection, mut numbers) = (Connection::new(STEP), (1..100_000).rev());
    let mut flood = |now| {
        let packets: Vec<_> =
            numbers.by_ref().take(5000).map(|n| message(n << 40, 0, &[1])).collect();
        let take = |payload: &[u8]| connection.handle_payload(now, payload, drop).unwrap();
        payload::pack(&packets, Default::default(), take).unwrap();
        connection.flush(now + STEP * 300, |payload| assert!(payload.len() <= 1300))
    };
    assert_eq!(
        [1, 301, 601].map(|steps| flood(STEP * steps)),
        [Ok(()), Ok(()), Err(Fault::Malformed)]
    );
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
    let mut cipher = Cipher::new(&pair.token.open().unwrap());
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
