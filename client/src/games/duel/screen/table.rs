//! The table: both heroes, both boards and the hand.

use bullpen_shared::games::Seat;
use bullpen_shared::games::duel::{
    Action, BOARD_CREATURES, Duel, MAX_CRYSTALS, Own, Source, Target,
};
use egui::{
    Align, Align2, Id, Key, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2,
};

use super::super::phrases::Face;
use super::card::{self, SHAPE, explain, medallion, outline, touch};
use super::lettering::write;
use super::{remembered, spread};
use crate::games::Sight;
use crate::look::theme::*;
use crate::look::widgets::{button, primary};

/// Each row's share of the height, from the top: hero, board, board, hero, hand.
const ROWS: [f32; 5] = [0.1, 0.235, 0.235, 0.1, 0.33];
/// A quick opponent can finish a turn between the two halves of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.6;
const HAND_GAP: f32 = 2.0;
const END_TURN_WIDTH: f32 = 92.0;

/// One frame of the table, and what the user does in it.
struct Table<'a> {
    sight: &'a Sight<'a, Duel>,
    /// Only in the viewer's turn.
    own: Option<&'a Own>,
    /// What is waiting for its target.
    aiming: &'a mut Option<Source>,
    first_target: Option<Id>,
    action: Option<Action>,
}

pub(super) fn show(ui: &mut Ui, sight: &Sight<Duel>) -> Option<Action> {
    let own = sight.view.own.as_ref().filter(|_| sight.room.is_my_turn());
    remembered(ui, sight, None, |ui, aiming: &mut Option<Source>| {
        let (area, felt) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(200.0)), Sense::CLICK);
        let cancelled = felt.clicked()
            || ui.input(|input| input.key_pressed(Key::Escape))
            || ui.input(|i| i.pointer.secondary_clicked());
        aiming
            .take_if(|source| cancelled || own.is_none_or(|own| own.targets_of(*source).is_none()));

        // A spectator has no hand, and the rest grows into its place.
        let height =
            area.height() / if sight.view.own.is_some() { 1.0 } else { 1.0 - ROWS[4] * 0.6 };
        let mut top = area.top();
        let [far_hero, far_board, near_board, near_hero, hand] = ROWS.map(|share| {
            let from = top;
            top += share * height;
            Rect::from_x_y_ranges(area.x_range(), from..=top)
        });
        let (near, mut table) =
            (sight.near(), Table { sight, own, aiming, first_target: None, action: None });
        ui.painter().rect_filled(
            far_board.union(near_board).shrink2(vec2(0.0, 3.0)),
            RADIUS,
            PANEL,
        );
        ui.painter().hline(
            area.x_range().shrink(GAP * 2.0),
            near_board.top(),
            Stroke::new(1.0, RAISED),
        );
        table.hero(ui, far_hero, near.opponent());
        table.board(ui, far_board, near.opponent());
        table.board(ui, near_board, near);
        table.hero(ui, near_hero, near);
        table.hand(ui, hand.with_min_y(hand.top() + GAP));
        if table.aiming.is_some() {
            aim_hint(ui.painter(), near_board.center_top(), sight.words.get("duel-aim"));
        }
        lead_to_target(ui, *table.aiming, table.first_target);
        table.action
    })
}

impl Table<'_> {
    fn hero(&mut self, ui: &mut Ui, row: Rect, seat: Seat) {
        let (sight, words, phrases) = (self.sight, self.sight.words, self.sight.phrases());
        let (side, name, height) = (sight.view.side(seat), sight.name(seat), row.height() - 4.0);
        let (open, painter) = (&side.open, ui.painter().clone());
        let mut left = row.left();
        let mut next = |width: f32| {
            left += width + GAP;
            Rect::from_min_size(
                egui::pos2(left - width - GAP, row.top() + 2.0),
                vec2(width, height),
            )
        };
        let flexible = row.width() - 2.0 * height - END_TURN_WIDTH - 4.0 * GAP;

        let portrait = next(flexible * 0.56);
        painter.rect_filled(portrait, RADIUS, CARD);
        card::badge(
            &painter,
            portrait.left_center() + vec2(height / 2.0, 0.0),
            height * 0.42,
            BLOOD,
            open.health,
            CHALK,
        );
        let colour = if sight.room.turn.waiting_for.contains(seat) { AMBER } else { CHALK };
        write(
            &painter,
            portrait.shrink(2.0).with_min_x(portrait.left() + height + 2.0),
            BODY + 1.0,
            Align::Min,
            &[(name, bold, colour)],
        );
        let help =
            words.with("duel-hero-help", &[("name", name.into()), ("health", open.health.into())]);
        let response = touch(ui, portrait, ("hero", seat.0), name).on_hover_text(help);
        self.piece(ui, portrait, &response, None, Some(Target::Hero(seat)));

        let (mana, sizes) = next(flexible * 0.44).split_top_bottom_at_fraction(0.5);
        let figures = [("mana", open.mana.into()), ("crystals", open.crystals.into())];
        let count = format!("{}/{}", open.mana, open.crystals);
        let count =
            painter.text(mana.left_center(), Align2::LEFT_CENTER, count, bold(SMALL + 1.0), SKY);
        let pitch = ((mana.right() - count.right() - 4.0) / f32::from(MAX_CRYSTALS)).min(14.0);
        for crystal in 0..open.crystals.max(open.mana).min(MAX_CRYSTALS) {
            let centre = count.right_center() + vec2(4.0 + pitch * (f32::from(crystal) + 0.5), 0.0);
            let fill = if crystal < open.mana { SKY } else { RAISED };
            painter.add(Shape::convex_polygon(
                card::diamond(centre, pitch * 0.48),
                fill,
                Stroke::NONE,
            ));
        }
        write(&painter, sizes, SMALL, Align::Min, &[(&phrases.sizes(side), regular, MUTED)]);
        for (id, rect, help) in [
            ("mana", mana, words.with("duel-mana-help", &figures)),
            (
                "sizes",
                sizes,
                words.with("duel-sizes-help", &[("next", (u16::from(open.fatigue) + 1).into())]),
            ),
        ] {
            ui.interact(rect, ui.id().with((id, seat.0)), Sense::hover()).on_hover_ui(|ui| {
                ui.label(help);
                if let Some(loadout) = open.loadout.filter(|_| id == "sizes") {
                    card::deck_list(ui, phrases, loadout.deck);
                }
            });
        }

        let Some([relic, skill, _]) = open.loadout.map(|loadout| phrases.loadout(loadout)) else {
            return;
        };
        let mine = self.own.is_some_and(|own| own.seat == seat);
        for (kind, face, source) in
            [("relic", relic, None), ("skill", skill, mine.then_some(Source::Skill))]
        {
            let rect = next(height);
            medallion(&painter, rect, &face);
            if kind == "skill" && open.skill_used {
                painter.rect_filled(rect, RADIUS, NIGHT.gamma_multiply(0.65));
            }
            let response = touch(ui, rect, (kind, seat.0), &face.name);
            let note = format!(
                "{}: {}",
                words.get(&format!("duel-{kind}")),
                words.get(&format!("duel-{kind}-help"))
            );
            explain(&response, phrases, &face, Some(note));
            self.piece(ui, rect, &response, source, None);
        }
        match next(END_TURN_WIDTH) {
            rect if mine => self.end_turn(ui, rect),
            rect => self.just_played(ui, rect, seat),
        }
    }

    fn end_turn(&mut self, ui: &mut Ui, rect: Rect) {
        let style =
            if self.own.is_some_and(|own| own.options.is_empty()) { primary } else { button };
        ui.spacing_mut().button_padding = Vec2::ZERO;
        if ui.put(rect, style(self.sight.words.get("duel-end-turn"))).clicked() {
            let now = ui.input(|input| input.time);
            let before = ui.data_mut(|data| {
                std::mem::replace(data.get_temp_mut_or(Id::new("ended"), f64::MIN), now)
            });
            self.action = (now - before > DOUBLE_CLICK_SECONDS).then_some(Action::End);
        }
    }

    fn just_played(&self, ui: &Ui, row: Rect, seat: Seat) {
        let (played, phrases) = (&self.sight.view.side(seat).open.played, self.sight.phrases());
        for (place, (rect, &card)) in
            spread(row, played.len(), Vec2::splat(row.height() * 0.75)).zip(played).enumerate()
        {
            let face = Face { cost: None, ..phrases.card(card) };
            medallion(ui.painter(), rect, &face);
            let response = touch(ui, rect, ("played", seat.0, place), &face.name);
            explain(
                &response,
                phrases,
                &phrases.card(card),
                Some(phrases.words.get("duel-just-played")),
            );
        }
    }

    fn board(&mut self, ui: &Ui, row: Rect, seat: Seat) {
        let (board, phrases) = (&self.sight.view.side(seat).open.board, self.sight.phrases());
        let height = row.height() - GAP * 2.0;
        let width = (height * 0.88).min((row.width() - GAP) / BOARD_CREATURES as f32 - GAP);
        for (rect, creature) in
            spread(row, board.len(), vec2(width, height.min(width * 1.3))).zip(board)
        {
            card::creature(ui.painter(), rect, phrases, creature);
            let face = phrases.creature(creature);
            let response = touch(ui, rect, ("creature", creature.id.0), &face.name);
            if self.aiming.is_none() {
                explain(
                    &response,
                    phrases,
                    &face,
                    card::is_resting(creature).then(|| phrases.words.get("duel-new")),
                );
            }
            let attacker =
                self.own.filter(|own| own.seat == seat).map(|_| Source::Attacker(creature.id));
            self.piece(ui, rect, &response, attacker, Some(Target::Creature(creature.id)));
        }
    }

    fn hand(&mut self, ui: &Ui, row: Rect) {
        let (Some(own), phrases) = (&self.sight.view.own, self.sight.phrases()) else { return };
        // A full hand is narrowed, not fanned, so that every cost and figure stays in sight.
        let width = (row.height() / SHAPE).min(row.width() / own.hand.len() as f32 - HAND_GAP);
        for (rect, held) in spread(row, own.hand.len(), vec2(width, row.height())).zip(&own.hand) {
            let (face, source) = (phrases.card(held.card), Source::Card(held.id));
            card::card(ui.painter(), rect, phrases, &face);
            if self.own.is_some_and(|own| own.targets_of(source).is_none()) {
                ui.painter().rect_filled(rect, RADIUS, NIGHT.gamma_multiply(0.45));
            }
            let response = touch(ui, rect, ("card", held.id.0), &face.name);
            if self.aiming.is_none() {
                explain(&response, phrases, &face, None);
            }
            self.piece(ui, rect, &response, self.own.map(|_| source), None);
        }
    }

    /// Marks something that may be used or aimed at, and acts on a click. What is not allowed is
    /// sent too, so that the server says why.
    fn piece(
        &mut self,
        ui: &Ui,
        rect: Rect,
        response: &Response,
        source: Option<Source>,
        target: Option<Target>,
    ) {
        let Some(own) = self.own else { return };
        let targets = source.and_then(|source| own.targets_of(source));
        let aimed_at = self.aiming.zip(target);
        let legal = aimed_at.is_some_and(|(source, target)| {
            own.targets_of(source).is_some_and(|all| all.contains(&target))
        });
        let held = source.is_some() && source == *self.aiming;
        match targets {
            _ if held => outline(ui.painter(), rect, CHALK),
            _ if legal => {
                card::crosshair(ui.painter(), rect);
                self.first_target.get_or_insert(response.id);
            }
            Some(_) if self.aiming.is_none() => outline(ui.painter(), rect, GREEN),
            _ => {}
        }
        if response.drag_started() {
            *self.aiming = source.filter(|_| targets.is_some_and(|targets| !targets.is_empty()));
        }
        let dropped_here =
            legal && response.contains_pointer() && ui.ctx().drag_stopped_id().is_some();
        // Something that takes no target is played by dragging it away, and so is told why it cannot be.
        let dragged_away = response.drag_stopped()
            && !response.contains_pointer()
            && targets.is_none_or(<[_]>::is_empty);
        if !(response.clicked() || dropped_here || dragged_away) {
            return;
        }
        let chosen = aimed_at.filter(|_| !held && (legal || source.is_none()));
        *self.aiming = None;
        match (chosen, source, targets) {
            (Some((source, target)), ..) => {
                self.action = Some(Action::Use { source, target: Some(target) })
            }
            _ if held => {}
            (None, Some(source), Some([_, ..])) => *self.aiming = Some(source),
            (None, Some(source), _) => self.action = Some(Action::Use { source, target: None }),
            (None, None, _) => {}
        }
    }
}

/// When something is taken up with the keyboard, the focus goes on to its first target.
fn lead_to_target(ui: &Ui, aiming: Option<Source>, first_target: Option<Id>) {
    let (id, focused) = (Id::new("led"), ui.memory(|memory| memory.focused()));
    let aiming = first_target.and(aiming);
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, None), aiming));
    let on_table = focused
        .and_then(|id| ui.ctx().read_response(id))
        .is_some_and(|it| ui.max_rect().intersects(it.rect));
    if let Some(target) = first_target.filter(|_| aiming != before && on_table) {
        ui.memory_mut(|memory| memory.request_focus(target));
        ui.ctx().request_repaint();
    }
}

fn aim_hint(painter: &Painter, centre: Pos2, text: String) {
    let hint = painter.layout_no_wrap(text, bold(SMALL), NIGHT);
    let pill = Rect::from_center_size(centre, hint.size() + vec2(20.0, 2.0));
    painter.rect_filled(pill, RADIUS, CHALK);
    painter.galley(pill.center() - hint.size() / 2.0, hint, NIGHT);
}
