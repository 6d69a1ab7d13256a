//! Commands that measure time.

use zeddy_machine::CLOCK_HZ;

use crate::arguments::{none, subcommand};
use crate::driving::act;
use crate::{Command, CommandError, Reply};
use zeddy_session::{LineCost, Session};

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "profile",
        arguments: "[on | off | clear | labels]",
        summary: "Measure each BASIC line and each label, or print their counts, their times and the display's time.",
        start: profile,
    },
    Command {
        name: "elapsed",
        arguments: "",
        summary: "Print the T-states since the stop before this one, with the display's share apart.",
        start: |session, _| Ok(Reply::line(session.debugger().elapsed()?)),
    },
];

fn profile(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let debugger = session.debugger();
    let has_labels = debugger.symbols().count() > 0;
    if !has_labels {
        debugger.require_known_firmware()?;
    }
    let is_unused = debugger.profile().is_empty() && !debugger.is_profiling();
    let has_lines = debugger.profile().lines().next().is_some();
    let (action, rest) = subcommand(arguments);
    match action.as_str() {
        "on" => act(session, rest, |it| it.debugger_mut().set_profiling(true)),
        "off" => act(session, rest, |it| it.debugger_mut().set_profiling(false)),
        "clear" => act(session, rest, |it| it.debugger_mut().clear_profile()),
        "" | "labels" if is_unused => Err(CommandError::failed(
            "nothing has been measured; use `profile on`, then run the program",
        )),
        "labels" if !has_labels => Err(CommandError::failed(
            "there are no labels; read some with `symbols FILE`",
        )),
        "labels" => none(rest).map(|()| Reply::lines(by_label(session))),
        "" if !has_labels => Ok(Reply::lines(by_line(session))),
        "" if !has_lines => Ok(Reply::lines(by_label(session))),
        "" => Ok(Reply::lines(
            [by_line(session), vec![String::new()], by_label(session)].concat(),
        )),
        _ => Err(CommandError::Usage),
    }
}

fn share(cost: LineCost, total: u64) -> f64 {
    100.0 * cost.t_states as f64 / total.max(1) as f64
}

fn by_line(session: &Session) -> Vec<String> {
    let lines = || session.debugger().profile().lines();
    let total = lines().map(|(_, cost)| cost.t_states).sum();
    let seconds = |t_states| t_states as f64 / CLOCK_HZ as f64;
    let rows = lines().map(|(number, cost)| {
        let (own, display) = (seconds(cost.t_states), seconds(cost.display_t_states));
        let (count, share) = (cost.count, share(cost, total));
        format!("{number:>5} {count:>9} {own:>10.3} {share:>5.1}% {display:>10.3}")
    });
    let heading = " line     count    seconds  share    display".to_owned();
    [heading].into_iter().chain(rows).collect()
}

fn by_label(session: &Session) -> Vec<String> {
    let debugger = session.debugger();
    let labels = debugger.profile().labels(debugger.symbols());
    let total = labels.iter().map(|(_, cost)| cost.t_states).sum();
    let rows = labels.iter().map(|&(label, cost)| {
        let count = label.map_or(String::new(), |_| cost.count.to_string());
        let (label, share) = (label.unwrap_or("(no label)"), share(cost, total));
        let (own, display) = (cost.t_states, cost.display_t_states);
        format!("{label:20} {count:>9} {own:>12} {share:>5.1}% {display:>12}")
    });
    let heading = "label                    count     T-states  share      display".to_owned();
    [heading].into_iter().chain(rows).collect()
}
