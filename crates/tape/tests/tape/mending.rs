//! What an image repeats settles its faults, or else shows that it is damaged.

use zeddy_basic::image;
use zeddy_tape::{Damage, SECOND};

use super::wear::{HIGH, LOW, Level, Noise, Wear, random_program, silence, wav};
use super::*;

const RATE: u32 = 11_025;
const TRIALS: usize = 240;

/// Something on a tape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Bit(bool),
    /// A bit that takes its time, but is not heard.
    Lost(bool),
    /// A bit whose burst has so many pulses, and not its own four or nine.
    Marred(bool, usize),
}

/// A program's signal, to be harmed at places that count from the start of its image.
#[derive(Clone)]
pub(super) struct Signal {
    marks: Vec<Mark>,
    image: usize,
}

impl Signal {
    pub(super) fn of(program: &Program) -> Self {
        let bytes = program.tape_bytes();
        let bits = |byte: u8| {
            (0..8)
                .rev()
                .map(move |place| Mark::Bit(byte >> place & 1 == 1))
        };
        Self {
            image: 8 * (bytes.len() - program.image().len()),
            marks: bytes.into_iter().flat_map(bits).collect(),
        }
    }

    pub(super) fn changed(
        mut self,
        bit: usize,
        count: usize,
        change: impl Fn(bool) -> Vec<Mark>,
    ) -> Self {
        let start = (self.image + bit).min(self.marks.len());
        let bits = start..(start + count).min(self.marks.len());
        let change = |mark: &Mark| match *mark {
            Mark::Bit(value) => change(value),
            other => vec![other],
        };
        let changed: Vec<Mark> = self.marks[bits.clone()].iter().flat_map(change).collect();
        self.marks.splice(bits, changed);
        self
    }

    pub(super) fn dropout(self, bit: usize, count: usize) -> Self {
        self.changed(bit, count, |value| vec![Mark::Lost(value)])
    }

    /// A bit that sounds like neither kind, and takes as long as `value` does.
    pub(super) fn blurred(self, bit: usize, value: bool) -> Self {
        self.changed(bit, 1, |_| {
            vec![Mark::Marred(value, if value { 5 } else { 8 })]
        })
    }

    /// These three leave no trace in the sound.
    pub(super) fn flipped(self, bit: usize) -> Self {
        self.changed(bit, 1, |value| vec![Mark::Bit(!value)])
    }

    fn cut(self, bit: usize, count: usize) -> Self {
        self.changed(bit, count, |_| Vec::new())
    }

    fn stuttered(mut self, bit: usize, count: usize) -> Self {
        let start = (self.image + bit).min(self.marks.len());
        let again: Vec<Mark> = self.marks[start..].iter().take(count).copied().collect();
        self.marks.splice(start..start, again);
        self
    }

    fn levels(&self) -> Vec<Level> {
        let time = |value| if value { 4000e-6 } else { 2500e-6 };
        let level = |mark: &Mark| {
            let (value, pulses) = match *mark {
                Mark::Bit(value) => (value, if value { 9 } else { 4 }),
                Mark::Lost(value) => (value, 0),
                Mark::Marred(value, pulses) => (value, pulses),
            };
            let burst = [(HIGH, 150e-6), (LOW, 150e-6)].repeat(pulses);
            [burst, silence(time(value) - 300e-6 * pulses as f64)].concat()
        };
        [
            silence(0.5),
            self.marks.iter().flat_map(level).collect(),
            silence(0.5),
        ]
        .concat()
    }

    pub(super) fn recording(signals: &[Self]) -> Vec<u8> {
        let wear = Wear {
            rate: RATE,
            bass: 300.0,
            ..Wear::NONE
        };
        wav(
            RATE,
            16,
            1,
            wear.play(signals.iter().flat_map(Self::levels)),
        )
    }

    pub(super) fn heard(self) -> Tape {
        read("side.wav", &Self::recording(&[self]))
    }

    /// The same by way of a TZX file, which is much quicker.
    fn played(&self) -> Result<Tape, zeddy_tape::Error> {
        let mut pulses: Vec<u32> = Vec::new();
        for (level, seconds) in self.levels() {
            let duration = (seconds * SECOND as f64) as u32;
            if (level == HIGH) == pulses.len().is_multiple_of(2) {
                *pulses.last_mut().unwrap() += duration
            } else {
                pulses.push(duration)
            }
        }
        let file = written(Format::Tzx, &Tape::of_signal(pulses.into(), Vec::new()));
        zeddy_tape::read(Path::new("side.tzx"), &file, &Options::default())
    }
}

pub(super) fn sums() -> Program {
    let lines: String = (1..=6)
        .map(|line| format!("{line}0 PRINT \"SUM OF PART {line}\";{}\n", 665 * line))
        .collect();
    program("SUMS", &lines)
}

pub(super) fn zx80() -> Program {
    let lines: String = (1..=6)
        .map(|it| format!("{it}0 PRINT \"PART {it}\"\n"))
        .collect();
    programs(&read("a.b80", lines.as_bytes())).remove(0)
}

/// The first bit of a line, and of the hidden value that ends it.
pub(super) fn bits_of(program: &Program, number: u16) -> (usize, usize) {
    let line = program
        .memory()
        .lines()
        .find(|it| it.number == number)
        .unwrap();
    let bit = |address: u16| 8 * usize::from(address - Program::ADDRESS);
    (bit(line.address), bit(line.end() - 6))
}

#[track_caller]
fn assert_mended(tape: &Tape, program: &Program, place: &str) {
    assert_eq!(
        programs(tape),
        std::slice::from_ref(program),
        "{:?}",
        tape.warnings()
    );
    let warning = &tape.warnings()[0];
    assert!(
        warning.contains("1 mended fault") && warning.contains(place),
        "{warning}"
    );
}

#[track_caller]
pub(super) fn only_damage(tape: &Tape) -> &Damage {
    assert_eq!(
        (tape.entries().len(), tape.damage().len()),
        (0, 1),
        "{:?}",
        tape.warnings()
    );
    &tape.damage()[0]
}

#[test]
fn a_doubtful_bit_is_settled_by_the_digits_the_length_and_the_pointers() {
    let (line, value) = bits_of(&sums(), 30);
    let (end_address, length) = (8 * 11 + 6, line + 8 * 2 + 3);
    for (bit, place) in [
        (value, "line 30"),
        (length, "line 30"),
        (end_address, "the system variables"),
    ] {
        let is_one = sums().image()[bit / 8] & 0x80 >> (bit % 8) != 0;
        assert_mended(
            &Signal::of(&sums()).blurred(bit, !is_one).heard(),
            &sums(),
            place,
        );
    }
}

#[test]
fn a_doubt_that_the_rules_lay_to_rest_is_not_mentioned() {
    let (line, value) = bits_of(&sums(), 30);
    let tape = Signal::of(&sums()).blurred(value, true).heard();
    assert_eq!((programs(&tape), tape.warnings()), (vec![sums()], &[][..]));
    let in_string = Signal::of(&sums()).blurred(line + 8 * 6 + 2, true).heard();
    assert!(in_string.warnings()[0].contains("1 doubtful bit"));
}

#[test]
fn a_lost_or_added_bit_is_found() {
    let (_, value) = bits_of(&sums(), 40);
    let signal = || Signal::of(&sums());
    for harmed in [
        signal().cut(value + 2, 1),
        signal().stuttered(value + 2, 3),
        signal().dropout(value + 3, 2),
    ] {
        assert_mended(&harmed.heard(), &sums(), "line 40");
    }
}

#[test]
fn short_dropouts_are_mended_even_in_the_lengths_of_several_lines() {
    let in_length = |number| bits_of(&sums(), number).0 + 8 * 3 + 2;
    let tape = Signal::of(&sums())
        .dropout(in_length(20), 2)
        .dropout(in_length(50), 2)
        .heard();
    assert_eq!(programs(&tape), [sums()], "{:?}", tape.warnings());
}

#[test]
fn a_slip_that_could_be_in_several_places_is_damage() {
    let (line, _) = bits_of(&sums(), 40);
    let tape = Signal::of(&sums()).stuttered(line + 8 * 12, 1).heard();
    let description = &only_damage(&tape).description;
    assert!(
        description.contains("has 1 bit too many") && description.contains("of line 40"),
        "{description}"
    );

    let code = random_program(200, &mut Noise(1));
    for harmed in [
        Signal::of(&code).stuttered(8 * 200, 8),
        Signal::of(&code).cut(8 * 200, 3),
    ] {
        let tape = harmed.heard();
        assert!(
            only_damage(&tape).description.contains("of line 1"),
            "{:?}",
            tape.warnings()
        );
    }
}

#[test]
fn slips_that_cancel_out_are_not_taken_for_protection() {
    let (first, last) = (bits_of(&sums(), 10).0, bits_of(&sums(), 60).0);
    let tape = Signal::of(&sums())
        .stuttered(last + 8 * 12, 1)
        .cut(first + 8 * 12, 1)
        .heard();
    assert!(lines(&only_damage(&tape).salvage).contains(&lines(&sums())[2]));
}

#[test]
fn a_dropout_in_machine_code_is_not_made_up_for_by_a_bit_added_elsewhere() {
    let code = random_program(200, &mut Noise(1));
    let split = Signal::of(&code).changed(8 * 280, 1, |value| {
        vec![Mark::Marred(false, 8), Mark::Bit(value)]
    });
    only_damage(&split.dropout(8 * 150, 1).heard());
}

#[test]
fn a_protected_program_that_is_heard_clearly_is_left_as_it_is() {
    let (line, value) = bits_of(&sums(), 30);
    for (bit, warning) in [
        (line + 8 * 2 + 5, "its lines do not join up"),
        (value + 9, "line 30 is one bit away"),
    ] {
        let mut image = sums().image().to_vec();
        image[bit / 8] ^= 0x80 >> (bit % 8);
        let tape = Signal::of(&sums()).flipped(bit).heard();
        assert_eq!(programs(&tape)[0].image(), image);
        assert!(
            tape.warnings()[0].contains(warning),
            "{:?}",
            tape.warnings()
        );
    }
}

#[test]
fn a_line_whose_number_a_dropout_has_touched_is_not_believed() {
    let (line, _) = bits_of(&sums(), 40);
    for end in [2, 9, 12, 16] {
        let tape = Signal::of(&sums()).dropout(line + end - 60, 60).heard();
        let numbers = only_damage(&tape)
            .salvage
            .memory()
            .lines()
            .map(|it| it.number);
        assert_eq!(Vec::from_iter(numbers), [10, 20, 50, 60], "{end}");
    }
}

#[test]
fn whole_variables_survive_between_dropouts_that_take_their_neighbours() {
    let array = |name: u8| [&[name, 45, 0, 1, 42, 0][..], &[0x26; 42]].concat();
    let gold = [0xAC, 0x34, 0x31, 0xA9, 0x87, 0x16, 0, 0, 0];
    let text = [0x53, 4, 0, 0x30, 0x2A, 0x2A, 0x35];
    let variables = [&array(0xC6)[..], &gold, &text, &array(0xC7), &array(0xC8)].concat();
    let image = image::build(sums().memory().program_area(), &variables, false).unwrap();
    let first = 8 * (image.len() - 1 - variables.len());
    let signal = Signal::of(&Program::new(sums().name(), &image).unwrap());
    let tape = signal
        .dropout(first - 20, 100)
        .dropout(first + 8 * 65, 100)
        .heard();
    let salvage = &only_damage(&tape).salvage;
    let variables = salvage
        .memory()
        .variables()
        .map(|it| format!("{}={:.4}", it.name, it.value.to_string()));
    assert_eq!(Vec::from_iter(variables), ["GOLD=75", "N$=KEEP", "C$=AAAA"]);
    assert_eq!(lines(salvage), lines(&sums()));
}

#[test]
fn no_one_harm_gives_a_badly_wrong_program_and_no_few_a_panic() {
    let mut noise = Noise(24);
    let zx80 = zx80();
    let full = image::build(
        hello().memory().program_area(),
        &[0x66, 0x81, 0, 0, 0, 0],
        true,
    );
    let full = Program::new(hello().name(), &full.unwrap()).unwrap();
    let programs = [sums(), random_program(100, &mut noise), full, zx80];
    let mut below = |most: usize| (noise.uniform() * most as f64) as usize;
    let mut right = 0;
    for (trial, program) in programs.iter().cycle().take(TRIALS).enumerate() {
        let (mut signal, harms) = (Signal::of(program), 1 + trial / 4 % 3);
        for _ in 0..harms {
            let (bit, count) = (below(8 * program.image().len()), 1 + below(9));
            signal = match below(6) {
                0 => signal.cut(bit, count),
                1 => signal.stuttered(bit, count),
                2 => signal.blurred(bit, count % 2 == 0),
                3 => signal.dropout(bit, count),
                4 => signal.dropout(bit, 40 * count),
                _ => signal.cut(bit, 40 * count),
            };
        }
        let Ok(tape) = signal.played() else { continue };
        for image in tape.programs().map(Program::image).filter(|_| harms == 1) {
            let wrong = image
                .iter()
                .zip(program.image())
                .filter(|(a, b)| a != b)
                .count();
            assert!(
                wrong <= 2 && image.len() == program.image().len(),
                "trial {trial}"
            );
            right += usize::from(wrong == 0);
        }
        for damage in tape.damage() {
            let name = format!("a.{}", Format::image_extension(&damage.salvage));
            let again = read(&name, &damage.file_contents());
            let stored = again.entries()[0]
                .damage
                .as_ref()
                .expect("the file says so");
            assert_eq!(stored.marked(""), damage.marked(""), "trial {trial}");
        }
    }
    assert!(right > TRIALS / 30, "{right}");
}
