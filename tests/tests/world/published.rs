//! Checks against figures that others have published. They are not part of the project, so these
//! run only on request, with `BULLPEN_PUBLISHED` naming their folder.

use bullpen_shared::games::virus::Board;
use bullpen_tests::World;

use crate::baseball_view;

fn rows(file: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("BULLPEN_PUBLISHED").expect("BULLPEN_PUBLISHED names the folder");
    let text = std::fs::read_to_string(std::path::Path::new(&folder).join(file)).unwrap();
    let rows = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rows: Vec<_> = rows.map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty(), "{file} has no rows");
    println!("{file}: {} rows", rows.len());
    rows
}

#[test]
#[ignore = "needs BULLPEN_PUBLISHED"]
fn every_published_verdict() {
    for row in rows("baseball-verdicts.tsv") {
        let [secret, guess, strikes, balls, ..] = &row[..] else { panic!("{row:?}") };
        let mut world = World::new(1);
        world.fix_secret(secret);
        let zero = secret.contains('0') || guess.contains('0');
        let [player] = world.room_of(&format!("baseball digits={} zero={zero}", secret.len()));
        assert_eq!(world.refusal_of(player, guess), None, "{row:?}");
        let judged = baseball_view(&world, player).guesses[0];
        assert_eq!(
            [judged.strikes, judged.balls],
            [strikes, balls].map(|n| n.parse::<u8>().unwrap()),
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs BULLPEN_PUBLISHED"]
fn every_published_move_count() {
    for row in rows("ataxx-perft.tsv") {
        let [fen, depth, nodes] = &row[..] else { panic!("{row:?}") };
        let board: Board = fen.parse().unwrap();
        assert_eq!(board.perft(depth.parse().unwrap()), nodes.parse::<u64>().unwrap(), "{row:?}");
    }
}
