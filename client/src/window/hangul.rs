//! A two-set (두벌식) Hangul composer.

/// The letters on the keys `a` to `z`.
const KEYS: &str = "ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ";
const SHIFTED: [[char; 2]; 7] = [
    ['ㅂ', 'ㅃ'],
    ['ㅈ', 'ㅉ'],
    ['ㄷ', 'ㄸ'],
    ['ㄱ', 'ㄲ'],
    ['ㅅ', 'ㅆ'],
    ['ㅐ', 'ㅒ'],
    ['ㅔ', 'ㅖ'],
];
/// In Unicode's order for syllables. The vowels are `ㅏ` to `ㅣ`.
const LEADS: &str = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
const TAILS: &str = "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";
/// Two letters, and the one that they make.
const COMPOUNDS: &str = "ㅗㅏㅘ ㅗㅐㅙ ㅗㅣㅚ ㅜㅓㅝ ㅜㅔㅞ ㅜㅣㅟ ㅡㅣㅢ \
    ㄱㅅㄳ ㄴㅈㄵ ㄴㅎㄶ ㄹㄱㄺ ㄹㅁㄻ ㄹㅂㄼ ㄹㅅㄽ ㄹㅌㄾ ㄹㅍㄿ ㄹㅎㅀ ㅂㅅㅄ";

/// The letter on a key. Only Shift changes it, so Caps Lock doubles no consonant.
pub(super) fn letter(key: char, shift: bool) -> Option<char> {
    let index =
        key.is_ascii_alphabetic().then(|| key.to_ascii_lowercase() as usize - 'a' as usize)?;
    let plain = KEYS.chars().nth(index)?;
    Some(SHIFTED.iter().find(|[from, _]| shift && *from == plain).map_or(plain, |[_, to]| *to))
}

/// The letters of the character being composed, one for each key press.
#[derive(Debug, Default)]
pub(super) struct Composer(Vec<char>);

impl Composer {
    /// Returns the character that this letter has finished, if any.
    pub fn push(&mut self, letter: char) -> Option<char> {
        self.0.push(letter);
        if self.current().is_some() {
            return None;
        }
        // A vowel takes the consonant before it along, as the start of its own syllable.
        let before = self.0[self.0.len() - 2];
        let carried = if is_vowel(letter) && !is_vowel(before) { 2 } else { 1 };
        let next = self.0.split_off(self.0.len() - carried);
        compose(&std::mem::replace(&mut self.0, next))
    }

    /// Takes back one key press.
    pub fn pop(&mut self) {
        self.0.pop();
    }

    pub fn current(&self) -> Option<char> {
        compose(&self.0)
    }
}

fn is_vowel(letter: char) -> bool {
    ('ㅏ'..='ㅣ').contains(&letter)
}

/// `None` if the letters make no single character. Consonants alone never join, so `ㄱㅅ` stays.
fn compose(letters: &[char]) -> Option<char> {
    let (&lead, rest) = letters.split_first()?;
    let (vowel, tail) = rest.split_at(rest.iter().take_while(|&&letter| is_vowel(letter)).count());
    if is_vowel(lead) || rest.is_empty() {
        return join(letters);
    }
    let place = |among: &str, letter| among.chars().position(|c| c == letter).map(|n| n as u32);
    let tail = if tail.is_empty() { 0 } else { 1 + place(TAILS, join(tail)?)? };
    let vowel = u32::from(join(vowel)?) - u32::from('ㅏ');
    char::from_u32(u32::from('가') + (place(LEADS, lead)? * 21 + vowel) * 28 + tail)
}

fn join(letters: &[char]) -> Option<char> {
    match *letters {
        [only] => Some(only),
        [first, second] => COMPOUNDS.split(' ').find_map(|compound| {
            compound.strip_prefix(first)?.strip_prefix(second)?.chars().next()
        }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;

    /// `<` is Backspace within a character.
    fn typed(keys: &str) -> String {
        let (mut composer, mut text) = (Composer::default(), String::new());
        for key in keys.chars() {
            match letter(key, key.is_uppercase()) {
                Some(letter) => text.extend(composer.push(letter)),
                None => composer.pop(),
            }
        }
        text.chars().chain(composer.current()).collect()
    }

    /// Every syllable and its keys, from Unicode's order and the keyboard, not from our tables.
    fn syllables() -> Vec<(char, String)> {
        let leads = "r R s e E f a q Q t T d w W c z x v g".split(' ');
        let vowels = "k o i O j p u P h hk ho hl y n nj np nl b m ml l".split(' ');
        let tails = " r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g".split(' ');
        let open = leads.flat_map(|lead| vowels.clone().map(move |vowel| format!("{lead}{vowel}")));
        let keys = open.flat_map(|open| tails.clone().map(move |tail| format!("{open}{tail}")));
        ('가'..='힣').zip(keys).collect()
    }

    #[test]
    fn all_11172_syllables_compose_as_another_composer_has_them() {
        let syllables = syllables();
        assert_eq!(syllables.len(), 11_172);
        for (syllable, keys) in syllables {
            let mut oracle = sejong::Buffer::default();
            keys.chars().for_each(|key| assert_eq!(oracle.put(key), None));
            assert_eq!([typed(&keys), oracle.out()], [syllable.to_string(), syllable.to_string()]);
        }
    }

    #[test]
    fn syllables_typed_one_after_another_come_out_as_they_were_meant() {
        let (syllables, mut rng) = (syllables(), rand::rngs::ChaCha8Rng::seed_from_u64(1));
        for _ in 0..2000 {
            let word: Vec<_> = syllables.sample(&mut rng, 4).cloned().collect();
            let (meant, keys): (String, String) = word.into_iter().unzip();
            assert_eq!(typed(&keys), meant);
        }
    }

    #[test]
    fn lone_letters_stay_as_typed() {
        for (keys, text) in [
            ("zzz", "ㅋㅋㅋ"),
            ("bb", "ㅠㅠ"),
            ("rt", "ㄱㅅ"),
            ("hkr", "ㅘㄱ"),
            ("zzzk", "ㅋㅋ카"),
            ("rkE", "가ㄸ"),
        ] {
            assert_eq!(typed(keys), text);
        }
    }

    #[test]
    fn backspace_takes_back_one_letter() {
        let steps = ["뷁", "뷀", "붸", "부", "ㅂ", ""];
        for (count, step) in steps.into_iter().enumerate() {
            assert_eq!(typed(&format!("qnpfr{}", "<".repeat(count))), step);
        }
    }

    #[test]
    fn caps_lock_doubles_no_consonant() {
        assert_eq!(
            [letter('R', false), letter('r', true), letter('K', true)],
            ['ㄱ', 'ㄲ', 'ㅏ'].map(Some)
        );
    }
}
