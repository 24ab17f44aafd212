//! Passes each call on to the game that it is for.

macro_rules! games {
    ($($name:ident: $game:ty,)+) => {
        use bullpen_shared::games::{Action, GameEvent, View};
        use bullpen_shared::text::Name;

        pub(crate) fn words() -> impl Iterator<Item = [&'static str; 2]> {
            [$(<$game>::WORDS),+].into_iter()
        }

        pub(crate) fn usages() -> impl Iterator<Item = &'static str> {
            [$(<$game>::USAGES),+].into_iter().flatten().copied()
        }

        pub(crate) fn command(name: &str, argument: &str) -> Option<Action> {
            None$(.or_else(|| <$game>::command(name, argument).map(Action::$name)))+
        }

        pub(crate) fn tell(
            words: &Words,
            event: &GameEvent,
            by: Option<&Name>,
            said: Option<&Text>,
        ) -> String {
            let name = by.map_or("", |name| name);
            match event {
                $(GameEvent::$name(event) => {
                    <$game>::tell(words, event, name, said).unwrap_or_else(|| {
                        let game = rules::GameKind::$name.to_string();
                        words.variant(&game, event, &[("name", name.into())])
                    })
                }),+
            }
        }

        pub(crate) fn standing(words: &Words, view: &View, seat: Seat) -> Option<String> {
            match view { $(View::$name(view) => <$game>::standing(words, view, seat)),+ }
        }

        pub(crate) fn board(words: &Words, room: &RoomSnapshot, fresh: bool) -> Vec<String> {
            match room.view.as_deref() {
                $(Some(View::$name(view)) => <$game>::board(words, room, view, fresh),)+
                None => Vec::new(),
            }
        }

        #[cfg(feature = "window")]
        pub(crate) use on_screen::*;

        #[cfg(feature = "window")]
        mod on_screen {
            use super::*;
            use crate::window::{Drawn, Table};

            pub(crate) fn screen(ui: &mut egui::Ui, table: &Table, view: &View) -> Option<Action> {
                match view {
                    $(View::$name(view) => <$game>::screen(ui, table, view).map(Action::$name)),+
                }
            }

            pub(crate) fn badge(ui: &mut egui::Ui, view: &View, seat: Seat) {
                match view { $(View::$name(view) => <$game>::badge(ui, view, seat)),+ }
            }

            pub(crate) fn emblem(painter: &egui::Painter, game: rules::GameKind, rect: egui::Rect) {
                match game { $(rules::GameKind::$name => <$game>::emblem(painter, rect)),+ }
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
}

pub(super) use games;
