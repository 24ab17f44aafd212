//! Wording the chat log, and failures.

use bullpen_shared::address::{Address, AddressFault};
use bullpen_shared::games::{Content, GameKind};
use bullpen_shared::protocol::{Event, Listing, Notice, Refusal, RoomList};
use bullpen_shared::text::{Name, clean};

use super::{Words, signed, split_variant};
use crate::games;
use crate::session::commands::{command_name, usages};
use crate::session::{Failure, Note};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub voice: Voice,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Voice {
    /// The text starts with this name and a colon.
    Chat(Name),
    Game,
    Notice,
    Refused {
        reason: String,
    },
}

impl Words {
    /// `content` is the replica's: it has the names of cards.
    pub fn lines(&self, note: &Note, content: Option<&Content>) -> Vec<Line> {
        let notice = |text| Line { voice: Voice::Notice, text };
        let refused = |reason, text| Line { voice: Voice::Refused { reason }, text };
        vec![match note {
            Note::Event(Event::Chat { from, text }) => {
                Line { voice: Voice::Chat(from.clone()), text: format!("{from}: {text}") }
            }
            Note::Event(Event::Game { by, said, event }) => Line {
                voice: Voice::Game,
                text: games::tell(self, content, event, by.as_ref(), said.as_ref()),
            },
            Note::Event(Event::Notice(Notice::Queued { game })) => {
                notice(self.with("notice-queued", &[("game", self.game(*game).into())]))
            }
            Note::Event(Event::Notice(Notice::Rated { name, rating, change })) => {
                let (rating, change) = (rating.to_string().into(), signed(*change).into());
                notice(self.with(
                    "notice-rated",
                    &[("name", (&**name).into()), ("rating", rating), ("change", change)],
                ))
            }
            Note::Event(Event::Notice(what)) => notice(self.variant("notice", what, &[])),
            Note::Event(Event::Refused(Refusal::Game(refusal))) => {
                let (game, refusal) = split_variant(refusal);
                let text = self.variant(&format!("{game}-refused"), &refusal, &[]);
                refused(split_variant(&refusal).0, text)
            }
            Note::Event(Event::Refused(refusal)) => {
                refused(split_variant(refusal).0, self.variant("refused", refusal, &[]))
            }
            Note::Mistake(mistake) => {
                refused(split_variant(mistake).0, self.variant("refused", mistake, &[]))
            }
            Note::Event(Event::Rooms(list)) => return self.rooms(list).map(notice).collect(),
            Note::History(page) => return self.history(page).into_iter().map(notice).collect(),
            Note::Leaders(page) => return self.leaders(page).into_iter().map(notice).collect(),
            Note::Replay { recording, step } => return self.replay(recording, *step),
            Note::Help => return self.help().map(notice).collect(),
            Note::Invite(address) => {
                let id = if address.is_local() { "note-local-invite" } else { "note-invite" };
                notice(self.with(id, &[("invite", address.to_string().into())]))
            }
            Note::Held => notice(self.get("note-held")),
            Note::Reconnecting => notice(self.get("note-reconnecting")),
            Note::ServerStopped => notice(self.get("note-server-stopped")),
            Note::Reconnected => notice(self.get("note-reconnected")),
            Note::SeatLost => notice(self.get("note-seat-lost")),
        }]
    }

    /// One sentence that says what went wrong on the way to `server`, and what to do.
    pub fn failure(&self, failure: &Failure, server: Option<&Address>) -> String {
        let args = server.map(|server| {
            let (address, host) = (server.endpoint().into(), server.host.as_str().into());
            [("address", address), ("host", host), ("port", server.port.into())]
        });
        clean(&self.variant("failure", failure, args.as_ref().map_or(&[], |args| args)))
    }

    pub fn bad_address(&self, fault: AddressFault) -> String {
        self.variant("address", &fault, &[])
    }

    pub fn game(&self, game: GameKind) -> String {
        self.get(&format!("{game}-name"))
    }

    pub fn free_seats(&self, listing: &Listing) -> String {
        self.with("rooms-free", &[("seats", listing.free_seats.into())])
    }

    fn rooms(&self, list: &RoomList) -> impl Iterator<Item = String> {
        let (page, pages) = (u32::from(list.page) + 1, list.pages);
        let heading = match list.rooms.len() {
            0 => self.get("rooms-none"),
            _ => self.with("rooms-heading", &[("page", page.into()), ("pages", pages.into())]),
        };
        let rows = list.rooms.iter().map(|room| {
            let players = room.players.iter().map(|name| &**name).collect::<Vec<_>>().join(", ");
            format!(
                "{}  {}  {players}  ({})",
                room.code,
                self.game(room.game),
                self.free_seats(room)
            )
        });
        [heading].into_iter().chain(rows)
    }

    fn help(&self) -> impl Iterator<Item = String> {
        let commands = usages().map(|usage| {
            format!("{usage}  {}", self.get(&format!("help-{}", command_name(usage))))
        });
        let games = GameKind::ALL.iter().map(|game| {
            let settings: Vec<_> =
                game.settings().map(|s| format!("{}={}", s.key, s.values)).collect();
            let (name, settings) = (self.game(*game).into(), settings.join(" ").into());
            let game = game.to_string().into();
            self.with("help-game", &[("game", game), ("name", name), ("settings", settings)])
        });
        commands.chain(games).chain([self.get("help-chat")])
    }
}
