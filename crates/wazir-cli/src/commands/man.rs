//! `wazir man`: one page on all the commands, made from their own definition.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::failure::Result;
use crate::output::stdout;

const STATUSES: [(&str, &str); 6] = [
    ("0", "Answered, or the pipe was closed."),
    ("1", "A check failed."),
    ("2", "Bad input."),
    ("3", "A limit of time, memory or size was reached."),
    ("4", "A write failed."),
    ("129, 130, 143", "Ended by SIGHUP, Ctrl-C or SIGTERM."),
];

pub fn run(wazir: Command) -> Result {
    stdout::answer(|out| write_page(wazir.disable_help_subcommand(true), out))
}

fn write_page(mut wazir: Command, out: &mut dyn Write) -> io::Result<()> {
    wazir.build();
    let page = Man::new(wazir.clone()).title("WAZIR");
    page.render_title(out)?;
    // A flag that is split across lines can't be searched for.
    out.write_all(b".nh\n.ad l\n")?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;

    let mut summary = Roff::new();
    summary.control("SH", ["COMMANDS"]);
    for command in wazir.get_subcommands() {
        entry(&mut summary, command.get_name(), &about(command));
    }
    summary.to_writer(out)?;
    page.render_options_section(out)?;
    wazir.get_subcommands().try_for_each(|command| write_command(command, out))?;

    let mut end = Roff::new();
    end.control("SH", ["EXIT STATUS"]);
    STATUSES.iter().for_each(|(status, meaning)| entry(&mut end, status, meaning));
    end.control("SH", ["EXAMPLES"]);
    examples(&mut end, &wazir);
    end.to_writer(out)
}

/// The sections of the command's own page, as subsections.
fn write_command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let mut heading = Roff::new();
    heading.control("SH", [format!("WAZIR {}", command.get_name().to_uppercase()).as_str()]);
    let usage = command.clone().render_usage().to_string();
    heading.text([bold(usage.trim_start_matches("Usage: "))]).control("PP", []);
    heading.text([roman(about(command))]).to_writer(out)?;

    let (page, mut sections) = (Man::new(command.clone()), Vec::new());
    page.render_options_section(&mut sections)?;
    out.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;
    if command.get_after_help().is_some() {
        let mut end = Roff::new();
        examples(end.control("SS", ["EXAMPLES"]), command);
        end.to_writer(out)?;
    }
    Ok(())
}

fn about(command: &Command) -> String {
    command.get_long_about().or(command.get_about()).map(ToString::to_string).unwrap_or_default()
}

fn entry(roff: &mut Roff, term: &str, meaning: &str) {
    roff.control("TP", []).text([bold(term)]).text([roman(meaning)]);
}

/// The lines after the help, less their own heading.
fn examples(roff: &mut Roff, command: &Command) {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    roff.control("nf", []);
    for line in text.lines().filter(|line| !line.starts_with("Example")) {
        roff.text([roman(line.trim())]);
    }
    roff.control("fi", []);
}
