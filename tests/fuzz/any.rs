//! Runs the target that `BULLPEN_FUZZ` names, after writing its samples into `BULLPEN_CORPUS`.
#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use bullpen_tests::fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("BULLPEN_FUZZ").unwrap_or_default();
    let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| panic!("name one of {names:?}"))
});

fn write_samples() {
    let corpus = env::var("BULLPEN_CORPUS").expect("a folder");
    for (number, sample) in (TARGET.samples)().into_iter().enumerate() {
        fs::write(format!("{corpus}/sample-{number}"), sample).expect("the folder is there");
    }
}

libfuzzer_sys::fuzz_target!(init: write_samples(), |input: &[u8]| (TARGET.run)(input));
