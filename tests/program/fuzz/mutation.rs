//! Damages files at random, and gives each to a reader that must accept it or refuse it, and never panic.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Files to a reader, unless `EMBERCAST_FUZZ_SECONDS` is set.
const CASES: u32 = 150;
/// Damaged files that were accepted, and are kept to be damaged further.
const MOST_KEPT: usize = 200;
const ODD_NUMBERS: &str = "0 1 -1 2 0.0001 0.999 9 16 -16 64 255 256 32767 -32768 65535 65536 2147483647 -2147483648 4294967295 \
     9223372036854775807 -9223372036854775808 18446744073709551615 1e30 nan";
const ODD_TEXTS: [&str; 12] =
    ["\"\"", "[]", "{}", "null", "é", "日", "İ", "\u{feff}", "\0", "\r", "\\", "((((((("];

struct Mutator {
    random: Xoshiro256PlusPlus,
    files: Vec<Vec<u8>>,
}

/// Words, numbers, and each other byte by itself.
fn tokens(file: &[u8]) -> Vec<&[u8]> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    file.chunk_by(|a, b| is_word(a) && is_word(b)).collect()
}

impl Mutator {
    fn below(&mut self, end: usize) -> usize {
        self.random.random_range(0..end.max(1) as u32) as usize
    }

    fn any<T: Clone + Default>(&mut self, all: &[T]) -> T {
        all.get(self.below(all.len())).cloned().unwrap_or_default()
    }

    fn file(&mut self) -> Vec<u8> {
        let index = self.below(self.files.len());
        self.files[index].clone()
    }

    /// Replaces one of the parts that are `wanted`.
    fn replace<'a>(&mut self, mut parts: Vec<&'a [u8]>, wanted: fn(&u8) -> bool, new: &'a [u8]) -> Vec<u8> {
        let places: Vec<usize> = (0..parts.len()).filter(|at| wanted(&parts[*at][0])).collect();
        parts.get_mut(self.any(&places)).into_iter().for_each(|part| *part = new);
        parts.concat()
    }

    fn damage(&mut self, mut file: Vec<u8>) -> Vec<u8> {
        fn lines(file: &[u8]) -> Vec<&[u8]> {
            file.split_inclusive(|byte| *byte == b'\n').collect()
        }
        let (other, at) = (self.file(), self.below(file.len()));
        let end = (at + 1 + self.below(24)).min(file.len());
        match self.below(12) {
            0..=3 => {
                let number = self.any(&ODD_NUMBERS.split(' ').collect::<Vec<_>>());
                return self.replace(tokens(&file), u8::is_ascii_digit, number.as_bytes());
            }
            4 | 5 => {
                let words: Vec<_> =
                    tokens(&other).into_iter().filter(|it| it[0].is_ascii_alphabetic()).collect();
                let word = self.any(&words);
                return self.replace(tokens(&file), u8::is_ascii_alphabetic, word);
            }
            6 => {
                let text = self.any(&ODD_TEXTS);
                return self.replace(tokens(&file), |_| true, text.as_bytes());
            }
            7 => {
                let (line, times) = (self.any(&lines(&other)), self.below(3));
                return self.replace(lines(&file), |_| true, &line.repeat(times));
            }
            8 => drop(file.drain(at..end)),
            9 => drop(file.splice(at..at, other.into_iter().skip(self.below(4096)).take(24))),
            10 => {
                // Headers come first, so early bytes are chosen more often.
                let (at, odd) = (self.below(at + 1) >> self.below(8), [0, 0x7f, 0xff, self.random.random()]);
                file.get_mut(at).into_iter().for_each(|byte| *byte = self.any(&odd));
            }
            _ => file.truncate(at),
        }
        file
    }
}

/// `read` tells whether it accepted a file, as it must each of `sound`. A file that makes it panic is kept in `target/tmp`.
pub(super) fn fuzz(name: &str, sound: Vec<Vec<u8>>, read: impl Fn(&[u8]) -> bool) {
    sound.iter().for_each(|file| assert!(read(file), "{}", String::from_utf8_lossy(file)));
    let seconds = std::env::var("EMBERCAST_FUZZ_SECONDS").ok().map(|it| it.parse::<u64>().unwrap());
    let (first_kept, random) = (sound.len(), Xoshiro256PlusPlus::seed_from_u64(seconds.unwrap_or(0)));
    let (mut mutator, started) = (Mutator { random, files: sound }, Instant::now());
    let (mut cases, mut accepted, mut slowest, mut panics) = (0, 0, Duration::ZERO, BTreeMap::new());
    while seconds.map_or(cases < CASES, |seconds| started.elapsed().as_secs() < seconds) {
        let (first, times) = (mutator.file(), 1 + mutator.below(2));
        let (file, began) = ((0..times).fold(first, |file, _| mutator.damage(file)), Instant::now());
        match catch_unwind(AssertUnwindSafe(|| read(&file))) {
            Ok(true) => {
                accepted += 1;
                if mutator.files.len() == first_kept + MOST_KEPT {
                    let old = first_kept + mutator.below(MOST_KEPT);
                    mutator.files.swap_remove(old);
                }
                mutator.files.push(file);
                // Files lose more than they gain, so now and then it starts again from the sound ones.
                if accepted % 2000 == 0 {
                    mutator.files.truncate(first_kept);
                }
            }
            Ok(false) => {}
            Err(panic) => {
                let words =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}-{cases}"));
                panics.entry(words.unwrap_or_default().replace(char::is_numeric, "")).or_insert_with(|| {
                    std::fs::write(&kept, &file).unwrap();
                    kept
                });
            }
        }
        (cases, slowest) = (cases + 1, slowest.max(began.elapsed()));
    }
    println!("{name}: {cases} files, of which {accepted} were accepted; the slowest took {slowest:.1?}");
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(0 < accepted && accepted < cases, "the damage is too slight or too great to test anything");
}
