use serde::{Deserialize, Serialize};

/// A picture that every client can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Emblem(pub Motif, pub Colour);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Ember,
    Jade,
    Violet,
    Steel,
    Gold,
    Sky,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Motif {
    Anvil, Arrow, Banner, Bat, Bell, Bolt, Bomb, Book, Boulders, Bull, Castle, Chalice, Coin,
    Comet, Compass, Cross, Crosshair, Dragon, Drop, Drum, Eye, Fangs, Feather, Flame, Fox, Gem,
    Ghost, Hammer, Hawk, Helmet, Hourglass, Kite, Lantern, Lion, Mask, Moon, Mountain, Owl,
    Scroll, Scythe, Seal, Shield, Skull, Snake, Sparks, Spear, Spider, Sun, Swords, Tails,
    Torch, Totem, Tower, Turtle, Urn, Wolf,
}
