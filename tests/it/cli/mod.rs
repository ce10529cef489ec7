//! The command line, run as a user would run it, in a folder of its own.

mod answers;
mod cases;
mod check;
mod copies;
mod files;
mod fix;
mod generate;
mod import;
mod included;
mod objectives;
mod outsized;
mod pictures;
mod publish;
mod running;
mod settings;
mod shortcuts;
mod side_files;
mod solve;
mod spellings;
mod stats;
mod write;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const ONE_PUSH: &str = "#####\n#@$.#\n#####\n";
const TWO_PUSHES: &str = "######\n#@$ .#\n######\n";
const CORNERED: &str = "#####\n#$ .#\n# @ #\n#####\n";
const NO_PLAYER: &str = "#####\n# $.#\n#####\n";
const TWO_SLIDES: &str = "1 2 3\n4 5 6\n0 7 8\n";

struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `puzzle-ls` with arguments that are separated by spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle-ls"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: &str, arguments: &str) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }
}

fn pipe(input: &str, arguments: &str) -> Ran {
    Folder::with(&[]).pipe(input, arguments)
}

fn levels(boards: &[&str]) -> String {
    boards.join("\n")
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every line of JSON, as text.
    fn column(&self, key: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.json().iter().map(|line| text(&line[key])).collect()
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert!(
            self.status == 2 && self.err.contains(words),
            "status {}: {}",
            self.status,
            self.err
        );
    }
}
