//! The club's messages, printed.

use std::{
    env,
    fs::File,
    io::{self, IsTerminal, Write},
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use async_trait::async_trait;
use itertools::Itertools;
use parking_lot::Mutex;

use crate::{
    cli::{bounded::read_start, plain::Plain},
    club::talk::{
        Attachment, Backlog, Choice, Control, Courier, Emphasis, Markup, Message, Nonce, Reply,
        Responder, Row, Undelivered, Upload,
    },
    model::{ChannelId, EventId, OldBoards, Place, UserId},
    render::Scene,
};

/// In terminal cells.
const PICTURE_WIDTH: u32 = 64;

pub(super) struct Screen {
    shows_pictures: bool,
    /// The controls of the last message that had any.
    choices: Mutex<Vec<Choice>>,
    is_prompting: AtomicBool,
}

impl Screen {
    pub fn new() -> Self {
        let is_interactive = io::stdout().is_terminal() && io::stdin().is_terminal();
        Self {
            shows_pictures: is_interactive && has_graphics(),
            choices: Mutex::default(),
            is_prompting: AtomicBool::default(),
        }
    }

    pub fn choices(&self) -> Vec<Choice> {
        self.choices.lock().clone()
    }

    /// A failure to print shows at the next prompt, which ends the game's loop.
    pub fn note(&self, text: &str) {
        writeln!(anstream::stdout(), "{text}").ok();
    }

    pub fn prompt(&self) -> io::Result<()> {
        self.is_prompting.store(true, Relaxed);
        let mut output = io::stdout();
        output.write_all(b"> ")?;
        output.flush()
    }

    /// Ends the prompt with a line that was read. Piped input is echoed, as typing would be.
    pub fn accept(&self, line: &str) {
        self.is_prompting.store(false, Relaxed);
        if !io::stdin().is_terminal() {
            self.note(&Plain.text(line.trim_end()));
        }
    }

    /// Ends the prompt's line, and tells whether there was one.
    pub fn leave_prompt(&self) -> bool {
        let was_prompting = self.is_prompting.swap(false, Relaxed);
        if was_prompting {
            self.note("");
        }
        was_prompting
    }

    fn show(&self, message: &Message) {
        let choices = message.rows.iter().flat_map(choices).collect_vec();
        // A friend at the same keyboard accepts unasked, so the invitation would only be noise.
        if !choices.iter().any(|choice| matches!(choice.control, Control::Accept(_))) {
            // A clock can run out while the prompt waits.
            let was_prompting = self.leave_prompt();
            self.print(message, &choices);
            if was_prompting {
                self.prompt().ok();
            }
        }
        if !message.rows.is_empty() {
            *self.choices.lock() = choices;
        }
    }

    fn print(&self, message: &Message, choices: &[Choice]) {
        for attachment in &message.attachments {
            match attachment {
                Attachment::Board(scene) => self.draw(scene),
                Attachment::Chart(chart, _) => self.note(&Plain.text(&chart.alt_text())),
                file => self.note(
                    &save(file)
                        .unwrap_or_else(|cause| format!("I could not save the file: {cause}.")),
                ),
            }
        }
        self.note(&message.text);
        if !choices.is_empty() {
            let numbered = (1..)
                .zip(choices)
                .map(|(number, choice)| format!("[{number}] {}", Plain.text(&choice.label)));
            self.note(&Plain.aside(&numbered.format("  ").to_string()));
        }
    }

    fn draw(&self, scene: &Scene) {
        let placing = viuer::Config {
            absolute_offset: false,
            width: Some(PICTURE_WIDTH),
            ..viuer::Config::default()
        };
        if !self.shows_pictures || viuer::print(&scene.image().into(), &placing).is_err() {
            self.note(&scene.ansi());
        }
    }
}

/// Asking waits for an answer and swallows what has been typed, so only likely terminals are asked.
fn has_graphics() -> bool {
    let is_likely = env::var("TERM").is_ok_and(|it| it.contains("kitty") || it.contains("ghostty"));
    viuer::is_iterm_supported()
        || is_likely && viuer::get_kitty_support() != viuer::KittySupport::None
}

/// A row's controls, without those that typing a move does better.
fn choices(row: &Row) -> Vec<Choice> {
    let all = match row {
        Row::Buttons(buttons) => {
            let enabled = buttons.iter().filter(|button| button.emphasis != Emphasis::Disabled);
            enabled.map(|button| Choice::new(&button.label, button.control.clone())).collect()
        }
        Row::Menu(menu) => menu.choices.clone(),
    };
    all.into_iter()
        .filter(|choice| !matches!(choice.control, Control::Pick(..) | Control::Share(..)))
        .collect()
}

/// Writes a file into the current folder, under a name that is not yet taken.
fn save(attachment: &Attachment) -> io::Result<String> {
    let name = attachment.file_name();
    let numbered = (2..).map(|copy| name.replacen('.', &format!("-{copy}."), 1));
    let free = std::iter::once(name.clone())
        .chain(numbered)
        .find(|name| !Path::new(name).exists())
        .unwrap_or_default();
    File::create_new(&free)?.write_all(&attachment.bytes())?;
    Ok(format!("Saved {free}."))
}

#[async_trait]
impl Responder for Screen {
    async fn reply(&self, reply: Reply) -> Result<(), Undelivered> {
        if matches!(reply, Reply::Update(_)) {
            self.choices.lock().clear();
        }
        let (Reply::Public(message) | Reply::Private(message) | Reply::Update(message)) = reply;
        self.show(&message);
        Ok(())
    }

    async fn announce(&self, message: Message, _: Nonce) -> Result<Option<EventId>, Undelivered> {
        self.show(&message);
        Ok(None)
    }
}

#[async_trait]
impl Courier for Screen {
    fn markup(&self) -> &dyn Markup {
        &Plain
    }

    async fn post(
        &self,
        _: ChannelId,
        message: Message,
        _: Nonce,
        _: Option<EventId>,
    ) -> Result<EventId, Undelivered> {
        self.show(&message);
        Ok(EventId::default())
    }

    async fn tell(&self, _: UserId, message: Message, _: Nonce) -> Result<(), Undelivered> {
        self.show(&message);
        Ok(())
    }

    /// What has been printed stays printed.
    async fn retire(&self, _: ChannelId, _: EventId, _: OldBoards) -> Result<(), Undelivered> {
        Ok(())
    }

    /// Nothing can be typed here while the program is not running.
    async fn read_back(&self, _: &Place, _: EventId) -> Result<Backlog, Undelivered> {
        Ok(Backlog::default())
    }

    async fn open_thread(&self, _: ChannelId, _: &str) -> Result<ChannelId, Undelivered> {
        Err(Undelivered::Rejected("a terminal has no threads".into()))
    }

    async fn fetch(&self, upload: &Upload, limit: usize) -> Result<Vec<u8>, Undelivered> {
        read_start(Path::new(&upload.location), limit)
            .map_err(|cause| Undelivered::Rejected(cause.to_string()))
    }
}
