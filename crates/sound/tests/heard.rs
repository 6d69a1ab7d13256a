//! Small Z80 programs, heard through a simulated device.

use zeddy_machine::{CLOCK_HZ, Config, Feature, Machine, Rom, Traps};
use zeddy_session::{Activity, Firmware, LoadMode, Session, Setup};
use zeddy_sound::{Controls, Listener, Player, Synthesiser};
use zeddy_tape::Recording;

/// The seconds of sound that the device takes at a time.
const BLOCK: f64 = 0.03;
const RATE: u32 = 48_000;
const LOW_RATE: u32 = 16_000;
const TICK: f64 = 64_170.0 / CLOCK_HZ as f64;
const TRUE_SPEED: Option<f64> = Some(1.0);
const ROM_SIZE: usize = 0x2000;

/// `JR` to itself.
const STOP: [u8; 2] = [0x18, 0xFE];

/// Writes to the AY chip: `LD A,n`, `OUT (CF),A`, `LD A,n`, `OUT (0F),A`.
fn ay_writes(writes: &[(u8, u8)]) -> Vec<u8> {
    let write = |&(register, value)| [0x3E, register, 0xD3, 0xCF, 0x3E, value, 0xD3, 0x0F];
    writes.iter().flat_map(write).collect()
}

/// Channel A alone at full volume, at 1,625,000 / (16 x period) Hz.
fn ay_tone(period: u16) -> Vec<u8> {
    let [fine, coarse] = period.to_le_bytes();
    let writes = ay_writes(&[(0, fine), (1, coarse), (7, 0b11_1110), (8, 15)]);
    [&writes, &STOP[..]].concat()
}

/// VSYNC on for 13 x `on` + 13 T-states, and off for 13 x `off` + 25.
fn sync_wave(on: u8, off: u8) -> Vec<u8> {
    let start = [0xD3, 0xFD]; // OUT (FD),A: no NMI
    let pulse = [0xDB, 0xFE, 0x06, on, 0x10, 0xFE]; // IN A,(FE); LD B,on; DJNZ $
    let gap = [0xD3, 0xFF, 0x06, off, 0x10, 0xFE]; // OUT (FF),A; LD B,off; DJNZ $
    let again = [0x18, 0xF2]; // JR pulse
    [&start[..], &pulse, &gap, &again].concat()
}

fn sync_pitch(on: u8, off: u8) -> f64 {
    CLOCK_HZ as f64 / (13.0 * (f64::from(on) + f64::from(off)) + 38.0)
}

/// A pulse of 1,235 T-states about 50 times a second, as a picture has.
fn frame_pulses() -> Vec<u8> {
    let pulse = [0xD3, 0xFD, 0xDB, 0xFE, 0x06, 94, 0x10, 0xFE, 0xD3, 0xFF];
    let count = [0x01, 0x74, 0x09]; // LD BC,2420
    let wait = [0x0B, 0x78, 0xB1, 0x20, 0xFB]; // DEC BC; LD A,B; OR C; JR NZ,wait
    let again = [0xC7]; // RST 0
    [&pulse[..], &count, &wait, &again].concat()
}

struct Rig {
    machine: Machine,
    listener: Listener,
    player: Player,
    controls: Controls,
    rate: u32,
    /// How fast the device's clock runs, and how many samples it is due.
    device_speed: f64,
    due: f64,
    wanted_a_device: bool,
}

impl Rig {
    fn new(program: &[u8]) -> Self {
        Self::at_rate(RATE, program)
    }

    fn at_rate(rate: u32, program: &[u8]) -> Self {
        let mut image = program.to_vec();
        image.resize(ROM_SIZE, 0);
        let mut config = Config::default();
        (config.zonx, config.qs_sound) = (true, true);
        Self::of(rate, Machine::new(config, Rom::new(&image).unwrap()))
    }

    fn of(rate: u32, mut machine: Machine) -> Self {
        machine.set_listening(true);
        Self {
            machine,
            listener: Listener::default(),
            player: Player::new(rate),
            controls: Controls::default(),
            rate,
            device_speed: 1.0,
            due: 0.0,
            wanted_a_device: false,
        }
    }

    /// The samples of a time in which the machine runs at this speed, or else flat out.
    fn run(&mut self, seconds: f64, speed: Option<f64>) -> Vec<f32> {
        let traps = Traps::new();
        let mut samples = Vec::new();
        for _ in 0..(seconds / TICK) as u32 {
            let t_states = TICK * CLOCK_HZ as f64 * speed.unwrap_or(5.0);
            let until = self.machine.clock() + t_states as u64;
            while self.machine.clock() < until {
                self.machine.run(until, &traps);
            }
            let events = self.machine.take_sounds();
            let listener = &mut self.listener;
            if let Some(chunk) = listener.gather(&self.machine, &events, speed, self.controls) {
                self.wanted_a_device |= chunk.has_sound();
                self.player.append(chunk);
            }
            samples.extend(self.stall(TICK));
        }
        samples
    }

    /// The samples of a time in which no tick comes.
    fn stall(&mut self, seconds: f64) -> Vec<f32> {
        let block = (BLOCK * f64::from(self.rate)) as usize;
        self.due += seconds * f64::from(self.rate) * self.device_speed;
        let mut samples = vec![0.0; self.due as usize / block * block];
        self.due -= samples.len() as f64;
        samples
            .chunks_mut(block)
            .for_each(|block| self.player.fill(block));
        samples
    }

    /// A second of sound, once what went before has died away.
    fn settled(&mut self, speed: Option<f64>) -> Vec<f32> {
        self.run(0.3, speed);
        self.run(1.0, speed)
    }
}

/// The times, in samples, at which the signal rises through zero.
fn rises(samples: &[f32]) -> Vec<f64> {
    let rising = (0..)
        .zip(samples.windows(2))
        .filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    rising
        .map(|(place, pair)| f64::from(place) + f64::from(pair[0] / (pair[0] - pair[1])))
        .collect()
}

/// Every cycle has the right length, to within this share, so none is broken or missing.
#[track_caller]
fn assert_tone(samples: &[f32], rate: u32, pitch: f64, tolerance: f64) {
    let (rises, period) = (rises(samples), f64::from(rate) / pitch);
    assert!(rises.len() as f64 > samples.len() as f64 / period * (1.0 - tolerance) - 2.0);
    for pair in rises.windows(2) {
        let error = (pair[1] - pair[0]) / period - 1.0;
        assert!(
            error.abs() < tolerance,
            "a cycle at sample {} is out by {error}",
            pair[0]
        );
    }
    assert!(peak(samples) > 0.02);
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

const A_440: u16 = 231;
const A_440_PITCH: f64 = 1_625_000.0 / (16.0 * A_440 as f64);

#[test]
fn the_ay_has_its_pitch_at_any_sample_rate() {
    for rate in [LOW_RATE, 44_100, RATE, 96_000] {
        for period in [A_440, 500] {
            let samples = Rig::at_rate(rate, &ay_tone(period)).settled(TRUE_SPEED);
            let pitch = 1_625_000.0 / (16.0 * f64::from(period));
            let a_third_of_a_sample = pitch / f64::from(rate) / 3.0;
            assert_tone(&samples, rate, pitch, a_third_of_a_sample);
        }
    }
}

#[test]
fn a_session_gives_exactly_its_samples_at_any_rate() {
    const FRAME: u64 = CLOCK_HZ / 50;
    for rate in [22_050, 44_100, RATE] {
        let mut setup = Setup::default();
        setup.hardware.add_ons.set(Feature::ZonX, Some(true));
        let mut session = Session::new(setup);
        session.advance(5 * CLOCK_HZ);
        session.poke(30_000, &ay_tone(A_440));
        session.keyboard().type_text("RAND USR 30000\n").unwrap();
        session.advance(5 * CLOCK_HZ);

        let (mut listener, mut synthesiser) = (Listener::default(), Synthesiser::new(rate));
        listener.listen(&mut session, None, Controls::default());
        let (start, mut samples) = (session.machine().clock(), Vec::new());
        for _ in 0..100 {
            session.advance(FRAME);
            let chunk = listener.listen(&mut session, TRUE_SPEED, Controls::default());
            samples.extend(synthesiser.samples(chunk.unwrap()));
        }
        let due = (session.machine().clock() - start) * u64::from(rate) / CLOCK_HZ;
        assert!(due.abs_diff(samples.len() as u64) <= 1);
        assert_tone(&samples[rate as usize..], rate, A_440_PITCH, 0.007);
    }
}

#[test]
fn the_quicksilva_board_plays_its_manual_s_a() {
    // LD A,n; LD (7FFF),A; LD A,n; LD (7FFE),A.
    let write = |(register, value)| {
        [
            0x3E, register, 0x32, 0xFF, 0x7F, 0x3E, value, 0x32, 0xFE, 0x7F,
        ]
    };
    let writes = [(0, 254), (7, 0b11_1110), (8, 15)].map(write).concat();
    let samples = Rig::new(&[&writes, &STOP[..]].concat()).settled(TRUE_SPEED);
    assert_tone(&samples, RATE, 440.0, 0.005);
}

#[test]
fn an_ay_envelope_dies_away_in_its_time() {
    // Sixteen steps down in 256 x 3174 of the chip's clocks, which is half a second.
    let writes = [
        (0, 100),
        (7, 0b11_1110),
        (8, 16),
        (11, 102),
        (12, 12),
        (13, 0),
    ];
    let samples = Rig::new(&[&ay_writes(&writes), &STOP[..]].concat()).run(1.0, TRUE_SPEED);
    let is_edge = |pair: &[f32]| (pair[1] - pair[0]).abs() > 1e-4;
    let first = samples.windows(2).position(is_edge).unwrap();
    let last = samples.windows(2).rposition(is_edge).unwrap();
    let seconds = (last - first) as f64 / f64::from(RATE);
    assert!((seconds - 0.5 * 15.0 / 16.0).abs() < 0.005, "{seconds}");
}

#[test]
fn vsync_makes_a_square_wave() {
    let samples = Rig::new(&sync_wave(124, 123)).settled(TRUE_SPEED);
    assert_tone(&samples, RATE, sync_pitch(124, 123), 0.005);
    let high = samples.iter().filter(|&&sample| sample > 0.0).count();
    assert!((high as f64 / samples.len() as f64 - 0.5).abs() < 0.01);
}

#[test]
fn vsync_above_hearing_does_not_fold_down_into_it() {
    let loudness = |on, off| {
        let mut rig = Rig::new(&sync_wave(on, off));
        rig.controls.buzz = true;
        peak(&rig.settled(TRUE_SPEED))
    };
    assert!(sync_pitch(2, 1) > 42_000.0);
    assert!(loudness(2, 1) < loudness(124, 123) / 100.0);
}

#[test]
fn a_picture_buzzes_only_on_request() {
    let mut rig = Rig::new(&frame_pulses());
    assert_eq!(peak(&rig.run(1.0, TRUE_SPEED)), 0.0);
    assert!(!rig.wanted_a_device);

    rig.controls.buzz = true;
    let samples = rig.settled(TRUE_SPEED);
    let pulses = samples
        .windows(2)
        .filter(|pair| pair[0] > -0.05 && pair[1] <= -0.05);
    assert!((49..=51).contains(&pulses.count()));
    assert!(rig.wanted_a_device);
}

/// The firmware's pictures make no sound, and its SAVE is heard well enough to load.
fn assert_only_save_is_heard(firmware: Firmware) {
    let mut session = Session::new(Setup {
        firmware,
        load_mode: LoadMode::Real,
        ..Setup::default()
    });

    let mut booting = Rig::of(RATE, session.machine().clone());
    booting.run(5.0, TRUE_SPEED);
    assert!(!booting.wanted_a_device);

    session.keyboard().type_text("SAVE \"TUNE\"\n").unwrap();
    let ticks = (0..1000).take_while(|_| {
        session.advance(CLOCK_HZ / 50);
        session.now().activity() != Activity::Saving
    });
    assert!(ticks.count() < 1000);
    let mut recording = Recording::new(LOW_RATE, 1).unwrap();
    recording.push(&Rig::of(LOW_RATE, session.machine().clone()).run(30.0, TRUE_SPEED));
    let tape = recording.finish().unwrap();
    assert_eq!(tape.first_program().unwrap().title(), "TUNE");
    assert_eq!(tape.warnings(), [] as [String; 0]);
}

#[test]
fn only_save_is_heard_from_the_built_in_firmware() {
    assert_only_save_is_heard(Firmware::builtin());
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn only_save_is_heard_from_the_sinclair_rom() {
    let path = std::env::var_os("ZEDDY_TEST_ROM").unwrap();
    assert_only_save_is_heard(Firmware::read(&zeddy_disk::Disk::default(), path.as_ref()).unwrap());
}

#[test]
fn a_chip_kept_silent_wants_no_device() {
    let mut rig = Rig::new(&[ay_writes(&[(7, 0b11_1111), (8, 0)]), vec![0xC7]].concat());
    rig.run(0.1, TRUE_SPEED);
    rig.wanted_a_device = false;
    assert_eq!(peak(&rig.run(0.2, TRUE_SPEED)), 0.0);
    assert!(!rig.wanted_a_device);
}

#[test]
fn the_tape_is_heard_at_the_speed_of_the_machine() {
    const HALF_A_MILLISECOND: u32 = 1625;
    for speed in [0.25, 1.0, 2.0] {
        let mut rig = Rig::new(&STOP);
        rig.machine
            .insert_signal(10_000 * u64::from(HALF_A_MILLISECOND), |_| {
                (0, [HALF_A_MILLISECOND; 10_000].into())
            });
        rig.machine.play_tape();
        assert_tone(&rig.settled(Some(speed)), RATE, 1000.0 * speed, 0.005);
    }
}

#[test]
fn volume_and_mute_set_the_level() {
    let mut rig = Rig::new(&ay_tone(A_440));
    let mut level = |volume, muted| {
        (rig.controls.volume, rig.controls.muted) = (volume, muted);
        peak(&rig.settled(TRUE_SPEED))
    };
    let full = level(100, false);
    assert!((level(50, false) / full - 0.25).abs() < 0.01);
    assert_eq!(level(100, true), 0.0);
    assert_eq!(level(0, false), 0.0);
    assert!((level(255, false) / full - 1.0).abs() < 0.01);
}

#[test]
fn a_fast_or_slow_device_breaks_no_cycle() {
    for device_speed in [0.997, 1.003] {
        let mut rig = Rig::new(&sync_wave(255, 255));
        rig.device_speed = device_speed;
        rig.run(0.3, TRUE_SPEED);
        // Without rate control, the margin would be gone before the end.
        assert_tone(
            &rig.run(20.0, TRUE_SPEED),
            RATE,
            sync_pitch(255, 255),
            0.007,
        );
    }
}

#[test]
fn sound_follows_the_picture_closely() {
    let mut rig = Rig::new(&STOP);
    rig.run(1.0, TRUE_SPEED);
    rig.machine
        .insert_signal(1625 * 1000, |_| (0, [1625; 1000].into()));
    rig.machine.play_tape();
    let samples = rig.run(0.3, TRUE_SPEED);
    let delay = samples.iter().position(|&sample| sample != 0.0).unwrap();
    assert!(delay < RATE as usize * 80 / 1000, "{delay} samples");
}

#[test]
fn a_note_holds_through_a_late_tick_and_a_change_of_speed() {
    let mut rig = Rig::new(&ay_tone(A_440));
    let mut samples = rig.settled(TRUE_SPEED);
    samples.extend(rig.stall(0.08));
    for speed in [1.0, 0.25, 4.0, 1.0] {
        samples.extend(rig.run(0.3, Some(speed)));
    }
    assert_tone(&samples, RATE, A_440_PITCH, 0.003);
}

#[test]
fn a_pause_fades_out_and_the_note_comes_back() {
    let mut rig = Rig::new(&ay_tone(A_440));
    rig.settled(TRUE_SPEED);
    let ending = rig.stall(0.3);
    let last = ending.iter().rposition(|&sample| sample != 0.0).unwrap();
    assert!(peak(&ending[last - 20..]) < peak(&ending) / 10.0);
    assert_eq!(peak(&rig.stall(60.0)), 0.0);
    assert_tone(&rig.settled(TRUE_SPEED), RATE, A_440_PITCH, 0.003);
}

#[test]
fn a_note_begun_at_full_speed_is_heard_only_afterwards() {
    let mut rig = Rig::new(&ay_tone(A_440));
    assert_eq!(peak(&rig.run(0.2, None)), 0.0);
    assert_eq!(peak(&rig.run(0.2, Some(10.0))), 0.0);
    assert!(!rig.wanted_a_device);
    assert_tone(&rig.settled(TRUE_SPEED), RATE, A_440_PITCH, 0.003);
    assert!(rig.wanted_a_device);
}

#[test]
fn a_jump_in_time_takes_the_chip_with_it() {
    let mut low = Rig::new(&ay_tone(2 * A_440));
    low.run(0.1, TRUE_SPEED);
    let mut rig = Rig::new(&ay_tone(A_440));
    rig.settled(TRUE_SPEED);
    rig.run(1.0, None);

    let later = std::mem::replace(&mut rig.machine, low.machine);
    assert_tone(&rig.settled(TRUE_SPEED), RATE, A_440_PITCH / 2.0, 0.003);
    rig.machine = later;
    assert_tone(&rig.settled(TRUE_SPEED), RATE, A_440_PITCH, 0.003);
}

#[test]
fn a_reset_ends_the_note() {
    let mut rig = Rig::new(&ay_tone(A_440));
    rig.settled(TRUE_SPEED);
    let stopped = rig.machine.cpu().pc;
    rig.machine.reset();
    rig.machine.cpu_mut().pc = stopped;
    assert!(peak(&rig.settled(TRUE_SPEED)) < 1e-6);
}
