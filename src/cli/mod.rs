//! The command line: one file a command, and the builder that an extender's own binary runs.

mod check;
mod convert;
mod exit;
mod level_argument;
mod level_out;
mod new;
mod route;
mod share;
mod solve;
#[cfg_attr(feature = "game", path = "window.rs")]
#[cfg_attr(not(feature = "game"), path = "no_window.rs")]
mod window;
mod window_args;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use encoding_rs::Encoding;
use exit::{CommandResult, Failure, YesOrNo};
use level_argument::LevelArgument;
use window_args::WindowCommand;

use crate::{Registry, level::format::Format, nav::search::Search, rules::Object};

const EXAMPLES: &str = "\
Examples:
  footfall                                         open the title screen
  footfall play Microban.txt --level 12            play one level of a collection
  footfall edit mine.level.toml                    make a level
  footfall check levels/                           look for problems in every level of a folder
  footfall route arena.map --from 1,11 --to 40,38  find a cheapest route
  footfall solve Microban.txt --fewest moves       prove the best solutions
  footfall share mine.level.toml                   print a code that others can play
  footfall new cave.level.toml --kind cave --size 40x24

Exit status: 0 done, 1 the answer is no, 2 wrong usage or a file that cannot be used.";

/// A click-to-move puzzle game, with a search lab and a level editor.
#[derive(Parser)]
#[command(name = "footfall", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    /// The encoding of text files that are not UTF-8, such as gbk or windows-1252
    #[arg(long, global = true, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// In a Tiled or LDtk map, the layers, objects or classes that block, with commas between
    #[arg(long, global = true, value_name = "NAMES")]
    walls: Option<Vec<String>>,
    /// In a Tiled or LDtk map, the only ones that can be walked on
    #[arg(long, global = true, value_name = "NAMES")]
    floor: Vec<String>,
    /// For commands that open a window: write what happens to FILE, one JSON object a line
    #[arg(long, global = true, value_name = "FILE")]
    trace: Option<PathBuf>,
}

#[derive(Subcommand)]
enum CliCommand {
    #[command(flatten)]
    Window(WindowCommand),
    /// Look for problems in level files and folders
    Check(check::Check),
    /// Find a route between two places in a level
    Route(route::RouteArguments),
    /// Find a walk that wins
    Solve(solve::Solve),
    /// Write a level as .level.toml, or as .map or .xsb if it fits
    Convert(convert::ConvertArguments),
    /// Print a code that holds a level, to send to someone
    Share(LevelArgument),
    /// Generate a level that can be won
    New(new::NewArguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        "unknown encoding; try utf-8, utf-16le, gbk, big5, shift_jis or windows-1252".to_owned()
    })
}

/// The whole program, with every command. Add your own objects, searches and formats, then run it.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     footfall::Footfall::new().run()
/// }
/// ```
#[derive(Default)]
#[must_use = "call `run`"]
pub struct Footfall {
    registry: Registry,
    additions: window::Additions,
}

impl Footfall {
    /// The program as it ships.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a kind of object; see [`Registry::add_object`].
    pub fn object(mut self, object: impl Object) -> Self {
        self.registry.add_object(object);
        self
    }

    /// Adds a search; see [`Registry::add_search`].
    pub fn search(mut self, search: impl Search) -> Self {
        self.registry.add_search(search);
        self
    }

    /// Adds a level format; see [`Registry::add_format`].
    pub fn format(mut self, format: impl Format) -> Self {
        self.registry.add_format(format);
        self
    }

    /// Carries out the command line that the process was given. In a browser it opens the title screen.
    pub fn run(self) -> ExitCode {
        exit::exit_code(match window::run_on_page(self) {
            ControlFlow::Break(result) => result,
            ControlFlow::Continue(program) => program.dispatch(Cli::parse()),
        })
    }

    fn dispatch(mut self, arguments: Cli) -> CommandResult {
        self.registry.encoding = arguments.encoding;
        (self.registry.walls.walls, self.registry.walls.floor) = (arguments.walls, arguments.floor);
        let (registry, out) = (&self.registry, &mut io::stdout());
        match arguments.command {
            None => window::run(None, arguments.trace, self),
            Some(CliCommand::Window(command)) => window::run(Some(command), arguments.trace, self),
            Some(_) if arguments.trace.is_some() => Err(Failure::Usage(
                "--trace is for commands that open a window".to_owned(),
            )),
            Some(CliCommand::Check(check)) => check.run(registry, out),
            Some(CliCommand::Solve(solve)) => solve.run(registry, out),
            Some(CliCommand::Route(arguments)) => route::run(&arguments, registry, out),
            Some(CliCommand::Convert(arguments)) => convert::run(&arguments, registry, out),
            Some(CliCommand::Share(file)) => share::run(&file, registry, out),
            Some(CliCommand::New(arguments)) => new::run(&arguments, registry, out),
            Some(CliCommand::Completions { shell }) => {
                // The generator panics if it cannot write, so it is given a buffer.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "footfall", &mut script);
                out.write_all(&script)?;
                Ok(YesOrNo::Yes)
            }
        }
    }
}
