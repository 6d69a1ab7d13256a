//! BASIC's variables and arrays, the Z80's registers and the system variables.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use zeddy_basic::{Basic, Value, Variable, subscripted, sysvar};
use zeddy_monitor::flag_letters;
use zeddy_session::Session;

use crate::client::Request;
use crate::{Adapter, memory};

const BASIC: usize = 1;
pub(crate) const REGISTERS: usize = 2;
pub(crate) const SYSTEM: usize = 3;
const FIRST_ARRAY: usize = 4;

const PAIRS: [&str; 12] = [
    "PC", "SP", "AF", "BC", "DE", "HL", "IX", "IY", "AF'", "BC'", "DE'", "HL'",
];
const BYTES: [&str; 11] = ["A", "F", "B", "C", "D", "E", "H", "L", "I", "R", "IM"];

impl Adapter {
    /// The array that a reference stands for, and the subscripts that pick its row.
    fn row<'a>(&self, reference: usize, session: &'a Session) -> Result<(Variable<'a>, Vec<u16>)> {
        let index = reference.checked_sub(FIRST_ARRAY);
        let found = index.and_then(|index| self.execution.arrays.get(index));
        let (name, subscripts) = found.context("there is no such variable")?;
        let array = array_named(name, session).context("the array is gone")?;
        Ok((array, subscripts.clone()))
    }

    /// A variable, or the part of an array that some subscripts pick.
    pub(crate) fn describe(
        &mut self,
        variable: &Variable,
        subscripts: &[u16],
        session: &Session,
    ) -> Json {
        let name = subscripted(&variable.name, subscripts);
        let address = match session.memory().basic() {
            Basic::Zx81 => variable.address_of(subscripts),
            Basic::Zx80 => variable.address,
        };
        let address = memory::reference(address.into());
        let mut entry = json!({"name": name, "evaluateName": name, "memoryReference": address, "variablesReference": 0});
        let (value, kind) = match (variable.value.element(subscripts), &variable.value) {
            (Some(Value::Number(value)), Value::Counter { limit, step, .. }) => (
                value.to_string(),
                format!("FOR counter, TO {limit} STEP {step}"),
            ),
            (Some(Value::Number(value)), _) => (value.to_string(), "number".to_owned()),
            (Some(string @ Value::String(_)), _) => (format!("\"{string}\""), "string".to_owned()),
            _ => {
                let arrays = &mut self.execution.arrays;
                let dimensions = variable.value.dimensions();
                let rest = dimensions.get(subscripts.len()..).unwrap_or_default();
                entry["variablesReference"] = (FIRST_ARRAY + arrays.len()).into();
                arrays.push((variable.name.clone(), subscripts.to_vec()));
                entry["indexedVariables"] = rest.first().copied().unwrap_or(0).into();
                (subscripted("array", rest), "array".to_owned())
            }
        };
        (entry["value"], entry["type"]) = (value.into(), kind.into());
        entry
    }
}

pub(crate) fn array_named<'a>(name: &str, session: &'a Session) -> Option<Variable<'a>> {
    let mut variables = session.memory().variables();
    variables.find(|it| it.name == name && !it.value.dimensions().is_empty())
}

fn register(name: &str, session: &Session) -> Result<Json> {
    let value: u16 = session.debugger().evaluate(&format!("@{name}"))?.parse()?;
    let mut entry =
        json!({"name": name, "evaluateName": format!("@{name}"), "variablesReference": 0});
    entry["value"] = match name {
        "F" => format!("${value:02X} ({})", flag_letters(value as u8)),
        _ if BYTES.contains(&name) => format!("${value:02X} ({value})"),
        _ => {
            entry["memoryReference"] = memory::reference(value.into()).into();
            format!("${value:04X} ({value})")
        }
    }
    .into();
    Ok(entry)
}

fn system_variables(session: &Session) -> Vec<Json> {
    let machine = session.machine();
    let entry = |variable: &sysvar::SystemVariable| {
        let value = match variable.size {
            1 => machine.peek(variable.address).to_string(),
            2 => machine.peek_word(variable.address).to_string(),
            size => format!("{size} bytes"),
        };
        let address = memory::reference(variable.address.into());
        json!({"name": variable.name, "value": value, "type": variable.meaning, "memoryReference": address, "variablesReference": 0})
    };
    let variables = session.memory().basic().system_variables();
    variables.iter().map(entry).collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    variables_reference: usize,
    filter: Option<String>,
    start: Option<usize>,
    count: Option<usize>,
    #[serde(default)]
    name: String,
    #[serde(default)]
    value: String,
}

impl Adapter {
    pub(crate) fn scopes(&mut self, request: &Request) -> Result<Json> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Arguments {
            frame_id: usize,
        }
        let frame = request.arguments::<Arguments>()?.frame_id;
        let mut scopes = [
            json!({"name": "Variables", "presentationHint": "locals", "variablesReference": BASIC, "expensive": false}),
            json!({"name": "Registers", "presentationHint": "registers", "variablesReference": REGISTERS, "expensive": false}),
            json!({"name": "System variables", "variablesReference": SYSTEM, "expensive": false}),
        ];
        // Editors open the first scope.
        if self.execution.stop()?.is_z80_frame(frame) {
            scopes.swap(0, 1);
        }
        Ok(json!({"scopes": scopes}))
    }

    pub(crate) fn variables(&mut self, request: &Request, session: &mut Session) -> Result<Json> {
        let arguments: Arguments = request.arguments()?;
        let reference = arguments.variables_reference;
        let is_array = reference >= FIRST_ARRAY;
        let unwanted = if is_array { "named" } else { "indexed" };
        let start = arguments.start.unwrap_or(0);
        let count = match arguments.count {
            _ if arguments.filter.as_deref() == Some(unwanted) => 0,
            None | Some(0) => usize::MAX,
            Some(count) => count,
        };
        let page = |all: Vec<Json>| all.into_iter().skip(start).take(count).collect();
        let variables: Vec<Json> = match reference {
            BASIC => {
                let all = session.memory().variables();
                page(all.map(|it| self.describe(&it, &[], session)).collect())
            }
            REGISTERS => {
                let all = PAIRS.iter().chain(&BYTES).map(|it| register(it, session));
                page(all.collect::<Result<_>>()?)
            }
            SYSTEM => page(system_variables(session)),
            _ => {
                let (array, row) = self.row(reference, session)?;
                let size = array.value.dimensions().get(row.len()).unwrap_or(&0);
                let indexes = (array.value.first_subscript()..).take(usize::from(*size));
                let element = |it| self.describe(&array, &[&row[..], &[it]].concat(), session);
                indexes.skip(start).take(count).map(element).collect()
            }
        };
        Ok(json!({"variables": variables}))
    }

    pub(crate) fn set_variable(
        &mut self,
        request: &Request,
        session: &mut Session,
    ) -> Result<Json> {
        let arguments: Arguments = request.arguments()?;
        let (reference, name) = (arguments.variables_reference, arguments.name);
        // The editor offers the value as it was shown, with its decimal in brackets.
        let value = match arguments.value.split_once(" (") {
            Some((number, _)) if reference == REGISTERS => number,
            _ => &arguments.value,
        };
        match reference {
            SYSTEM => bail!("use `poke` in the debug console"),
            REGISTERS => {
                let number = session.debugger().evaluate(value)?.parse::<f64>().ok();
                let number = number.context("only a number can be set here")?;
                self.console
                    .execute(session, &format!("regs {name} {number}"), 0)?;
                self.invalidate();
                Ok(json!({"value": register(&name, session)?["value"]}))
            }
            _ => {
                session.debugger_mut().assign(&name, value)?;
                let shown = session.debugger().evaluate(&name)?;
                let quote = if name.contains('$') { "\"" } else { "" };
                Ok(json!({"value": format!("{quote}{shown}{quote}")}))
            }
        }
    }
}
