//! Typed lines. The terminal and the window's chat box take the same ones.

use bullpen_shared::address::Address;
use bullpen_shared::games::GameKind;
use bullpen_shared::protocol::{Event, Lookup, MatchId, Refusal, Request, RoomCode, RoomSnapshot};
use bullpen_shared::text::{Level, Name, Text, narrow};

use super::{Mistake, Note};
use crate::games;

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Send(Request),
    /// `step` counts from 0.
    Replay {
        id: MatchId,
        step: Option<usize>,
    },
    Help,
    Invite,
    Quit,
    Nothing,
}

/// Each command as it is used, in the order that `/help` lists them.
pub(crate) fn usages() -> impl Iterator<Item = &'static str> {
    let first = ["/join [CODE]", "/watch CODE", "/create GAME [KEY=VALUE ...]", "/queue GAME"];
    let rest = [
        "/cancel",
        "/bot [LEVEL] [GAME]",
        "/rooms [PAGE]",
        "/invite",
        "/start",
        "/kick NAME",
        "/resign",
        "/rematch",
    ];
    let last = ["/leave", "/name NAME", "/mute NAME", "/unmute NAME", "/help", "/quit"];
    let past = ["/history [BEFORE]", "/replay ID [STEP]", "/leaderboard GAME [PAGE]"];
    first.into_iter().chain(games::usages()).chain(rest).chain(past).chain(last)
}

pub(crate) fn command_name(usage: &str) -> &str {
    usage[1..].split(' ').next().unwrap_or_default()
}

/// `room` is as it stands on the player's screen.
pub(super) fn parse(typed: &str, room: Option<&RoomSnapshot>) -> Result<Command, Note> {
    let stage = room.map(|room| room.turn.stage).unwrap_or_default();
    let line = Text::new(typed).map_err(refused)?;
    let narrowed = narrow(&line);
    let Some(command) = narrowed.strip_prefix('/') else {
        let say = |line: Text| Command::Send(Request::Say { line, stage });
        return Ok(if line.is_empty() { Command::Nothing } else { say(line) });
    };
    let (name, argument) = command.split_once(' ').unwrap_or((command, ""));
    let (name, argument) = (name.to_lowercase(), argument.trim());
    let unknown = || Note::Mistake(Mistake::UnknownCommand { command: Text::excerpt(&name) });
    let usage = usages().find(|usage| command_name(usage) == name).ok_or_else(unknown)?;
    let misused = || Note::Mistake(Mistake::Usage { usage });
    // From the line as typed, so that an invisible mark in a name is refused and not just dropped.
    let typed_name = typed.trim().split_once(char::is_whitespace).map_or("", |(_, name)| name);
    let player = || Name::new(typed_name).map_err(refused);

    let (first, second) = argument.split_once(' ').map_or((argument, ""), |(a, b)| (a, b.trim()));
    let match_id = || first.trim_start_matches('#').parse().map(MatchId).map_err(|_| misused());
    // People count from 1.
    let place = |text: &str| match text.parse::<u16>().ok().and_then(|place| place.checked_sub(1)) {
        None if !text.is_empty() => Err(misused()),
        place => Ok(place),
    };

    Ok(Command::Send(match (name.as_str(), argument) {
        ("help", _) => return Ok(Command::Help),
        ("invite", "") => return Ok(Command::Invite),
        ("quit", "") => return Ok(Command::Quit),
        ("watch" | "create" | "queue" | "kick" | "mute" | "unmute" | "leaderboard", "") => {
            return Err(misused());
        }
        ("join", "") => Request::Join(None),
        ("join", code) => Request::Join(Some(room_code(code)?)),
        ("watch", code) => Request::Watch(room_code(code)?),
        ("create", _) => {
            Request::Create { game: game(first)?, settings: pairs(second).ok_or_else(misused)? }
        }
        ("queue", name) => Request::Queue(game(name)?),
        ("rooms", page) => Request::ListRooms(place(page)?.unwrap_or(0)),
        ("history", "") => Request::LookUp(Lookup::History { before: None }),
        ("history", _) if second.is_empty() => {
            Request::LookUp(Lookup::History { before: Some(match_id()?) })
        }
        ("replay", _) => {
            return Ok(Command::Replay { id: match_id()?, step: place(second)?.map(usize::from) });
        }
        ("leaderboard", _) => Request::LookUp(Lookup::Leaders {
            game: game(first)?,
            page: place(second)?.unwrap_or(0),
        }),
        ("bot", _) => {
            let (level, game) =
                if first.parse::<GameKind>().is_ok() { (second, first) } else { (first, second) };
            let level = if level.is_empty() {
                Level::default()
            } else {
                level.parse().map_err(|_| {
                    Note::Mistake(Mistake::UnknownLevel { level: Text::excerpt(level) })
                })?
            };
            Request::Bot { level, game: (!game.is_empty()).then(|| self::game(game)).transpose()? }
        }
        ("cancel", "") => Request::Cancel,
        ("start", "") => Request::Start,
        ("resign", "") => Request::Resign,
        ("rematch", "") => Request::Rematch,
        ("leave", "") => Request::Leave,
        ("kick", _) => Request::Kick(player()?),
        ("name", _) => Request::Rename(player()?),
        ("mute", _) => Request::Mute(player()?),
        ("unmute", _) => Request::Unmute(player()?),
        (name, argument) => {
            let action = games::command(name, argument, room.and_then(|room| room.view.as_deref()));
            Request::Act { action: action.ok_or_else(misused)?, stage }
        }
    }))
}

#[cfg(feature = "window")]
pub(crate) fn quits(typed: &str) -> bool {
    parse(typed, None) == Ok(Command::Quit)
}

/// Whether what follows `typed` is part of a command, and so Latin. Only a name is not.
#[cfg(feature = "window")]
pub(crate) fn continues_in_latin(typed: &str) -> bool {
    let names_a_player =
        |usage: &str| usage.strip_suffix("NAME").is_some_and(|start| typed.starts_with(start));
    typed.starts_with('/') && !usages().any(names_a_player)
}

pub(crate) fn refused(refusal: impl Into<Refusal>) -> Note {
    Note::Event(Event::Refused(refusal.into()))
}

/// A code, or a whole invite that has one.
fn room_code(text: &str) -> Result<RoomCode, Note> {
    let code = RoomCode::parse(&text.replace([' ', '-'], ""));
    let code = code.or_else(|| text.parse::<Address>().ok()?.room);
    code.ok_or_else(|| refused(Refusal::UnknownRoom { code: Text::excerpt(text) }))
}

fn game(name: &str) -> Result<GameKind, Note> {
    name.parse().map_err(|_| {
        let known: Vec<_> = GameKind::ALL.iter().map(GameKind::to_string).collect();
        Note::Mistake(Mistake::UnknownGame { game: Text::excerpt(name), known: known.join(", ") })
    })
}

/// Reads `a=1 b=2`, also with commas between or spaces around the signs.
fn pairs(text: &str) -> Option<Vec<(Text, Text)>> {
    let spaced = text.replace(',', " ").replace('=', " = ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let pair = |words: &[&str]| match words {
        [key, "=", value] => Some((Text::excerpt(key), Text::excerpt(value))),
        _ => None,
    };
    words.chunks(3).map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Result<Command, Note> {
        parse(typed, None)
    }

    #[test]
    fn a_command_as_people_type_it_means_the_same_as_a_clean_one() {
        for (typed, clean) in [
            ("  /JOIN   k7qf2m \r", "/join K7QF2M"),
            ("／ｊｏｉｎ\u{3000}K7Q-F2M", "/join K7QF2M"),
            ("/join example.org:7717/K7QF2M", "/join K7QF2M"),
            ("\u{feff}/leave", "/leave"),
            ("/create Baseball digits = 4,zero=on", "/create baseball digits=4 zero=on"),
            ("/name\t김  철수 ", "/name 김 철수"),
            ("/history #１２", "/history 12"),
            ("/bot Virus HARD", "/bot hard virus"),
            ("/move A8-B7", "/move a8b7"),
        ] {
            assert!(matches!(read(clean), Ok(Command::Send(_))), "{clean}");
            assert_eq!(read(typed), read(clean), "{typed}");
        }
    }

    #[test]
    fn a_misused_command_shows_its_usage() {
        for (typed, usage) in [
            ("/watch", "/watch CODE"),
            ("/create baseball digits", "/create GAME [KEY=VALUE ...]"),
            ("/leave now", "/leave"),
            ("/rooms 0", "/rooms [PAGE]"),
            ("/replay last", "/replay ID [STEP]"),
            ("/replay 3 0", "/replay ID [STEP]"),
            ("/move left", "/move [FROM]TO"),
        ] {
            assert_eq!(read(typed), Err(Note::Mistake(Mistake::Usage { usage })));
        }
    }
}
