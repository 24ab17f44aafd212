//! One player's half of the duel, secrets included.

use rand::seq::{SliceRandom, index};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::Generator;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Side {
    pub open: Open,
    pub offer: Offer,
    pub hand: Vec<Held>,
    pub marked: Vec<HandId>,
    /// The top is the end.
    pub deck: Vec<CardId>,
    cards_held: u32,
    /// A seed of the player's own for each secret lot, so that nothing that they choose in secret
    /// changes what the opponent draws.
    shuffles: [Seed; 2],
}

impl Side {
    pub fn new(cards: &CardSet, rng: &mut Generator) -> Self {
        let mut offer = |among: usize| {
            let mut places: [usize; OFFERED] =
                index::sample_array(rng, among).expect("a set has enough to offer");
            places.sort();
            places.map(|place| place as u8)
        };
        let (relics, skills) = (offer(cards.relics.len()), offer(cards.skills.len()));
        Self {
            open: Open { health: HERO_HEALTH, ..Open::default() },
            offer: Offer { relics, skills, highlighted: Loadout::default() },
            hand: Vec::new(),
            marked: Vec::new(),
            deck: Vec::new(),
            cards_held: 0,
            shuffles: rng.random(),
        }
    }

    pub fn as_seen(view: &SideView, hand: &[Held], unseen: CardId) -> Self {
        let mut side = Self {
            open: view.open.clone(),
            offer: Offer {
                relics: [0; OFFERED],
                skills: [0; OFFERED],
                highlighted: Loadout::default(),
            },
            hand: hand.to_vec(),
            marked: Vec::new(),
            deck: vec![unseen; view.deck_size.into()],
            cards_held: hand.iter().map(|held| held.id.0).max().unwrap_or(0),
            shuffles: Default::default(),
        };
        (hand.len()..view.hand_size.into()).for_each(|_| side.take(unseen));
        side
    }

    /// Takes what is highlighted, and an opening hand.
    pub fn equip(&mut self, cards: &CardSet, hand_size: usize) -> Loadout {
        let loadout = self.offer.resolve(self.offer.highlighted).expect("a highlight is checked");
        self.deck = cards.decks[usize::from(loadout.deck)].cards.clone();
        self.deck.shuffle(&mut Generator::from_seed(self.shuffles[0]));
        self.deal(hand_size);
        *self.open.loadout.insert(loadout)
    }

    /// New cards are drawn before the old go back, so none of those returns at once.
    pub fn replace_marked(&mut self) {
        let marked = std::mem::take(&mut self.marked);
        let returned: Vec<_> = self.hand.extract_if(.., |held| marked.contains(&held.id)).collect();
        self.deal(returned.len());
        self.deck.extend(returned.iter().map(|held| held.card));
        self.deck.shuffle(&mut Generator::from_seed(self.shuffles[1]));
    }

    pub fn take(&mut self, card: CardId) {
        self.cards_held += 1;
        self.hand.push(Held { id: HandId(self.cards_held), card });
    }

    pub fn held(&self, id: HandId) -> Result<CardId, Refusal> {
        self.hand.iter().find(|held| held.id == id).map(|held| held.card).ok_or(Refusal::NotInHand)
    }

    pub fn loadout(&self) -> Loadout {
        self.open.loadout.expect("turns begin after the loadout")
    }

    pub fn view(&self) -> SideView {
        SideView {
            open: self.open.clone(),
            hand_size: self.hand.len() as u8,
            deck_size: self.deck.len() as u8,
        }
    }

    fn deal(&mut self, count: usize) {
        for card in self.deck.split_off(self.deck.len() - count).into_iter().rev() {
            self.take(card);
        }
    }
}
