//! Drivers count cycles from these entries, so their times are exact.

use zeddy_basic::sysvar;
use zeddy_machine::{Cpu, Executed, Keys, Machine, Probe, Standard, Traps, View};
use zeddy_session::Firmware;

use super::caller::{Caller, DATA, run_for, run_to};
use crate::rig::keys;

on_each_firmware!(
    an_ordinary_nmi_0066,
    entry_through_ix,
    a_driver_starts_with_the_program_s_af_bc_and_de,
    frames_from_0229_and_0277,
    standard_picture_0281,
    rows_02b5,
    margin_0292_and_leaving_02a4,
    margins_of_given_length_029b_to_02a2,
    sync_0220,
    the_usual_wrx_driver_gives_a_steady_picture,
);

const LINE: u64 = 207;
/// A delay after which no NMI falls inside the part of a routine that is timed.
const MID_LINE: &str = "defs 15";

/// What happens from one moment until an address is reached, in T-states from that moment.
#[derive(Default)]
struct Timeline {
    origin: u64,
    /// Each instruction's address and start.
    steps: Vec<(u16, u64)>,
    /// The start of each instruction that read or wrote a port, and the port's low byte.
    reads: Vec<(u8, u64)>,
    writes: Vec<(u8, u64)>,
    end: u64,
    is_halted: bool,
}

impl Probe for Timeline {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        if !std::mem::replace(&mut self.is_halted, cpu.halted) {
            self.steps.push((step.pc, step.start - self.origin));
        }
        self.end = step.end - self.origin;
        false
    }

    fn input(&mut self, port: u16, _: u8) -> bool {
        self.reads.push((port as u8, self.end));
        false
    }

    fn output(&mut self, port: u16, _: u8) -> bool {
        self.writes.push((port as u8, self.end));
        false
    }
}

impl Timeline {
    fn until(machine: &mut Machine, address: u16) -> Self {
        let mut timeline = Self {
            origin: machine.clock(),
            ..Self::default()
        };
        while timeline.steps.is_empty() || machine.cpu().pc != address {
            machine.run_probed(0, &Traps::new(), &mut timeline);
            assert!(timeline.end < 200_000, "never reached {address:04X}");
        }
        timeline
    }

    fn starts_of(&self, address: u16) -> Vec<u64> {
        self.steps
            .iter()
            .filter(|step| step.0 == address)
            .map(|step| step.1)
            .collect()
    }

    /// The end of the OUT that turns NMI on.
    fn nmi_on(&self) -> u64 {
        self.writes.iter().find(|write| write.0 == 0xFE).unwrap().1 + 11
    }
}

/// A program that takes over the display with `driver`, stopped where the driver first starts.
/// The interrupted program is a `JR $`, whose address is returned.
fn in_driver(caller: &Caller, driver: &str) -> (Machine, u16) {
    // The firmware sets IX itself twice a frame, so it is taken just as FRAMES counts.
    let take_over = "ld hl,0x4034 : ld a,(hl) : sync: cp (hl) : jr z,sync : ld ix,driver";
    let code = format!("jr $ : driver: {driver}");
    let mut machine = caller.first(take_over).start("", &code);
    let program = machine.cpu().pc;
    run_to(&mut machine, program + 2);
    (machine, program)
}

fn return_address(machine: &Machine) -> u16 {
    machine.peek_word(machine.cpu().sp)
}

fn an_ordinary_nmi_0066(firmware: Firmware) {
    let (mut machine, program) = in_driver(&Caller::new(&firmware), "jp 0x0281");
    run_to(&mut machine, program);
    run_to(&mut machine, 0x0066);
    let before = machine.cpu().clone();
    assert_eq!(Timeline::until(&mut machine, program).end, 32);
    let after = machine.cpu();
    assert_eq!(
        (after.af(), after.bc(), after.de()),
        (before.af(), before.bc(), before.de())
    );
    assert_eq!(
        (after.hl(), after.af_alt >> 8),
        (before.hl(), (before.af_alt >> 8) + 1)
    );
}

fn entry_through_ix(firmware: Firmware) {
    let driver = "call 0x0292 : call 0x0220 : ld ix,driver : jp 0x02A4";
    let (mut machine, program) = in_driver(&Caller::new(&firmware), driver);
    run_to(&mut machine, program);
    let cpu = machine.cpu().clone();
    run_to(&mut machine, 0x0220);
    let timeline = Timeline::until(&mut machine, program + 2);
    assert_eq!(
        timeline.end - timeline.starts_of(0x0066).last().unwrap(),
        58
    );
    assert!(!machine.nmi_enabled() && !machine.cpu().iff1);
    assert_eq!(
        machine.cpu().hl(),
        machine.peek_word(sysvar::D_FILE) + 0x8000
    );
    let stack = [0, 2, 4, 6, 8].map(|offset| machine.peek_word(machine.cpu().sp + offset));
    assert_eq!(stack, [cpu.hl(), cpu.de(), cpu.bc(), cpu.af(), program]);
}

fn a_driver_starts_with_the_program_s_af_bc_and_de(firmware: Firmware) {
    let driver = "call 0x0292 : call 0x0220 : ld ix,driver : jp 0x02A4";
    let (mut machine, program) = in_driver(&Caller::new(&firmware), driver);
    for flags in [0x00, 0xFF] {
        run_to(&mut machine, program);
        machine.cpu_mut().f = flags;
        let registers = |cpu: &Cpu| [cpu.af(), cpu.bc(), cpu.de()];
        let before = registers(machine.cpu());
        run_to(&mut machine, 0x0220);
        let timeline = Timeline::until(&mut machine, program + 2);
        let last_nmi = timeline.starts_of(0x0066).pop().unwrap();
        assert_eq!(timeline.end - last_nmi, 58);
        assert_eq!(registers(machine.cpu()), before);
    }
}

fn frames_from_0229_and_0277(firmware: Firmware) {
    for (entry, reads_keys) in [(0x0229, true), (0x0277, false)] {
        let (mut machine, program) = in_driver(&Caller::new(&firmware), &format!("jp {entry}"));
        let timeline = Timeline::until(&mut machine, program);
        assert_eq!(!timeline.reads.is_empty(), reads_keys);
        assert_eq!((timeline.writes[0].0, machine.cpu().ix), (0xFF, 0x0281));
        assert!(machine.nmi_enabled());
    }
}

fn standard_picture_0281(firmware: Firmware) {
    let (mut machine, program) = in_driver(&Caller::new(&firmware), "jp 0x0281");
    run_to(&mut machine, program);
    assert_eq!(machine.cpu().ix, 0x028F);
    run_to(&mut machine, 0x0281);
    let first_character = machine.cpu().hl() + 1;
    let timeline = Timeline::until(&mut machine, program);
    let fetches = timeline.starts_of(first_character);
    assert_eq!(
        fetches,
        (0..8).map(|line| 174 + line * LINE).collect::<Vec<_>>()
    );
    assert_eq!(timeline.nmi_on(), 40_013);
}

fn rows_02b5(firmware: Firmware) {
    let caller = Caller::new(&firmware).data(&[38, 39, 0x76, 40, 0x76]);
    let rows = DATA + 0x8000;
    let (mut machine, _) = in_driver(
        &caller,
        &format!("ld hl,{rows} : ld bc,0x0203 : ld a,0xDC : call 0x02B5"),
    );
    run_to(&mut machine, 0x02B5);
    let (before, back) = (machine.cpu().clone(), return_address(&machine));
    let timeline = Timeline::until(&mut machine, back);
    let starts = [timeline.starts_of(rows), timeline.starts_of(rows + 3)];
    assert_eq!(starts[0], [24, 24 + LINE, 24 + 2 * LINE]);
    assert_eq!(starts[1].last(), Some(&(24 + 10 * LINE)));
    assert_eq!(
        timeline.end - timeline.starts_of(0x0038).last().unwrap(),
        52 - 13
    );
    let cpu = machine.cpu();
    assert_eq!((cpu.bc(), cpu.hl(), cpu.iff1), (0, rows + 5, false));
    assert_eq!(
        (cpu.bc_alt, cpu.de_alt, cpu.hl_alt),
        (before.bc_alt, before.de_alt, before.hl_alt)
    );
}

fn margin_0292_and_leaving_02a4(firmware: Firmware) {
    let (mut machine, program) = in_driver(
        &Caller::new(&firmware),
        &format!("{MID_LINE} : call 0x0292"),
    );
    run_to(&mut machine, 0x0292);
    let back = return_address(&machine);
    let timeline = Timeline::until(&mut machine, program);
    assert_eq!(
        (timeline.nmi_on(), timeline.end, machine.cpu().ix),
        (91, 141, back)
    );
    assert_eq!(
        Timeline::until(&mut machine, back).starts_of(0x0066).len(),
        55
    );

    let (mut machine, program) = in_driver(&Caller::new(&firmware), "jp 0x02A4");
    let stack = [0, 2, 4, 6].map(|offset| machine.peek_word(machine.cpu().sp + offset));
    assert_eq!(Timeline::until(&mut machine, program).end, 10 + 50);
    let cpu = machine.cpu();
    assert_eq!([cpu.hl(), cpu.de(), cpu.bc(), cpu.af()], stack);
}

fn margins_of_given_length_029b_to_02a2(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (entry, inputs, nmi_on) in [
        (0x029B, "ld c,20 : or 1", 38),
        (0x029D, "ld c,20", 31),
        (0x029E, "ld a,20", 27),
        (0x02A1, "ld a,1-20", 15),
        (0x02A2, "ld a,1-20 : ex af,af'", 11),
    ] {
        let (mut machine, program) =
            in_driver(&caller, &format!("ld ix,{DATA} : {inputs} : jp {entry}"));
        run_to(&mut machine, entry);
        let timeline = Timeline::until(&mut machine, DATA);
        assert_eq!(
            (timeline.nmi_on(), timeline.starts_of(0x0066).len()),
            (nmi_on, 20),
            "{entry:04X}"
        );
        assert!(!timeline.starts_of(program).is_empty());
    }
}

fn sync_0220(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (held, last_k) in [
        (Keys::NONE, 0xFFFF),
        (keys("SHIFT"), 0xFEFF),
        (keys("Z"), 0xFBFE),
    ] {
        let (mut machine, _) =
            in_driver(&caller, &format!("call 0x0292 : {MID_LINE} : call 0x0220"));
        run_to(&mut machine, 0x0220);
        machine.set_keys(held);
        let (before, back) = (machine.clone(), return_address(&machine));
        let timeline = Timeline::until(&mut machine, back);
        let times = [
            timeline.reads[0].1,
            timeline.writes[0].1,
            timeline.nmi_on(),
            timeline.end,
        ];
        assert_eq!(times, [182, 1415, 1558, 1608], "{held}");
        assert_eq!(machine.peek_word(sysvar::LAST_K), last_k);
        assert_eq!(
            machine.peek_word(sysvar::FRAMES) + 1,
            before.peek_word(sysvar::FRAMES)
        );
        let registers = |cpu: &Cpu| [cpu.af(), cpu.bc(), cpu.de(), cpu.hl()];
        assert_eq!(
            (registers(machine.cpu()), machine.cpu().ix),
            (registers(before.cpu()), 0x0281)
        );
    }
}

fn the_usual_wrx_driver_gives_a_steady_picture(firmware: Firmware) {
    const RET: u8 = 0xC9;
    // Each line shows the same 32 bytes, which start with one dot. A line is 207 T.
    let driver = format!(
        "ld a,{DATA}/256+1 : ld i,a : ld b,8 : djnz $ : defs 3 : ld b,192
         line: ld a,0xFF : ld r,a : call {DATA}+0x8000 : ld a,0 : defs 4 : djnz line
         ld a,0x1E : ld i,a : call 0x0292 : call 0x0220 : ld ix,driver : jp 0x02A4"
    );
    let caller = Caller::new(&firmware)
        .poke(DATA + 32, &[RET])
        .poke(DATA + 0x180, &[0x80]);
    let (mut machine, _) = in_driver(&caller, &driver);
    let view = View::bordered(Standard::Hz50);
    for _ in 0..5 {
        run_for(&mut machine, 200_000);
        let pixels = (view.top..view.top + view.height)
            .flat_map(|y| (view.left..view.left + view.width).map(move |x| (x, y)));
        let dots: Vec<_> = pixels
            .filter(|&(x, y)| machine.picture().pixel(x, y) == 0)
            .collect();
        assert_eq!(dots, (60..60 + 192).map(|y| (112, y)).collect::<Vec<_>>());
    }
}
