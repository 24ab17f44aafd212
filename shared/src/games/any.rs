//! Makes one type of all the games, so that the hall and the protocol need to know none of them.

macro_rules! games {
    ($($name:ident: $game:ty,)+) => {
        use rand::SeedableRng;
        use serde::{Deserialize, Serialize};

        /// A game. Its name in commands, settings files and JSON is the variant's, in lower case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(strum::Display, strum::EnumString)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
        pub enum GameKind { $($name),+ }

        any::games!(@wire Action, Action, $($name: $game,)+);
        any::games!(@wire GameEvent, Event, $($name: $game,)+);
        any::games!(@wire GameRefusal, Refusal, $($name: $game,)+);
        any::games!(@wire View, View, $($name: $game,)+);
        any::games!(@wire Content, Content, $($name: $game,)+);

        impl GameKind {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub fn format(self) -> Format {
                match self { $(Self::$name => <$game>::FORMAT),+ }
            }

            /// How many rounds make a match for two.
            pub fn rounds(self) -> u8 {
                match self { $(Self::$name => <$game>::ROUNDS),+ }
            }

            pub fn rules_version(self) -> u16 {
                match self { $(Self::$name => <$game>::RULES_VERSION),+ }
            }

            pub fn opener_by_lot(self) -> bool {
                match self { $(Self::$name => <$game>::OPENER_BY_LOT),+ }
            }

            pub fn has_one_view(self) -> bool {
                match self { $(Self::$name => <$game>::ONE_VIEW),+ }
            }

            /// Whether it is played with anything that a client has to be sent.
            pub fn has_content(self) -> bool {
                match self { $(Self::$name => size_of::<<$game as Game>::Content>() > 0),+ }
            }

            fn own_settings(self) -> &'static [Setting] {
                match self { $(Self::$name => <$game>::SETTINGS),+ }
            }
        }

        impl Action {
            /// See [`Game::hear`].
            pub fn hear(settings: &Settings, line: &str, may_act: bool) -> Option<Heard<Self>> {
                match settings.game() {
                    $(GameKind::$name => <$game>::hear(settings, line, may_act).map(|heard| {
                        Heard { action: Self::$name(heard.action), quoted: heard.quoted }
                    })),+
                }
            }

            pub fn game(&self) -> GameKind {
                match self { $(Self::$name(_) => GameKind::$name),+ }
            }
        }

        impl Content {
            pub fn built_in(game: GameKind) -> Self {
                match game { $(GameKind::$name => Self::$name(Default::default())),+ }
            }

            pub fn game(&self) -> GameKind {
                match self { $(Self::$name(_) => GameKind::$name),+ }
            }
        }

        /// What a round has announced, each with the seat that it is about.
        pub type Announcements = Vec<(Option<Seat>, GameEvent)>;

        enum State { $($name(Box<$game>)),+ }

        /// One round of any game, with its generator. Its methods are those of [`Game`].
        pub struct Round {
            state: State,
            rng: Generator,
        }

        impl Round {
            pub fn new(
                settings: &Settings,
                content: &Content,
                seats: u8,
                opener: Seat,
                seed: Seed,
                out: &mut Announcements,
            ) -> Self {
                let mut rng = Generator::from_seed(seed);
                let state = match content {
                    $(Content::$name(content) => State::$name(Box::new(<$game>::new(
                        settings,
                        content,
                        seats,
                        opener,
                        any::games!(@cx $name, rng, out),
                    )))),+
                };
                Self { state, rng }
            }

            /// Says that it is about to be played.
            pub fn prefetch(&self) {
                match &self.state { $(State::$name(game) => $crate::cache::prefetch(&**game)),+ }
            }

            pub fn status(&self) -> Status {
                match &self.state { $(State::$name(game) => game.status()),+ }
            }

            pub fn barred(&self, seat: Seat, action: &Action) -> Option<GameRefusal> {
                match (&self.state, action) {
                    $((State::$name(game), Action::$name(action)) => {
                        game.barred(seat, action).map(GameRefusal::$name)
                    })+
                    _ => None,
                }
            }

            pub fn is_setting_up(&self) -> bool {
                match &self.state { $(State::$name(game) => game.is_setting_up()),+ }
            }

            /// # Panics
            /// If the action is [another game's](Action::game).
            pub fn act(
                &mut self,
                seat: Seat,
                action: Action,
                out: &mut Announcements,
            ) -> Result<(), GameRefusal> {
                match (&mut self.state, action) {
                    $((State::$name(game), Action::$name(action)) => game
                        .act(seat, action, any::games!(@cx $name, self.rng, out))
                        .map_err(GameRefusal::$name),)+
                    _ => panic!("the room checks that an action is for its game"),
                }
            }

            pub fn time_out(&mut self, out: &mut Announcements) {
                match &mut self.state {
                    $(State::$name(game) => game.time_out(any::games!(@cx $name, self.rng, out))),+
                }
            }

            pub fn forfeit(&mut self, seat: Seat, out: &mut Announcements) {
                match &mut self.state {
                    $(State::$name(game) => {
                        game.forfeit(seat, any::games!(@cx $name, self.rng, out))
                    }),+
                }
            }

            pub fn view(&self, viewer: Option<Seat>) -> View {
                match &self.state { $(State::$name(game) => View::$name(game.view(viewer))),+ }
            }

            pub fn secret(&self) -> Option<String> {
                match &self.state { $(State::$name(game) => game.secret()),+ }
            }
        }
    };
    (@wire $any:ident, $own:ident, $($name:ident: $game:ty,)+) => {
        #[doc = concat!("Any game's [`Game::", stringify!($own), "`].")]
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $any { $($name(<$game as Game>::$own)),+ }
    };
    (@cx $name:ident, $rng:expr, $out:ident) => {
        &mut Context::new(&mut $rng, &mut |seat, event| $out.push((seat, GameEvent::$name(event))))
    };
}

pub(super) use games;
