//! A process of load, since one may open only so many sockets. It obeys one word a line, and
//! answers each with the tally since the last.

use std::io::{self, BufRead};
use std::net::Ipv4Addr;
use std::sync::mpsc::{self, TryRecvError};

use bullpen::load::{Load, Plan, Stop, Tally};
use bullpen::words::{Language, Words};
use bullpen_shared::address::Address;
use bullpen_tests::millis;

use crate::Args;

pub const JOIN: &str = "join";
pub const PLAY: &str = "play";
pub const MEASURE: &str = "measure";
pub const REPORT: &str = "report";

pub fn run(args: &Args, server: Address, number: u8) -> Result<(), String> {
    let Args { scenario, game, clients, .. } = *args;
    let source = Some(Ipv4Addr::new(127, 0, 1, number + 1).into());
    let plan = Plan { server: server.clone(), password: None, scenario, game, clients, source };
    obey(plan).map_err(|stop| stop.sentence(&Words::new(Language::En), &server))
}

fn obey(plan: Plan) -> Result<(), Stop> {
    let (sender, orders) = mpsc::channel();
    std::thread::spawn(move || {
        io::stdin().lock().lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
    });
    let answer = |tally: Tally| println!("{}", serde_json::json!(tally));
    let mut load = Load::new(plan)?;
    loop {
        load.run_for(millis(5))?;
        match orders.try_recv().as_deref() {
            Ok(JOIN) => {
                while !load.has_joined() {
                    load.run_for(millis(5))?;
                }
                answer(load.take_tally());
            }
            Ok(PLAY) => load.begin_play().map(|()| answer(load.take_tally()))?,
            Ok(MEASURE) => answer(load.begin_measuring()),
            Ok(_) => answer(load.take_tally()),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
    }
}
