use bullpen_tests::{fuzz, simulator};

#[test]
fn the_first_seeds_break_no_invariant_and_finish_matches() {
    let runs: Vec<_> = (0..12).map(simulator::run).collect();
    if let Some(seed) = runs.iter().position(|run| run.failure.is_some()) {
        panic!("seed {seed}:\n{}", runs[seed].failure.as_ref().unwrap());
    }
    assert!(runs.iter().map(|run| run.matches).sum::<usize>() > 30);
}

#[test]
fn one_seed_gives_one_trace_and_another_does_not() {
    let [once, again, other] = [1, 1, 2].map(|seed| simulator::run(seed).hash);
    assert!(once == again && once != other);
}

#[test]
fn every_fuzz_target_takes_its_samples_and_all_that_has_ever_broken_it() {
    let findings = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/findings");
    for target in fuzz::TARGETS {
        let samples = (target.samples)();
        assert!(!samples.is_empty(), "{}", target.name);
        let found = std::fs::read_dir(findings.join(target.name)).into_iter().flatten();
        let found = found.map(|file| std::fs::read(file.unwrap().path()).unwrap());
        samples.into_iter().chain(found).for_each(|input| (target.run)(&input));
    }
}
