//! The tables as the last migration leaves them.

diesel::table! {
    players {
        id -> BigInt,
        key -> Binary,
        name -> Nullable<Text>,
        likeness_a -> Nullable<Text>,
        likeness_b -> Nullable<Text>,
    }
}

diesel::table! {
    ratings (player, game) {
        player -> BigInt,
        game -> Text,
        rating -> Double,
        deviation -> Double,
        volatility -> Double,
        matches -> BigInt,
        wins -> BigInt,
        rated_at -> BigInt,
    }
}

diesel::table! {
    contents (hash) {
        hash -> Binary,
        bytes -> Binary,
    }
}

diesel::table! {
    setups {
        id -> BigInt,
        game -> Text,
        rules_version -> Integer,
        settings -> Text,
        content -> Binary,
    }
}

diesel::table! {
    rooms (code) {
        code -> BigInt,
        setup -> BigInt,
        state -> Binary,
        tape -> Binary,
    }
}

diesel::table! {
    audiences (code) {
        code -> BigInt,
        audience -> Binary,
    }
}

diesel::table! {
    unreadable_rooms (code) {
        code -> BigInt,
        setup -> BigInt,
        state -> Binary,
        tape -> Binary,
    }
}

diesel::table! {
    matches {
        id -> BigInt,
        setup -> BigInt,
        ended_at -> BigInt,
        winner -> Nullable<SmallInt>,
        ending -> Text,
        witnesses -> Nullable<Binary>,
        tape -> Binary,
    }
}

diesel::table! {
    seats (match_id, seat) {
        match_id -> BigInt,
        seat -> SmallInt,
        player -> BigInt,
        name -> Text,
        rating -> Nullable<SmallInt>,
        rating_change -> Nullable<SmallInt>,
    }
}

diesel::table! {
    retention (last_deleted) {
        last_deleted -> BigInt,
    }
}

diesel::table! {
    sanctions (key, kind) {
        key -> Binary,
        kind -> Text,
        name -> Text,
        network -> Nullable<Text>,
    }
}

diesel::table! {
    intake {
        id -> BigInt,
        changes -> Binary,
    }
}

diesel::table! {
    tray (lap) {
        lap -> BigInt,
        start -> BigInt,
        salt -> Integer,
    }
}
