//! Signals, limits of the process, closed pipes and full disks.
#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use common::{Desk, Outcome};

/// Starts the command, and waits for its first line, which shows that it handles signals.
fn started(desk: &Desk, arguments: &str, input: &str) -> Child {
    start(desk.command(arguments), input)
}

/// The command, in a shell that first runs `setup`.
fn after(setup: &str, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_wazir")]);
    shell
}

fn start(mut command: Command, input: &str) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let mut first_line = BufReader::with_capacity(1, child.stdout.as_mut().unwrap());
    assert!(first_line.read_line(&mut String::new()).unwrap() > 0);
    child
}

fn send(child: &Child, signal: &str) {
    let script = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

fn signalled(mut child: Child, signal: &str) -> Outcome {
    // Held open, so that the end of the input does not end the command.
    let _input = child.stdin.take();
    send(&child, signal);
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_signal_ends_a_wait_for_input() {
    for (signal, status) in common::endings() {
        assert_eq!(signalled(started(&Desk::new(), "max", "7\n"), signal).status, status);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    for signal in ["HUP", "INT"] {
        let mut child = start(after(&format!("trap '' {signal}"), "max"), "7\n");
        send(&child, signal);
        child.stdin.take().unwrap().write_all(b"8 9\n").unwrap();
        assert_eq!(Outcome::from(child.wait_with_output().unwrap()).answer(), "32\n41");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn work_past_ulimit_is_refused_and_other_work_is_done() {
    let run = |limit, arguments| Outcome::from(after(limit, arguments).output().unwrap());
    for limit in ["ulimit -v 400000", "ulimit -d 100000"] {
        run(limit, "count 44 --threads 1").fails(3, "needs about");
        run(limit, "count 44 --threads 64 --memory 100G").fails(3, "needs about");
        assert_eq!(run(limit, "count 11 -p queen -k n --threads 64").answer(), "2680");
    }
}

#[test]
fn a_signal_ends_an_endless_range_after_a_whole_line() {
    let outcome = signalled(started(&Desk::new(), "max 1..999999999999", ""), "TERM");
    assert_eq!(outcome.status, 143);
    let expected = (2u64..).map(|side| format!("{}\n", (side * side).div_ceil(2)));
    assert!(
        outcome.stdout.split_inclusive('\n').zip(expected).all(|(line, expected)| line == expected)
    );
}

#[test]
fn a_signal_ends_a_search_with_its_bounds() {
    let desk = Desk::new();
    let child = started(&desk, "max 1 60 -p nightrider", "");
    // Only so that the signal finds the second size under way.
    std::thread::sleep(std::time::Duration::from_millis(300));
    let outcome = signalled(child, "TERM");
    let (lower, upper) = outcome.ends(143, "interrupted").stdout.trim().split_once("..").unwrap();
    assert!(lower.parse::<u32>().unwrap() < upper.parse().unwrap());
}

#[test]
fn a_signal_leaves_no_draft_behind() {
    for (signal, status) in common::endings() {
        let desk = Desk::new();
        let mut command = desk.command("check - --veripb out");
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        while desk.files().len() < 2 {
            std::thread::yield_now();
        }
        assert_eq!((signalled(child, signal).status, desk.files()), (status, vec![]));
    }
}

#[test]
fn a_signal_saves_a_checkpoint() {
    for (signal, status) in common::endings() {
        let desk = Desk::new();
        let child = started(&desk, "count 5 24 -p queen -k n --threads 1 --checkpoint run", "");
        assert_eq!((signalled(child, signal).status, desk.files()), (status, vec!["run".into()]));
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for arguments in ["max 1..999999999999", "number 1000000000x3", "export 300 --format lp"] {
        let desk = Desk::new();
        let mut child = started(&desk, arguments, "");
        drop(child.stdout.take());
        let mut said = String::new();
        child.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        assert_eq!((child.wait().unwrap().code(), &*said), (Some(0), ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_has_status_4() {
    let desk = Desk::new();
    let commands = ["max 5", "max 1..9999", "number 500", "piece", "export 3 --format cnf", "man"];
    for arguments in commands.into_iter().chain(["--help", "count -h", "--version"]) {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = desk.command(arguments).stdout(full).output().unwrap();
        Outcome::from(output).fails(4, "writing failed");
    }
    assert_eq!(desk.run("max 5 --proof /dev/full").ends(4, "writing failed").stdout, "13\n");
}

#[test]
fn bash_completes_commands_flags_and_values() {
    let desk = Desk::new();
    desk.write("script", desk.run("completions bash").answer());
    for (typed, offered) in
        [("dom", "dominate"), ("count --dis", "--distinct"), ("list --format f", "fen")]
    {
        let script = format!(
            "source ./script; COMP_WORDS=(wazir {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _wazir wazir ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}
            echo ${{COMPREPLY[*]}}"
        );
        let bash = Command::new("bash").args(["-c", &script]).current_dir(desk.path("")).output();
        assert_eq!(Outcome::from(bash.unwrap()).answer(), offered);
    }
    for shell in ["zsh", "fish", "elvish", "PowerShell"] {
        assert!(desk.run(&format!("completions {shell}")).answer().contains("time-limit"));
    }
    desk.run("completions tcsh").fails(2, "bash");
}

#[test]
fn the_man_page_has_every_command_and_flag() {
    let desk = Desk::new();
    let (page, help) = (desk.run("man").answer().replace("\\-", "-"), desk.run("--help"));
    let listed = help.answer().lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next());
    let commands = Vec::from_iter(commands.filter(|&command| command != "help"));
    assert!(commands.contains(&"max"));
    for command in commands {
        let heading = format!(".SH \"WAZIR {}\"", command.to_uppercase());
        let section = page.split(&heading).nth(1).unwrap().split("\n.SH").next().unwrap();
        let help = desk.run(&format!("{command} --help"));
        let words = help.answer().split(|c: char| !c.is_alphanumeric() && c != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(section.contains(flag), "{command} {flag}");
        }
    }
}
