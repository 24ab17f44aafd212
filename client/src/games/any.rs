//! Passes each call on to the game that it is for.

macro_rules! games {
    ($($name:ident: $game:ty,)+) => {
        use bullpen_shared::games::{Action, Content, GameEvent, View};
        use bullpen_shared::protocol::Snapshot;
        use bullpen_shared::text::Name;

        pub(crate) fn words() -> impl Iterator<Item = [&'static str; 2]> {
            [$(<$game>::WORDS),+].into_iter()
        }

        pub(crate) fn usages() -> impl Iterator<Item = &'static str> {
            [$(<$game>::USAGES),+].into_iter().flatten().copied()
        }

        pub(crate) fn command(name: &str, argument: &str, view: Option<&View>) -> Option<Action> {
            None$(.or_else(|| {
                let view = if let Some(View::$name(view)) = view { Some(view) } else { None };
                <$game>::command(name, argument, view).map(Action::$name)
            }))+
        }

        pub(crate) fn tell(
            words: &Words,
            content: Option<&Content>,
            event: &GameEvent,
            by: Option<&Name>,
            said: Option<&Text>,
        ) -> String {
            let name = by.map_or("", |name| name);
            match event {
                $(GameEvent::$name(event) => {
                    let content = any::games!(@content $name, content);
                    <$game>::tell(words, content, event, name, said).unwrap_or_else(|| {
                        let game = rules::GameKind::$name.to_string();
                        words.variant(&game, event, &[("name", name.into())])
                    })
                }),+
            }
        }

        pub(crate) fn prompt(view: &View) -> Option<&'static str> {
            match view { $(View::$name(view) => <$game>::prompt(view)),+ }
        }

        pub(crate) fn standing(words: &Words, view: &View, seat: Seat) -> Option<String> {
            match view { $(View::$name(view) => <$game>::standing(words, view, seat)),+ }
        }

        pub(crate) fn board(words: &Words, me: &Snapshot, moment: Moment) -> Option<Vec<String>> {
            any::games!(@see words, me, |sight| $($name => <$game>::board(sight, moment)),+)
        }

        pub(crate) fn json(words: &Words, me: &Snapshot) -> Option<Value> {
            any::games!(@see words, me, |sight| $($name => <$game>::json(sight)),+)
        }

        #[cfg(feature = "window")]
        pub(crate) use on_screen::*;

        #[cfg(feature = "window")]
        mod on_screen {
            use egui::{Key, Painter, Rect, Ui};

            use super::*;
            use crate::games::drawn::Drawn;

            pub(crate) fn screen(ui: &mut Ui, words: &Words, me: &Snapshot, keys: &[Key]) -> Option<Action> {
                any::games!(@see words, me, |sight| $(
                    $name => <$game>::screen(ui, sight, keys).map(Action::$name)
                ),+)?
            }

            pub(crate) fn badge(ui: &mut Ui, view: &View, seat: Seat) {
                match view { $(View::$name(view) => <$game>::badge(ui, view, seat)),+ }
            }

            pub(crate) fn emblem(painter: &Painter, game: rules::GameKind, rect: Rect) {
                match game { $(rules::GameKind::$name => <$game>::emblem(painter, rect)),+ }
            }

            pub(crate) fn example(ui: &mut Ui, words: &Words, game: rules::GameKind) {
                match game { $(rules::GameKind::$name => <$game>::example(ui, words)),+ }
            }

            pub(crate) fn takes_arrows(game: rules::GameKind) -> bool {
                match game { $(rules::GameKind::$name => <$game>::TAKES_ARROWS),+ }
            }

            pub(crate) fn logs_apart(game: rules::GameKind) -> bool {
                match game { $(rules::GameKind::$name => <$game>::LOGS_APART),+ }
            }
        }

        /// Each game, with the names of its events and of its refusals.
        #[cfg(test)]
        pub(crate) fn variant_names()
        -> Vec<(rules::GameKind, &'static [&'static str], &'static [&'static str])> {
            use strum::VariantNames;
            vec![$((
                rules::GameKind::$name,
                <$game as Game>::Event::VARIANTS,
                <$game as Game>::Refusal::VARIANTS,
            )),+]
        }
    };
    // A game that is played with nothing is sent nothing.
    (@content $name:ident, $content:expr) => {
        if let Some(Content::$name(content)) = $content { content } else { &Default::default() }
    };
    // `None` unless the viewer is in a room whose round has begun.
    (@see $words:ident, $me:ident, |$sight:ident| $($name:ident => $call:expr),+) => {{
        let room = $me.room.as_ref()?;
        Some(match room.view.as_deref()? {
            $(View::$name(view) => {
                let content = any::games!(@content $name, &$me.content);
                let $sight = &Sight { words: $words, room, view, content };
                $call
            }),+
        })
    }};
}

pub(super) use games;
