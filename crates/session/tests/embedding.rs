//! How another program embeds Zeddy. It needs no disk, no thread and no clock.

use std::path::Path;

use zeddy_machine::{CLOCK_HZ, View};
use zeddy_session::{Session, Setup, Source};

#[test]
fn a_host_opens_a_program_types_to_it_and_draws_it() -> Result<(), Box<dyn std::error::Error>> {
    // The default setup has our firmware, and keeps its files in memory.
    let setup = Setup {
        keeps_history: false,
        ..Setup::default()
    };
    let file = Path::new("double.bas");
    setup.files.write(file, b"10 INPUT A\n20 PRINT A*2")?;
    let (mut session, _notes) = Session::launch(setup.opening(Source::File(file.into())))?;
    session.keyboard().type_text("21\n")?;

    // The host owns the loop, and gives the machine a fiftieth of a second at a time.
    let view = View::bordered(session.machine().config().standard);
    let mut pixels = vec![0; view.width * view.height];
    for _ in 0..500 {
        session.advance(CLOCK_HZ / 50);
        session.machine().picture().render(view, &mut pixels);
    }

    assert!(session.now().screen().to_string().starts_with("42\n"));
    assert!(pixels.iter().any(|&pixel| pixel != pixels[0]));
    Ok(())
}
