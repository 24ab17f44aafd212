//! What a peer who has the keys can do to renet.

use octets::OctetsMut;
use rand::{RngExt, SeedableRng};

use super::super::payload;
use super::*;
use crate::games::Generator;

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
