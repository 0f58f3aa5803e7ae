//! The real binary in a real window: under Xvfb, driven by xdotool, and watched through its trace.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::Value;

use super::PATIENCE;

/// Without a GPU one window keeps every core busy.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// A process that ends with the test.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Tests that use it are `#[ignore = "needs Xvfb and xdotool"]`; `scripts/test` runs them.
pub struct RealWindow {
    pub game: Owned,
    _server: Owned,
    display: String,
    folder: PathBuf,
    /// How many lines of the trace [`Self::wait_for`] has gone past.
    read: usize,
    _turn: MutexGuard<'static, ()>,
}

impl RealWindow {
    /// Runs `footfall ARGUMENTS` in `folder`, with its saves in `folder/data`.
    pub fn open(folder: &Path, arguments: &[&str]) -> Self {
        Self::open_scaled(folder, arguments, 1.0)
    }

    /// The same, on a screen with this scale factor.
    pub fn open_scaled(folder: &Path, arguments: &[&str], scale: f32) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset".split(' '))
            .arg("-fbdir")
            .arg(folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Owned(server.expect("this test needs Xvfb"));
        let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
        let display = format!(":{}", lines.next().expect("Xvfb did not start").unwrap());

        fs::write(folder.join("trace"), "").unwrap();
        let game = Command::new(env!("CARGO_BIN_EXE_footfall"))
            .args(arguments)
            .args(["--trace", "trace"])
            .current_dir(folder)
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string())
            .env("FOOTFALL_DATA_DIR", folder.join("data"))
            .stderr(File::create(folder.join("log")).unwrap())
            .spawn();
        let mut window = Self {
            game: Owned(game.unwrap()),
            _server: server,
            display,
            folder: folder.to_owned(),
            read: 0,
            _turn: turn,
        };
        window.poll("the first frame", |window| window.latest("screen"));
        window.xdotool("search --sync --onlyvisible --name ^Footfall windowmove 0 0 windowfocus");
        window
    }

    /// Runs xdotool with these words, such as `key ctrl+s`.
    #[track_caller]
    pub fn xdotool(&self, words: &str) {
        let mut command = Command::new("xdotool");
        command.args(words.split(' ')).env("DISPLAY", &self.display);
        let status = command.status().expect("this test needs xdotool");
        assert!(status.success(), "xdotool {words} failed");
    }

    /// Changes the keyboard to a layout such as `fr`.
    pub fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap")
            .arg(layout)
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.expect("this test needs setxkbmap").success());
    }

    /// The whole screen, from the file in which Xvfb keeps it: an XWD header, and then four bytes a pixel.
    pub fn screenshot(&self) -> image::RgbImage {
        let file = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 1920 * 1080 * 4..].chunks(4);
        let bytes = pixels.flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]);
        image::RgbImage::from_vec(1920, 1080, bytes.collect()).unwrap()
    }

    /// Every whole line of the trace.
    pub fn trace(&self) -> Vec<Value> {
        let text = fs::read_to_string(self.folder.join("trace")).unwrap();
        let whole = text
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'));
        whole.map(|line| line.parse().unwrap()).collect()
    }

    /// The last such event so far.
    pub fn latest(&self, event: &str) -> Option<Value> {
        let mut lines = self.trace().into_iter();
        lines.rfind(|line| line["event"] == event)
    }

    /// Asks `look` again and again until it has an answer.
    #[track_caller]
    pub fn poll<T>(&mut self, what: &str, mut look: impl FnMut(&mut Self) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            let running = self.game.0.try_wait().unwrap().is_none();
            if let Some(answer) = look(self) {
                return answer;
            }
            let [trace, log] = ["trace", "log"].map(|name| self.folder.join(name));
            assert!(
                running && began.elapsed() < PATIENCE,
                "gave up waiting for {what}\n{}\n{}",
                fs::read_to_string(trace).unwrap(),
                fs::read_to_string(log).unwrap(),
            );
            sleep(Duration::from_millis(30));
        }
    }

    /// The next such event after the one that was last waited for.
    #[track_caller]
    pub fn wait_for(&mut self, event: &str) -> Value {
        self.poll(event, |window| {
            let mut unread = window.trace().into_iter().enumerate().skip(window.read);
            let (index, line) = unread.find(|(_, line)| line["event"] == event)?;
            window.read = index + 1;
            Some(line)
        })
    }

    /// The pixel at the middle of a button, once there is one with this `Name`, label or tooltip.
    #[track_caller]
    pub fn button(&mut self, name: &str) -> [i32; 2] {
        self.poll(name, |window| {
            let place = window.latest("buttons")?["buttons"].get(name)?.clone();
            serde_json::from_value(place).ok()
        })
    }

    /// Clicks a [`Self::button`].
    #[track_caller]
    pub fn press(&mut self, name: &str) {
        let pixel = self.button(name);
        self.click(pixel);
    }

    pub fn click(&mut self, [x, y]: [i32; 2]) {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// The level's point under a pixel, which must be on another tile than the cursor is.
    fn hover(&mut self, [x, y]: [i32; 2]) -> [f64; 2] {
        let seen = self.trace().len();
        self.xdotool(&format!("mousemove {x} {y}"));
        self.poll("the cursor to be seen", |window| {
            let mut news = window.trace().into_iter().skip(seen);
            let there = serde_json::json!([f64::from(x), f64::from(y)]);
            let is_there = |line: &Value| {
                let off = |axis| Some(line["screen"][axis].as_f64()? - there[axis].as_f64()?);
                (0..2).all(|axis: usize| off(axis).is_some_and(|off| off.abs() < 0.5))
            };
            let line = news.find(|line| line["event"] == "hovered" && is_there(line))?;
            serde_json::from_value(line["point"].clone()).ok()
        })
    }

    /// Finds where the board is by moving the mouse over it, and gives the pixel of any tile's middle.
    /// That holds until the camera moves.
    pub fn survey(&mut self) -> impl Fn(i32, i32) -> [i32; 2] + use<> {
        let (near, far) = ([520, 260], [780, 500]);
        let (first, second) = (self.hover(near), self.hover(far));
        let zoom = f64::from(far[0] - near[0]) / (second[0] - first[0]);
        move |x, y| {
            let along = |axis: usize, tile| (f64::from(tile) + 0.5 - first[axis]) * zoom;
            [near[0] + along(0, x) as i32, near[1] + along(1, y) as i32]
        }
    }
}
