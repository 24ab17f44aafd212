//! Blobs that end in a checksum. SQLite notices damage to its own structure, but not to a value.

use bullpen_shared::codec;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::journal::Unreadable;

pub fn seal(bytes: &[u8]) -> Vec<u8> {
    [bytes, &checksum(bytes)].concat()
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

pub fn unseal(mut blob: Vec<u8>) -> Result<Vec<u8>, Unreadable> {
    let whole = blob.split_last_chunk().filter(|(bytes, sum)| checksum(bytes) == **sum);
    let length = whole.ok_or(Unreadable::because("its checksum is wrong"))?.0.len();
    blob.truncate(length);
    Ok(blob)
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = codec::encode(value);
    bytes.extend(checksum(&bytes));
    bytes
}

pub fn decode<T: DeserializeOwned>(blob: Vec<u8>) -> Result<T, Unreadable> {
    codec::decode(&unseal(blob)?).map_err(Unreadable::because)
}
