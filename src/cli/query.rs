//! A page's query string as a command line: `?play=burst&seed=3` is `play burst --seed=3`.

use clap::{Arg, CommandFactory, Parser};

use super::Cli;
use crate::app::Failure;
use crate::sim::plain_text;

impl Cli {
    pub fn from_query(query: &str) -> Result<Self, Failure> {
        Self::try_parse_from(arguments(query)).map_err(|error| {
            let message = error.to_string();
            let cause = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
            format!("This link is not right: {}.", plain_text(cause, 200)).into()
        })
    }
}

/// Keys that name no option are left out, since other sites add their own to links.
fn arguments(query: &str) -> Vec<String> {
    let pairs: Vec<_> = form_urlencoded::parse(query.trim_start_matches('?').as_bytes()).collect();
    let program = Cli::command();
    let named =
        pairs.iter().find_map(|(key, value)| Some((program.find_subcommand(key.as_ref())?, value)));
    let known = || {
        program.get_arguments().chain(named.iter().flat_map(|(command, _)| command.get_arguments()))
    };

    let mut arguments = vec!["cubecade".to_owned()];
    arguments.extend(named.map(|(command, _)| command.get_name().to_owned()));
    for (key, value) in &pairs {
        match known().find(|option| option.get_long() == Some(key)).map(Arg::get_action) {
            Some(action) if action.takes_values() => arguments.push(format!("--{key}={value}")),
            Some(_) => arguments.push(format!("--{key}")),
            None => {}
        }
    }
    if let Some((_, subject)) = named.filter(|(_, subject)| !subject.is_empty()) {
        arguments.extend(["--".to_owned(), subject.to_string()]);
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_becomes_a_command_line_without_other_sites_keys() {
        let line =
            arguments("?utm_source=x&seat=cpu&host=burst&json&server=http%3A%2F%2Fa%3A1").join(" ");
        assert_eq!(line, "cubecade host --seat=cpu --json --server=http://a:1 -- burst");
        assert_eq!(arguments("?seat=cpu"), ["cubecade"]);
    }

    #[test]
    fn a_bad_value_is_named() {
        let failure = Cli::from_query("?play=chess").err().unwrap();
        assert!(failure.to_string().contains("'chess'"), "{failure}");
    }
}
